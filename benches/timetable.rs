//! A month in which a hundred Actors each have twenty appointments a day.

use divan::Bencher;
use greenroom_engine::record::Attended;
use greenroom_engine::world::{Actor, Appointment, Stage, Verb};
use greenroom_engine::{Detail, Program, World};

use crate::stories::finished;

const ACTORS: usize = 100;
const STAGES: usize = 25;
const ROWS_A_DAY: usize = 20;

/// Each Actor moves on every 72 minutes, and every fourth appointment has a deed.
pub fn busy_town(days: i32) -> World {
    let mut world = World::starter();
    world.settings.starts_at = Some("00:00".into());
    world.settings.event_limit = 1_000_000;
    let stage = |index: usize| format!("room{}", index % STAGES);
    let place = |at: usize| {
        let (x, y) = ((at % 5 * 2) as f32, (at / 5 * 2) as f32);
        Stage { name: stage(at), x, y, ..Stage::default() }
    };
    world.stages = (0..STAGES).map(|at| place(at).into()).collect();
    world.verbs.push(Verb { text: "{subject} works.".into(), ..Verb::named("work") }.into());
    for actor in 0..ACTORS {
        let who = format!("Person{actor}");
        world.actors.push(Actor { stage: Some(stage(actor)), ..Actor::named(&who) }.into());
        for nth in 0..ROWS_A_DAY {
            let verb = (nth % 4 == 0).then(|| "work".into());
            let (stage, at) =
                (stage(actor + (nth + 1) * (actor % 4 + 1)), (20 + nth * 72 + actor % 30) as i32);
            let who = who.clone();
            let mut row = Appointment { who, stage, verb, daily: true, ..Appointment::default() };
            row.set_span(world.settings.clock(), at, at + 45);
            world.timetable.push(row.into());
        }
    }
    let last = Appointment {
        who: "Fate".into(),
        at: "00:00".into(),
        day: Some(days),
        verb: Some("close".into()),
        ..Appointment::default()
    };
    world.timetable.push(last.into());
    world.verbs.push(Verb { consequences: vec!["stop()".into()], ..Verb::named("close") }.into());
    world
}

#[divan::bench(args = [Detail::Bare, Detail::Narrated], sample_count = 5, sample_size = 1)]
fn thirty_days(bencher: Bencher, detail: Detail) {
    let program = Program::new(busy_town(30));
    assert!(!program.has_errors());
    bencher.bench_local(|| {
        let story = finished(&program, 1, detail);
        let kept = story.record().attendance.iter().filter(|it| it.result == Attended::Kept);
        assert!(kept.count() >= 30 * ACTORS * ROWS_A_DAY);
        story
    });
}

#[divan::bench(sample_count = 10)]
fn compiling(bencher: Bencher) {
    let world = std::sync::Arc::new(busy_town(30));
    bencher.bench_local(|| Program::new(world.clone()));
}
