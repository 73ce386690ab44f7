//! Saving Verbs as a pack, and adding one to a world.

use greenroom_authoring::edit::{Pack, PackResult};

use crate::prelude::*;

const SOURCE: &str = r#"World(
    traits: [Trait(name: "Meek_Proud"), Trait(name: "Cold_Warm"), Trait(name: "Unused")],
    variables: [Variable(name: "grudges")],
    functions: [Function(name: "pride", parameters: [Parameter(name: "who", holds: Actor)], body: "who.Meek_Proud")],
    actors: [
        Actor(name: "Ann", stage: "hall", picture: "ann.png", traits: {"Unused": 0.5}, views: {"Ben": View()}),
        Actor(name: "Ben"),
    ],
    stages: [Stage(name: "hall")],
    habits: [Habit(role: Role(name: "pass the time", options: [Option(verb: "sneer"), Option(verb: "greet")]))],
    verbs: [
        Verb(name: "sneer", sockets: [Actor("object")], audience: "face to face", consequences: ["raise(grudges, 1)"],
            text: "{subject} sneers{if subject.Cold_Warm > 0: , sadly}.",
            roles: [Role(name: "victim", shared: "victim")]),
        Verb(name: "greet", sockets: [Actor("object")], roles: [
            Role(name: "greeted", assume_if: "me == this.object", options: [
                Option(verb: "greet"),
                Option(verb: "sneer", inclination: "pride(me) - me.Cold_Warm"),
            ]),
        ]),
        Verb(name: "boast", text: "{subject} boasts to {Ann}.", abort_if: "happened(sneer)"),
    ],
    shared_roles: {"victim": Role(assume_if: "me == this.object", options: [Option(verb: "sneer"), Option(verb: "greet")])},
)"#;

/// A pack of one of the source's Verbs, as it comes back from its file.
fn pack(verb: &str) -> Pack {
    let source = ron(SOURCE);
    let at = source.names(ItemKind::Verb).position(|name| name == verb).unwrap();
    Pack::new(&ron(&file::to_ron(Pack::gather(&source, &[at], verb, "").world())))
}

#[track_caller]
fn sound(addition: PackResult) -> World {
    let program = compile(addition.world.clone());
    assert!(!program.has_errors(), "{:?}", program.problems());
    addition.world
}

#[track_caller]
fn with(start: World, verbs: &[&str]) -> World {
    verbs.iter().fold(start, |world, verb| sound(pack(verb).fit(&world).add()))
}

fn names(world: &World, kind: ItemKind) -> Vec<&str> {
    world.names(kind).collect()
}

/// Every Option, as "Verb or Habit > planned Verb".
fn leads(world: &World) -> Vec<String> {
    let options = world.options();
    let mut leads = Vec::from_iter(options.map(|(place, option)| {
        format!("{} > {}", world.name_of(place.item).unwrap(), option.verb.as_ref().unwrap())
    }));
    leads.sort();
    leads
}

#[test]
fn a_pack_brings_what_its_verbs_use_and_no_more() {
    let added = with(World::default(), &["sneer"]);
    assert_eq!(names(&added, ItemKind::Verb), ["sneer"]);
    assert_eq!(names(&added, ItemKind::Trait), ["Cold_Warm"]);
    assert_eq!(names(&added, ItemKind::Variable), ["grudges"]);
    assert_eq!(leads(&added), ["pass the time > sneer", "sneer > sneer"]);
    assert!(added.functions.is_empty() && added.actors.is_empty());
}

#[test]
fn packs_link_up_in_either_order() {
    let expected = [
        "greet > greet",
        "greet > sneer",
        "pass the time > greet",
        "pass the time > sneer",
        "sneer > greet",
        "sneer > sneer",
    ];
    for order in [["sneer", "greet"], ["greet", "sneer"]] {
        assert_eq!(leads(&with(World::default(), &order)), expected);
    }
}

