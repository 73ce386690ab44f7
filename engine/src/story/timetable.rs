//! Keeping appointments: who is due, whether she goes, her deed, and how it turned out.
//!
//! Shortly before its time a row becomes a [`Booking`] for each Actor whom it names.
//! `punctuality` gets her there.

use super::decisions::Decision;
use super::{Agent, Story, StoryState};
use crate::clock::Minute;
use crate::ids::{ActorId, AppointmentId, OptionId, PlanId, StageId};
use crate::in_place::clone_in_place;
use crate::program::{AppointmentRule, Program};
use crate::record::{Attendance, Attended, Dropped, Due, Note, Weighed};
use crate::state::{Ending, Facts, Origin, Plan, Sentence, Words};
use crate::value::Value;

/// A story stops once it has settled this many appointments, each Actor's counting as one.
pub const MAX_APPOINTMENTS: usize = 1_000_000;

/// The appointments that are near, or under way.
#[derive(Debug, Default)]
pub(super) struct Schedule {
    /// The rows that start before this minute have been booked.
    pub booked_until: Minute,
    /// The rows to come whose `who` may yet change, with their times.
    pub unsettled: Vec<(AppointmentId, Minute)>,
    /// In order of Actor, then time, then row.
    pub bookings: Vec<Booking>,
}

clone_in_place!(Schedule { booked_until; unsettled, bookings });

#[derive(Clone, Copy, Debug)]
pub(super) struct Booking {
    pub due: Due,
    /// Whether its Stage script need not run again.
    pub has_stage: bool,
    pub progress: BookingStatus,
    pub arrived: Option<Minute>,
    pub plan: Option<PlanId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BookingStatus {
    /// It is not yet time to set out.
    ToCome,
    /// It was time, and she need not go.
    Excused,
    UnderWay,
    /// She has kept it, and stays until its end.
    Kept,
}

impl Booking {
    pub fn key(&self) -> (ActorId, Minute, AppointmentId) {
        (self.due.actor, self.due.at, self.due.row)
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.progress, BookingStatus::UnderWay | BookingStatus::Kept)
    }

    fn is_there(&self, facts: &Facts) -> bool {
        let (actor, stage) = (self.due.actor, self.due.stage);
        actor == ActorId::FATE || stage.is_none_or(|stage| facts.actors[actor].stage == stage)
    }

    /// Its deed, if it is time for that and it has not been planned.
    fn deed_to_plan(&self, program: &Program, now: Minute) -> Option<OptionId> {
        let is_due =
            self.progress == BookingStatus::UnderWay && self.due.at <= now && self.plan.is_none();
        program.timetable.rows[self.due.row].deed.filter(|_| is_due)
    }
}

impl Schedule {
    pub fn of(&self, actor: ActorId) -> &[Booking] {
        let from = &self.bookings[self.bookings.partition_point(|it| it.due.actor < actor)..];
        &from[..from.iter().take_while(|it| it.due.actor == actor).count()]
    }

    /// The appointment that a Plan is for.
    pub fn due_for(&self, plan: &Plan) -> Option<Due> {
        let Origin::Appointment(_) = plan.origin else { return None };
        Some(self.of(plan.sentence.subject).iter().find(|it| it.plan == Some(plan.id))?.due)
    }
}

impl Story {
    /// Whom a row names as things stand, and on which Stage it wants each of them.
    pub fn expected_at(&self, row: AppointmentId) -> Vec<(ActorId, Option<StageId>)> {
        let rule = &self.program.timetable.rows[row];
        let who = || self.peek_as(ActorId::FATE, |it| it.actors_due(rule));
        let stage =
            |me| (me, rule.fixed_stage.or_else(|| self.peek_as(me, |it| it.stage_due(rule))));
        rule.fixed_actors.clone().unwrap_or_else(who).into_iter().map(stage).collect()
    }

