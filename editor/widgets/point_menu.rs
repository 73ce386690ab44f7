//! A menu that opens at a point, to ask what a drop should mean.

use egui::{Popup, PopupCloseBehavior, Pos2, Ui};

use crate::theme;

pub struct PointMenu {
    at: Pos2,
    /// The click or drop that asked for the menu must not also close it.
    is_new: bool,
}

impl PointMenu {
    pub fn new(at: Pos2) -> Self {
        Self { at, is_new: true }
    }

    /// Says whether it is still waiting for an answer.
    pub fn show(&mut self, ui: &Ui, question: &str, answers: impl FnOnce(&mut Ui)) -> bool {
        let closing = match std::mem::take(&mut self.is_new) {
            true => PopupCloseBehavior::IgnoreClicks,
            false => PopupCloseBehavior::CloseOnClickOutside,
        };
        let mut is_open = true;
        Popup::new(ui.make_persistent_id("point menu"), ui.ctx().clone(), self.at, ui.layer_id())
            .open_bool(&mut is_open)
            .close_behavior(closing)
            .accessible_name(question)
            .style(egui::containers::menu::menu_style)
            .layout(egui::Layout::top_down_justified(egui::Align::Min))
            .show(|ui| {
                ui.set_width(260.0);
                ui.label(theme::strong(question));
                answers(ui);
            });
        is_open
    }
}
