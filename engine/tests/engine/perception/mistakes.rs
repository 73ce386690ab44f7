//! Mistakes are listed problems, and a world that has them still plays.

use greenroom_authoring::export;

use super::*;

fn problems(world: World) -> String {
    let program = Program::new(world);
    Story::new(program.clone(), Luck::Seed(0), Detail::Explained).finish(StandIn::Random);
    let line = |it: &greenroom_engine::Problem| {
        format!("{:?} at {}: {}\n", it.severity, program.world().describe(it.place), it.message)
    };
    program.problems().iter().map(line).collect()
}

#[test]
fn the_cases_have_no_problems() {
    let folder = format!("{}/../tests/worlds/perception", env!("CARGO_MANIFEST_DIR"));
    for file in fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        let world = ron(&fs::read_to_string(&path).unwrap());
        assert_eq!(problems(world), "", "{path:?}");
    }
}

#[test]
fn each_mistake_is_listed_where_it_was_made() {
    let text = r#"World(
        format: 1,
        settings: Settings(ignored_motives: [Spying, Target, Plan, Boredom]),
        actors: [Actor(name: "Ann", inside: "trunk"), Actor(name: "Ben", inside: "pin")],
        stages: [
            Stage(name: "hall"), Stage(name: "vault", inner: true),
            Stage(name: "cell", inner: true), Stage(name: "pit", inner: true),
        ],
        props: [
            Prop(name: "snake", inside: "snake"),
            Prop(name: "box", kind: Container, inside: "bag"),
            Prop(name: "bag", kind: Container, inside: "box"),
            Prop(name: "trunk", kind: Container, carrier: "Ann"),
            Prop(name: "chest", kind: Container, stage: "hall", keys: ["irn key"], material: "Glas"),
            Prop(name: "iron key", stage: "hall", locked: true),
            Prop(name: "pin", stage: "hall", wherever: "there"),
            Prop(name: "hatch", kind: Door, stage: "cell", leads_to: "pit", connector: "pin"),
            Prop(name: "arch", kind: Doorway, stage: "hall"),
            Prop(name: "loop", kind: Door, stage: "hall", leads_to: "hall", other_side: "pin"),
            Prop(name: "lost door", kind: Door),
            Prop(name: "window", kind: Connector, stage: "hall", also_in: [Stage("gardn")]),
        ],
        senses: [Sense(name: "sight")],
        materials: [Material(name: "Glass", passes: {"sigt": Transparent, "touch": Distant})],
        verbs: [Verb(name: "hum", shows: {"hearing": Quiet})],
    )"#;
    expect![[r#"
        Error at sight > Name: every world has the sense “sight” already
        Error at Glass > passes: no sense “sigt”
        Error at hum > shows: no sense “hearing”
        Error at chest > material: no material “Glas”
        Error at chest > keys: no Prop “irn key”
        Error at pin > wherever: expected a condition, found a Stage
        Error at window > also in: no Stage “gardn”
        Error at loop > other side: this and “pin” must both be doors
        Error at hatch > connector: “pin” is not a connector
        Error at arch > leads to: this doorway leads nowhere
        Error at loop > leads to: both its ends are on the same Stage
        Error at vault > inner: this inner Stage has no way in
        Error at snake > inside: “snake” is inside itself
        Error at bag > inside: “bag” is inside itself, by way of “box”
        Error at trunk > carrier: “trunk” is inside itself, by way of “Ann”
        Warning at Glass > passes: touch works only at transparent, so this is opaque
        Warning at iron key > kind: a plain thing cannot be opened, closed or locked
        Warning at Ben > inside: “pin” has no room for an Actor
        Warning at lost door > stage: this door is on no Stage
        Warning at window > also in: this connector joins nothing
        Warning at cell > inner: this inner Stage has no way in from the outer ones
        Warning at pit > inner: this inner Stage has no way in from the outer ones
    "#]]
    .assert_eq(&problems(ron(text)));
}

#[test]
fn things_nested_very_deeply_or_in_very_many_ways_still_play() {
    let mut props = String::from(r#"Prop(name: "0", kind: Container, stage: "hall"),"#);
    for n in 1..2000 {
        let further =
            if (2..60).contains(&n) { format!(r#"Prop("{}")"#, n - 2) } else { String::new() };
        props += &format!(
            r#"Prop(name: "{n}", kind: Container, inside: "{}", also_in: [{further}]),"#,
            n - 1
        );
    }
    let text = format!(
        r#"World(format: 1, stages: [Stage(name: "hall")], props: [{props}],
        actors: [Actor(name: "Ann", stage: "hall")])"#
    );
    let story = &begin(ron(&text));
    assert_eq!(detail(story, "Ann", "1999", "sight"), Some(true));
}

#[test]
fn renaming_anything_leaves_a_world_that_plays_the_same() {
    for case in ["house", "own-door", "front-door", "telepathy", "fog", "dirty-window", "rumour"] {
        let mut program = program(plain(case));
        let before = program.start().props.clone();
        use ItemKind::*;
        for kind in [Prop, Stage, Actor, Trait, Sense, Material] {
            for index in 0..program.world().count(kind) {
                let name = format!("new {} {index}", kind.label());
                program = Program::new(edit::rename(&program, kind.at(index), &name).unwrap());
                assert_eq!(program.problems(), [], "{case}");
            }
        }
        assert_eq!(program.start().props, before);
    }
}

#[test]
fn deleting_a_key_is_a_problem_and_leaves_the_lock_shut() {
    let program = Program::new(without(&plain("front-door"), ItemKind::Prop, "latchkey"));
    assert_eq!(program.problems()[0].message, "no Prop “latchkey”");
    let story = Story::new(program, Luck::Seed(0), Detail::Bare);
    assert_holds(&story, "not can(unlock(Ben, `front door`))");
}

#[test]
fn deleting_a_container_leaves_its_contents_where_it_stood() {
    for (case, holder, condition) in [
        ("glass-case", "glass case", "coin.stage == hall"),
        ("box-in-bag", "box", "bag.carrier == Ann"),
        ("wardrobe", "wardrobe", "Ann.stage == bedroom"),
    ] {
        assert_holds(&begin(without(&plain(case), ItemKind::Prop, holder)), condition);
    }
}

#[test]
fn no_deletion_turns_a_door_into_its_stages_own() {
    for (case, kind, name, problem) in [
        ("front-door", ItemKind::Prop, "latch", None),
        ("front-door", ItemKind::Prop, "front door", None),
        ("study", ItemKind::Stage, "study", Some("no Stage “study”")),
    ] {
        let program = Program::new(without(&plain(case), kind, name));
        assert!(program.start().stages.iter().all(|stage| stage.open));
        assert_eq!(program.problems().first().map(|it| &*it.message), problem);
    }
}

#[test]
fn a_sense_cannot_take_the_name_of_a_stock_one() {
    let program = program(plain("telepathy"));
    assert!(edit::rename(&program, ItemKind::Sense.at(0), "sight").is_err());
}

#[test]
fn an_export_keeps_no_notes_on_senses_or_materials() {
    let mut world = plain("telepathy");
    edit!(world.senses, "telepathy").notes = "secret".into();
    edit!(world.materials, "Glass").notes = "secret".into();
    edit!(world.props, "moth").wherever = "true // secret".into();
    let release = export::Release::new(&world, &file::Assets::default());
    assert!(!file::to_ron(&release.world).contains("secret"));
}
