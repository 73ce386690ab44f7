//! What a story records as it runs, as plain data for views, surveys and tests.

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::belief::Weighing;
use crate::clock::Minute;
use crate::ids::{
    ActorId, AppointmentId, EventId, LineId, OptionId, PlanId, PropId, RoleId, ScriptId, StageId,
    VerbId,
};
use crate::in_place::clone_in_place;
use crate::perception::{Barrier, Grasp, Refusal};
use crate::program::Program;
use crate::prose::Prose;
use crate::saving::Pruned;
use crate::script::Run;
use crate::state::{Cell, Change, Choice, Effect, History, Learnt, Plan, Sentence, State, Words};
use crate::value::{Failure, Value};
use crate::world::Item;

/// Of a long stretch with no Event, notes are kept for at least this many of the latest minutes.
const NOTED_MINUTES: Minute = 256;

/// How much a story records. The story itself is the same at every level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Events, who assumed which Role, and failed scripts.
    #[default]
    Bare,
    /// Also the text, each reaction's Plan, each change, and the player's choices.
    Narrated,
    /// Also the notes that say why.
    Explained,
}

/// All that a story has recorded so far.
#[derive(Debug, Default)]
pub struct Record {
    /// How much is being recorded.
    pub detail: Detail,
    /// Each Role that was assumed and each Habit that was followed, in order.
    pub reactions: Vec<Reaction>,
    /// The first failure of each script in each way.
    pub failures: Vec<Failed>,
    /// Each change by an effect, with the Event that was being performed or reacted to. Between
    /// one Event and the next, the changes that Habits make to one cell are merged.
    pub changes: Vec<(Option<EventId>, Change)>,
    /// The player's choices so far. Making them again, with the same luck, tells the same story.
    pub choices: Vec<Choice>,
    /// How each appointment turned out for each Actor, in the order in which that was settled.
    pub attendance: Vec<Attendance>,
    /// The engine's reasoning, if the story is being explained.
    pub notes: Vec<Note>,
    /// The story as the Protagonist perceived it.
    pub passages: Vec<Arc<Passage>>,
    /// What she was told that is no Event.
    pub notices: Vec<Notice>,
    /// Her Plans that failed as repeats, each with the position of its notice, which is blank until
    /// `player` has worded it by what she knows.
    pub(crate) repeats: Vec<(usize, Sentence)>,
    /// The Props that started out of her sight, and that she has since come upon.
    pub(crate) revealed: BTreeSet<PropId>,
    /// Each Verb that has had a submenu in her menu, and the socket that it was for.
    pub(crate) submenus: BTreeSet<(VerbId, usize)>,
    /// By Event.
    pub(crate) texts: Vec<Option<Arc<Narration>>>,
    /// By cell, the latest change that a Habit made: the number of Events by then, and its position.
    pub(crate) idle_changes: FxHashMap<Cell, (usize, usize)>,
}

clone_in_place!(Record {
    detail, reactions;
    failures, changes, choices, attendance, notes, passages, notices, revealed, submenus, texts,
    idle_changes, repeats
});

// The rest is for the author, and starts afresh.
saved_state!(Record {
    passages, notices, choices, revealed: Pruned, submenus: Pruned;
    rebuilt: detail, attendance, reactions, failures, changes, notes, texts, idle_changes, repeats
});
saved_row!(Notice { passages, choices, prose });
saved_row!(Passage { event, grasp, stage, choices, prose, tells, heading, tags, is_hearsay });

/// An Event's whole text, whoever perceived it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narration {
    /// With the Protagonist as "you".
    pub as_read: Prose,
    /// In the third person.
    pub overview: Prose,
    /// Its Verb's tags, or for lines of a conversation, theirs.
    pub tags: Vec<String>,
}

/// What the player reads of an Event that she has perceived or been told of.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// The Event that it tells.
    pub event: EventId,
    /// How much of it she took in at the time.
    pub grasp: Grasp,
    /// Whether she was told of it.
    pub is_hearsay: bool,
    /// Where she was.
    pub stage: StageId,
    /// How many choices she had made by then.
    pub choices: usize,
    /// Its text.
    pub prose: Prose,
    /// The other Events that it tells of.
    pub tells: Vec<EventId>,
    /// For a paragraph of a conversation, its tags.
    pub tags: Vec<String>,
    /// The name of her Stage, if she has just come to it.
    pub heading: Option<String>,
}

