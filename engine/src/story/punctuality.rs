//! Getting to appointments on time: which one an Actor heads for, and how long the way takes.

use super::StoryState;
use super::timetable::{Booking, BookingStatus};
use crate::clock::Minute;
use crate::ids::{ActorId, StageId};
use crate::program::Program;
use crate::record::Due;

impl StoryState {
    /// The appointment that decides where an Actor should be. One holds her until it starts, or
    /// until its end if the author gave that. Then it gives way to any later one that is under way.
    pub(super) fn appointment_to_keep(&self, program: &Program, actor: ActorId) -> Option<Due> {
        let bookings = self.agenda.schedule.of(actor).iter();
        let dues =
            bookings.filter(|it| it.is_under_way() && it.due.stage.is_some()).map(|it| it.due);
        let holds = |due: &Due| {
            self.now() < if program.timetable.rows[due.row].has_end { due.until } else { due.at }
        };
        dues.clone().find(holds).or_else(|| dues.rev().max_by_key(|due| due.at))
    }

    /// Whether going to a Stage now would make an Actor late for an appointment.
    pub(super) fn would_be_late(
        &mut self,
        program: &Program,
        actor: ActorId,
        by_way_of: StageId,
    ) -> bool {
        (0..self.agenda.schedule.of(actor).len()).any(|position| {
            let Booking { due: Due { row, at, stage, .. }, progress, .. } =
                self.agenda.schedule.of(actor)[position];
            let there = self.soonest_arrival(program, actor, by_way_of);
            let is_late = |stage| {
                let onward = if stage == by_way_of {
                    0
                } else {
                    program.leg_minutes(program.distance(by_way_of, stage))
                };
                there.saturating_add_unsigned(onward) > at
            };
            progress == BookingStatus::ToCome
                && stage.is_some_and(is_late)
                && self.run_quietly(program, actor, |it| {
                    it.holds(&program.timetable.rows[row].only_if)
                })
        })
    }

    /// The minute at which an Actor would be on a Stage if she went there as soon as she is free to.
    pub(super) fn soonest_arrival(&self, program: &Program, actor: ActorId, to: StageId) -> Minute {
        let (facts, now) = (&self.state.facts, self.now());
        let state = &facts.actors[actor];
        let (from, free) = state.journey.map_or((state.stage, now), |it| (it.to, it.due.max(now)));
        if from == to || actor == ActorId::FATE {
            return now;
        }
        let distance = |from, to| program.distance(from, to);
        let route = facts.space().and_then(|space| space.routes(actor, distance).to(to));
        let (minutes, legs) = route.map_or((distance(from, to), 1), |it| (it.minutes, it.legs));
        let pause = program.rules.arrival.map_or(0, |verb| program.verbs[verb].takes);
        let stops =
            (legs - 1).saturating_mul(program.arrival_minutes.unwrap_or(0).saturating_add(pause));
        let journey = program.leg_minutes(minutes).saturating_add(stops).max(legs);
        free.saturating_add_unsigned(journey)
    }
}

impl Program {
    /// The minutes from setting out to coming in, over a distance.
    fn leg_minutes(&self, distance: u32) -> u32 {
        let departing = self.rules.departure.map_or(0, |verb| self.verbs[verb].takes);
        distance.saturating_add(self.arrival_minutes.unwrap_or(0)).max(departing).max(1)
    }
}
