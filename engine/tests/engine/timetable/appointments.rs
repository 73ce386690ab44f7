//! Keeping and missing appointments.

use greenroom_engine::record::Attended::*;
use greenroom_engine::state::Ending;

use super::*;

const TRYST: &str = r#"Appointment(who: "Ada", at: "00:00", stage: "yard")"#;

#[test]
fn she_sets_out_in_time() {
    let story = play(inn(TRYST));
    assert_eq!(events(&story), "116 Ada depart for yard; 120 Ada arrive at yard");
    assert_eq!(outcomes(&story), [(Kept, 0)]);
}

#[test]
fn a_closed_door_makes_her_late() {
    let unlock = r#"Habit(once: true, from_minute: 125, role: Role(played_by: Fate, feels: ["set(bar.open, true)"]))"#;
    let mut world = inn_with(TRYST, unlock, "");
    Arc::make_mut(&mut world.stages[0]).open = false;
    let story = play(world);
    assert_eq!(events(&story), "125 Ada depart for yard; 129 Ada arrive at yard");
    assert_eq!(outcomes(&story), [(Kept, 9)]);
}

#[test]
fn a_deed_waits_for_its_audience_until_the_end_whatever_its_verb_says() {
    let kiss = r#"Appointment(who: "Ada", at: "23:00", until: "23:20", stage: "yard", verb: "kiss", words: {"object": Is("Bram")}),"#;
    let bram_comes =
        |at| play(inn(&format!(r#"{kiss} Appointment(who: "Bram", at: "{at}", stage: "yard")"#)));
    assert!(events(&bram_comes("23:19")).ends_with("79 Bram arrive at yard; 80 Ada kiss Bram"));
    let story = bram_comes("23:21");
    assert!(!events(&story).contains("kiss"));
    assert_eq!(outcomes(&story), [(Undone, 0), (Kept, 0)]);
    assert_holds(&story, "count(p in Ada.plans) == 0");
}

#[test]
fn a_deed_is_done_only_on_its_stage() {
    let story =
        play(inn(r#"Appointment(who: "[Ada, Cleo]", at: "22:03", stage: "loft", verb: "sing")"#));
    let expected = "1 Ada depart for loft; 3 Ada arrive at loft; 3 Ada sing; 3 Cleo sing";
    assert_eq!(events(&story), expected);
}

#[test]
fn the_condition_is_asked_once_when_it_is_time_to_go() {
    let rows = r#"Appointment(who: "cast", at: "23:00", stage: "yard", only_if: "now == 56")"#;
    let story = play(inn(rows));
    assert_eq!(outcomes(&story), [(Excused, 0), (Kept, 0), (Kept, 0)]);
    assert_holds(&story, "Bram.stage == yard and Cleo.stage == loft");
}

#[test]
fn she_stays_until_a_given_end_but_leaves_a_usual_one_for_her_next_row() {
    let next = r#"Appointment(who: "Ada", at: "23:07", stage: "yard")"#;
    let leaves = |until| {
        let story = play(inn(&format!(
            r#"Appointment(who: "Ada", at: "23:00", stage: "bar", {until}), {next}"#
        )));
        story.history().events()[1].sentence.minute
    };
    assert_eq!([leaves("daily: false"), leaves(r#"until: "23:09""#)], [63, 69]);
}

#[test]
fn a_target_stage_comes_first() {
    let rows = r#"Appointment(who: "Ada", at: "22:55", verb: "act"), Appointment(who: "Ada", at: "23:00", stage: "yard")"#;
    let story = play(inn_with(rows, "", r#""set(Ada.target, loft)""#));
    assert!(events(&story).starts_with(
        "55 Ada act; 56 Ada depart for loft; 58 Ada arrive at loft; 58 Ada depart for yard"
    ));
}

#[test]
fn only_a_row_that_is_not_daily_keeps_the_story_from_being_quiet() {
    let story = play(inn(r#"Appointment(who: "Ada", at: "09:00", day: 2, verb: "sing")"#));
    assert_eq!(events(&story), "2100 Ada sing");
    let daily = r#"Appointment(who: "Ada", at: "09:00", daily: true, verb: "sing")"#;
    let story = play(inn(daily));
    assert_eq!((story.ending(), story.facts().minute), (Some(&Ending::Timeout), 120));
    let story = play(inn(&format!(r#"{daily}, Appointment(who: "Bram", at: "10:00", day: 3)"#)));
    assert_eq!(events(&story), "660 Ada sing; 2100 Ada sing; 3540 Ada sing");
}

#[test]
fn who_is_asked_until_the_last_moment_unless_it_draws_luck() {
    let story = play(inn(
        r#"Appointment(who: "Fate", at: "22:59", verb: "cast lots"), Appointment(who: "culprit", at: "23:00", verb: "sing")"#,
    ));
    assert_holds(&story, "has_done(culprit, sing)");
    let story = play(inn(
        r#"Appointment(who: "best(a in cast by random)", at: "23:00", stage: "yard", verb: "sing")"#,
    ));
    assert_eq!(outcomes(&story), [(Kept, 0)]);
}

#[test]
fn rows_that_cannot_both_be_kept_are_problems() {
    let world = inn(r#"
        Appointment(who: "cast", at: "23:00", stage: "bar"),
        Appointment(who: "Ada", at: "11pm", stage: "yard"),
        Appointment(who: "Bram", at: "23:03", stage: "yard"),
        Appointment(who: "Cleo", at: "23:00", stage: "yard", only_if: "now > 0"),
        Appointment(who: "Cleo", at: "22:01", stage: "yard"),
        Appointment(who: "Cleo", at: "09:00", stage: "bar", daily: true),
        Appointment(who: "Cleo", at: "09:00", day: 40, stage: "loft"),
        Appointment(who: "yard", at: "09:00"),
    "#);
    expect![[r#"
        Error: yard at 9:00 am > Who: expected an Actor, found a Stage. Name someone, such as `this.subject`.
        Error: Ada at 11:00 pm > At: Ada is due in two places at 11:00 pm: “bar” and “yard”. Move one of them, or give it a condition.
        Error: Cleo at 9:00 am on day 40 > At: Cleo is due in two places at 9:00 am on day 40: “bar” and “loft”. Move one of them, or give it a condition.
        Warning: Bram at 11:03 pm > At: Bram cannot reach “yard” by 11:03 pm from “bar” at 11:00 pm: it is 4 minutes away. Move it to 11:04 pm or later, or bring the Stages closer.
        Warning: Cleo at 10:01 pm > At: Cleo cannot reach “yard” by 10:01 pm from “loft” at 10:00 pm: it is 6 minutes away. Move it to 10:06 pm or later, or bring the Stages closer."#]].assert_eq(&problems(world).join("\n"));
}

#[test]
fn sleeping_waking_and_staying_are_one_effect_each() {
    let rows = r#"Appointment(who: "Ada", at: "22:30", verb: "act"), Appointment(who: "Ada", at: "05:00", until: "06:30", stage: "yard")"#;
    let story = play(inn_with(rows, "", r#""sleep(Ada, time(\"6am\"))""#));
    assert_eq!(events(&story), "30 Ada act; 480 Ada depart for yard; 484 Ada arrive at yard");
    let story =
        play(inn_with(rows, "", r#""sleep(Ada)", "sleep(Bram, 60)", "wake(Bram)", "sleep(Bram)""#));
    assert_holds(&story, "not Ada.conscious and not Bram.conscious");
    let story = play(inn_with(rows, "", r#""go_and_stay(Ada, loft)""#));
    assert_eq!(events(&story), "30 Ada act; 31 Ada depart for loft; 33 Ada arrive at loft");
    assert_eq!(outcomes(&story), [(Kept, 0), (Missed, 0)]);
}

#[test]
fn the_way_through_inner_stages_is_timed_leg_by_leg() {
    let mut world = crate::stories::world("perception/house");
    world.settings.ignored_motives = vec![Motive::Boredom];
    let (who, compiled) = (world.actors[0].name.clone(), Program::new(world.clone()));
    for stage in compiled.world().stages.iter().map(|it| &it.name) {
        let row = format!(r#"Appointment(who: "`{who}`", at: "02:00", stage: "`{stage}`")"#);
        let world = World { timetable: inn(&row).timetable, protagonist: None, ..world.clone() };
        let outcome = outcomes(&finish(&Program::new(world), 0, Detail::Bare));
        assert_eq!(outcome, [(Kept, 0)], "{stage}");
    }
}

proptest! {
    #![proptest_config(seeded(1, 24))]

    /// Boredom never makes anyone late, and explaining changes nothing.
    #[test]
    fn rows_with_room_between_them_are_kept_on_time(
        stages in prop::collection::vec(select(&["bar", "yard", "loft"][..]), 1..6),
        seed in 0..1000_u64,
    ) {
        let row = |(hour, stage)| format!(r#"Appointment(who: "cast", at: "{hour}:00", stage: "{stage}", verb: "sing"),"#);
        let mut world = inn(&stages.iter().enumerate().map(row).collect::<String>());
        (world.settings.ignored_motives, world.settings.patience) = (Vec::new(), 3.0);
        let program = program(world);
        let story = finish(&program, seed, Detail::Bare);
        prop_assert_eq!(outcomes(&story), vec![(Kept, 0); 3 * stages.len()]);
        prop_assert_eq!(events(&story), events(&finish(&program, seed, Detail::Explained)));
    }
}
