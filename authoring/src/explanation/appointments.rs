//! Appointments in plain words: why someone left, and whether she kept one.

use greenroom_engine::grammar::plural;
use greenroom_engine::ids::{AppointmentId, StageId};

use greenroom_engine::record::{Attendance, Attended, Due};
use greenroom_engine::script::Run;
use greenroom_engine::world::{Appointment, Field, FieldPath, ItemKind};

use super::Voice;
use super::line::{StyledLine, say};

pub(super) fn field(row: AppointmentId, field: Field) -> FieldPath {
    ItemKind::Appointment.at(row.index()).field(field)
}

/// "in the saloon at 12:00 am"
pub(super) fn where_and_when(voice: Voice, due: Due) -> StyledLine {
    let stage = due.stage.map(|stage| say![voice.located(stage), " "]);
    say![stage, "at ", voice.time(due.at)].leading_to(field(due.row, Appointment::at))
}

/// How an appointment turned out: "Ilse is 5 minutes late for her appointment in the saloon at 12:00 am".
pub fn attendance(voice: Voice, attendance: &Attendance) -> StyledLine {
    let Attendance { due, result, .. } = *attendance;
    let (actor, late) = (due.actor, attendance.lateness());
    let hers =
        say![voice.about(actor).possessive(actor), " appointment ", where_and_when(voice, due)];
    let lateness = (late > 0).then(|| say![", ", plural(late as usize, "minute"), " late"]);
    let (does, rest) = match result {
        Attended::Kept => (" keeps ", say![lateness]),
        Attended::Undone => {
            let row = voice.program().world().timetable.get(due.row.index());
            let verb = row.and_then(|row| row.verb.as_deref()).unwrap_or_default();
            (" was there for ", say![lateness, format!(", but did not “{verb}”")])
        }
        Attended::Missed => (" misses ", StyledLine::default()),
        Attended::Excused => (" need not keep ", StyledLine::default()),
        Attended::NoStage => (" cannot keep ", ": it gives no Stage".into()),
    };
    say![voice.value(actor), does, hers, rest].leading_to(field(due.row, Appointment::at))
}

/// The same, with the reason, at the moment when it is settled. `last` is the latest script to have run.
pub(super) fn settled(voice: Voice, it: &Attendance, last: Option<&Run>) -> StyledLine {
    let (actor, her) = (it.due.actor, voice.about(it.due.actor));
    let state = &voice.story.facts().actors[actor];
    let is = |words| her.is(actor, words);
    let why = match it.result {
        Attended::Excused => last.map(|run| her.why(run)),
        Attended::Undone if it.due.at < 0 => {
            Some("it has no word for a socket, or may not be done again".into())
        }
        Attended::Missed => Some(match voice.story.facts().shut_out_of(actor) {
            _ if !state.active => is("inactive"),
            _ if !state.conscious => is("unconscious"),
            Some(stage) => say!["the Door of ", voice.stage(stage), " is closed"],
            None if voice.story.facts().protagonist == Some(actor) => {
                "the player did not go".into()
            }
            None if state.stays_put => is("to stay put"),
            None if state.journey.is_some() => is("still on the way"),
            None if state.stage == StageId::NOWHERE => is("offstage"),
            None if !voice.story.facts().stages[state.stage].open => {
                say!["the Door of ", voice.stage(state.stage), " is closed"]
            }
            None => say![is("still "), voice.located(state.stage)],
        }),
        _ => None,
    };
    say![attendance(voice, it), why.map(|why| say![": ", why])]
        .leading_to(field(it.due.row, Appointment::at))
}
