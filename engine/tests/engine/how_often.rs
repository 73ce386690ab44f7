//! "How often" on Verbs, Options and Habits.

use greenroom_engine::record::Dropped;

use crate::prelude::*;

/// Ann, Tom and Ben in a hall, and Cy in the yard. Nobody travels.
fn hall(rest: &str) -> World {
    let text = format!(
        r#"World(
        settings: Settings(ignored_motives: [Boredom, Plan], timeout: 40, event_limit: 6),
        stages: [Stage(name: "hall"), Stage(name: "yard", x: 9)],
        props: [Prop(name: "pin", stage: "hall"), Prop(name: "rose", stage: "hall")],
        actors: [Actor(name: "Ann", stage: "hall"), Actor(name: "Tom", stage: "hall"),
            Actor(name: "Ben", stage: "hall"), Actor(name: "Cy", stage: "yard")],
        {rest})"#
    );
    ron(&text)
}

const PREFERS_TOM: &str =
    r#""object": Choose(among: "[Ben, Tom]", desirable: "if candidate == Tom then 1 else 0")"#;

fn anns_habit(option: &str, verb: &str) -> World {
    hall(&format!(
        r#"habits: [Habit(role: Role(assume_if: "me == Ann", options: [Option({option})]))],
        verbs: [Verb({verb})]"#
    ))
}