    /// The appointments that an Actor has yet to keep: those under way, and those that are near and have no condition.
    pub fn appointments(&self, actor: ActorId) -> impl Iterator<Item = Due> {
        let is_certain = |it: &&Booking| {
            it.progress == BookingStatus::UnderWay
                || it.progress == BookingStatus::ToCome
                    && self.program.timetable.rows[it.due.row].only_if.is_none()
        };
        self.run.agenda.schedule.of(actor).iter().filter(is_certain).map(|it| it.due)
    }
}

impl StoryState {
    /// At the start of a minute, books the rows that are near, and plans the deeds that are due.
    #[inline(never)]
    pub(super) fn begin_appointments(&mut self, program: &Program) {
        let now = self.now();
        self.book_rows(program);
        self.update_bookings(|run, booking| {
            if booking.due.at > now {
                return true;
            }
            if booking.progress == BookingStatus::ToCome {
                run.find_stage(program, booking);
                run.commit(program, booking);
            }
            let actor = booking.due.actor;
            match booking.deed_to_plan(program, now) {
                Some(_) if run.is_player(actor) => {
                    run.busy.insert(actor);
                    if booking.due.at == now {
                        run.agenda.player_waits_until = 0;
                    }
                }
                Some(deed) if let Some(words) = run.words_for(program, actor, deed) => {
                    run.plan_deed(program, booking, words)
                }
                _ => {}
            }
            booking.is_under_way()
        });
    }

    /// Whether this is Fate's turn in the story's first minute.
    #[inline]
    pub(super) fn is_opening_turn(&self, actor: ActorId) -> bool {
        actor == ActorId::FATE && self.now() == 0
    }

    /// Has the deeds that are due at the very start done at once, so that nobody can leave before them.
    #[cold]
    pub(super) fn hasten_opening_deeds(&mut self) {
        let agenda = &mut *self.agenda;
        let to_do =
            agenda.schedule.bookings.iter().filter(|it| it.progress == BookingStatus::UnderWay);
        agenda.at_once.extend(to_do.filter_map(|it| Some((it.due.actor, it.plan?))));
    }

    /// Before the Travel Cycle, notes who has come, ends what is over, and sends off those who must go.
    #[inline(never)]
    pub(super) fn continue_appointments(&mut self, program: &Program) {
        let now = self.now();
        self.update_bookings(|run, booking| {
            let Due { actor, at, until, row, .. } = booking.due;
            if booking.progress == BookingStatus::ToCome {
                run.find_stage(program, booking);
                // The player is asked in the next minute, and leaves in the one after.
                let latest = if run.is_player(actor) { at - 2 } else { at };
                let is_time_to_go = |to| run.soonest_arrival(program, actor, to) >= latest;
                if booking.due.stage.is_some_and(is_time_to_go) {
                    run.commit(program, booking);
                }
            }
            if at <= now && booking.arrived.is_none() && booking.is_there(&run.state.facts) {
                booking.arrived = Some(now);
                if program.timetable.rows[row].deed.is_none() {
                    booking.progress = BookingStatus::Kept;
                    run.record_attendance(booking.due, booking.arrived, Attended::Kept);
                }
            }
            if now >= until && booking.progress == BookingStatus::UnderWay {
                if let Some(position) = booking.plan.and_then(|plan| run.position_of(actor, plan)) {
                    run.drop_plan(program, actor, position, Dropped::GivenUp);
                }
                let result = booking.arrived.map_or(Attended::Missed, |_| Attended::Undone);
                run.record_attendance(booking.due, booking.arrived, result);
            }
            now < until
        });
    }

    /// Keeps the bookings for which `update` returns true.
    fn update_bookings(&mut self, mut update: impl FnMut(&mut Self, &mut Booking) -> bool) {
        let mut bookings = std::mem::take(&mut self.agenda.schedule.bookings);
        bookings.retain_mut(|booking| update(self, booking));
        self.agenda.schedule.bookings = bookings;
    }

