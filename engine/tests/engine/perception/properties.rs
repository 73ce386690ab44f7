//! Random houses, checked against plain exhaustive searches.

use greenroom_engine::perception::{Space, Spot};
use proptest::sample::Index;

use super::*;

const STAGES: usize = 4;
const ACTORS: usize = 3;
const PROPS: usize = 10;

fn material() -> impl Strategy<Value = Material> {
    (prop::array::uniform5(select(&Level::ALL[..])), 0..3u32).prop_map(|(levels, gap)| Material {
        passes: STOCK_SENSES.map(String::from).into_iter().zip(levels).collect(),
        gap,
        ..Material::default()
    })
}

fn holder() -> impl Strategy<Value = Holder> {
    prop_oneof![
        4 => (0..STAGES).prop_map(|n| Holder::Stage(format!("s{n}"))),
        3 => (0..PROPS).prop_map(|n| Holder::Prop(format!("p{n}"))),
        1 => (0..ACTORS).prop_map(|n| Holder::Actor(format!("a{n}"))),
    ]
}

fn thing() -> impl Strategy<Value = Prop> {
    use PropKind::{Connector, Container, Plain, Surface};
    let kind = select(&[Plain, Surface, Container, Container, Container, Connector, Connector][..]);
    let places = prop::collection::vec(holder(), 3);
    (kind, places, 0..5usize, 0..3u32, any::<[bool; 3]>()).prop_map(
        |(kind, mut also_in, spread, material, [open, openable, lockable])| {
            also_in.truncate(1 + usize::from(kind == Connector) + spread / 4);
            let material = format!("m{material}");
            let prop = Prop { kind, also_in, material, fits_actors: true, ..Prop::default() };
            Prop { open, openable, lockable, ..prop }
        },
    )
}

/// It may well have things inside themselves, which are problems, and play as lying in Nowhere.
fn house() -> impl Strategy<Value = World> {
    let actors = prop::collection::vec((0..STAGES, 0..PROPS * 2), ACTORS);
    let (props, materials) =
        (prop::collection::vec(thing(), PROPS), prop::collection::vec(material(), 3));
    (actors, props, materials).prop_map(|(actors, props, materials)| {
        let mut world = World::default();
        world.settings.ignored_motives = Motive::ALL.into();
        world.stages = (0..STAGES)
            .map(|n| Stage { name: format!("s{n}"), ..Stage::default() }.into())
            .collect();
        world.props = (props.into_iter().enumerate())
            .map(|(n, prop)| Prop { name: format!("p{n}"), ..prop }.into())
            .collect();
        world.materials = (materials.into_iter().enumerate())
            .map(|(n, material)| Material { name: format!("m{n}"), ..material }.into())
            .collect();
        for (n, (stage, seat)) in actors.into_iter().enumerate() {
            let (stage, inside) =
                (Some(format!("s{stage}")), (seat < PROPS).then(|| format!("p{seat}")));
            world.actors.push(Actor { stage, inside, ..Actor::named(format!("a{n}")) }.into());
        }
        world
    })
}

fn all_spots() -> impl Iterator<Item = Spot> {
    let stages = (1..=STAGES).map(|n| Spot::Stage(StageId::new(n)));
    let actors = (1..=ACTORS).map(|n| Spot::Actor(ActorId::new(n)));
    stages.chain(actors).chain(PropId::up_to(PROPS).map(Spot::Prop))
}

fn around(space: Space, spot: Spot) -> Vec<Spot> {
    match spot {
        Spot::Prop(prop) => space.places(prop).to_vec(),
        Spot::Actor(actor) => vec![space.spot_of(actor)],
        _ => Vec::new(),
    }
}

/// Every state of every walk from an Actor: where it is, whether it may still rise, and its level.
fn walks(world: &World, space: Space, from: ActorId, sense: &str) -> Vec<(Spot, bool, Level)> {
    let add = |one, other| match (one, other) {
        (Level::Transparent, level) | (level, Level::Transparent) => level,
        _ => Level::Opaque,
    };
    let wall = |spot, kind| match spot {
        Spot::Prop(id) if world.props[id].kind == kind && !space.is_open(id) => {
            let material = world.materials.iter().find(|it| it.name == world.props[id].material);
            material.unwrap().level(sense)
        }
        _ => Level::Transparent,
    };
    let mut states = vec![(Spot::Actor(from), true, Level::Transparent)];
    let mut done = 0;
    while let Some(&(spot, may_rise, level)) = states.get(done) {
        done += 1;
        let risen = add(level, wall(spot, PropKind::Container));
        let outward = around(space, spot).into_iter().filter(|_| may_rise);
        let mut next: Vec<_> = outward.map(|place| (place, true, risen)).collect();
        for inner in all_spots().filter(|&inner| around(space, inner).contains(&spot)) {
            next.push((inner, false, add(level, wall(inner, PropKind::Container))));
            if matches!(inner, Spot::Prop(id) if world.props[id].kind == PropKind::Connector) {
                let crossed = add(level, wall(inner, PropKind::Connector));
                let ends = around(space, inner).into_iter().filter(|&end| end != spot);
                next.extend(ends.map(|end| (end, true, crossed)));
            }
        }
        for state in next {
            if state.0 != Spot::NOWHERE && !states.contains(&state) {
                states.push(state);
            }
        }
    }
    states
}

