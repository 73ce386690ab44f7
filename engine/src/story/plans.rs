//! The plan list: adding Plans, and deciding which may be performed.

use super::clock::Walk;
use super::{Step, Telling, Waiting};
use crate::ids::{ActorId, EventId, PlanId, StageId, VerbId};
use crate::in_place::push_in_place;
use crate::program::Program;
use crate::record::{Dropped, Note};
use crate::script::{Machine, PlanRef, Value};
use crate::state::{Deed, Facts, Origin, Plan, Words};
use crate::world::Travel;

/// An Actor with this many Plans gives up her oldest to make another.
const MAX_PLANS: usize = 10_000;

impl Telling {
    /// A deed that is due now. Each word goes into the first empty socket of its kind.
    pub(super) fn deed(
        &self,
        program: &Program,
        subject: ActorId,
        verb: VerbId,
        given: impl IntoIterator<Item = Value>,
    ) -> Deed {
        let sockets = &program.verbs[verb].sockets;
        let mut words = Words::from_elem(Value::None, sockets.len());
        for word in given {
            let mut pairs = words.iter_mut().zip(sockets);
            if let Some((empty, _)) =
                pairs.find(|(it, kind)| **it == Value::None && word.word_kind() == Some(**kind))
            {
                *empty = word;
            }
        }
        Deed { subject, verb, words, minute: self.now(), cause: None }
    }

    /// When a deed that is planned now would be due.
    #[inline(always)]
    pub(super) fn due(&self, program: &Program, deed: &Deed) -> u32 {
        let verb = &program.verbs[deed.verb];
        let stage_in = |socket: Option<usize>| deed.word(socket?).stage().ok();
        let from = || stage_in(verb.origin).unwrap_or(self.state.facts.actors[deed.subject].stage);
        let to = stage_in(verb.destination.filter(|_| verb.travel == Travel::Arrives));
        let journey = to.map_or(0, |to| program.distance(from(), to));
        self.now().saturating_add(verb.prepare).saturating_add(journey)
    }

    /// Adds a Plan, unless the very same is waiting and its Verb allows no duplicates.
    #[inline(always)]
    pub(super) fn add_plan(&mut self, program: &Program, deed: Deed, origin: Origin) -> PlanId {
        let (verb, subject) = (&program.verbs[deed.verb], deed.subject);
        if !verb.duplicate_plans
            && matches!(origin, Origin::Option(_) | Origin::Alarm)
            && let Some(twin) =
                self.state.plans[subject].iter().find(|plan| plan.deed.repeats(&deed))
        {
            let id = twin.id;
            self.record.note(|| Note::AlreadyPlanned(deed));
            return id;
        }
        if self.state.plans[subject].len() >= MAX_PLANS {
            self.drop_plan(subject, 0, Dropped::GivenUp);
        }
        if verb.preparing_occupies && subject != ActorId::FATE {
            self.occupy(program, subject, deed.minute);
        }
        self.stir(program, deed.verb, deed.minute);
        let id = self.new_plan_id(subject);
        if verb.at_once && !matches!(origin, Origin::Opening | Origin::Ending) {
            self.at_once.push_back((subject, id));
        }
        let plans = &mut self.state.plans[subject];
        push_in_place(plans, || Plan { id, deed, origin });
        self.record.note(|| Note::Planned(plans[plans.len() - 1].clone()));
        id
    }

    #[inline(always)]
    pub(super) fn new_plan_id(&mut self, subject: ActorId) -> PlanId {
        self.disturb();
        self.busy.insert(subject);
        self.plans_made += 1;
        PlanId::new(self.plans_made - 1)
    }

    pub(super) fn position_of(&self, actor: ActorId, plan: PlanId) -> Option<usize> {
        self.state.plans[actor].binary_search_by_key(&plan, |plan| plan.id).ok()
    }

    pub(super) fn drop_plan(&mut self, actor: ActorId, position: usize, why: Dropped) {
        self.disturb();
        let plan = self.state.plans[actor].remove(position);
        self.record.note(|| Note::PlanDropped(plan, why));
    }

    pub(super) fn occupy(&mut self, program: &Program, actor: ActorId, until: u32) {
        let occupied = &mut self.state.facts.actors[actor].occupied_until;
        *occupied = if program.world().settings.cuts_occupation_short {
            until
        } else {
            until.max(*occupied)
        };
    }

    /// Keeps the story from counting as quiet before a minute, unless the Verb is mere travel.
    pub(super) fn stir(&mut self, program: &Program, verb: VerbId, until: u32) {
        if ![program.rules.departure, program.rules.arrival].contains(&Some(verb)) {
            self.quiet_from = self.quiet_from.max(until);
        }
    }