    fn book_rows(&mut self, program: &Program) {
        let (now, timetable) = (self.now(), &program.timetable);
        let schedule = &mut self.agenda.schedule;
        let mut rows = std::mem::take(&mut schedule.unsettled);
        for at in schedule.booked_until.max(now)..=now + timetable.notice {
            rows.extend(timetable.starting_at(at).into_iter().map(|row| (row, at)));
            schedule.booked_until = at + 1;
        }
        if rows.is_empty() {
            return;
        }
        rows.retain(|&(row, at)| {
            let (rule, draws) = (&timetable.rows[row], self.draws[ActorId::FATE]);
            let actors = self.actors_due(program, rule);
            let is_fixed = rule.fixed_actors.is_some();
            self.book(rule, row, at, &actors);
            // Asking again would give everyone a chance in each minute.
            !is_fixed && self.draws[ActorId::FATE] == draws && at > now
        });
        self.agenda.schedule.unsettled = rows;
    }

    /// Makes a row's bookings those of some Actors, apart from any who have set out.
    fn book(&mut self, rule: &AppointmentRule, row: AppointmentId, at: Minute, actors: &[ActorId]) {
        let bookings = &mut self.agenda.schedule.bookings;
        if rule.fixed_actors.is_none() {
            bookings.retain(|it| {
                (it.due.row, it.due.at) != (row, at)
                    || it.progress != BookingStatus::ToCome
                    || actors.binary_search(&it.due.actor).is_ok()
            });
        }
        for &actor in actors {
            let Err(position) = bookings.binary_search_by_key(&(actor, at, row), Booking::key)
            else {
                continue;
            };
            let due = Due { row, actor, at, until: at + rule.length, stage: rule.fixed_stage };
            let has_stage = rule.stage.is_none() || rule.fixed_stage.is_some();
            let booking = Booking {
                due,
                has_stage,
                progress: BookingStatus::ToCome,
                arrived: None,
                plan: None,
            };
            bookings.insert(position, booking);
        }
    }

    pub(super) fn actors_due(&mut self, program: &Program, rule: &AppointmentRule) -> Vec<ActorId> {
        self.run_quietly(program, ActorId::FATE, |agent| agent.actors_due(rule))
    }

    pub(super) fn stage_due(&mut self, program: &Program, due: Due) -> Option<StageId> {
        self.run_quietly(program, due.actor, |agent| {
            agent.stage_due(&program.timetable.rows[due.row])
        })
    }

    fn find_stage(&mut self, program: &Program, booking: &mut Booking) {
        if !booking.has_stage {
            let draws = self.draws[booking.due.actor];
            booking.due.stage = self.stage_due(program, booking.due);
            booking.has_stage = self.draws[booking.due.actor] != draws;
        }
    }

