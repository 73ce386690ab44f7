//! The effects for handling things, and the stock Verbs that use them.

use greenroom_authoring::edit::lacks_stock_verbs;

use super::*;

#[test]
fn those_in_the_room_see_her_hide_and_come_out() {
    let story = &mut start("wardrobe");
    let coming_out = perform(story, "Ann", "come out", &[]);
    assert_holds(story, "Ann.inside == none and wardrobe.open and notices(Cy, Ben)");
    let hiding = perform(story, "Cy", "hide in", &["wardrobe"]);
    assert_holds(story, "Cy.inside == wardrobe and not wardrobe.open and not notices(Ann, Cy)");
    assert_eq!(learnt(story, coming_out, "Cy"), "sight, Whole");
    assert_eq!(learnt(story, hiding, "Ann"), "sight, Whole");
    assert_eq!(attempt(story, "Ann", "come out", &[]), refused("Ann is not inside anything"));
}

#[test]
fn without_the_key_she_stays_locked_in() {
    let mut world = world("wardrobe");
    let key = Prop { name: "key".into(), carrier: Some("Cy".into()), ..Prop::default() };
    world.props.push(key.into());
    edit!(world.props, "wardrobe").keys = vec!["key".into()];
    let story = &mut begin(world);
    assert_eq!(attempt(story, "Cy", "lock", &["wardrobe"]), Ok(()));
    assert_eq!(attempt(story, "Ann", "come out", &[]), refused("the wardrobe is locked"));
}

#[test]
fn those_in_a_carried_trunk_go_where_it_goes() {
    let mut world = world("wardrobe");
    world.stages.push(Stage { name: "van".into(), ..Stage::default() }.into());
    let leave = Verb { consequences: vec!["set(Cy.stage, van)".into()], ..Verb::named("leave") };
    world.verbs.push(leave.into());
    let story = &mut begin(world);
    let herself = refused("Ann is already inside the wardrobe");
    assert_eq!(attempt(story, "Ann", "take", &["wardrobe"]), herself);
    attempt(story, "Cy", "take", &["wardrobe"]).unwrap();
    perform(story, "Cy", "leave", &[]);
    assert_holds(story, "Ann.stage == van and Ann.inside == wardrobe");
    assert!(attempt(story, "Cy", "hide in", &["wardrobe"]).is_err());
}

#[test]
fn each_impossible_handling_has_its_reason() {
    let mut world = world("front-door");
    let street = Prop { stage: Some("street".into()), ..Prop::default() };
    let thing = |name: &str, kind| Prop { name: name.into(), kind, ..street.clone() };
    let extras = [
        Prop { fixed: true, ..thing("clock", PropKind::Plain) },
        Prop { inside: Some("clock".into()), ..thing("pendulum", PropKind::Plain) },
        Prop { carrier: Some("Cy".into()), visible: false, ..thing("purse", PropKind::Plain) },
        Prop { open: false, ..thing("urn", PropKind::Container) },
        thing("bench", PropKind::Surface),
    ];
    world.props.extend(extras.map(Arc::new));
    let story = &mut begin(world);
    for (who, verb, words, why) in [
        ("Ben", "take", &["pendulum"][..], "the pendulum is part of the clock"),
        ("Ben", "take", &["clock"], "the clock is fixed in place"),
        ("Ben", "take", &["front door"], "the front door is fixed in place"),
        ("Ben", "take", &["latchkey"], "Cy has the latchkey"),
        ("Ben", "take", &["purse"], "Ben cannot reach the purse"),
        ("Ben", "open", &["urn"], "the urn cannot be opened or closed"),
        ("Ben", "close", &["front door"], "the front door is closed"),
        ("Ben", "hide in", &["urn"], "there is no room to hide in the urn"),
        ("Ben", "give", &["latchkey", "Cy"], "Ben is not carrying the latchkey"),
        ("Cy", "give", &["latchkey", "Ann"], "Cy cannot reach Ann"),
        ("Cy", "put in", &["latchkey", "urn"], "the urn is closed"),
        ("Cy", "put in", &["latchkey", "bench"], "the bench is not a container"),
        ("Cy", "put on", &["latchkey", "urn"], "the urn is not a surface"),
    ] {
        assert_eq!(attempt(story, who, verb, words), refused(why));
    }
    assert_eq!(attempt(story, "Cy", "give", &["latchkey", "Ben"]), Ok(()));
    assert_eq!(attempt(story, "Ben", "put on", &["latchkey", "bench"]), Ok(()));
    assert_holds(story, "latchkey.inside == bench and notices(Cy, latchkey)");
}

#[test]
fn effects_in_one_script_build_on_each_other() {
    let story = &start("glass-case");
    assert_holds(story, "can([open(Ann, `glass case`), take(Ann, coin)])");
    assert_holds(story, "not can([take(Ann, coin), open(Ann, `glass case`)])");
    assert_holds(story, "not `glass case`.open");
}

#[test]
fn the_stock_verbs_have_no_problems_and_spare_the_authors_own() {
    let mut world = plain("house");
    world.verbs.push(Verb::named("take").into());
    assert!(lacks_stock_verbs(&world));
    assert_eq!(add_stock_verbs(&mut world), 13);
    assert_eq!(world.verb("take"), Some(&Verb::named("take")));
    let before = world.clone();
    assert_eq!((add_stock_verbs(&mut world), lacks_stock_verbs(&world)), (0, false));
    assert_eq!(world, before);
    assert_eq!(Program::new(world).problems(), []);
}

#[test]
fn a_stock_verb_whose_name_a_prop_has_is_numbered() {
    let mut world = plain("house");
    edit::add(&mut world, ItemKind::Prop, Some("lock"));
    assert_eq!((add_stock_verbs(&mut world), lacks_stock_verbs(&world)), (14, false));
    assert!(world.verb("lock 2").is_some() && world.verb("lock").is_none());
    assert_eq!(Program::new(world).problems(), []);
}

#[test]
fn the_player_is_offered_only_what_she_can_do() {
    let mut world = plain("glass-case");
    add_stock_verbs(&mut world);
    world.protagonist = Some("Ann".into());
    let story = &mut begin(world);
    let mut choose = |verb: &str, word: &str| {
        story.advance();
        let verbs = offered(story).join(", ");
        story.choose_named(&deed(verb, &[word])).unwrap();
        verbs
    };
    assert_eq!(choose("look at", "coin"), "open, take, look at");
    assert_eq!(choose("open", "glass case"), "open, take, look at");
    assert_eq!(choose("take", "coin"), "close, take, look at");
    assert_eq!(choose("look at", "glass case"), "close, take, put in, look at");
    let first = story.record().passages[0].prose.to_string();
    assert_eq!(first, "You look at the coin. A worn gold sovereign.");
}
