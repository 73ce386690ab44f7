//! What the author should know before reading on: what an edit changed, and why playing stopped.

use egui::{Frame, Label, Margin, RichText, Ui};
use greenroom_authoring::explanation::{Link, SpanStyle, StyledLine, conclusion};
use greenroom_authoring::rehearsal::{Difference, Rehearsal, Snapshot, StopReason};

use super::line;
use crate::Cx;
use crate::document::describe;
use crate::ui::typesetting::Type;
use crate::ui::{Icon, Tint, theme, widgets};

/// No more failed scripts than this are listed.
const MAX_FAILURES: usize = 30;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot) {
    let story = snapshot.recording.story();
    if snapshot.is_running {
        let events = widgets::plural(story.history().len(), "Event");
        ui.weak(format!("Playing: {events} so far, and at {}.", story.time()));
        return;
    }
    if let Some(difference) = &snapshot.difference {
        banner(ui, cx.theme.warning, |ui| changed(ui, cx, snapshot, difference));
    }
    if let Some(why) = &snapshot.refusal {
        banner(ui, cx.theme.warning, |ui| refused(ui, cx, snapshot, why));
    }
    if let Some(runaway) = &snapshot.runaway {
        banner(ui, cx.theme.bad, |ui| drop(line::plain(ui, cx, runaway)));
    }
    let unused =
        snapshot.recording.scenario().choices.len().saturating_sub(story.record().choices.len());
    if unused > 0 && snapshot.recording.halt() == Some(StopReason::Over) {
        let choices = widgets::plural(unused, "choice");
        ui.weak(format!("The story is over with {choices} never asked for."));
    }
}

fn banner(ui: &mut Ui, tint: Tint, add: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(tint.fill.gamma_multiply(0.6)).corner_radius(7);
    frame.inner_margin(Margin::symmetric(10, 5)).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 2.0;
        add(ui);
    });
}

fn changed(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, difference: &Difference) {
    let what = if difference.is_of_values { "Same Events, but a value" } else { "The story" };
    let title = format!("{what} changes at Event {}", difference.event.index() + 1);
    let exists = difference.event.index() < snapshot.recording.story().history().len();
    let link = exists.then_some(Link::Event(difference.event));
    let title = StyledLine { link, ..SpanStyle::Strong.write(title) };
    let title = |ui: &mut Ui, cx: &mut Cx| drop(line::show(ui, cx, &title, cx.theme.warning.text));
    widgets::header(ui, cx, title, |ui, cx| {
        if widgets::icon_button(ui, Icon::Close, "Stop marking this change").clicked() {
            cx.rehearsal.ask(Rehearsal::forget_difference);
        }
    });
    ui.add(Label::new(RichText::new(format!("Before: {}", difference.before)).weak()).truncate());
    ui.add(Label::new(format!("Now: {}", difference.after)).truncate());
}

fn refused(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, why: &StyledLine) {
    let title = "Stopped at a choice that is no longer on offer";
    ui.label(theme::strong(title).color(cx.theme.warning.text));
    line::plain(ui, cx, why);
    let end = snapshot.recording.reach();
    if snapshot.position < snapshot.recording.end()
        && ui.button("Go there and choose again").clicked()
    {
        cx.rehearsal.travel(false, move |it| it.go_to(end));
    }
}

/// The text of the Ending, from the story's last Event on.
pub(super) fn ending(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot) {
    let story = snapshot.recording.story();
    if snapshot.story.history().len() < story.history().len() {
        return;
    }
    let Some((conclusion, text)) = conclusion(story).zip(story.ending_text(None)) else { return };
    banner(ui, cx.theme.good, |ui| {
        line::plain(ui, cx, &conclusion);
        Type::new(15.0, cx.theme.text).paragraphs(ui, &text);
    });
}

pub(super) fn failures(ui: &mut Ui, cx: &mut Cx, Snapshot { recording, .. }: &Snapshot) {
    let (program, failures) = (recording.story().program(), &recording.story().record().failures);
    if failures.is_empty() {
        return;
    }
    let title = format!("{} failed", widgets::plural(failures.len(), "script"));
    widgets::fold(ui, ui.scope_id().with("failures"), &title, false, |ui| {
        for (index, failed) in failures.iter().enumerate().take(MAX_FAILURES) {
            let place = program.script_path(failed.script);
            let what = StyledLine::from(describe(program.world(), place) + ": ");
            let what = what.then(SpanStyle::Failure.write(failed.why(program)));
            line::indented(ui, |ui| {
                line::plain(ui, cx, &StyledLine { link: Some(Link::Field(place)), ..what });
                let when = format!("Go to it, at {}", program.clock().word(failed.minute));
                if ui.link(RichText::new(when).small()).clicked() {
                    let mark = recording.mark_of_failure(index);
                    cx.rehearsal.travel(true, move |it| it.go_to(mark));
                }
            });
        }
        widgets::and_more(ui, failures.len(), MAX_FAILURES);
    });
}
