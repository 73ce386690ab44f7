//! Built-ins for times of day, sleep and staying put.

use super::{ACTOR, Builtin, EFFECT, NUMBER, STAGE, TEXT};
use crate::clock::{DAY, Minute};
use crate::script::Packed;
use crate::state::{ActorField, Adjustment, Cell, Effect};
use crate::value::{Failure, Outcome, Value};

fn set(actor: Packed, field: ActorField, value: impl Into<Value>) -> Outcome<Effect> {
    Effect::adjust(Cell::Actor(actor.actor()?, field), Adjustment::Set, value.into())
}

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        optional: 1,
        ..Builtin::function(
            "time",
            &[("time", TEXT), ("day", NUMBER)],
            NUMBER,
            "The minute of a time of day: `now >= time(\"02:00\")`. It is the first such in the story, unless a day is given. The story starts on day 0.",
            compute!(Fixed, |cx, [time, day]| {
                let day = day.number().ok().map(|_| cx.whole(day)).transpose()?;
                let minute = cx.env().clock().minute_of(cx.text(time)?, day.map(|it| it as i32));
                Ok((minute.map_err(|_| Failure::NotATime)? as f32).into())
            }),
        ).reads("[the time] {0} on day {1}").yielding()
    },
    Builtin::function(
        "clock",
        &[("minute", NUMBER)],
        TEXT,
        "The time of day at a minute, as a text: `clock(now)` may be “11:50 pm”.",
        compute!(Story, |cx, [minute]| {
            cx.new_text(&cx.env().time_of_day(cx.whole(minute)? as Minute))
        }),
    ).reads("[the clock] at {0}").yielding(),
    Builtin {
        optional: 1,
        ..Builtin::function(
            "sleep",
            &[("actor", ACTOR), ("until", NUMBER)],
            EFFECT,
            "Makes an Actor unconscious until she is woken, or until the clock next shows a time: `sleep(me, time(\"06:00\"))`.",
            compute!(Effects, |cx, [actor, until]| {
                cx.effect(set(actor, ActorField::Conscious, false)?)?;
                if until.number().is_ok() {
                    let (clock, until) = (cx.env().clock(), cx.whole(until)? as Minute);
                    let next = clock.next(clock.time_at(until), cx.now());
                    // `time("06:00")` is in the first day, which in the backstory may be days ahead.
                    let until = if until < DAY { next } else { until.max(next) };
                    cx.effect(Effect::WakeAt(actor.actor()?, until))?;
                }
                Ok(Packed::NONE)
            }),
        ).reads("{0} [sleeps] until {1}").yielding()
    },
    Builtin::function(
        "wake",
        &[("actor", ACTOR)],
        EFFECT,
        "Makes an Actor conscious, and free to travel if she was staying put.",
        compute!(Effects, |cx, [actor]| {
            cx.effect(set(actor, ActorField::StaysPut, false)?)?;
            cx.effect(set(actor, ActorField::Conscious, true)?)
        }),
    ).reads("{0} [wakes]").yielding(),
    Builtin::function(
        "go_and_stay",
        &[("actor", ACTOR), ("stage", STAGE)],
        EFFECT,
        "Sends an Actor to a Stage, where she stays put until `wake` or `set(actor.stays_put, false)`.",
        compute!(Effects, |cx, [actor, stage]| {
            cx.effect(set(actor, ActorField::StaysPut, false)?)?;
            cx.effect(set(actor, ActorField::Target, stage.stage()?)?)?;
            cx.effect(Effect::Settle(actor.actor()?, stage.stage()?))
        }),
    ).reads("{0} [goes to stay in] {1}").yielding(),
];
