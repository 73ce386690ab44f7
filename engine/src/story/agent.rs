//! The rules' access to the script evaluator.

use std::ops::{Deref, DerefMut};

use super::{Bindings, Story, StoryState};
use crate::ids::{ActorId, OptionId};
use crate::luck::{Dice, Purpose};
use crate::program::{OnceRule, Program};
use crate::record::{Detail, Note, Record};
use crate::script::{Context, LogEntry, Machine, Packed, Scratch, Script};
use crate::state::State;
use crate::value::Failure;

/// One Actor running scripts, while the story stands still. The rules that decide something by
/// script, such as which Option she picks, are its methods.
pub(super) struct Agent<'a> {
    pub program: &'a Program,
    /// The Option being drafted, if it has a limit on repeats.
    pub once: Option<(OptionId, &'a OnceRule)>,
    machine: Machine<'a>,
    record: &'a mut Record,
}

impl<'a> Agent<'a> {
    pub fn new(
        program: &'a Program,
        state: &'a State,
        scratch: &'a mut Scratch,
        record: &'a mut Record,
        dice: Dice,
    ) -> Self {
        let mut machine = Machine::new(program, state, scratch, dice);
        (machine.explains, machine.keeps_idle_effects) = (record.explains(), record.narrates());
        Self { program, once: None, machine, record }
    }

    /// Records a note, if there is one. It is worked out only when the story is being explained.
    pub fn note<N: Into<Option<Note>>>(&mut self, note: impl FnOnce(&Self) -> N) {
        if self.explains {
            self.collect_log();
            let note = note(self).into();
            self.record.note(|| note);
        }
    }

    pub fn without_notes<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let explains = std::mem::replace(&mut self.explains, false);
        let result = work(self);
        self.explains = explains;
        result
    }

    pub fn report_failure(&mut self, script: &Script, failure: Failure) {
        self.log_failure(script.id, failure);
    }

    /// Moves what her scripts have logged into the record.
    #[cold]
    fn collect_log(&mut self) {
        for entry in self.machine.scratch.log.drain(..) {
            match entry {
                LogEntry::Ran(run) => self.record.note(|| Note::Ran(run)),
                LogEntry::Failed(script, why) => {
                    self.record.failed(script, why, self.machine.state)
                }
            }
        }
    }
}

impl Drop for Agent<'_> {
    #[inline]
    fn drop(&mut self) {
        if !self.scratch.log.is_empty() {
            self.collect_log();
        }
    }
}

impl<'a> Deref for Agent<'a> {
    type Target = Machine<'a>;

    fn deref(&self) -> &Machine<'a> {
        &self.machine
    }
}

impl<'a> DerefMut for Agent<'a> {
    fn deref_mut(&mut self) -> &mut Machine<'a> {
        &mut self.machine
    }
}

impl StoryState {
    /// Runs scripts as an Actor. Her draws count toward this minute's.
    #[inline(always)]
    pub(super) fn run_as<T>(
        &mut self,
        program: &Program,
        me: ActorId,
        this: impl Into<Packed>,
        work: impl FnOnce(&mut Agent<'_>) -> T,
    ) -> T {
        let dice = Dice { draws: self.draws[me], ..self.dice(Purpose::Story, me) };
        let mut agent = Agent::new(program, &self.state, &mut self.scratch, &mut self.record, dice);
        agent.bind(Context::This, this);
        let result = work(&mut agent);
        self.draws[me] = agent.dice.draws;
        result
    }
}

impl Story {
    /// Runs scripts from outside the story, which stays as it is. Also gives the notes made.
    pub(super) fn peek<T>(
        &self,
        bindings: &Bindings,
        purpose: Purpose,
        detail: Detail,
        work: impl FnOnce(&mut Agent<'_>) -> T,
    ) -> (T, Vec<Note>) {
        let (mut scratch, mut record) = (Scratch::default(), Record::new(detail));
        scratch.draft = bindings.plan.clone().unwrap_or_default();
        let dice = self.run.dice(purpose, bindings.me);
        let mut agent = Agent::new(&self.program, self.state(), &mut scratch, &mut record, dice);
        agent.bind(Context::This, bindings.this);
        agent.bind(Context::Candidate, bindings.candidate);
        agent.bind(Context::There, bindings.there);
        let result = work(&mut agent);
        drop(agent);
        (result, record.notes)
    }
}
