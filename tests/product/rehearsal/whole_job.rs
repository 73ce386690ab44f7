//! An author's whole job, from an empty world to a player's hands, with no file edited by hand.

use crate::player_window::PlayerWindow;

use crate::prelude::*;

#[test]
fn a_world_is_designed_rehearsed_explained_exported_and_played() {
    let mut window = Window::on(World::default());
    window.go("New world").click("Create");
    window.click("Actors").click("New Actor").type_text("Ann").enter();
    window.click("the player plays this Actor");
    window.click("New Actor").type_text("Ben").enter().choose("Pronouns", "he");
    window.fill("Timid_Bold value", "0.6").enter();

    window.click("Verbs").click("New Verb").type_text("accuse").enter();
    window.fill("Text", "{subject} accuses {object} of cheating.");
    window.click("Add a Role for the object").type_text("accused").enter();
    window.choose("Add Option", "deny");
    window.go("deny").fill("Text", "{subject} denies everything.");
    window.click("Habits").choose("Add Option", "accuse");

    window.click("Restart").choose("Who chooses", "I play Ann").click("Run");
    window.click("Accuse Ben of cheating");
    assert!(window.shows("Event 3: Ben denies everything."));
    window.click("Event 2: Ann accuses Ben of cheating.");
    assert!(window.shows("accused: he is the object") && window.shows("plans deny Ann, at once"));
    assert!(window.click("Turn of Ann").shows("accused: they are not the object (Ben is)"));

    let folder = tempdir().unwrap();
    let path = folder.path().join("cheat.storyworld");
    window.go("Export").click("A .storyworld").click("Export…").give_path(&path);
    assert!(window.shows("Exported"));

    let file::Opened { world, assets, .. } = file::open(&path).unwrap();
    let mut player = PlayerWindow::open(world, assets, None);
    assert!(player.click("Accuse Ben of cheating").shows("You accuse Ben of cheating."));
    assert!(player.shows("Ben denies everything."));
}
