//! The Problems tab.

use egui::{Id, Label, ScrollArea, Sense, Ui, UiBuilder};
use greenroom_engine::program::Problem;
use indexmap::IndexMap;

use super::{Page, UniqueIds};
use crate::Cx;
use crate::document::{describe, sentences};
use crate::fields::fix_button;
use crate::ui::theme::{self, tone_of};
use crate::ui::{Icon, widgets};

/// The most that the list shows at once. The rest appear as these are fixed.
const MAX_LISTED: usize = 200;

/// Goes to the next field that has a problem.
pub(crate) fn go_to_next(cx: &mut Cx) {
    // A field is visited once, though its errors and its warnings lie far apart in the list.
    let mut fields = IndexMap::new();
    for &Problem { place, .. } in cx.document.problems().all() {
        fields.entry(cx.document.id_at(place).with(place.field)).or_insert(place);
    }
    let key = Id::unique((cx.document.identity(), "last problem"));
    let last = cx.egui.data(|data| data.get_temp::<(Id, usize)>(key));
    // If the last one has been mended, the next has taken its position.
    let next = last.map_or(0, |(id, at)| fields.get_index_of(&id).map_or(at, |at| at + 1));
    let next = if next < fields.len() { next } else { 0 };
    if let Some((&id, &place)) = fields.get_index(next) {
        cx.egui.data_mut(|data| data.insert_temp(key, (id, next)));
        cx.go_to_moved(cx.program().world(), place);
    }
}

#[derive(Default)]
pub struct ProblemList;

impl Page for ProblemList {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let problems = cx.document.problems().clone();
        if problems.all().is_empty() {
            let advice = "Scripts and names are checked as you type.";
            return widgets::empty_state(ui, Icon::Check, "No problems", advice, |_| {});
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut ids = UniqueIds::within(ui);
            for problem in problems.all().iter().take(MAX_LISTED) {
                let key = (cx.document.id_at(problem.place), problem.place.field, &problem.message);
                widgets::virtualized(ui, ids.of(key), false, |ui| entry(ui, cx, problem));
            }
            widgets::and_more(ui, problems.all().len(), MAX_LISTED);
        });
    }
}

fn entry(ui: &mut Ui, cx: &mut Cx, problem: &Problem) {
    let place = describe(cx.document.program().world(), problem.place);
    let message = sentences(&problem.message, problem.hint.as_deref());
    let entry = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        widgets::card(ui, ui.response().hovered(), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let colour = cx.theme.tone(tone_of(problem.severity)).text;
            ui.add(Label::new(theme::strong(&place).color(colour)).truncate());
            ui.label(&message);
            fix_button(ui, cx, problem);
        });
    });
    let name = format!("{place}: {message}");
    entry.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    if entry.response.clicked() {
        cx.go_to_moved(cx.program().world(), problem.place);
    }
}
