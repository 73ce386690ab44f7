//! Running a script, once or for each of a socket's candidates.

use super::code::{Answer, Code, Lowered, Packed, Presets};
use super::explain::Tried;
use super::{Context, MAX_WORK, Machine, Script, Shown};
use crate::ids::ActorId;
use crate::luck::{Dice, Luck, Purpose};
use crate::script::Environment;
use crate::value::{Failure, Outcome};

/// A constant expression that takes more work than this is not folded.
const MAX_FOLDING_WORK: usize = 10_000;

impl Machine<'_> {
    /// Runs a script, and records it if it fails or if the story is being explained.
    pub fn run(&mut self, script: &Script) -> Outcome {
        let answer = self.answer(script);
        self.outcome(answer)
    }

    /// Like [`Self::run`], without the reason for a failure.
    #[inline(never)]
    pub fn answer(&mut self, script: &Script) -> Answer {
        self.answer_inline(script)
    }

    // Measured: effect scripts are many and short, so their loop has a copy of its own.
    #[inline(always)]
    fn answer_inline(&mut self, script: &Script) -> Answer {
        let lowered = script.lowered(self.env);
        if self.explains {
            return self.answer_and_explain(script, lowered);
        }
        self.prepare(lowered);
        self.run_lowered(script, lowered)
    }

    /// Runs a script within another's work limit.
    pub(super) fn run_nested(&mut self, script: &Script) -> Answer {
        let lowered = script.lowered(self.env);
        self.spend(lowered.work).map_err(|failure| self.fail(failure)).ok()?;
        self.scratch.registers.load(&lowered.presets);
        lowered.code.run(self)
    }

    /// Runs effect scripts until one produces an effect, and returns that script.
    #[inline]
    pub fn first_with_effects<'s>(
        &mut self,
        scripts: &mut impl Iterator<Item = &'s Script>,
    ) -> Option<&'s Script> {
        scripts
            .find(|script| self.answer_inline(script).is_some() && !self.scratch.effects.is_empty())
    }

    /// Whether a condition holds. A blank one does, and one that fails does not.
    #[inline]
    pub fn holds(&mut self, condition: &Option<Script>) -> bool {
        condition.as_ref().is_none_or(|script| self.answer(script) == Some(Packed::TRUE))
    }

    /// Runs a script for each candidate from `first` on, as the word for the draft's next socket.
    /// Retains those for which `keeps` returns true.
    #[inline]
    pub fn filter_candidates(
        &mut self,
        script: &Script,
        first: usize,
        mut keeps: impl FnMut(Packed, Answer) -> bool,
    ) {
        let (lowered, explains) = (script.lowered(self.env), self.explains);
        let (candidate_cache, socket) =
            (lowered.candidate_cache.as_deref(), self.scratch.draft.words.len());
        let (mut candidates, mut kept) = (std::mem::take(&mut self.scratch.candidates), first);
        let mut tried = Vec::new();
        self.prepare(lowered);
        for position in first..candidates.len() {
            let (word, draws) = (candidates[position], self.dice.draws);
            let answer = candidate_cache.and_then(|it| it.get(word)).or_else(|| {
                self.bind(Context::Candidate, word);
                if lowered.reads_draft {
                    self.put_candidate_in_draft(socket);
                }
                // Cached values may point into the arena, so it is cleared only along with them.
                if self.scratch.needs_clearing() {
                    std::hint::cold_path();
                    self.prepare(lowered);
                }
                let answer = self.run_lowered(script, lowered)?;
                candidate_cache.inspect(|it| it.insert(word, answer));
                Some(answer)
            });
            if explains {
                tried.push(Tried { word, answer, draws });
            }
            candidates[kept] = word;
            kept += usize::from(keeps(word, answer));
        }
        candidates.truncate(kept);
        self.scratch.candidates = candidates;
        if explains {
            self.note_candidates(script, socket, &tried);
        }
        self.scratch.draft.words.truncate(socket);
        self.bind(Context::Candidate, Packed::NONE);
    }

    pub(super) fn put_candidate_in_draft(&mut self, socket: usize) {
        let word = self.context(Context::Candidate).value();
        self.scratch.draft.words.truncate(socket);
        self.scratch.draft.words.push(word);
    }

    #[inline]
    pub(super) fn prepare(&mut self, lowered: &Lowered) {
        self.scratch.clear();
        self.scratch.is_time_dependent |= lowered.is_time_dependent;
        self.scratch.registers.load(&lowered.presets);
    }

    #[inline]
    pub(super) fn run_lowered(&mut self, script: &Script, lowered: &Lowered) -> Answer {
        let answer = self.within(MAX_WORK - lowered.work, &lowered.code);
        if answer.is_none() {
            self.scratch.effects.clear();
            self.log_failure(script.id, self.failure);
        }
        answer
    }

    #[inline]
    pub(super) fn within(&mut self, work: usize, code: &Code) -> Answer {
        self.work_left = work;
        let answer = code.run(self);
        // A search treats a failed test as a mismatch, which must not hide this failure.
        if self.work_left == 0 {
            self.failure = Failure::TooMuchWork;
            return None;
        }
        answer
    }

    #[inline]
    pub(super) fn outcome(&self, answer: Answer) -> Outcome {
        answer.map(Packed::value).ok_or(self.failure)
    }

    /// Evaluates code that reads no story state. Also returns the work that it took.
    pub(super) fn evaluate_constant(
        env: &Environment,
        code: &Code,
        presets: &Presets,
    ) -> (Shown, usize) {
        let (state, mut scratch) = Default::default();
        let dice = Dice::new(Luck::Pinned(0.0), Purpose::Display, 0, ActorId::FATE);
        let mut machine = Machine::new(env, &state, &mut scratch, dice);
        machine.facts = &env.start;
        machine.scratch.registers.load(presets);
        let answer = machine.within(MAX_FOLDING_WORK, code);
        (machine.show(machine.outcome(answer)), MAX_FOLDING_WORK - machine.work_left)
    }
}
