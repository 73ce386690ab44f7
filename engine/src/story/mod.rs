//! A story as it runs. The same world, luck and choices always give the same story.
//!
//! A host starts one, calls [`Story::step`] until it stops for the player, makes her choice, and
//! goes on. A story is a plain value: to rewind, keep a clone.
//!
//! The rules follow `docs/stories.md`. Start at `clock` for one minute, `perform` for one Event and
//! `reaction_cycle` for the turns that follow it. `shortcuts`, `idle_minutes`, `plan_index` and
//! `common_start` only save time.
//!
//! A function is `inline(always)` only if it is on the path of every Event and the compiler would
//! not inline it otherwise. Without those, a survey takes about a tenth more instructions.

mod actor_set;
mod agent;
mod alarms;
mod audience;
mod backstory;
mod branching;
mod choice;
mod clock;
mod common_start;
mod conversation;
mod curiosity;
mod decisions;
mod effects;
mod endings;
mod habits;
mod idle_minutes;
mod inspect;
mod journeys;
mod line_choice;
mod line_text;
mod moods;
mod narration;
mod outside;
mod perform;
mod plan_index;
mod plans;
mod probe;
mod punctuality;
mod pursuit;
mod question;
mod reaction_cycle;
mod repeats;
mod rest;
mod role_preview;
mod senses;
mod shortcuts;
mod snapshot;
mod staging;
mod stand_in;
mod story_state;
mod telling;
mod ties;
mod timeout;
mod timetable;
mod tracking;
mod travel;
mod turn_order;
mod waiting;
mod witnesses;
mod word_search;

use std::sync::Arc;

use actor_set::ActorSet;
use agent::Agent;
pub use audience::Unmet;
#[doc(hidden)]
pub use branching::Branches;
pub use choice::{NotOnOffer, Offer};
pub use common_start::CommonStart;
pub use endings::{Backlog, MAX_MINUTES};
pub use inspect::{Bindings, HabitObstacle, Waiting};
#[doc(hidden)]
pub use probe::{Probe, Prober};
pub use role_preview::{OptionPreview, RolePreview};
pub use snapshot::{Loss, Snapshot};
use story_state::{Pace, StoryState};
pub use telling::Honesty;
pub use timetable::MAX_APPOINTMENTS;

use crate::clock::Minute;
use crate::ids::{ActorId, EventId};
use crate::luck::Luck;
use crate::program::Program;
use crate::record::{Detail, Record};
pub use crate::saving::RestoreError;
pub use crate::state::Choice;
use crate::state::{Ending, Facts, History, State};
use crate::world::StandIn;

/// What one call of [`Story::step`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// An Event was performed and had its Consequences. Nobody has reacted yet.
    Event(EventId),
    /// An Actor had her turn to react to an Event.
    Turn(EventId, ActorId),
    /// A Reaction Cycle ended.
    Reacted(EventId),
    /// The clock advanced to this minute.
    Minute(Minute),
    /// Nothing moves until the player has chosen.
    Choice,
    /// The story has ended.
    Over,
}

/// One playing of a Program.
#[derive(Clone, Debug)]
pub struct Story {
    program: Arc<Program>,
    run: StoryState,
}

impl Story {
    /// Starts a story. Nothing happens until it is advanced.
    pub fn new(program: Arc<Program>, luck: Luck, detail: Detail) -> Self {
        let mut story = Self::before_start(program, luck, detail);
        story.run.begin(&story.program);
        story
    }

    fn before_start(program: Arc<Program>, luck: Luck, detail: Detail) -> Self {
        let run = StoryState::new(&program, luck, detail);
        Self { program, run }
    }

    /// Advances to the next thing worth reporting.
    pub fn step(&mut self) -> Step {
        self.run.step(&self.program, Pace::Step)
    }

    /// Advances to the next Event, choice or end, without reporting the turns and minutes on the way.
    pub fn stride(&mut self) -> Step {
        self.run.step(&self.program, Pace::Stride)
    }

    /// Plays what is left of the backstory, and stops at minute 0.
    pub fn play_backstory(&mut self) {
        while self.run.is_in_the_past() && self.step() != Step::Over {}
    }

    /// Advances until the player must choose or the story is over.
    pub fn advance(&mut self) -> Step {
        loop {
            if let step @ (Step::Choice | Step::Over) = self.stride() {
                return step;
            }
        }
    }

    /// Plays to the end, with a stand-in for the player.
    pub fn finish(&mut self, stand_in: StandIn) {
        while self.advance() == Step::Choice {
            self.let_stand_in_choose(stand_in);
        }
    }

    /// The compiled world that it plays.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// Where its random draws come from.
    pub fn luck(&self) -> Luck {
        self.run.luck
    }

    /// All that its scripts can read.
    pub fn state(&self) -> &State {
        &self.run.state
    }

    /// How things stand.
    pub fn facts(&self) -> &Facts {
        &self.run.state.facts
    }

    /// The present moment in words, as [`Clock::word`](crate::clock::Clock::word) gives it.
    pub fn time(&self) -> String {
        self.program.clock().word(self.facts().minute)
    }

    /// What has happened.
    pub fn history(&self) -> &History {
        &self.run.state.history
    }

    /// What it has recorded, according to its [`Detail`].
    pub fn record(&self) -> &Record {
        &self.run.record
    }

    pub(crate) fn record_mut(&mut self) -> &mut Record {
        &mut self.run.record
    }

    /// Changes how much is recorded from here on.
    pub fn set_detail(&mut self, detail: Detail) {
        self.run.record.detail = detail;
        // An explanation accounts for everyone.
        self.run.busy = ActorSet::everyone(self.facts().actors.len());
    }

    /// How the story ended, once it is over.
    pub fn ending(&self) -> Option<&Ending> {
        self.run.state.ending.as_ref().filter(|_| self.run.phase == clock::Phase::Over)
    }
}
