//! Saves that outlive edits to their world.

use greenroom_authoring::edit::Target;
use greenroom_engine::host::{Host, Start};
use greenroom_engine::player::{Resumed, SaveError};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use serde_json::Value;

use crate::prelude::*;

const INN: &str = r#"World(
    title: "The Inn", author: "A. Writer", protagonist: "Ann",
    settings: Settings(ignored_motives: [Spying, Target, Plan, Boredom]),
    traits: [Trait(name: "Cold_Warm"), Trait(name: "Shy_Bold")],
    variables: [Variable(name: "coins", initial: "3")],
    actors: [
        Actor(name: "Ann", stage: "bar"),
        Actor(name: "Ben", stage: "bar"),
        Actor(name: "Cy", stage: "bar"),
    ],
    stages: [Stage(name: "bar"), Stage(name: "yard", x: 2.0)],
    habits: [Habit(role: Role(name: "live", assume_if: "me == Ann", options: [
        Option(verb: "greet", words: {"object": Is("Ben")}),
        Option(verb: "pay"),
        Option(verb: "depart for", words: {"to": Choose(acceptable: "candidate != me.stage")}),
    ]))],
    verbs: [
        Verb(name: "greet", sockets: [Actor("object")], text: "{subject} greets {object}.",
             consequences: ["raise(this.object.Cold_Warm, 0.5)"]),
        Verb(name: "pay", text: "{subject} pays.", consequences: ["lower(coins, 1)"]),
        Verb(name: "depart for", sockets: [Stage("to")], travel: Departs, takes: 0),
        Verb(name: "arrive at", sockets: [Stage("to")], travel: Arrives, takes: 0),
    ],
)"#;

fn inn() -> World {
    ron(INN)
}

fn inn_with(old: &str, new: &str) -> World {
    assert!(INN.contains(old));
    ron(&INN.replace(old, new))
}

fn begin(world: &World, seed: u32) -> Playthrough {
    Playthrough::new(Program::new(world.clone()), fingerprint(world), seed)
}

fn resume(world: &World, json: &str) -> Result<Playthrough, SaveError> {
    let save = Save::from_json(json.as_bytes())?;
    Playthrough::resume(Program::new(world.clone()), fingerprint(world), &save)
}

fn reopen(world: &World, game: &Playthrough) -> Playthrough {
    resume(world, &game.save().to_json()).unwrap()
}

fn played(picks: &[&str]) -> Playthrough {
    let mut game = begin(&inn(), 1);
    picks.iter().for_each(|text| pick(&mut game, text));
    game
}

fn text(game: &Playthrough) -> Vec<String> {
    let blocks = game.view().story.into_iter();
    blocks.flat_map(|it| it.heading.into_iter().chain([it.prose.to_string()])).collect()
}

fn renamed(world: &World, kind: ItemKind, old: &str, new: &str) -> World {
    let program = Program::new(world.clone());
    edit::rename(&program, program.find(kind, old).unwrap(), new).unwrap()
}

/// The save as format 1 wrote it.
fn in_format_1(game: &Playthrough) -> String {
    let mut save: Value = serde_json::from_str(&game.save().to_json()).unwrap();
    let kept = ["title", "version", "protagonist", "seed", "choices", "events"];
    save.as_object_mut().unwrap().retain(|key, _| kept.contains(&key.as_str()));
    save.to_string()
}

#[test]
fn what_she_has_read_stays_and_what_follows_is_new() {
    let game = played(&["Pay", "Greet Ben"]);
    let edited = INN.replace("greets", "hails").replace("coins, 1", "coins, 2");
    let mut resumed = reopen(&ron(&edited), &game);
    assert_eq!((resumed.notice(), text(&resumed)), (None, text(&game)));
    assert_holds(resumed.story(), "coins == 2 and Ben.Cold_Warm == 0.5");
    pick(&mut resumed, "Hail Ben");
    assert_eq!(text(&resumed), ["You pay.", "You greet Ben.", "You hail Ben."]);

    (0..2).for_each(|_| resumed.act(Action::Undo));
    assert_eq!(text(&resumed), ["You pay."]);
    assert_holds(resumed.story(), "coins == 2 and Ben.Cold_Warm == 0");
}

