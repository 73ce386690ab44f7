//! The evaluator. Rehearsal, surveys and players all run scripts here, with or without explanations.

use super::code::{self, Answer, Code, Lowered, Packed};
use super::{Context, Failure, Outcome, PlanRef, Scratch, Script, Value};
use crate::ids::{ActorId, EventId, ScriptId};
use crate::luck::Dice;
use crate::perception::Grasp;
use crate::program::Program;
use crate::record::{Note, Record};
use crate::state::{Cell, Deed, Effect, Facts, State};
use crate::syntax::Span;
use crate::world::WordKind;

/// The steps that one run of a script may take: items searched, functions called, letters joined.
pub const MAX_WORK: usize = 2_000_000;

/// One run of a script, with the value of each part outside its searches and functions.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub script: ScriptId,
    pub me: Value,
    pub candidate: Value,
    pub result: Shown,
    /// Inner parts come before the parts around them. One that was not reached is not here.
    pub parts: Vec<(Span, Shown)>,
    /// The first cells that it read, inside searches and functions too, and what they held.
    pub reads: Vec<(Cell, Value)>,
}

/// A result that outlasts its script.
#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Value(Value),
    Text(String),
    List(Vec<Value>),
    Failed(Failure),
}

/// How much of an Event a script can read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Insight {
    /// As much as `me` has perceived or been told.
    #[default]
    Hers,
    /// The same, but for one Event, of which it can read this much.
    Of(EventId, Grasp),
    All,
}

