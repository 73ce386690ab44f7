//! The Endings that a world lists.

use crate::endings::{at_minute, cue};
use crate::prelude::*;

/// From 22:00. If Ida searches, Max grumbles and then at once shouts.
fn quay(habits: &str, endings: &str) -> World {
    let text = format!(
        r#"World(
        protagonist: "Una",
        settings: Settings(starts_at: "22:00", ignored_motives: [Spying, Target, Plan, Boredom], opening: "begin"),
        variables: [Variable(name: "begun", holds: Condition), Variable(name: "cross", holds: Condition)],
        stages: [Stage(name: "quay")],
        actors: [Actor(name: "Ida", stage: "quay"), Actor(name: "Max", stage: "quay"), Actor(name: "Una", stage: "quay")],
        habits: [{habits}],
        verbs: [
            Verb(name: "begin", consequences: ["set(begun, true)"]),
            Verb(name: "search", roles: [Role(name: "cross", assume_if: "me == Max", feels: ["set(cross, true)"],
                options: [Option(verb: "shout")])]),
            Verb(name: "shout"),
        ],
        endings: [{endings}])"#
    );
    ron(&text)
}

fn end_of(habits: &str, endings: &str) -> (String, i32) {
    let story = play(quay(habits, endings));
    (story.ending().unwrap().name().into(), story.facts().minute)
}

#[test]
fn the_first_that_holds_ends_the_story_after_the_events_reactions() {
    let endings = r#"Ending(name: "Never", when: "not begun"), Ending(name: "Row", when: "cross"),
        Ending(name: "Found", when: "happened(search)")"#;
    let story = play(quay(&cue("Ida", "search", ""), endings));
    assert_eq!(transcript(&story), "0 Fate begin\n0 Ida search [Max: cross]\n");
    assert_eq!(story.ending().unwrap().name(), "Row");
}

#[test]
fn a_condition_is_asked_at_the_start_of_each_minute_too() {
    assert_eq!(end_of("", r#"Ending(name: "Late", when: "now >= 70")"#), ("Late".into(), 70));
    let cross = at_minute(9, "set(cross, true)");
    assert_eq!(end_of(&cross, r#"Ending(name: "Row", when: "cross")"#), ("Row".into(), 10));
}

#[test]
fn one_with_a_time_is_not_tried_before_then_and_the_story_waits_for_it() {
    let arrest = r#"Ending(name: "Arrest", at: "06:00", when: "happened(search)"),"#;
    assert_eq!(end_of(&cue("Ida", "search", ""), arrest), ("Arrest".into(), 480));
    assert_eq!(end_of("", arrest), ("timeout".into(), 600));
    let both = format!(r#"{arrest} Ending(name: "Dawn", at: "6am", day: 1)"#);
    assert_eq!(end_of("", &both), ("Dawn".into(), 480));
}

#[test]
fn with_neither_only_end_reaches_it_and_the_player_reads_its_text() {
    let ending = r#"Ending(name: "Arrest", text: "{Una} sees {Max} led away at {clock(now)}.")"#;
    assert_eq!(end_of("", ending).0, "timeout");
    let world = quay(&at_minute(5, r#"end(\"Arrest\")"#), ending);
    let game = playing(world);
    let shown = game.view().ending.unwrap();
    assert_eq!(shown.name.as_deref(), Some("Arrest"));
    assert_eq!(shown.text.as_str(), "You see Max led away at 10:05 pm.");
    assert_eq!(game.cover().endings, ["Arrest"]);
}

#[test]
fn an_ending_called_timeout_gives_a_quiet_story_its_text() {
    let story = play(quay("", r#"Ending(name: "timeout", text: "Nothing comes of it.")"#));
    assert_eq!(story.ending_text(None).unwrap().as_str(), "Nothing comes of it.");
}

#[test]
fn an_end_that_names_an_unlisted_ending_is_a_warning_only_where_some_are_listed() {
    let habit = at_minute(5, r#"end(if cross then \"Arrest\" else \"Arest\")"#);
    assert_eq!(Program::new(quay(&habit, "")).problems(), []);
    let program = Program::new(quay(&habit, r#"Ending(name: "Arrest")"#));
    let [problem] = program.problems() else { panic!("{:?}", program.problems()) };
    assert_eq!(problem.severity, Severity::Warning);
    assert_eq!(problem.message, "no Ending “Arest” is listed");
    assert_eq!(problem.fix.as_deref(), Some(r#""Arrest""#));
}

#[test]
fn a_bad_time_and_an_ending_that_comes_too_late_are_problems() {
    let endings = r#"Ending(name: "Soon", at: "25:99"), Ending(name: "Dawn", at: "06:00"),
        Ending(name: "Arrest", at: "06:00", when: "cross")"#;
    let program = Program::new(quay("", endings));
    let places =
        program.problems().iter().map(|it| (program.world().describe(it.place), it.severity));
    assert_eq!(
        Vec::from_iter(places),
        [("Soon > At".into(), Severity::Error), ("Arrest > Name".into(), Severity::Warning)]
    );
}
