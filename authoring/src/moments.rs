//! The times that an account may be about: their words, their scripts, and which a typed one means.
//!
//! A bare `time("midnight")` is the first midnight after the start, but an alibi is as often about the
//! one before.

use greenroom_engine::Program;
use greenroom_engine::clock::{Clock, DAY, Minute, TimeOfDay};
use greenroom_engine::syntax::quote_text;

/// A menu lists no more of the Timetable's times than this.
const MAX_FROM_TIMETABLE: usize = 24;

pub fn label(program: &Program, minute: Minute) -> String {
    let clock = program.clock();
    let time = match clock.time_at(minute) {
        time if time.minutes() == 0 => "midnight".into(),
        time if time.minutes() == DAY / 2 => "noon".into(),
        time => time.to_string(),
    };
    match minute {
        0..DAY if minute > DAY / 2 && clock.day_at(minute) == 1 => format!("{time} the next day"),
        0..DAY if of_timetable(program).contains(&(minute - DAY)) => {
            format!("{time} during the story")
        }
        0..DAY => time,
        _ if (-DAY..0).contains(&minute) => format!("{time} in the backstory"),
        _ => format!("{time} on day {}", clock.day_at(minute)),
    }
}

pub fn script(clock: Clock, minute: Minute) -> String {
    let day = clock.explicit_day(minute).map(|day| format!(", {day}")).unwrap_or_default();
    format!("time({}{day})", quote_text(&clock.time_at(minute).digital()))
}

/// The Timetable's times, the likeliest to be asked about first: its deeds, by importance.
pub fn of_timetable(program: &Program) -> Vec<Minute> {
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
pub fn meanings(program: &Program, typed: &str) -> Vec<Minute> {
    let clock = program.clock();
    let Ok(time) = typed.parse::<TimeOfDay>() else {
        return clock.read(typed).into_iter().collect();
    };
    let (next, known) = (clock.next(time, 0), of_timetable(program));
    let mut both = vec![next, next - DAY];
    both.sort_by_key(|minute| (!known.contains(minute), minute.abs()));
    both
}
