//! Compiling after an edit gives what compiling afresh does, whatever it takes over.

use greenroom_authoring::edit::Target;
use greenroom_authoring::recompile;

use crate::prelude::*;

const QUARREL: &str = r#"World(
    settings: Settings(event_limit: 25, timeout: 30),
    traits: [Trait(name: "Nice"), Trait(name: "Cross", kind: Mood, half_life: 5), Trait(name: "Idle")],
    quantifiers: [Quantifier(name: "little", value: 0.1)],
    variables: [Variable(name: "heat", holds: Number, initial: "0.1")],
    functions: [Function(name: "spite", parameters: [Parameter(name: "who", holds: Actor)], returns: Number, body: "-who.Nice")],
    actors: [
        Actor(name: "Ann", stage: "yard", traits: {"Nice": 0.5, "Cross": 0.9}),
        Actor(name: "Ben", stage: "yard", traits: {"Nice": -0.3}),
        Actor(name: "Cy", stage: "yard"),
    ],
    stages: [Stage(name: "yard"), Stage(name: "lane", x: 3)],
    props: [Prop(name: "rake", stage: "yard")],
    habits: [Habit(role: Role(assume_if: "chance(0.5)", options: [Option(verb: "snipe")]))],
    verbs: [
        Verb(name: "snipe", sockets: [Actor("object")], text: "{subject} [jeers|sneers] at {object}.",
            consequences: ["raise(this.object.Cross, 0.1 * distance(yard, lane) + sulk.importance + little.value)"],
            roles: [Role(assume_if: "me == this.object", options: [
                Option(verb: "snipe", inclination: "spite(plan.object) + heat"),
                Option(verb: "sulk"),
                Option(shared: "sigh"),
            ])]),
        Verb(name: "sulk", sockets: [Actor("object")], prepare: 3, text: "{subject} [sulks|broods|pouts].",
            roles: [Role(name: "onlooker", shared: "onlooker")]),
        Verb(name: "sigh", sockets: [Actor("object")], text: "{subject} [sighs|groans] at {object}.",
            consequences: ["raise(heat, 0.1 * count(`Dy` in cast where `Dy`.Nice < 0))"],
            roles: [Role(assume_if: "me == Cy", options: [Option(verb: "sulk", inclination: "0.2 * plan.object.Nice")])]),
        Verb(name: "muse", roles: [
            Role(assume_if: "any(e in events where e.object == me)", options: [Option(verb: "sigh")]),
            Role(assume_if: "any(e in events where e.object == me)"),
        ]),
    ],
    shared_roles: {"onlooker": Role(open_to: Any, assume_if: "me != this.subject and this.subject != none", options: [Option(shared: "sigh"), Option(verb: "muse")])},
    shared_options: {"sigh": Option(verb: "sigh", inclination: "0.1 * me.Cross")},
)"#;

const NAMES: [&str; 8] = ["Dy", "Cy", "Nice", "Nicer", "sulk", "sulks", "heat", "yard"];
const SCRIPTS: [&str; 8] = [
    "",
    "me == this.object",
    "me.Idle < 0.5",
    "me == Dy",
    "me.Nicer > 0",
    "this.item == rake",
    "can(come_out(me))",
    "me ==",
];
const KINDS_OF_EDIT: usize = 29;

/// One of a list, if it is not empty.
fn pick<T: Clone>(things: &mut [Arc<T>], at: usize) -> Option<&mut T> {
    Some(Arc::make_mut(things.get_mut(at.checked_rem(things.len())?)?))
}

