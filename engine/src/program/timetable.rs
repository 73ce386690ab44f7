//! The Timetable, compiled, and the rows that cannot both be kept.

use std::sync::Arc;

use super::builder::Builder;
use super::{OptionRule, Problem, Program, RoleRule};
use crate::clock::{DAY, Minute};
use crate::grammar::plural;
use crate::ids::{ActorId, AppointmentId, OptionId, RoleId, StageId, VerbId};
use crate::let_scripts;
use crate::script::Script;
use crate::world::{Appointment, Field, FieldPath, ItemKind};

/// A row is looked at no less than this long before its time, so that the player has notice.
const LEAST_NOTICE: Minute = 15;

/// How many times rows may come before the start.
const MAX_BACKSTORY: i32 = 100_000;

#[derive(Debug, Default)]
pub(crate) struct Timetable {
    pub rows: Vec<AppointmentRule>,
    /// The rows that come once, by their moment, and the daily ones, by their minute of the day.
    once: Vec<(Minute, AppointmentId)>,
    daily: Vec<(Minute, AppointmentId)>,
    /// How long before its time a row could affect where anyone goes.
    pub notice: Minute,
}

#[derive(Debug)]
pub(crate) struct AppointmentRule {
    /// When it first comes, unless a problem with its times or its Verb rules it out.
    pub at: Option<Minute>,
    pub length: Minute,
    /// Whether the author gave its end, so that no later row calls her away sooner.
    pub has_end: bool,
    pub daily: bool,
    pub who: Option<Script>,
    pub stage: Option<Script>,
    pub only_if: Option<Script>,
    /// Its Verb and words. As an Option, the deed is completed and offered like any other.
    pub deed: Option<OptionId>,
    /// What `who` and `stage` give, if that never changes.
    pub fixed_actors: Option<Vec<ActorId>>,
    pub fixed_stage: Option<StageId>,
}

impl Timetable {
    /// The rows that start at a moment, in the author's order.
    pub fn starting_at(&self, minute: Minute) -> Vec<AppointmentId> {
        let lists = [(&self.once, minute), (&self.daily, minute.rem_euclid(DAY))];
        let rows = lists.into_iter().flat_map(|(list, key)| {
            let from = list.partition_point(|it| it.0 < key);
            list[from..].iter().take_while(move |it| it.0 == key).map(|it| it.1)
        });
        let mut rows: Vec<_> = rows.filter(|&row| self.rows[row].at <= Some(minute)).collect();
        rows.sort_unstable();
        rows
    }

    /// The first moment, from one on, at which a row starts.
    pub fn next_start(&self, from: Minute) -> Option<Minute> {
        let once = self.once.get(self.once.partition_point(|it| it.0 < from)).map(|it| it.0);
        let daily = self.daily.iter().filter_map(|&(_, row)| {
            let first = self.rows[row].at?;
            Some(if first >= from {
                first
            } else {
                from + (first - from.rem_euclid(DAY)).rem_euclid(DAY)
            })
        });
        daily.chain(once).min()
    }

    /// When the last row that is not daily starts.
    pub fn last_start(&self) -> Option<Minute> {
        self.once.last().map(|it| it.0)
    }
}

impl Program {
    /// Each row of the Timetable that has a Verb, and that Verb.
    pub fn scheduled_verbs(&self) -> impl Iterator<Item = (FieldPath, VerbId)> {
        let deeds = self.timetable.rows.iter().filter_map(|row| row.deed);
        deeds.filter_map(|deed| Some((self.option_path(deed), self.verb_of(deed)?)))
    }
}

fn place_of(row: AppointmentId, field: Field) -> FieldPath {
    ItemKind::Appointment.at(row.index()).field(field)
}

