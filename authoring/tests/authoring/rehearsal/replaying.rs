//! Rewinding, branching, replaying after an edit, and asking what it would take.

use greenroom_authoring::explanation::{Goal, Turn};
use greenroom_authoring::rehearsal::{Bookmark, Rehearsal, Runner, Snapshot, StopReason, Until};

use crate::prelude::*;

pub fn accuse(whom: &str) -> NamedChoice {
    deed("accuse", &[whom, "the letter"])
}

pub fn accusation(choices: impl Into<Vec<NamedChoice>>) -> Scenario {
    Scenario { choices: choices.into(), ..Scenario::default() }
}

pub fn role(program: &Program, name: &str) -> RoleId {
    program.role_ids().find(|&role| program.role_name(role) == name).unwrap()
}

fn settle(rehearsal: &mut Rehearsal) -> Snapshot {
    assert!(rehearsal.work(|| true));
    rehearsal.snapshot()
}

pub fn played(program: Arc<Program>, scenario: Scenario, mark: Bookmark) -> Snapshot {
    settle(&mut Rehearsal::new(program, scenario, mark, mark))
}

fn sample() -> Arc<Program> {
    compile(world("../../samples/the-letter"))
}

/// All that can tell two stories apart, but for their records.
fn state(story: &Story) -> String {
    format!("{:?}", story.state())
}

/// Nora accuses Tom, the story runs to its end, and then the world is edited.
fn edited(edit: impl FnOnce(&Program) -> World) -> (Rehearsal, Snapshot) {
    let program = compile(world("accusation"));
    let mut rehearsal =
        Rehearsal::new(program.clone(), accusation([accuse("Tom")]), Bookmark::End, Bookmark::End);
    settle(&mut rehearsal);
    rehearsal.edit(compile(edit(&program)), false);
    let snapshot = settle(&mut rehearsal);
    (rehearsal, snapshot)
}

fn changing(change: impl FnOnce(&mut World)) -> impl FnOnce(&Program) -> World {
    |program| {
        let mut world = World::clone(program.world());
        change(&mut world);
        world
    }
}

#[test]
fn an_edit_marks_the_first_event_that_it_changes() {
    let timid = |world: &mut World| Arc::make_mut(&mut world.actors[2]).traits["Timid_Bold"] = -0.6;
    let it = edited(changing(timid)).1.difference.unwrap();
    assert_eq!(it.event.index(), 2);
    assert_eq!([it.before, it.after], ["Edith defends Tom.", "Edith confides in Tom."]);
}