/// What the player reads between passages, such as that her Plan has failed.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// How many passages come before it.
    pub passages: usize,
    /// How many choices she had made by then.
    pub choices: usize,
    /// Its text.
    pub prose: Prose,
}

/// A Role that an Actor assumed, or a Habit that she followed.
#[derive(Clone, Debug, PartialEq)]
pub struct Reaction {
    /// Who assumed it.
    pub actor: ActorId,
    /// The Role, or the Habit's Role.
    pub role: RoleId,
    /// What she reacted to, and how she learnt of it. A Habit has neither.
    pub to: Option<(EventId, Learnt)>,
    /// How many Events had happened by then.
    pub events: usize,
    /// How often she did the same before the next Event. Only a Habit can repeat.
    pub times: u32,
    /// The Option that she chose, if any.
    pub option: Option<OptionId>,
    /// What she planned, if the story is narrated.
    pub plan: Option<Box<Sentence>>,
}

impl Reaction {
    /// A Role that has just been assumed, before any Option is chosen.
    pub(crate) fn new(
        actor: ActorId,
        role: RoleId,
        to: Option<(EventId, Learnt)>,
        history: &History,
    ) -> Self {
        Self { actor, role, to, events: history.len(), times: 1, option: None, plan: None }
    }
}

/// One Actor's part in one coming of a row of the Timetable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Due {
    /// The row.
    pub row: AppointmentId,
    /// Who is due.
    pub actor: ActorId,
    /// When it starts.
    pub at: Minute,
    /// When it ends.
    pub until: Minute,
    /// Where, unless anywhere will do.
    pub stage: Option<StageId>,
}

/// How an appointment turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attendance {
    /// The appointment.
    pub due: Due,
    /// The minute from which she was there for it, if she ever was.
    pub arrived: Option<Minute>,
    /// Whether it was kept.
    pub result: Attended,
    /// How many Events had happened when that was settled.
    pub events: usize,
}

/// Whether an appointment was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attended {
    /// She came, perhaps late, and did its deed if it has one.
    Kept,
    /// She came, but its deed was not done.
    Undone,
    /// She never came.
    Missed,
    /// Its condition was false, or failed.
    Excused,
    /// Its Stage script failed, or gave no Stage.
    NoStage,
}

impl Attendance {
    /// By how many minutes she was late, if she came at all.
    pub fn lateness(&self) -> Minute {
        self.arrived.map_or(0, |arrived| arrived - self.due.at)
    }
}

/// A script's failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failed {
    /// The script that failed.
    pub script: ScriptId,
    /// How it failed.
    pub failure: Failure,
    /// Why an effect was impossible.
    pub refusal: Option<Refusal>,
    /// When it first did.
    pub minute: Minute,
    /// How many Events had happened by then.
    pub events: usize,
}

impl Failed {
    /// The reason, in words for the author.
    pub fn why(&self, program: &Program) -> String {
        self.refusal.map_or_else(|| self.failure.to_string(), |refusal| refusal.explain(program))
    }
}

