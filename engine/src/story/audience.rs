//! Asking an Audience Definition whether a Plan may be performed, and who witnesses an Event.

use crate::ids::{ActorId, EventId, StageId};
use crate::perception::{Percept, SenseId};
use crate::program::{Site, Watchers};
use crate::record::NoTurn;
use crate::script::{Context, Machine, Value};
use crate::state::{Deed, Learnt};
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
        let Value::Plan(plan) = self.context(Context::This).value() else { return None };
        Some(&self.state.plans[plan.actor()][plan.position()].deed)
    }

    /// Asks the audience of the Plan called `this` about a Stage, as if its Subject stood there.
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
            deed.subject == ActorId::FATE || program.object(deed) == Some(ActorId::FATE);
        if !involves_fate && let Some(unmet) = self.unmet_company(deed, stage) {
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

    /// How a member of the cast other than the Subject learns of an Event as it happens, or why she does not.
    #[inline]
    pub(super) fn witnessing(&mut self, id: EventId, actor: ActorId) -> Result<Learnt, NoTurn> {
        let (program, facts, event) = (self.program, self.facts, &self.state.history[id]);
        let (verb, state) = (&program.verbs[event.deed.verb], &facts.actors[actor]);
        let rule = &program.audiences[verb.audience.rule];
        if !state.is_able() {
            return Err(if state.active { NoTurn::Unconscious } else { NoTurn::Inactive });
        }
        let is_there = state.stage == event.stage
            && (event.stage != StageId::NOWHERE || rule.noticed_in_nowhere);
        let is_in = |socket: &usize| event.deed.word(*socket) == actor.into();
        let learnt = match rule.watchers {
            Watchers::WhoeverNotices | Watchers::ObjectAndSpies
                if !is_there
                    && (facts.layout.is_none() || rule.watchers != Watchers::WhoeverNotices) =>
            {
                return Err(NoTurn::NotThere);
            }
            Watchers::WhoeverNotices
                if verb.travel != Travel::Stays
                    && facts.actors[event.deed.subject].spying.is_some() =>
            {
                return Err(NoTurn::SubjectUnseen);
            }
            Watchers::WhoeverNotices => match facts.scene() {
                // The senses do not act in Nowhere, so what is noticed there is noticed by all.
                Some(scene) if !(is_there && event.stage == StageId::NOWHERE) => {
                    self.sensing(scene, event, actor)?
                }
                _ => Learnt::Sensed(Percept::clear(SenseId::SIGHT)),
            },
            Watchers::ObjectAndSpies if state.spying.is_some() || verb.object.iter().any(is_in) => {
                Learnt::Sensed(Percept::clear(SenseId::SOUND))
            }
            Watchers::Named if verb.audience.witness_sockets.iter().any(is_in) => Learnt::Known,
            Watchers::Everyone => Learnt::Known,
            _ => return Err(NoTurn::LeftOut),
        };
        if rule.witness_if.is_some() {
            self.bind(Context::Me, actor);
            self.bind(Context::There, event.stage);
            self.holds(&rule.witness_if).then_some(()).ok_or(NoTurn::LeftOut)?;
        }
        Ok(learnt)
    }
}
