//! The account of the selected Event: why it happened, who reacted, and what is left waiting.

use egui::Ui;
use greenroom_authoring::explanation::{Cycle, MissedTurn, SpanStyle, StyledLine, Turn, Voice};
use greenroom_authoring::rehearsal::Snapshot;
use greenroom_engine::grammar::capitalised;
use greenroom_engine::ids::EventId;
use greenroom_engine::record::NoTurn;

use super::{beliefs, line, turn_card};
use crate::Cx;
use crate::ui::widgets;

/// How many causes, and how many results, are listed.
const MAX_KIN: usize = 30;
/// More Actors than this with nothing to show are folded away together.
const FEW: usize = 4;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot) {
    let explanation = &snapshot.explanation;
    match explanation.event {
        Some(event) => heading(ui, cx, snapshot, event),
        None => widgets::section(ui, &capitalised(&snapshot.story.time()), "between Events"),
    }
    beliefs::hearings(ui, cx, &explanation.cycles);
    let mut first = explanation.idle.len();
    for (position, cycle) in explanation.cycles.iter().enumerate() {
        ui.push_id((first, position), |ui| reactions(ui, cx, snapshot, cycle, first));
        first += cycle.turns.len();
    }
    if explanation.event.is_none() {
        idle_turns(ui, cx, snapshot);
    }
    if !explanation.waiting.is_empty() {
        waiting(ui, cx, snapshot);
    }
    if explanation.event.is_some()
        && !(explanation.idle.is_empty() && explanation.meanwhile.is_empty())
    {
        widgets::section(ui, "Before it", "since the last Event");
        idle_turns(ui, cx, snapshot);
    }
}

/// What idle Actors tried, and the Plans that came and went.
fn idle_turns(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot) {
    let explanation = &snapshot.explanation;
    explanation.meanwhile.iter().for_each(|it| drop(line::plain(ui, cx, it)));
    let title = |count| format!("{} idle, with nothing planned", widgets::plural(count, "Actor"));
    let is_short = explanation.event.is_none() && explanation.idle.len() <= 2 * FEW;
    let is_telling = |turn: &Turn| is_short || turn.has_chosen() || turn.is_played || turn.is_asked;
    turns(ui, cx, snapshot, (0..).zip(&explanation.idle), is_telling, title);
}

fn heading(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, id: EventId) {
    let (story, explanation) = (snapshot.recording.story(), &snapshot.explanation);
    let (voice, event) = (Voice::new(story), &story.history()[id]);
    let program = story.program();
    let title = SpanStyle::Strong.write(program.name(id)).then("   ");
    let title = title.then(voice.value(event.sentence.verb));
    let title = |ui: &mut Ui, cx: &mut Cx| drop(line::plain(ui, cx, &title));
    let (time, stage) = (program.clock().word(event.sentence.minute), program.name(event.stage));
    widgets::header(ui, cx, title, |ui, _| drop(ui.weak(format!("{time}, {stage}"))));
    ui.label(voice.text(id));
    let why = explanation.why.clone().then(".");
    match snapshot.recording.choice_behind(id) {
        Some(asked) => {
            if line::with_button(ui, cx, &why, "Choose something else…", cx.theme.neutral).clicked()
            {
                cx.rehearsal.travel(false, move |it| it.go_to(asked));
            }
        }
        None => drop(line::weak(ui, cx, &why)),
    }
    line::list(ui, cx, &explanation.consequences);
    if snapshot.causes.is_empty() && snapshot.results.is_empty() {
        return;
    }
    let counts = [(snapshot.causes.len(), "cause"), (snapshot.results.len(), "result")];
    let counts = counts.iter().filter(|it| it.0 > 0).map(|it| widgets::plural(it.0, it.1));
    let title = format!("Follow its {}", counts.collect::<Vec<_>>().join(" and "));
    widgets::fold(ui, egui::Id::unique("causes and results"), &title, false, |ui| {
        line::indented(ui, |ui| {
            for (events, arrow) in [(&snapshot.causes, "← "), (&snapshot.results, "→ ")] {
                for &kin in events.iter().take(MAX_KIN) {
                    line::weak(ui, cx, &StyledLine::from(arrow).then(voice.event(kin)));
                }
                widgets::and_more(ui, events.len(), MAX_KIN);
            }
        });
    });
}

fn reactions(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, cycle: &Cycle, first: usize) {
    if !cycle.hearings.is_empty() && cycle.turns.is_empty() && cycle.absences.is_empty() {
        return;
    } else if cycle.is_news {
        ui.add_space(10.0);
        let event = Voice::new(&snapshot.story).event(cycle.event);
        line::plain(ui, cx, &SpanStyle::Strong.write("Told of ").then(event));
    } else {
        let gloss = if cycle.turns.is_empty() { "nobody has yet" } else { "" };
        let is_lines = snapshot.story.history()[cycle.event].line().is_some();
        let title = if is_lines { "Who witnessed these lines" } else { "Who reacted, in turn" };
        widgets::section(ui, title, gloss);
    }
    let is_crowd = cycle.turns.len() > 2 * FEW;
    let title = |count| format!("{count} more pass: no Role fits");
    let is_telling = |turn: &Turn| !is_crowd || turn.assumed().next().is_some();
    turns(ui, cx, snapshot, (first..).zip(&cycle.turns), is_telling, title);

    let (hijacked, absent): (Vec<_>, Vec<_>) =
        cycle.absences.iter().partition(|it| matches!(it.kind, NoTurn::Hijacked(_)));
    for (group, title) in
        [(hijacked, "have no turn: the Event was hijacked"), (absent, "others have no turn")]
    {
        let mut list = |ui: &mut Ui| group.iter().for_each(|it| absence(ui, cx, snapshot, it));
        match group.len() {
            0..=FEW => list(ui),
            count => {
                widgets::fold(ui, egui::Id::unique(title), &format!("{count} {title}"), false, list)
            }
        }
    }
}

/// Cards for the turns in which something happened, and the rest under a fold.
fn turns<'t>(
    ui: &mut Ui,
    cx: &mut Cx,
    snapshot: &Snapshot,
    turns: impl Iterator<Item = (usize, &'t Turn)>,
    is_telling: impl Fn(&Turn) -> bool,
    title: impl Fn(usize) -> String,
) {
    let (telling, rest): (Vec<_>, Vec<_>) = turns.partition(|(_, turn)| is_telling(turn));
    let mut cards = |ui: &mut Ui, turns: &[(usize, &Turn)]| {
        turns.iter().for_each(|&(index, turn)| turn_card::show(ui, cx, snapshot, index, turn));
    };
    cards(ui, &telling);
    if !rest.is_empty() {
        widgets::fold(ui, egui::Id::unique(title(0)), &title(rest.len()), false, |ui| {
            cards(ui, &rest)
        });
    }
}

fn absence(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, absence: &MissedTurn) {
    let name = SpanStyle::Strong.write(snapshot.story.program().name(absence.actor));
    egui::Frame::new().inner_margin(egui::Margin::symmetric(11, 1)).show(ui, |ui| {
        line::weak(ui, cx, &name.then("  ").then(absence.after("no turn: ")));
    });
}

fn waiting(ui: &mut Ui, cx: &mut Cx, Snapshot { explanation, .. }: &Snapshot) {
    widgets::section(ui, "Plans waiting", "");
    for plan in &explanation.waiting {
        egui::Frame::new().inner_margin(egui::Margin::symmetric(11, 1)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            line::plain(ui, cx, &plan.sentence);
            line::weak(ui, cx, &plan.why);
        });
    }
    widgets::and_more(ui, explanation.more_waiting, 0);
}