#[test]
fn additions_start_as_written_and_are_offered_at_once() {
    let edited = INN
        .replace("variables: [", r#"variables: [Variable(name: "debt", initial: "2 + 5"), "#)
        .replace("actors: [", r#"actors: [Actor(name: "Di", stage: "yard"), "#)
        .replace(r#""Ben", stage: "bar""#, r#""Ben", stage: "yard", traits: {"Shy_Bold": 0.25}"#)
        .replace(
            "verbs: [",
            r#"props: [Prop(name: "hat", carrier: "Ben")], verbs: [Verb(name: "sing"), "#,
        )
        .replace(r#"Option(verb: "pay")"#, r#"Option(verb: "sing"), Option(verb: "pay")"#);
    let mut game = reopen(&ron(&edited), &played(&["Pay", "Greet Ben"]));
    assert_holds(game.story(), "debt == 7 and coins == 2 and Di.stage == yard");
    assert_holds(game.story(), "Ben.stage == bar and hat.stage == bar and Ben.Shy_Bold == 0.25");
    pick(&mut game, "Sing");
}

#[test]
fn renames_are_followed_even_when_names_are_swapped_or_used_again() {
    let game = played(&["Greet Ben", "Depart for the yard", "Pay"]);
    let mut world = inn();
    for (kind, old, new) in [
        (ItemKind::Actor, "Ben", "Tom"),
        (ItemKind::Actor, "Cy", "Ben"),
        (ItemKind::Stage, "yard", "court"),
        (ItemKind::Verb, "pay", "settle"),
        (ItemKind::Variable, "coins", "pence"),
        (ItemKind::Trait, "Cold_Warm", "Icy_Kind"),
        (ItemKind::Actor, "Tom", "Cy"),
    ] {
        world = renamed(&world, kind, old, new);
    }
    let world = ron(&file::to_ron(&world));
    let resumed = reopen(&world, &game);
    assert_eq!((resumed.notice(), text(&resumed)), (None, text(&game)));
    assert_holds(resumed.story(), "Cy.Icy_Kind == 0.5 and Ben.Icy_Kind == 0 and pence == 2");
    assert_holds(resumed.story(), "Ann.stage == court and happened(settle)");

    let away = renamed(&inn(), ItemKind::Actor, "Ben", "Tom");
    assert_eq!(renamed(&away, ItemKind::Actor, "Tom", "Ben"), inn());
}

#[test]
fn past_events_keep_their_words_when_sockets_change() {
    let mut world = inn();
    Arc::make_mut(&mut world.verbs[0]).sockets.insert(0, Socket::new(WordKind::Stage, "place"));
    let game = reopen(&world, &played(&["Greet Ben"]));
    let words = &game.story().history().events()[0].sentence.words;
    let names: Vec<_> = words.iter().map(|&word| game.story().program().name(word)).collect();
    assert_eq!(names, ["none", "Ben"]);
}

#[test]
fn a_conversation_goes_on_when_its_choices_are_reworded_and_added_to() {
    let talking = |page: &str| {
        let mut world = inn();
        Arc::make_mut(&mut world.verbs[0]).conversation = page.into();
        world
    };
    let mut game = begin(&talking("- (top)\n* Wether? -> top\n* News? -> top\n+ Bye."), 1);
    ["Greet Ben", "Wether?"].into_iter().for_each(|text| pick(&mut game, text));
    let edited =
        talking("Hello.\n- (top)\n* Weather? -> top\n* News? -> top\n* Ale? -> top\n+ Bye.");
    let resumed = reopen(&edited, &game);
    assert_eq!((resumed.notice(), text(&resumed)), (None, text(&game)));
    assert_eq!(menu(&resumed), ["News?", "Ale?", "Bye."]);
}

#[test]
fn a_finished_story_follows_its_ending_to_a_new_name() {
    let ending =
        r#"endings: [Ending(name: "Broke", when: "coins < 3", text: "No more.")], verbs: ["#;
    let world = inn_with("verbs: [", ending);
    let mut game = begin(&world, 1);
    pick(&mut game, "Pay");
    let ending =
        reopen(&renamed(&world, ItemKind::Ending, "Broke", "Poor"), &game).view().ending.unwrap();
    assert_eq!((ending.name.as_deref(), ending.text.as_str()), (Some("Poor"), "No more."));
}

#[test]
fn a_deletion_takes_her_back_only_as_far_as_it_must() {
    let game = played(&["Pay", "Pay", "Greet Ben", "Pay"]);
    for (kind, name) in [(ItemKind::Actor, "Cy"), (ItemKind::Trait, "Cold_Warm")] {
        assert_eq!(reopen(&without(&inn(), kind, name), &game).resumed(), &Resumed::Whole);
    }
    let mut resumed = reopen(&without(&inn(), ItemKind::Verb, "greet"), &game);
    assert_eq!(resumed.resumed(), &Resumed::WentBack { lost: 2, needs: "Verb “greet”".into() });
    assert!(resumed.notice().unwrap().contains("Choices taken back: 2"));
    assert_eq!(text(&resumed), ["You pay.", "You pay."]);
    resumed.act(Action::Undo);
    assert_holds(resumed.story(), "coins == 2");
}

#[test]
fn a_save_of_format_1_goes_as_far_as_its_choices_stand() {
    let game = played(&["Pay", "Pay", "Greet Ben", "Pay"]);
    let save = in_format_1(&game);
    let in_world = |world: World| resume(&world, &save).map(|game| game.resumed().clone());
    assert_eq!(in_world(inn_with("pays", "coughs up")), Ok(Resumed::Whole));
    assert_eq!(in_world(renamed(&inn(), ItemKind::Actor, "Ben", "Tom")), Ok(Resumed::Whole));
    assert_eq!(in_world(without(&inn(), ItemKind::Verb, "greet")), Ok(Resumed::Retold { lost: 2 }));
    assert_eq!(in_world(without(&inn(), ItemKind::Verb, "pay")), Err(SaveError::OtherVersion));
    let with_opening = inn_with("Settings(", r#"Settings(opening: "pay", "#);
    assert_eq!(in_world(with_opening), Ok(Resumed::Retold { lost: 0 }));

    let mut resumed = resume(&inn(), &save).unwrap();
    resumed.act(Action::Undo);
    assert_eq!(resumed.view(), played(&["Pay", "Pay", "Greet Ben"]).view());
}

#[test]
fn saves_go_by_identity_and_bad_ones_are_refused_by_cause() {
    let with_id = |id: &str, title: &str| World { id: id.into(), title: title.into(), ..inn() };
    let save = begin(&with_id("one", "The Inn"), 1).save().to_json();
    assert!(resume(&with_id("one", "The Tavern"), &save).is_ok());
    assert_eq!(resume(&with_id("two", "The Inn"), &save).err(), Some(SaveError::Foreign));

    let save = played(&["Pay"]).save().to_json();
    let refusal = |json: &str| resume(&inn(), json).err();
    assert_eq!(resume(&inn_with("A. Writer", "B"), &save).err(), Some(SaveError::Foreign));
    assert_eq!(refusal(&save[..save.len() / 2]), Some(SaveError::Damaged));
    assert_eq!(refusal(&save.replace("You pay", "You say")), Some(SaveError::Damaged));
    assert_eq!(refusal(&json!({"format": 3}).to_string()), Some(SaveError::Newer));
    assert_eq!(refusal(&" ".repeat(Save::LIMIT + 1)), Some(SaveError::Oversized));
    let reformatted = format!("\u{feff}{:#}\r\n", serde_json::from_str::<Value>(&save).unwrap());
    assert_eq!(refusal(&reformatted), None);
}

struct Dice(SplitMix64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }
}

/// Every sample, with a seed for it.
fn samples() -> impl Iterator<Item = (World, Dice)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../samples");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "ron"));
    paths.sort();
    let seeds = std::env::var("SAVE_SEEDS").map_or(1, |count| count.parse().unwrap());
    paths.into_iter().flat_map(move |path| {
        let world = file::load(&path).unwrap();
        (0..seeds).map(move |seed| (world.clone(), Dice(SplitMix64::seed_from_u64(seed))))
    })
}

/// Picks at random until a choice is made, and gives the picks. There are none once it is over.
fn choose_at_random(game: &mut Playthrough, dice: &mut Dice) -> Vec<Action> {
    let (mut picks, turn) = (Vec::new(), game.story().record().choices.len());
    while game.story().ending().is_none() && game.story().record().choices.len() == turn {
        assert!(picks.len() < 20, "the story cannot go on");
        let pick = Action::Pick(dice.below(game.view().menu.unwrap().entries.len()));
        game.act(pick);
        picks.push(pick);
    }
    picks
}

#[test]
fn resuming_at_every_choice_tells_the_same_story_as_never_stopping() {
    for (world, mut dice) in samples() {
        let mut straight = begin(&world, dice.0.next_u32());
        let (program, version) = (straight.story().program().clone(), fingerprint(&world));
        let mut stopping = straight.clone();
        for _ in 0..20 {
            stopping =
                Playthrough::resume(program.clone(), version.clone(), &stopping.save()).unwrap();
            choose_at_random(&mut straight, &mut dice).into_iter().for_each(|it| stopping.act(it));
            assert_eq!(stopping.view(), straight.view(), "{}", world.title);
            assert!(stopping.save() == straight.save(), "{}", world.title);
        }
    }
}

/// Makes one edit, and says whether it took anything away.
fn edit_at_random(world: &mut World, dice: &mut Dice) -> bool {
    use ItemKind::*;
    let kind = [Actor, Stage, Prop, Verb, Trait, Variable, Habit, Quantifier][dice.below(8)];
    let (name, count) = (format!("thing{}", dice.below(1_000_000)), world.count(kind));
    let (item, program) = (kind.at(dice.below(count.max(1))), Program::new(world.clone()));
    let verb = dice.below(world.verbs.len());
    let verb = Arc::make_mut(&mut world.verbs[verb]);
    match dice.below(9) {
        0 => verb.text.push_str(" [So it goes.|Well.]"),
        1 => (verb.takes, verb.prepare) = (dice.below(4) as u32, Some(dice.below(3) as u32)),
        2 => verb.sockets.push(Socket::new(WordKind::Prop, &name)),
        3 => verb.roles.iter_mut().for_each(|role| role.assume_if = "me != this.subject".into()),
        4 if kind == Variable && count > 0 => {
            Arc::make_mut(&mut world.variables[item.index]).holds = Type::from(WordKind::Actor);
        }
        5 if count > 0 => *world = edit::rename(&program, item, &name).unwrap(),
        6 if count > 0 => world.list_mut(kind).unwrap().reorder(item.index, 0),
        7 if count > 1 => {
            *world = edit::delete(&program, Target::Item(item));
            return true;
        }
        _ => drop(edit::add(world, kind, Some(&name))),
    }
    false
}

#[test]
fn after_any_edit_the_text_is_intact_and_the_story_goes_on() {
    for (mut world, mut dice) in samples() {
        let mut game = begin(&world, dice.0.next_u32());
        for _ in 0..5 {
            (0..3).for_each(|_| drop(choose_at_random(&mut game, &mut dice)));
            let deletions = (0..3).filter(|_| edit_at_random(&mut world, &mut dice)).count();
            let (before, mut resumed) = (game.view(), reopen(&world, &game));
            let after = resumed.view();
            assert!(deletions > 0 || resumed.notice().is_none(), "{:?}", resumed.resumed());
            assert!(resumed.notice().is_some() || after.turn == before.turn);
            // If even the opening cannot stand, there is a new one.
            if resumed.notice().is_none() || after.turn > 0 {
                let read: Vec<_> = before.story.iter().filter(|it| it.turn <= after.turn).collect();
                assert_eq!(after.story.iter().take(read.len()).collect::<Vec<_>>(), read);
            }
            game = resumed.clone();
            resumed.act(Action::Undo);
            choose_at_random(&mut resumed, &mut dice);
        }
    }
}

#[test]
fn a_save_keeps_ties_when_they_end_and_what_has_been_done_once() {
    let world = ron(r#"World(
        protagonist: "Ann",
        traits: [Trait(name: "spouse", kind: Tie(Actor), mutual: true), Trait(name: "giddy", kind: Status, lasts: 15)],
        stages: [Stage(name: "bar")],
        actors: [Actor(name: "Ann", stage: "bar", ties: {"spouse": ["Cy"]}), Actor(name: "Ben", stage: "bar"), Actor(name: "Cy", stage: "bar")],
        habits: [
            Habit(once_each: true, role: Role(assume_if: "me != Ann", options: [Option(verb: "yawn")])),
            Habit(role: Role(assume_if: "me == Ann", options: [Option(verb: "wed"), Option(verb: "yawn")])),
        ],
        verbs: [Verb(name: "yawn"), Verb(name: "wed", once: Once(), consequences: ["tie(Ann.spouse, Ben)", "set(Ann.giddy, true)"])],
        endings: [Ending(name: "Sober", when: "happened(wed) and not Ann.giddy", text: "So much for {Ann.spouse}.")])"#);
    let mut game = begin(&world, 0);
    pick(&mut game, "Wed");
    // In an edited world, the story goes on from its saved state.
    let edited = World { blurb: "Revised.".into(), ..World::clone(&world) };
    let mut resumed = reopen(&edited, &game);
    assert_holds(resumed.story(), "Ben.spouse == Ann and Cy.spouse == none and Ann.giddy");
    assert_eq!(resumed.view().menu, game.view().menu);
    while resumed.view().menu.is_some() {
        pick(&mut resumed, "Yawn");
    }
    assert_holds(resumed.story(), "now == 15 and count(e in events where e.subject == Ben) == 1");
    assert_eq!(resumed.view().ending.unwrap().text.as_str(), "So much for Ben.");
}

/// Runs some effects in one version of a world, and restores the story in another.
fn carried_over(before: &str, effects: &[&str], after: &str) -> Story {
    let start = |fields: &str| {
        let world = ron(&format!("World({fields})"));
        Host::start(program(world.clone()), fingerprint(&world), &Start::default()).unwrap()
    };
    let (mut old, mut new) = (start(before), start(after));
    effects.iter().for_each(|effect| old.run(effect).unwrap());
    new.restore(&old.save()).unwrap();
    new.story().clone()
}

#[test]
fn a_mutual_tie_stays_mutual_when_its_start_is_edited() {
    let wed = |spouse: &str| {
        format!(
            r#"traits: [Trait(name: "spouse", kind: Tie(Actor), mutual: true)],
            actors: [Actor(name: "Ann", ties: {{"spouse": ["{spouse}"]}}), Actor(name: "Ben"), Actor(name: "Cy"), Actor(name: "Di")]"#
        )
    };
    carried_over(&wed("Cy"), &["tie(Ann.spouse, Ben)"], &wed("Di")).holds(&[
        "Ann.spouse == Ben and Ben.spouse == Ann",
        "Cy.spouse == none and Di.spouse == none",
    ]);
}

#[test]
fn a_locked_door_that_becomes_a_doorway_lets_her_through() {
    let vault = |arch: &str| {
        format!(
            r#"stages: [Stage(name: "hall"), Stage(name: "vault", inner: true)], actors: [Actor(name: "Ann", stage: "hall")],
            props: [Prop(name: "arch", stage: "hall", leads_to: "vault", {arch})]"#
        )
    };
    carried_over(&vault("kind: Door, locked: true"), &[], &vault("kind: Doorway"))
        .holds(&["beyond(Ann, arch) == vault"]);
}

#[test]
fn an_edit_never_leaves_a_thing_inside_itself() {
    let hall = |ann: &str, trunk: &str| {
        format!(
            r#"stages: [Stage(name: "hall")], actors: [Actor(name: "Ann", {ann})],
            props: [Prop(name: "trunk", stage: "hall", {trunk})]"#
        )
    };
    let after = hall(r#"inside: "trunk""#, "kind: Container, fits_actors: true");
    carried_over(&hall(r#"stage: "hall""#, ""), &["set(trunk.carrier, Ann)"], &after)
        .holds(&["trunk.carrier == none and trunk.stage == hall and Ann.stage == hall"]);
}
