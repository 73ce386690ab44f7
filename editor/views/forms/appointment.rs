//! The form of a row of the Timetable.

use std::sync::Arc;

use egui::Ui;
use greenroom_authoring::edit::{EVERYONE, attendees, attendees_script, fit_object_to_name};
use greenroom_engine::clock::{Clock, MAX_DAYS, TimeOfDay};
use greenroom_engine::let_scripts;
use greenroom_engine::world::{Appointment, FieldPath, ItemKind};

use super::words;
use crate::Cx;
use crate::fields::script_field::script_field;
use crate::fields::{Form, pickers, show_problems_at};
use crate::ui::widgets::{self, Picked, Picker};

/// How `who` is given.
#[derive(Clone, Copy, PartialEq)]
enum Who {
    Named,
    Everyone,
    Script,
}

pub(super) fn show(form: &mut Form, row: &mut Appointment) {
    let (place, clock) = (form.place, form.cx.document.world().settings.clock());
    form.row(Appointment::who, "Who", "Who is due. The player is reminded, and never moved.")
        .bare(&mut row.who, |ui, cx, script| who(ui, cx, place.with(Appointment::who), script));
    let help =
        "She sets out in time, and stays until the end. Anything before the start is backstory.";
    form.row(Appointment::at, "When", help).edit(row, |ui, cx, row| {
        ui.horizontal_wrapped(|ui| when(ui, clock, row));
        cx.navigation.receive_jump(ui, place.with(Appointment::until));
        show_problems_at(ui, cx, place.with(Appointment::until));
    });
    let_scripts!(Appointment { who: _, stage, words: _, only_if } = row);
    form.row(Appointment::stage, "Where", "The Stage on which she is due.").script(stage);
    form.row(Appointment::only_if, "Only if", "It is asked when it is time for her to set out.")
        .script(only_if);
    let verb = row.verb.clone();
    form.row(
        Appointment::verb,
        "Does",
        "What she does there. It is given up if it cannot be done by the end.",
    )
    .inline(&mut row.verb, deed);
    if row.verb != verb {
        let world = form.cx.world();
        let kind_in = |verb: &Option<String>, socket: &str| {
            let verb = world.verb(verb.as_ref()?)?;
            Some(verb.sockets[verb.socket(socket)?].kind())
        };
        row.words.retain(|socket, _| {
            let (old, new) = (kind_in(&verb, socket), kind_in(&row.verb, socket));
            new.is_some() && (old.is_none() || old == new)
        });
    }
    words::show(form, row.verb.as_deref(), Appointment::words, &mut row.words);
    form.notes(Appointment::notes, &mut row.notes);
}

fn who(ui: &mut Ui, cx: &mut Cx, place: FieldPath, script: &mut String) {
    let (world, wants_script) = (cx.world(), ui.make_persistent_id("by script"));
    let names = attendees(&world, script);
    let mut how = match &names {
        _ if ui.data(|data| data.get_temp(wants_script)) == Some(true) => Who::Script,
        Some(_) => Who::Named,
        None if script.trim() == EVERYONE => Who::Everyone,
        None => Who::Script,
    };
    ui.horizontal_wrapped(|ui| {
        let ways = [
            (Who::Named, "these"),
            (Who::Everyone, "everyone"),
            (Who::Script, "whoever a script says"),
        ];
        if widgets::choice(ui, "Who", &mut how, &ways) {
            ui.data_mut(|data| data.insert_temp(wants_script, how == Who::Script));
            match how {
                Who::Named if names.is_none() => script.clear(),
                Who::Everyone => *script = EVERYONE.into(),
                Who::Named | Who::Script => {}
            }
        }
        if let (Who::Named, Some(names)) = (how, &names) {
            let mut edited = names.clone();
            let all = || world.names(ItemKind::Actor).chain(world.names(ItemKind::Fate)).collect();
            pickers::names_among(ui, "Who", "Actor", &mut edited, all);
            if edited != *names {
                *script = attendees_script(&edited);
            }
        }
    });
    match how {
        Who::Script => script_field(ui, cx, place, script),
        Who::Named | Who::Everyone => show_problems_at(ui, cx, place),
    }
}

fn deed(ui: &mut Ui, cx: &mut Cx, verb: &mut Option<String>) {
    const NOTHING: &str = "nothing in particular";
    let world = cx.world();
    let verbs = || pickers::replies(&world).concat().into_iter().map(|at| &*world.verbs[at].name);
    let picker = Picker::new("Does", verb.as_deref().unwrap_or(NOTHING)).creates("Verb");
    match picker.show(ui, || [NOTHING].into_iter().chain(verbs()).collect()) {
        Some(Picked::Entry(at)) => {
            *verb = at.checked_sub(1).and_then(|at| verbs().nth(at)).map(Into::into)
        }
        Some(Picked::New(name)) => {
            *verb = pickers::create(cx, ItemKind::Verb, &name, |world, item| {
                fit_object_to_name(Arc::make_mut(&mut world.verbs[item.index]));
            });
        }
        None => {}
    }
    if let Some(verb) = verb {
        pickers::open_button(ui, cx, ItemKind::Verb, verb);
    }
}

fn when(ui: &mut Ui, clock: Clock, row: &mut Appointment) {
    let (before, span) = (row.at.clone(), row.span(clock).ok());
    widgets::time_of_day(ui, "At", &mut row.at);
    // A new start moves the end with it.
    if row.at != before
        && let (Some((at, until)), Ok(new)) = (span, clock.minute_of(&row.at, row.day))
    {
        row.set_span(clock, new, new + until - at);
    }
    ui.label("until");
    let usual = span.map(|(at, _)| clock.time_at(at + Appointment::USUAL_LENGTH));
    widgets::optional_time_of_day(
        ui,
        "Until",
        &mut row.until,
        &usual.as_ref().map(TimeOfDay::to_string).unwrap_or_default(),
    );
    let at = clock.minute_of(&row.at, row.day).ok();
    let shown = row.day.or(at.map(|at| clock.day_at(at))).unwrap_or(0);
    let mut day = shown;
    day_controls(ui, &mut day);
    if day != shown {
        row.day =
            clock.minute_of(&row.at, Some(day)).map_or(Some(day), |at| clock.explicit_day(at));
    }
    ui.checkbox(&mut row.daily, "and daily");
    if at.is_some_and(|at| at < 0) {
        ui.weak("Backstory");
    }
}

/// The days around the start have names. Any other is a number of days before or after it.
fn day_controls(ui: &mut Ui, day: &mut i32) {
    if !(-1..=1).contains(day) {
        let mut count = day.saturating_abs();
        ui.push_id("days", |ui| {
            widgets::number(ui, &mut count, 1..=MAX_DAYS, "").accessible_name("Days")
        });
        *day = count * day.signum();
    }
    let choices = [
        ((*day).min(-2), "days before"),
        (-1, "the day before"),
        (0, "the day it starts"),
        (1, "the next day"),
        ((*day).max(2), "days later"),
    ];
    widgets::choice(ui, "Day", day, &choices);
}
