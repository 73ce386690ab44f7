//! How imported scripts read.

use super::stw::*;
use crate::prelude::*;

fn condition(source: &str) -> String {
    let stw = Stw::default().verb("hug", &[socket(2, "DirObject"), role("", source, &[])]);
    stw.world().verb("hug").unwrap().roles[0].assume_if.clone()
}

fn consequence(source: &str) -> String {
    Stw::opening(&[effect(source)]).world().verbs[0].consequences.concat()
}

fn words(group: &str) -> (Option<WordChoice>, String) {
    let reply = role("", "true", &[option("hug", &[(2, group)])]);
    let world = Stw::default().verb("hug", &[socket(2, "DirObject"), reply]).world();
    let option = &world.verb("hug").unwrap().roles[0].options[0];
    (option.words.get("object").cloned(), option.notes.clone())
}

#[test]
fn conditions_read_as_if_typed() {
    for (source, typed) in [
        ("true", ""),
        (
            "AND(AreSameActor(ThisDirObject, ReactingActor), >(Timid_Bold(ReactingActor), 0.3))",
            "me == this.object and me.Timid_Bold > 0.3",
        ),
        (
            "AND(true, AND(NOT(AreSameActor(Actor:Bob, ThisSubject)), NOT(Unconscious(ReactingActor))))",
            "this.subject != Bob and me.conscious",
        ),
        ("NOT(OR(<(StoryTime, 5), Active(Actor:Cy)))", "now >= 5 and not Cy.active"),
        (
            "EventHappened(AreSameVerb(PastVerb(CandidateEvent), Verb:depart for))",
            "happened(`depart for`)",
        ),
        (
            "EventHappened(MainClauseIs(ReactingActor, Verb:hug, ThisSubject))",
            "any(e in events where e.verb == hug and e.subject == me and e.object == this.subject)",
        ),
        (
            ">(Blend(Plain_Fair(ThisSubject), BInverse(0.5), 0), 0)",
            "blend(this.subject.Plain_Fair, -0.5, 0) > 0",
        ),
    ] {
        assert_eq!(condition(source), typed);
    }
}

#[test]
fn adding_to_a_trait_is_raising_it_but_a_variable_stays_bounded() {
    let bold = "Timid_Bold(Actor:Cy)";
    assert_eq!(
        consequence(&format!("SetTimid_Bold(Actor:Cy, BSum(0.1, {bold}))")),
        "raise(Cy.Timid_Bold, 0.1)"
    );
    assert_eq!(
        consequence(&format!("SetTimid_Bold(Actor:Cy, BDifference({bold}, 0.1))")),
        "lower(Cy.Timid_Bold, 0.1)"
    );
    assert_eq!(consequence("SetScore(BSum(Score, 0.1))"), "set(Score, plus(Score, 0.1))");
}

#[test]
fn all_actors_who_are_someone_is_that_someone() {
    let subject = "AllActorsWho(AreSameActor(ThisSubject, CandidateActor))";
    let is_subject = Some(WordChoice::Is("this.subject".into()));
    assert_eq!(words(&format!("{subject} by 0.99")), (is_subject.clone(), String::new()));
    let (choice, notes) = words(&format!("{subject} by Plain_Fair(CandidateActor)"));
    assert_eq!(choice, is_subject);
    assert!(notes.ends_with("candidate.Plain_Fair"), "{notes}");
}

#[test]
fn comments_stay_with_their_parts_even_those_that_are_simplified_away() {
    let source = "AND3(true#always, Active#awake(Actor:Cy), >(BSum(Plain_Fair#looks(Actor:Cy), 0.2), 0#floor))";
    expect![[r#"
        // always
        // awake
        Cy.active
        // floor
        and plus(
          // looks
          Cy.Plain_Fair,
          0.2) > 0"#]]
    .assert_eq(&condition(source));
}

/// A built-in of the same name would be called in its place.
#[test]
fn no_function_that_an_import_writes_is_named_like_a_built_in() {
    let library = include_str!("../../../src/import/script/library.txt");
    let is_taken = |name: &&str| library.contains(&format!("\n{name}("));
    let names = greenroom_engine::script::builtins().map(|builtin| builtin.name);
    assert_eq!(names.filter(is_taken).collect::<Vec<_>>(), [""; 0]);
}
