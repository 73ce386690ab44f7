//! Finding the Plans that can be performed, and turning them into Events.

use super::clock::ActionTurn;
use super::{Agent, Step, StoryState, Waiting};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, PlanId, StageId};
use crate::program::Program;
use crate::record::{Dropped, Note};
use crate::script::EventAccess;
use crate::state::{Ending, Facts, Origin, Plan, Sentence};
use crate::value::{PlanRef, Value};
use crate::world::Travel;

impl StoryState {
    /// Goes on through an Actor's Plans, oldest first, and performs the next that she can.
    pub(super) fn perform_next_plan(
        &mut self,
        program: &Program,
        ActionTurn { actor, mut next, .. }: ActionTurn,
    ) -> Option<EventId> {
        let now = self.now();
        let has_acted = self.agenda.actors[actor].last_sentence_minute == Some(now);
        loop {
            let position = self.next_plan(actor, next, |sentence| {
                let verb = &program.verbs[sentence.verb];
                let is_expiring = now >= sentence.minute.saturating_add_unsigned(verb.waits);
                sentence.minute <= now
                    && (verb.in_passing || !has_acted || self.is_last_turn())
                    && (is_expiring || !is_blocked(program, &self.state.facts, sentence))
            })?;
            let plan = &self.state.plans[actor][position];
            next = PlanId::new(plan.id.index() + 1);
            let takes_the_turn =
                !program.verbs[plan.sentence.verb].in_passing && plan.origin != Origin::Ending;
            if plan.sentence.minute > now || (takes_the_turn && has_acted) {
                continue;
            }
            self.action_turn_of(actor)?.next = next;
            if let Some(event) = self.try_plan(program, actor, position) {
                return Some(event);
            }
        }
    }

    pub(super) fn perform_at_once(&mut self, program: &Program) -> Option<Step> {
        let (actor, plan) = self.agenda.at_once.pop_front()?;
        let position = self.position_of(actor, plan)?;
        let is_free = if self.is_last_turn() {
            actor == ActorId::FATE
        } else {
            self.state.facts.is_free(actor)
                || (self.state.plans[actor][position].origin == Origin::Intended
                    && self.may_interrupt(program, actor))
        };
        let is_due = self.state.plans[actor][position].sentence.minute <= self.now();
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
        let (id, verb) = (plan.id, &program.verbs[plan.sentence.verb]);
        let (now, mut deadline) =
            (self.now(), plan.sentence.minute.saturating_add_unsigned(verb.waits));
        let this = Value::Plan(PlanRef::new(actor, position));
        self.record.note(|| Note::PlanTried(actor, id));
        let (facts, sentence) = (&self.state.facts, &plan.sentence);
        let (audience, mut stage) = (program.audience_of(sentence), program.venue(facts, sentence));
        let is_appointment = matches!(plan.origin, Origin::Appointment(_));
        if is_appointment {
            // The Timetable gives it up at its end.
            deadline = Minute::MAX;
            match self.agenda.schedule.due_for(plan).and_then(|due| due.stage) {
                Some(wanted) if actor == ActorId::FATE => stage = wanted,
                Some(wanted) if wanted != facts.actors[actor].stage => return None,
                _ => {}
            }
        }
        let must_wait = now > deadline
            || is_blocked(program, facts, sentence)
            || audience.only_if.is_some()
                && !self.run_as(program, actor, this, |it| it.meets_condition(audience, stage));
        if must_wait {
            if now >= deadline {
                self.drop_plan(program, actor, position, Dropped::GivenUp);
            }
            return None;
        }
        if let Some(earlier) = self.repeated_by(program, &self.state.plans[actor][position]) {
            if self.is_player(actor) {
                self.state.found_done.push((actor, earlier));
                self.tell_player_of_repeat(actor, position);
            }
            self.drop_plan(program, actor, position, Dropped::Repeats(earlier));
            return None;
        }
        if verb.abort_if.is_some()
            && self.run_as(program, actor, this, |agent| agent.holds(&verb.abort_if))
        {
            self.drop_plan(program, actor, position, Dropped::Aborted);
            return None;
        }
        if self.runs_away(program, &self.state.plans[actor][position].sentence) {
            self.stop_at_limit();
            return None;
        }
        if is_appointment {
            self.keep_appointment(id);
        }
        let plan = self.remove_plan(program, actor, position);
        Some(self.perform(program, plan, stage))
    }

