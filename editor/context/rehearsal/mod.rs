//! The rehearsal of the open world: the story at the selected moment, and the values of the selected
//! turn. Any view can read it, or [`open`] a scenario in it.

mod turn_marks;
pub(crate) mod worker;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use greenroom_authoring::explanation::Turn;
use greenroom_authoring::rehearsal::{Bookmark, Rehearsal, Snapshot, Until, WhatIfResult};
use greenroom_engine::ids::{ActorId, EventId};
use greenroom_engine::script::Run;
use greenroom_engine::value::{Value, word_for};
use greenroom_engine::world::{Field, FieldPath, Item, ItemKind, Scenario};
use greenroom_engine::{StandIn, Story};

use self::worker::{WhatIfQuery, Worker, WorkerReport};
use super::view::View;
use crate::Cx;
use crate::document::{Revision, relocate};

/// A world that has just been opened is played this far, so that there is something to look into.
const FIRST_EVENTS: usize = 12;

/// The rehearsal of the open world.
#[derive(Default)]
pub struct RehearsalSession {
    worker: Option<Worker>,
    /// The document, revision and undo position last sent to the worker.
    sent: Option<(Revision, Revision, usize)>,
    snapshot: Option<Arc<Snapshot>>,
    /// How many of the changes sent to the worker the snapshot includes.
    shown_changes: usize,
    /// The snapshot's scenario, plus edits that the worker has not applied yet.
    pub(crate) scenario: Scenario,
    /// Whose turn the author has opened, and in reply to what.
    opened: Option<(ActorId, Option<EventId>)>,
    /// The position in the account of the turn whose values are shown.
    pub(crate) selected: Option<usize>,
    /// Answers to "What would it take?". `None` is pending, and `Some(None)` found no change.
    what_ifs: HashMap<WhatIfQuery, Option<Option<WhatIfResult>>>,
    /// Whether the pending move should also open the form of its Verb.
    pub(crate) moves_form: bool,
    pub(crate) keeps_forms_still: bool,
    /// The account that is being traced, and whose belief in it.
    pub(crate) account: Option<(EventId, Option<ActorId>)>,
    /// Whether the open turn has yet to be scrolled into view.
    pub(crate) must_show_turn: bool,
}

impl RehearsalSession {
    pub fn snapshot(&self) -> Option<&Arc<Snapshot>> {
        self.snapshot.as_ref()
    }

    /// The story at the selected moment. For a few frames after an edit, its Program is the older one.
    pub fn story(&self) -> Option<&Story> {
        Some(&self.snapshot.as_ref()?.story)
    }

    /// The turn that is open in the panel.
    pub fn turn(&self) -> Option<&Turn> {
        self.snapshot.as_ref()?.explanation.turns().nth(self.selected?)
    }

    /// The runs of the script at a place on the selected turn, or for the selected Event itself. An
    /// Acceptable or Desirable script has one for each candidate. There are none unless `script` is
    /// the very text that ran, so that their spans fit it.
    pub fn runs(&self, place: FieldPath, script: &str) -> impl Iterator<Item = &Run> {
        let ran = self
            .snapshot
            .as_ref()
            .filter(|it| it.story.program().world().script_at(place) == Some(script));
        let workings = ran.into_iter().flat_map(|it| {
            self.turn().map(|turn| &turn.workings).into_iter().chain([&it.explanation.workings])
        });
        workings.flat_map(move |workings| workings.runs_at(place))
    }

