//! The rules of drama, case by case. Each has a world of its own in `tests/worlds/drama`.

use std::collections::BTreeMap;

use greenroom_engine::record::Dropped;
use greenroom_engine::state::Ending;
use greenroom_engine::story::{Unmet, Waiting};

use crate::prelude::*;

fn world(case: &str) -> World {
    stories::world(&format!("drama/{case}"))
}

fn played(case: &str) -> Story {
    play(world(case))
}

fn until(case: &str, step: Step) -> Story {
    let mut story = unbegun(world(case), Detail::Explained);
    while story.step() != step {
        assert_eq!(story.ending(), None);
    }
    story
}

/// The share of seeds in which the first Event names each word.
fn shares_of_first_word(case: &str, seeds: u64) -> BTreeMap<String, f64> {
    let (program, mut shares) = (program(world(case)), BTreeMap::new());
    for seed in 0..seeds {
        let mut story = Story::new(program.clone(), Luck::Seed(seed), Detail::Bare);
        while story.history().is_empty() {
            assert_ne!(story.step(), Step::Over);
        }
        let word = program.name(story.history().events()[0].sentence.words[0]);
        *shares.entry(word.into_owned()).or_default() += 1.0 / seeds as f64;
    }
    shares
}

#[test]
fn turns_go_to_fate_then_bystanders_by_priority_then_object_then_subject() {
    let mut world = world("turn-order");
    assert_eq!(turns(&play(world.clone()), 0), ["Fate", "Ann", "Clem", "Joe", "Fred"]);
    world.actors.swap(0, 3);
    assert_eq!(turns(&play(world), 0), ["Fate", "Clem", "Ann", "Joe", "Fred"]);
}

#[test]
fn an_actor_assumes_only_the_first_role_that_fits() {
    played("first-role").tells(&["0 Fred punch Joe [Joe: victim] [Fred: puncher]"]);
}

#[test]
fn roles_see_what_the_consequences_did() {
    played("consequences-come-first").tells(&["0 Fred punch Joe [Joe: hurt]"]);
}

#[test]
fn inclinations_see_what_the_role_made_her_feel() {
    played("feelings-come-first").tells(&["0 Fred punch Joe [Ann: onlooker]", "0 Ann shout"]);
}

#[test]
fn after_a_reply_to_a_hijackable_event_the_rest_feel_but_do_not_plan() {
    let story = played("hijackable")
        .tells(&["0 Fred punch Joe [Clem: friend] [Joe: victim]", "0 Clem intervene"]);
    assert_holds(&story, "Joe.Calm_Angry == 0.5 and first(e in events).hijacked");
}

#[test]
fn an_option_that_hijacks_ends_the_cycle_but_witnesses_still_know() {
    let story =
        played("option-hijacks").tells(&["0 Fred punch Joe [Clem: friend]", "0 Clem intervene"]);
    assert_eq!(turns(&story, 0), ["Fate", "Ann", "Clem"]);
    assert_holds(&story, "Joe.Calm_Angry == 0");
    story.holds(&["knows_of(Joe, first(e in events))", "knows_of(Fred, first(e in events))"]);
}

#[test]
fn an_option_that_hijacks_does_nothing_unless_it_is_chosen() {
    let punch = "0 Fred punch Joe [Clem: friend] [Joe: victim]";
    let story = played("hijack-not-chosen").tells(&[punch, "0 Clem shrug", "0 Joe punch Fred"]);
    assert_holds(&story, "not any(e in events where e.hijacked)");
}

#[test]
fn replies_made_at_once_are_performed_in_the_order_planned() {
    let punch = "0 Fred punch Joe [Clem: friend] [Joe: victim]";
    played("at-once-in-order").tells(&[punch, "0 Clem intervene", "0 Joe punch Fred"]);
}

#[test]
fn a_reply_made_at_once_is_given_up_after_five_minutes() {
    let story = played("given-up").tells(&["0 Fred insult Joe [Joe: insulted]"]);
    let notes = story.record().notes.iter();
    let before = notes.take_while(|note| !matches!(note, Note::PlanDropped(_, Dropped::GivenUp)));
    let last_minute = before.filter(|note| matches!(note, Note::Minute(_))).last();
    assert_eq!(last_minute, Some(&Note::Minute(5)));
}

