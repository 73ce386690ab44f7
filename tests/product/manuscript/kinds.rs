//! Conversations, voices and Endings, wherever texts are listed.

use super::translation::translate;
use crate::prelude::*;

const QUAY: &str = r#"World(
    format: 2,
    protagonist: "Marit",
    stages: [Stage(name: "quay")],
    actors: [Actor(name: "Joost", stage: "quay"), Actor(name: "Marit", stage: "quay")],
    endings: [Ending(name: "Missed", when: "now > 5", text: "{Marit} watches the ferry go.")],
    habits: [Habit(role: Role(assume_if: "me == Joost and not has_done(me, hail)", options: [
        Option(verb: "hail", words: {"object": Is("Marit")}),
    ]))],
    verbs: [Verb(
        name: "hail",
        sockets: [Actor("object")],
        text: "{subject} hails {object}.",
        voices: {"Joost": "{subject} bellows at {object}."},
        conversation: "“Tikets!”
* [Pay] You pay. -> payed // xyzzy
* [Run] You run.
- (payed) The horn sounds.",
    )],
)"#;

#[test]
fn they_are_on_the_page_and_only_their_prose_is_proofread() {
    let mut window = Window::on(ron(QUAY));
    window.click("Manuscript");
    window.assert_shows(&[
        "Joost bellows at you.",
        "Marit hails Joost.",
        "You watch the ferry go.",
        "Only flagged (1)",
    ]);
    assert!(!window.shows("Spelling: payed") && !window.shows("Spelling: xyzzy"));
    window.choose("Spelling: Tikets", "Tickets");
    assert!(window.world().verbs[0].conversation.starts_with("“Tickets!”\n* [Pay]"));
    window.choose("Grouping", "By speaker");
    let top = |name| window.control(name).rect().top();
    assert!(["hail › Voice of Joost", "hail › Conversation", "hail › Text"].map(top).is_sorted());
}

#[test]
fn a_conversation_goes_out_by_the_line_and_keeps_its_flow() {
    let scratch = Scratch::with(&[("quay.ron", QUAY)]);
    scratch.run(&["text", "quay.ron", "-o", "de.po"]);
    let german =
        [("Verb/hail/conversation/2", "[Zahlen] Du zahlst."), ("Ending/Missed/name", "Verpasst")];
    scratch.write("de.po", translate(&scratch.text("de.po"), &german));
    scratch.run(&["export", "quay.ron", "--translation", "de.po", "-o", "de.storyworld"]);
    let world = file::open(&scratch.path("de.storyworld")).unwrap().world;
    assert!(world.verbs[0].conversation.contains("\n* [Zahlen] Du zahlst. -> payed"));
    assert_eq!(world.endings[0].name, "Verpasst");

    scratch.run(&["text", "quay.ron", "-o", "out.csv"]);
    let table = scratch.text("out.csv").replace("Tikets", "Tickets");
    scratch.write("out.csv", table.replace("You run.", "You run -> off."));
    let ran = scratch.run(&["text", "quay.ron", "--apply", "out.csv"]);
    assert_eq!(ran.out, "Corrected 2 texts.\n");
    expect![[r#"
        “Tickets!”
        * [Pay] You pay. -> payed // xyzzy
        * [Run] You run {"-"}> off.
        - (payed) The horn sounds."#]]
    .assert_eq(&ron(&scratch.text("quay.ron")).verbs[0].conversation);
}