    /// Whether the story is playing on, and so can be stopped.
    pub fn is_running(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.is_running)
    }

    /// Whether the story can advance.
    pub fn can_go_on(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|it| !it.is_running && !it.is_at_the_end())
    }

    pub fn can_go_back(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.position > 0)
    }

    pub fn restart(&mut self) {
        self.sent.take_if(|_| self.worker.is_none());
        self.travel(false, Rehearsal::restart);
    }

    /// Whether the worker has panicked. An edit or a restart starts a new one.
    pub(crate) fn has_failed(&self) -> bool {
        self.sent.is_some() && self.worker.is_none()
    }

    /// Sends a change to the worker. A new snapshot arrives when it has been applied.
    pub fn ask(&mut self, change: impl FnOnce(&mut Rehearsal) + Send + 'static) {
        if let Some(worker) = &self.worker {
            worker.change(change);
        }
    }

    pub fn advance(&mut self, until: Until) {
        self.travel(!matches!(until, Until::Minute | Until::End), move |it| it.advance(until));
    }

    pub fn back(&mut self) {
        self.travel(true, Rehearsal::back);
    }

    /// Goes to an Event, once all have reacted to it.
    pub fn go_to_event(&mut self, event: EventId) {
        self.travel(true, move |it| it.go_to(Bookmark::Reacted(event.index() + 1)));
    }

    /// Moves to another moment, and selects the turn that [`Self::turn_to_show`] picks there.
    pub(crate) fn travel(
        &mut self,
        moves_form: bool,
        change: impl FnOnce(&mut Rehearsal) + Send + 'static,
    ) {
        (self.opened, self.moves_form) = (None, moves_form);
        self.ask(change);
    }

    pub(crate) fn revise(&mut self, scenario: Scenario) {
        self.scenario = scenario.clone();
        self.ask(move |it| it.revise(|old| *old = scenario));
    }

    /// Returns the answer to a query, or requests it and returns `None`.
    pub(crate) fn what_if(&mut self, query: WhatIfQuery) -> Option<Option<WhatIfResult>> {
        let (snapshot, worker) = self.snapshot.as_ref().zip(self.worker.as_ref())?;
        let request_what_if = || {
            worker.request_what_if(snapshot.clone(), query);
            None
        };
        self.what_ifs.entry(query).or_insert_with(request_what_if).clone()
    }

    /// An empty session that keeps the author's settings.
    fn cleared(&self) -> Self {
        Self { keeps_forms_still: self.keeps_forms_still, ..Self::default() }
    }

    fn is_behind(&self) -> bool {
        self.snapshot.is_none()
            || self.is_running()
            || self.worker.as_ref().is_some_and(|worker| worker.changes() != self.shown_changes)
    }

    /// Handles a report from the worker. Returns whether it was a snapshot.
    fn receive(&mut self, report: WorkerReport) -> bool {
        match report {
            WorkerReport::Snapshot(changes, snapshot) => {
                if self.worker.as_ref().is_some_and(|worker| worker.changes() == changes) {
                    self.scenario = Scenario::clone(snapshot.recording.scenario());
                }
                self.what_ifs.clear();
                self.opened = self.opened.zip(self.story()).and_then(|((actor, event), old)| {
                    Some((same_actor(actor, old, &snapshot.story)?, event))
                });
                self.shown_changes = changes;
                self.snapshot = Some(snapshot);
                true
            }
            WorkerReport::WhatIf(of, query, change) => {
                if self.snapshot.as_ref().is_some_and(|shown| Arc::ptr_eq(shown, &of)) {
                    self.what_ifs.insert(query, Some(change.map(|it| *it)));
                }
                false
            }
        }
    }

    /// Goes to the first Event of the Verb whose form is showing, so that the form has values.
    fn begin_at(&mut self, shown: Option<Item>) {
        let Some(history) = self.story().map(Story::history).filter(|_| !self.is_behind()) else {
            return;
        };
        let is_shown = |&event: &EventId| Value::from(history[event].sentence.verb).item() == shown;
        if let Some(event) = history.ids().find(is_shown) {
            self.travel(false, move |it| it.go_to(Bookmark::Reacted(event.index() + 1)));
        }
    }

    /// The turn that the author opened, or else the latest, or else the first with a choice or a
    /// Role.
    fn turn_to_show(&self) -> Option<usize> {
        let Snapshot { explanation, story, .. } = &**self.snapshot.as_ref()?;
        let turns: Vec<_> = explanation.turns().collect();
        let replying =
            |test: fn(&Turn) -> bool| turns.iter().position(|it| it.to.is_some() && test(it));
        let is_under_way =
            story.is_asking() || (story.is_reacting() && !explanation.cycles.is_empty());
        let latest = turns
            .len()
            .checked_sub(1)
            .filter(|&it| is_under_way && (story.is_asking() || turns[it].to.is_some()));
        (turns.iter().rposition(|turn| Some(key(turn)) == self.opened))
            .or(latest)
            .or_else(|| replying(Turn::has_chosen))
            .or_else(|| replying(|turn| turn.assumed().next().is_some()))
            .or_else(|| turns.iter().rposition(|turn| turn.has_chosen()))
    }
}

/// An Actor of one story in another, whose cast may have been edited.
pub(crate) fn same_actor(actor: ActorId, old: &Story, new: &Story) -> Option<ActorId> {
    let place = Value::from(actor).item()?.field(Field::Name);
    let place = relocate(place, old.program().world(), new.program().world())?;
    word_for(place.item).actor().ok()
}