pub(crate) struct Machine<'a> {
    pub program: &'a Program,
    pub state: &'a State,
    /// The story's facts, or while anticipating, those that are expected.
    pub facts: &'a Facts,
    pub scratch: &'a mut Scratch,
    pub record: &'a mut Record,
    pub dice: Dice,
    /// Why the last code to give no answer failed.
    pub(super) failure: Failure,
    work_left: usize,
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub fn new(
        program: &'a Program,
        state: &'a State,
        scratch: &'a mut Scratch,
        record: &'a mut Record,
        dice: Dice,
    ) -> Self {
        let (facts, failure) = (&state.facts, Failure::Broken);
        let mut machine =
            Self { program, state, facts, scratch, record, dice, failure, work_left: 0 };
        machine.set_context(Value::None);
        machine
    }

    #[inline(always)]
    fn set_context(&mut self, this: Value) {
        self.bind(Context::Me, self.me());
        self.bind(Context::This, this);
        self.bind(Context::Candidate, Value::None);
        self.bind(Context::There, Value::None);
        self.bind(Context::Plan, Value::Draft);
    }

    #[inline(always)]
    pub fn bind(&mut self, word: Context, value: impl Into<Value>) {
        self.scratch.registers[word as usize] = Some(Packed::new(value.into()));
    }

    #[inline]
    pub fn context(&self, word: Context) -> Value {
        self.scratch.registers[word as usize].map_or(Value::None, Packed::value)
    }

    pub fn me(&self) -> ActorId {
        self.dice.actor
    }

    /// Runs a script, and records it if it fails or if the story is being explained.
    #[inline]
    pub fn run(&mut self, script: &Script) -> Outcome {
        self.begin_candidates(script);
        let answer = self.answer_of(script);
        self.outcome(answer)
    }

    /// Readies a script to be run for one candidate after another, with nothing else run between.
    #[inline(always)]
    pub fn begin_candidates(&mut self, script: &Script) {
        if script.socket.is_some() {
            for &register in &script.lowered(self.program).remembered {
                self.scratch.registers[usize::from(register)] = None;
            }
        }
    }

    fn answer_of(&mut self, script: &Script) -> Answer {
        if self.record.explains() {
            self.note_run(script);
        }
        let answer = self.start(script.lowered(self.program));
        if answer.is_none() {
            self.record.failed(script.id, self.failure, self.state);
        }
        answer
    }

    #[inline(always)]
    fn outcome(&self, answer: Answer) -> Outcome {
        answer.map(Packed::value).ok_or(self.failure)
    }

    /// Runs an effect script, and says whether its effects are to be applied.
    #[inline]
    pub fn succeeds(&mut self, effect: &Script) -> bool {
        self.answer_of(effect).is_some()
    }

    /// Whether a condition holds. A blank one does, and one that fails does not.
    #[inline]
    pub fn holds(&mut self, condition: &Option<Script>) -> bool {
        condition.as_ref().is_none_or(|script| {
            self.begin_candidates(script);
            self.holds_for_candidate(script)
        })
    }

    #[inline(always)]
    pub fn holds_for_candidate(&mut self, condition: &Script) -> bool {
        self.answer_of(condition) == Some(Packed::TRUE)
    }

    #[inline(always)]
    pub fn score_for_candidate(&mut self, script: &Script) -> Option<f32> {
        self.answer_of(script)?.number().ok()
    }

    /// Runs a script for its explanation only, and puts back the luck that it drew. The story
    /// then goes by the same code whether it is explained or not.
    #[cold]
    fn note_run(&mut self, script: &Script) {
        let dice = self.dice;
        let run = self.explain(script).1;
        self.record.note(|| Note::Ran(run));
        self.dice = dice;
    }

    pub fn explain(&mut self, script: &Script) -> (Outcome, Run) {
        let answer = self.start(&code::lower(self.program, script, true));
        let outcome = self.outcome(answer);
        let run = Run {
            script: script.id,
            me: self.context(Context::Me),
            candidate: self.context(Context::Candidate),
            result: self.show(outcome),
            parts: std::mem::take(&mut self.scratch.parts),
            reads: std::mem::take(&mut self.scratch.reads),
        };
        (outcome, run)
    }

    #[inline(always)]
    fn start(&mut self, lowered: &Lowered) -> Answer {
        self.scratch.clear();
        self.scratch.is_restless |= lowered.is_restless;
        self.work_left = MAX_WORK;
        let answer = lowered.code.run(self);
        // A search takes a failed test for a mismatch, which must not hide this failure.
        if self.work_left == 0 {
            self.failure = Failure::TooMuchWork;
            return None;
        }
        answer
    }

    pub(super) fn note_part(&mut self, span: Span, answer: Answer) {
        let shown = self.show(self.outcome(answer));
        self.scratch.parts.push((span, shown));
    }

    pub(super) fn note_read(&mut self, cell: Cell) {
        const MOST_READS: usize = 32;
        let reads = &mut self.scratch.reads;
        if reads.len() < MOST_READS && reads.iter().all(|&(known, _)| known != cell) {
            // Not `self.facts`, which may be only anticipated.
            reads.push((cell, self.state.facts.get(cell)));
        }
    }

    /// Runs code among the facts that the draft's expected effects would leave.
    pub(super) fn anticipate(&mut self, inner: &Code) -> Answer {
        let (program, registers) = (self.program, self.scratch.registers);
        let verb = &program.verbs[self.scratch.draft.verb];
        let mut facts = self.facts.clone();
        self.work_left = self.work_left.saturating_sub(1000);
        self.set_context(Value::Draft);
        for script in verb.expected.as_ref().unwrap_or(&verb.consequences) {
            let effects = self.scratch.effects.len();
            let answer = self.imagine(&facts, &script.lowered(program).code);
            for effect in self.scratch.effects.drain(effects..).filter(|_| answer.is_some()) {
                facts.try_effects(&[effect]);
            }
        }
        self.scratch.registers = registers;
        self.imagine(&facts, inner)
    }

    fn imagine(&mut self, facts: &Facts, code: &Code) -> Answer {
        let (scratch, record) = (&mut *self.scratch, &mut *self.record);
        let mut dreamer = Machine { facts, scratch, record, ..*self };
        let answer = code.run(&mut dreamer);
        (self.dice, self.failure, self.work_left) =
            (dreamer.dice, dreamer.failure, dreamer.work_left);
        answer
    }

    pub(super) fn is_possible(&mut self, effects: &Code) -> bool {
        let first = self.scratch.effects.len();
        let is_possible =
            effects.run(self).is_some() && self.facts.allows(&self.scratch.effects[first..]);
        self.scratch.effects.truncate(first);
        is_possible
    }

    /// The sentence of an Event or a Plan.
    #[inline(always)]
    pub(super) fn deed(&self, event: Packed) -> Outcome<&Deed> {
        if let Ok(id) = event.event() {
            return Ok(&self.state.history[id].deed);
        }
        match event.value_like(Value::Plan(PlanRef(0))) {
            Value::Plan(plan) => Ok(&self.state.plans[plan.actor()][plan.position()].deed),
            _ if event == Packed::DRAFT => Ok(&self.scratch.draft),
            _ => Err(Failure::NoSuch(WordKind::Event)),
        }
    }

    /// A part of an Event, or none if that takes a better grasp of it than the script has.
    #[inline(always)]
    pub(super) fn if_grasped(&self, event: Packed, needed: Grasp, part: impl Into<Value>) -> Value {
        if self.grasp(event) >= needed { part.into() } else { Value::None }
    }

    #[inline(always)]
    pub(super) fn grasp(&self, event: Packed) -> Grasp {
        if self.facts.layout.is_none() { Grasp::Whole } else { self.grasp_by_senses(event.value()) }
    }

    fn grasp_by_senses(&self, event: Value) -> Grasp {
        match (event, self.scratch.insight) {
            (Value::Event(event), Insight::Of(one, grasp)) if one == event => grasp,
            (Value::Event(event), Insight::Hers | Insight::Of(..)) => {
                let me = self.context(Context::Me).actor().unwrap_or_default();
                self.state.history.readable(event, me, self.context(Context::This).event().ok())
            }
            _ => Grasp::Whole,
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Outcome<()> {
        self.work_left = self.work_left.saturating_sub(work);
        if self.work_left == 0 { Err(Failure::TooMuchWork) } else { Ok(()) }
    }

    pub(super) fn effect(&mut self, effect: Effect) -> Outcome {
        self.scratch.effects.push(effect);
        Ok(Value::None)
    }

    pub fn show(&self, outcome: Outcome) -> Shown {
        let shown = outcome.and_then(|value| match value {
            Value::List(_) => Ok(Shown::List(self.list(value)?.to_vec())),
            Value::Text(_) => Ok(Shown::Text(self.text(value)?.into())),
            _ => Ok(Shown::Value(value)),
        });
        shown.unwrap_or_else(Shown::Failed)
    }
}

#[inline(always)]
pub(super) fn finite(number: f32) -> Outcome {
    if number.is_finite() { Ok(number.into()) } else { Err(Failure::NotANumber) }
}
