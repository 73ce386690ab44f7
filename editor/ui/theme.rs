//! Colours named by purpose, the fonts, and the egui style made from them.

use egui::style::WidgetVisuals;
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin,
    RichText, Shadow, Stroke, Style, TextStyle, vec2,
};
use greenroom_engine::program::Severity;
use greenroom_engine::world::WordKind;

/// The height of a button, a field or a row of a list.
pub const CONTROL_HEIGHT: f32 = 26.0;
pub const BODY_SIZE: f32 = 13.5;
pub const SMALL_SIZE: f32 = 11.5;
pub const RADIUS: u8 = 5;

pub(super) const INTER: &[u8] = include_bytes!("../../fonts/Inter-Regular.otf");
const SEMIBOLD: &str = "semibold";
const ITALIC: &str = "italic";
const SERIF: [&str; 3] = ["serif", "serif italic", "serif semibold"];

/// A text colour and the background that goes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    pub text: Color32,
    pub fill: Color32,
}

/// What a chip or a message means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Neutral,
    Good,
    Warning,
    Bad,
}

pub struct Theme {
    /// Behind the menu bar, the rail and the status bar.
    pub chrome: Color32,
    pub page: Color32,
    pub card: Color32,
    pub field: Color32,
    pub button: Color32,
    pub hovered: Color32,
    pub border: Color32,
    pub text: Color32,
    pub weak: Color32,
    /// What is selected, chosen or focused.
    pub accent: Color32,
    /// The main button of a screen or dialog.
    pub primary: Tint,
    pub neutral: Tint,
    pub good: Tint,
    pub warning: Tint,
    pub bad: Tint,
    pub actor: Tint,
    pub prop: Tint,
    pub stage: Tint,
    pub abstract_word: Tint,
    pub keyword: Color32,
    pub number: Color32,
    /// Functions and Traits in a script.
    pub name: Color32,
    pub quotation: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const fn tint(text: u32, fill: u32) -> Tint {
    Tint { text: rgb(text), fill: rgb(fill) }
}

static DARK: Theme = Theme {
    chrome: rgb(0x131516),
    page: rgb(0x181b1d),
    card: rgb(0x202427),
    field: rgb(0x111314),
    button: rgb(0x2c3135),
    hovered: rgb(0x394045),
    border: rgb(0x32383c),
    text: rgb(0xe4e8ea),
    weak: rgb(0x969fa5),
    accent: rgb(0x62c98f),
    primary: tint(0xffffff, 0x2d7a4e),
    neutral: tint(0xaab2b8, 0x2c3135),
    good: tint(0x8fe3b1, 0x22402f),
    warning: tint(0xf0c674, 0x47381a),
    bad: tint(0xf59a9a, 0x4d2428),
    actor: tint(0x9cc7f5, 0x213247),
    prop: tint(0xd7aef2, 0x3a2a48),
    stage: tint(0xf2b98c, 0x46301f),
    abstract_word: tint(0x86d9dc, 0x1d3b3d),
    keyword: rgb(0xd0a0f0),
    number: rgb(0xf0c674),
    name: rgb(0x7fd4d8),
    quotation: rgb(0xa9d98c),
};

static LIGHT: Theme = Theme {
    chrome: rgb(0xeceeec),
    page: rgb(0xfafbfa),
    card: rgb(0xf2f4f2),
    field: rgb(0xffffff),
    button: rgb(0xe2e6e3),
    hovered: rgb(0xd3d9d5),
    border: rgb(0xd2d7d4),
    text: rgb(0x1c2220),
    weak: rgb(0x5c6662),
    accent: rgb(0x1f7d4a),
    primary: tint(0xffffff, 0x237a4a),
    neutral: tint(0x4b5551, 0xe2e6e3),
    good: tint(0x145c35, 0xd2ecdc),
    warning: tint(0x7a5200, 0xf9e9bf),
    bad: tint(0xa8232b, 0xfadcdc),
    actor: tint(0x1b5596, 0xdbe9fa),
    prop: tint(0x70359c, 0xeee0f8),
    stage: tint(0x8c4510, 0xfae4d0),
    abstract_word: tint(0x0c6368, 0xd3eeee),
    keyword: rgb(0x8236b8),
    number: rgb(0x955a00),
    name: rgb(0x0b6e75),
    quotation: rgb(0x3b7318),
};

impl Theme {
    /// The colours in use now.
    pub fn of(ctx: &Context) -> &'static Self {
        Self::named(ctx.theme())
    }

