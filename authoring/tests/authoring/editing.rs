//! Renaming, deleting and the warnings, without the editor.

use greenroom_authoring::edit::{Clip, NameError, Target};
use greenroom_engine::file::to_ron;

use crate::prelude::*;

fn quarrel() -> World {
    world("quarrel")
}

fn items(world: &World) -> Vec<Item> {
    ItemKind::LISTED.iter().flat_map(|&kind| world.items(kind)).chain([Item::FATE]).collect()
}

fn problems(world: World) -> Vec<String> {
    problem_lines(&compile(world))
}

/// The quarrel, after a change to the text of its file.
fn quarrel_with(old: &str, new: &str) -> World {
    let text = include_str!("../../../tests/worlds/quarrel.ron");
    assert!(text.contains(old), "{old}");
    ron(&text.replace(old, new))
}

/// The quarrel, with a text that names things.
fn talkative() -> World {
    quarrel_with(
        "of taking {item}.",
        "of taking {item} from {Edith} in {study}{if culprit == Tom: , {Nora: they} says}.",
    )
}

#[test]
fn renaming_every_thing_and_socket_of_a_sample_changes_no_story() {
    let stories = |program: &Arc<Program>| {
        [1, 2, 3].map(|seed| finish(program, seed, Detail::Bare).history().events().to_vec())
    };
    let original = compile(ron(include_str!("../../../samples/the-letter.ron")));
    let mut program = original.clone();
    for (number, item) in items(original.world()).into_iter().enumerate() {
        program = compile(edit::rename(&program, item, &format!("thing {number}")).unwrap());
        let sockets =
            original.world().verbs.get(item.index).filter(|_| item.kind == ItemKind::Verb);
        for at in 0..sockets.map_or(0, |verb| verb.sockets.len()) {
            program = compile(
                edit::rename_socket(&program, item, at, &format!("word {number} {at}")).unwrap(),
            );
        }
    }
    assert_eq!(problems(World::clone(program.world())), [""; 0]);
    assert!(stories(&program) == stories(&original));
}

#[test]
fn a_socket_cannot_take_a_name_that_its_text_uses_for_something_else() {
    let (program, accuse) = (compile(talkative()), ItemKind::Verb.at(0));
    assert!(edit::rename_socket(&program, accuse, 1, "study").is_err());
    let world = edit::rename_socket(&program, accuse, 1, "they").unwrap();
    assert!(world.verbs[0].text.contains("of taking {`they`} from"), "{}", world.verbs[0].text);
}