fn check_paths(story: &Story) {
    let (world, space) = (story.program().world(), story.facts().space().unwrap());
    for viewer in story.facts().cast() {
        let outlook = space.outlook(viewer);
        for (sense, name) in SenseId::all(world) {
            let walks = walks(world, space, viewer, name);
            for target in all_spots() {
                let is_prop = matches!(target, Spot::Prop(_));
                let ends = walks.iter().filter(|(spot, ..)| {
                    *spot == target || (is_prop && around(space, target).contains(spot))
                });
                let best = ends.map(|&(.., level)| level).min();
                let best = best.filter(|&it| it == Level::Transparent || !sense.needs_contact());
                let (found, best) =
                    (outlook.level(target.word(), sense), best.unwrap_or(Level::Opaque));
                assert_eq!(found, best, "{name} from {viewer:?} to {target:?}");
            }
        }
    }
}

fn check_containment(story: &Story) {
    let (facts, space) = (story.facts(), story.facts().space().unwrap());
    for start in all_spots() {
        let mut outer = around(space, start);
        let mut done = 0;
        while let Some(&spot) = outer.get(done) {
            assert_ne!(spot, start, "it is inside itself");
            let further: Vec<_> =
                around(space, spot).into_iter().filter(|it| !outer.contains(it)).collect();
            outer.extend(further);
            done += 1;
        }
        let stage = match start {
            Spot::Actor(actor) => facts.actors[actor].stage,
            Spot::Prop(prop) => {
                let carriers: Vec<_> =
                    outer.iter().filter_map(|it| it.word().actor().ok()).collect();
                let carrier = facts.props[prop].carrier;
                assert!(carrier.map_or(carriers.is_empty(), |it| carriers.contains(&it)));
                assert!(!(space.is_open(prop) && space.is_locked(prop)));
                facts.props[prop].stage
            }
            _ => continue,
        };
        let is_lost =
            |&spot: &Spot| matches!(spot, Spot::Prop(prop) if space.places(prop).is_empty());
        let may_be_nowhere = is_lost(&start) || outer.iter().any(is_lost);
        assert!(
            outer.contains(&Spot::Stage(stage)) || (stage == StageId::NOWHERE && may_be_nowhere)
        );
    }
}

const EFFECTS: [&str; 19] = [
    "open(this.subject, this.a)",
    "close(this.subject, this.a)",
    "lock(this.subject, this.a)",
    "unlock(this.subject, this.a)",
    "take(this.subject, this.a)",
    "give(this.subject, this.a, this.object)",
    "[take(this.subject, this.a), put_in(this.subject, this.a, this.b)]",
    "[take(this.subject, this.a), put_on(this.subject, this.a, this.b)]",
    "hide_in(this.subject, this.a)",
    "come_out(this.subject)",
    "set(this.a.inside, this.b)",
    "set(this.a.carrier, this.object)",
    "set(this.a.stage, this.place)",
    "set(this.a.open, true)",
    "set(this.a.locked, true)",
    "set(this.object.inside, this.a)",
    "set(this.object.stage, this.place)",
    "set(is_in(this.a, this.b), not is_in(this.a, this.b))",
    "set(is_in(this.a, this.object), not is_in(this.a, this.object))",
];

proptest! {
    #![proptest_config(seeded(5, 200))]

    #[test]
    fn the_path_search_agrees_with_trying_every_walk(world in house()) {
        check_paths(&Story::new(Program::new(world), Luck::Seed(0), Detail::Bare));
    }

    #[test]
    fn no_run_of_effects_breaks_containment(
        mut world in house(),
        sentences in prop::collection::vec(any::<[Index; 6]>(), 30),
    ) {
        let sockets = [Socket::Prop("a".into()), Socket::Prop("b".into()), Socket::Actor("object".into()), Socket::Stage("place".into())];
        world.verbs = EFFECTS.map(|effect| Arc::new(Verb { sockets: sockets.to_vec(), consequences: vec![effect.into()], ..Verb::named(effect) })).into();
        let program = Program::new(world);
        prop_assert!(program.problems().iter().all(|problem| problem.span.is_none()));
        let story = &mut Story::new(program, Luck::Seed(0), Detail::Explained);
        for [subject, verb, a, b, object, place] in sentences {
            let name = |letter: char, index: Index, count: usize| format!("{letter}{}", index.index(count));
            let words = [name('p', a, PROPS), name('p', b, PROPS), name('a', object, ACTORS), name('s', place, STAGES)];
            perform(story, &name('a', subject, ACTORS), EFFECTS[verb.index(EFFECTS.len())], &words.each_ref().map(|it| &**it));
            check_containment(story);
        }
        check_paths(story);
    }
}
