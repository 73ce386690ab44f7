//! Forms that take a hint from what the author types.

use crate::prelude::*;

const FERRY: &str = r#"World(
    protagonist: "Piet",
    actors: [
        Actor(name: "Piet", stage: "deck"),
        Actor(name: "Anton", stage: "Anton's cabin"),
        Actor(name: "Ilse", stage: "deck"),
    ],
    stages: [Stage(name: "deck"), Stage(name: "Anton's cabin")],
    verbs: [
        Verb(name: "answer", sockets: [Actor("object")], audience: "face to face"),
        Verb(
            name: "greet",
            sockets: [Actor("object")],
            text: "{subject} offers hugs and kisses.",
            roles: [Role(name: "witness")],
        ),
    ],
    habits: [Habit(role: Role(name: "idle", assume_if: "me == protagonist"))],
)"#;

fn ferry() -> Window {
    Window::on(ron(FERRY))
}

#[test]
fn a_typed_sentence_is_found_filled_in() {
    for (typed, script) in [
        ("I am Anton", "me == Anton"),
        ("Piet has done answer", "has_done(Piet, answer)"),
        ("Ilse is here", "Ilse.stage == me.stage"),
    ] {
        let mut window = ferry();
        window.go("greet").choose("greet › witness › Assume if: Add condition", typed);
        assert_eq!(window.world().verbs[1].roles[0].assume_if, script);
    }
}

#[test]
fn a_verb_made_from_an_option_has_an_object_only_if_its_name_asks_for_one() {
    let mut window = ferry();
    window.go("greet").choose("Add Option", "make excuses").choose("Add Option", "slap");
    let world = window.world();
    assert_eq!(world.verb("make excuses").unwrap().sockets, []);
    assert_eq!(world.verb("slap").unwrap().sockets.len(), 1);

    let world = window.click("Open slap").click("Remove the object").world();
    let slap = world.verb("slap").unwrap();
    assert_eq!((slap.sockets.len(), &*slap.audience), (0, "anywhere"));
    assert!(!compile(world).has_errors());
}

#[test]
fn hijacking_is_out_of_sight_until_it_is_used() {
    let mut window = ferry();
    window.go("greet").choose("Add Option", "answer");
    assert!(!window.shows("ijack"));
    window.more_for_option().click("nobody else gets a turn").click("Fold Option answer");
    assert!(window.shows("hijacks"));
}

#[test]
fn a_new_habit_offers_only_those_who_are_there() {
    let mut window = ferry();
    let world = window.go("idle").choose("Add Option", "answer").world();
    let game = Playthrough::new(compile(world), String::new(), 0);
    let offered = format!("{:?}", game.view().menu);
    assert!(offered.contains("Ilse") && !offered.contains("Anton"), "{offered}");
}

#[test]
fn a_new_role_goes_above_one_that_would_hide_it() {
    let mut window = ferry();
    window.go("greet").click("Add a Role for the object").enter();
    let world = window.click("Add a Role for the Subject").world();
    let names: Vec<_> = world.verbs[1].roles.iter().map(|role| &*role.name).collect();
    assert_eq!(names, ["object", "Subject", "witness"]);
}

#[test]
fn renaming_offers_what_is_named_after_it() {
    let mut window = ferry();
    window.go("Anton").fill("Name", "Old Anton").enter();
    assert!(window.shows("Anton's cabin"));
    let world = window.click("Change them").world();
    assert_eq!(world.actors[1].name, "Old Anton");
    assert_eq!(world.stages[1].name, "Old Anton's cabin");
    assert_eq!(world.actors[1].stage.as_deref(), Some("Old Anton's cabin"));
}

#[test]
fn the_preview_asks_about_an_ambiguous_word() {
    let mut window = ferry();
    window.go("greet").wait_for("Does “kisses” mean").click("“kisses” means what the Subject does");
    assert_eq!(window.world().verbs[1].text, "{subject} offers hugs and {subject: kisses|kiss}.");
    assert!(!window.wait_for("You offer hugs and kiss.").shows("Does “kisses” mean"));
}
