//! The time of an account, as one menu: "at midnight in the backstory".
//!
//! A bare `time("midnight")` is the first midnight after the start, but an alibi is as often about the
//! one before, so these menus offer both and write the day.

use greenroom_engine::Program;
use greenroom_engine::clock::{Clock, DAY, Minute, TimeOfDay};
use greenroom_engine::script::Referent;
use greenroom_engine::syntax::{Expr, ExprKind, UnaryOp, quote_text};
use greenroom_engine::world::Type;

use super::Menu;
use super::builder::FormBuilder;
use super::factors::NUMBER;
use super::menu_items::{Slot, SlotKind};
use super::snippets::Snippets;

/// A menu lists no more of the Timetable's times than this.
const MAX_FROM_TIMETABLE: usize = 24;

pub(super) fn label(clock: Clock, minute: Minute) -> String {
    let time = match clock.time_at(minute) {
        time if time.minutes() == 0 => "midnight".into(),
        time if time.minutes() == DAY / 2 => "noon".into(),
        time => time.to_string(),
    };
    match minute {
        0..DAY => time,
        _ if (-DAY..0).contains(&minute) => format!("{time} in the backstory"),
        _ => format!("{time} on day {}", clock.day_at(minute)),
    }
}

pub(super) fn script(clock: Clock, minute: Minute) -> String {
    let day = clock.explicit_day(minute).map(|day| format!(", {day}")).unwrap_or_default();
    format!("time({}{day})", quote_text(&clock.time_at(minute).digital()))
}

/// The Timetable's times, the likeliest to be asked about first: its deeds, by importance.
pub(super) fn of_timetable(program: &Program) -> Vec<Minute> {
    let world = program.world();
    let rows = world.timetable.iter().filter_map(|row| {
        let verb = row.verb.as_ref().and_then(|name| world.verb(name));
        let importance = verb.map_or(f32::MIN, |verb| verb.importance);
        Some((row.span(program.clock()).ok()?.0, importance))
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|a, b| (a.0 >= 0).cmp(&(b.0 >= 0)).then(b.1.total_cmp(&a.1)));
    let minutes: indexmap::IndexSet<_> = rows.into_iter().map(|(minute, _)| minute).collect();
    minutes.into_iter().take(MAX_FROM_TIMETABLE).collect()
}

/// What a typed time may mean, the likeliest first: one of the Timetable's, or else the nearer to
/// the start.
pub(super) fn meanings(program: &Program, typed: &str) -> Vec<Minute> {
    let clock = program.clock();
    let Ok(time) = typed.parse::<TimeOfDay>() else {
        return clock.read(typed).into_iter().collect();
    };
    let (next, known) = (clock.next(time, 0), of_timetable(program));
    let mut both = vec![next, next - DAY];
    both.sort_by_key(|minute| (!known.contains(minute), minute.abs()));
    both
}

impl Snippets<'_> {
    /// A time that is being replaced or was typed, or else that of the backstory's chief deed.
    pub fn likely_moment(&self) -> String {
        let is_time = |text: &&str| text.starts_with("time(") || text.ends_with(".minute");
        let numbers = self.reusable.iter().filter(|it| it.gives == Type::Number);
        numbers.map(|it| &*it.text).find(is_time).map(Into::into).unwrap_or_else(|| {
            let past = of_timetable(self.program).into_iter().find(|&minute| minute < 0);
            past.map_or("now".into(), |minute| script(self.program.clock(), minute))
        })
    }
}

impl<'r> FormBuilder<'r> {
    /// The minute of a `time` whose arguments are written out.
    pub(super) fn fixed_moment(&self, expr: &Expr) -> Option<Minute> {
        let ExprKind::Call(name, arguments) = &expr.kind else { return None };
        let is_time =
            matches!(self.referent(name.span)?, Referent::Builtin(it) if it.name == "time");
        let whole = |expr: &Expr| match expr.kind {
            ExprKind::Number(day) if day.fract() == 0.0 => Some(day as i32),
            _ => None,
        };
        let (time, day) = match &arguments[..] {
            [time] => (time, None),
            [time, Expr { kind: ExprKind::Unary(UnaryOp::Negate, day), .. }] => {
                (time, Some(whole(day)?.checked_neg()?))
            }
            [time, day] => (time, Some(whole(day)?)),
            _ => return None,
        };
        let ExprKind::Text(time) = &time.kind else { return None };
        self.program.clock().minute_of(time, day).ok().filter(|_| is_time)
    }

    /// Adds the time of an account to the present line.
    pub(super) fn moment(&mut self, expr: &'r Expr) {
        let Some(minute) = self.fixed_moment(expr) else {
            let at = self.bracketed(expr, NUMBER);
            return self.restrict(at, SlotKind::Moment);
        };
        self.menu(Menu {
            label: label(self.program.clock(), minute),
            names: Some(Type::Number),
            slot: Some(Slot { kind: SlotKind::Moment, ..self.replacing(expr, NUMBER) }),
            ..Menu::default()
        });
    }
}
