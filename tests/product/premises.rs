//! The premises that a new world can start from.

use greenroom::document::new_world::new_world;
use greenroom::document::samples::PREMISES;
use greenroom_authoring::edit::Pack;
use greenroom_engine::state::Ending;

use crate::prelude::*;
use crate::samples::continuity_findings;

const PAIR: &str = "Jo, Mr O'Hare (he)";
const FOUR: &str = "Zoë (she), Unit 7 (it), Kit (they), Old Tom (he)";
const DOZEN: &str = "Al (he), Bea (she), Cy, Di (she), Ed (he), Flo (she), Gus, Hal (he), Ivy (she), Jem, Kay (she), Lev (he)";

fn cast_in(premise: Sample, cast: &str) -> World {
    new_world(Some(&premise.world()), cast).unwrap()
}

/// The names of the Endings that some stories reach. They must all reach one, with no failure.
fn endings_reached(world: World, stories: u64) -> Vec<String> {
    let (title, program) = (world.title.clone(), compile(world));
    assert_eq!(program.problems(), [], "{title}");
    let survey = survey_of(&program, stories);
    assert!(survey.failures.is_empty(), "{title}: {:?}", survey.failures);
    let name = |ending: &Ending| match ending {
        Ending::Named(name) => name.to_string(),
        other => panic!("{title}: {other:?}"),
    };
    survey.endings.keys().map(name).collect()
}

#[test]
fn four_actors_can_reach_every_ending() {
    for &premise in PREMISES {
        assert!(file::to_ron(&premise.world()) == premise.text, "{} is not tidy", premise.name);
        let world = cast_in(premise, FOUR);
        let reached = endings_reached(world.clone(), 200);
        for ending in world.names(ItemKind::Ending) {
            assert!(reached.iter().any(|it| it == ending), "{}: {ending}", premise.name);
        }
    }
}

#[test]
fn a_pair_a_dozen_and_a_cast_with_no_player_each_have_several_endings() {
    for &premise in PREMISES {
        let unplayed = World { protagonist: None, ..cast_in(premise, FOUR) };
        for world in [cast_in(premise, PAIR), cast_in(premise, DOZEN), unplayed] {
            let reached = endings_reached(world, 40);
            assert!(reached.len() >= 3, "{}: {reached:?}", premise.name);
        }
    }
}

#[test]
fn a_pack_takes_over_none_of_a_premises_verbs_and_the_story_still_ends() {
    for &premise in PREMISES {
        let mut world = premise.world();
        for pack in PACKS.iter().map(|pack| pack.world()) {
            let own = premise.world().verbs.into_iter().filter(|verb| verb.category != "System");
            let shared = own.map(|verb| verb.name.clone()).filter(|name| pack.verb(name).is_some());
            assert_eq!(Vec::from_iter(shared), [""; 0], "{}: {}", premise.name, pack.title);
            if pack.title.starts_with("Quarrel") {
                world = Pack::new(&pack).fit(&world).add().world;
            }
        }
        assert!(world.verb("slap").is_some() && endings_reached(world, 20).len() >= 3);
    }
}

#[test]
fn no_cast_has_a_slip_of_continuity() {
    for &premise in PREMISES {
        for cast in [PAIR, FOUR, DOZEN] {
            let findings = continuity_findings(cast_in(premise, cast), 6);
            assert_eq!(findings, [""; 0], "{}: {cast}", premise.name);
        }
    }
}

#[test]
fn the_dialog_casts_a_premise_and_says_what_is_wrong_with_a_cast() {
    let mut window = Window::on(World::starter());
    window.go("New world").click("The Hero of the Weir").fill("Cast", "Ann (she)").click("Create");
    assert!(window.shows("two or more, with commas") && window.world().actors.is_empty());
    let world = window.fill("Cast", "Ann (she), Ben (He/Him), Kit,").enter().world();
    assert_eq!(world.title, "The Hero of the Weir");
    assert_eq!(world.protagonist.as_deref(), Some("Ann"));
    let cast = Vec::from_iter(world.actors.iter().map(|it| (&*it.name, it.pronouns.clone())));
    assert_eq!(cast, [("Ann", Pronouns::She), ("Ben", Pronouns::He), ("Kit", Pronouns::They)]);
}

#[test]
fn new_casts_a_premise_or_a_blank_world_and_refuses_a_cast_that_it_cannot_read() {
    let scratch = Scratch::with(&[]);
    let cast_of = |path: &str, flags: &[&str]| {
        assert_eq!(scratch.run(&[&["new", path], flags].concat()).status, 0);
        let text = String::from_utf8(scratch.read(path).unwrap()).unwrap();
        Vec::from_iter(ron(&text).names(ItemKind::Actor)).join(" ")
    };
    assert_eq!(cast_of("a.ron", &["--premise", "crime", "--cast", PAIR]), "Jo Mr O'Hare");
    assert_eq!(cast_of("b.ron", &["--premise", "rivalry"]), "Ada Bram Cleo Dev");
    assert_eq!(cast_of("c.ron", &["--cast", "Solo"]), "Solo");
    for (cast, cause) in [
        ("Ann (she) Ben (he)", "followed by a comma"),
        ("Ann (xe), Ben", "she, he, they or it"),
        ("Ann, Ann", "is taken by another Actor"),
        ("Ann, (he)", "cannot be blank"),
    ] {
        let ran = scratch.run(&["new", "d.ron", "--premise", "secret", "--cast", cast]);
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
        assert_eq!(scratch.read("d.ron"), None);
    }
}