/// One step of the engine's reasoning. Notes come in the order of the steps, so a script's run
/// belongs to the Event, turn, Role or Option that was last begun.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// The clock reached this minute.
    Minute(Minute),
    /// An Actor looks at whether a due Plan can be performed.
    PlanTried(ActorId, PlanId),
    /// A Plan left the list without being performed.
    PlanDropped(Plan, Dropped),
    /// A Plan became this Event. Its Consequences follow.
    Performed(PlanId, EventId),
    /// A script ran.
    Ran(Run),
    /// An effect changed a cell.
    Changed(Change),
    /// A Tie or a status has lasted as long as it does.
    RanOut(Change),
    /// An effect other than a change.
    Effect(Effect),
    /// An effect was impossible, and changed nothing.
    Refused(Refusal),
    /// A witness perceived the Event through these containers and connectors.
    Sensed(ActorId, Vec<PropId>),
    /// A Reaction Cycle begins: the first, or one for those who were told.
    CycleBegan(EventId),
    /// Why an Actor has no turn in this cycle.
    NoTurn(ActorId, NoTurn),
    /// How an Actor weighs an account that she has just been told, in a world that uses belief.
    Weighed(ActorId, EventId, Box<Weighing>),
    /// An Actor's turn to react begins.
    Turn(ActorId, Learnt),
    /// An idle Actor tries the Habits.
    Idle(ActorId),
    /// She tried a Role or a Habit.
    RoleTried(RoleId, Fit),
    /// She assumed a Role but may not plan, because this Actor hijacked the Event.
    CannotPlan(ActorId),
    /// "How often" closes the Option that is noted next, or one of its words.
    Repeats(Repeat),
    /// She weighed an Option, with these words.
    OptionWeighed(OptionId, Words, Weighed),
    /// What she picked, if anything.
    Chose {
        /// The Option, or none if she picked nothing.
        option: Option<OptionId>,
        /// Whether the player picked, and not her scripts.
        by_player: bool,
    },
    /// A Plan joined its Subject's list.
    Planned(Plan),
    /// The very same Plan was waiting already.
    AlreadyPlanned(Sentence),
    /// A Reaction Cycle ends.
    CycleEnded(EventId),
    /// This Ending was tried, and ends the story.
    EndingReached(Item),
    /// A choice in a conversation was not open, or was weighed by scripts.
    LineWeighed(LineId, LineWeighed),
    /// The conversation of this Event did not begin, or stopped before its end.
    ConversationCutShort(EventId, CutShort),
    /// A traveller would have left for this Stage, but could not.
    Barred(ActorId, StageId, Refusal),
    /// It is time to set out for an appointment, so its condition is asked.
    AppointmentTried(Due),
    /// An appointment was settled.
    Attended(Attendance),
    /// Why a traveller left. The Event of her departure follows.
    Left(ActorId, Reason),
}

/// An Option or a word that would make a repeat.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// The socket and the word. With none, the whole Option is closed.
    pub word: Option<(usize, Value)>,
    /// The deed that it would repeat.
    pub earlier: Sentence,
    /// That deed's Event, unless it is only planned.
    pub event: Option<EventId>,
}

/// Why a Plan was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropped {
    /// It waited as long as its Verb allows.
    GivenUp,
    /// Its Verb's abort condition was true.
    Aborted,
    /// An effect cancelled it, or its journey was cut short.
    Cancelled,
    /// It would have repeated this Event, which its "How often" does not allow.
    Repeats(EventId),
}

/// Why an Actor has no turn in a Reaction Cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoTurn {
    /// She is out of the story.
    Inactive,
    /// She is unconscious.
    Unconscious,
    /// She was elsewhere, or in Nowhere.
    NotThere,
    /// She was near, but this kept it from her.
    Unnoticed(Barrier),
    /// Nobody notices a spy come and go.
    SubjectUnseen,
    /// The Audience Definition leaves her out.
    LeftOut,
    /// She was told of what she knew already.
    OldNews,
    /// She does not believe what she was told.
    Doubts,
    /// This Actor chose an Option that Hijacks.
    Hijacked(ActorId),
}

/// Whether an Actor assumed a Role, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// She assumed it.
    Assumed,
    /// It is played by Fate and she is of the cast, or the other way round.
    WrongPlayer,
    /// It is for those who learnt of the Event in another way.
    WrongOnlooker,
    /// Its condition was false, or failed.
    ConditionUnmet,
}

/// An Option's Inclination, or why it was not valid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weighed {
    /// It was valid.
    Inclination(f32),
    /// Its condition was false, or failed.
    Closed,
    /// No word was Acceptable for this socket.
    NoWord(usize),
    /// Its Inclination failed, or its Verb does not exist.
    Failed,
}

/// The Inclination of a choice in a conversation, or why it was not open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineWeighed {
    /// It was open.
    Inclination(f32),
    /// It is offered once, and these two have made it.
    Used,
    /// A condition was false, or failed.
    Closed,
    /// Its Inclination failed.
    Failed,
}

/// Why a conversation did not begin, or stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutShort {
    /// Its Event was hijacked.
    Hijacked,
    /// Its Audience Definition is no longer met.
    AudienceLost,
    /// Its Subject, or whoever chooses, is inactive or unconscious.
    Unable(ActorId),
    /// The story is ending.
    StoryOver,
}

