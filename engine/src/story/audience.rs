//! Asking an Audience Definition whether a Plan may be performed, and who witnesses an Event.

use super::reacting::Turn;
use crate::ids::{ActorId, EventId, StageId};
use crate::perception::{Percept, SenseId};
use crate::program::{AudienceRule, Site, Watchers};
use crate::record::{NoTurn, Note};
use crate::script::{Context, Machine};
use crate::state::{ActorState, Deed, Event, Learnt};
use crate::world::{Presence, Travel};

/// The first thing about a Stage that an Audience Definition objects to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmet {
    /// It must be done on this Stage, or with none, on any Stage.
    Elsewhere(Option<StageId>),
    /// This Actor must be there. With none, the socket is empty.
    Missing(Option<ActorId>),
    Unwanted(ActorId),
    /// So many others are there, which is too few.
    TooFew(u32),
    TooMany(u32),
    /// Its own condition is false.
    Condition,
}

impl<'a> Machine<'a> {
    /// The deed of the waiting Plan called `this`.
    pub(super) fn planned_deed(&self) -> Option<&'a Deed> {
        let plan = self.context(Context::This).plan()?;
        Some(&self.state.plans[plan.actor()][plan.position()].deed)
    }

    /// Asks the audience of the Plan called `this` about a Stage, as if its Subject stood there.
    #[inline(always)]
    pub(super) fn unmet_audience(&mut self, stage: StageId) -> Option<Unmet> {
        let (program, deed) = (self.program, self.planned_deed()?);
        let rule = &program.audiences[program.verbs[deed.verb].audience.rule];
        let wanted = match rule.site {
            Site::AnyStage if stage == StageId::NOWHERE => return Some(Unmet::Elsewhere(None)),
            Site::Anywhere | Site::AnyStage => None,
            Site::Stage(stage) => Some(stage),
            Site::StageNamed => program.destination(deed),
        };
        if wanted.is_some_and(|wanted| wanted != stage) {
            return Some(Unmet::Elsewhere(wanted));
        }
        let involves_fate =
            || deed.subject == ActorId::FATE || program.object(deed) == Some(ActorId::FATE);
        let minds_company =
            rule.others.is_some() || !program.verbs[deed.verb].audience.presences.is_empty();
        if minds_company
            && !involves_fate()
            && let Some(unmet) = self.unmet_company(deed, stage)
        {
            return Some(unmet);
        }
        self.bind(Context::There, stage);
        (!self.holds(&rule.only_if)).then_some(Unmet::Condition)
    }

    fn unmet_company(&self, deed: &Deed, stage: StageId) -> Option<Unmet> {
        let (facts, audience) = (self.facts, &self.program.verbs[deed.verb].audience);
        let rule = &self.program.audiences[audience.rule];
        let is_there = |actor: ActorId| match rule.counts_everyone {
            _ if actor == deed.subject => true,
            true => facts.actors[actor].stage == stage,
            false => facts.is_noticed_on(stage, deed.subject, actor),
        };
        for &(socket, presence) in &audience.presences {
            match (deed.word(socket).actor().ok(), presence) {
                (Some(ActorId::FATE), _) => {}
                (Some(actor), Presence::Absent) if is_there(actor) => {
                    return Some(Unmet::Unwanted(actor));
                }
                (_, Presence::Absent) => {}
                (Some(actor), Presence::WithinEarshot) if let Some(scene) = facts.scene() => {
                    if actor != deed.subject && !scene.is_within_earshot(deed, stage, actor) {
                        return Some(Unmet::Missing(Some(actor)));
                    }
                }
                (Some(actor), _) if is_there(actor) && stage != StageId::NOWHERE => {}
                (missing, _) => return Some(Unmet::Missing(missing)),
            }
        }
        let allowed = rule.others.as_ref()?;
        let is_named = |actor: ActorId| {
            actor == deed.subject
                || audience.presences.iter().any(|&(socket, _)| deed.word(socket) == actor.into())
        };
        match facts.cast().filter(|&actor| is_there(actor) && !is_named(actor)).count() as u32 {
            others if others < *allowed.start() => Some(Unmet::TooFew(others)),
            others if others > *allowed.end() => Some(Unmet::TooMany(others)),
            _ => None,
        }
    }

    /// Gives a turn to each of the cast who learns of an Event as it happens.
    #[inline(always)]
    pub(super) fn find_witnesses(&mut self, id: EventId, turns: &mut Vec<Turn>) {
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
                roll.call(|machine, actor, state| match facts.scene() {
                    None if !is_there(state) => Err(NoTurn::NotThere),
                    _ if is_unseen => Err(NoTurn::SubjectUnseen),
                    // The senses do not act in Nowhere, so what is noticed there is noticed by all.
                    Some(scene) if !(is_there(state) && event.stage == StageId::NOWHERE) => {
                        machine.sensing(scene, event, actor)
                    }
                    _ => sensed(SenseId::SIGHT),
                })
            }
            Watchers::ObjectAndSpies => {
                let object = program.object(&event.deed);
                roll.call(|_, actor, state| match is_there(state) {
                    false => Err(NoTurn::NotThere),
                    true if state.spying.is_some() || object == Some(actor) => {
                        sensed(SenseId::SOUND)
                    }
                    true => Err(NoTurn::LeftOut),
                })
            }
            Watchers::Named => roll.call(|_, actor, _| {
                let mut words = verb.audience.witness_sockets.iter().map(|&it| event.deed.word(it));
                let is_named = words.any(|word| word.actor() == Ok(actor));
                if is_named { Ok(Learnt::Known) } else { Err(NoTurn::LeftOut) }
            }),
            Watchers::Everyone => roll.call(|_, _, _| Ok(Learnt::Known)),
            Watchers::Subject | Watchers::Nobody => roll.call(|_, _, _| Err(NoTurn::LeftOut)),
        }
    }
}

struct RollCall<'r, 'a> {
    machine: &'r mut Machine<'a>,
    event: &'a Event,
    rule: &'a AudienceRule,
    turns: &'r mut Vec<Turn>,
}

impl<'a> RollCall<'_, 'a> {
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
                    if has_condition && !self.meets_condition(actor) {
                        Err(NoTurn::LeftOut)
                    } else {
                        Ok(learnt)
                    }
                }),
            };
            match learnt {
                Ok(learnt) => self.turns.push((actor, learnt)),
                Err(why) if explains => self.machine.record.note(|| Note::NoTurn(actor, why)),
                Err(_) => {}
            }
        }
    }

    #[inline(never)]
    fn meets_condition(&mut self, actor: ActorId) -> bool {
        self.machine.bind(Context::Me, actor);
        self.machine.bind(Context::There, self.event.stage);
        self.machine.holds(&self.rule.witness_if)
    }
}