#[test]
fn when_fate_hijacks_nobody_else_reacts() {
    let story = played("fate-hijacks")
        .tells(&["0 Fred shoot Joe [Fate: providence]", "0 Fate only a flesh wound Joe"]);
    assert_eq!(turns(&story, 0), ["Fate"]);
}

#[test]
fn a_subject_can_react_to_her_own_deed() {
    let story = played("own-deed")
        .tells(&["0 Anne scream [Anne: screamer]", "1 Anne request intervention"]);
    assert_eq!(story.history().events()[1].sentence.cause, Some(EventId::new(0)));
}

#[test]
fn an_option_with_no_acceptable_word_is_neither_chosen_nor_offered() {
    played("no-acceptable-word").tells(&["0 Fred punch Joe [Joe: victim]", "0 Joe weep"]);

    let world = World { protagonist: Some("Joe".into()), ..world("no-acceptable-word") };
    let mut story = unbegun(world, Detail::Bare);
    assert_eq!(story.advance(), Step::Choice);
    assert_eq!(offered(&story), ["weep"]);
    assert!(story.offer().unwrap().may_do_nothing);
    assert!(story.choose_named(&deed("blame", &["Fred"])).is_err());
}

#[test]
fn of_equally_desirable_words_the_first_listed_wins() {
    played("equally-desirable").tells(&["0 Ann blame Joe"]);
}

#[test]
fn doing_nothing_makes_no_plan_and_hijacks_nothing() {
    let story = played("do-nothing")
        .tells(&["0 Fred punch Joe [Clem: friend] [Joe: victim]", "0 Joe punch Fred"]);
    let clem = actor(&story, "Clem");
    assert!(story.record().reactions.iter().all(|it| it.actor != clem || it.plan.is_none()));
}

#[test]
fn a_plan_waits_for_its_preparation_and_then_for_its_audience() {
    played("paint-house").tells(&[
        "40 Fred depart for town",
        "41 Joe paint house Fred",
        "45 Fred arrive at town",
    ]);
    let (early, late) =
        (until("paint-house", Step::Minute(10)), until("paint-house", Step::Minute(24)));
    let (joe, fred) = (actor(&early, "Joe"), actor(&early, "Fred"));
    assert_eq!(early.why_waiting(joe, 0), Waiting::Preparing(23));
    assert_eq!(late.why_waiting(joe, 0), Waiting::Audience(Unmet::Unwanted(fred)));
}

#[test]
fn a_waiting_plan_does_not_hold_up_a_newer_one() {
    let story = played("newer-plan-first").tells(&["3 Ann hum"]);
    assert_holds(&story, "first(p in Ann.plans).verb == brood");
}

#[test]
fn an_actor_goes_where_his_plans_audience_is_met() {
    played("seeks-opportunity").tells(&[
        "10 Mary depart for town",
        "11 Dick depart for parlour",
        "15 Dick arrive at parlour",
        "15 Dick romance Jane",
        "17 Mary arrive at town",
    ]);
}

#[test]
fn a_traveller_waits_outside_a_closed_door_and_witnesses_nothing_within() {
    let story = played("shut-out").tells(&[
        "10 Mary depart for town",
        "11 Dick depart for parlour",
        "17 Jane sing",
        "17 Mary arrive at town",
        "25 Dick arrive at parlour",
        "25 Dick romance Jane",
    ]);
    assert_holds(&story, "not knows_of(Dick, first(e in events where e.verb == sing))");
}

#[test]
fn someone_shut_out_leaves_from_outside_that_door() {
    played("leaves-from-outside").tells(&[
        "10 Mary depart for town",
        "11 Dick depart for parlour",
        "17 Jane sing",
        "17 Mary arrive at town",
        "20 Dick depart for town",
        "27 Dick arrive at town",
    ]);
}

#[test]
fn a_target_stage_moves_only_those_who_are_free_to_go() {
    played("cannot-leave").tells(&["0 Ed depart for town", "2 Ed arrive at town"]);
}

#[test]
fn spying_comes_before_a_target_stage_and_that_before_a_plan() {
    played("motive-order").tells(&[
        "0 Ann depart for town",
        "2 Ann arrive at town",
        "10 Ann depart for mill",
        "12 Ann arrive at mill",
        "12 Ann depart for barn",
        "14 Ann arrive at barn",
        "14 Ann greet Cy",
    ]);
}