#[test]
fn an_edit_that_changes_only_feelings_marks_where_they_first_differ() {
    let mut told = String::new();
    for feels in [
        &["raise(me.Fearful_Angry, 0.401)"][..],
        &[],
        &["raise(me.Fearful_Angry, 0.4)", "raise(view(me, Nora).Timid_Bold, 0.1)"],
    ] {
        let feel = |world: &mut World| {
            let roles = Arc::make_mut(&mut world.verbs[0]).roles.iter_mut();
            for role in roles.filter(|role| !role.feels.is_empty()) {
                role.feels = feels.iter().map(ToString::to_string).collect();
            }
        };
        let it = edited(changing(feel)).1.difference.unwrap();
        assert!(it.is_of_values, "{it:?}");
        told += &format!("{}: {} | {}\n", it.event.index(), it.before, it.after);
    }
    expect![[r#"
        1: Edith's Fearful_Angry becomes 0.4. | Edith's Fearful_Angry becomes 0.401.
        1: Edith's Fearful_Angry becomes 0.4. | Edith's Fearful_Angry does not change.
        1: Edith's view of Nora's Timid_Bold does not change. | Edith's view of Nora's Timid_Bold becomes 0.1.
    "#]]
    .assert_eq(&told);
}

#[test]
fn playing_on_after_an_edit_or_reordering_traits_marks_nothing() {
    let (program, early) = (sample(), Bookmark::Reacted(3));
    let mut rehearsal =
        Rehearsal::new(program.clone(), Scenario::played_by(StandIn::Random, 1), early, early);
    settle(&mut rehearsal);
    let reordered = changing(|world| {
        world.traits.reverse();
        world.variables.reverse();
    });
    rehearsal.edit(compile(reordered(&program)), false);
    settle(&mut rehearsal);
    rehearsal.advance(Until::End);
    assert_eq!(settle(&mut rehearsal).difference, None);
    rehearsal.edit(program, false);
    assert_eq!(settle(&mut rehearsal).difference, None);
}

#[test]
fn renaming_or_reordering_changes_nothing() {
    let traits = (0..world("accusation").traits.len()).map(|index| ItemKind::Trait.at(index));
    let things = [ItemKind::Verb, ItemKind::Prop, ItemKind::Stage].map(|kind| kind.at(0));
    for item in traits.chain(things).chain([1, 2].map(|index| ItemKind::Actor.at(index))) {
        let (_, snapshot) = edited(|program| edit::rename(program, item, "Renamed").unwrap());
        assert_eq!(snapshot.difference, None, "{item:?}");
        assert_eq!(snapshot.recording.halt(), Some(StopReason::Over), "{item:?}");
    }
    assert_eq!(edited(changing(|world| world.verbs.reverse())).1.difference, None);
}

#[test]
fn a_choice_that_is_no_longer_on_offer_stops_the_replay_until_it_is_again() {
    let away = |world: &mut World| Arc::make_mut(&mut world.actors[1]).stage = Some("study".into());
    let (mut rehearsal, snapshot) = edited(changing(away));
    assert_eq!(snapshot.recording.halt(), Some(StopReason::Refused));
    assert!(snapshot.story.is_asking());
    expect!["Tom is not Acceptable as its object: Tom's Stage is study but her Stage is parlour"]
        .assert_eq(&snapshot.refusal.unwrap().to_string());
    rehearsal.edit(compile(world("accusation")), true);
    let snapshot = settle(&mut rehearsal);
    assert_eq!((snapshot.recording.halt(), snapshot.difference), (Some(StopReason::Over), None));
}

#[test]
fn a_story_that_runs_away_stops_when_it_is_told_to() {
    let mut endless = world("quarrel");
    endless.settings.event_limit = u32::MAX;
    let scenario = Scenario::played_by(StandIn::Random, 0);
    let mut rehearsal = Rehearsal::new(compile(endless), scenario, Bookmark::End, Bookmark::End);
    let mut steps = 0..500;
    assert!(!rehearsal.work(|| steps.next().is_some()));
    let running = rehearsal.snapshot();
    rehearsal.stop();
    let stopped = settle(&mut rehearsal);
    assert!(running.is_running && !stopped.is_running);
    assert_eq!(stopped.position, running.recording.end());
}

fn has_reached(turn: &Turn, goal: Goal) -> bool {
    turn.assumed()
        .any(|trial| goal == Goal::Role(trial.role) || Some(goal) == trial.chosen.map(Goal::Option))
}

/// Tries out each answer to what it would take at an Event, and says how many there were.
fn confirm_answers(program: &Arc<Program>, scenario: Scenario, events: usize) -> usize {
    let mark = Bookmark::Reacted(events);
    let mut rehearsal = Rehearsal::new(program.clone(), scenario, mark, mark);
    let (Snapshot { recording, explanation, .. }, mut answers) = (settle(&mut rehearsal), 0);
    for turn in explanation.turns().filter(|turn| turn.to.is_some() || turn.has_chosen()) {
        let roles = turn.roles.iter().map(|trial| Goal::Role(trial.role));
        let goals = roles.chain(turn.weighings().map(|weighing| Goal::Option(weighing.option)));
        for goal in goals.filter(|&goal| !has_reached(turn, goal)) {
            let Some(change) = recording.what_would_it_take(turn, goal, || true) else { continue };
            rehearsal.try_out(change.clone());
            let (_, again) = settle(&mut rehearsal).recording.explain(turn.position + 1);
            let hers = again.turns().rfind(|it| it.actor == turn.actor).unwrap();
            assert!(has_reached(hers, goal), "Event {events}: {}", change.sentence);
            rehearsal.drop_branch();
            settle(&mut rehearsal);
            answers += 1;
        }
    }
    answers
}

#[test]
fn what_it_would_take_holds_in_the_sample() {
    let (program, scenario) = (sample(), Scenario::played_by(StandIn::Random, 0));
    let answers = (2..16).map(|events| confirm_answers(&program, scenario.clone(), events));
    assert!(answers.sum::<usize>() > 0);
}

#[test]
fn the_change_that_it_would_take_is_the_smallest() {
    let program = compile(world("accusation"));
    let Snapshot { recording, explanation, .. } =
        played(program.clone(), accusation([accuse("Tom")]), Bookmark::Reacted(2));
    let edith = explanation.turns().rfind(|turn| turn.has_chosen()).unwrap();
    let confide = Goal::Option(program.options_of(role(&program, "loyal friend"))[1]);
    // Confiding wins when -bold > (bold + 0.4) / 2, which is below -0.1333.
    let sentence = recording.what_would_it_take(edith, confide, || true).unwrap().sentence;
    expect!["She would choose confide in if her Timid_Bold were −0.14 or lower."]
        .assert_eq(&sentence.to_string());
}

#[derive(Clone, Debug)]
enum Move {
    On(Until),
    Back,
    To(usize),
}

fn any_move() -> impl Strategy<Value = Move> {
    let until = select(&[Until::Turn, Until::Event, Until::Minute, Until::End][..]);
    prop_oneof![3 => until.prop_map(Move::On), 2 => Just(Move::Back), 1 => (0..40_usize).prop_map(Move::To)]
}

proptest! {
    #![proptest_config(seeded(6, 12))]

    #[test]
    fn every_answer_to_what_it_would_take_changes_the_outcome(
        seed: u32,
        [bold, anger, trust] in [-0.9_f32..0.9, -0.9_f32..0.9, -0.9_f32..0.9],
        inclination in select(&[
            "me.Fearful_Angry * me.Timid_Bold",
            "0.5 - 2 * abs(me.Timid_Bold - 0.2)",
            "plus(me.Fearful_Angry, random / 2)",
            "sum(a in cast of view(me, a).False_Honest - a.Timid_Bold)",
            "would_be(Tom.Obscure_Respected) + me.Timid_Bold",
        ][..]),
    ) {
        let mut world = world("accusation");
        let edith = Arc::make_mut(&mut world.actors[2]);
        edith.traits.extend([("Timid_Bold".into(), bold), ("Fearful_Angry".into(), anger)]);
        edith.views["Tom"].traits["False_Honest"] = trust;
        Arc::make_mut(&mut world.verbs[0]).roles[1].options[0].inclination = inclination.into();
        let scenario = Scenario { luck: Luck::Seed(seed.into()), ..accusation([accuse("Tom")]) };
        // She can always be made a loyal friend, or if she is one, be given someone to threaten.
        prop_assert!(confirm_answers(&compile(world), scenario, 2) > 0);
    }

    #[test]
    fn rewinding_and_replaying_tell_the_same_story(seed: u32, moves in prop::collection::vec(any_move(), 1..10)) {
        let (program, scenario) = (sample(), Scenario::played_by(StandIn::Random, seed.into()));
        let mut rehearsal = Rehearsal::new(program.clone(), scenario.clone(), Bookmark::Reacted(0), Bookmark::Reacted(0));
        for next in moves {
            match next {
                Move::On(until) => rehearsal.advance(until),
                Move::Back => rehearsal.back(),
                Move::To(events) => rehearsal.go_to(Bookmark::Reacted(events)),
            }
            let snapshot = settle(&mut rehearsal);
            let [narrated, bare] = [Detail::Narrated, Detail::Bare].map(|detail| {
                let mut straight = Runner::new(program.clone(), scenario.clone(), detail);
                (0..snapshot.position).for_each(|_| _ = straight.step());
                straight.story
            });
            prop_assert_eq!(state(&snapshot.story), state(&narrated));
            // A bare story differs only in keeping no list of tellings and whereabouts.
            let untracked = |story: &Story| {
                let history = story.history();
                let knowers = history.ids().flat_map(|id| story.facts().cast().map(move |it| history.learnt(id, it)));
                format!("{:?}", (story.facts(), &story.state().plans, history.events(), Vec::from_iter(knowers)))
            };
            prop_assert_eq!(untracked(&snapshot.story), untracked(&bare));
            rehearsal.edit(program.clone(), false);
            let replayed = settle(&mut rehearsal);
            prop_assert_eq!((replayed.position, replayed.difference), (snapshot.position, None));
        }
        rehearsal.advance(Until::End);
        let (recording, whole) = (settle(&mut rehearsal).recording, finish(&program, seed.into(), Detail::Narrated));
        prop_assert_eq!(transcript(recording.story()), transcript(&whole));
        let by_name = Scenario { choices: recording.choices(usize::MAX), stand_in: None, ..scenario };
        prop_assert_eq!(state(played(program, by_name, Bookmark::End).recording.story()), state(&whole));
    }
}
