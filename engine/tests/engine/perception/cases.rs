//! What is perceived through what.

use greenroom_engine::state::{Cell, PropField};
use greenroom_engine::story::{Unmet, Waiting};
use greenroom_engine::world::Level::{Obscured, Opaque, Transparent};

use super::*;

#[test]
fn a_coin_in_a_glass_case_is_seen_but_not_touched_or_taken() {
    let story = &mut start("glass-case");
    assert_eq!(detail(story, "Ann", "coin", "sight"), Some(true));
    assert_holds(story, r#"describe(Ann, coin, "sight") == "A worn gold sovereign.""#);
    assert_holds(story, r#"not perceives(Ann, coin, "touch") and not can(take(Ann, coin))"#);
    assert_eq!(attempt(story, "Ann", "take", &["coin"]), refused("the glass case is in the way"));
    assert_eq!(story.record().failures[0].why(story.program()), "the glass case is in the way");
    assert_eq!(attempt(story, "Ann", "open", &["glass case"]), Ok(()));
    assert_eq!(attempt(story, "Ann", "take", &["coin"]), Ok(()));
    assert_holds(story, "coin.carrier == Ann and coin.inside == none");
}

#[test]
fn a_clock_that_she_never_saw_is_only_a_ticking() {
    let story = &mut start("unseen-clock");
    assert_holds(story, "notices(Ann, ticking) and not notices(Ann, clock)");
    assert_holds(story, r#"describe(Ann, ticking, "sound") == "Slow and uneven.""#);
    assert_holds(story, r#"describe(Ann, clock, "sound") == "" and not knows(Ann, clock)"#);
    attempt(story, "Ann", "open", &["paper box"]).unwrap();
    attempt(story, "Ann", "close", &["paper box"]).unwrap();
    assert_holds(story, "notices(Ann, clock) and knows(Ann, clock)");
}

#[test]
fn a_distinctive_ticking_gives_away_a_clock_that_she_has_seen() {
    let story = &mut start("familiar-clock");
    assert_holds(story, "notices(Ann, clock)");
    let ticking = word(story, "ticking").prop().unwrap();
    story.set(Cell::Prop(ticking, PropField::InPlay), false.into());
    assert_holds(story, "not notices(Ann, clock) and not notices(Ann, ticking)");

    let mut plain = world("familiar-clock");
    edit!(plain.props, "ticking").distinctive = false;
    assert_holds(&begin(plain), "notices(Ann, ticking) and not notices(Ann, clock)");
}

#[test]
fn size_decides_what_shows_through_a_dirty_window() {
    let story = &start("dirty-window");
    assert_eq!(level(story, "Ann", "book", "sight"), Obscured);
    assert_eq!(detail(story, "Ann", "book", "sight"), Some(false));
    assert_eq!(detail(story, "Ann", "statue", "sight"), Some(true));
    assert_holds(story, "notices(Ann, book) and not notices(Ann, clasp)");
    assert_holds(story, r#"describe(Ann, book, "sight") == "It is too blurred to make out.""#);
    assert_holds(story, r#"describe(Ann, statue, "sight") == "A bronze horseman.""#);
}

#[test]
fn a_short_description_is_what_is_made_out_without_detail() {
    let mut world = world("dirty-window");
    edit!(world.props, "book").brief = "A thick book.".into();
    assert_holds(&begin(world), r#"describe(Ann, book, "sight") == "A thick book.""#);
}

#[test]
fn a_scent_is_followed_through_paper_and_gives_away_someone_who_is_known_by_it() {
    let mut world = world("paper-screen");
    let (kind, carrier) = (PropKind::Odour, Some("Cy".into()));
    world.props.push(Prop { name: "bay rum".into(), kind, carrier, ..Prop::default() }.into());
    assert_holds(&begin(world.clone()), "notices(Ann, `bay rum`) and not notices(Ann, Cy)");
    edit!(world.props, "bay rum").distinctive = true;
    let story = &mut begin(world);
    plan(story, "Ann", "confess", &["Ben"]);
    assert_eq!(story.why_waiting(actor(story, "Ann"), 0), Waiting::Audience(Unmet::TooMany(1)));
}

#[test]
fn only_its_object_feels_a_deed() {
    let mut world = world("front-door");
    world.actors.push(Actor { stage: Some("street".into()), ..Actor::named("Dee") }.into());
    let (sockets, shows) =
        (vec![Socket::Actor("object".into())], [("touch".into(), Size::Small)].into());
    world.verbs.push(Verb { sockets, shows, ..Verb::named("nudge") }.into());
    let story = &mut begin(world);
    let nudge = perform(story, "Ben", "nudge", &["Cy"]);
    assert_eq!(["Cy", "Dee"].map(|it| learnt(story, nudge, it)), ["touch, Whole", "nothing"]);
}

#[test]
fn an_appearance_overrides_the_wording_and_whether_a_thing_is_noticed() {
    let story = &start("dirty-window");
    assert_holds(story, "notices(Ann, candle) and not notices(Ann, `grey shawl`)");
    assert_holds(story, r#"describe(Ann, candle, "sight") == "A smudge of light.""#);
}

#[test]
fn two_dirty_windows_or_one_and_a_yard_hide_even_a_statue() {
    let story = &start("two-windows");
    assert_holds(story, "not notices(Ann, statue) and not notices(Ben, statue)");
    assert_holds(story, "notices(Cy, statue) and notices(Ben, `back window`)");
    assert_holds(story, "not notices(Ben, `across the yard`) and not (`across the yard` in props)");
}

#[test]
fn the_clearest_of_two_paths_counts() {
    let story = &start("window-and-doorway");
    assert_eq!(level(story, "Ann", "shop", "sight"), Transparent);
    assert_eq!(detail(story, "Ann", "clasp", "sight"), Some(true));
    // A connector is for the senses only.
    let unreachable = refused("Ann cannot reach the clasp");
    assert_eq!(attempt(&mut story.clone(), "Ann", "take", &["clasp"]), unreachable);
}

#[test]
fn only_what_fits_can_be_taken_from_a_cage() {
    let story = &mut start("cage");
    assert_holds(story, r#"perceives(Ann, key, "touch") and perceives(Ann, chest, "touch")"#);
    let too_big = refused("the chest will not fit through the cage");
    assert_eq!(attempt(story, "Ann", "take", &["chest"]), too_big);
    assert_eq!(attempt(story, "Ann", "take", &["key"]), Ok(()));
    assert_eq!(attempt(story, "Ann", "put in", &["key", "cage"]), Ok(()));
    assert_holds(story, "key.inside == cage and key.carrier == none");
}

#[test]
fn two_in_a_wardrobe_perceive_each_other_and_nothing_of_the_room() {
    let story = &mut start("wardrobe");
    for sense in ["sight", "sound", "smell", "touch", "taste"] {
        for (one, other) in [("Ann", "Ben"), ("Ben", "Ann")] {
            assert_eq!(level(story, one, other, sense), Transparent);
            assert_eq!(level(story, one, "bedroom", sense), Opaque);
            assert_eq!(level(story, "Cy", one, sense), Opaque);
        }
    }
    assert_holds(story, "Ann.stage == bedroom and count(a in present(bedroom)) == 1");
    let speech = perform(story, "Ann", "speak", &[]);
    assert_eq!(["Ben", "Cy"].map(|it| learnt(story, speech, it)), ["sight, Whole", "nothing"]);
}

#[test]
fn someone_behind_a_screen_hears_a_confession_without_spoiling_it() {
    let story = &mut start("paper-screen");
    let confession = perform(story, "Ann", "confess", &["Ben"]);
    assert_eq!(transcript(story), "0 Ann confess Ben [Cy: eavesdropper] [Ben: confidant]\n");
    assert_eq!(learnt(story, confession, "Cy"), "sound, Whole");
    assert_holds(story, r#"sense_of(Cy, first(e in events)) == "sound""#);
    assert_holds(story, r#"clarity(Cy, first(e in events)) == "transparent""#);
}

#[test]
fn with_the_screen_open_the_confession_waits() {
    let mut world = world("paper-screen");
    edit!(world.props, "paper screen").open = true;
    let story = &mut begin(world);
    plan(story, "Ann", "confess", &["Ben"]);
    pass(story, 3);
    assert!(story.history().is_empty());
    assert_eq!(story.why_waiting(actor(story, "Ann"), 0), Waiting::Audience(Unmet::TooMany(1)));
}

#[test]
fn a_thin_wall_lets_a_quarrel_through_by_its_loudness() {
    for (verb, how, role) in [
        ("quarrel", "sound, Vague", &["puzzled"][..]),
        ("shout", "sound, Whole", &["onlooker"]),
        ("mutter", "nothing", &[]),
    ] {
        let story = &mut start("thin-wall");
        let event = perform(story, "Ann", verb, &["Ben"]);
        assert_eq!(learnt(story, event, "Cy"), how);
        assert_eq!(roles(story, event, "Cy"), role);
    }
}

#[test]
fn a_telephone_carries_what_is_said_and_not_what_is_seen() {
    let story = &mut start("telephone");
    let speech = perform(story, "Ann", "speak", &["Ben"]);
    let wink = perform(story, "Ann", "wink", &[]);
    assert_eq!([speech, wink].map(|it| learnt(story, it, "Ben")), ["sound, Whole", "nothing"]);
    plan(story, "Ann", "speak", &["Cy"]);
    let out_of_earshot = Waiting::Audience(Unmet::Missing(Some(actor(story, "Cy"))));
    assert_eq!(story.why_waiting(actor(story, "Ann"), 0), out_of_earshot);
}

#[test]
fn a_carried_telephone_takes_its_own_end_of_the_link_along() {
    let mut world = world("telephone");
    let leave =
        Verb { consequences: vec!["set(Ann.stage, lane)".into()], ..Verb::named("step out") };
    world.verbs.push(leave.into());
    let story = &mut begin(world);
    attempt(story, "Ann", "take", &["telephone"]).unwrap();
    perform(story, "Ann", "step out", &[]);
    assert_holds(story, "is_in(telephone, cottage) and not is_in(telephone, office)");
    let speech = perform(story, "Cy", "speak", &["Ben"]);
    assert_eq!(learnt(story, speech, "Ben"), "sound, Whole");
}

#[test]
fn a_front_door_takes_a_key_outside_and_none_inside() {
    let story = &mut start("front-door");
    let no_key = refused("Ben has no key to the front door");
    assert_eq!(attempt(story, "Ben", "unlock", &["front door"]), no_key);
    assert_eq!(attempt(story, "Ben", "unlock", &["latch"]), refused("Ben cannot reach the latch"));
    for (who, verb, side, state) in [
        ("Ann", "unlock", "latch", "not d.locked and not d.open"),
        ("Cy", "lock", "front door", "d.locked and not d.open"),
        ("Cy", "unlock", "front door", "not d.locked and not d.open"),
        ("Ben", "open", "front door", "not d.locked and d.open"),
        ("Ann", "close", "latch", "not d.locked and not d.open"),
    ] {
        assert_eq!(attempt(story, who, verb, &[side]), Ok(()));
        assert_holds(story, &format!("count(d in [latch, `front door`] where {state}) == 2"));
    }
}

#[test]
fn a_lock_on_one_side_works_only_there_and_holds_both() {
    let story = &mut start("one-sided-lock");
    let plain = refused("the plain side cannot be locked or unlocked from here");
    for (who, verb, side, outcome) in [
        ("Ben", "lock", "plain side", plain.clone()),
        ("Ann", "lock", "bolted side", Ok(())),
        ("Ben", "unlock", "plain side", plain),
        ("Ben", "open", "plain side", refused("the plain side is locked")),
        ("Ann", "open", "bolted side", refused("the bolted side is locked")),
        ("Ann", "unlock", "bolted side", Ok(())),
        ("Ben", "open", "plain side", Ok(())),
        ("Ann", "lock", "bolted side", refused("the bolted side is open")),
    ] {
        assert_eq!(attempt(story, who, verb, &[side]), outcome);
    }
}

#[test]
fn a_door_opens_and_closes_its_connector() {
    let story = &mut start("door-with-connector");
    assert_holds(story, "not notices(Ben, hall) and not notices(Ben, Ann)");
    let opening = perform(story, "Ann", "open", &["bolted side"]);
    assert_holds(story, "notices(Ben, hall) and notices(Ben, Ann)");
    let closing = perform(story, "Ann", "close", &["bolted side"]);
    assert_holds(story, "not notices(Ben, hall)");
    let speech = perform(story, "Ann", "speak", &[]);
    let bens = [opening, closing, speech].map(|event| learnt(story, event, "Ben"));
    assert_eq!(bens, ["sight, Whole", "sight, Whole", "nothing"]);
}

#[test]
fn a_rope_is_in_two_stages_and_does_not_join_them() {
    let story = &mut start("rope");
    assert_holds(story, r#"perceives(Ann, rope, "touch") and perceives(Ben, rope, "touch")"#);
    assert_holds(story, "not notices(Ann, Ben) and not notices(Ben, loft)");
    assert_eq!(attempt(story, "Ben", "take", &["rope"]), Ok(()));
    assert_holds(story, "not is_in(rope, loft) and not is_in(rope, barn) and is_in(rope, Ben)");
    assert_holds(story, "not notices(Ann, rope)");
}

#[test]
fn single_places_can_be_added_and_removed() {
    let story = &mut start("rope");
    let (rope, loft) = (word(story, "rope").prop().unwrap(), word(story, "loft"));
    let in_loft = Cell::IsIn(rope, story.facts().thing(loft).unwrap());
    story.set(in_loft, false.into());
    assert_holds(story, "not notices(Ann, rope) and notices(Ben, rope) and rope.stage == barn");
    story.set(in_loft, true.into());
    assert_holds(story, "notices(Ann, rope) and notices(Ben, rope)");
}

#[test]
fn fog_comes_and_goes_only_at_the_start_of_a_minute() {
    let story = &mut start("fog");
    for (verb, before, after) in [("drizzle", 0, 2), ("clear up", 2, 0)] {
        let stages = |count| format!("count(s in stages where is_in(fog, s)) == {count}");
        // The Verb is performed once its minute has begun.
        plan(story, "Ann", verb, &[]);
        while !matches!(story.step(), Step::Minute(_)) {
            assert_holds(story, &stages(before));
        }
        pass(story, 1);
        assert_holds(story, &stages(after));
        assert_holds(story, "not is_in(fog, inn) and is_in(mud, moor) and is_in(mud, lane)");
    }
}

#[test]
fn telepathy_gets_through_a_chest_and_changes_nothing_else() {
    let story = &mut start("telepathy");
    let thought = perform(story, "Ann", "brood", &[]);
    let speech = perform(story, "Ann", "speak", &[]);
    assert_eq!(learnt(story, thought, "Ben"), "telepathy, Whole");
    assert_eq!(learnt(story, speech, "Ben"), "nothing");
    assert_eq!(learnt(story, thought, "Cy"), "nothing");
    assert_holds(story, "not notices(Ann, Ben) and not notices(Ben, Ann)");
    assert_eq!(level(story, "Ann", "moth", "telepathy"), Opaque);
}

#[test]
fn a_box_cannot_go_into_the_bag_that_is_in_it() {
    let story = &mut start("box-in-bag");
    let circular = refused("the bag is already inside the box");
    assert_eq!(attempt(story, "Ann", "put in", &["box", "bag"]), circular);
    assert_holds(story, "not can(set(box.inside, bag)) and not can(put_in(Ann, box, box))");
}

#[test]
fn a_thing_that_no_story_touches_changes_no_story() {
    let folder = format!("{}/../tests/worlds/drama", env!("CARGO_MANIFEST_DIR"));
    for file in fs::read_dir(folder).unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let mut world = stories::world(&format!("drama/{name}"));
        world.settings.event_limit = world.settings.event_limit.min(200);
        let without = program(world.clone());
        assert!(without.start().space().is_none());
        let (name_of_crate, kind) = ("a crate in Nowhere".into(), PropKind::Container);
        world
            .props
            .push(Prop { name: name_of_crate, kind, in_play: false, ..Prop::default() }.into());
        let tell = |program| transcript(&finish(&program, 1, Detail::Bare));
        assert_eq!(tell(program(world)), tell(without), "{name}");
    }
}
