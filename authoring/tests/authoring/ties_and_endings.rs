//! How often, Ties and Endings follow renaming, deleting and copying.

use greenroom_authoring::edit::{Clip, Pack, Target};
use greenroom_authoring::scenes;
use greenroom_authoring::script_forms::{Form, FormPiece};

use crate::prelude::*;

fn named(program: &Program, kind: ItemKind, name: &str) -> Item {
    program.find(kind, name).unwrap()
}

fn sound(world: World) -> World {
    assert_eq!(compile(world.clone()).problems(), []);
    world
}

#[test]
fn renaming_anything_leaves_the_world_sound() {
    let mut crossing = world("crossing");
    let end = r#"if now > 99 then end("Landfall")"#;
    Arc::make_mut(&mut crossing.verbs[0]).consequences.push(end.into());
    let program = compile(sound(crossing));
    let kinds = [ItemKind::Actor, ItemKind::Stage, ItemKind::Trait, ItemKind::Ending];
    for item in kinds.into_iter().flat_map(|kind| program.world().items(kind)) {
        sound(edit::rename(&program, item, "New name").unwrap());
    }
    let renamed = edit::rename(&program, ItemKind::Ending.at(1), "Port").unwrap();
    assert_eq!(renamed.verbs[0].consequences[0], r#"if now > 99 then end("Port")"#);
    assert_eq!(renamed.endings[1].text, r#"{if ending == "Port": Land at last.}"#);
    assert_eq!(edit::uses(&program, Target::Item(ItemKind::Ending.at(1))).len(), 2);
    let renamed = sound(edit::rename_socket(&program, ItemKind::Verb.at(0), 0, "victim").unwrap());
    assert_eq!(renamed.verbs[0].once.as_ref().unwrap().per, ["subject", "victim"]);
}

#[test]
fn deleting_what_a_tie_holds_lets_go_of_it() {
    let program = compile(world("crossing"));
    let berth = Target::Item(named(&program, ItemKind::Stage, "berth"));
    assert_eq!(program.world().describe(edit::uses(&program, berth)[0].place), "Ann > ties");
    assert!(edit::delete(&program, berth).actors[0].ties["cabin"].is_empty());
    let drunk = Target::Item(named(&program, ItemKind::Trait, "drunk"));
    assert!(edit::delete(&program, drunk).actors[0].statuses.is_empty());
}

#[test]
fn a_copy_of_a_husband_is_not_married_to_his_wife() {
    let program = compile(world("crossing"));
    let (mut world, tom) = (World::clone(program.world()), named(&program, ItemKind::Actor, "Tom"));
    edit::duplicate(&mut world, tom);
    let place = tom.field(Field::Name);
    Clip::copy(&program, place).unwrap().paste(&mut world, place).unwrap();
    let world = sound(world);
    assert_eq!(edit::tied(&world, tom, &world.traits[0]), ["Una"]);
}

#[test]
fn a_pasted_verb_and_a_pack_bring_their_ties() {
    let program = compile(world("crossing"));
    let (mut other, place) = (World::default(), ItemKind::Verb.at(0).field(Field::Name));
    Clip::copy(&program, place).unwrap().paste(&mut other, place).unwrap();
    assert_eq!(Vec::from_iter(sound(other).names(ItemKind::Trait)), ["spouse", "grudges"]);

    let mut bare = World { verbs: vec![], habits: vec![], ..World::clone(program.world()) };
    bare = Pack::gather(program.world(), &[0], "Insults", "").fit(&bare).add().world;
    assert_eq!(bare.traits, program.world().traits);
    assert_eq!(transcript(&play(bare)), transcript(&play(world("crossing"))));
}

#[test]
fn a_scene_remembers_its_ending_through_a_renaming_and_notices_another() {
    let mut crossing = world("crossing");
    let unplayed = Scene { ends: true, ..Scene::default() };
    crossing.scenes.push(scenes::replay(&unplayed, &compile(crossing.clone())).run.into());
    let mut renamed = edit::rename(&compile(crossing), ItemKind::Ending.at(0), "Rift").unwrap();
    let departure =
        |world: &World| scenes::replay(&world.scenes[0], &compile(world.clone())).departure;
    assert_eq!(departure(&renamed), None);
    Arc::make_mut(&mut renamed.endings[0]).when = "Ann.drunk".into();
    let found = departure(&renamed).unwrap();
    assert_eq!([found.expected, found.found], ["the Ending Rift", "the Ending Landfall"]);
}

#[test]
fn ties_read_as_english_and_no_menu_entry_makes_a_mistake() {
    let program = compile(world("crossing"));
    let at = |field| ItemKind::Verb.at(0).field(field).in_role(0);
    let (condition, effect) = (at(Role::assume_if), at(Role::feels.at(0)));
    for (place, script, words) in [
        (condition, "me.spouse == this.subject", "my spouse is the Subject"),
        (condition, "this.subject in me.grudges", "the Subject is among my grudges"),
        (condition, "not me.drunk", "I am not drunk"),
        (effect, "untie(me.spouse, Tom)", "untie my spouse from Tom"),
        (effect, "untie(me.grudges)", "untie my grudges"),
        (effect, "tie(me.cabin, deck)", "tie my cabin to deck"),
        (effect, "set(me.drunk, true)", "make it true that I am drunk"),
    ] {
        let form = Form::read(&program, place, script);
        assert_eq!(form.summary(), words);
        for piece in form.lines.iter().flat_map(|line| &line.pieces) {
            let FormPiece::Menu(menu) = piece else { continue };
            for changed in form.offers(menu).map(|it| form.choose(&it)) {
                assert_eq!(program.analyse(place, &changed).diagnostics, [], "{changed}");
            }
        }
    }
}