    /// Runs scripts that are asked in each minute, and so would drown an explanation.
    pub(super) fn run_quietly<T>(
        &mut self,
        program: &Program,
        me: ActorId,
        work: impl FnOnce(&mut Agent<'_>) -> T,
    ) -> T {
        self.run_as(program, me, Value::None, |agent| agent.without_notes(work))
    }

    /// Asks a row's condition, and says whether the Actor is to keep it. If not, records why.
    pub(super) fn is_called_for(&mut self, program: &Program, due: Due) -> bool {
        let rule = &program.timetable.rows[due.row];
        self.record.note(|| Note::AppointmentTried(due));
        let holds = rule.only_if.is_none()
            || self.run_as(program, due.actor, Value::None, |agent| agent.holds(&rule.only_if));
        let is_lost = rule.stage.is_some() && due.stage.is_none();
        if !holds || is_lost {
            let result = if holds { Attended::NoStage } else { Attended::Excused };
            self.record_attendance(due, None, result);
        }
        holds && !is_lost
    }

    fn commit(&mut self, program: &Program, booking: &mut Booking) {
        let is_called_for = self.is_called_for(program, booking.due);
        booking.progress =
            if is_called_for { BookingStatus::UnderWay } else { BookingStatus::Excused };
        if is_called_for && self.is_player(booking.due.actor) {
            self.agenda.player_waits_until = 0;
            // Her menu offers only the places that she knows of.
            if let Ok(stage) = self.state.facts.thing(booking.due.stage.into()) {
                self.state.facts.opinions.set_knows(booking.due.actor, stage, true);
            }
        }
    }

    pub(super) fn record_attendance(
        &mut self,
        due: Due,
        arrived: Option<Minute>,
        result: Attended,
    ) {
        let attendance = Attendance { due, arrived, result, events: self.state.history.len() };
        self.record.attendance.push(attendance);
        if self.record.attendance.len() >= MAX_APPOINTMENTS {
            self.state.ending.get_or_insert(Ending::Limit);
        }
        self.record.note(|| Note::Attended(attendance));
    }

    /// The words that an Actor's scripts pick for a row's deed, if it can be completed.
    pub(super) fn words_for(
        &mut self,
        program: &Program,
        actor: ActorId,
        deed: OptionId,
    ) -> Option<Words> {
        self.run_quietly(program, actor, |agent| {
            let is_valid = matches!(agent.weigh(deed), Weighed::Inclination(_));
            is_valid.then(|| std::mem::take(&mut agent.scratch.draft.words))
        })
    }

    fn plan_deed(&mut self, program: &Program, booking: &mut Booking, words: Words) {
        let Due { actor: subject, row, .. } = booking.due;
        let Some(verb) = program.timetable.rows[row].deed.and_then(|it| program.verb_of(it)) else {
            return;
        };
        let sentence = Sentence { subject, verb, words, minute: self.now(), cause: None };
        let plan =
            Plan { id: self.new_plan_id(subject), sentence, origin: Origin::Appointment(row) };
        booking.plan = Some(plan.id);
        self.record.note(|| Note::Planned(plan.clone()));
        self.push_plan(program, plan);
    }

    /// Notes that the Plan for an appointment is about to be performed.
    #[inline(never)]
    pub(super) fn keep_appointment(&mut self, plan: PlanId) {
        let (now, bookings) = (self.now(), &mut self.agenda.schedule.bookings);
        let Some(booking) = bookings.iter_mut().find(|it| it.plan == Some(plan)) else { return };
        booking.progress = BookingStatus::Kept;
        let (due, arrived) = (booking.due, *booking.arrived.get_or_insert(now));
        self.record_attendance(due, Some(arrived), Attended::Kept);
    }

    /// The deeds that the Timetable now offers the player.
    pub(super) fn deeds_on_offer(
        &self,
        program: &Program,
        player: ActorId,
    ) -> impl Iterator<Item = OptionId> {
        let (now, bookings) = (self.now(), self.agenda.schedule.of(player));
        bookings.iter().filter_map(move |it| it.deed_to_plan(program, now))
    }

    /// Plans the deed that the player has chosen, if it is an appointment's. Says whether it was.
    pub(super) fn choose_deed(
        &mut self,
        program: &Program,
        actor: ActorId,
        decision: &Decision,
    ) -> bool {
        let (now, bookings) = (self.now(), &self.agenda.schedule.bookings);
        let is_hers = |it: &Booking| {
            it.due.actor == actor && it.deed_to_plan(program, now) == Some(decision.option)
        };
        let Some(position) = bookings.iter().position(is_hers) else { return false };
        let mut booking = bookings[position];
        self.plan_deed(program, &mut booking, decision.words.clone());
        self.agenda.schedule.bookings[position] = booking;
        true
    }
}

impl Agent<'_> {
    /// Whom a row names, by Priority.
    fn actors_due(&mut self, rule: &AppointmentRule) -> Vec<ActorId> {
        let first = self.scratch.candidates.len();
        match rule.who.as_ref().and_then(|who| self.answer(who)) {
            Some(word) if word.is_word() => self.scratch.candidates.push(word),
            Some(list) => self.push_words_of(list),
            None => {}
        }
        let mut actors: Vec<_> =
            self.scratch.candidates.drain(first..).flat_map(|it| it.actor()).collect();
        actors.sort_unstable();
        actors.dedup();
        actors
    }

    /// Where a row wants `me`, if it names a Stage.
    fn stage_due(&mut self, rule: &AppointmentRule) -> Option<StageId> {
        self.answer(rule.stage.as_ref()?)?.value().stage().ok()
    }
}
