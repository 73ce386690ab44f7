//! The small controls that the sentences of a form are made of.

use std::sync::Arc;

use egui::{
    Align, Color32, FontId, Galley, Id, Layout, Rect, Response, RichText, Role, Sense, Stroke,
    StrokeKind, TextEdit, TextStyle, TextWrapMode, Ui, UiBuilder, Vec2, WidgetInfo, WidgetText,
    pos2, vec2,
};
use greenroom_authoring::script_forms::Menu;
use greenroom_engine::world::Type;

use super::flow::{Flow, GAP, LINE_HEIGHT};
use crate::ui::theme::{self, SMALL_SIZE};
use crate::ui::{Icon, Theme, Tint, widgets};

pub(super) const TOOL_WIDTH: f32 = 16.0;
const TEXT_SIZE: f32 = 13.0;
const PADDING: f32 = 6.0;
const RADIUS: u8 = 4;

/// One sentence as it is drawn.
pub(super) struct SentenceRow<'s> {
    pub ui: &'s mut Ui,
    pub flow: Flow,
    /// Starts the accessible name of each of its controls.
    pub name: String,
    pub theme: &'static Theme,
}

impl SentenceRow<'_> {
    fn lay_out(&self, text: &str, size: f32, width: f32) -> Arc<Galley> {
        let text = WidgetText::from(RichText::new(text).size(size));
        text.into_galley(self.ui, Some(TextWrapMode::Truncate), width, TextStyle::Body)
    }

    fn paint(&self, left: f32, rect: Rect, galley: Arc<Galley>, colour: Color32) {
        self.ui.painter().galley(
            pos2(left, rect.center().y - galley.size().y / 2.0),
            galley,
            colour,
        );
    }

    /// A child `Ui` for ordinary egui widgets.
    pub fn child(&mut self, id: Id, rect: Rect, align: Align) -> Ui {
        self.ui.new_child(
            UiBuilder::new().scope_id(id).max_rect(rect).layout(Layout::left_to_right(align)),
        )
    }

    pub fn words(&mut self, id: Id, words: &str) {
        let galley = self.lay_out(words, TEXT_SIZE, self.flow.widest());
        let rect = self.flow.place(galley.size().x + 2.0);
        let label = self.ui.interact(rect, id, Sense::hover());
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
        self.paint(rect.left() + 1.0, rect, galley, self.theme.weak);
    }

    /// A menu button, with its value in rehearsal. With no label it is an arrow.
    pub fn menu(&mut self, id: Id, menu: &Menu, value: Option<&str>) -> Response {
        if menu.label.is_empty() {
            let rect = self.flow.place_tool(TOOL_WIDTH - GAP);
            return self.tool_in(rect, id, Icon::Down, "Use something else", true);
        }
        let room = self.flow.widest() - 2.0 * PADDING;
        // Without brackets, a name would seem to be part of the sentence.
        let is_number = menu.names == Some(Type::Number);
        let shown = value.map(|value| if is_number { value.into() } else { format!("({value})") });
        let shown = shown.map(|shown| self.lay_out(&shown, SMALL_SIZE, room.min(260.0) / 2.0));
        let value_width = shown.as_ref().map_or(0.0, |shown| shown.size().x + PADDING);
        let galley = self.lay_out(&menu.label, TEXT_SIZE, room - value_width);
        let rect = self.flow.place(galley.size().x + value_width + 2.0 * PADDING);
        let response = self.ui.interact(rect, id, Sense::click());
        response.widget_info(|| WidgetInfo {
            current_text_value: value.map(Into::into),
            ..WidgetInfo::labeled(Role::ComboBox, true, format!("{}: {}", self.name, menu.label))
        });
        let tint = tint_of(self.theme, menu);
        let fill = tint.fill.lerp_to_gamma(tint.text, if response.hovered() { 0.16 } else { 0.0 });
        let outline = if menu.is_wrong { Stroke::new(1.0, tint.text) } else { Stroke::NONE };
        self.ui.painter().rect(rect, RADIUS, fill, outline, StrokeKind::Inside);
        self.paint(rect.left() + PADDING, rect, galley, tint.text);
        if let Some(shown) = shown {
            self.paint(rect.right() - value_width, rect, shown, self.theme.number);
        }
        response
    }

    /// The row's value in rehearsal.
    pub fn value(&mut self, id: Id, text: &str, tint: Tint) {
        let width = self.lay_out(text, SMALL_SIZE, self.flow.widest() - 16.0).size().x + 17.0;
        let rect = self.flow.place(width);
        let chip = widgets::chip(&mut self.child(id, rect, Align::Center), text, tint);
        chip.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("{}: {text}", self.name))
        });
    }

    /// A plus, with its noun if `is_worded` and there is space.
    pub fn adder(&mut self, id: Id, noun: &str, is_worded: bool, is_shown: bool) -> Response {
        let word = self.lay_out(noun, SMALL_SIZE, f32::INFINITY);
        let word = Some(word).filter(|it| is_worded && it.size().x + 4.0 <= self.flow.left_over());
        let rect =
            self.flow.place_tool(TOOL_WIDTH + word.as_ref().map_or(0.0, |it| it.size().x + 4.0));
        let response = self.tool_in(rect, id, Icon::Add, &format!("Add {noun}"), is_shown);
        if let Some(word) = word {
            let colour = if response.hovered() { self.theme.text } else { self.theme.weak };
            self.paint(rect.left() + TOOL_WIDTH, rect, word, colour);
        }
        response
    }

    pub fn remover(&mut self, id: Id, is_shown: bool) -> Response {
        let rect = self.flow.place_tool(TOOL_WIDTH);
        self.tool_in(rect, id, Icon::Close, "Remove", is_shown)
    }

    /// A faint icon. Unless `is_shown`, only the keyboard brings it out.
    fn tool_in(&self, rect: Rect, id: Id, icon: Icon, action: &str, is_shown: bool) -> Response {
        const ICON: f32 = 12.0;
        let response = self.ui.interact(rect, id, Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("{}: {action}", self.name))
        });
        if (is_shown || response.has_focus()) && self.ui.is_rect_visible(rect) {
            let colour = if response.hovered() { self.theme.text } else { self.theme.weak };
            if response.hovered() {
                self.ui.painter().rect_filled(rect, RADIUS, self.theme.button);
            }
            let centre = pos2(rect.left() + rect.width().min(TOOL_WIDTH) / 2.0, rect.center().y);
            icon.image(ICON, colour)
                .paint_at(self.ui, Rect::from_center_size(centre, Vec2::splat(ICON)));
        }
        response.on_hover_text(action)
    }

    /// A number to type or drag. A weight has a slider too.
    pub fn number(&mut self, id: Id, value: &mut f32, is_weight: bool) {
        let digits = value.to_string().len().min(12) as f32;
        let field =
            vec2((digits * 7.6 + 12.0).max(if is_weight { 50.0 } else { 34.0 }), LINE_HEIGHT);
        let track = (self.flow.widest() / 5.0).clamp(48.0, 84.0);
        // The arrow that follows a plain number stays on its line.
        let rect = match is_weight {
            true => self.flow.place(track + GAP + field.x),
            false => self.flow.place_leaving(field.x, TOOL_WIDTH),
        };
        let ui = &mut self.child(id, rect, Align::Center);
        ui.spacing_mut().button_padding = vec2(4.0, 1.0);
        ui.spacing_mut().interact_size = field;
        ui.spacing_mut().item_spacing.x = GAP;
        ui.style_mut().override_font_id = Some(FontId::proportional(TEXT_SIZE));
        if is_weight {
            widgets::bounded_track(ui, &format!("{}: Slider", self.name), value, track);
        }
        widgets::small_number(ui, value, field).accessible_name(format!("{}: Number", self.name));
    }

    pub fn quotation(&mut self, id: Id, text: &mut String) -> Response {
        let widest = self.flow.widest() - TOOL_WIDTH;
        let width = (self.lay_out(text, TEXT_SIZE, widest).size().x + 20.0).max(80.0).min(widest);
        let rect = self.flow.place_leaving(width, TOOL_WIDTH);
        let field =
            TextEdit::singleline(text).font(theme::italic(TEXT_SIZE)).margin(vec2(5.0, 2.0));
        let field = field.hint_text("empty").text_color(self.theme.quotation).min_size(rect.size());
        let ui = &mut self.child(id, rect, Align::Center);
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        ui.add(field.align(egui::Align2::LEFT_CENTER).desired_width(width))
            .accessible_name(format!("{}: Text", self.name))
    }
}

/// Names of things are coloured by kind, and other words are plain.
fn tint_of(theme: &Theme, menu: &Menu) -> Tint {
    match menu.names {
        _ if menu.is_wrong => theme.bad,
        _ if menu.is_placeholder => Tint { text: theme.weak, fill: theme.button },
        Some(Type::List(kind)) => theme.word(kind),
        Some(names) => names.word_kind().map_or(theme.abstract_word, |kind| theme.word(kind)),
        None => Tint { text: theme.text, fill: theme.button },
    }
}