fn insults(option: &str, verb: &str) -> String {
    transcript(&play(anns_habit(
        &format!(r#"verb: "insult", words: {{{PREFERS_TOM}}}, {option}"#),
        &format!(r#"name: "insult", sockets: [Actor("object")], {verb}"#),
    )))
}

#[test]
fn she_takes_the_next_best_word_and_then_waits_until_she_may_again() {
    let story = insults("", r#"once: Once(per: ["subject", "object"], again_after: 30)"#);
    let expected = "0 Ann insult Tom\n1 Ann insult Ben\n30 Ann insult Tom\n31 Ann insult Ben\n";
    assert!(story.starts_with(expected), "{story}");
}

#[test]
fn an_options_limit_replaces_its_verbs() {
    assert_eq!(insults("", "once: Once()"), "0 Ann insult Tom\n");
    let own = r#"once: Once(per: ["object"])"#;
    assert_eq!(insults(own, "once: Once()"), "0 Ann insult Tom\n1 Ann insult Ben\n");
}

#[test]
fn her_waiting_plans_count_as_done() {
    let story = insults("", r#"prepare: 10, once: Once(per: ["object"])"#);
    assert_eq!(story, "10 Ann insult Tom\n11 Ann insult Ben\n");
}

#[test]
fn a_word_after_which_only_repeats_are_left_is_passed_over() {
    let story = play(anns_habit(
        &format!(r#"verb: "show", words: {{{PREFERS_TOM}}}"#),
        r#"name: "show", sockets: [Actor("object"), Prop("item")], once: Once(per: ["item", "object"])"#,
    ));
    let all = "0 Ann show Tom pin\n1 Ann show Tom rose\n2 Ann show Ben pin\n3 Ann show Ben rose\n";
    assert_eq!(transcript(&story), all);
}

fn gong(rest: &str, condition: &str, verb: &str) -> World {
    hall(&format!(
        r#"{rest} habits: [Habit(role: Role(assume_if: "{condition}", options: [Option(verb: "ring")]))],
        verbs: [Verb(name: "ring", text: "{{subject}} rings the gong.", once: Once(), {verb})]"#
    ))
}

#[test]
fn of_two_who_plan_a_once_a_story_deed_the_second_gives_it_up() {
    let story = play(gong("", "me == Ann or me == Tom", "prepare: 2"));
    assert_eq!(transcript(&story), "2 Ann ring\n");
    let is_repeat = |it: &&Note| matches!(it, Note::PlanDropped(_, Dropped::Repeats(_)));
    assert_eq!(story.record().notes.iter().filter(is_repeat).count(), 1);
}

#[test]
fn a_plan_that_was_aborted_or_given_up_does_not_count() {
    assert_eq!(transcript(&play(gong("", "me == Ann", r#"abort_if: "now < 3""#))), "3 Ann ring\n");
    let alone = r#"audience: "alone", waits: Minutes(1)"#;
    play(gong("", "me == Ann or me == Cy and now > 4", alone)).tells(&["5 Cy ring"]);
}

#[test]
fn the_players_menu_goes_by_what_she_knows_and_she_is_told_if_her_plan_fails() {
    let start = |player: &str| {
        let protagonist = format!(r#"protagonist: "{player}","#);
        playing(gong(&protagonist, &format!("me == Ann or me == {player}"), ""))
    };
    assert!(menu(&start("Tom")).is_empty());
    let mut unaware = start("Cy");
    assert_eq!(menu(&unaware)[0], "Ring the gong");
    unaware.act(Action::Pick(0));
    assert_eq!(transcript(unaware.story()), "0 Ann ring\n");
    let page = unaware.view().story;
    assert_eq!(page[0].prose.as_str(), "Ring the gong? That has been done already.");
    assert!(menu(&unaware).is_empty(), "she is not offered it again");
}

#[test]
fn the_player_is_offered_exactly_the_sentences_that_are_left() {
    let mut world = anns_habit(
        &format!(r#"verb: "show", words: {{{PREFERS_TOM}}}"#),
        r#"name: "show", sockets: [Actor("object"), Prop("item")], once: Once(per: ["object", "item"])"#,
    );
    world.protagonist = Some("Ann".into());
    let mut story = playing(world).story().clone();
    for left in (1..=4).rev() {
        let sentences: Vec<_> = story.sentences(story.offer().unwrap().verbs[0]).collect();
        assert_eq!(sentences.len(), left);
        story.choose(&sentences[left / 2]).unwrap();
        story.advance();
    }
    assert!(story.offer().is_none());
}

#[test]
fn a_habit_can_happen_once_for_each_actor() {
    let world = hall(
        r#"habits: [Habit(once_each: true, from_minute: 90, role: Role(options: [Option(verb: "yawn")]))],
        verbs: [Verb(name: "yawn")]"#,
    );
    assert_eq!(transcript(&play(world)), "90 Ann yawn\n90 Tom yawn\n90 Ben yawn\n90 Cy yawn\n");
}

#[test]
fn a_wrong_socket_is_an_error_with_a_suggestion() {
    let program = Program::new(hall(
        r#"verbs: [Verb(name: "insult", sockets: [Actor("object")], once: Once(per: ["objet"]))]"#,
    ));
    let problem = &program.problems()[0];
    assert_eq!(program.world().describe(problem.place), "insult > How often");
    assert_eq!(problem.message, "“insult” has no socket “objet”");
    assert_eq!(problem.fix.as_deref(), Some("object"));
}

#[test]
fn a_deed_in_the_backstory_counts_and_a_later_row_cannot_repeat_it() {
    let rows = r#"timetable: [Appointment(who: "Tom", at: "23:00", day: -1, stage: "hall", verb: "ring"),
        Appointment(who: "Ben", at: "00:05", stage: "hall", verb: "ring")],"#;
    assert_eq!(transcript(&play(gong(rows, "me == Ann", ""))), "-60 Tom ring\n");
}

#[test]
fn a_repeat_that_failed_stays_off_the_menu_after_a_save_until_it_may_happen_again() {
    let program = program(hall(
        r#"protagonist: "Cy", habits: [
            Habit(once: true, role: Role(assume_if: "me == Ann", options: [Option(verb: "ring")])),
            Habit(role: Role(assume_if: "me == Cy", options: [Option(verb: "ring"), Option(verb: "hum")]))],
        verbs: [Verb(name: "ring", once: Once(again_after: 20)), Verb(name: "hum")]"#,
    ));
    let mut game = Playthrough::new(program.clone(), String::new(), 0);
    game.act(Action::Pick(0));
    let mut game = Playthrough::resume(program, String::new(), &game.save()).unwrap();
    assert_eq!(menu(&game), ["Hum", "Wait"]);
    game.act(Action::Pick(1));
    assert_eq!((game.story().facts().minute, &*menu(&game)[0]), (20, "Ring"));
}

#[test]
fn a_plan_that_fails_as_a_repeat_names_nothing_that_she_does_not_know() {
    let mut world = hall(
        r#"protagonist: "Cy", habits: [Habit(role: Role(assume_if: "me == Ann or me == Cy",
            options: [Option(verb: "find", words: {"item": Is("pin")})]))],
        verbs: [Verb(name: "find", sockets: [Prop("item")], once: Once())]"#,
    );
    Arc::make_mut(&mut world.props[0]).visible = false;
    let mut game = playing(world);
    pick(&mut game, "Find something");
    assert_eq!(game.view().story[0].prose.as_str(), "Find something? That has been done already.");
}
