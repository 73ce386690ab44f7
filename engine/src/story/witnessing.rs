//! Asking an Audience Definition who witnesses an Event.

use super::line_up::Filling;
use crate::ids::{ActorId, EventId, StageId};
use crate::perception::{Percept, SenseId};
use crate::program::{AudienceRule, Watchers};
use crate::record::{NoTurn, Note};
use crate::script::{Context, Machine};
use crate::state::{ActorState, Event, Learnt};
use crate::world::Travel;

impl Machine<'_> {
    /// Gives a turn to each of the cast who learns of an Event as it happens.
    #[inline(always)]
    pub(super) fn find_witnesses(&mut self, id: EventId, turns: &mut Filling<'_>) {
        let (program, facts, event) = (self.program, self.facts, &self.state.history[id]);
        let verb = &program.verbs[event.deed.verb];
        let rule = &program.audiences[verb.audience.rule];
        let is_somewhere = event.stage != StageId::NOWHERE || rule.noticed_in_nowhere;
        let is_there = |state: &ActorState| state.stage == event.stage && is_somewhere;
        let sensed = |sense| Ok(Learnt::Sensed(Percept::clear(sense)));
        let mut roll = RollCall { machine: self, event, rule, turns };
        match rule.watchers {
            Watchers::WhoeverNotices => {
                let is_unseen = verb.travel != Travel::Stays
                    && facts.actors[event.deed.subject].spying.is_some();
                let scene = facts.scene();
                roll.call(
                    #[inline(always)]
                    |machine, actor, state| match scene {
                        None if !is_there(state) => Err(NoTurn::NotThere),
                        _ if is_unseen => Err(NoTurn::SubjectUnseen),
                        // The senses do not act in Nowhere, so what is noticed there is noticed by all.
                        Some(scene) if !(is_there(state) && event.stage == StageId::NOWHERE) => {
                            machine.sensing(scene, event, actor)
                        }
                        _ => sensed(SenseId::SIGHT),
                    },
                )
            }
            Watchers::ObjectAndSpies => {
                let object = program.object(&event.deed);
                roll.call(
                    #[inline(always)]
                    |_, actor, state| match is_there(state) {
                        false => Err(NoTurn::NotThere),
                        true if state.spying.is_some() || object == Some(actor) => {
                            sensed(SenseId::SOUND)
                        }
                        true => Err(NoTurn::LeftOut),
                    },
                )
            }
            Watchers::Named => roll.call(
                #[inline(always)]
                |_, actor, _| {
                    let mut words =
                        verb.audience.witness_sockets.iter().map(|&it| event.deed.word(it));
                    let is_named = words.any(|word| word.actor() == Ok(actor));
                    if is_named { Ok(Learnt::Known) } else { Err(NoTurn::LeftOut) }
                },
            ),
            Watchers::Everyone => roll.call(|_, _, _| Ok(Learnt::Known)),
            Watchers::Subject | Watchers::Nobody => roll.call(|_, _, _| Err(NoTurn::LeftOut)),
        }
    }

    #[inline(never)]
    fn meets(&mut self, rule: &AudienceRule, witness: ActorId, stage: StageId) -> bool {
        self.bind(Context::Me, witness);
        self.bind(Context::There, stage);
        self.holds(&rule.witness_if)
    }
}

struct RollCall<'r, 'a, 'l> {
    machine: &'r mut Machine<'a>,
    event: &'a Event,
    rule: &'a AudienceRule,
    turns: &'r mut Filling<'l>,
}

impl<'a> RollCall<'_, 'a, '_> {
    /// Asks of each of the cast how she learns of the Event, or why she does not.
    #[inline(always)]
    fn call(
        &mut self,
        learns: impl Fn(&mut Machine<'a>, ActorId, &ActorState) -> Result<Learnt, NoTurn>,
    ) {
        let (facts, subject) = (self.machine.facts, self.event.deed.subject);
        let (explains, has_condition) =
            (self.machine.record.explains(), self.rule.witness_if.is_some());
        for (state, actor) in facts.actors[1..].iter().zip(facts.cast()) {
            let learnt = match actor == subject {
                true if self.rule.watchers == Watchers::Nobody => Err(NoTurn::LeftOut),
                true => Ok(Learnt::Known),
                false if !state.active => Err(NoTurn::Inactive),
                false if !state.conscious => Err(NoTurn::Unconscious),
                false => learns(self.machine, actor, state).and_then(|learnt| {
                    if has_condition && !self.machine.meets(self.rule, actor, self.event.stage) {
                        Err(NoTurn::LeftOut)
                    } else {
                        Ok(learnt)
                    }
                }),
            };
            match learnt {
                Ok(learnt) => self.turns.add(actor, learnt),
                Err(why) if explains => self.machine.record.note(|| Note::NoTurn(actor, why)),
                Err(_) => {}
            }
        }
    }
}
