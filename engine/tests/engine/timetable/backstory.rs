//! Appointments before the start of the story.

use std::collections::BTreeSet;

use super::*;

const SHOVE: &str = r#"Appointment(who: "Ada", at: "23:50", day: -1, stage: "yard", verb: "shove", words: {"object": Is("Bram")}),"#;

#[test]
fn only_those_with_a_row_there_witness_the_past() {
    let story = play(inn(SHOVE));
    assert_eq!(transcript(&story), "-1330 Ada shove Bram [Bram: onlooker]\n0 Fate open\n");
    assert_holds(&story, "not knows_of(Cleo, first(e in events)) and Cleo.Calm_Shaken == 0");
    // Her row comes later in the list, but all rows of a minute place their people first.
    let story = play(inn(&format!(
        r#"{SHOVE} Appointment(who: "Cleo", at: "23:50", day: -1, stage: "yard")"#
    )));
    assert_holds(&story, "knows_of(Cleo, first(e in events)) and Cleo.Calm_Shaken == 0.5");
    story.holds(&[
        "not happened(sing) and Ada.stage == bar and Bram.stage == bar",
        "Cleo.stage == loft",
    ]);
}

#[test]
fn a_row_keeps_her_on_its_stage_until_her_next() {
    let knows = |rows: &str| {
        let story = play(inn(&format!(
            r#"Appointment(who: "Cleo", at: "09:00", day: -3, stage: "yard"), {SHOVE} {rows}"#
        )));
        transcript(&story).contains("Cleo")
    };
    assert!(knows(""));
    assert!(!knows(r#"Appointment(who: "Cleo", at: "23:49", day: -1, stage: "bar")"#));
}

#[test]
fn fate_can_pick_a_culprit() {
    let program = program(inn(r#"
        Appointment(who: "culprit", at: "21:00", day: 0, stage: "yard", verb: "sing"),
        Appointment(who: "Fate", at: "20:00", day: 0, verb: "cast lots"),
    "#));
    let singer = |seed| finish(&program, seed, Detail::Bare).history().events()[1].sentence.subject;
    assert_eq!((0..20).map(singer).collect::<BTreeSet<_>>().len(), 3);
}

#[test]
fn effects_last_but_endings_and_alarms_do_nothing() {
    let effects =
        r#""end(\"early\")", "stop()", "alarm_after(5, sing, Ada)", "set(Cleo.stage, yard)""#;
    let story = play(inn_with(
        r#"Appointment(who: "Ada", at: "21:00", day: -2, daily: true, stage: "loft", verb: "act", only_if: "now < 0")"#,
        "",
        effects,
    ));
    assert_eq!(transcript(&story), "-2940 Ada act\n-1500 Ada act\n-60 Ada act\n0 Fate open\n");
    assert_holds(&story, r#"ending == "timeout" and Cleo.stage == yard and Ada.stage == bar"#);
}

#[test]
fn the_players_page_prints_none_of_it() {
    let world = World { protagonist: Some("Bram".into()), ..inn(SHOVE) };
    let view = playing(world).view();
    let page: Vec<_> = view.story.iter().map(|block| block.prose.as_str()).collect();
    assert_eq!(page, ["The inn is open."]);
}

#[test]
fn a_backstory_past_the_limit_is_an_error() {
    let daily = r#"Appointment(who: "Ada", at: "22:00", day: -10000, daily: true),"#;
    assert_eq!(problems(inn(&daily.repeat(10))), [""; 0]);
    let problems = problems(inn(&daily.repeat(11)));
    let [problem] = &problems[..] else { panic!("{problems:?}") };
    assert_contains(problem, "more than 100000 appointments");
}

#[test]
fn a_sleeper_wakes_on_time_in_the_past() {
    let is_witness = |wakes_at: &str| {
        let nap = r#"Appointment(who: "Cleo", at: "21:00", day: -1, stage: "yard", verb: "act")"#;
        let sleep = format!(r#""sleep(Cleo, time(\"{wakes_at}\"))""#);
        let story = play(inn_with(&format!("{SHOVE} {nap}"), "", &sleep));
        assert_holds(&story, "Cleo.conscious");
        transcript(&story).contains("Cleo: onlooker")
    };
    assert_eq!(["21:00", "22:00", "23:50", "23:51"].map(is_witness), [true, true, true, false]);
}

#[test]
fn spying_ends_on_time_in_the_past() {
    let rows = r#"Appointment(who: "Bram", at: "21:00", day: -1, stage: "yard"),
        Appointment(who: "Cleo", at: "21:00", day: -1, stage: "yard", verb: "act")"#;
    let story = play(inn_with(
        rows,
        "",
        r#""spy(Cleo, Bram, 30)", "if believes(Ada, this) then wake(Ada)""#,
    ));
    story.holds(&[
        r#"recalls(Bram, Cleo, time("21:20", -1)) == none"#,
        r#"recalls(Bram, Cleo, time("21:40", -1)).stage == yard"#,
    ]);
}
