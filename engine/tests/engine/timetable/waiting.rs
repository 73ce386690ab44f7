//! How the player waits.

use greenroom_engine::player::View;
use greenroom_engine::record::Attended::*;

use super::*;

const IDLE: &str = r#"Habit(role: Role(assume_if: "me == Ada", options: [Option(verb: "act")])),"#;

fn as_ada(rows: &str, habits: &str) -> Story {
    let world = World { protagonist: Some("Ada".into()), ..inn_with(rows, habits, "") };
    let mut story = unbegun(world, Detail::Narrated);
    story.advance();
    story
}

/// The minute at which she is next asked.
fn after(story: &mut Story, choice: &Choice) -> i32 {
    story.choose_named(&choice.named(story.program())).unwrap();
    assert_eq!(story.record().choices.last(), Some(choice));
    assert_eq!(story.advance(), Step::Choice);
    story.facts().minute
}

const COMINGS: &str = r#"Appointment(who: "Cleo", at: "22:47", stage: "bar"), Appointment(who: "Cleo", at: "23:33", verb: "sing")"#;

#[test]
fn doing_nothing_still_rests_for_ten_minutes() {
    assert_eq!(after(&mut as_ada(COMINGS, IDLE), &Choice::default()), 10);
}

#[test]
fn a_wait_lasts_until_she_perceives_something_or_has_something_new_to_do() {
    assert_eq!(after(&mut as_ada(COMINGS, IDLE), &Choice::wait(None)), 48);
    let later = r#"Habit(role: Role(assume_if: "me == Ada and now >= 33", options: [Option(verb: "sing")]))"#;
    assert_eq!(after(&mut as_ada(COMINGS, &format!("{IDLE} {later}")), &Choice::wait(None)), 33);
}

#[test]
fn a_wait_for_a_time_is_cut_short_by_a_deed_but_not_by_travel() {
    let mut story = as_ada(COMINGS, IDLE);
    assert_eq!(after(&mut story, &Choice::wait(Some(63))), 63);
    assert_eq!(after(&mut story, &Choice::wait(Some(180))), 94);
    let typed = NamedChoice { words: vec!["wait".into(), "midnight".into()], ..Default::default() };
    story.choose_named(&typed).unwrap();
    story.advance();
    assert_eq!(story.time(), "12:00 am");
}

#[test]
fn the_player_is_offered_her_deed_and_is_never_moved() {
    let row = r#"Appointment(who: "Ada", at: "23:00", stage: "yard", verb: "sing")"#;
    let mut story = as_ada(row, "");
    let sing = story.sentences(story.offer().unwrap().verbs[0]).next().unwrap();
    assert_eq!(story.facts().minute, 60);
    assert_eq!(sing.named(story.program()).verb.as_deref(), Some("sing"));
    story.choose(&sing).unwrap();
    assert_eq!(story.advance(), Step::Over);
    assert_eq!((events(&story), outcomes(&story)), (String::new(), vec![(Missed, 0)]));

    let mut story = as_ada(&row.replace("yard", "bar"), "");
    story.choose(&sing).unwrap();
    story.advance();
    assert_eq!((&*events(&story), outcomes(&story)), ("61 Ada sing", vec![(Kept, 0)]));
}

#[test]
fn an_appointment_ends_her_wait_in_time_to_walk_there() {
    let walk = r#"Habit(role: Role(assume_if: "me == Ada", options: [Option(verb: "depart for", words: {"destination": Is("yard")})]))"#;
    let mut story = as_ada(r#"Appointment(who: "Ada", at: "23:00", stage: "yard")"#, walk);
    after(&mut story, &Choice::wait(Some(200)));
    let go = story.sentences(story.offer().unwrap().verbs[0]).next().unwrap();
    after(&mut story, &go);
    story.choose(&Choice::default()).unwrap();
    story.advance();
    assert_eq!(outcomes(&story), [(Kept, 0)]);
}

fn pick(game: &mut Playthrough, text: &str) -> View {
    stories::pick(game, text);
    game.view()
}

#[test]
fn the_player_is_told_the_time_and_where_she_is_due() {
    let row = r#"Appointment(who: "Ada", at: "23:30", stage: "bar", verb: "sing")"#;
    let program = program(World { protagonist: Some("Ada".into()), ..inn_with(row, IDLE, "") });
    let mut game = Playthrough::new(program.clone(), String::new(), 0);
    let times = pick(&mut game, "Wait until").menu.unwrap().entries;
    let times: Vec<_> = times.iter().map(|it| it.text.as_str()).collect();
    let some = [0, 1, 11, 12, 17, 18, times.len() - 1].map(|at| times[at]);
    assert_eq!(
        some.join(", "),
        "10:05 pm, 10:10 pm, 11:00 pm, 11:30 pm, 2:00 am, 3:00 am, 10:00 pm"
    );
    let view = pick(&mut game, "11:00 pm");
    assert_eq!(view.story.last().unwrap().prose.as_str(), "Time passes. It is 11:00 pm.");
    assert_eq!((view.turn, view.scene.unwrap().time.as_deref()), (1, Some("11:00 pm")));

    let view = pick(&mut game, "Wait");
    assert_eq!(view.menu.as_ref().unwrap().reminders, ["You are due in the bar at 11:30 pm."]);
    let mut game = Playthrough::resume(program, String::new(), &game.save()).unwrap();
    assert_eq!(game.view(), view);
    pick(&mut game, "Wait");
    let sung = pick(&mut game, "Sing").story.pop().unwrap();
    assert_eq!((sung.time.as_deref(), sung.prose.as_str()), (Some("11:31 pm"), "You sing."));
}

#[test]
fn deeds_at_the_very_start_come_before_the_players_first_choice() {
    let row = r#"Appointment(who: "Bram", at: "22:00", stage: "bar", verb: "sing")"#;
    assert_eq!(transcript(&as_ada(row, IDLE)), "0 Fate open\n0 Bram sing\n");
    let mut world = World { protagonist: Some("Ada".into()), ..inn_with(row, IDLE, "") };
    world.settings.opening = None;
    let mut story = unbegun(world, Detail::Bare);
    assert_eq!((story.advance(), &*transcript(&story)), (Step::Choice, "0 Bram sing\n"));
}
