//! Running a script, once or for each of a socket's candidates.

use super::code::{Answer, Code, Lowered, Packed, Presets};
use super::{Context, Failure, Machine, Outcome, Script, Shown};
use crate::ids::ActorId;
use crate::luck::{Dice, Luck, Purpose};
use crate::program::Program;

/// The steps that one run of a script may take: items searched, functions called, letters joined.
pub const MAX_WORK: usize = 2_000_000;
/// A constant part that takes more is left to be worked out when it is reached.
const MAX_WORK_AHEAD: usize = 10_000;

impl Machine<'_> {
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
    pub(super) fn prepare(&mut self, lowered: &Lowered) {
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
    pub(super) fn within(&mut self, work: usize, code: &Code) -> Answer {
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
    pub(super) fn outcome(&self, answer: Answer) -> Outcome {
        answer.map(Packed::value).ok_or(self.failure)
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
}
