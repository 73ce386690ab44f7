//! Finding a way, and asking the survey.

use std::collections::BTreeSet;

use greenroom_authoring::condition::Condition;
use greenroom_authoring::rehearsal::Runner;
use greenroom_authoring::search::{NoWay, SearchProgress, Target, Way, find};
use greenroom_authoring::survey::{FindingKind, Method, Progress, Sample, Survey};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::locks::{LOCKS, TURNS, lock};
use crate::prelude::*;

fn search(program: &Arc<Program>, condition: &str, seed: Option<u64>) -> Result<Way, NoWay> {
    let target = Target::Condition(Condition::new(program, condition).unwrap());
    find(program, &target, seed, Duration::from_secs(60), &SearchProgress::default())
}

fn ending_after(program: &Arc<Program>, way: &Way) -> String {
    let mut runner = Runner::new(program.clone(), way.scenario(), Detail::Narrated);
    while runner.step().is_ok() {}
    assert_eq!(runner.answers(), way.choices.len());
    runner.story.ending().unwrap().name().into()
}

#[test]
fn locks_of_every_shape_are_opened_with_no_choice_to_spare() {
    for kind in LOCKS {
        let program = program(lock(kind));
        let way = search(&program, "ending == \"Open\"", None).unwrap();
        assert_eq!(ending_after(&program, &way), "Open");
        let turns =
            way.choices.iter().filter(|it| it.line.is_some() || it.verb.as_deref() == Some("turn"));
        assert_eq!(turns.count(), TURNS, "{kind:?}");
    }
}

/// Three deeds, each with a guard and an effect, in a story of a few Events.
fn tiny_world(seed: u64) -> Arc<Program> {
    let mut random = SplitMix64::seed_from_u64(seed);
    let mut pick = |from: &[&'static str]| from[random.next_u32() as usize % from.len()];
    let guards =
        ["true", "a < 2", "a != b", "b > 0", "not happened(v0)", "happened(v1)", "random < 0.2"];
    let effects = [
        "raise(a, 1)",
        "raise(b, a + 1)",
        "set(a, b)",
        "lower(b, 1)",
        "set(a, 0)",
        "if random < 0 then raise(a, 2)",
    ];
    let (mut options, mut verbs) = (String::new(), String::new());
    for verb in 0..3 {
        options += &format!("Option(verb: \"v{verb}\", only_if: {:?}),", pick(&guards));
        verbs += &format!(
            "Verb(name: \"v{verb}\", audience: \"anywhere\", consequences: [{:?}]),",
            pick(&effects)
        );
    }
    let text = format!(
        r#"World(format: 2, protagonist: "Ada", settings: Settings(ignored_motives: [Boredom], timeout: 5, event_limit: 4),
        variables: [Variable(name: "a", holds: Number), Variable(name: "b", holds: Number)],
        actors: [Actor(name: "Ada", stage: "room")], stages: [Stage(name: "room")],
        habits: [Habit(role: Role(options: [{options}]))], verbs: [{verbs}])"#
    );
    program(ron(&text))
}

/// Every pair of values that the variables ever have, by way of the player's own menus.
fn try_everything(mut story: Story, seen: &mut BTreeSet<[i32; 2]>) {
    loop {
        let step = story.step();
        seen.insert([0, 1].map(|at| story.facts().variables[at].number().unwrap() as i32));
        match step {
            Step::Over => return,
            Step::Choice => break,
            _ => {}
        }
    }
    let verbs = story.offer().unwrap().verbs.into_iter();
    for choice in
        verbs.flat_map(|it| story.sentences(it)).chain([Choice::default(), Choice::wait(None)])
    {
        let mut next = story.clone();
        next.choose(&choice).unwrap();
        try_everything(next, seen);
    }
}

