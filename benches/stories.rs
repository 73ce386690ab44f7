//! Rehearsing, on one core and without explanations. The items counted are Events.

use std::sync::Arc;

use divan::Bencher;
use divan::counter::ItemsCount;
use greenroom_engine::{Detail, Luck, Program, StandIn, Step, Story, file};

use crate::large_world::large_world;

/// Two Actors argue for ever, and each reply searches the history by Verb and by Actor.
const QUARREL: &str = r#"World(
    settings: Settings(event_limit: 10001),
    actors: [Actor(name: "Ann", stage: "yard"), Actor(name: "Ben", stage: "yard"), Actor(name: "Cy")],
    stages: [Stage(name: "yard")],
    habits: [Habit(once: true, role: Role(options: [Option(verb: "argue")]))],
    verbs: [
        Verb(name: "forgive"),
        Verb(name: "argue", sockets: [Actor("object")], roles: [Role(
            assume_if: "me == this.object and not any(e in events where e.verb == forgive and e.subject == me)",
            options: [Option(
                verb: "argue",
                inclination: "count(e in events where e.subject == Cy) - bounded(minutes_since(me, forgive))",
                only_if: "not any(e in events where e.object == Cy) and not has_done(Cy, argue)",
                words: {"object": Is("this.subject")},
            )],
        )]),
    ],
)"#;

/// A whole story, in which the player chooses at random.
pub fn finished(program: &Arc<Program>, seed: u64, detail: Detail) -> Story {
    let mut story = Story::new(program.clone(), Luck::Seed(seed), detail);
    story.finish(StandIn::Random);
    story
}

fn rehearse(bencher: Bencher, program: &Arc<Program>, stories: u64) {
    let play = |seed| finished(program, seed, Detail::Bare).history().len();
    let events = || (0..stories).map(play).sum::<usize>();
    bencher.counter(ItemsCount::new(events())).bench(events);
}

pub const SAMPLES: [&str; 4] = ["the-last-slice", "the-letter", "the-late-duke", "the-night-ferry"];

pub fn sample_named(name: &str) -> Arc<Program> {
    let path = format!("{}/samples/{name}.ron", env!("CARGO_MANIFEST_DIR"));
    Program::new(file::load(path.as_ref()).unwrap())
}

#[divan::bench(args = SAMPLES, sample_count = 10)]
fn sample(bencher: Bencher, name: &str) {
    rehearse(bencher, &sample_named(name), 200);
}

#[divan::bench(args = [1, 10], sample_count = 5)]
fn generated(bencher: Bencher, scale: usize) {
    rehearse(bencher, &Program::new(large_world(scale, 0)), 1);
}

/// A thousand Events of a long story, from the one given on.
#[divan::bench(args = [0, 9_000], sample_count = 20, sample_size = 1)]
fn long_story(bencher: Bencher, first: usize) {
    let play_to = |story: &mut Story, events| {
        while story.history().len() < events {
            assert_ne!(story.step(), Step::Over);
        }
    };
    let mut world = file::from_ron(QUARREL).unwrap();
    Arc::make_mut(&mut world.actors[2]).active = false;
    let program = Program::new(world);
    let start = || {
        let mut story = Story::new(program.clone(), Luck::Seed(0), Detail::Bare);
        play_to(&mut story, first);
        story
    };
    bencher
        .counter(ItemsCount::new(1_000_usize))
        .with_inputs(start)
        .bench_refs(|story| play_to(story, first + 1_000));
}
