//! Senses, containers and doors in the editor and in a rehearsal.

use crate::prelude::*;

fn open(case: &str, view: &str) -> Window {
    Window::at(world(&format!("perception/{case}")), view)
}

fn prop(window: &Window, name: &str) -> Prop {
    Prop::clone(window.world().props.iter().find(|prop| prop.name == name).unwrap())
}

#[track_caller]
fn assert_no_problems(window: &Window) {
    assert_eq!(window.state().cx.program().problems(), []);
}

#[test]
fn a_world_that_uses_no_senses_is_not_cluttered_by_them() {
    let mut window = Window::on(world("quarrel"));
    let world = window.world();
    for name in
        [&world.verbs[1].name, &world.actors[0].name, &world.stages[0].name, &world.props[0].name]
    {
        window.go(name);
        for label in ["Shows to", "Starts in", "Known by", "Inner", "Made of"] {
            assert!(!window.shows(label), "{name} shows {label}");
        }
    }
}

#[test]
fn the_table_sets_what_a_material_lets_through_for_any_sense() {
    let mut window = open("glass-case", "Glass");
    window.choose("sound through Glass", "obscured");
    assert_eq!(window.world().materials[2].level("sound"), Level::Obscured);
    window.click("Add a sense").press(CTRL, Key::A).type_text("telepathy").enter();
    window.choose("telepathy through Adventium", "transparent");
    assert_eq!(window.world().materials[0].level("telepathy"), Level::Transparent);
    assert_no_problems(&window);
}

#[test]
fn the_stock_verbs_are_added_in_one_step() {
    let mut window = open("house", "Senses");
    let before = window.world();
    window.click("Add the stock Verbs");
    assert!(window.world().verb("hide in").is_some() && window.shows("has them all"));
    assert_no_problems(&window);
    assert_eq!(window.press(CTRL, Key::Z).world(), before);
}

#[test]
fn things_and_actors_are_dragged_into_each_other() {
    let mut window = open("glass-case", "What is in what");
    window.drag_between("coin in the tree", "Ann in the tree");
    let coin = prop(&window, "coin");
    assert_eq!((coin.carrier.as_deref(), coin.inside), (Some("Ann"), None));
    window.drag_between("Ann in the tree", "glass case in the tree");
    assert_eq!(window.world().actors[0].inside.as_deref(), Some("glass case"));
    assert!(prop(&window, "glass case").fits_actors);
    assert_no_problems(&window);
    window.press(CTRL, Key::Z).press(CTRL, Key::Z);
    assert_eq!(*window.world(), world("perception/glass-case"));
}

#[test]
fn a_drop_on_a_plain_thing_asks_what_that_is() {
    let mut window = open("cage", "What is in what");
    window.drag_between("key in the tree", "chest in the tree");
    assert_eq!(prop(&window, "key").inside.as_deref(), Some("cage"));
    window.click("In “chest”, as a container");
    assert_eq!(prop(&window, "key").inside.as_deref(), Some("chest"));
    assert_eq!(prop(&window, "chest").kind, PropKind::Container);
}

#[test]
fn a_thing_cannot_be_dragged_inside_itself() {
    let mut window = open("box-in-bag", "What is in what");
    window.drag_between("box in the tree", "bag in the tree");
    assert!(window.shows("“box” cannot be inside itself"));
    assert_eq!(*window.world(), world("perception/box-in-bag"));
}

#[test]
fn dragging_one_end_of_a_thing_leaves_the_other() {
    let mut window = open("telephone", "What is in what");
    // Of its two lines, this is the one in the cottage.
    window.drag_between("telephone in the tree", "Cy in the tree");
    let telephone = prop(&window, "telephone");
    assert_eq!(telephone.stage.as_deref(), Some("office"));
    assert_eq!(telephone.also_in, [Holder::Actor("Cy".into())]);
}