#[test]
fn adding_a_pack_again_keeps_every_edit() {
    let mut edited = with(World::default(), &["sneer", "greet"]);
    for verb in edited.verbs.iter_mut().map(Arc::make_mut) {
        verb.text = "Reworded.".into();
        verb.roles[0].options.clear();
    }
    assert!(pack("sneer").is_in(&edited));
    assert_eq!(with(edited.clone(), &["greet", "sneer"]), edited);
}

#[test]
fn a_name_that_means_something_else_is_left_alone() {
    let own = ron(r#"World(
            traits: [Trait(name: "Cold_Warm", of: Stage)],
            variables: [Variable(name: "grudges", holds: Actor)],
            verbs: [Verb(name: "sneer", text: "Mine.")],
        )"#);
    let addition = pack("sneer").fit(&own).add();
    let given = Vec::from_iter(addition.renamed.iter().map(|(_, given)| given.clone()));
    assert_eq!(given, ["sneer 2", "Cold_Warm_2", "grudges 2"]);
    let added = sound(addition);
    assert_eq!(added.verbs[0], own.verbs[0]);
    assert_eq!((&added.traits[0], &added.variables[0]), (&own.traits[0], &own.variables[0]));
    assert_eq!(added.verbs[1].consequences, ["raise(`grudges 2`, 1)"]);
    assert_eq!(leads(&added), ["pass the time > sneer 2", "sneer 2 > sneer 2"]);
}

#[test]
fn traits_can_be_matched_to_any_of_ones_own_even_crosswise_or_two_to_one() {
    let start = ron(r#"World(traits: [Trait(name: "Meek_Proud"), Trait(name: "Cold_Warm")])"#);
    let own = with(start, &["greet"]);
    for (chosen, pride, warmth) in
        [([1, 0], "Cold_Warm", "Meek_Proud"), ([0, 0], "Meek_Proud", "Meek_Proud")]
    {
        let mut fitting = pack("sneer").fit(&own);
        for (matched, chosen) in fitting.traits.iter_mut().zip(chosen) {
            matched.chosen = Some(chosen);
        }
        let added = sound(fitting.add());
        assert_eq!(added.traits, own.traits);
        assert_eq!(added.functions[0].body, format!("who.{pride}"));
        let sneer = &added.verbs[0].roles[0].options[1];
        assert_eq!(sneer.inclination, format!("pride(me) - me.{warmth}"));
        assert!(added.verbs[1].text.contains(warmth));
    }
}

#[test]
fn what_a_script_names_comes_along_and_a_later_pack_fills_in_its_verb() {
    let first = with(World::default(), &["boast"]);
    assert_eq!(names(&first, ItemKind::Verb), ["sneer", "boast"]);
    assert_eq!(names(&first, ItemKind::Actor), ["Ann"]);
    assert!(first.actors[0].picture.is_none() && first.traits.is_empty());
    let second = with(first, &["sneer"]);
    assert_eq!(names(&second, ItemKind::Verb), ["sneer", "boast"]);
    assert_eq!(second.verbs[0].consequences, ["raise(grudges, 1)"]);
}

#[test]
fn habits_with_no_name_keep_their_own_conditions() {
    let habit = |when: &str, verb: &str| {
        format!(r#"Habit(role: Role(assume_if: "{when}", options: [Option(verb: "{verb}")]))"#)
    };
    let (yawn, hum, doze) =
        (habit("now > 1", "yawn"), habit("now > 2", "hum"), habit("now > 3", "doze"));
    let own = ron(&format!(r#"World(habits: [{yawn}], verbs: [Verb(name: "yawn")])"#));
    let pack = Pack::new(&ron(&format!(
        r#"World(habits: [{hum}, {doze}], verbs: [Verb(name: "hum"), Verb(name: "doze")])"#
    )));
    let added = sound(pack.fit(&own).add());
    assert_eq!(added.habits, [&own.habits[..], &pack.world().habits[..]].concat());
    assert_eq!(sound(pack.fit(&added).add()), added);
}
