//! A menu that opens at a point, to ask what a drop should mean.

use egui::{Popup, PopupCloseBehavior, Pos2, Ui};

use crate::document::Revision;
use crate::ui::theme;

pub struct PointMenu {
    at: Pos2,
    /// The revision that it asks about, once it has been shown.
    revision: Option<Revision>,
}

impl PointMenu {
    pub fn new(at: Pos2) -> Self {
        Self { at, revision: None }
    }

    /// Returns whether it is still waiting for an answer. Any change to the world closes it.
    pub fn show(
        &mut self,
        ui: &Ui,
        revision: Revision,
        question: &str,
        answers: impl FnOnce(&mut Ui),
    ) -> bool {
        if self.revision.is_none() {
            // Keys are now for the menu, and not for whatever had the focus.
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        let closing = match self.revision.replace(revision) {
            // The click or drop that asked for the menu must not also close it.
            None => PopupCloseBehavior::IgnoreClicks,
            Some(asked) if asked == revision => PopupCloseBehavior::CloseOnClickOutside,
            Some(_) => return false,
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
