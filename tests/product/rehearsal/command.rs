//! `greenroom rehearse`

use crate::prelude::*;

const WORLD: &str = include_str!("../../worlds/accusation.ron");
const ACCUSE_TOM: &str = r#"{"verb": "accuse", "words": ["Tom", "the letter"]}"#;

fn rehearse(world: &str, choices: &str, args: &[&str]) -> Ran {
    let scratch = Scratch::with(&[("world.ron", world), ("choices.jsonl", choices)]);
    scratch.run(&[&["rehearse", "world.ron"], args].concat())
}

fn choosing(choices: &str, args: &[&str]) -> Ran {
    rehearse(WORLD, choices, &[&["--choices", "choices.jsonl"], args].concat())
}

#[test]
fn a_story_is_printed_as_text() {
    let ran = choosing(ACCUSE_TOM, &[]);
    assert_eq!((ran.status, &*ran.err), (0, ""));
    expect![[r#"
        Minute 0
            1  It is evening.
        Minute 0, parlour
            2  Nora accuses Tom of taking the letter.
            3  Edith defends Tom.
        Minute 0, study
            4  Victor departs for the parlour.
        Minute 3, parlour
            5  Victor arrives at the parlour.
        The story times out at minute 8.
    "#]]
    .assert_eq(&ran.out);
}

#[test]
fn json_has_each_event_with_its_cause_and_reactions() {
    let story = choosing(ACCUSE_TOM, &["--json", "--max-events", "3"]).json();
    let plan = json!({"verb": "defend", "words": ["Tom"], "due": 0});
    assert_eq!(
        story["events"][1],
        json!({
            "minute": 0, "stage": "parlour", "subject": "Nora", "verb": "accuse",
            "words": ["Tom", "the letter"], "cause": null,
            "text": "You accuse Tom of taking the letter.",
            "reactions": [{"actor": "Edith", "role": "loyal friend", "learnt": "sight", "plan": plan}],
        })
    );
    assert_eq!(story["events"].as_array().unwrap().len(), 3);
    assert_eq!([&story["events"][2]["cause"], &story["ending"]], [&json!(1), &json!(null)]);
    assert_eq!(story["cast"][2]["name"], "Edith");
    assert_eq!(story["cast"][2]["traits"]["Timid_Bold"], 0.6);
    assert_eq!(choosing(ACCUSE_TOM, &["--json"]).json()["ending"], "timeout");
}

#[test]
fn explaining_adds_the_account_and_changes_nothing_else() {
    let reason = "her view of Tom's False_Honest is 0.55, above 0.3";
    assert!(choosing(ACCUSE_TOM, &["--explain"]).out.contains(reason));
    let mut explained = choosing(ACCUSE_TOM, &["--explain", "--json"]).json();
    assert!(explained["events"][1]["explanation"].to_string().contains(reason));
    for event in explained["events"].as_array_mut().unwrap() {
        event.as_object_mut().unwrap().remove("explanation");
    }
    assert_eq!(explained, choosing(ACCUSE_TOM, &["--json"]).json());
}

#[test]
fn choices_that_run_out_leave_the_story_so_far() {
    let ran = choosing("", &["--json"]);
    assert_eq!((ran.status, ran.json()["events"].as_array().unwrap().len()), (0, 1));
}

#[test]
fn a_choice_that_is_not_on_offer_says_why_and_what_was() {
    let ran = choosing(&ACCUSE_TOM.replace("Tom", "Victor"), &[]);
    assert_eq!((ran.status, ran.out.contains("It is evening.")), (1, true));
    expect![[r#"
        choices.jsonl:1: {"verb":"accuse","words":["Victor","the letter"]} is not on offer at minute 0: Victor is not Acceptable as its object: Victor's Stage is study but her Stage is parlour.
        On offer:
          {"verb":"accuse","words":["Tom","the letter"]}
          {"verb":"accuse","words":["Edith","the letter"]}
          {"verb":"accuse","words":["Kit","the letter"]}
          {"verb":null}
    "#]].assert_eq(&ran.err);
}

#[test]
fn a_file_of_choices_may_be_saved_as_people_save_it_but_not_misspelt() {
    let messy = format!("\u{feff}\r\n  {ACCUSE_TOM}\r\n\r\n");
    assert_eq!(choosing(&messy, &[]).out, choosing(ACCUSE_TOM, &[]).out);
    let ran = choosing("\n{\"vreb\": \"accuse\"}", &[]);
    assert_eq!((ran.status, &*ran.out), (1, ""));
    assert!(ran.err.starts_with("choices.jsonl:2: missing field `verb`"), "{}", ran.err);
}

#[test]
fn seeds_luck_and_stand_ins_choose_the_story() {
    let accused = |args: &[&str]| {
        let story = rehearse(WORLD, "", &[&["--json"], args].concat()).json();
        let accusation =
            story["events"].as_array().unwrap().iter().find(|it| it["verb"] == "accuse");
        accusation.map(|event| event["words"][0].as_str().unwrap().to_owned())
    };
    assert_eq!(accused(&[]), accused(&["--seed", "0", "--player", "random"]));
    assert!((1..9).any(|seed| accused(&["--seed", &seed.to_string()]) != accused(&[])));
    assert_eq!(accused(&["--luck", "0.999"]), None);
    assert_eq!(accused(&["--luck", "0.999", "--player", "scripts"]).unwrap(), "Tom");
}

#[test]
fn a_wrong_call_has_status_2() {
    let calls: [&[&str]; 5] = [
        &["--luck", "1"],
        &["--luck", "NaN"],
        &["--luck", "0.5", "--seed", "1"],
        &["--player", "scripts", "--choices", "choices.jsonl"],
        &["--max-events", "many"],
    ];
    for call in calls {
        assert_eq!(rehearse(WORLD, "", call).status, 2, "{call:?}");
    }
}

#[test]
fn a_loop_is_named_and_failed_scripts_are_mentioned() {
    let world = r#"World(
        settings: Settings(event_limit: 20),
        actors: [Actor(name: "Ann")],
        habits: [Habit(role: Role(options: [Option(verb: "tick")]))],
        verbs: [
            Verb(name: "tick", takes: 0, roles: [Role(options: [Option(verb: "tock")])]),
            Verb(name: "tock", takes: 0, abort_if: "1 / now > 0", roles: [Role(options: [Option(verb: "tick")])]),
        ],
    )"#;
    let ran = rehearse(world, "", &[]);
    assert_eq!(ran.status, 0);
    expect![[r#"
        A script failed at minute 0: tock > Abort if: division by zero.
        It ran away in a loop: Ann “tick” → Ann “tock”, and round again.
    "#]]
    .assert_eq(&ran.err);
}

/// The story would take hours, so its first Event can only be read if it is printed as it goes.
#[test]
fn a_long_rehearsal_prints_as_it_goes() {
    use std::io::Read;
    use std::process::Stdio;
    let world = r#"World(
        settings: Settings(opening: "light the lamp", timeout: None),
        actors: [Actor(name: "Ida")],
        verbs: [Verb(name: "light the lamp")],
        habits: [Habit(role: Role(assume_if: "sum(a in all of sum(b in all of sum(c in all of random))) < 0"))],
    )"#;
    let all = format!("in [{}] of", ["Ida"; 60].join(", "));
    let scratch = Scratch::with(&[("vigil.ron", &world.replace("in all of", &all))]);
    for (flags, expected) in [(&[][..], "Minute 0"), (&["--json"], r#"{"events":[{"minute":0,"#)] {
        let mut command = scratch.command(&["rehearse", "vigil.ron"]);
        let mut child = command.args(flags).stdout(Stdio::piped()).spawn().unwrap();
        let mut start = vec![0; expected.len()];
        child.stdout.as_mut().unwrap().read_exact(&mut start).unwrap();
        let is_running = child.try_wait().unwrap().is_none();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!((&*String::from_utf8_lossy(&start), is_running), (expected, true));
    }
}