    pub fn named(theme: egui::Theme) -> &'static Self {
        match theme {
            egui::Theme::Dark => &DARK,
            egui::Theme::Light => &LIGHT,
        }
    }

    pub fn tone(&self, tone: Tone) -> Tint {
        match tone {
            Tone::Neutral => self.neutral,
            Tone::Good => self.good,
            Tone::Warning => self.warning,
            Tone::Bad => self.bad,
        }
    }

    /// A colour for each Stage of a chart. Neighbours in the list are far apart in hue.
    pub fn nth_stage(&self, index: usize) -> Tint {
        const GOLDEN: f32 = 0.381_966;
        let hue = (0.58 + index as f32 * GOLDEN).fract();
        let colour = |s, v| egui::ecolor::HsvaGamma { h: hue, s, v, a: 1.0 }.into();
        // Those that are near in hue differ in depth.
        let depth = (index / 5 % 2) as f32;
        match self.page.r() < 128 {
            true => Tint {
                text: colour(0.32, 0.97),
                fill: colour(0.58 + 0.25 * depth, 0.36 + 0.16 * depth),
            },
            false => Tint { text: colour(0.95, 0.38), fill: colour(0.22 + 0.24 * depth, 0.96) },
        }
    }

    pub fn word(&self, kind: WordKind) -> Tint {
        match kind {
            WordKind::Actor => self.actor,
            WordKind::Prop => self.prop,
            WordKind::Stage => self.stage,
            WordKind::Verb => self.good,
            WordKind::Trait | WordKind::Quantifier | WordKind::Event => self.abstract_word,
        }
    }

    pub fn outline(&self) -> Stroke {
        Stroke::new(1.0, self.border)
    }

    pub(super) fn apply(&self, style: &mut Style) {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(SMALL_SIZE)),
            (TextStyle::Body, FontId::proportional(BODY_SIZE)),
            (TextStyle::Button, FontId::proportional(BODY_SIZE)),
            (TextStyle::Heading, semibold(21.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;

        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(8.0, 5.0);
        spacing.button_padding = vec2(9.0, 4.0);
        spacing.interact_size = vec2(CONTROL_HEIGHT, CONTROL_HEIGHT);
        spacing.menu_margin = Margin::same(6);
        spacing.window_margin = Margin::same(16);
        spacing.icon_width = 15.0;
        spacing.icon_spacing = 6.0;
        spacing.slider_rail_height = 4.0;
        spacing.tooltip_width = 340.0;
        spacing.scroll.foreground_color = false;
        spacing.scroll.floating_width = 4.0;
        spacing.scroll.dormant_handle_opacity = 0.7;
        spacing.scroll.active_handle_opacity = 1.0;

        let visuals = &mut style.visuals;
        let widget = |fill, border| WidgetVisuals {
            bg_fill: fill,
            weak_bg_fill: fill,
            bg_stroke: Stroke::new(1.0, border),
            corner_radius: CornerRadius::same(RADIUS),
            fg_stroke: Stroke::new(1.4, self.text),
            expansion: 0.0,
        };
        visuals.widgets.noninteractive = widget(self.page, self.border);
        visuals.widgets.inactive = widget(self.button, self.border);
        // Check boxes and sliders' handles need more contrast than buttons.
        visuals.widgets.inactive.bg_fill = self.hovered;
        visuals.widgets.hovered = widget(self.hovered, self.hovered);
        visuals.widgets.active = widget(self.hovered, self.accent);
        visuals.widgets.open = widget(self.hovered, self.border);
        visuals.selection.bg_fill = self.good.fill;
        visuals.selection.stroke = Stroke::new(1.0, self.good.text);
        visuals.text_cursor.stroke = Stroke::new(1.5, self.accent);
        // A blinking cursor would keep an idle window repainting.
        visuals.text_cursor.blink = false;
        visuals.weak_text_color = Some(self.weak);
        visuals.hyperlink_color = self.actor.text;
        visuals.warn_fg_color = self.warning.text;
        visuals.error_fg_color = self.bad.text;
        visuals.faint_bg_color = self.card;
        visuals.extreme_bg_color = self.field;
        visuals.code.bg_color = self.button;
        visuals.panel_fill = self.page;
        visuals.window_fill = self.card;
        visuals.window_stroke = Stroke::new(1.0, self.hovered);
        visuals.window_corner_radius = CornerRadius::same(10);
        visuals.menu_corner_radius = CornerRadius::same(8);
        let shade = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 36 });
        visuals.popup_shadow = Shadow { offset: [0, 6], blur: 18, spread: 0, color: shade };
        visuals.window_shadow = visuals.popup_shadow;
        visuals.handle_shape = egui::style::HandleShape::Circle;
    }
}

pub fn semibold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SEMIBOLD.into()))
}

pub fn italic(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ITALIC.into()))
}

/// The font for story text.
pub fn serif(size: f32, is_italic: bool, is_strong: bool) -> FontId {
    let face = if is_strong { 2 } else { usize::from(is_italic) };
    FontId::new(size, FontFamily::Name(SERIF[face].into()))
}

/// Body text in the heavier weight.
pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(semibold(BODY_SIZE))
}

/// Gives a window our fonts, icons and both styles. Call it before the first frame.
pub fn install(ctx: &Context) {
    egui_extras::install_image_loaders(ctx);
    ctx.set_fonts(fonts());
    ctx.add_plugin(super::bidi::Bidi::default());
    for theme in [egui::Theme::Dark, egui::Theme::Light] {
        ctx.style_mut_of(theme, |style| Theme::named(theme).apply(style));
    }
}

fn fonts() -> FontDefinitions {
    let faces: [(&str, &'static [u8]); 7] = [
        ("Inter", INTER),
        ("Mono", include_bytes!("../../fonts/JetBrainsMono-Regular.ttf")),
        (SEMIBOLD, include_bytes!("../../fonts/Inter-SemiBold.otf")),
        (ITALIC, include_bytes!("../../fonts/Inter-Italic.otf")),
        (SERIF[0], include_bytes!("../../fonts/SourceSerif4-Regular.otf")),
        (SERIF[1], include_bytes!("../../fonts/SourceSerif4-It.otf")),
        (SERIF[2], include_bytes!("../../fonts/SourceSerif4-Semibold.otf")),
    ];
    let mut fonts = FontDefinitions::default();
    let mut fallbacks = vec!["Inter".to_owned()];
    fallbacks.extend(fonts.families.remove(&FontFamily::Proportional).unwrap_or_default());
    for (name, bytes) in faces {
        let family = match name {
            "Inter" => FontFamily::Proportional,
            "Mono" => FontFamily::Monospace,
            _ => FontFamily::Name(name.into()),
        };
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        let others = fallbacks.iter().filter(|other| *other != name).cloned();
        fonts.families.insert(family, std::iter::once(name.into()).chain(others).collect());
    }
    fonts
}

pub fn tone_of(severity: Severity) -> Tone {
    match severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Warning,
    }
}
