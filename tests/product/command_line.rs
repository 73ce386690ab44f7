//! What every command has in common, and `new`, `check` and `export`.

use std::process::Stdio;

use crate::prelude::*;

const FAULTY: &str = r#"World(
    protagonist: "Zoë",
    traits: [Trait(name: "Timid_Bold")],
    actors: [
        Actor(name: "Zoë", picture: "lost.png"),
        Actor(name: "Tom", traits: {"Timid_Bold": 1.5}),
        Actor(name: "Tom"),
    ],
    verbs: [
        Verb(
            name: "threaten",
            roles: [
                Role(
                    name: "victim",
                    assume_if: "// afraid\nme == Zoë and me.Timid_Blod < 0",
                ),
            ],
        ),
    ],
)"#;

#[test]
fn a_new_world_is_sound_and_is_never_overwritten() {
    let scratch = Scratch::with(&[("mine.ron", "months of work")]);
    assert_eq!(scratch.run(&["new", "Zoë's day.RON"]).status, 0);
    assert_eq!(scratch.run(&["check", "Zoë's day.RON", "--json"]).json()["errors"], 0);
    assert_eq!(scratch.run(&["new", "mine.ron"]).status, 1);
    assert_eq!(scratch.read("mine.ron").unwrap(), b"months of work");
}

#[test]
fn check_gives_each_problem_its_line_place_and_suggestion() {
    let scratch = Scratch::with(&[("faulty.ron", FAULTY)]);
    let ran = scratch.run(&["check", "faulty.ron"]);
    assert_eq!(ran.status, 1);
    expect![[r#"
        faulty.ron:6: error: Timid_Bold is 1.5, which is out of range
          in Tom > traits
          It must lie between -1 and 1.

        faulty.ron:7: error: another Actor is also called “Tom”
          in Tom > Name
          Rename one: the name now always means the first.

        faulty.ron:15: error: no Actor Trait “Timid_Blod”
          in threaten > victim > Assume if
            me == Zoë and me.Timid_Blod < 0
                             ^^^^^^^^^^
          Did you mean Timid_Bold?

        faulty.ron:3: warning: no script or text uses this Trait
          in Timid_Bold > Name
          Use it in a script, or delete it.

        faulty.ron:5: warning: the picture “lost.png” is missing
          in Zoë > picture

        faulty.ron has 3 errors and 2 warnings.
    "#]]
    .assert_eq(&(ran.out + &ran.err));

    let problem = &scratch.run(&["check", "faulty.ron", "--json"]).json()["problems"][2];
    assert_eq!(problem["where"], "threaten > victim > Assume if");
    assert_eq!((&problem["line"], &problem["span"]), (&json!(15), &json!([28, 38])));
}

#[test]
fn a_warning_alone_does_not_fail_the_check() {
    let world = r#"World(protagonist: "Ann", actors: [Actor(name: "Ann", picture: "a.png")])"#;
    let ran = Scratch::with(&[("a.ron", world)]).run(&["check", "a.ron"]);
    assert_eq!(ran.status, 0);
    assert!(ran.out.contains("warning: the picture “a.png” is missing"), "{ran:?}");
}

#[test]
fn an_unreadable_file_gives_its_line_and_cause() {
    let ran = Scratch::with(&[("a.ron", "World(\ntitel: 1)")]).run(&["check", "a.ron", "--json"]);
    assert_eq!(ran.err, "a.ron, line 2: World has no field `titel`. Did you mean `title`?\n");
    assert_eq!((ran.status, &ran.json()["problems"][0]["line"]), (1, &json!(2)));
}

#[test]
fn a_world_with_errors_is_exported_only_by_force() {
    let scratch = Scratch::with(&[("faulty.ron", FAULTY), ("out.storyworld", "the last export")]);
    let refused = scratch.run(&["export", "faulty.ron", "-o", "out.storyworld"]);
    assert!(refused.status == 1 && refused.err.contains("Timid_Blod"), "{refused:?}");
    assert_eq!(scratch.read("out.storyworld").unwrap(), b"the last export");

    assert_eq!(scratch.run(&["export", "faulty.ron", "-o", "out.storyworld", "--force"]).status, 0);
    assert_eq!(scratch.run(&["check", "out.storyworld", "--json"]).json()["errors"], 3);
}

#[test]
fn a_wrong_call_has_status_2_and_changes_nothing() {
    let scratch = Scratch::with(&[("a.ron", FAULTY)]);
    for call in ["chekc", "check", "check a.ron --jsno", "export a.ron -o a.ron --force"] {
        let ran = scratch.run(&call.split(' ').collect::<Vec<_>>());
        assert!(ran.status == 2 && ran.out.is_empty() && !ran.err.is_empty(), "{call}: {ran:?}");
    }
    assert_eq!(scratch.read("a.ron").unwrap(), FAULTY.as_bytes());
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let scratch = Scratch::with(&[("a.ron", FAULTY)]);
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let status = scratch.command(&["check", "a.ron"]).stdout(closed()).stderr(closed()).status();
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn a_worlds_text_cannot_command_the_terminal() {
    let scratch = Scratch::with(&[("a.ron", r#"World(protagonist: "\u{1b}[2J\u{9b}2J")"#)]);
    let ran = scratch.run(&["check", "a.ron"]);
    assert!(
        ran.out.contains(r"␛[2J\u009b2J") && !ran.out.contains(['\u{1b}', '\u{9b}']),
        "{ran:?}"
    );
    let json = scratch.run(&["check", "a.ron", "--json"]).json();
    assert_contains(json["problems"][0]["message"].as_str().unwrap(), "\u{1b}[2J\u{9b}2J");
}

#[test]
fn an_event_limit_past_the_ceiling_is_reported_and_the_world_still_opens() {
    let world = |limit: u32| format!("World(format: 1,\nsettings: Settings(event_limit: {limit}))");
    let scratch = Scratch::with(&[("a.ron", &world(1_000_000)), ("b.ron", &world(u32::MAX))]);
    assert!(!scratch.run(&["check", "a.ron"]).out.contains("limited"));
    let ran = scratch.run(&["check", "b.ron"]);
    assert!(ran.out.contains("b.ron:2: warning: a story is limited to 1000000 Events"), "{ran:?}");
    assert_eq!(scratch.run(&["export", "b.ron", "-o", "b.storyworld"]).status, 0);
}