impl Builder<'_> {
    /// This must come after all other Roles and Options, since the rows' own are left out of
    /// [`Program::role_ids`] and [`Program::option_ids`].
    pub(super) fn timetable(&mut self, rows: &[Arc<Appointment>], distances: &[u32]) -> Timetable {
        if rows.is_empty() {
            return Timetable::default();
        }
        let ids = AppointmentId::up_to(rows.len());
        let mut rows: Vec<_> =
            ids.clone().zip(rows).map(|(id, row)| self.appointment(id, row)).collect();
        self.limit_backstory(&mut rows);
        let (mut once, mut daily) = (Vec::new(), Vec::new());
        for (id, row) in ids.zip(&rows) {
            match row.at {
                Some(at) if row.daily => daily.push((at.rem_euclid(DAY), id)),
                Some(at) => once.push((at, id)),
                None => {}
            }
        }
        once.sort_unstable();
        daily.sort_unstable();
        self.check_conflicts(&rows, distances);
        // She must not set out on an errand from which she could not be back.
        let legs = 1 + self.world.stages.iter().filter(|stage| stage.inner).count() as u64;
        let leg = u64::from(distances.iter().copied().max().unwrap_or(0)) + self.leg_overhead();
        let notice = (2 * legs * leg).min(DAY as u64) as Minute;
        Timetable { rows, once, daily, notice: notice.max(LEAST_NOTICE) }
    }

    /// Leaves out the rows that would take the backstory past its limit.
    fn limit_backstory(&mut self, rows: &mut [AppointmentRule]) {
        let mut total = 0;
        for (id, row) in AppointmentId::up_to(rows.len()).zip(rows) {
            let Some(at) = row.at.filter(|&at| at < 0) else { continue };
            let times = if row.daily { -at.div_euclid(DAY) } else { 1 };
            if total + times <= MAX_BACKSTORY {
                total += times;
                continue;
            }
            row.at = None;
            let message = format!(
                "with this row the backstory has more than {MAX_BACKSTORY} appointments, counting each day's"
            );
            self.error(place_of(id, Appointment::at), message).hint("Start the daily ones later.");
        }
    }

    /// The most that departing and arriving can add to the distance.
    fn leg_overhead(&self) -> u64 {
        let settings = &self.world.settings;
        let verbs = [&settings.departure, &settings.arrival].map(|name| self.world.verb(name));
        let minutes =
            verbs.into_iter().flatten().flat_map(|it| [it.takes, it.prepare.unwrap_or(0)]);
        1 + minutes.map(u64::from).sum::<u64>()
    }

    fn appointment(&mut self, id: AppointmentId, row: &Appointment) -> AppointmentRule {
        let_scripts!(Appointment { who, stage, words, only_if } = row);
        let place = |field| place_of(id, field);
        self.time(place(Appointment::at), &row.at, row.day);
        if let Some(until) = &row.until {
            self.time(place(Appointment::until), until, None);
        }
        let span = row.span(self.world.settings.clock()).ok();
        let who = self.script(place(Appointment::who), who);
        if who.is_none() {
            self.warn(place(Appointment::who), "this appointment is for nobody")
                .hint("Say who is due.");
        }
        let stage = self.script(place(Appointment::stage), stage);
        let verb = self.verb(place(Appointment::verb), row.verb.as_deref());
        self.planned = verb;
        let words =
            verb.map(|verb| self.words(place(Appointment::verb), &self.world.verbs[verb], words));
        self.planned = None;
        let deed = words.map(|words| {
            let (role, option) = (RoleId::new(self.roles.len()), OptionId::new(self.options.len()));
            let place = place(Appointment::verb);
            self.roles.push(RoleRule { options: vec![option], ..RoleRule::blank(place) }.into());
            self.options.push(OptionRule { verb, words, ..OptionRule::blank(place, role) }.into());
            option
        });
        let fixed_actors = who.as_ref().and_then(Script::constant_words);
        let fixed_stage = stage.as_ref().and_then(Script::constant_words);
        AppointmentRule {
            at: span.map(|(at, _)| at).filter(|_| verb.is_some() == row.verb.is_some()),
            length: span.map_or(0, |(at, until)| until - at),
            has_end: row.until.is_some(),
            daily: row.daily,
            fixed_actors: fixed_actors
                .map(|words| words.iter().flat_map(|it| it.actor()).collect()),
            fixed_stage: fixed_stage.and_then(|words| words.first()?.stage().ok()),
            who,
            stage,
            only_if: self.script(place(Appointment::only_if), only_if),
            deed,
        }
    }

    /// Compares each row with the one before it for the same Actor, where no script has a say.
    fn check_conflicts(&mut self, rows: &[AppointmentRule], distances: &[u32]) {
        let mut schedules = vec![Vec::new(); self.world.actors.len() + 1];
        let cast: Vec<_> = (1..schedules.len()).map(ActorId::new).collect();
        for (id, row) in AppointmentId::up_to(rows.len()).zip(rows) {
            let (Some(at), Some(stage), None) = (row.at, row.fixed_stage, &row.only_if) else {
                continue;
            };
            let is_for_all = row.who.as_ref().is_some_and(|who| who.is_builtin("cast"));
            for &actor in
                row.fixed_actors.as_ref().or(is_for_all.then_some(&cast)).into_iter().flatten()
            {
                schedules[actor].push(Visit { at, row: id, stage });
            }
        }
        let mut is_reported = vec![false; rows.len()];
        for (&actor, schedule) in cast.iter().zip(&mut schedules[1..]) {
            add_repeats(schedule, rows);
            let start = &self.world.actors[actor.index() - 1].stage;
            let start = start.as_ref().and_then(|it| self.vocabulary.find(ItemKind::Stage, it));
            let start = start.map_or(StageId::NOWHERE, |item| StageId::new(item.index + 1));
            let mut before = None::<Visit>;
            for &visit in schedule.iter() {
                let earlier = before.replace(visit).filter(|it| it.at >= 0 || it.at == visit.at);
                let from = earlier.map_or(start, |it| it.stage);
                if from == visit.stage || is_reported[visit.row] {
                    continue;
                }
                let distance =
                    distances[from.index() * (self.world.stages.len() + 1) + visit.stage.index()];
                let problem = self.conflict(rows, actor, (earlier, from), visit, distance);
                is_reported[visit.row] = problem.is_some();
                self.problems.extend(problem);
            }
        }
    }

    /// What keeps an Actor from a visit, after an earlier one or else from the start of the story.
    fn conflict(
        &self,
        rows: &[AppointmentRule],
        actor: ActorId,
        (earlier, from): (Option<Visit>, StageId),
        visit: Visit,
        distance: u32,
    ) -> Option<Problem> {
        let (world, place) = (self.world, place_of(visit.row, Appointment::at));
        let (clock, name) = (world.settings.clock(), &world.actors[actor.index() - 1].name);
        let stage = |id: StageId| world.stages.get(id.index().checked_sub(1)?).map(|it| &it.name);
        let (there, here) = (stage(visit.stage)?, stage(from)?);
        if earlier.is_some_and(|it| it.at == visit.at) {
            let at = clock.word(visit.at);
            let twice = format!("{name} is due in two places at {at}: “{here}” and “{there}”");
            let hint = "Move one of them, or give it a condition.";
            return Some(Problem::error(place, twice).hint(hint));
        }
        let free = earlier.map_or(0, |it| {
            it.at + if rows[it.row.index()].has_end { rows[it.row.index()].length } else { 0 }
        });
        let prepare = world.verb(&world.settings.arrival).and_then(|it| it.prepare).unwrap_or(0);
        let journey = distance.saturating_add(prepare).max(1);
        let soonest = free.saturating_add_unsigned(journey);
        (visit.at >= 0 && soonest > visit.at).then(|| {
            let (at, free, away) =
                (clock.word(visit.at), clock.word(free), plural(journey as usize, "minute"));
            let late = format!(
                "{name} cannot reach “{there}” by {at} from “{here}” at {free}: it is {away} away"
            );
            let hint =
                format!("Move it to {} or later, or bring the Stages closer.", clock.word(soonest));
            Problem::warning(place, late).hint(hint)
        })
    }
}

/// One time at which an Actor is certainly due on a Stage.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    at: Minute,
    row: AppointmentId,
    stage: StageId,
}

/// Sorts a schedule, with those repeats of its daily rows that fall within a day of any row's first time.
fn add_repeats(schedule: &mut Vec<Visit>, rows: &[AppointmentRule]) {
    /// Keeps the check quick in a schedule with very many different days. The manual states it.
    const MAX_DAYS_CHECKED: usize = 100;
    let daily: Vec<_> = schedule.iter().copied().filter(|it| rows[it.row.index()].daily).collect();
    let mut days: Vec<_> = schedule
        .iter()
        .flat_map(|it| [-1, 0, 1].map(|near| it.at.div_euclid(DAY) + near))
        .collect();
    days.sort_unstable();
    days.dedup();
    for day in days.into_iter().take(MAX_DAYS_CHECKED) {
        let repeats = daily.iter().map(|&it| (it, day * DAY + it.at.rem_euclid(DAY)));
        schedule.extend(
            repeats.filter(|(first, at)| *at > first.at).map(|(first, at)| Visit { at, ..first }),
        );
    }
    schedule.sort_unstable();
}