    /// Goes on through an Actor's Plans, oldest first, and performs the next that she can.
    #[inline(always)]
    pub(super) fn perform_next_plan(
        &mut self,
        program: &Program,
        Walk { actor, mut next, .. }: Walk,
    ) -> Option<EventId> {
        loop {
            let plans = &self.state.plans[actor];
            // Mostly it is the first, or there is none.
            let position = match plans.first()?.id < next {
                true => plans.partition_point(|plan| plan.id < next),
                false => 0,
            };
            let plan = plans.get(position)?;
            next = PlanId::new(plan.id.index() + 1);
            let takes_the_turn =
                !program.verbs[plan.deed.verb].in_passing && plan.origin != Origin::Ending;
            if plan.deed.minute > self.now()
                || (takes_the_turn && self.tallies[actor].last_deed_minute == Some(self.now()))
            {
                continue;
            }
            self.walk_of(actor)?.next = next;
            if let Some(event) = self.try_plan(program, actor, position) {
                return Some(event);
            }
        }
    }

    pub(super) fn perform_at_once(&mut self, program: &Program) -> Option<Step> {
        let (actor, plan) = self.at_once.pop_front()?;
        let position = self.position_of(actor, plan)?;
        let is_free = if self.is_last_turn() {
            actor == ActorId::FATE
        } else {
            self.state.facts.is_free(actor)
        };
        let is_due = self.state.plans[actor][position].deed.minute <= self.now();
        (is_free && is_due).then(|| self.try_plan(program, actor, position))?.map(Step::Event)
    }

    /// Performs a due Plan, or drops it, or leaves it waiting.
    pub(super) fn try_plan(
        &mut self,
        program: &Program,
        actor: ActorId,
        position: usize,
    ) -> Option<EventId> {
        let plan = &self.state.plans[actor][position];
        let (id, verb) = (plan.id, &program.verbs[plan.deed.verb]);
        let (now, deadline) = (self.now(), plan.deed.minute.saturating_add(verb.waits));
        let this = Value::Plan(PlanRef::new(actor, position));
        self.record.note(|| Note::PlanTried(actor, id));
        let (facts, deed, audience) =
            (&self.state.facts, &plan.deed, program.audience_of(&plan.deed));
        let stage = program.venue(facts, deed);
        let is_kept_from_it = now > deadline
            || verb.travel != Travel::Stays && barrier(program, facts, deed).is_some()
            || audience.unmet(program, facts, deed, stage).is_some()
            || audience.only_if.is_some()
                && !self.think(program, actor, this, |it| it.meets_condition(audience, stage));
        if is_kept_from_it {
            if now >= deadline {
                self.drop_plan(actor, position, Dropped::GivenUp);
            }
            return None;
        }
        if verb.abort_if.is_some()
            && self.think(program, actor, this, |machine| machine.holds(&verb.abort_if))
        {
            self.drop_plan(actor, position, Dropped::Aborted);
            return None;
        }
        if self.runs_away(program, &self.state.plans[actor][position].deed) {
            self.cut_short();
            return None;
        }
        let plans = &mut self.state.plans[actor];
        let plan = if position + 1 == plans.len() { plans.pop()? } else { plans.remove(position) };
        Some(self.perform(program, plan, stage))
    }
}

impl Machine<'_> {
    /// What keeps the due Plan called `this` from being performed where its Subject is.
    pub(super) fn obstacle(&mut self) -> Option<Waiting> {
        let (program, facts, deed) = (self.program, self.facts, self.planned_deed()?);
        barrier(program, facts, deed)
            .or_else(|| self.unmet_audience(program.venue(facts, deed)).map(Waiting::Audience))
    }
}

/// What keeps a deed's Subject from setting out or coming in.
#[inline(never)]
fn barrier(program: &Program, facts: &Facts, deed: &Deed) -> Option<Waiting> {
    let (verb, subject) = (&program.verbs[deed.verb], &facts.actors[deed.subject]);
    let closed = |stage: StageId| (!facts.stages[stage].open).then_some(Waiting::DoorClosed(stage));
    match verb.travel {
        Travel::Departs | Travel::GoesOffstage if subject.stays_put => Some(Waiting::StaysPut),
        Travel::Departs if subject.journey.is_some_and(|it| it.due > facts.minute) => {
            Some(Waiting::OnTheWay)
        }
        Travel::Departs => closed(subject.stage).or_else(|| {
            let leg = facts.scene()?.first_leg(program, deed.subject, program.destination(deed)?);
            leg.err().map(Waiting::Barred)
        }),
        Travel::Arrives => program.destination(deed).and_then(closed),
        Travel::Stays | Travel::GoesOffstage => None,
    }
}
