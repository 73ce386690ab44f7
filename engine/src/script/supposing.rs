//! Asking what effects would do, without having them.

use super::code::{Answer, Code, Packed};
use super::{Context, Machine};
use crate::state::Facts;

impl Machine<'_> {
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
}
