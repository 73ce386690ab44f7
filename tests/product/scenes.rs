//! Saved scenes, in the window and from the command line.

use crate::prelude::*;

const BRAWL: &str = include_str!("../worlds/drama/hijackable.ron");
const FRIEND: &str = "me == Clem and this.subject == Fred";

/// The brawl with its rehearsal kept: Fred punches Joe, and Clem intervenes.
fn kept() -> Window {
    let mut window = Window::on(ron(BRAWL));
    window.click("Scenes").click("Keep this rehearsal").wait_for("holds");
    window
}

fn without_the_friend(window: &mut Window) -> &mut Window {
    window.edit(|world| Arc::make_mut(&mut world.verbs[0]).roles[0].assume_if = "false".into())
}

fn lines(world: &World) -> Vec<String> {
    world.scenes[0].lines.iter().map(ToString::to_string).collect()
}

#[test]
fn an_edit_shows_the_first_difference_and_one_click_accepts_it() {
    let mut window = kept();
    assert_eq!(lines(&window.world()), ["Fred: punch (Joe)", "Clem: intervene"]);
    without_the_friend(&mut window).wait_for("Now: Joe: punch (Fred)");
    assert!(window.shows("Line 2: Clem: intervene"));
    window.click("Accept the new run").wait_for("holds");
    assert_eq!(lines(&window.world()), ["Fred: punch (Joe)", "Joe: punch (Fred)"]);
    window.press(CTRL, Key::Z).wait_for("1 of 1 scene changed");
    window.click("See why");
    assert_eq!(window.rehearsed().history().len(), 1);
}

#[test]
fn a_scene_is_named_after_what_sets_it_apart() {
    let mut window = kept();
    without_the_friend(&mut window).click("Keep this rehearsal").click("Keep this rehearsal");
    let names = Vec::from_iter(window.world().scenes.iter().map(|scene| scene.name.clone()));
    assert_eq!(names, ["Joe punches Fred 2", "Joe punches Fred", "Clem intervenes"]);
}

#[test]
fn only_ticked_lines_must_happen() {
    let mut window = kept();
    window.click("The whole run of 2 Events must happen").click("2. Clem: intervene");
    without_the_friend(&mut window).wait_for("it does not happen before the story ends");
    window.click("1. Fred: punch (Joe)").click("2. Clem: intervene").wait_for("holds");
    assert_eq!(lines(&window.world())[1], "Clem: intervene");
    assert!(!window.click("Leave out the rest").shows("2. Clem: intervene"));
}

#[test]
fn scenes_follow_renames_and_can_be_renamed_and_deleted() {
    let mut window = kept();
    window.go("Joe").fill("Name", "Jo").enter().go("intervene").fill("Name", "step in").enter();
    assert_eq!(lines(&window.world()), ["Fred: punch (Jo)", "Clem: step in"]);
    window.fill("Scene name", "Clem helps").enter().wait_for("holds");
    assert_eq!(window.click("Delete Clem helps").world().scenes, []);
}

#[test]
fn the_test_command_fails_on_a_difference_and_exports_leave_scenes_out() {
    let text = file::to_ron(&kept().world());
    let scratch = Scratch::with(&[("a.ron", &text), ("b.ron", &text.replace(FRIEND, "false"))]);
    let passed = scratch.run(&["test", "a.ron"]);
    assert_eq!((passed.status, &*passed.out), (0, "ok      Clem intervenes\n"));

    let failed = scratch.run(&["test", "b.ron", "--json"]);
    let difference =
        json!({"line": 1, "event": 1, "expected": "Clem: intervene", "found": "Joe: punch (Fred)"});
    assert_eq!((failed.status, &failed.json()["scenes"][0]["difference"]), (1, &difference));
    assert_eq!(scratch.run(&["test", "b.ron", "--accept"]).status, 0);
    assert_eq!(scratch.run(&["test", "b.ron"]).status, 0);

    assert_eq!(scratch.run(&["export", "a.ron", "-o", "a.storyworld"]).status, 0);
    assert_eq!(file::open(&scratch.path("a.storyworld")).unwrap().world.scenes, []);
}

#[test]
fn a_choice_that_is_no_longer_on_offer_fails_the_scene_and_says_why() {
    let scene = r#"World(format: 1, protagonist: "Clem", scenes: [Scene(name: "S", ends: true,
        scenario: Scenario(stand_in: Scripts))],"#;
    let scratch = Scratch::with(&[("a.ron", &BRAWL.replace("World(format: 1,", scene))]);
    scratch.run(&["test", "a.ron", "--accept"]);
    let mut world = file::load(&scratch.path("a.ron")).unwrap();
    assert_eq!(world.scenes[0].scenario.choices[0].verb.as_deref(), Some("intervene"));
    let roles = &mut Arc::make_mut(&mut world.verbs[0]).roles;
    roles[0].options = roles[1].options.clone();
    let failed = Scratch::with(&[("b.ron", &file::to_ron(&world))]).run(&["test", "b.ron"]);
    assert!(failed.status == 1 && failed.out.contains("no Option there plans"), "{failed:?}");
}

#[test]
fn the_run_of_a_world_with_errors_is_not_accepted() {
    let broken = file::to_ron(&kept().world()).replace(FRIEND, "me == Clemm");
    let scratch = Scratch::with(&[("a.ron", &broken)]);
    scratch.run(&["test", "a.ron", "--accept"]).assert_fails(1, "Nothing was accepted");
    assert_eq!(scratch.text("a.ron"), broken);
}
