//! Finding a way and asking the survey, in the window and from the command line.

use crate::prelude::*;

const KISS: &str = include_str!("../worlds/kiss.ron");
const AWAY: &str = "ending == \"Away\"";

fn scratch() -> Scratch {
    Scratch::with(&[("a.ron", KISS), ("slips.ron", include_str!("../worlds/slips.ron"))])
}

fn with_question(condition: &str) -> World {
    let question =
        Question { name: "Eloping".into(), condition: condition.into(), ..Question::default() };
    World { questions: vec![question.into()], ..ron(KISS) }
}

#[test]
fn a_way_prints_as_a_walkthrough_and_its_choices_replay() {
    let scratch = scratch();
    let found = scratch.run(&["find", "a.ron", AWAY, "--json"]).json();
    let lines: String =
        found["choices"].as_array().unwrap().iter().map(|it| format!("{it}\n")).collect();
    scratch.write("way.jsonl", lines);
    let seed = found["seed"].to_string();
    let replay = scratch.run(&["rehearse", "a.ron", "--seed", &seed, "--choices", "way.jsonl"]);
    assert!(found["found"] == true && replay.status == 0, "{replay:?}");
    assert_contains(&replay.out, "night boat");
    let text = scratch.run(&["find", "a.ron", AWAY, "--seed", &seed]).out;
    assert!(text.contains("  1. Kiss Joost\n  2. Take the night boat\n"), "{text}");
}

