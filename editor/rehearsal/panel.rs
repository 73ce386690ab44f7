//! The Rehearsal tab: controls, the story so far, and the account of the selected Event.

use egui::{Frame, Margin, Panel, ScrollArea, Ui};

use super::controls;
use super::events::EventList;
use super::menu::Menu;
use super::why_not::WhyNot;
use super::{happening, notices, set_up};
use crate::Cx;
use crate::views::Page;

#[derive(Default)]
pub(crate) struct RehearsalPanel {
    events: EventList,
    menu: Menu,
    why_not: WhyNot,
    is_setting_up: bool,
}

impl Page for RehearsalPanel {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let Some(snapshot) = cx.lens.snapshot().cloned() else { return };
        controls::show(ui, cx, &snapshot, &mut self.is_setting_up);
        let room = ui.available_height();
        Panel::top("story so far")
            .resizable(true)
            .default_size((room * 0.3).min(290.0))
            .size_range(54.0..=(room - 80.0).max(54.0))
            .frame(Frame::new().inner_margin(Margin::symmetric(0, 3)))
            .show(ui, |ui| self.events.show(ui, cx, &snapshot));
        let subject = (snapshot.account.event, snapshot.story.is_asking(), self.is_setting_up);
        let subject = Some(subject).filter(|_| !self.is_setting_up);
        ScrollArea::vertical().id_salt(subject).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin { top: 6, bottom: 16, right: 4, left: 0 }).show(
                ui,
                |ui| {
                    if self.is_setting_up {
                        set_up::show(ui, cx, &snapshot, &mut self.is_setting_up);
                    }
                    notices::show(ui, cx, &snapshot);
                    if snapshot.is_running {
                        return;
                    }
                    self.menu.show(ui, cx, &snapshot);
                    happening::show(ui, cx, &snapshot);
                    self.why_not.show(ui, cx, &snapshot);
                },
            );
        });
    }
}
