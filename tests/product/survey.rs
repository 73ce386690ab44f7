//! The survey, in the window and from the command line.

use crate::prelude::*;

const BRAWL: &str = include_str!("../worlds/drama/hijackable.ron");

fn surveyed() -> Window {
    let mut window = Window::on(ron(BRAWL));
    window.click("Survey").fill("Stories to play", "20").enter();
    window.click("Run the survey").wait_for("20 stories, 40 Events.");
    window
}

#[test]
fn a_finding_opens_in_rehearsal_and_shares_show_in_the_forms() {
    let mut window = surveyed();
    assert!(window.shows("Options that nobody chooses") && window.shows("in 100% of stories"));
    window.click("Rehearse punch › victim › punch (seed 0)");
    let snapshot = window.state().cx.rehearsal.snapshot().unwrap();
    assert_eq!(snapshot.recording.scenario().luck, Luck::Seed(0));
    assert_eq!(snapshot.story.history().len(), 1);
    assert_eq!(snapshot.branches[snapshot.branch], "From the survey");
}

#[test]
fn after_an_edit_the_survey_is_taken_again_and_compared() {
    let mut window = surveyed();
    window.click("Keep it current");
    window.edit(|world| Arc::make_mut(&mut world.verbs[0]).roles[0].assume_if = "false".into());
    window.wait_for("Verbs that never happen").wait_for("never assumed");
    // A Verb's form has a "How often" too.
    window.go("Fred").click("How often");
    assert!(window.shows("-100") && window.shows("most changed first"));
    assert!(window.click("Endings").shows("2 to 2 Events, median 2"));
    window.choose("How the player chooses", "with curiosity");
    window.until(|window| !window.shows("Hold the survey before"));
}

#[test]
fn the_focus_stays_with_its_row_when_a_survey_sorts_them_anew() {
    let mut window = surveyed();
    window.click("Keep it current").go("Fred").click("How often");
    window.control("Rehearse punch (seed 0)").focus();
    window
        .settle()
        .edit(|world| Arc::make_mut(&mut world.verbs[0]).roles[0].assume_if = "false".into());
    assert!(window.wait_for("most changed first").control("Rehearse punch (seed 0)").is_focused());
}

#[test]
fn a_question_that_cannot_be_asked_says_so() {
    let mut window = surveyed();
    assert!(window.click("Questions").click("Add question").shows("Give it a condition"));
    window
        .edit(|world| Arc::make_mut(&mut world.questions[0]).condition = "Nobody.conscious".into());
    assert!(window.shows("until its mistake is mended"));
}

#[test]
fn a_long_survey_can_be_stopped() {
    let mut window = Window::on(ron(BRAWL));
    window.click("Survey").fill("Stories to play", "10000000").enter().click("Run the survey");
    window.click("Stop").wait_for("Run the survey");
    assert!(!window.shows("10000000 stories,"));
}

#[test]
fn the_command_gives_the_same_survey_on_any_number_of_threads() {
    let scratch = Scratch::with(&[("a.ron", include_str!("../worlds/quarrel.ron"))]);
    let [one, three] = ["1", "3"].map(|jobs| {
        scratch.run(&["survey", "a.ron", "--stories", "50", "--jobs", jobs, "--json"]).json()
    });
    assert_eq!((&one["stories"], &one), (&50.into(), &three));
    assert_eq!(scratch.run(&["survey", "a.ron", "--stories", "0"]).status, 2);
}

#[test]
fn by_default_a_world_is_surveyed_without_being_asked() {
    let mut window = Window::on(ron(BRAWL));
    window.state_mut().cx.preferences = Default::default();
    assert!(window.wait_for("in 100% of stories").click("Survey").shows("Findings"));
}

#[test]
fn the_travel_that_a_world_starts_with_is_flagged_only_once_it_could_be_used() {
    let flagged = |world: &World| {
        let scratch = Scratch::with(&[("a.ron", &file::to_ron(world))]);
        let survey = scratch.run(&["survey", "a.ron", "--stories", "3", "--json"]).json();
        let findings = survey["findings"].as_array().unwrap().iter();
        Vec::from_iter(findings.map(|it| it["where"].as_str().unwrap().to_owned()))
    };
    let mut world = World::starter();
    assert_eq!(flagged(&world), [""; 0]);
    let mut window = Window::on(world.clone());
    window.click("Survey").click("Run the survey").wait_for("Nothing to look into");
    assert!(!window.go("depart for").shows("never"));

    edit::add(&mut world, ItemKind::Stage, Some("garden"));
    assert_eq!(flagged(&world), ["depart for", "arrive at"]);
}
