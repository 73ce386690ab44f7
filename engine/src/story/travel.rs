//! The Travel Cycle: who leaves, why, and for where.

use super::{Agent, StoryState};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, PlanId, StageId};
use crate::program::Program;
use crate::record::{Due, Note, Reason};
use crate::state::{Origin, Plan, Sentence};
use crate::value::{PlanRef, Value};
use crate::world::{Motive, Travel};

/// Nobody leaves out of boredom within this many minutes of assuming a Role.
const ENGAGED_MINUTES: Minute = 3;

/// Where a motive sends an Actor. That may be where she is, and then she stays.
struct Destination {
    to: StageId,
    reason: Reason,
    cause: Option<EventId>,
}

impl StoryState {
    pub(super) fn consider_leaving(
        &mut self,
        program: &Program,
        actor: ActorId,
    ) -> Option<EventId> {
        if !self.state.facts.is_free(actor) {
            return None;
        }
        let departure = self.try_to_leave(program, actor);
        if departure.is_none() {
            self.stay(actor);
        }
        departure
    }

    fn try_to_leave(&mut self, program: &Program, actor: ActorId) -> Option<EventId> {
        let (facts, departure) = (&self.state.facts, program.rules.departure?);
        let state = &facts.actors[actor];
        if state.stays_put {
            return None;
        }
        let is_let_out = state.stage != StageId::NOWHERE && facts.stages[state.stage].open;
        let here = facts.shut_out_of(actor).or(is_let_out.then_some(state.stage))?;
        let onward = match facts.space() {
            Some(space) if space.hiding_place(actor).is_some() => return None,
            Some(_) => self.state.facts.layout.as_mut()?.bound_for[actor].take(),
            None => None,
        };
        let is_player = self.is_player(actor);
        let has_appointments = !self.agenda.schedule.bookings.is_empty() && !is_player;
        let mut heeds = program.rules.motives[actor];
        heeds[Motive::Plan as usize] &= !is_player;
        // Part of the way along a route, she goes on unless she has a motive other than boredom.
        heeds[Motive::Boredom as usize] &= !is_player && onward.is_none();
        let heeds = |motive: Motive| heeds[motive as usize];
        let (motive, Destination { to, reason, cause }) = if heeds(Motive::Spying)
            && let Some(destination) = self.destination_for_spying(actor)
        {
            (Motive::Spying, destination)
        } else if heeds(Motive::Target)
            && let Some(destination) = self.destination_for_target(actor)
        {
            (Motive::Target, destination)
        } else if has_appointments
            && let Some(due @ Due { stage: Some(to), .. }) =
                self.appointment_to_keep(program, actor)
        {
            // Fast path for the many minutes in which she is where she should be.
            if to == here {
                return None;
            }
            (Motive::Target, Destination { to, reason: Reason::Appointment(due), cause: None })
        } else if heeds(Motive::Plan)
            && !self.state.plans[actor].is_empty()
            && let Some(destination) = self.destination_for_plan(program, actor, here)
        {
            (Motive::Plan, destination)
        } else if heeds(Motive::Boredom) {
            (Motive::Boredom, self.boredom(program, actor, here)?)
        } else {
            let to = onward?;
            (Motive::Target, Destination { to, reason: Reason::Onward(to), cause: None })
        };
        let is_errand = has_appointments && matches!(motive, Motive::Plan | Motive::Boredom);
        if to == here
            || to == StageId::NOWHERE
            || is_errand && self.would_be_late(program, actor, to)
        {
            return None;
        }
        let pursuit = self.pursuit(actor, to, &reason);
        if pursuit.is_some_and(|pursuit| self.would_close_ring(actor, pursuit)) {
            self.agenda.actors[actor].pursuit = None;
            return None;
        }
        if let Some(Err(why)) = self.state.facts.space().map(|it| program.first_leg(it, actor, to))
        {
            self.record.note(|| Note::Barred(actor, to, why));
            return None;
        }
        self.record.note(|| Note::Left(actor, reason));
        let sentence = Sentence {
            cause,
            ..self.sentence(program, actor, departure, [to.into(), here.into()])
        };
        let id = self.new_plan_id(actor);
        self.agenda.actors[actor].pursuit = pursuit;
        self.push_plan(program, Plan { id, sentence, origin: Origin::Travel(motive) });
        let event = self.try_plan(program, actor, self.state.plans[actor].len() - 1);
        // A departure is made at once or not at all.
        if let Some(position) = self.position_of(actor, id) {
            self.remove_plan(program, actor, position);
        }
        event
    }

