//! The built-in Verb packs, and the dialogs that add and save packs.

use std::collections::{BTreeSet, HashSet};

use greenroom_authoring::edit::Pack;
use greenroom_engine::state::Ending;

use crate::prelude::*;

fn four_actors_with(packs: &[Sample]) -> World {
    let world = starter_with(&["Ann", "Ben", "Cleo", "Dev"]);
    packs.iter().fold(world, |world, pack| Pack::new(&pack.world()).fit(&world).add().world)
}

fn pairs() -> impl Iterator<Item = [Sample; 2]> {
    (0..PACKS.len()).flat_map(|a| (0..a).map(move |b| [PACKS[a], PACKS[b]]))
}

/// Nothing comes of the alibis without a backstory.
fn pairs_for_any_cast() -> impl Iterator<Item = [Sample; 2]> {
    pairs().filter(|pair| pair.iter().all(|pack| pack.name != "alibis"))
}

#[test]
fn each_pack_is_tidy_and_sound_by_itself_and_in_a_world() {
    for &pack in PACKS {
        assert!(file::to_ron(&pack.world()) == pack.text, "{} is not tidy", pack.name);
        assert_eq!(compile(pack.world()).problems(), [], "{}", pack.name);
        let world = four_actors_with(&[pack]);
        assert!(world.endings.is_empty(), "{}", pack.name);
        assert_eq!(compile(world).problems(), [], "{}", pack.name);
    }
}

#[test]
fn no_pack_has_a_slip_of_continuity() {
    // The alibis give a player nothing to do without a backstory.
    for &pack in PACKS.iter().filter(|pack| pack.name != "alibis") {
        let world = World { protagonist: Some("Ann".into()), ..four_actors_with(&[pack]) };
        // Keys and hiding places combine in ways that few stories meet.
        let stories = if pack.name == "things" { 50 } else { 10 };
        assert_eq!(crate::samples::continuity_findings(world, stories), [""; 0], "{}", pack.name);
    }
}

#[test]
fn any_two_packs_make_the_same_links_in_either_order() {
    let options =
        |world: World| BTreeSet::from_iter(world.options().map(|(place, _)| world.describe(place)));
    for [a, b] in pairs() {
        let (one, other) = (options(four_actors_with(&[a, b])), options(four_actors_with(&[b, a])));
        assert_eq!(one, other, "{} and {}", a.name, b.name);
    }
}

#[test]
fn every_pack_fits_into_a_finished_world_and_takes_nothing_from_it() {
    for sample in SAMPLES {
        let before = sample.world();
        let add = |world: World, pack: &Sample| Pack::new(&pack.world()).fit(&world).add().world;
        let after = PACKS.iter().fold(before.clone(), add);
        let program = compile(after.clone());
        assert!(!program.has_errors(), "{}: {:?}", sample.name, program.problems());
        for (place, option) in before.options() {
            assert_eq!(after.option_at(place), Some(option));
        }
        assert!(before.verbs.iter().zip(&after.verbs).all(|(old, new)| old.text == new.text));
        assert!(after.traits.starts_with(&before.traits) && after.actors == before.actors);
    }
}

#[test]
fn four_names_and_any_two_packs_make_a_varied_story_that_ends() {
    for pair in pairs_for_any_cast() {
        let program = compile(four_actors_with(&pair));
        assert_eq!(program.problems(), []);
        for seed in 0..5 {
            let story = finish(&program, seed, Detail::Bare);
            let history = story.history();
            let verbs: HashSet<_> = history.ids().map(|id| history[id].sentence.verb).collect();
            let label = format!("{} and {}, seed {seed}", pair[0].name, pair[1].name);
            assert!(verbs.len() >= 12, "{label}: {} Verbs", verbs.len());
            assert_eq!(story.ending(), Some(&Ending::Timeout), "{label}");
            assert_eq!(story.record().failures, [], "{label}");
        }
    }
}

#[test]
fn the_story_ends_even_if_the_player_always_has_something_to_do() {
    for pair in pairs_for_any_cast() {
        let mut world = four_actors_with(&pair);
        world.protagonist = Some("Ann".into());
        // Nor must wandering between Stages keep it going.
        edit::add(&mut world, ItemKind::Stage, Some("garden"));
        let story = finish(&compile(world), 0, Detail::Bare);
        let label = format!("{} and {}", pair[0].name, pair[1].name);
        let ending = Ending::Named("all is said and done".into());
        assert_eq!(story.ending(), Some(&ending), "{label}");
        assert!((40..600).contains(&story.history().len()), "{label}: {}", story.history().len());
        assert_eq!(story.record().failures, [], "{label}");
    }
}

#[test]
fn a_silent_hour_ends_no_story_unless_the_player_says_so() {
    let own = ron(r#"World(format: 1, protagonist: "Ann", stages: [Stage(name: "ward")],
            actors: [Actor(name: "Ann", stage: "ward"), Actor(name: "Ben", stage: "ward", conscious: false)],
            habits: [Habit(once: true, from_minute: 200,
                role: Role(name: "dawn", played_by: Fate, feels: ["end(\"dawn\")"]))])"#);
    for pack in PACKS {
        let program = compile(Pack::new(&pack.world()).fit(&own).add().world);
        let mut story = Story::new(program, Luck::Seed(0), Detail::Bare);
        story.finish(StandIn::Scripts);
        assert_eq!(story.ending(), Some(&Ending::Named("dawn".into())), "{}", pack.name);
    }
}

#[test]
fn a_pack_is_previewed_matched_added_and_undone_in_one_step() {
    let mut start = four_actors_with(&[]);
    edit::add(&mut start, ItemKind::Trait, Some("Loathed_Loved"));
    let mut window = Window::on(start.clone());
    window.click("Add a Verb pack…").click("Quarrel and apology");
    assert!(window.shows("needle, ") && *window.world() == start);
    window.choose("Trait for Horrid_Dear", "Loathed_Loved").click("Add");
    let world = window.world();
    assert!(world.names(ItemKind::Trait).skip(start.traits.len()).eq(["wronged"]));
    assert!(world.verb("forgive").unwrap().consequences[0].contains("Loathed_Loved"));
    assert!(!compile(world).has_errors());
    assert_eq!(*window.press(CTRL, egui::Key::Z).world(), start);
}

#[test]
fn verbs_saved_as_a_pack_can_be_added_to_another_world() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    let mut author = Window::on(four_actors_with(&PACKS[..2]));
    author.go("Save Verbs as a pack").fill("Pack's title", "Slights");
    author.click("needle").click("retort to").click("Save 2 Verbs…").give_path(&path);

    let mut reader = Window::on(four_actors_with(&[]));
    reader.go("Add a Verb pack").click("From a file…").give_path(&path);
    assert!(reader.shows("Slights"));
    let world = reader.click("Add").world();
    assert!(world.names(ItemKind::Verb).skip(4).eq(["needle", "retort to"]));
    assert_eq!(compile(world).problems(), []);
}
