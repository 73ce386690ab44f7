//! The Rehearsal tab: controls, the story so far, and the account of the selected Event.

use egui::{Frame, Margin, Panel, ScrollArea, Ui};
use greenroom_engine::ids::EventId;

use super::events::EventList;
use super::menu::ChoiceMenu;
use super::why_not::WhyNot;
use super::{controls, event_detail, notices, set_up, shown_verb};
use crate::Cx;
use crate::task::Panicked;
use crate::ui::{Icon, widgets};
use crate::views::Page;

#[derive(Default)]
pub(crate) struct RehearsalPanel {
    events: EventList,
    menu: ChoiceMenu,
    why_not: WhyNot,
    is_setting_up: bool,
    /// What the account was last scrolled to the top for.
    moment: Option<Option<(Option<EventId>, bool)>>,
}

impl Page for RehearsalPanel {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if cx.rehearsal.has_failed() {
            let advice = format!("{Panicked}. The rehearsal starts again after your next edit.");
            let title = "The rehearsal stopped";
            return widgets::empty_state(ui, Icon::Warning, title, &advice, |ui| {
                if widgets::primary_button(ui, "Try again").clicked() {
                    cx.rehearsal.restart();
                    ui.request_repaint();
                }
            });
        }
        let Some(snapshot) = cx.rehearsal.snapshot().cloned() else { return };
        controls::show(ui, cx, &snapshot, &mut self.is_setting_up);
        let room = ui.available_height();
        let frame = Frame::new().inner_margin(Margin::symmetric(0, 3));
        let style = |panel: Panel| panel.default_size((room * 0.42).min(480.0)).frame(frame);
        let heights = 54.0..=(room - 120.0).max(54.0);
        widgets::resizable_panel(ui, Panel::top, "story so far", heights, style, |ui| {
            self.events.show(ui, cx, &snapshot)
        });
        ui.add_space(4.0);
        notices::show(ui, cx, &snapshot);
        if snapshot.is_running {
            return;
        }
        Panel::bottom("why not")
            .frame(Frame::new().inner_margin(Margin { top: 6, bottom: 2, ..Margin::ZERO }))
            .show(ui, |ui| self.why_not.show(ui, cx, &snapshot, room * 0.25));
        // Each Event starts at its top, but the set-up stays where it is while the story changes under it.
        let moment = (snapshot.explanation.event, snapshot.offer.is_some());
        let moment = Some(moment).filter(|_| !self.is_setting_up);
        let mut area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        if self.moment.replace(moment) != Some(moment) {
            area = area.vertical_scroll_offset(0.0);
        }
        // Who believed a telling is at the top, and matters more than the turns that came before.
        let told = || snapshot.explanation.cycles.iter().filter(|it| !it.hearings.is_empty());
        let open = cx.rehearsal.turn().map(std::ptr::from_ref);
        let mut their_turns = told().flat_map(|it| &it.turns).map(std::ptr::from_ref);
        cx.rehearsal.must_show_turn &=
            told().next().is_none() || their_turns.any(|it| Some(it) == open);
        cx.rehearsal.must_show_turn &= !self.is_setting_up && snapshot.offer.is_none();
        area.show(ui, |ui| {
            let margin = Margin { bottom: 12, right: 9, ..Margin::ZERO };
            Frame::new().inner_margin(margin).show(ui, |ui| {
                if self.is_setting_up {
                    set_up::show(ui, cx, &snapshot, &mut self.is_setting_up);
                }
                notices::ending(ui, cx, &snapshot);
                self.menu.show(ui, cx, &snapshot);
                shown_verb::show(ui, cx, &snapshot);
                notices::failures(ui, cx, &snapshot);
                event_detail::show(ui, cx, &snapshot);
            });
        });
    }
}