#[test]
fn a_plain_prop_becomes_a_locked_chest_in_its_form() {
    let mut window = open("cage", "chest");
    window.choose("It is", "a container").choose("Starts", "locked").choose("Add to Keys", "key");
    window.choose("Made of", "Paper").click("an Actor fits in it");
    let chest = prop(&window, "chest");
    assert!(chest.locked && chest.is_lockable() && chest.fits_actors);
    assert_eq!((chest.keys, chest.material), (vec!["key".to_owned()], "Paper".into()));
    window.go("Ann").choose("Starts in", "chest");
    assert_eq!(window.world().actors[0].inside.as_deref(), Some("chest"));
    window.choose("Starts in", "the open").go("chest").choose("It is", "a plain thing");
    assert_eq!(*window.world(), world("perception/cage"));
}

#[test]
fn a_verb_says_how_it_shows_to_each_sense() {
    let mut window = open("thin-wall", "quarrel");
    window.choose("To sound", "sound: loud").choose("To sight", "not at all");
    window.choose("Add sense", "smell");
    let shows = [("sound".to_owned(), Size::Large), ("smell".to_owned(), Size::Medium)];
    assert_eq!(window.world().verbs[0].shows, indexmap::IndexMap::from(shows));
}

#[test]
fn a_door_is_drawn_and_edited_on_the_map() {
    let mut window = open("rope", "Stage map");
    window.drag_between("Drag to join another Stage", "barn on the map");
    window.click("door").choose("Starts", "locked").click("barn is inner");
    window.click("pass while it is open").click("locks differently");
    let door = prop(&window, "barn door");
    assert_eq!((door.stage.as_deref(), door.leads_to.as_deref()), (Some("loft"), Some("barn")));
    assert!(door.locked && door.connector.is_some() && door.other_side.is_some());
    assert!(window.world().stages[1].inner && window.shows("barn door on the map"));
    assert_no_problems(&window);
}

#[test]
fn a_thin_wall_added_without_dragging_is_half_heard_through() {
    let mut window = open("rope", "Stage map");
    window.choose("Add door or window to…", "barn").click("thin wall");
    assert_no_problems(&window);
    assert!(window.go("Who perceives what").shows("within earshot, obscured: no detail"));
}

#[test]
fn any_actors_outlook_is_shown_with_what_lies_between() {
    let mut window = open("paper-screen", "Who perceives what");
    assert!(window.shows("Ann is in the parlour, and is noticed by Ben.") && window.shows("seen"));
    window.choose("Actor", "Cy");
    assert!(window.shows("Cy is in the paper screen, in the parlour, and is noticed by nobody."));
    assert!(window.shows("within earshot"));
    assert!(window.shows("through the paper screen"));
}

#[test]
fn the_outlook_follows_the_rehearsal() {
    let mut window = open("study", "Who perceives what");
    assert!(window.choose("Actor", "Victor").shows("Victor is in the study, and is noticed by"));
    let hidden = "Victor is in the paper screen, in the study, and is noticed by nobody.";
    assert!(window.choose("When", "in the rehearsal").shows(hidden));
}

#[test]
fn the_map_shows_the_rehearsal_or_the_start() {
    let mut window = open("study", "Stage map");
    assert!(window.shows("Victor, hiding"));
    assert!(!window.choose("When", "at the start").shows("Victor, hiding"));
}

#[test]
fn a_rehearsal_gives_the_path_as_the_reason() {
    let scratch = Scratch::with(&[("study.ron", include_str!("../worlds/perception/study.ron"))]);
    let account = scratch.run(&["rehearse", "study.ron", "--explain"]).out;
    for reason in [
        "Victor heard it through the paper screen",
        "paper screen: open → closed",
        "their hiding place is paper screen",
        "Edith noticed nothing: the study door is closed",
        "Edith cannot go on to study: the study door is locked",
        "impossible: the paper screen is fixed in place",
    ] {
        assert!(account.contains(reason), "{reason} is not in {account}");
    }
    let story = scratch.run(&["rehearse", "study.ron", "--json"]).json();
    let eavesdropper = &story["events"][1]["reactions"][0];
    assert_eq!([&eavesdropper["actor"], &eavesdropper["learnt"]], ["Victor", "sound"]);
    assert_eq!(story["failures"][0]["why"], "the paper screen is fixed in place");
}
