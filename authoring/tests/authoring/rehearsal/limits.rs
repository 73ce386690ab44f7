//! Answers that stay true in long stories and crowded worlds, and for Actors who never do anything.

use greenroom_authoring::explanation::Goal;
use greenroom_authoring::rehearsal::{Bookmark, Snapshot};
use greenroom_authoring::survey::FindingKind;

use super::replaying::{played, role};
use crate::prelude::*;

fn world(text: &str) -> World {
    ron(&format!(r#"World(stages: [Stage(name: "inn")], {text})"#))
}

fn at(text: &str, mark: Bookmark) -> Snapshot {
    played(program(world(text)), Scenario::default(), mark)
}

#[test]
fn why_not_gives_the_one_reason_that_a_habit_was_skipped() {
    let fits = r#"role: Role(name: "doze", options: [Option(verb: "nod", inclination: "-1")])"#;
    let once = r#"once: true, role: Role(name: "doze")"#;
    for (guest, habit, reason) in [
        ("active: false", fits.into(), "they are inactive"),
        ("conscious: false", fits.into(), "they are unconscious"),
        ("", format!("from_minute: 900, {fits}"), "it does not start until minute 900"),
        ("", fits.replace("name:", "played_by: Fate, name:"), "only Fate plays it"),
        ("", fits.replace("name:", r#"assume_if: "me == Ida", name:"#), "they are not Ida"),
        ("", once.into(), "it happens only once, and already has"),
        ("", fits.into(), "it fits, but their next turn has not come yet"),
    ] {
        let text = format!(
            r#"actors: [Actor(name: "Ida", stage: "inn"), Actor(name: "Jon", pronouns: They, stage: "inn", {guest})],
                habits: [Habit({habit}), Habit(once: true, role: Role(assume_if: "me == Ida", options: [Option(verb: "ring")]))],
                verbs: [Verb(name: "nod"), Verb(name: "ring")]"#
        );
        let Snapshot { explanation, story, .. } = at(&text, Bookmark::Reacted(1));
        let doze = role(story.program(), "doze");
        let why = |goal| explanation.why_not(&story, actor(&story, "Jon"), goal)[0].to_string();
        assert_eq!(why(Goal::Role(doze)), format!("They did not assume doze: {reason}"));
        if reason.starts_with("it fits") {
            let nod = why(Goal::Option(story.program().options_of(doze)[0]));
            assert!(nod.ends_with("only one above −1 can win"), "{nod}");
        }
    }
}

/// Ida answers each of her own deeds with another, up to the limit.
fn chain(events: usize, verb: &str, words: &str) -> String {
    format!(
        r#"settings: Settings(event_limit: {events}), actors: [Actor(name: "Ida", stage: "inn")],
        habits: [Habit(once: true, role: Role(options: [Option(verb: "start")]))],
        verbs: [
            Verb(name: "start", roles: [Role(options: [Option(verb: "echo", {words})])]),
            Verb(name: "echo", {verb} roles: [Role(options: [Option(verb: "echo", {words})])]),
        ]"#
    )
}

#[test]
fn every_cause_and_result_of_a_long_chain_is_counted() {
    let snapshot = at(&chain(500, "", ""), Bookmark::Reacted(400));
    assert_eq!((snapshot.causes.len(), snapshot.explanation.event.unwrap().index()), (399, 399));
    let snapshot = played(snapshot.story.program().clone(), Scenario::default(), Bookmark::End);
    assert_eq!(snapshot.causes.len(), 499);
}

#[test]
fn a_text_that_tells_too_many_events_is_reported() {
    let verb = r#"sockets: [Event("news")], text: "{subject} says that {news}.","#;
    let failures = |events| {
        let Snapshot { recording, .. } =
            at(&chain(events, verb, r#"words: {"news": Is("this")}"#), Bookmark::End);
        let (program, failed) =
            (recording.story().program(), recording.story().record().failures.iter());
        failed
            .map(|it| (program.world().describe(program.script_path(it.script)), it.failure))
            .collect::<Vec<_>>()
    };
    assert_eq!(failures(9), []);
    assert_eq!(failures(10), [("echo > Text".into(), Failure::TooManyClauses)]);
}

#[test]
fn a_survey_finds_stories_that_never_end() {
    let kinds = |only_if: &str| {
        let program = compile(world(&format!(
            r#"settings: Settings(event_limit: 40), actors: [Actor(name: "Ida", stage: "inn")],
            habits: [Habit(role: Role(options: [Option(verb: "hum", only_if: "{only_if}")]))], verbs: [Verb(name: "hum")]"#
        )));
        let findings = survey_of(&program, 3).findings(&program);
        findings.into_iter().map(|it| (it.kind, it.stories)).collect::<Vec<_>>()
    };
    assert_eq!(kinds(""), [(FindingKind::NeverEnds, 3)]);
    assert_eq!(kinds("now < 9"), []);
}

#[test]
fn what_it_would_take_tries_every_value_that_was_read() {
    let traits: String = (0..40).map(|n| format!(r#"Trait(name: "T{n}"),"#)).collect();
    let idle: String = (0..39).map(|n| format!("me.T{n} < 2 and ")).collect();
    let text = format!(
        r#"traits: [{traits}], actors: [Actor(name: "Ida", stage: "inn")],
            habits: [Habit(once: true, role: Role(options: [Option(verb: "ring")]))],
            verbs: [Verb(name: "ring", roles: [Role(name: "picky", assume_if: "{idle} me.T39 > 0.055 and me.T39 < 0.065")])]"#
    );
    let Snapshot { recording, explanation, story, .. } = at(&text, Bookmark::Reacted(1));
    let goal = Goal::Role(role(story.program(), "picky"));
    let turn = explanation.turn_that_missed(&story, actor(&story, "Ida"), goal).unwrap();
    let change =
        recording.what_would_it_take(explanation.turns().nth(turn).unwrap(), goal, || true);
    assert!(change.unwrap().sentence.to_string().ends_with("T39 were 0.06."));
}

#[test]
fn an_explanation_says_what_it_leaves_out() {
    let cast: String = (0..10).map(|n| format!(r#"Actor(name: "A{n}", stage: "inn"),"#)).collect();
    let text = format!(
        r#"actors: [{cast}], habits: [Habit(once: true, from_minute: 500, role: Role(options: [
                Option(verb: "ring"), Option(verb: "hail", words: {{"object": Choose(acceptable: "candidate == me")}})]))],
            verbs: [Verb(name: "ring"), Verb(name: "hail", sockets: [Actor("object")])]"#
    );
    let Snapshot { explanation, story, .. } = at(&text, Bookmark::Reacted(1));
    let mut text = String::new();
    explanation.print_before(&story, &mut text).unwrap();
    assert!(text.contains("nor 3 more") && text.contains("before minute 3"), "{text}");
}
