//! Running effect scripts, and applying what they ask for.

use super::Telling;
use crate::ids::{ActorId, EventId};
use crate::program::Program;
use crate::record::{Dropped, Note};
use crate::script::{Script, Value};
use crate::state::{ActorField, Cell, Change, Effect, Ending, Trigger};

#[derive(Clone, Copy, Debug)]
pub(super) struct News {
    pub teller: ActorId,
    pub listener: ActorId,
    pub event: EventId,
}

impl Telling {
    /// Runs scripts in order. Each sees what the last one did, and one that fails does nothing.
    #[inline]
    pub(super) fn run_effects(
        &mut self,
        program: &Program,
        me: ActorId,
        this: Option<EventId>,
        scripts: &[Script],
    ) {
        for script in scripts {
            if self.think(program, me, this.into(), |machine| machine.answer(script)).is_some() {
                self.scratch.effects.reverse();
                while let Some(effect) = self.scratch.effects.pop() {
                    self.attempt(program, script.id, effect, this);
                }
            }
        }
    }

    pub(super) fn apply(&mut self, effect: Effect, during: Option<EventId>) {
        self.disturb();
        if let Effect::Adjust(Cell::Actor(actor, ActorField::Stage), ..)
        | Effect::Adjust(Cell::Actor(actor, ActorField::Inside), _, Value::Prop(_)) = effect
        {
            self.abandon_journey(actor);
        }
        let before = effect
            .cell()
            .filter(|_| self.record.narrates())
            .map(|cell| (cell, self.state.facts.get(cell)));
        if !self.state.facts.apply(&effect) {
            return self.apply_to_the_story(effect);
        }
        if let Effect::Adjust(Cell::Actor(actor, ActorField::Target), _, Value::Stage(stage)) =
            effect
        {
            let facts = &mut self.state.facts;
            facts.actors[actor].sent_by = during;
            facts.stages[stage].summons = during.or(facts.stages[stage].summons);
        }
        if let Some((cell, before)) = before {
            let change = Change { cell, before, after: self.state.facts.get(cell) };
            self.record.changes.push((during, change));
            self.record.note(|| Note::Changed(change));
        }
    }

    /// Applies an effect that is on the story's course rather than on its facts.
    #[inline(never)]
    fn apply_to_the_story(&mut self, effect: Effect) {
        self.record.note(|| Note::Effect(effect.clone()));
        match effect {
            Effect::Adjust(..) | Effect::Spy { .. } | Effect::Handle(_) => {}
            Effect::Tell { teller, listener, event } => {
                self.news.push_back(News { teller, listener, event })
            }
            Effect::Cancel(actor, plan) => {
                let is_arrival =
                    self.state.facts.actors[actor].journey.is_some_and(|it| it.arrival == plan);
                if let Some(position) = self.position_of(actor, plan).filter(|_| !is_arrival) {
                    self.drop_plan(actor, position, Dropped::Cancelled);
                }
            }
            Effect::Alarm(alarm) => {
                if let Trigger::Minute(minute) = alarm.trigger {
                    self.quiet_from = self.quiet_from.max(minute);
                }
                self.alarms.push(alarm);
            }
            // The ending Verb may give a name to a story that timed out.
            Effect::End(named @ Ending::Named(_)) if self.state.ending == Some(Ending::Timeout) => {
                self.state.ending = Some(named);
            }
            Effect::End(ending) => self.state.ending = self.state.ending.take().or(Some(ending)),
        }
    }
}
