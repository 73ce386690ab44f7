//! Links from the selected Verb to an Event of it in the rehearsal.

use egui::Ui;
use greenroom_authoring::rehearsal::{Snapshot, Until, after_staging};
use greenroom_engine::value::word_for;
use greenroom_engine::world::{Scenario, SetUp};

use super::set_up::filled;
use crate::Cx;
use crate::context::rehearsal;
use crate::ui::widgets;

/// Offers to go to the Verb's next Event, to run until it has one, or to stage one.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot) {
    let (program, history) = (snapshot.story.program(), snapshot.recording.story().history());
    let item = cx.navigation.item().filter(|&item| program.world().name_of(item).is_some());
    let Some(verb) = item.and_then(|item| word_for(item).verb().ok()) else { return };
    if snapshot.explanation.cycles.iter().any(|cycle| history[cycle.event].sentence.verb == verb) {
        return;
    }
    let (name, reached) = (program.name(verb), snapshot.recording.event_at(snapshot.position));
    let later = history.of_verb(verb).take_while(|&event| Some(event) > reached).last();
    let nearest = later.or_else(|| history.of_verb(verb).next());
    let is_over = snapshot.recording.halt().is_some();
    let status = match nearest {
        Some(event) => format!("“{name}” is {}", program.name(event)),
        None => format!("“{name}” has not happened"),
    };
    let status = |ui: &mut Ui, _: &mut Cx| drop(ui.weak(status));
    widgets::header(ui, cx, status, |ui, cx| {
        let neutral = cx.theme.neutral;
        let mut chip = |text| widgets::chip_button(ui, text, neutral);
        let help = "Has it happen straight after the opening, in a new branch.";
        if chip("Stage it").on_hover_text(help).clicked() {
            let set_up = SetUp { event: Some(filled(program.world(), &name)), ..SetUp::default() };
            let scenario =
                Scenario { set_up, choices: Vec::new(), ..cx.rehearsal.scenario.clone() };
            let staged = after_staging(program, &scenario);
            rehearsal::open(cx, format!("{name}, staged"), scenario, staged, staged);
        }
        match nearest {
            Some(event) if chip("Go there").clicked() => cx.rehearsal.go_to_event(event),
            None if !is_over && chip("Run until it does").clicked() => {
                cx.rehearsal.advance(Until::Verb(verb))
            }
            _ => {}
        }
    });
}
