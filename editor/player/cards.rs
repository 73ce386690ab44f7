//! People, places and things, with their pictures.

use egui::{Align2, Button, Id, Image, Rect, Sense, TextureHandle, Ui, Vec2, vec2};
use greenroom_engine::file::Assets;
use greenroom_engine::player::{Card, CardGroup, Cover, Impression, Surroundings};
use greenroom_engine::world::Label;

use super::{Overlay, UiAction};
use crate::ui::story_style::StoryStyle;
use crate::ui::{Tint, theme, thumbnails, widgets};

/// Behind every picture, so that black line art shows in the dark theme.
const BACKDROP: egui::Color32 = egui::Color32::from_gray(240);

pub(super) struct CardRenderer {
    pub assets: Assets,
    pub owner: Id,
}

impl CardRenderer {
    /// The current Stage, as a column beside the story.
    pub fn scene(&self, ui: &mut Ui, cover: &Cover, scene: &Surroundings) -> Option<UiAction> {
        let style = StoryStyle::of(ui);
        self.picture(ui, &scene.place.picture, &scene.place.name, 200.0);
        style.text(21.0, style.accent).label(ui, &scene.place.name);
        if let Some(time) = &scene.time {
            style.text(14.5, style.ink).label(ui, time);
        }
        style.text(14.5, style.read).paragraphs(ui, &scene.place.description);
        ui.add_space(12.0);
        let mut ui_action = self.people(ui, cover, scene);
        for CardGroup { heading, cards } in &scene.things {
            ui.add_space(12.0);
            ui.label(widgets::caption(heading));
            ui_action = cards.iter().filter_map(|card| link(ui, card)).last().or(ui_action);
        }
        ui_action
    }

    /// The same in brief, for a narrow window.
    pub fn strip(&self, ui: &mut Ui, cover: &Cover, scene: &Surroundings) -> Option<UiAction> {
        let style = StoryStyle::of(ui);
        let tint = Tint { text: style.accent, fill: style.wash };
        ui.separator();
        let row = ui.horizontal_wrapped(|ui| {
            let place = link(ui, &scene.place);
            if let Some(time) = &scene.time {
                ui.label(time);
            }
            if scene.people.is_empty() {
                ui.weak(cover.label(Label::Alone));
            }
            let is_clicked = |card: &&Card| widgets::chip_button(ui, &card.name, tint).clicked();
            scene.people.iter().filter(is_clicked).last().map(open).or(place)
        });
        row.inner
    }

    fn people(&self, ui: &mut Ui, cover: &Cover, scene: &Surroundings) -> Option<UiAction> {
        let style = StoryStyle::of(ui);
        if scene.people.is_empty() {
            style.text(14.5, style.faint).italic().label(ui, cover.label(Label::Alone));
        }
        let rows = scene.people.iter().filter_map(|card| {
            let row = ui.horizontal(|ui| {
                self.portrait(ui, card, 42.0);
                link(ui, card)
            });
            row.inner
        });
        rows.last()
    }

    pub fn full_card(&self, ui: &mut Ui, card: &Card) {
        self.picture(ui, &card.picture, &card.name, 320.0);
        details(ui, card);
    }

    pub fn journal(&self, ui: &mut Ui, shelves: &[CardGroup]) {
        let style = StoryStyle::of(ui);
        for CardGroup { heading, cards } in shelves {
            ui.add_space(12.0);
            ui.label(widgets::caption(heading));
            for (position, card) in cards.iter().enumerate() {
                widgets::virtualized(ui, ui.make_persistent_id((heading, position)), false, |ui| {
                    ui.add_space(6.0);
                    ui.horizontal_top(|ui| {
                        self.portrait(ui, card, 52.0);
                        ui.vertical(|ui| {
                            ui.spacing_mut().item_spacing.y = 1.0;
                            style.text(17.0, style.ink).label(ui, &card.name);
                            details(ui, card);
                        });
                    });
                });
            }
        }
    }

    fn texture(&self, ui: &Ui, picture: &Option<String>) -> Option<TextureHandle> {
        thumbnails::get(ui, self.owner, &self.assets, picture.as_ref()?)?.ok()
    }

    /// Draws a picture whole, if there is one. `subject` is for screen readers.
    pub fn picture(&self, ui: &mut Ui, picture: &Option<String>, subject: &str, height: f32) {
        if let Some(texture) = self.texture(ui, picture) {
            let image = Image::new(&texture).fit_to_exact_size(vec2(ui.available_width(), height));
            let radius = StoryStyle::of(ui).radius;
            ui.add(image.bg_fill(BACKDROP).corner_radius(radius).alt_text(subject));
        }
    }

    /// A circular crop of the picture, or else the name's initial.
    fn portrait(&self, ui: &mut Ui, card: &Card, size: f32) {
        let (rect, style) = (ui.allocate_space(Vec2::splat(size)).1, StoryStyle::of(ui));
        if let Some(texture) = self.texture(ui, &card.picture) {
            let share =
                Vec2::splat(texture.resolution_vec2().min_elem()) / texture.resolution_vec2();
            // Faces are near the top of an upright picture.
            let corner = (Vec2::splat(1.0) - share) * vec2(0.5, 0.1);
            let image = Image::new(&texture).uv(Rect::from_min_size(corner.to_pos2(), share));
            return image.bg_fill(BACKDROP).corner_radius(size / 2.0).paint_at(ui, rect);
        }
        let font = theme::serif(size * 0.45, false, false);
        ui.painter().circle_filled(rect.center(), size / 2.0, style.wash);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, &card.initial, font, style.accent);
    }
}

fn link(ui: &mut Ui, card: &Card) -> Option<UiAction> {
    let style = StoryStyle::of(ui);
    let name = style.text(16.0, style.ink).plain(&card.name);
    let response = ui.add(Button::new(name).frame(false).wrap());
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    response.clicked().then(|| open(card))
}

fn open(card: &Card) -> UiAction {
    UiAction::Open(Overlay::Card(card.clone()))
}

fn details(ui: &mut Ui, card: &Card) {
    let style = StoryStyle::of(ui);
    style.text(15.0, style.faint).paragraphs(ui, &card.description);
    for fact in &card.facts {
        style.text(15.0, style.ink).label(ui, fact);
    }
    card.impressions.iter().for_each(|impression| impression_meter(ui, impression));
}

/// A dot on a line between two words.
fn impression_meter(ui: &mut Ui, Impression { low, high, tenths }: &Impression) {
    let style = StoryStyle::of(ui);
    let size = vec2(ui.available_width().min(300.0), 18.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let spoken = format!("{low} – {high}: {tenths}");
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &spoken));
    let (painter, along) = (ui.painter(), |offset: f32| rect.center() + vec2(offset, 0.0));
    painter.line_segment([along(-48.0), along(48.0)], (2.0, style.rule));
    painter.circle_filled(along(4.8 * f32::from(*tenths)), 4.0, style.accent);
    let ends = [(low, -58.0, Align2::RIGHT_CENTER), (high, 58.0, Align2::LEFT_CENTER)];
    for (word, offset, anchor) in ends {
        let colour = if (offset < 0.0) == (*tenths < 0) { style.ink } else { style.faint };
        widgets::small_text(ui, along(offset), anchor, word, colour);
    }
}
