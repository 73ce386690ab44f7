//! The evaluator. Rehearsal, surveys and players all run scripts here, with or without explanations.

use super::code::{self, Answer, Code, Lowered, Packed, Presets, Register};
use super::{Context, Failure, Outcome, Scratch, Script, Value};
use crate::ids::{ActorId, EventId, ScriptId};
use crate::in_place::push_in_place;
use crate::luck::{Dice, Luck, Purpose};
use crate::perception::Grasp;
use crate::program::Program;
use crate::record::{Note, Record};
use crate::state::{Cell, Deed, Effect, Facts, State};
use crate::syntax::Span;
use crate::world::WordKind;

/// The steps that one run of a script may take: items searched, functions called, letters joined.
pub const MAX_WORK: usize = 2_000_000;
/// A constant part that takes more is left to be worked out when it is reached.
const MAX_WORK_AHEAD: usize = 10_000;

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
        machine.bind(Context::Me, machine.me());
        machine.scratch.registers[Context::This.into()] = Packed::NONE;
        machine
    }

    /// What code gives that needs nothing from a story.
    pub(super) fn without_a_story(program: &Program, code: &Code, presets: &Presets) -> Shown {
        let (state, mut scratch, mut record) = Default::default();
        let dice = Dice::new(Luck::Pinned(0.0), Purpose::Display, 0, ActorId::FATE);
        let mut machine = Machine::new(program, &state, &mut scratch, &mut record, dice);
        machine.facts = &program.start;
        machine.scratch.registers.load(presets);
        let answer = machine.within(MAX_WORK_AHEAD, code);
        machine.show(machine.outcome(answer))
    }

    #[inline(always)]
    pub fn bind(&mut self, word: Context, value: impl Into<Packed>) {
        let value = value.into();
        self.scratch.registers[word.into()] = value;
        if word == Context::This && value != self.scratch.registers[Register::SPELLED] {
            self.spell_out(value);
        }
    }

    /// Puts the Subject and the first words of `this` at hand, since most scripts ask for them.
    fn spell_out(&mut self, this: Packed) {
        let (state, Scratch { registers, draft, .. }) = (self.state, &mut *self.scratch);
        let deed = deed_of(state, draft, this).ok();
        // A Plan may be another by the next time.
        let lasts = this.event().is_ok() || deed.is_none();
        registers[Register::SPELLED] = if lasts { this } else { Packed::FAILED };
        registers.spell_out(deed);
    }

    #[inline(always)]
    pub fn context(&self, word: Context) -> Packed {
        self.scratch.registers[word.into()]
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

    /// Runs a script, and records it if it fails or if the story is being explained.
    pub fn run(&mut self, script: &Script) -> Outcome {
        let answer = self.answer(script);
        self.outcome(answer)
    }

    /// The same, for a caller to whom one failure is as good as another.
    #[inline(never)]
    pub fn answer(&mut self, script: &Script) -> Answer {
        self.answer_in_place(script)
    }

    /// Runs effect scripts until one asks for a change, and gives that one.
    #[inline(always)]
    pub fn first_with_effects<'s>(
        &mut self,
        scripts: &mut impl Iterator<Item = &'s Script>,
    ) -> Option<&'s Script> {
        scripts.find(|script| {
            self.answer_in_place(script).is_some() && !self.scratch.effects.is_empty()
        })
    }

    #[inline(always)]
    fn answer_in_place(&mut self, script: &Script) -> Answer {
        let lowered = script.lowered(self.program);
        if self.record.explains() {
            self.note_run(script);
        }
        self.prepare(lowered);
        self.conclude(script, lowered)
    }

    /// Whether a condition holds. A blank one does, and one that fails does not.
    #[inline(always)]
    pub fn holds(&mut self, condition: &Option<Script>) -> bool {
        condition.as_ref().is_none_or(|script| self.answer(script) == Some(Packed::TRUE))
    }

    /// Runs a script for each of the candidates from `first` up, as the word for the draft's next
    /// socket, and keeps those for whose answers `keeps` says so.
    #[inline(always)]
    pub fn sift_candidates(
        &mut self,
        script: &Script,
        first: usize,
        mut keeps: impl FnMut(Packed, Answer) -> bool,
    ) {
        let (lowered, explains) = (script.lowered(self.program), self.record.explains());
        let verdicts = lowered.verdicts.as_deref().filter(|_| !explains);
        let (socket, needs_care) =
            (self.scratch.draft.words.len(), explains || lowered.reads_draft);
        let (mut candidates, mut kept) = (std::mem::take(&mut self.scratch.candidates), first);
        self.prepare(lowered);
        for position in first..candidates.len() {
            let word = candidates[position];
            let answer = verdicts.and_then(|it| it.on(word)).or_else(
                #[inline(always)]
                || {
                    self.bind(Context::Candidate, word);
                    if needs_care || self.scratch.is_cluttered() {
                        self.prepare_for_candidate(script, lowered, socket);
                    }
                    let answer = self.conclude(script, lowered)?;
                    verdicts.inspect(|it| it.keep(word, answer));
                    Some(answer)
                },
            );
            candidates[kept] = word;
            kept += usize::from(keeps(word, answer));
        }
        candidates.truncate(kept);
        self.scratch.candidates = candidates;
        self.scratch.draft.words.truncate(socket);
        self.bind(Context::Candidate, Packed::NONE);
    }

    #[inline(never)]
    fn prepare_for_candidate(&mut self, script: &Script, lowered: &Lowered, socket: usize) {
        let word = self.context(Context::Candidate).value();
        match self.scratch.draft.words.get_mut(socket) {
            Some(last) => *last = word,
            None => self.scratch.draft.words.push(word),
        }
        if self.record.explains() {
            self.note_run(script);
        }
        // Until then, what the script remembers of earlier candidates may include lists and texts.
        if self.record.explains() || self.scratch.is_cluttered() {
            self.prepare(lowered);
        }
    }

    #[inline(always)]
    fn prepare(&mut self, lowered: &Lowered) {
        self.scratch.clear();
        self.scratch.is_restless |= lowered.is_restless;
        self.scratch.registers.load(&lowered.presets);
    }

    #[inline(always)]
    fn conclude(&mut self, script: &Script, lowered: &Lowered) -> Answer {
        let answer = self.within(MAX_WORK, &lowered.code);
        if answer.is_none() {
            self.scratch.effects.clear();
            self.record.failed(script.id, self.failure, self.state);
        }
        answer
    }

    #[inline(always)]
    fn within(&mut self, work: usize, code: &Code) -> Answer {
        self.work_left = work;
        let answer = code.run(self);
        // A search takes a failed test for a mismatch, which must not hide this failure.
        if self.work_left == 0 {
            self.failure = Failure::TooMuchWork;
            return None;
        }
        answer
    }

    #[inline(always)]
    fn outcome(&self, answer: Answer) -> Outcome {
        answer.map(Packed::value).ok_or(self.failure)
    }

    #[inline(always)]
    pub(super) fn fail(&mut self, failure: Failure) -> Packed {
        self.failure = failure;
        Packed::FAILED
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

    #[cold]
    pub fn explain(&mut self, script: &Script) -> (Outcome, Run) {
        let lowered = code::lower(self.program, script, true);
        self.prepare(&lowered);
        let answer = self.within(MAX_WORK, &lowered.code);
        self.scratch.effects.clear();
        let outcome = self.outcome(answer);
        let run = Run {
            script: script.id,
            me: self.context(Context::Me).value(),
            candidate: self.context(Context::Candidate).value(),
            result: self.show(outcome),
            parts: std::mem::take(&mut self.scratch.parts),
            reads: std::mem::take(&mut self.scratch.reads),
        };
        (outcome, run)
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
        let (program, registers) = (self.program, self.scratch.registers.clone());
        let verb = &program.verbs[self.scratch.draft.verb];
        let mut facts = self.facts.clone();
        self.work_left = self.work_left.saturating_sub(1000);
        self.bind(Context::Me, self.me());
        self.bind(Context::This, Packed::DRAFT);
        for script in verb.expected.as_ref().unwrap_or(&verb.consequences) {
            let effects = self.scratch.effects.len();
            let lowered = script.lowered(program);
            self.scratch.registers.load(&lowered.presets);
            let answer = self.imagine(&facts, &lowered.code);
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
        deed_of(self.state, &self.scratch.draft, event)
    }

    /// A part of an Event, or none if that takes a better grasp of it than the script has.
    #[inline(always)]
    pub(super) fn if_grasped(
        &self,
        event: Packed,
        needed: Grasp,
        part: impl Into<Packed>,
    ) -> Packed {
        if self.grasp(event) >= needed { part.into() } else { Packed::NONE }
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

    #[inline(always)]
    pub(super) fn spend(&mut self, work: usize) -> Outcome<()> {
        if work >= self.work_left {
            std::hint::cold_path();
            self.work_left = 0;
            return Err(Failure::TooMuchWork);
        }
        self.work_left -= work;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn effect(&mut self, effect: Effect) -> Outcome<Packed> {
        push_in_place(&mut self.scratch.effects, || effect);
        Ok(Packed::NONE)
    }

    pub fn show(&self, outcome: Outcome) -> Shown {
        let shown = outcome.and_then(|value| match value {
            Value::List(_) => {
                Ok(Shown::List(self.list(value.into())?.iter().map(|it| it.value()).collect()))
            }
            Value::Text(_) => Ok(Shown::Text(self.text(value.into())?.into())),
            _ => Ok(Shown::Value(value)),
        });
        shown.unwrap_or_else(Shown::Failed)
    }
}

#[inline(always)]
fn deed_of<'s>(state: &'s State, draft: &'s Deed, event: Packed) -> Outcome<&'s Deed> {
    if let Ok(id) = event.event() {
        return Ok(&state.history[id].deed);
    }
    std::hint::cold_path();
    match event.plan() {
        Some(plan) => Ok(&state.plans[plan.actor()][plan.position()].deed),
        None if event == Packed::DRAFT => Ok(draft),
        None => Err(Failure::NoSuch(WordKind::Event)),
    }
}

#[inline(always)]
pub(super) fn finite(number: f32) -> Outcome<Packed> {
    if number.is_finite() { Ok(number.into()) } else { Err(Failure::NotANumber) }
}
