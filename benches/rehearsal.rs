//! What the rehearsal panel waits for, in a story of a thousand Events.

use divan::Bencher;
use greenroom_authoring::rehearsal::{Bookmark, Rehearsal};
use greenroom_engine::world::Scenario;
use greenroom_engine::{Program, StandIn, World, file};

use crate::large_world::large_world;

const EVENTS: usize = 1_000;
const WORLDS: [&str; 2] = ["quarrel", "generated"];

fn world(name: &str) -> World {
    match name {
        "quarrel" => file::from_ron(include_str!("../tests/worlds/quarrel.ron")).unwrap(),
        _ => large_world(1, 0),
    }
}

fn rehearsed(world: &World) -> Rehearsal {
    let scenario = Scenario::played_by(StandIn::Random, 0);
    let mark = Bookmark::Reacted(EVENTS);
    let mut rehearsal = Rehearsal::new(Program::new(world.clone()), scenario, mark, mark);
    rehearsal.work(|| true);
    assert_eq!(rehearsal.snapshot().story.history().len(), EVENTS);
    rehearsal
}

/// From the new Program to the snapshot: replaying with text, comparing, and explaining the last Event.
#[divan::bench(args = WORLDS, sample_count = 30)]
fn replay_after_an_edit(bencher: Bencher, name: &str) {
    let mut world = world(name);
    let mut rehearsal = rehearsed(&world);
    world.title += ", edited";
    let edited = Program::new(world);
    bencher.bench_local(|| {
        rehearsal.edit(edited.clone(), false);
        rehearsal.work(|| true);
        rehearsal.snapshot()
    });
}

#[divan::bench(args = WORLDS, sample_count = 100)]
fn jump_to_an_event(bencher: Bencher, name: &str) {
    let (mut rehearsal, mut event) = (rehearsed(&world(name)), 0);
    bencher.bench_local(|| {
        event = (event + 379) % EVENTS;
        rehearsal.go_to(Bookmark::Reacted(event));
        rehearsal.work(|| true);
        rehearsal.snapshot()
    });
}
