//! Asking an Audience Definition who witnesses an Event.

use super::Agent;
use super::turn_order::TurnOrder;
use crate::ids::{ActorId, EventId, StageId};
use crate::perception::{Percept, SenseId, Space, Spot};
use crate::program::{AudienceRule, Program, WitnessRule};
use crate::record::{NoTurn, Note};
use crate::script::Context;
use crate::state::{Event, Learnt, Sentence};
use crate::world::Travel;

impl Agent<'_> {
    /// Gives a turn to each of the cast who learns of an Event as it happens.
    pub(super) fn find_witnesses(&mut self, id: EventId, order: &mut TurnOrder) {
        let (program, facts, state) = (self.program, self.facts, self.state);
        let event @ Event { sentence, stage, .. } = &state.history[id];
        let (verb, rule) = (&program.verbs[sentence.verb], program.audience_of(sentence));
        let is_somewhere = *stage != StageId::NOWHERE || rule.noticed_in_nowhere;
        let is_unseen =
            verb.travel != Travel::Stays && facts.actors[sentence.subject].spying.is_some();
        let sensed = |sense| Ok(Learnt::Sensed(Percept::clear(sense)));
        let (space, watchers) = (facts.space(), rule.witnesses);
        for (actor, state) in self.possible_witnesses(event, watchers) {
            let is_there = state.stage == *stage && is_somewhere;
            let is_in = |&socket: &usize| sentence.word(socket).actor() == Ok(actor);
            let learnt = match watchers {
                WitnessRule::Nobody if actor == sentence.subject => Err(NoTurn::LeftOut),
                _ if actor == sentence.subject => Ok(Learnt::Known),
                _ if !state.active => Err(NoTurn::Inactive),
                _ if !state.conscious => Err(NoTurn::Unconscious),
                WitnessRule::WhoeverNotices => match space {
                    None if !is_there => Err(NoTurn::NotThere),
                    _ if is_unseen => Err(NoTurn::SubjectUnseen),
                    // The senses do not act in Nowhere, so what is noticed there is noticed by all.
                    Some(space) if !(is_there && *stage == StageId::NOWHERE) => {
                        match self.sense(space, event, actor) {
                            Some(percept) => Ok(Learnt::Sensed(percept)),
                            None => continue,
                        }
                    }
                    _ => sensed(SenseId::SIGHT),
                },
                WitnessRule::ObjectAndSpies if !is_there => Err(NoTurn::NotThere),
                WitnessRule::ObjectAndSpies
                    if state.spying.is_some() || program.object(sentence) == Some(actor) =>
                {
                    sensed(SenseId::SOUND)
                }
                WitnessRule::Named if verb.audience.witness_sockets.iter().any(is_in) => {
                    Ok(Learnt::Known)
                }
                WitnessRule::Everyone => Ok(Learnt::Known),
                _ => Err(NoTurn::LeftOut),
            };
            match learnt {
                Ok(learnt)
                    if rule.witness_if.is_none()
                        || actor == sentence.subject
                        || self.may_witness(rule, actor, *stage) =>
                {
                    order.add(actor, learnt)
                }
                _ => self.note(|_| Note::NoTurn(actor, learnt.err().unwrap_or(NoTurn::LeftOut))),
            }
        }
    }

    #[inline(never)]
    fn may_witness(&mut self, rule: &AudienceRule, witness: ActorId, stage: StageId) -> bool {
        self.bind(Context::Me, witness);
        self.bind(Context::There, stage);
        self.holds(&rule.witness_if)
    }

    /// How an Actor perceives the Event that has just happened. Notes through what, or why not.
    #[inline(never)]
    fn sense(&mut self, space: Space<'_>, event: &Event, actor: ActorId) -> Option<Percept> {
        let (Event { sentence, stage, .. }, object) = (event, self.program.object(&event.sentence));
        let percept = space.percept(sentence, object, actor, space.layout.exposure[actor].1);
        self.note(|agent| {
            let origin = space.origin(sentence, object, *stage);
            if let Some(percept) = percept {
                let through = space.path(origin, actor, percept.sense);
                return (!through.is_empty()).then_some(Note::Sensed(actor, through));
            }
            let is_there = agent.facts.actors[actor].stage == *stage && *stage != StageId::NOWHERE;
            let otherwise = if is_there { NoTurn::LeftOut } else { NoTurn::NotThere };
            let barrier = space.barrier((origin, *stage), sentence.verb, actor);
            Some(Note::NoTurn(actor, barrier.map_or(otherwise, NoTurn::Unnoticed)))
        });
        percept
    }
}

impl Space<'_> {
    /// Those who would perceive a deed if it were done now, and how.
    pub fn witnesses(self, program: &Program, sentence: &Sentence) -> Vec<(ActorId, Percept)> {
        let (facts, object) = (self.facts, program.object(sentence));
        let spread =
            self.spread_senses(self.origin(sentence, object, program.venue(facts, sentence)));
        let percept = |actor| self.percept(sentence, object, actor, spread.at(Spot::Actor(actor)));
        let others =
            facts.cast().filter(|&it| it != sentence.subject && facts.actors[it].is_able());
        others.filter_map(|actor| Some((actor, percept(actor)?))).collect()
    }
}