    fn destination_for_spying(&self, actor: ActorId) -> Option<Destination> {
        let actors = &self.state.facts.actors;
        let (quarry, _) = actors[actor].spying?;
        let heading = actors[quarry].journey.map(|journey| journey.to);
        let to = heading.or(somewhere(actors[quarry].stage))?;
        Some(Destination { to, reason: Reason::Spying(quarry), cause: None })
    }

    /// A Target Stage that she has reached is forgotten.
    fn destination_for_target(&mut self, actor: ActorId) -> Option<Destination> {
        let state = &mut self.state.facts.actors[actor];
        if state.target == state.stage {
            state.target = StageId::NOWHERE;
        }
        let to = somewhere(state.target)?;
        Some(Destination { to, reason: Reason::Target, cause: state.sent_by })
    }

    /// Where an Actor's oldest due Plan that could be performed anywhere sends her.
    fn destination_for_plan(
        &mut self,
        program: &Program,
        actor: ActorId,
        here: StageId,
    ) -> Option<Destination> {
        let (now, mut next) = (self.now(), PlanId::default());
        loop {
            let facts = &self.state.facts;
            let position = self.next_plan(actor, next, |sentence| {
                let audience = program.audience_of(sentence);
                let suits = |stage| audience.unmet(program, facts, sentence, stage).is_none();
                sentence.minute <= now && facts.places().any(suits)
            })?;
            let plan = &self.state.plans[actor][position];
            next = PlanId::new(plan.id.index() + 1);
            let verb = &program.verbs[plan.sentence.verb];
            let is_due = u32::try_from(now - plan.sentence.minute).is_ok_and(|it| it <= verb.waits);
            let this = Value::Plan(PlanRef::new(actor, position));
            if is_due
                && verb.travel != Travel::Arrives
                && !matches!(plan.origin, Origin::Appointment(_))
                && let Some(to) =
                    self.run_as(program, actor, this, |it| it.best_stage_for_plan(here))
            {
                let plan = &self.state.plans[actor][position];
                return Some(Destination {
                    to,
                    cause: plan.sentence.cause,
                    reason: Reason::Plan(plan.clone()),
                });
            }
        }
    }

    fn boredom(&mut self, program: &Program, actor: ActorId, here: StageId) -> Option<Destination> {
        let (facts, now) = (&self.state.facts, self.now());
        if self.agenda.actors[actor]
            .last_role_minute
            .is_some_and(|minute| now - minute <= ENGAGED_MINUTES)
        {
            return None;
        }
        let state = &facts.actors[actor];
        let minutes = now.abs_diff(state.journey.map_or(state.since, |journey| journey.due));
        let volatility =
            program.rules.volatility.map_or(0.0, |trait_id| facts.number(actor.into(), trait_id));
        let patience = program.world().settings.patience * (1.0 - 0.8 * volatility);
        let chance = (minutes as f32 / (patience * patience)).min(1.0);
        let to = self.run_as(program, actor, Value::None, |agent| {
            let facts = agent.facts;
            let mut others = facts.places().filter(|&stage| stage != here);
            let weight = |stage| 1.0 + facts.homey(actor, stage) / 2.0;
            let mut left = (agent.draw() < chance)
                .then(|| agent.draw() * others.clone().map(weight).sum::<f32>())?;
            others.find(|&stage| {
                left -= weight(stage);
                left < 0.0
            })
        })?;
        Some(Destination { to, reason: Reason::Boredom { minutes, chance }, cause: None })
    }
}

fn somewhere(stage: StageId) -> Option<StageId> {
    Some(stage).filter(|&stage| stage != StageId::NOWHERE)
}

impl Agent<'_> {
    /// The nearest Stage on which the audience of the Plan called `this` is met, open Doors before closed.
    pub(super) fn best_stage_for_plan(&mut self, from: StageId) -> Option<StageId> {
        let (program, facts) = (self.program, self.facts);
        let distance = |from, to| program.distance(from, to);
        let mut routes = facts.space().map(|space| space.routes(self.me(), distance));
        let suitable = facts.places().filter(|&stage| self.unmet_audience(stage).is_none());
        suitable.min_by_key(|&stage| {
            let (is_barred, minutes) = match routes.as_mut().map(|it| it.to(stage)) {
                None => (false, distance(from, stage)),
                Some(route) => route.map_or((true, u32::MAX), |it| (it.barriers > 0, it.minutes)),
            };
            (is_barred || !facts.stages[stage].open, stage != from, minutes)
        })
    }
}