#[test]
fn on_tiny_worlds_it_agrees_with_trying_everything_and_every_way_replays() {
    let mut counts = [0, 0];
    for seed in 0..12 {
        let (program, mut seen) = (tiny_world(seed), BTreeSet::new());
        try_everything(Story::new(program.clone(), Luck::Seed(seed), Detail::Bare), &mut seen);
        for [a, b] in (0..4).flat_map(|a| (-1..3).map(move |b| [a, b])) {
            let found = search(&program, &format!("a == {a} and b == {b}"), Some(seed));
            assert_eq!(found.is_ok(), seen.contains(&[a, b]), "world {seed}: {a}, {b}");
            counts[usize::from(found.is_ok())] += 1;
            let Ok(way) = found.inspect_err(|it| assert!(it.is_impossible)) else { continue };
            let mut runner = Runner::new(program.clone(), way.scenario(), Detail::Narrated);
            while runner.story.facts().variables != [a, b].map(|it| (it as f32).into()) {
                runner.step().unwrap();
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn it_is_impossible_only_if_no_other_seed_could_help() {
    let program = program(world("kiss"));
    let target = Target::Condition(Condition::new(&program, "happened(duel)").unwrap());
    let within = |seed| {
        find(&program, &target, seed, Duration::from_millis(500), &SearchProgress::default())
    };
    assert!(!within(None).unwrap_err().is_impossible);
    assert!(search(&program, "happened(duel)", Some(0)).unwrap_err().is_impossible);

    let mut luckless = world("kiss");
    Arc::make_mut(&mut luckless.variables[0]).initial.clear();
    assert!(search(&Program::new(luckless), "ending == \"Away\"", None).unwrap_err().is_impossible);
}

fn survey(program: &Arc<Program>, stories: u64, method: &Method) -> Survey {
    Survey::run_with(program, Sample { stories, first_seed: 0 }, method, &Progress::default())
}

#[test]
fn a_question_counts_what_is_true_only_for_a_moment_and_changes_no_story() {
    let program = program(world("kiss"));
    let questions =
        ["now == 0", "ending == \"Away\""].map(|it| Condition::new(&program, it).unwrap());
    let asked = survey(&program, 300, &Method { questions: questions.into(), ..Method::default() });
    assert_eq!(asked.answers[0].tally.stories, 300);
    assert_eq!(asked.answers[1].tally.stories, asked.ending("Away").unwrap().stories);
    assert_eq!(Survey { answers: Vec::new(), ..asked }, survey(&program, 300, &Method::default()));
}

#[test]
fn the_curious_stand_in_repeats_herself_less() {
    let program = program(world("slips"));
    let variety = |stand_in| {
        let verbs = survey(&program, 100, &Method { stand_in, ..Method::default() }).verbs;
        verbs[..3].iter().map(|it| it.performed.stories).sum::<u64>()
    };
    assert!(variety(StandIn::Curious) > variety(StandIn::Random) * 5 / 4);
}

#[test]
fn each_slip_of_continuity_is_reported_with_a_seed_and_a_sound_world_has_none() {
    let slips = |name| {
        let program = program(world(name));
        let findings = survey(&program, 40, &Method { stories_to_read: 40, ..Method::default() })
            .findings(&program);
        let slips = findings
            .into_iter()
            .filter(|it| (FindingKind::UnknownName..=FindingKind::NothingToDo).contains(&it.kind));
        Vec::from_iter(slips.map(|it| (it.kind, it.example.map(|_| it.subject).unwrap())))
    };
    use FindingKind::*;
    let found = slips("slips");
    let expected = [
        (UnknownName, "muse"),
        (SilentChoice, "plot"),
        (AbsentSpeaker, "listen"),
        (SilentExit, "blink"),
        (RepeatedSentence, "muse"),
        (NothingToDo, "World"),
    ];
    for (kind, subject) in expected {
        assert!(found.contains(&(kind, subject.into())), "{kind:?} in {found:?}");
    }
    assert_eq!(slips("kiss"), []);
    assert_eq!(slips("no-slips"), []);
}

#[test]
fn a_choice_that_is_out_of_reach_names_the_condition_in_its_way() {
    for (page, why) in [
        (
            "* {cups < 1} {cups > 5} Goal\n* Leave",
            "The choice “Goal” was not open: cups is 0, not above 5.",
        ),
        (
            "* {cups > 1} Aside\n* {cups > 5} Pour\n* * Goal\n* Leave",
            "The choice “Pour” was not open: cups is 0, not above 5.",
        ),
        ("Tea.\n{cups < 1: -> DONE}\n* Goal", "The jump on line 2 led away: cups is 0, below 1."),
        (
            "{cups > 5: -> more}\nTea. -> DONE\n- (more)\n* Goal",
            "The jump on line 1 was not taken: cups is 0, not above 5.",
        ),
    ] {
        let program = compile(tearoom(page));
        let target = Target::Line(program.find_line(VerbId::new(0), "Goal").unwrap());
        let outcome =
            find(&program, &target, Some(0), Duration::from_secs(60), &SearchProgress::default());
        let diagnosis = outcome.unwrap_err().diagnosis;
        assert_eq!(diagnosis.lines.last().unwrap().to_string(), why);
        assert!(diagnosis.nearest_miss.is_some());
        assert!(!diagnosis.lines.iter().any(|it| it.to_string().contains("Aside")));
    }
}

#[test]
fn an_obstacle_says_when_it_was_looked_at_and_what_plans_a_verb() {
    let program =
        program(ron(r#"World(settings: Settings(timeout: 5, ignored_motives: [Boredom]),
        variables: [Variable(name: "heat", holds: Number), Variable(name: "woe", holds: Number)],
        actors: [Actor(name: "Ann", stage: "yard")], stages: [Stage(name: "yard")],
        habits: [Habit(once: true, role: Role(name: "go", options: [Option(verb: "rage")]))],
        verbs: [
            Verb(name: "rage", consequences: ["set(heat, 5)", "intend(Ann, cool)"]),
            Verb(name: "cool", consequences: ["set(heat, 0)", "if woe > 3 then intend(Ann, weep)"]),
            Verb(name: "weep"),
        ])"#));
    let lines = search(&program, "heat > 2 and woe > 3", None).unwrap_err().diagnosis.lines;
    assert_contains(&lines[0].to_string(), "`heat > 2` was never true at the end of a story");
    assert_contains(&lines.last().unwrap().to_string(), "weep is planned by an effect");
}
