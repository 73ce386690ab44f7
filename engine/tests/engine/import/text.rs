//! What the player reads in an imported world.

use super::stw::*;
use crate::prelude::*;

/// How Ann reads it when someone shows the object a third Actor, with a socket worded as given.
fn told(names: [&str; 3], index: usize, label: &str, suffix: &str) -> String {
    let [subject, object, third] = names;
    let kinds = ["Subject", "Verb", "DirObject", "Actor", r#"Quantifier Visible="false""#];
    let mut sockets: Vec<_> = (2..5).map(|index| socket(index, kinds[index])).collect();
    sockets.insert(0, worded_socket(index, kinds[index], label, suffix));
    let [object, third] = [object, third].map(|name| format!("Actor:{name}"));
    let story =
        Stw::in_which(subject, "show", &[(2, &object), (3, &third), (4, "Quantifier:huge")])
            .verb("show", &sockets)
            .operator("loudly", &["Actor", "Text"], r#"Concat(ActorName($0), "!")"#)
            .operator(
                "graded",
                &["BNumber", "Text"],
                r#"CalculatedText3("low", "mid", "high", $0)"#,
            )
            .operator("poor", &["Actor", "Text"], r#"Concat("poor ", AccusativePronoun($0))"#)
            .with("Cy", "title", "the miller")
            .play();
    story.text(EventId::new(1)).unwrap().as_read.to_string()
}

const NOTHING: &str = r#""""#;

#[test]
fn labels_and_suffixes_join_with_nothing_conjugated() {
    let others = ["Bob", "Ann", "Cy"];
    assert_eq!(told(["Ann", "Bob", "Cy"], 1, "TheName", NOTHING), "You show Bob Cy");
    assert_eq!(told(others, 2, "TheName", r#"", and not""#), "Bob show Ann, and not Cy");
    assert_eq!(
        told(others, 3, "title(This4Actor)", r#""{a|b} [*c*]""#),
        "Bob show Ann the miller {a|b} [*c*]"
    );
    assert_eq!(told(others, 3, "loudly(This4Actor)", "graded(0.5)"), "Bob show Ann Cy! high");
    let names = r#"Concat4(PropName(Prop:key), StageName(ThisLocation), VerbName(ThisVerb), QuantifierName(This5Quantifier))"#;
    assert_eq!(told(others, 3, names, NOTHING), "Bob show Ann keyinnshowhuge");
}

#[test]
fn words_can_depend_on_who_reads_them() {
    for label in [
        r#"ConjugatedVerb("show")"#,
        r#"IfSubjectIsNotProtagonist("shows")"#,
        r#"IfSubjectIsReactingActor("show", "shows")"#,
        r#"PickUpperTextIf(AreSameActor(ThisSubject, ReactingActor), "show", "shows")"#,
    ] {
        assert_eq!(told(["Ann", "Bob", "Cy"], 1, label, NOTHING), "You show Bob Cy");
        assert_eq!(told(["Bob", "Ann", "Cy"], 1, label, NOTHING), "Bob shows Ann Cy");
    }
}

#[test]
fn a_pronoun_is_for_the_reader_or_for_someone_already_named() {
    let third = |names, label: &str| told(names, 3, &format!("{label}(This4Actor)"), NOTHING);
    assert_eq!(third(["Bob", "Cy", "Ann"], "GenitivePronoun"), "Bob show Cy your");
    assert_eq!(third(["Bob", "Ann", "Cy"], "GenitivePronoun"), "Bob show Ann Cy's");
    assert_eq!(third(["Bob", "Cy", "Cy"], "AccusativePronoun"), "Bob show Cy him");
    assert_eq!(third(["Bob", "Cy", "Bob"], "ReflexivePronoun"), "Bob show Cy himself");
    assert_eq!(third(["Bob", "Ann", "Cy"], "NominativePronoun"), "Bob show Ann Cy");
    assert_eq!(third(["Bob", "Cy", "Ann"], "poor"), "Bob show Cy poor you");
}

#[test]
fn calculated_texts_pick_storytrons_own_check_values() {
    for (count, picks) in [
        (3, "0 0 0 0 1 1 1 2 2 2 2"),
        (5, "0 0 1 1 2 2 2 3 3 4 4"),
        (7, "0 0 1 2 2 3 4 4 5 6 6"),
        (9, "0 0 1 2 3 4 5 6 7 8 8"),
        (11, "0 1 2 3 4 5 6 7 8 9 10"),
    ] {
        let texts: Vec<_> = (0..count).map(|text| format!(r#"" {text}""#)).collect();
        let pick = |step: i32| {
            let quantifier = format!("BNumber2Quantifier({})", (step - 5) as f32 / 5.0);
            format!("CalculatedText{count}({}, Quantifier2BNumber({quantifier}))", texts.join(", "))
        };
        let all = (0..11).map(pick).reduce(|all, next| format!("Concat({all}, {next})")).unwrap();
        assert_eq!(told(["Bob", "Ann", "Cy"], 3, &all, NOTHING), format!("Bob show Ann {picks}"));
    }
}

#[test]
fn the_menu_words_a_verb_as_the_player_would_say_it() {
    let label = r#"Concat3(ConjugatedVerb("raise"), " ", GenitivePronoun(ThisSubject))"#;
    let sockets = [
        worded_socket(1, "Verb", label, r#""hat to""#),
        worded_socket(2, "DirObject", "TheName", r#""at last.""#),
    ];
    let world = Stw::in_which("Ann", "salute", &[(2, "Actor:Cy")]).verb("salute", &sockets).world();
    assert_eq!(world.verb("salute").unwrap().menu_text, "Raise my hat to {object: name}");
}

#[test]
fn html_in_a_description_becomes_paragraphs_and_emphasis() {
    let html = "Tall.\n&lt;p>&lt;/p>\nAnd &lt;i>shy&lt;/i>, if 1 &lt; 2.";
    let world = Stw::default().with("Ann", "description", html).world();
    assert_eq!(world.actors[0].description, "Tall.\n\nAnd *shy*, if 1 < 2.");
}
