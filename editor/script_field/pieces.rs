//! The small controls that the sentences of a form are made of.

use egui::{
    Color32, FontId, Id, Label, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind,
    TextEdit, TextStyle, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetText, pos2, vec2,
};
use greenroom_engine::faces::Menu;
use greenroom_engine::world::Type;

use crate::icons::Icon;
use crate::theme::{self, SMALL_SIZE, Theme, Tint};
use crate::widgets;

pub(super) const LINE_HEIGHT: f32 = 22.0;
const TEXT_SIZE: f32 = 13.0;
const PADDING: f32 = 6.0;
const RADIUS: u8 = 4;

#[derive(Clone, Copy)]
pub(super) struct Look {
    tint: Tint,
    is_wrong: bool,
}

impl Look {
    /// Things take the colours of their kind, and the words between them stay plain.
    pub fn of(theme: &Theme, menu: &Menu) -> Self {
        let tint = match menu.names {
            _ if menu.is_wrong => theme.bad,
            _ if menu.is_invitation => Tint { text: theme.weak, fill: theme.button },
            Some(Type::List(kind)) => theme.word(kind),
            Some(names) => names.word_kind().map_or(theme.abstract_word, |kind| theme.word(kind)),
            None => Tint { text: theme.text, fill: theme.button },
        };
        Self { tint, is_wrong: menu.is_wrong }
    }
}

pub(super) fn words(ui: &mut Ui, words: &str) {
    ui.add(Label::new(RichText::new(words).size(TEXT_SIZE).weak()).extend());
}

/// Words that open a menu, and in rehearsal what they came to. With no words it is a small arrow.
pub(super) fn menu(
    ui: &mut Ui,
    id: Id,
    row: &str,
    label: &str,
    value: Option<&str>,
    Look { tint, is_wrong }: Look,
) -> Response {
    if label.is_empty() {
        let arrow = tool(ui, id, Icon::Down, "", true, || format!("{row}: Use something else"));
        return arrow.on_hover_text("Use something else in its place");
    }
    let room = ui.max_rect().width() - 2.0 * PADDING;
    let lay_out = |text: &str, size: f32, width: f32| {
        let text = WidgetText::from(RichText::new(text).size(size));
        text.into_galley(ui, Some(TextWrapMode::Truncate), width, TextStyle::Body)
    };
    let value = value.map(|value| lay_out(value, SMALL_SIZE, room.min(260.0) / 2.0));
    let value_width = value.as_ref().map_or(0.0, |value| value.size().x + PADDING);
    let galley = lay_out(label, TEXT_SIZE, room - value_width);
    let rect =
        ui.allocate_space(vec2(galley.size().x + value_width + 2.0 * PADDING, LINE_HEIGHT)).1;
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: value.as_ref().map(|value| value.text().into()),
        ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), format!("{row}: {label}"))
    });
    if ui.is_rect_visible(rect) {
        let fill = tint.fill.lerp_to_gamma(tint.text, if response.hovered() { 0.16 } else { 0.0 });
        let outline = if is_wrong { Stroke::new(1.0, tint.text) } else { Stroke::NONE };
        ui.painter().rect(rect, RADIUS, fill, outline, StrokeKind::Inside);
        let top = |height: f32| rect.center().y - height / 2.0;
        if let Some(value) = value {
            let corner = pos2(rect.right() - value_width, top(value.size().y));
            ui.painter().galley(corner, value, Theme::of(ui).number);
        }
        ui.painter().galley(pos2(rect.left() + PADDING, top(galley.size().y)), galley, tint.text);
    }
    response
}

/// A faint icon, perhaps with a word. Unless `is_shown`, only the keyboard brings it out.
pub(super) fn tool(
    ui: &mut Ui,
    id: Id,
    icon: Icon,
    word: &str,
    is_shown: bool,
    name: impl Fn() -> String,
) -> Response {
    const ICON: f32 = 12.0;
    let theme = Theme::of(ui);
    let font = FontId::proportional(SMALL_SIZE);
    let galley = ui.painter().layout_no_wrap(word.into(), font, Color32::PLACEHOLDER);
    let width = ICON + 4.0 + if word.is_empty() { 0.0 } else { galley.size().x + 4.0 };
    let rect = ui.allocate_space(vec2(width, LINE_HEIGHT)).1;
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name()));
    if (is_shown || response.has_focus()) && ui.is_rect_visible(rect) {
        let colour = if response.hovered() { theme.text } else { theme.weak };
        if response.hovered() {
            ui.painter().rect_filled(rect, RADIUS, theme.button);
        }
        let centre = pos2(rect.left() + 2.0 + ICON / 2.0, rect.center().y);
        icon.image(ICON, colour).paint_at(ui, Rect::from_center_size(centre, Vec2::splat(ICON)));
        let corner = pos2(rect.left() + ICON + 4.0, rect.center().y - galley.size().y / 2.0);
        ui.painter().galley(corner, galley, colour);
    }
    response
}

/// A number to type or drag. A weight has a slider too.
pub(super) fn number(ui: &mut Ui, id: Id, row: &str, value: &mut f32, is_weight: bool) {
    let track = if is_weight { (ui.max_rect().width() / 5.0).clamp(44.0, 84.0) } else { 0.0 };
    let digits = value.to_string().len().min(12);
    let field =
        vec2((digits as f32 * 8.0 + 12.0).max(if is_weight { 50.0 } else { 34.0 }), LINE_HEIGHT);
    let gap = if is_weight { 3.0 } else { 0.0 };
    let rect = ui.allocate_space(field + vec2(track + gap, 0.0)).1;
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let ui = &mut ui.new_child(egui::UiBuilder::new().scope_id(id).max_rect(rect).layout(layout));
    ui.spacing_mut().button_padding = vec2(4.0, 1.0);
    ui.spacing_mut().interact_size = field;
    ui.style_mut().override_font_id = Some(FontId::proportional(TEXT_SIZE));
    if is_weight {
        widgets::bounded_track(ui, &format!("{row}: Slider"), value, track);
    }
    widgets::small_number(ui, value, field).accessible_name(format!("{row}: Number"));
}

pub(super) fn quotation(ui: &mut Ui, id: Id, row: &str, text: &mut String) -> Response {
    let width = (text.chars().count() as f32 * 7.5).max(70.0).min(ui.max_rect().width() - 16.0);
    let field =
        TextEdit::singleline(text).id(id).font(theme::italic(TEXT_SIZE)).margin(vec2(5.0, 2.0));
    let field = field.text_color(Theme::of(ui).quotation);
    ui.add_sized(vec2(width + 12.0, LINE_HEIGHT), field).accessible_name(format!("{row}: Text"))
}
