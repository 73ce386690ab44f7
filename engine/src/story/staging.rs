//! Changing a story from outside, as an author does to set up a scene.

use super::Story;
use crate::ids::{ActorId, EventId, VerbId};
use crate::state::{Adjustment, Cell, Effect, Origin, Plan, Sentence};
use crate::value::Value;

impl Story {
    /// Changes a value as the effect `set` would.
    pub fn set(&mut self, cell: Cell, value: Value) {
        if let Ok(effect) = Effect::adjust(cell, Adjustment::Set, value) {
            self.run.apply(&self.program, effect, None);
        }
    }

    /// Has the player play another Actor, or nobody.
    pub fn play_as(&mut self, actor: Option<ActorId>) {
        self.run.state.facts.protagonist = actor.filter(|&actor| actor != ActorId::FATE);
        actor.into_iter().for_each(|actor| self.run.busy.insert(actor));
    }

    /// Has a deed done here and now, whatever its audience. Nobody may be reacting.
    pub fn stage_event(&mut self, sentence: Sentence) -> EventId {
        let stage = self.program.venue(self.facts(), &sentence);
        let plan =
            Plan { id: self.run.new_plan_id(sentence.subject), sentence, origin: Origin::Staged };
        self.run.perform(&self.program, plan, stage)
    }

    /// Gives an Actor a Plan that is due now. Each word goes into the first empty socket of its kind.
    pub fn stage_plan(&mut self, subject: ActorId, verb: VerbId, words: &[Value]) {
        let sentence = self.run.sentence(&self.program, subject, verb, words.iter().copied());
        self.run.add_plan(&self.program, sentence, Origin::Staged);
    }
}