#[test]
fn a_spy_follows_her_target_at_her_first_chance_and_unnoticed() {
    let story = played("spy-follows").tells(&[
        "5 Ben depart for mill",
        "6 Ann depart for mill",
        "9 Ben arrive at mill",
        "10 Ann arrive at mill",
    ]);
    assert_holds(&story, "not knows_of(Ben, latest(e in events))");
}

#[test]
fn a_spy_is_no_audience_but_is_a_witness() {
    played("spy-witnesses").tells(&["0 Ann confess Ben [Cy: spy]"]);
}

#[test]
fn of_two_plans_the_older_decides_where_she_goes() {
    let story = play(world("older-plan-leads"));
    let first = ["5 Ann depart for barn", "11 Ann arrive at barn", "11 Ann greet Ben"];
    assert_eq!(transcript(&story).lines().take(3).collect::<Vec<_>>(), first);
}

#[test]
fn two_who_seek_each_other_meet() {
    played("they-meet").tells(&[
        "1 Ann depart for mill",
        "5 Ann arrive at mill",
        "5 Ann greet Ben",
        "5 Ben greet Ann",
    ]);
}

#[test]
fn the_volatile_are_bored_sooner() {
    let story = finish(&program(world("boredom")), 0, Detail::Bare);
    for (name, expected) in [("Ann", 21), ("Ben", 49)] {
        let sentences = story.history().events().iter().map(|event| &event.sentence);
        let traveller = actor(&story, name);
        let minutes: Vec<_> = sentences
            .filter(|sentence| sentence.subject == traveller)
            .map(|sentence| sentence.minute)
            .collect();
        let mut stays: Vec<_> =
            minutes[1..].chunks_exact(2).map(|visit| visit[1] - visit[0]).take(10_000).collect();
        assert_eq!(stays.len(), 10_000);
        stays.sort_unstable();
        assert!(stays[5_000].abs_diff(expected) <= 1, "{name}'s median stay is {}", stays[5_000]);
    }
}

#[test]
fn the_bored_prefer_where_they_feel_at_home() {
    let shares = shares_of_first_word("homey", 3_000);
    assert!((shares["town"] - 0.7).abs() < 0.025 && shares.len() == 2, "{shares:?}");
}

#[test]
fn someone_told_of_an_event_reacts_once_in_a_role_for_those_told() {
    let theft = "0 Cy steal [Ben: eyewitness] [Ann: hearer]";
    let story = played("told-later").tells(&[
        theft,
        "3 Ben gossip Ann Event 1",
        "6 Ben gossip Ann Event 1",
    ]);
    assert_holds(&story, "thefts == 1 and told_by(Ann, first(e in events)) == Ben");
}

#[test]
fn an_actor_acts_on_what_he_expects_and_gets_what_happens() {
    assert_holds(&played("anticipation").tells(&["0 Ben gamble"]), "Ben.Poor_Rich == -0.5");
}

#[test]
fn a_runaway_turn_stops_at_the_limit_and_names_its_loop() {
    let story = play(world("runaway"));
    assert_eq!((story.history().len(), story.ending()), (10_000, Some(&Ending::Limit)));
    let names: Vec<_> =
        story.runaway_loop().unwrap().iter().map(|&(_, verb)| story.program().name(verb)).collect();
    assert_eq!(names, ["tick", "tock"]);
}

#[test]
fn a_story_waits_for_its_plot_point_and_then_for_the_timeout() {
    let story = played("plot-point").tells(&["180 Fate thunder", "300 Fate conclude"]);
    assert_eq!(story.ending(), Some(&Ending::Timeout));
}

#[test]
fn a_random_desirable_script_treats_all_words_alike() {
    let shares = shares_of_first_word("random-desirable", 3_000);
    assert_eq!(shares.len(), 3);
    assert!(shares.values().all(|share| (share - 1.0 / 3.0).abs() < 0.025), "{shares:?}");
}

#[test]
fn alarms_give_fate_her_plans_and_a_script_ends_the_story() {
    let story = played("alarms").tells(&[
        "0 Fate begin",
        "3 Fate chime Ann",
        "3 Ann depart for town",
        "5 Ann arrive at town",
        "5 Fate meet Ann Ben",
        "5 Fate find Ann key",
        "5 Fate reach Ann town",
        "5 Fate conclude",
    ]);
    assert_eq!(story.ending().unwrap().name(), "arrived");
}
