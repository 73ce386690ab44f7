//! A world's look in egui's terms, for the player's window and the preview of the page.

use std::sync::Arc;

use egui::{Align, Color32, Context, Id, Style, Ui};
use greenroom_authoring::look::{Colour, Palette};
use greenroom_engine::file::Assets;
use greenroom_engine::world::{self, Look};

use super::typesetting::{Type, Typeface};
use super::{Theme, Tint, own_font};

/// Its colours are those of a [`Palette`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct StoryStyle {
    pub paper: Color32,
    pub card: Color32,
    pub wash: Color32,
    pub rule: Color32,
    pub ink: Color32,
    pub read: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub title: Color32,
    pub radius: u8,
    /// Of the title page and the headings.
    pub align: Align,
    is_dark: bool,
    typeface: Typeface,
    own_font: Option<Id>,
}

impl StoryStyle {
    /// A theme and its colours, for a reader who prefers light or dark.
    pub fn new(look: &Look, prefers_dark: bool) -> Self {
        let palette = Palette::of(look, prefers_dark);
        let rgb = |Colour([red, green, blue])| Color32::from_rgb(red, green, blue);
        // The nearest that egui has to what `embed/page/themes.css` asks for.
        let (typeface, radius, align, title) = match look.theme {
            world::Theme::Paper => (Typeface::Serif, 7, Align::Center, palette.ink),
            world::Theme::Modern => (Typeface::Sans, 9, Align::Min, palette.ink),
            world::Theme::Typewriter => (Typeface::Mono, 0, Align::Min, palette.ink),
            world::Theme::Storybook => (Typeface::Sans, 18, Align::Center, palette.accent),
            world::Theme::Midnight => (Typeface::Serif, 0, Align::Center, palette.accent),
        };
        Self {
            paper: rgb(palette.paper),
            card: rgb(palette.card),
            wash: rgb(palette.wash),
            rule: rgb(palette.rule),
            ink: rgb(palette.ink),
            read: rgb(palette.read),
            faint: rgb(palette.faint),
            accent: rgb(palette.accent),
            title: rgb(title),
            radius,
            align,
            is_dark: palette.paper.is_dark(),
            typeface,
            own_font: None,
        }
    }

    /// The same with the author's typeface, once that has loaded. `owner` is as for thumbnails.
    pub fn with_font(self, ctx: &Context, owner: Id, assets: &Assets, look: &Look) -> Self {
        let own_font = look.font.as_ref().and_then(|it| own_font::get(ctx, owner, assets, it));
        Self { own_font, ..self }
    }

    pub fn text(&self, size: f32, colour: Color32) -> Type {
        Type::new(size, colour).set_in(self.typeface, self.own_font)
    }

    /// The style that was last [applied](Self::apply).
    pub fn of(ctx: &Context) -> Self {
        let applied = ctx.data(|data| data.get_temp(Id::NULL));
        applied.unwrap_or_else(|| Self::new(&Look::default(), false))
    }

    /// Gives egui's own widgets these colours too, for the rest of a `Ui`.
    pub fn apply(self, ui: &mut Ui) {
        ui.data_mut(|data| data.insert_temp(Id::NULL, self));
        let mode = if self.is_dark { egui::Theme::Dark } else { egui::Theme::Light };
        let highlight = Tint { text: self.accent, fill: self.wash };
        let theme = Theme {
            page: self.paper,
            card: self.paper,
            field: self.card,
            button: self.card,
            hovered: self.wash,
            border: self.rule,
            text: self.ink,
            weak: self.faint,
            accent: self.accent,
            good: highlight,
            actor: highlight,
            ..*Theme::named(mode)
        };
        let mut style = Style::clone(&ui.ctx().style_of(mode));
        theme.apply(&mut style);
        style.visuals.widgets.hovered.bg_stroke.color = self.accent;
        ui.set_style(Arc::new(style));
    }
}