    /// Enters an Event in the history, runs its Consequences and begins its Reaction Cycle.
    pub(super) fn perform(
        &mut self,
        program: &Program,
        Plan { id, mut sentence, origin }: Plan,
        stage: StageId,
    ) -> EventId {
        let (now, subject, verb_id) = (self.now(), sentence.subject, sentence.verb);
        let verb = &program.verbs[verb_id];
        let has_senses = self.state.facts.layout.is_some();
        let door_steps = has_senses.then(|| self.cut_to_first_leg(program, &mut sentence));
        sentence.minute = now;
        self.observe(program);
        let event = self.state.history.enter(sentence, stage, origin);
        self.record.note(|| Note::Performed(id, event));
        if self.is_past_limit(program) {
            self.state.ending.get_or_insert(Ending::Limit);
        }
        if !verb.in_passing {
            self.agenda.actors[subject].last_sentence_minute = Some(now);
        }
        if let Some(turn) = self.action_turn_of(subject) {
            turn.is_idle = verb.in_passing;
        }

        let exposed = door_steps.and_then(|steps| {
            let exposed = self.update_exposure(program, event, None);
            steps.into_iter().for_each(|step| self.apply(program, step, Some(event)));
            exposed
        });
        // Consequences read the whole of each Event, whatever their Subject perceived of it.
        self.scratch.event_access = EventAccess::All;
        self.run_effects(program, subject, Some(event), &verb.consequences);
        self.scratch.event_access = EventAccess::Perceived;
        match verb.travel {
            Travel::Stays => {}
            Travel::Departs => self.set_out(program, event),
            Travel::GoesOffstage => self.move_actor(program, subject, StageId::NOWHERE),
            Travel::Arrives => self.come_in(program, subject, stage),
        }
        let done = now.saturating_add_unsigned(verb.takes);
        let arrives = self.state.facts.actors[subject].journey.map_or(0, |journey| journey.due);
        self.occupy(program, subject, done.max(arrives));
        self.agenda.activity.add_sentence(program, verb_id, done);
        self.begin_cycle(program, event, exposed);
        self.narrate(program, event);
        if verb.conversation.is_some() && now >= 0 {
            self.await_conversation(event);
        }
        event
    }
}

impl Agent<'_> {
    /// What keeps the due Plan called `this` from being performed where its Subject is.
    pub(super) fn obstacle(&mut self) -> Option<Waiting> {
        let (program, facts, sentence) = (self.program, self.facts, self.planned_sentence()?);
        barrier(program, facts, sentence)
            .or_else(|| self.unmet_audience(program.venue(facts, sentence)).map(Waiting::Audience))
    }
}

/// Whether a deed must wait, as far as can be told without running a script.
#[inline(always)]
fn is_blocked(program: &Program, facts: &Facts, sentence: &Sentence) -> bool {
    let stage = program.venue(facts, sentence);
    program.verbs[sentence.verb].travel != Travel::Stays
        && barrier(program, facts, sentence).is_some()
        || program.audience_of(sentence).unmet(program, facts, sentence, stage).is_some()
}

/// What keeps a deed's Subject from setting out or coming in.
#[inline(never)]
fn barrier(program: &Program, facts: &Facts, sentence: &Sentence) -> Option<Waiting> {
    let (verb, subject) = (&program.verbs[sentence.verb], &facts.actors[sentence.subject]);
    let closed = |stage: StageId| (!facts.stages[stage].open).then_some(Waiting::DoorClosed(stage));
    match verb.travel {
        Travel::Departs | Travel::GoesOffstage if subject.stays_put => Some(Waiting::StaysPut),
        Travel::Departs if subject.journey.is_some_and(|it| it.due > facts.minute) => {
            Some(Waiting::OnTheWay)
        }
        Travel::Departs => closed(subject.stage).or_else(|| {
            let leg =
                program.first_leg(facts.space()?, sentence.subject, program.destination(sentence)?);
            leg.err().map(Waiting::Barred)
        }),
        Travel::Arrives => program.destination(sentence).and_then(closed),
        Travel::Stays | Travel::GoesOffstage => None,
    }
}
