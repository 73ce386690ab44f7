//! Buttons, chips and tabs.

use egui::{
    Button, Color32, Rect, Response, RichText, Role, Sense, Stroke, TextStyle, TextWrapMode, Ui,
    Vec2, WidgetInfo, WidgetText, vec2,
};

use crate::ui::icons::Icon;
use crate::ui::theme::{CONTROL_HEIGHT, RADIUS, Theme, Tint, strong};

pub(super) const CHIP_HEIGHT: f32 = 18.0;
pub(super) const CHIP_PADDING: f32 = 8.0;

/// A small rounded label.
pub fn chip(ui: &mut Ui, text: &str, tint: Tint) -> Response {
    pill(ui, text, tint, Sense::hover(), Role::Label)
}

/// A chip that can be clicked.
pub fn chip_button(ui: &mut Ui, text: &str, tint: Tint) -> Response {
    pill(ui, text, tint, Sense::click(), Role::Button)
}

fn pill(ui: &mut Ui, text: &str, tint: Tint, sense: Sense, role: Role) -> Response {
    let room = (ui.max_rect().width() - 2.0 * CHIP_PADDING).max(40.0);
    let wrap = Some(TextWrapMode::Truncate);
    let galley = WidgetText::from(text).into_galley(ui, wrap, room, TextStyle::Small);
    let size = vec2(galley.size().x + 2.0 * CHIP_PADDING, CHIP_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, sense);
    response.widget_info(|| WidgetInfo::labeled(role, ui.is_enabled(), text));
    let lit = sense.senses_click() && response.hovered();
    let fill = if lit { tint.fill.lerp_to_gamma(tint.text, 0.15) } else { tint.fill };
    ui.painter().rect_filled(rect, CHIP_HEIGHT / 2.0, fill);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, tint.text);
    response
}

/// In a wrapping row, starts a new line unless a text and its padding fit on this one. A truncating
/// control would otherwise shrink to fit.
pub fn make_room(ui: &mut Ui, text: &str, padding: f32) {
    let left = ui.available_size_before_wrap().x;
    if ui.layout().main_wrap() && left < ui.max_rect().width() {
        let font = TextStyle::Body.resolve(ui.style());
        let width = ui.painter().layout_no_wrap(text.into(), font, Color32::PLACEHOLDER).size().x;
        if width + padding > left {
            ui.end_row();
        }
    }
}

/// A button in the colours of a kind of word, or of a tone.
pub fn tinted_button(ui: &mut Ui, text: &str, tint: Tint) -> Response {
    make_room(ui, text, 20.0);
    let button = Button::new(RichText::new(text).color(tint.text)).fill(tint.fill);
    let response = ui.add(button.stroke(Stroke::new(1.0, tint.fill)).truncate());
    if response.hovered() {
        ui.painter().rect_filled(response.rect, RADIUS, tint.text.gamma_multiply(0.1));
    }
    response
}

/// The main button of a screen or dialog.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    tinted_button(ui, text, Theme::of(ui).primary)
}

/// A button that shows its frame only under the pointer.
pub fn quiet_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(RichText::new(text).weak()).frame_when_inactive(false).truncate())
}

/// "+ Role", whose accessible name is "Add Role".
pub fn add_button(ui: &mut Ui, noun: &str) -> Response {
    let plus = Icon::Add.image(13.0, Theme::of(ui).text);
    ui.add(Button::new((plus, noun)).gap(4.0)).accessible_name(format!("Add {noun}"))
}

/// A bare icon. Its name is its tooltip too.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_control(ui, icon, name, vec2(22.0, CONTROL_HEIGHT), Sense::click())
}

pub(super) fn icon_control(
    ui: &mut Ui,
    icon: Icon,
    name: &str,
    size: Vec2,
    sense: Sense,
) -> Response {
    let theme = Theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(size, sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if ui.is_rect_visible(rect) {
        if response.hovered() {
            ui.painter().rect_filled(rect.shrink2(vec2(0.0, 2.0)), 4, theme.button);
        }
        let colour = if response.hovered() { theme.text } else { theme.weak };
        let square = Rect::from_center_size(rect.center(), Vec2::splat(16.0));
        icon.image(16.0, colour).paint_at(ui, square);
    }
    response.on_hover_text(name)
}

/// An entry of a menu, which closes the menu when it is chosen.
pub fn menu_item(ui: &mut Ui, enabled: bool, text: &str) -> bool {
    let chosen = ui.add_enabled(enabled, Button::new(text)).clicked();
    if chosen {
        ui.close();
    }
    chosen
}

/// A thing's name, as a link to its form. Returns whether it was clicked.
pub fn name_link(ui: &mut Ui, name: &str) -> bool {
    ui.link(strong(name)).accessible_name(format!("Open {name}")).clicked()
}

/// One of a row of underlined tabs.
pub fn tab(ui: &mut Ui, selected: bool, text: &str) -> Response {
    let font = TextStyle::Body.resolve(ui.style());
    let galley = ui.painter().layout_no_wrap(text.into(), font, Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x, 30.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, selected, text));
    // Not the theme's colours, since the player's window has the author's.
    let (visuals, is_lit) = (ui.visuals(), selected || response.hovered());
    let colour = if is_lit { visuals.text_color() } else { visuals.weak_text_color() };
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
    if selected {
        let accent = visuals.widgets.active.bg_stroke.color;
        ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, Stroke::new(2.0, accent));
    }
    response
}
