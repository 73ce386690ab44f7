//! The frame, title and buttons of a modal dialog.

use egui::{Align, Align2, Color32, Frame, Id, Layout, Modal, ModalResponse, RichText, Ui};

use super::{theme, widgets};

pub fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(theme::semibold(16.0)));
    ui.add_space(4.0);
}

/// The row of buttons at the bottom of a dialog. They are laid out from the right.
pub fn buttons(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.add_space(8.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), add));
}

/// The foot of a dialog that only shows something.
pub fn close_button(ui: &mut Ui) {
    buttons(ui, |ui| _ = accept(ui, "Close"));
}

/// The main button, which closes the dialog. Returns whether it was clicked.
pub fn accept(ui: &mut Ui, text: &str) -> bool {
    let button = default_button(ui, text);
    closes(ui, button)
}

/// Any other button that closes the dialog.
pub fn dismiss(ui: &mut Ui, text: &str) -> bool {
    let button = ui.button(text);
    closes(ui, button)
}

/// Like [`accept`], but it can be disabled, and does not take the focus.
pub fn accept_if(ui: &mut Ui, is_enabled: bool, text: &str) -> bool {
    let button = ui.add_enabled_ui(is_enabled, |ui| widgets::primary_button(ui, text));
    closes(ui, button.inner)
}

/// Closes the dialog if a control was clicked, and returns whether it was.
pub fn closes(ui: &Ui, control: egui::Response) -> bool {
    if control.clicked() {
        ui.close();
    }
    control.clicked()
}

/// The main button, which has the focus unless something else in the dialog does.
pub fn default_button(ui: &mut Ui, text: &str) -> egui::Response {
    let button = widgets::primary_button(ui, text);
    keep_focus(ui, &button);
    button
}

/// Focuses a control, unless something else in the dialog has it.
pub fn keep_focus(ui: &Ui, control: &egui::Response) {
    let is_in_front = ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
    let holder = super::focus::focused(ui);
    if is_in_front && holder.is_none_or(|holder| holder.layer_id.order < ui.layer_id().order) {
        control.request_focus();
    }
}

/// The most height that a dialog's list may take, if the rest of it needs `reserved`.
pub fn list_height(ui: &Ui, reserved: f32) -> f32 {
    (ui.content_rect().height() * 0.85 - reserved).clamp(52.0, 416.0)
}

/// A scrolling area of at most that height.
pub fn list_area(ui: &Ui, reserved: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().max_height(list_height(ui, reserved))
}

/// A box over the dimmed window, `top` from its top.
pub(crate) fn modal(
    ctx: &egui::Context,
    id: Id,
    top: f32,
    add: impl FnOnce(&mut Ui),
) -> ModalResponse<()> {
    Modal::new(id)
        .area(Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, top]))
        .frame(Frame::window(&ctx.global_style()))
        .backdrop_color(Color32::from_black_alpha(90))
        .show(ctx, add)
}