/// Makes a kind of edit. `at` chooses the thing, and `how` what becomes of it.
fn change(world: &mut World, kind_of_edit: usize, at: usize, how: usize) -> Option<()> {
    let kinds = [ItemKind::Verb, ItemKind::Actor, ItemKind::Trait, ItemKind::Prop, ItemKind::Stage];
    let kind = kinds[at / 8 % kinds.len()];
    let item = kind.at(at.checked_rem(world.count(kind))?);
    let (name, script, amount) = (NAMES[how], SCRIPTS[how], how as f32 / 4.0 - 0.6);
    match kind_of_edit {
        0 => pick(&mut world.verbs, at)?.roles.first_mut()?.assume_if = script.into(),
        1 => pick(&mut world.verbs, at)?.consequences.push("lower(this.subject.Nice, 0.4)".into()),
        2 => pick(&mut world.verbs, at)?.roles.first_mut()?.options.reverse(),
        3 => pick(&mut world.verbs, at)?.roles.clear(),
        4 => pick(&mut world.verbs, at)?.sockets.insert(0, Socket::Prop("item".into())),
        5 => pick(&mut world.verbs, at)?.text.push_str(" [Ha|Hm|Oh]."),
        6 => pick(&mut world.verbs, at)?.name = name.into(),
        7 => pick(&mut world.actors, at)?.name = name.into(),
        8 => drop(pick(&mut world.actors, at)?.traits.insert("Nice".into(), amount)),
        9 => pick(&mut world.traits, at)?.of = Bearer::Prop,
        10 => pick(&mut world.traits, at)?.kind = TraitKind::Mood,
        11 => pick(&mut world.stages, at)?.x += 2.0,
        12 => pick(&mut world.functions, at)?.body = format!("{amount} * who.Cross"),
        13 => pick(&mut world.variables, at)?.holds = [Type::Number, Type::Actor][how % 2],
        14 => pick(&mut world.habits, at)?.role.assume_if = script.into(),
        15 => Arc::make_mut(world.shared_roles.get_index_mut(0)?.1).assume_if = script.into(),
        16 => {
            Arc::make_mut(world.shared_options.get_index_mut(0)?.1).inclination = amount.to_string()
        }
        17 => world.settings.duplicate_plans ^= true,
        18 => world.protagonist = Some(name.into()),
        19 => drop(edit::add(world, kind, Some(name))),
        20 => edit::reorder(world, item, how),
        21 => *world = edit::rename(&compile(world.clone()), item, name).ok()?,
        22 => *world = edit::delete(&compile(world.clone()), Target::Item(item)),
        23 => pick(&mut world.verbs, at)?.importance = amount,
        24 => pick(&mut world.quantifiers, at)?.value = amount,
        25 => {
            pick(&mut world.verbs, at)?.roles.first_mut()?.options.first_mut()?.verb =
                Some(["muse", "sulk"][how % 2].into())
        }
        26 => pick(&mut world.verbs, at)?.sockets.clear(),
        27 => {
            let hideout = pick(&mut world.props, at)?;
            (hideout.kind, hideout.open) = (PropKind::Container, false);
            hideout.material = "Paper".into();
            let name = hideout.name.clone();
            pick(&mut world.actors, how)?.inside = Some(name);
            // Whoever only hears a deed cannot tell whose it is.
            world.actors.iter_mut().for_each(|it| Arc::make_mut(it).distinctive_voice = false);
        }
        _ => edit::unshare(world, item.field(Field::Name).in_role(0))?,
    }
    Some(())
}

/// All that can be told of a program from outside. Playing it also turns its scripts into code.
fn behaviour(program: &Arc<Program>) -> String {
    let story = finish(program, 0, Detail::Narrated);
    let failures = story.record().failures.iter().map(|it| program.script_path(it.script));
    let stages = program.start().places();
    let distances =
        stages.clone().flat_map(|a| stages.clone().map(move |b| program.distance(a, b)));
    format!(
        "{:?}\n{:?}\n{}\n{:?}\n{:?}\n{:?}\n{:?}",
        program.problems(),
        Vec::from_iter(program.references().map(|(place, it)| (place, it.span))),
        transcript(&story),
        story.record(),
        story.facts(),
        Vec::from_iter(failures),
        Vec::from_iter(distances),
    )
}

proptest! {
    #![proptest_config(seeded(2, 300))]

    #[test]
    fn compiling_after_an_edit_gives_what_compiling_afresh_does(
        edits in prop::collection::vec((0..KINDS_OF_EDIT, 0..40_usize, 0..NAMES.len()), 1..4),
    ) {
        let mut worlds = vec![Arc::new(ron(QUARREL))];
        for (kind, at, how) in edits {
            let mut world = World::clone(worlds.last().unwrap());
            change(&mut world, kind, at, how);
            worlds.push(world.into());
        }
        let mut program = compile(worlds[0].clone());
        prop_assert!(!program.has_errors(), "{:?}", program.problems());
        behaviour(&program);
        // The last step undoes them all.
        for world in worlds[1..].iter().chain(&worlds[..1]) {
            program = recompile(&program, world);
            prop_assert_eq!(behaviour(&program), behaviour(&compile(world.clone())));
        }
    }
}
