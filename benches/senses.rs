//! Finding an Event's witnesses among 100 Actors, 80 Stages and 1,000 nested Props.

use std::sync::Arc;

use divan::{Bencher, black_box};
use greenroom_authoring::edit::{self, Joint};
use greenroom_engine::ids::VerbId;
use greenroom_engine::state::Sentence;
use greenroom_engine::world::{Prop, PropKind};
use greenroom_engine::{Program, World};

use crate::large_world::large_world;

const PROPS: usize = 1_000;
const DEPTH: usize = 5;

/// Each Stage is joined to its neighbours on a grid, and every third Actor is inside something.
fn mansion(doors_open: bool) -> World {
    let mut world = World { props: Vec::new(), ..large_world(1, 0) };
    let stages = world.stages.len();
    for (here, there) in
        (0..stages).flat_map(|at| [(at, at + 1), (at, at + 10)]).filter(|it| it.1 < stages)
    {
        let joint = [Joint::Window, Joint::ThinWall, Joint::OpenAir][(here + there) % 3];
        let item =
            edit::join(&mut world, [&format!("stage{here}"), &format!("stage{there}")], joint);
        Arc::make_mut(&mut world.props[item.index]).open = doors_open;
    }
    for index in 0..PROPS {
        let is_outermost = index % DEPTH == 0;
        world.props.push(Arc::new(Prop {
            name: format!("prop{index}"),
            kind: PropKind::Container,
            stage: Some(format!("stage{}", index / DEPTH % stages)),
            inside: (!is_outermost).then(|| format!("prop{}", index - 1)),
            material: ["Paper", "Glass", "Fine mesh"][index % 3].into(),
            open: index % 2 == 0,
            ..Prop::default()
        }));
    }
    for (index, actor) in world.actors.iter_mut().enumerate().step_by(3) {
        Arc::make_mut(actor).inside = Some(format!("prop{}", index * 7));
    }
    world
}

/// With every connector open, each search crosses the whole house. The Subject changes each time.
#[divan::bench(args = ["closed", "open"], sample_size = 100, sample_count = 200)]
fn witnesses(bencher: Bencher, connectors: &str) {
    let program = Program::new(mansion(connectors == "open"));
    assert!(!program.has_errors());
    let scene = program.start().space().unwrap();
    let mut subjects = program.start().cast().cycle();
    bencher.bench_local(|| {
        let subject = subjects.next().unwrap();
        let sentence = Sentence { subject, verb: VerbId::new(10), ..Sentence::default() };
        scene.witnesses(&program, black_box(&sentence))
    });
}