#[test]
fn with_no_way_it_says_what_stood_there_and_a_mistake_is_a_wrong_call() {
    let scratch = scratch();
    let none = scratch.run(&["find", "a.ron", "happened(duel)", "--seed", "0"]);
    assert_eq!(none.status, 1);
    expect![[r#"
        It is impossible with seed 0: every choice was tried.
        The Verb duel needs the Role kiss > husband.
        Piet was told of kiss, but did not assume the Role husband: it is for those who witnessed the Event.
        The nearest miss is with seed 0, at Event 1.
    "#]].assert_eq(&none.out);
    let failing = scratch.run(&["find", "a.ron", "1 / (now - now) > 2", "--seed", "0"]);
    assert!(failing.out.contains("the condition failed"), "{failing:?}");
    let underlined = "    happened(dual)\n             ^^^^";
    scratch.run(&["find", "a.ron", "happened(dual)"]).assert_fails(2, underlined);
    scratch.run(&["survey", "a.ron", "--ask", "happened(dual)"]).assert_fails(2, underlined);
    for wrong in [&[""][..], &["now"], &[AWAY, "--seconds", "nan"]] {
        assert_eq!(scratch.run(&[&["find", "a.ron"], wrong].concat()).status, 2);
    }
}

#[test]
fn the_seeds_that_cannot_be_won_are_listed() {
    let scratch = scratch();
    let ran = scratch.run(&["find", "a.ron", AWAY, "--always", "12", "--json"]);
    let lucky = |seed: u64| {
        scratch.run(&["find", "a.ron", "lucky", "--seed", &seed.to_string()]).status == 0
    };
    let unlucky: serde_json::Value = (0..12).filter(|&it| !lucky(it)).collect();
    assert_eq!((ran.status, &ran.json()["exhausted"]), (1, &unlucky));
    assert_eq!(scratch.run(&["find", "a.ron", "ending == \"Home\"", "--always"]).status, 0);
}

#[test]
fn the_survey_answers_a_question_and_says_why_and_reads_for_continuity() {
    let scratch = scratch();
    let survey =
        scratch.run(&["survey", "a.ron", "--stories", "400", "--ask", AWAY, "--json"]).json();
    let away =
        survey["endings"].as_array().unwrap().iter().find(|it| it["name"] == "Away").unwrap();
    assert_eq!(survey["asked"]["stories"], away["stories"]);
    assert_eq!(survey["asked"]["example_seed"], away["example_seed"]);
    assert_eq!(survey["asked"]["less_likely"][0]["what"], "Anna: go home");
    expect![[r#"
        50 stories, 65 Events.

        The Verb duel needs the Role kiss > husband.
        Piet was told of kiss in 44% of 50 stories, but did not assume the Role husband: it is for those who witnessed the Event.
        The nearest miss is with seed 0, at Event 1.
    "#]]
        .assert_eq(&scratch.run(&["survey", "a.ron", "--stories", "50", "--why", "duel"]).out);
    let read = ["survey", "slips.ron", "--stories", "20", "--continuity", "--player", "curious"];
    assert_contains(&scratch.run(&read).out, "listen: Piet speaks, but is not there");
}

#[test]
fn a_question_with_a_mistake_stops_no_export_and_players_never_see_one() {
    let scratch =
        Scratch::with(&[("a.ron", &file::to_ron(&with_question("happened(secret_plan)")))]);
    assert_eq!(scratch.run(&["export", "a.ron", "-o", "a.storyworld"]).status, 0);
    assert_eq!(file::open(&scratch.path("a.storyworld")).unwrap().world.questions, []);
}

#[test]
fn a_way_to_an_ending_is_tried_with_every_seed_rehearsed_and_kept() {
    let mut window = Window::on(ron(KISS));
    window.go("Away").click("Find a way to Away").wait_for("2.  Take the night boat");
    window.click("Open in rehearsal").wait_for("night boat");
    assert_eq!(window.rehearsed().state().ending.as_ref().unwrap().name(), "Away");
    window.click("Find a way to Away").wait_for("Found with").click("Can it always be won?");
    window.wait_for("No: a way was found with").click("Close");
    window.click("Find a way to Away").wait_for("Found with").click("Keep as a scene");
    assert_eq!(window.world().scenes[0].ending.as_deref(), Some("Away"));
}

#[test]
fn a_search_can_be_stopped_and_the_nearest_miss_opened() {
    let mut window = Window::on(ron(KISS));
    window.go("duel").click("Find a way to duel").click("Stop").wait_for("No way was found");
    window.wait_for("Piet was told of kiss in").click("Open the nearest miss").settle();
    let last = &window.rehearsed().history().events().last().unwrap().sentence;
    assert_eq!(window.rehearsed().summary(last), "Anna kisses Joost");
}

#[test]
fn a_question_stays_current_through_edits() {
    let mut window = Window::on(with_question("happened(duel)"));
    window.click("Survey").fill("Stories to play", "40").enter().click("Run the survey");
    window.wait_for("40 stories,").click("Questions").wait_for("True in 0 of 40");
    window.click("Keep it current");
    window.edit(|world| Arc::make_mut(&mut world.questions[0]).condition = "now == 0".into());
    window.wait_for("True in 40 of 40").click("Add question").click("Delete Eloping");
    assert_eq!(Vec::from_iter(window.world().names(ItemKind::Question)), ["Question 2"]);
}

#[test]
fn what_does_happen_is_not_said_to_be_never_reached() {
    let ran = scratch().run(&["survey", "a.ron", "--stories", "20", "--why", "kiss"]);
    assert!(ran.out.contains("kiss does come up, in ") && !ran.out.contains("never"), "{ran:?}");
}

#[test]
fn slips_of_continuity_are_reported_beside_an_answer() {
    let call = ["survey", "slips.ron", "--stories", "20", "--continuity", "--player", "curious"];
    let ran = scratch().run(&[&call[..], &["--ask", "now > 0"]].concat());
    assert!(ran.out.contains("but is not there") && ran.out.contains("True in"), "{ran:?}");
}

#[test]
fn choices_that_are_left_over_are_mentioned() {
    let scratch = scratch();
    scratch.write("way.jsonl", "{\"verb\": \"go home\"}\n{\"verb\": \"kiss\"}");
    let ran = scratch.run(&["rehearse", "a.ron", "--choices", "way.jsonl"]);
    assert_eq!(ran.status, 0);
    assert_contains(&ran.err, "way.jsonl:2: the story ended before this choice.");
}
