//! Surveys: what they count, and that their examples can be rehearsed.

use greenroom_authoring::survey::{FindingKind, Progress, Sample, Survey};

use crate::prelude::*;

fn survey(program: &Arc<Program>, stories: u64) -> Survey {
    Survey::run(program, Sample { stories, first_seed: 5 }, &Progress::default())
}

fn findings(world: World) -> Vec<(FindingKind, String)> {
    let program = program(world);
    let found = survey(&program, 20).findings(&program);
    found.into_iter().map(|it| (it.kind, format!("{}: {}", it.subject, it.detail))).collect()
}

#[test]
fn counts_are_those_of_the_stories_played_one_by_one_and_examples_replay() {
    let program =
        program(World { protagonist: Some("Joe".into()), ..world("drama/no-acceptable-word") });
    let (survey, weep) = (survey(&program, 100), program.world().verbs.len() - 1);
    let weeps = |seed: &u64| finish(&program, *seed, Detail::Explained).history().len() == 2;
    let tally = survey.verbs[weep].performed;
    assert_eq!(tally.stories, (5..105).filter(weeps).count() as u64);
    assert!((30..70).contains(&tally.stories) && survey.events == 100 + tally.stories);
    let first = (5..).find(weeps).map(|seed| (seed, 1));
    assert_eq!(tally.example.map(|it| (it.seed, it.event)), first);
    assert_eq!([0.0, 1.0].map(|share| survey.length_at(share)), [1, 2]);
}

#[test]
fn each_story_starts_afresh_wherever_its_luck_first_comes_in() {
    for [initial, at_first, later] in
        [["random", "0", "0"], ["0", "random", "0"], ["0", "0", "random"]]
    {
        let text = format!(
            r#"World(
            settings: Settings(event_limit: 12, timeout: 5),
            traits: [Trait(name: "Nice")],
            variables: [Variable(name: "mood", holds: Number, initial: "{initial}")],
            actors: [Actor(name: "Ann", stage: "yard")],
            stages: [Stage(name: "yard")],
            habits: [Habit(once: true, role: Role(options: [Option(verb: "muse")]))],
            verbs: [Verb(
                name: "muse",
                consequences: ["raise(view(Ann, Fate).Nice, 0.2 + mood / 9 + (if this.number == 1 then {at_first} else {later}) / 9)"],
                roles: [Role(options: [Option(verb: "muse", only_if: "view(Ann, Fate).Nice < 0.55")])],
            )],
        )"#
        );
        let program = program(ron(&text));
        let mut lengths = std::collections::BTreeMap::new();
        for seed in 5..45 {
            let length = finish(&program, seed, Detail::Explained).history().len();
            *lengths.entry(length).or_insert(0) += 1;
        }
        assert!(lengths.len() > 1);
        let surveyed = survey(&program, 40).lengths;
        assert!(surveyed.iter().map(|(&it, tally)| (it, tally.stories)).eq(lengths));
    }
}

#[test]
fn a_cancelled_survey_plays_no_more_stories() {
    let progress = Progress::default();
    progress.cancel();
    let sample = Sample { stories: u64::MAX, first_seed: 0 };
    assert_eq!(Survey::run(&program(world("drama/runaway")), sample, &progress).stories, 0);
}

#[test]
fn finds_options_that_always_or_never_win() {
    let expected = [
        (FindingKind::VerbNeverHappens, "shrug: it is offered, but never chosen".into()),
        (FindingKind::OptionNeverChosen, "punch > onlooker > shrug: 0 times of 20".into()),
        (FindingKind::OptionAlwaysWins, "punch > onlooker > shout: all 20 times".into()),
    ];
    assert_eq!(findings(world("drama/feelings-come-first")), expected);
}

#[test]
fn finds_loops_stuck_plans_unused_roles_and_unanswered_events() {
    let mut runaway = world("drama/runaway");
    runaway.settings.event_limit = 50;
    let mut ignored = world("drama/do-nothing");
    Arc::make_mut(&mut ignored.verbs[0]).roles.pop();
    for (world, kind, text) in [
        (runaway, FindingKind::Loop, "tick, then tock: over and over"),
        (
            world("drama/newer-plan-first"),
            FindingKind::WaitsForEver,
            "brood: still waiting at the end",
        ),
        (world("drama/first-role"), FindingKind::RoleNeverAssumed, "punch > called Joe: never"),
        (ignored, FindingKind::Unanswered, "punch: 20 times of 20"),
    ] {
        let found = findings(world);
        assert!(found.contains(&(kind, text.into())), "{found:?}");
    }
}

#[test]
fn finds_scripts_that_fail() {
    let mut world = world("drama/first-role");
    Arc::make_mut(&mut world.verbs[0]).roles[0].assume_if = "this.cause.subject == me".into();
    let failure = (FindingKind::ScriptFails, "punch > puncher > Assume if: no such Event".into());
    assert_eq!(findings(world)[0], failure);
}

#[test]
fn a_habit_that_only_has_feelings_counts_as_assumed_if_it_runs() {
    let text = r#"World(
        traits: [Trait(name: "Calm_Angry")],
        actors: [Actor(name: "Ann", stage: "yard")],
        stages: [Stage(name: "yard")],
        habits: [
            Habit(role: Role(name: "brood", feels: ["raise(me.Calm_Angry, 0.1)"])),
            Habit(role: Role(name: "relax", assume_if: "false", feels: ["lower(me.Calm_Angry, 0.1)"])),
        ],
    )"#;
    let found = findings(ron(text));
    assert!(matches!(&found[..], [(FindingKind::RoleNeverAssumed, it)] if it.contains("relax")));
}