/// Why a traveller left.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// She follows this Actor.
    Spying(ActorId),
    /// She had a Target Stage.
    Target,
    /// She is due there.
    Appointment(Due),
    /// This Plan's audience is met there.
    Plan(Plan),
    /// She is part of the way to this Stage.
    Onward(StageId),
    /// She was bored.
    Boredom {
        /// How long she had stayed.
        minutes: u32,
        /// Her chance of leaving in that minute.
        chance: f32,
    },
}

impl Record {
    pub(crate) fn new(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }

    #[inline]
    pub(crate) fn explains(&self) -> bool {
        self.detail == Detail::Explained
    }

    #[inline]
    pub(crate) fn narrates(&self) -> bool {
        self.detail >= Detail::Narrated
    }

    /// Records a note, if there is one. It is worked out only when the story is being explained.
    pub(crate) fn note<N: Into<Option<Note>>>(&mut self, note: impl FnOnce() -> N) {
        if self.explains() {
            std::hint::cold_path();
            self.notes.extend(note().into());
        }
    }

    /// Notes a new minute, and forgets the older notes of a long stretch with no Event.
    #[inline]
    pub(crate) fn begin_minute(&mut self, now: Minute, history: &History) {
        if self.explains() {
            self.note_minute(now, history);
        }
    }

    #[cold]
    fn note_minute(&mut self, now: Minute, history: &History) {
        self.notes.push(Note::Minute(now));
        let last_event = history.events().last().map_or(0, |event| event.sentence.minute);
        if now % NOTED_MINUTES == 0 && now - last_event > 2 * NOTED_MINUTES {
            let find = |ago| self.notes.iter().rposition(|it| *it == Note::Minute(now - ago));
            if let (Some(start), Some(end)) = (find(2 * NOTED_MINUTES), find(NOTED_MINUTES)) {
                self.notes.drain(start..end);
            }
        }
    }

    /// Records a Habit that was followed, or counts it again if there has been no Event since.
    pub(crate) fn add_habit(&mut self, new: Reaction) {
        let since_last_event =
            self.reactions.iter_mut().rev().take_while(|old| old.events == new.events);
        let mut same = since_last_event
            .filter(|old| (old.actor, old.role, old.option) == (new.actor, new.role, new.option));
        match same.next() {
            Some(old) => old.times += 1,
            None => self.reactions.push(new),
        }
    }

    pub(crate) fn changed(&mut self, during: Option<EventId>, change: Change, history: &History) {
        self.note(|| Note::Changed(change));
        self.add_change(during, change, history);
    }

    pub(crate) fn add_change(
        &mut self,
        during: Option<EventId>,
        change: Change,
        history: &History,
    ) {
        if during.is_none() {
            let entry = (history.len(), self.changes.len());
            let (events, position) = *self.idle_changes.entry(change.cell).or_insert(entry);
            if events != history.len() {
                self.idle_changes.insert(change.cell, entry);
            } else if let Some((_, earlier)) = self.changes.get_mut(position) {
                earlier.after = change.after;
                return;
            }
        }
        self.changes.push((during, change));
    }

    pub(crate) fn failed(&mut self, script: ScriptId, failure: Failure, state: &State) {
        self.add_failure(script, failure, None, state);
    }

    pub(crate) fn refused(&mut self, script: ScriptId, refusal: Refusal, state: &State) {
        self.add_failure(script, Failure::Impossible, Some(refusal), state);
    }

    fn add_failure(
        &mut self,
        script: ScriptId,
        failure: Failure,
        refusal: Option<Refusal>,
        state: &State,
    ) {
        let way = (failure, refusal.as_ref().map(discriminant));
        let is_alike = |it: &Failed| {
            it.script == script && (it.failure, it.refusal.as_ref().map(discriminant)) == way
        };
        if !self.failures.iter().any(is_alike) {
            let (minute, events) = (state.facts.minute, state.history.len());
            self.failures.push(Failed { script, failure, refusal, minute, events });
        }
    }

    /// The Roles assumed for an Event, in turn, including by those who were told of it later.
    pub fn reactions_to(&self, event: EventId) -> impl Iterator<Item = &Reaction> {
        self.reactions.iter().filter(move |it| it.to.is_some_and(|(to, _)| to == event))
    }
}