pub(crate) fn key(turn: &Turn) -> (ActorId, Option<EventId>) {
    (turn.actor, turn.to.map(|(event, _)| event))
}

/// Plays a scenario as a new branch up to `reach`, and selects the moment `cursor`.
pub fn open(
    cx: &mut Cx,
    name: impl Into<String>,
    scenario: Scenario,
    reach: Bookmark,
    cursor: Bookmark,
) {
    let name = name.into();
    follow_document(cx);
    cx.rehearsal.travel(true, move |it| it.open(name, scenario, reach, cursor));
    cx.navigation.show(View::Rehearsal);
}

/// Receives the worker's reports, waiting within the frame's budget.
pub(crate) fn poll(cx: &mut Cx) {
    follow_document(cx);
    let mut is_new = false;
    loop {
        let is_awaited =
            cx.rehearsal.is_behind() || cx.rehearsal.what_ifs.values().any(Option::is_none);
        let wait = if is_awaited { cx.time_left() } else { Duration::ZERO };
        let session = &mut cx.rehearsal;
        let Some(report) = session.worker.as_ref().and_then(|worker| worker.report(wait)) else {
            break;
        };
        let Ok(report) = report else {
            *session = RehearsalSession { sent: session.sent, ..session.cleared() };
            return cx.marks.set("rehearsal", HashMap::new());
        };
        if let WorkerReport::Snapshot(_, snapshot) = &report {
            cx.document.retire(snapshot.clone());
        }
        let is_snapshot = session.receive(report);
        is_new |= is_snapshot;
        if is_snapshot && session.shown_changes == 0 {
            session.begin_at(cx.navigation.item());
        }
    }
    if is_new {
        show_turn(cx);
    }
}

/// Gives the worker the newest Program.
pub(crate) fn follow_document(cx: &mut Cx) {
    let (document, program) = (&cx.document, cx.program());
    let now = (document.identity(), document.program_revision(), document.history().position());
    match cx.rehearsal.sent {
        Some((identity, revision, _)) if (identity, revision) == (now.0, now.1) => return,
        Some((identity, _, step)) if identity == now.0 && !cx.rehearsal.has_failed() => {
            cx.rehearsal.ask(move |it| it.edit(program, step == now.2));
        }
        _ => {
            let scenario = Scenario { stand_in: Some(StandIn::Random), ..Scenario::default() };
            let reach = Bookmark::Reacted(FIRST_EVENTS);
            let worker =
                Worker::spawn(&cx.egui, move || Rehearsal::new(program, scenario, reach, reach));
            cx.rehearsal = RehearsalSession { worker: Some(worker), ..cx.rehearsal.cleared() };
        }
    }
    cx.rehearsal.sent = Some(now);
}

/// Opens a turn of the account, and shows its values in the forms.
pub(crate) fn open_turn(cx: &mut Cx, turn: &Turn) {
    (cx.rehearsal.opened, cx.rehearsal.moves_form) = (Some(key(turn)), true);
    show_turn(cx);
}

fn show_turn(cx: &mut Cx) {
    let session = &mut cx.rehearsal;
    session.selected = session.turn_to_show();
    let Some(snapshot) = session.snapshot.clone() else { return };
    cx.marks.set("rehearsal", turn_marks::of(&snapshot, session.turn()));
    if session.is_behind() {
        return;
    }
    // An edit must not move the selection to another Actor.
    session.must_show_turn |= session.moves_form;
    session.opened = session.turn().map(key);
    let leads = std::mem::take(&mut session.moves_form) && !session.keeps_forms_still;
    if let Some(place) = form_to_follow(&snapshot, session.turn()).filter(|_| leads)
        && cx.navigation.view() == View::Verbs
    {
        let in_front = cx.navigation.side_in_front;
        cx.navigation.reveal(place);
        cx.navigation.side_in_front = in_front;
    }
}

/// The Role that was assumed on a turn, or else the Verb that it answers.
fn form_to_follow(snapshot: &Snapshot, turn: Option<&Turn>) -> Option<FieldPath> {
    let (story, reply) = (&snapshot.story, turn.filter(|turn| turn.to.is_some()));
    let role = reply.and_then(|turn| turn.assumed().next());
    role.map(|trial| story.program().role_path(trial.role).with(Field::Name)).or_else(|| {
        let event = reply.and_then(|turn| key(turn).1).or(snapshot.explanation.event)?;
        Some(ItemKind::Verb.at(story.history()[event].sentence.verb.index()).field(Field::Name))
    })
}