/// A world in which `SENSE` marks each text that names the sense, and `hunch` each that only spells it.
fn psychic(sense: &str) -> World {
    let text = r##"World(format: 1, senses: [Sense(name: "SENSE")],
        traits: [Trait(name: "Gift", kind: Text)],
        actors: [Actor(name: "Ann", texts: {"Gift": "hunch"})],
        functions: [
            Function(name: "feels", parameters: [Parameter(name: "who", holds: Actor), Parameter(name: "how", holds: Text), Parameter(name: "gift", holds: Text)],
                returns: Condition, body: r#"who.Gift == gift and how != "SENSE" and perceives(who, Ann, how)"#),
            Function(name: "keenest", returns: Text, body: r#"if Ann.Gift == "hunch" then "SENSE" else "sight""#),
            Function(name: "motto", returns: Text, body: r#""hunch""#),
            Function(name: "way", parameters: [Parameter(name: "it", holds: Event)], returns: Text, body: "sense_of(Ann, it)"),
        ],
        verbs: [Verb(name: "muse",
            text: r#"A "hunch". {motto()} {"hunch"} {if "SENSE" == sense_of(me, this): {describe(me, Ann, "SENSE")}}"#,
            roles: [
                Role(name: "plain", assume_if: r#"perceives(me, Ann, ("SENSE")) and me.Gift != "hunch" // "hunch""#),
                Role(name: "passed on", assume_if: r#"feels(me, "SENSE", "hunch") or way(this) == "SENSE""#),
                Role(name: "returned", assume_if: r#"perceives(me, Ann, otherwise(keenest(), "SENSE"))"#),
            ])])"##;
    ron(&text.replace("SENSE", sense))
}

#[test]
fn renaming_a_sense_follows_into_the_texts_that_name_it_and_no_others() {
    let (program, sense) = (compile(psychic("hunch")), ItemKind::Sense.at(0));
    assert_eq!(problems(psychic("hunch")), [""; 0]);
    let renamed = edit::rename(&program, sense, "second sight").unwrap();
    assert_eq!(to_ron(&World { renamed: Vec::new(), ..renamed }), to_ron(&psychic("second sight")));
    assert_eq!(edit::uses(&program, Target::Item(sense)).len(), 6);

    let odd = compile(edit::rename(&program, sense, "a \"}\\").unwrap());
    assert_eq!(edit::rename(&odd, sense, "hunch").unwrap(), psychic("hunch"));
}

#[test]
fn a_pack_brings_a_sense_that_only_its_scripts_name() {
    let pack = edit::Pack::gather(&psychic("hunch"), &[0], "Musing", "");
    assert_eq!(pack.fit(&quarrel()).add().world.senses[0].name, "hunch");
}

#[test]
fn the_quarrel_has_no_problems() {
    assert_eq!(problems(quarrel()), [""; 0]);
}

#[test]
fn an_old_name_is_left_only_in_the_list_for_saves() {
    let program = compile(quarrel_with(" // Tom is her friend", ""));
    for item in items(program.world()) {
        let old = program.world().name_of(item).unwrap();
        let renamed = edit::rename(&program, item, "Zed").unwrap();
        let text = to_ron(&World { renamed: Vec::new(), ..renamed.clone() });
        assert!(!text.contains(&format!("\"{old}\"")), "{old} is left in {text}");
        assert_eq!(problems(renamed), [""; 0], "{old}");
    }
}

proptest! {
    #![proptest_config(seeded(4, 400))]

    #[test]
    fn any_accepted_name_leaves_the_world_whole_and_can_be_taken_back(
        which: prop::sample::Index,
        name in "me|a|who|cast|stage|object|subject|item|they|name|if|raise|[a-zé`\\\\\"{}' ]{1,6}",
    ) {
        let program = compile(talkative());
        let item = *which.get(&items(program.world()));
        if let Ok(renamed) = edit::rename(&program, item, &name) {
            // A name that a built-in or a socket has too is worth a warning, and nothing else is.
            let mut found = problems(renamed.clone());
            found.retain(|it| !it.contains("here, but could be"));
            prop_assert_eq!(found, [""; 0]);
            let old = program.world().name_of(item).unwrap();
            prop_assert_eq!(edit::rename(&compile(renamed), item, old).unwrap(), talkative());
        }
    }
}

#[test]
fn renaming_reaches_a_script_that_cannot_be_read_but_not_a_comment() {
    let program = compile(quarrel_with("this.object == Tom", "this.object == == Tom"));
    let world = edit::rename(&program, ItemKind::Actor.at(1), "Tim").unwrap();
    let role = &world.verbs[0].roles[1];
    assert!(role.assume_if.ends_with("== == Tim"));
    assert!(role.options[0].inclination.ends_with("// Tom is her friend"));
}

#[test]
fn a_name_is_taken_by_anything_that_a_script_could_mistake_for_it() {
    let world = quarrel();
    let tom = ItemKind::Actor.at(1);
    for name in ["Nora", "Fate", "the letter", "culprit"] {
        assert!(
            matches!(edit::check_name(&world, tom, name), Err(NameError::Taken { .. })),
            "{name}"
        );
    }
    assert_eq!(edit::check_name(&world, tom, " "), Err(NameError::Blank));
    assert_eq!(edit::check_name(&world, tom, "alone"), Ok(()));
}

#[test]
fn a_socket_that_is_read_from_any_event_is_renamed_in_every_verb() {
    let depart = ItemKind::Verb.at(4);
    let sockets = |world: World| [4, 5].map(|verb| world.verbs[verb].sockets[0].name().to_owned());
    let alone = edit::rename_socket(&compile(quarrel()), depart, 0, "goal").unwrap();
    assert_eq!(sockets(alone), ["goal", "destination"]);

    let searching =
        quarrel_with("this.object == Tom", "any(e in events where e.destination == study)");
    let all = edit::rename_socket(&compile(searching), depart, 0, "goal").unwrap();
    assert_eq!(problems(all.clone()), [""; 0]);
    assert_eq!(sockets(all), ["goal", "goal"]);
}

#[test]
fn a_parameter_is_renamed_in_its_script() {
    let (program, nerve) = (compile(quarrel()), ItemKind::Function.at(0));
    let world = edit::rename_parameter(&program, nerve, 0, "she").unwrap();
    assert_eq!(
        world.functions[0].body,
        "she.Timid_Bold + 0.1 * count(a in cast where a != she and a != culprit)"
    );
    assert!(edit::rename_parameter(&program, nerve, 0, "a").is_err());
}

#[test]
fn deleting_breaks_only_what_it_said_it_would() {
    let program = compile(quarrel());
    for item in items(program.world()) {
        let target = Target::Item(item);
        let breaks = edit::uses(&program, target).iter().any(|it| it.kind == edit::UseKind::Breaks);
        let after = compile(edit::delete(&program, target));
        assert!(breaks || !after.has_errors(), "{item:?}: {:?}", after.problems());
    }
}

#[test]
fn deleting_a_verb_takes_the_shared_options_that_plan_it() {
    let mut world = quarrel();
    edit::share(&mut world, ItemKind::Verb.at(0).field(Reply::verb).in_role(0).in_option(0))
        .unwrap();
    let world = edit::delete(&compile(world), Target::Item(ItemKind::Verb.at(1)));
    assert!(world.shared_options.is_empty() && world.verbs[0].roles[0].options.is_empty());
}

#[test]
fn a_clip_brings_what_its_definitions_need_in_turn() {
    let clip = Clip::copy(&compile(quarrel()), ItemKind::Habit.at(0).field(Field::Name)).unwrap();
    let mut world = World::default();
    Clip::from_text(&clip.to_text())
        .unwrap()
        .paste(&mut world, Item::WORLD.field(Field::Name))
        .unwrap();
    let names = |kind| world.names(kind).collect::<Vec<_>>();
    assert_eq!(names(ItemKind::Function), ["nerve"]);
    assert_eq!(names(ItemKind::Variable), ["culprit"]);
    assert_eq!(names(ItemKind::Trait), ["Cheap_Dear", "Timid_Bold"]);
}

#[test]
fn a_role_is_hidden_only_if_that_is_certain() {
    let is_hidden = |first: &str, second: &str, non_exclusive| {
        let mut world = quarrel();
        let role = |name: &str, test: &str| Role {
            name: name.into(),
            assume_if: test.into(),
            non_exclusive,
            ..Role::default()
        };
        Arc::make_mut(&mut world.verbs[1]).roles =
            vec![role("first", first), role("second", second)];
        problems(world)
            .iter()
            .any(|problem| problem.starts_with("deny > second") && problem.contains("“first”"))
    };
    assert!(is_hidden("", "me == Tom", false));
    assert!(is_hidden("this.object == me", "me.Timid_Bold > 0 and me == this.object", false));
    assert!(is_hidden("me != Tom", "not (me == Tom or me == Nora)", false));
    assert!(!is_hidden("", "me == Tom", true));
    assert!(!is_hidden("me == Tom and me.Timid_Bold > 0", "me == Tom", false));
    assert!(!is_hidden("me == Tom", "me == Tom or me == Nora", false));
    assert!(!is_hidden("chance(0.5)", "chance(0.5)", false));
}

#[test]
fn an_option_that_can_never_be_valid_is_warned_of() {
    assert_eq!(
        problems(quarrel_with("candidate != me", "candidate != me and me == candidate")),
        [
            "suspect someone > accuse > Verb: this Option can never be valid: no word is Acceptable for its socket “object”"
        ]
    );
    assert_eq!(
        problems(quarrel_with(
            "verb: \"deny\",",
            "verb: \"deny\", only_if: \"me != this.object\","
        )),
        [
            "accuse > accused > deny > Verb: this Option can never be valid: its “Only if” contradicts the Role's condition"
        ]
    );
}

#[test]
fn an_unused_trait_is_warned_of() {
    assert_eq!(problems(World::starter()), [""; 0]);
    assert_eq!(
        problems(quarrel_with("object.Obscure_Respected", "object.Timid_Bold")),
        ["Obscure_Respected > Name: no script or text uses this Trait"]
    );
}

#[test]
fn a_trait_that_a_script_reaches_through_a_list_is_used() {
    let unused = |list: &str| {
        let text = format!(
            r#"World(traits: [Trait(name: "Wit"), Trait(name: "Ire", kind: Mood), Trait(name: "Heft", of: Prop), Trait(name: "Damp", of: Stage)],
            functions: [Function(name: "tally", returns: Number, body: "count(t in {list})")])"#
        );
        let problems = problems(ron(&text));
        problems.iter().map(|it| it.split(' ').next().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        ["actor_traits", "moods", "prop_traits + stage_traits"].map(unused),
        ["Ire Heft Damp", "Wit Heft Damp", "Wit Ire"]
    );
}

#[test]
fn a_hidden_role_is_found_among_hundreds_unless_a_feeling_comes_between() {
    let warnings = |between: &str| {
        let roles: String =
            (0..300).map(|n| format!(r#"Role(name: "r{n}", assume_if: "tide == {n}"),"#)).collect();
        let text = format!(
            r#"World(variables: [Variable(name: "tide", holds: Number)],
            verbs: [Verb(name: "row", roles: [{roles} {between} Role(name: "late", assume_if: "now > 1 and tide == 250")])])"#
        );
        problems(ron(&text))
    };
    assert!(matches!(&warnings("")[..], [only] if only.ends_with("takes “r250” first")));
    let feeling = r#"Role(name: "turn", non_exclusive: true, feels: ["set(tide, 250)"]),"#;
    assert_eq!(warnings(feeling), [""; 0]);
}

#[test]
fn naming_something_new_leaves_no_record_of_a_rename() {
    for &kind in ItemKind::ALL {
        let mut world = quarrel();
        let Some(item) = edit::add(&mut world, kind, None) else { continue };
        let named = edit::rename(&Program::new(world), item, "supper").unwrap();
        assert_eq!(named.renamed, [], "{kind:?}");
    }
}

#[test]
fn no_trait_of_a_new_world_leaves_anything_to_mend() {
    let program = compile(World::starter());
    for target in program.world().items(ItemKind::Trait).map(Target::Item) {
        let uses = edit::uses(&program, target);
        assert!(uses.iter().all(|it| it.kind == edit::UseKind::Cleared), "{uses:?}");
        assert_eq!(problems(edit::delete(&program, target)), problems(World::starter()));
    }
}

#[test]
fn arguments_follow_their_parameter_through_nesting_comments_and_templates() {
    let mut world = quarrel();
    let function = Arc::make_mut(&mut world.functions[0]);
    function.parameters.push(Parameter { name: "by".into(), holds: Type::Number });
    let verb = Arc::make_mut(&mut world.verbs[1]);
    verb.text = "He (it seems, {if nerve(Tom, max(1, 2)) > 0: dares|fears}) nerve(a, b).".into();
    verb.abort_if =
        "nerve(Tom, // (é,\n nerve(Edith, count(a in [Tom, Nora]))) > nerve(Tom)".into();
    let moved = edit::move_parameter(&Program::new(world), ItemKind::Function.at(0), 0, 1);
    let Verb { text, abort_if, .. } = &*moved.verbs[1];
    assert_eq!(text, "He (it seems, {if nerve(max(1, 2), Tom) > 0: dares|fears}) nerve(a, b).");
    assert_eq!(abort_if, "nerve(nerve(count(a in [Tom, Nora]), Edith), // (é,\n Tom) > nerve(Tom)");
}

#[test]
fn moving_the_parameters_of_a_samples_functions_changes_no_scene() {
    let mut program = compile(ron(include_str!("../../../samples/the-night-ferry.ron")));
    let original = program.world().clone();
    let functions = original.items(ItemKind::Function).zip(&original.functions);
    for (function, _) in functions.filter(|it| it.1.parameters.len() > 1).take(4) {
        program = compile(edit::move_parameter(&program, function, 0, 1));
    }
    assert_ne!(program.world().functions, original.functions);
    assert_eq!(problem_lines(&program), [""; 0]);
    for scene in &original.scenes {
        let result = greenroom_authoring::scenes::replay(scene, &program);
        assert_eq!(result.departure, None, "{}", scene.name);
    }
}

#[test]
fn a_socket_takes_its_word_along_in_claims_intentions_and_scenes() {
    let robbery = |sockets: &str, words: &str| {
        ron(&format!(
            r#"World(actors: [Actor(name: "Ann"), Actor(name: "Ben")], props: [Prop(name: "ring")],
            verbs: [
                Verb(name: "rob", sockets: [{sockets}], consequences: ["intend(Ann, rob, {words})"]),
                Verb(name: "declare", sockets: [Event("news")]),
            ],
            scenes: [(name: "theft", lines: [
                (subject: "Ann", verb: "rob", words: {listed:?}),
                (subject: "Ben", verb: "declare", words: ["denial(claim(Ann, rob, {words}))"]),
            ])])"#,
            listed = Vec::from_iter(words.split(", ")),
        ))
    };
    let (object, item) = (r#"Actor("object")"#, r#"Prop("item")"#);
    let program = compile(robbery(&format!("{object}, {item}"), "Ben, ring"));
    let rob = ItemKind::Verb.at(0);
    let swapped = robbery(&format!("{item}, {object}"), "ring, Ben");
    assert_eq!(edit::move_socket(&program, rob, 0, 1), swapped);
    assert_eq!(edit::delete(&program, Target::Socket(rob, 0)), robbery(item, "ring"));
    assert_eq!(edit::delete(&program, Target::Socket(rob, 1)), robbery(object, "Ben"));
}
