//! Which values an explanation gives for a script, and in what order.

use greenroom_authoring::explanation::{ExplanationBuilder, WeighedOption};

use crate::prelude::*;

/// How the first of forty singers weighs one Option. S7 is the loudest, and S39 the only one who is flat.
fn weighing(inclination: &str, words: &str) -> WeighedOption {
    weighing_if("true", inclination, words)
}

fn weighing_if(only_if: &str, inclination: &str, words: &str) -> WeighedOption {
    let singer = |nth| {
        let loud = match nth {
            7 => 0.9,
            39 => -0.1,
            _ => 0.2,
        };
        format!(r#"Actor(name: "S{nth}", stage: "loft", traits: {{"Loud": {loud}}}),"#)
    };
    let singers: String = (0..40).map(singer).collect();
    let text = format!(
        r#"World(
        traits: [Trait(name: "Loud")], variables: [Variable(name: "songs")],
            functions: [
                Function(name: "has_a_cold", parameters: [Parameter(name: "who", holds: Actor)], returns: Condition, reads: "_ has a cold", body: "false"),
                Function(name: "aches", parameters: [Parameter(name: "who", holds: Actor)], returns: Condition, reads: "_ aches", body: "true"),
            ],
        actors: [{singers}], stages: [Stage(name: "loft")],
        habits: [Habit(role: Role(assume_if: "me == S0", options: [
            Option(verb: "cue", only_if: "{only_if}", inclination: "{inclination}", words: {{"object": Choose(among: "cast", {words})}}),
            Option(verb: "cue", inclination: "-0.99", words: {{"object": Is("S1")}}),
        ]))],
        verbs: [Verb(name: "cue", sockets: [Actor("object")], consequences: ["raise(songs, 3)"])],
    )"#
    );
    let program = program(ron(&text));
    let (mut story, mut reader) =
        (Story::new(program, Luck::Seed(0), Detail::Explained), ExplanationBuilder::default());
    while story.history().is_empty() {
        assert!(story.step() != greenroom_engine::Step::Over, "nothing happened");
        reader.read(&mut story, 0);
    }
    let explanation = reader.finish(&story);
    let weighings = explanation.turns().flat_map(|turn| turn.weighings());
    weighings.min_by_key(|it| it.option).unwrap().clone()
}

#[test]
fn would_be_shows_the_expected_value_beside_the_present_one() {
    let why = weighing("would_be(songs) - songs", "").why;
    assert_eq!(why.to_string(), "songs would be 3 and songs is 0");
}

#[test]
fn the_values_that_counted_come_first() {
    for (script, first) in [
        ("sum(a in cast of a.Loud)", "S7's Loud is 0.9"),
        ("count(a in cast where a.Loud < 0)", "S39's Loud is −0.1"),
        ("best(a in cast by -a.Loud).priority", "S39's Loud is −0.1"),
        ("0.01 * S7.Loud + S39.Loud", "S39's Loud is −0.1"),
        ("if S7.Loud < 0 or songs == 0 then 0.5 else 0", "songs is 0"),
    ] {
        let why = weighing(script, "").why.to_string();
        assert!(why.starts_with(first), "{script}: {why}");
    }
    assert!(weighing("sum(a in cast of a.Loud)", "").why.to_string().ends_with(" and 36 more"));
}

#[test]
fn among_many_candidates_the_best_are_named_and_all_are_counted() {
    let words = r#"acceptable: "candidate != me", desirable: "candidate.Loud""#;
    assert_eq!(
        weighing("0", words).words[0].to_string(),
        "object is S7: 39 of 40 Acceptable; Desirable: S7 0.9, S1 0.2, S2 0.2, S3 0.2 and 35 more"
    );
}

#[test]
fn a_clause_within_a_clause_agrees_with_its_subject() {
    for (condition, clause) in [
        ("can(come_out(me))", "it is not possible that they come out of hiding"),
        ("can(come_out(S1))", "it is not possible that S1 comes out of hiding"),
        ("notices(me, S1) != notices(me, S2)", "they notice S1"),
        ("not can(cancel(me.plans))", "it is possible to cancel their Plans"),
        ("any(p in me.plans)", "the list of their Plans is empty"),
        ("has_a_cold(me)", "they do not have a cold"),
        ("has_a_cold(S1)", "S1 does not have a cold"),
        ("not aches(me)", "they ache"),
    ] {
        let why = weighing_if(condition, "0", "").why.to_string();
        assert!(why.contains(clause), "{condition}: {why}");
    }
}

#[test]
fn a_rejected_candidate_is_named() {
    for (acceptable, why) in [
        ("candidate != me and false", "not S0: they are S0"),
        ("can(come_out(candidate))", "not S1: it is not possible that S1 comes out of hiding"),
    ] {
        let words = weighing("0", &format!("acceptable: {acceptable:?}")).words;
        assert!(words.iter().any(|it| it.to_string() == why), "{words:?}");
    }
}
