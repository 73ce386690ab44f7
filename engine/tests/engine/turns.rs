//! Who loses a turn, who is an audience for someone in hiding, and what a Habit can demand.

use crate::endings::{at_minute, cue, inn};
use crate::prelude::*;

#[test]
fn whoever_is_put_out_of_action_before_her_turn_loses_it() {
    for (victim, left) in
        [("Leo", ["Max", "Ida"]), ("Max", ["Leo", "Ida"]), ("Ida", ["Leo", "Max"])]
    {
        for field in ["conscious", "active"] {
            let verbs = format!(
                r#"Verb(name: "shove", sockets: [Actor("object")], roles: [
                    Role(assume_if: "me == Una", feels: ["set({victim}.{field}, false)"]),
                    Role(assume_if: "me == {victim}", options: [Option(verb: "swear")]),
                ]), Verb(name: "swear"),"#
            );
            let habits =
                cue("Ida", "shove", "Max") + &at_minute(2, &format!("set({victim}.{field}, true)"));
            let story = play(inn(&[0; 4], "", &habits, &verbs));
            assert_eq!(turns(&story, 0), ["Fate", "Una", left[0], left[1]]);
            assert_eq!(story.history().len(), 1);
        }
    }
}

#[test]
fn someone_who_faints_on_her_own_turn_does_no_more_unless_the_world_says_so() {
    let verbs = r#"Verb(name: "faint", prepare: 2, takes: 0, consequences: ["set(Ida.conscious, false)"]),
        Verb(name: "hum", prepare: 1),"#;
    let habits = cue("Ida", "faint", "") + &cue("Ida", "hum", "");
    let told = |settings| transcript(&play(inn(&[0], settings, &habits, verbs)));
    assert_eq!(told(""), "2 Ida faint\n");
    assert_eq!(told("always_finishes_turn: true"), "2 Ida faint\n2 Ida hum\n");
}

#[test]
fn those_on_her_stage_are_an_audience_for_someone_in_hiding() {
    let is_done = |audience: &str, rooms: &[usize]| {
        let habits = at_minute(0, "hide_in(Ida, chest0)") + &cue("Ida", "mutter", "Max");
        let verb =
            format!(r#"Verb(name: "mutter", sockets: [Actor("object")], audience: "{audience}"),"#);
        let story = play(inn(rooms, "", &habits, &verb));
        assert!(story.record().failures.is_empty());
        !story.history().is_empty()
    };
    assert!(!is_done("alone", &[0, 0]) && is_done("alone", &[0, 1]));
    assert!(!is_done("alone together", &[0, 0, 0]) && is_done("alone together", &[0, 0, 1]));
    assert!(is_done("before a witness", &[0, 0, 0]) && !is_done("before a witness", &[0, 0, 1]));
    assert!(is_done("face to face", &[0, 0]) && !is_done("face to face", &[0, 1]));
}

#[test]
fn a_habit_that_demands_an_answer_is_offered_alone_even_while_the_player_waits() {
    let habits = r#"Habit(role: Role(options: [Option(verb: "hum")])),
        Habit(role: Role(assume_if: "now == 4", demands_answer: true, options: [Option(verb: "own up")])),"#;
    let mut world =
        inn(&[0], "demands_answer: true", habits, r#"Verb(name: "hum"), Verb(name: "own up"),"#);
    world.protagonist = Some("Ida".into());
    let mut story = unbegun(world, Detail::Bare);
    assert_eq!(story.advance(), Step::Choice);
    story.choose(&Choice::default()).unwrap();
    assert_eq!((story.advance(), story.facts().minute), (Step::Choice, 4));
    assert_eq!(offered(&story), ["own up"]);
    assert!(story.choose(&Choice::default()).is_err());
}

#[test]
fn a_setting_that_can_do_nothing_on_a_habit_draws_a_warning() {
    let warnings = |role: &str, is_automatic| {
        let mut world =
            inn(&[0], "", &format!("Habit(role: Role({role})),"), r#"Verb(name: "hum"),"#);
        Arc::make_mut(&mut world.habits[0]).automatic = is_automatic;
        let program = Program::new(world);
        program.problems().iter().filter(|it| it.message.contains("Habit")).count()
    };
    let hum = r#"options: [Option(verb: "hum")]"#;
    assert_eq!(warnings(&format!("demands_answer: true, {hum}"), false), 0);
    assert_eq!(warnings(&format!("demands_answer: true, {hum}"), true), 1);
    assert_eq!(warnings(&format!("open_to: Told, non_exclusive: true, {hum}"), false), 2);
    assert_eq!(warnings(r#"options: [Option(verb: "hum", hijacks: true)]"#, false), 1);
}

#[test]
fn a_telling_of_a_very_old_event_does_not_reach_a_copy_of_the_story() {
    let world = file::from_ron(
        r#"World(settings: Settings(ignored_motives: [Boredom], event_limit: 1200),
        stages: [Stage(name: "hall"), Stage(name: "yard", x: 9)],
        actors: [Actor(name: "Ann", stage: "hall"), Actor(name: "Cy", stage: "yard")],
        habits: [Habit(role: Role(assume_if: "me == Ann", options: [Option(verb: "hum")]))],
        verbs: [Verb(name: "hum", consequences: ["if now == 1100 then tell(Ann, Cy, first(e in events))"])])"#,
    );
    let program = program(world.unwrap());
    let mut story = Story::new(program, Luck::Seed(0), Detail::Bare);
    while story.history().len() < 1050 {
        story.stride();
    }
    let copy = story.clone();
    story.advance();
    let known_to_cy = |story: &Story| {
        let history = story.history();
        let known = history.ids().filter(|&it| history.learnt(it, ActorId::new(2)).is_some());
        known.map(|it| it.index()).collect::<Vec<_>>()
    };
    assert_eq!((known_to_cy(&story), known_to_cy(&copy)), (vec![0], vec![]));
}
