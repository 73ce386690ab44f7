//! The state that optimised code and the interpreter both run on.

use super::code::{Packed, Register};
use super::{Context, Run, Scratch};
use crate::ids::{ActorId, EventId, ScriptId};
use crate::in_place::push_in_place;
use crate::luck::Dice;
use crate::perception::Grasp;
use crate::script::Environment;
use crate::state::{Effect, Facts, Sentence, State};
use crate::value::{Failure, Outcome, Value};
use crate::world::WordKind;

/// How much of an Event a script can read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum EventAccess {
    /// As much as `me` has perceived or been told.
    #[default]
    Perceived,
    /// As for `me`, except for one Event, of which it can read this much.
    Of(EventId, Grasp),
    All,
}

/// What a run of a script leaves for the story's record.
#[derive(Debug, PartialEq)]
pub(crate) enum LogEntry {
    Ran(Run),
    Failed(ScriptId, Failure),
}

pub(crate) struct Machine<'a> {
    pub env: &'a Environment,
    pub state: &'a State,
    /// The story's facts, or inside `would_be`, the expected ones.
    pub facts: &'a Facts,
    pub scratch: &'a mut Scratch,
    /// Whether each run is also interpreted, and logged.
    pub explains: bool,
    /// Whether `set` is an effect even where it would change nothing.
    pub keeps_idle_effects: bool,
    pub dice: Dice,
    /// Why the last step that failed did so.
    pub(super) failure: Failure,
    pub(super) work_left: usize,
}

impl<'a> Machine<'a> {
    #[inline]
    pub fn new(
        env: &'a Environment,
        state: &'a State,
        scratch: &'a mut Scratch,
        dice: Dice,
    ) -> Self {
        let (facts, failure) = (&state.facts, Failure::Broken);
        let mut machine = Self {
            env,
            state,
            facts,
            scratch,
            explains: false,
            keeps_idle_effects: false,
            dice,
            failure,
            work_left: 0,
        };
        machine.bind(Context::Me, machine.me());
        machine.scratch.registers[Context::This.into()] = Packed::NONE;
        machine
    }

    #[inline]
    pub fn bind(&mut self, word: Context, value: impl Into<Packed>) {
        let value = value.into();
        self.scratch.registers[word.into()] = value;
        if word == Context::This && value != self.scratch.registers[Register::CACHED_EVENT] {
            self.cache_event_fields(value);
        }
    }

    /// Copies the Subject and first words of `this` into registers, since most scripts read them.
    fn cache_event_fields(&mut self, this: Packed) {
        let (state, Scratch { registers, draft, .. }) = (self.state, &mut *self.scratch);
        let sentence = sentence_of(state, draft, this).ok();
        // A Plan's position may hold another Plan next time, so only an Event stays cached.
        let lasts = this.event().is_ok() || sentence.is_none();
        registers[Register::CACHED_EVENT] = if lasts { this } else { Packed::FAILED };
        registers.cache_event_fields(sentence);
    }

    #[inline]
    pub fn context(&self, word: Context) -> Packed {
        self.scratch.registers[word.into()]
    }

    #[inline]
    pub(super) fn register(&self, register: Register) -> Packed {
        self.scratch.registers[register]
    }

    pub fn me(&self) -> ActorId {
        self.dice.actor
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn draw(&mut self) -> f32 {
        self.scratch.has_drawn = true;
        self.dice.draw()
    }

    #[inline]
    pub(super) fn fail(&mut self, failure: Failure) {
        self.failure = failure;
    }

    /// Logs a script's failure, unless the last entries say as much.
    #[cold]
    pub fn log_failure(&mut self, script: ScriptId, failure: Failure) {
        let (log, entry) = (&mut self.scratch.log, LogEntry::Failed(script, failure));
        if !log
            .iter()
            .rev()
            .take_while(|it| matches!(it, LogEntry::Failed(..)))
            .any(|it| *it == entry)
        {
            log.push(entry);
        }
    }

    /// The sentence of an Event or a Plan.
    #[inline]
    pub(super) fn sentence(&self, event: Packed) -> Outcome<&Sentence> {
        sentence_of(self.state, &self.scratch.draft, event)
    }

    /// The whole part of a number.
    #[inline]
    pub(super) fn whole(&self, number: Packed) -> Outcome<f32> {
        Ok(self.env.precision().truncate(number.number()?))
    }

    #[inline]
    pub(super) fn grasp(&self, event: Packed) -> Grasp {
        if self.facts.layout.is_none() { Grasp::Whole } else { self.grasp_by_senses(event.value()) }
    }

    fn grasp_by_senses(&self, event: Value) -> Grasp {
        match (event, self.scratch.event_access) {
            (Value::Event(event), EventAccess::Of(one, grasp)) if one == event => grasp,
            (Value::Event(event), EventAccess::Perceived | EventAccess::Of(..)) => {
                let me = self.context(Context::Me).actor().unwrap_or_default();
                self.state.history.readable(event, me, self.context(Context::This).event().ok())
            }
            _ => Grasp::Whole,
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Outcome<()> {
        if work >= self.work_left {
            std::hint::cold_path();
            self.work_left = 0;
            return Err(Failure::TooMuchWork);
        }
        self.work_left -= work;
        Ok(())
    }

    #[inline]
    pub(super) fn effect(&mut self, effect: Effect) -> Outcome<Packed> {
        push_in_place(&mut self.scratch.effects, || effect);
        Ok(Packed::NONE)
    }
}

#[inline]
fn sentence_of<'s>(state: &'s State, draft: &'s Sentence, event: Packed) -> Outcome<&'s Sentence> {
    if let Ok(id) = event.event() {
        return Ok(&state.history[id].sentence);
    }
    std::hint::cold_path();
    match event.plan() {
        Some(plan) => Ok(&state.plans[plan.actor()][plan.position()].sentence),
        None if event == Packed::DRAFT => Ok(draft),
        None => Err(Failure::NoSuch(WordKind::Event)),
    }
}

#[inline]
pub(super) fn finite(number: f32) -> Outcome<Packed> {
    if !number.is_finite() {
        std::hint::cold_path();
        return Err(Failure::NotANumber);
    }
    Ok(number.into())
}
