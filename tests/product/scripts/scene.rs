//! A whole scene, built from menus with no script typed, and then rehearsed.

use crate::prelude::*;

fn add_role(window: &mut Window, involvement: &str, name: &str) {
    window.click(&format!("Add a Role for {involvement}")).type_text(name).enter();
}

/// Nora accuses Tom. Edith, if she is bold enough, cuts in to defend him, and he then confesses to
/// her in a whisper.
fn build() -> Window {
    let mut window = Window::on(World::starter());
    for name in ["Nora", "Tom", "Edith"] {
        window.click("Actors").click("New Actor").type_text(name).enter();
    }
    window.fill("Timid_Bold value", "0.6").enter();

    add_role(window.go("begin"), "anyone", "accuser");
    window.choose("begin › accuser › Assume if: Add condition", "I am Nora");
    window.choose("Add Option", "accuse").choose("How object is filled", "is");
    window.query_all_by_label_contains("accuse › object is: ").next().unwrap().click();
    window.settle().type_text("Tom").enter();

    add_role(window.click("Open accuse"), "the object", "accused");
    window.choose("Add Feeling", "raise my Fearful_Angry");
    add_role(window.click("Fold Role accused"), "a bystander", "friend");
    window.choose("Add Option", "defend").more_for_option().click("nobody else gets a turn");
    window.choose("accuse › friend › defend › object is: the Subject", "the object");
    let inclination = "accuse › friend › defend › Inclination";
    window.choose(&format!("{inclination}: Add factor"), "my Timid_Bold");
    window.click("Fold Option defend").choose("Add Option", "do nothing");

    add_role(window.go("defend"), "the object", "defended");
    window.choose("Add Option", "confess").click("Open confess").choose("Audience", "in a whisper");
    window
}

#[test]
fn a_hijack_and_a_private_confession_are_built_without_typing_a_script() {
    let mut window = build();
    assert!(!window.state().cx.program().has_errors());
    window.click("Restart").click("Run");

    window.click("Event 2: Nora accuses Tom.");
    assert!(window.shows("no turn: Edith hijacked the Event"));
    assert!(window.shows("Event 3: Edith defends Tom"));

    window.click("Event 4: Tom confesses to Edith.");
    assert!(window.shows("Nora  no turn"));

    window.go("Edith").fill("Timid_Bold value", "-0.6").enter();
    assert!(!window.shows("Event 3: Edith defends Tom"));
}
