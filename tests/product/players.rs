//! The player's window, the template field and exporting, as their users meet them.

use egui::Shape;

use crate::player_window::PlayerWindow;
use crate::prelude::*;

const HALL: &str = r#"World(
    title: "The Hall", credits: "With thanks.", protagonist: "Ann", notes: "for my eyes",
    settings: Settings(ignored_motives: [Spying, Target, Plan, Boredom]),
    actors: [Actor(name: "Ann", stage: "hall"), Actor(name: "Ben", stage: "hall", description: "Tall.")],
    stages: [Stage(name: "hall")],
    habits: [Habit(role: Role(name: "idle", assume_if: "me == protagonist", options: [
        Option(verb: "greet"), Option(verb: "leave"),
    ]))],
    verbs: [
        Verb(name: "greet", sockets: [Actor("object")], text: "{subject} greets {object}."),
        Verb(name: "leave", text: "{subject} leaves.", consequences: ["end(\"Gone\")"]),
    ],
)"#;

fn hall() -> World {
    ron(HALL)
}

/// The player, with its saves, pictures and downloads in a folder.
fn player(world: World, folder: &Path) -> PlayerWindow {
    let assets = file::Assets::beside(&folder.join("world.ron"));
    PlayerWindow::open(world, assets, Some(folder))
}

#[test]
fn a_conversation_is_played_and_then_she_waits_until_a_time() {
    let (folder, mut world) = (tempdir().unwrap(), hall());
    world.settings.starts_at = Some("22:00".into());
    Arc::make_mut(&mut world.verbs[0]).conversation =
        "“Tea?”\n* [Accept] It is stewed.\n* Refuse.".into();
    let mut window = player(world, folder.path());
    assert!(window.click("Greet Ben").shows("“Tea?”") && !window.shows("Wait"));
    assert!(window.click("Accept").shows("It is stewed."));
    assert!(window.click("Wait until").click("10:35 pm").shows("Time passes. It is 10:35 pm."));
}

#[test]
fn a_story_is_played_resumed_undone_and_restarted() {
    let folder = tempdir().unwrap();
    let mut window = player(hall(), folder.path());
    assert!(window.shows("The Hall") && window.shows("With thanks."));
    assert!(window.click("Greet Ben").click("What you know").shows("Tall."));
    window.click("Close");

    let mut window = player(hall(), folder.path());
    assert!(window.shows("You greet Ben."));
    assert!(window.key(Key::Num2).shows("You leave.") && window.shows("Gone"));
    window.click("Undo").click("Start again");
    assert!(window.shows("You greet Ben.") && !window.shows("You leave."));
    assert!(!window.click("Start again").shows("You greet Ben."));
}

fn save_files(folder: &Path) -> Vec<std::path::PathBuf> {
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let files = list(&folder.join("saves")).flat_map(|world| list(&world));
    files.filter(|file| !file.ends_with("endings.json")).collect()
}

fn without_leaving() -> World {
    let mut world = hall();
    world.verbs.pop();
    Arc::make_mut(&mut world.habits[0]).role.options.pop();
    world
}

#[test]
fn a_story_outlives_an_update_and_a_save_that_cannot_is_kept() {
    let folder = tempdir().unwrap();
    player(hall(), folder.path()).click("Greet Ben");
    let mut window = player(ron(&HALL.replace("leaves", "goes")), folder.path());
    assert!(window.click("Go").shows("You greet Ben.") && window.shows("You go."));

    let window = player(without_leaving(), folder.path());
    assert!(window.shows("Choices taken back: 1") && !window.shows("You go."));
    let mut window = player(hall(), folder.path());
    assert!(window.click("Saved stories").click("Load: An earlier story").shows("You go."));

    save_files(folder.path()).iter().for_each(|save| fs::write(save, "{oops").unwrap());
    let mut window = player(hall(), folder.path());
    assert!(window.shows("could not be read"));
    window.click("Greet Ben");
    let damaged =
        save_files(folder.path()).into_iter().filter(|it| fs::read(it).unwrap() == b"{oops");
    assert_eq!(damaged.count(), 2);
}

#[test]
fn two_windows_keep_both_stories() {
    let folder = tempdir().unwrap();
    player(hall(), folder.path()).click("Greet Ben");
    let [mut first, mut second] = [(); 2].map(|()| player(hall(), folder.path()));
    first.click("Greet Ben").click("Greet Ben").click("Greet Ben");
    assert!(second.click("Leave").shows("another window"));
    second.click("Saved stories");
    assert!(second.shows("Choices made: 4") && second.shows("Choices made: 2"));
}

#[test]
fn saves_are_named_loaded_and_deleted_and_a_copy_opens_anywhere() {
    let folder = tempdir().unwrap();
    let mut window = player(hall(), folder.path());
    window.click("Greet Ben").click("Saved stories").click("A name for it").type_text("Hello");
    window.click("Save this moment").click("Close");
    window.click("Leave").click("Save a copy").click("Start again");
    for (save, has_left) in [("Load: An earlier story", true), ("Load: Hello", false)] {
        assert!(window.click("Saved stories").click(save).shows("You greet Ben."));
        assert_eq!(window.shows("You leave."), has_left);
    }
    assert!(!window.click("Saved stories").click("Delete: Hello").click("Delete").shows("Hello"));

    fs::remove_dir_all(folder.path().join("saves")).unwrap();
    let mut window = player(hall(), folder.path());
    assert!(window.click("Saved stories").click("Load: the-hall.1.save.json").shows("You leave."));
}

#[test]
fn a_save_in_the_folder_of_format_1_goes_on() {
    let (folder, fixtures) = (tempdir().unwrap(), Path::new("tests/fixtures/format-1"));
    let world = file::load(&fixtures.join("world.ron")).unwrap();
    let choices = Save::read(&fixtures.join("save.json")).unwrap().unwrap().choices.len();
    let name = format!("saves/{}.0123.json", disk::file_stem_for(&world.title));
    fs::create_dir(folder.path().join("saves")).unwrap();
    fs::copy(fixtures.join("save.json"), folder.path().join(name)).unwrap();
    let mut window = player(world, folder.path());
    window.click("Undo").click("Saved stories");
    assert!(window.shows(&format!("Choices made: {}", choices - 1)));
}

#[test]
fn an_earlier_export_or_a_save_is_checked_before_exporting() {
    let scratch = Scratch::with(&[]);
    let path = |name: &str| scratch.path(name);
    player(hall(), scratch.0.path()).click("Greet Ben").click("Leave").click("Save a copy");
    greenroom_authoring::export::export(&hall(), &Default::default(), &path("old.html")).unwrap();
    let parcel = serde_json::json!({ "world": HALL });
    let format_1 = format!(r#"<script type="application/json" id="parcel">{parcel}</script>"#);
    fs::write(path("first.html"), format_1).unwrap();
    fs::copy("tests/fixtures/format-1/world.storyworld", path("first.storyworld")).unwrap();
    for (world, against, is_fine, words) in [
        (hall(), "old.html", true, "Nothing breaks"),
        (hall(), "first.html", true, "format 1 saves only choices"),
        (hall(), "first.storyworld", false, "format 1 saves only choices"),
        (without_leaving(), "old.html", false, "The Verb “leave” is gone"),
        (World { title: "Other".into(), ..hall() }, "old.html", false, "another world"),
        (hall(), "the-hall.1.save.json", true, "Nothing breaks"),
        (without_leaving(), "the-hall.1.save.json", false, "go back by 1 choice of 2"),
    ] {
        scratch.write("new.ron", file::to_ron(&world));
        let ran = scratch.run(&["check", "new.ron", "--against", against]);
        assert!((ran.status == 0) == is_fine && ran.out.contains(words), "{ran:?}");
    }

    let mut window = Window::on(without_leaving());
    window.go("Export").fill("Story's title", "A new title");
    window.click("Check an earlier export or a player's save…").give_path(&path("old.html"));
    assert!(window.shows("The Verb “leave” is gone") && !window.shows("another world"));
}

#[test]
fn an_ending_counts_those_that_she_has_found() {
    let folder = tempdir().unwrap();
    let endings = r#"endings: [Ending(name: "Gone"), Ending(name: "Wed")], verbs:"#;
    let world = HALL
        .replace("verbs:", endings)
        .replace("{object}.\"", r#"{object}.", consequences: ["end(\"Wed\")"]"#);
    let mut player = player(ron(&world), folder.path());
    player.click("Leave");
    assert!(player.shows("1 / 2") && player.shows("Not found yet") && !player.shows("Wed"));
    assert!(player.click("Start again").click("Greet Ben").shows("2 / 2") && player.shows("Gone"));
}

#[test]
fn a_long_menu_is_filtered_and_the_finished_story_is_kept_as_text() {
    let folder = tempdir().unwrap();
    let guests = (0..20).map(|it| format!(r#"Actor(name: "Guest{it}", stage: "hall"),"#));
    let world = HALL.replace("actors: [", &format!("actors: [{}", String::from_iter(guests)));
    let mut player = player(ron(&world), folder.path());
    player.click("Greet someone").click("Type to find").type_text("T12");
    assert!(player.shows("Greet Guest12") && !player.shows("Greet Guest13"));
    player.key(Key::Enter).key(Key::Num2).key(Key::U).key(Key::Num2);
    player.click("Keep this story as text");
    let text = fs::read_to_string(folder.path().join("the-hall.1.txt")).unwrap();
    assert_eq!(text, "The Hall\n\nYou greet Guest12.\n\nYou leave.\n\nThe End\n\nGone\n");
}

#[test]
fn the_window_has_the_authors_colours_and_typeface() {
    let folder = tempdir().unwrap();
    let font = fs::read("fonts/JetBrainsMono-Regular.ttf").unwrap();
    fs::write(folder.path().join("whole.ttf"), &font).unwrap();
    fs::write(folder.path().join("cut.ttf"), &font[..9000]).unwrap();
    let window_with = |font: &str| {
        let mut world = hall();
        world.presentation.look.paper = "#123456".into();
        world.presentation.look.font = Some(font.into());
        player(world, folder.path())
    };
    let title_width = |window: &PlayerWindow| window.0.get_by_label("The Hall").rect().width();
    let (damaged, mut window) = (window_with("cut.ttf"), window_with("whole.ttf"));
    // The font is read on another thread.
    assert!((0..1000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        window.0.step();
        title_width(&window) > 1.1 * title_width(&damaged)
    }));
    let is_paper =
        |shape: &Shape| matches!(shape, Shape::Rect(it) if it.fill.to_hex() == "#123456ff");
    assert!(window.0.output().shapes.iter().any(|it| is_paper(&it.shape)));
}

#[test]
fn a_playtesters_save_opens_in_rehearsal() {
    let folder = tempdir().unwrap();
    player(hall(), folder.path()).click("Greet Ben").click("Leave").click("Save a copy");
    let copy = folder.path().join("the-hall.1.save.json");
    assert_eq!(Save::from_json(&fs::read(&copy).unwrap()).unwrap().choices.len(), 2);

    let mut window = Window::on(hall());
    window.go("Open a player's save").give_path(&copy);
    assert!(window.shows("Ann greets Ben") && window.shows("Ann leaves"));
}

#[test]
fn the_editor_plays_as_anyone() {
    let mut window = Window::on(hall());
    window.click("Play as Ann").click("Greet Ben");
    assert!(window.shows("You greet Ben."));
    window.click("Stop playing").click("Play as…").click("Play as Ben").click("Greet Ann");
    assert!(window.shows("You greet Ann."));
}

#[test]
fn endings_found_in_the_editor_outlast_undo() {
    let world = HALL.replace("{object}.\"", r#"{object}.", consequences: ["end(\"Wed\")"]"#);
    let mut window = Window::on(ron(&world));
    window.click("Play as Ann").click("Leave").click("Undo").click("Greet Ben");
    assert!(window.shows("ENDINGS FOUND: 2"));
}

#[test]
fn a_text_is_previewed_as_it_is_typed() {
    let mut window = Window::on(hall());
    window.go("greet").fill("Text", "{subject} bows to ");
    window.click("Insert into Text").click("{object}").type_text(".");
    assert_eq!(window.world().verbs[0].text, "{subject} bows to {object}.");
    assert!(window.shows("You bow to Ben.") && window.shows("Ann bows to you."));
    window.click("Another example of Text");
    assert!(window.shows("You bow to Ann."));
    window.click("Other wordings").fill("In the menu", "Salute {objet}");
    assert!(window.shows("Did you mean object?"));
}

#[test]
fn labels_are_reworded_in_the_worlds_form() {
    let mut window = Window::on(hall());
    window.go("World").click("Labels").fill("prompt", "Et puis ?");
    assert_eq!(window.world().presentation.labels["prompt"], "Et puis ?");
    window.press(Modifiers::COMMAND, Key::Enter);
    assert!(window.shows("Et puis ?"));
}

#[test]
fn errors_are_shown_before_a_world_is_exported_with_them() {
    let folder = tempdir().unwrap();
    let mut world = hall();
    Arc::make_mut(&mut world.verbs[0]).text = "{objet}".into();
    let mut window = Window::on(world);
    window.click("Export…");
    assert!(window.shows("greet > Text: nothing is called “objet”"));
    window.enter();
    assert!(!window.shows("File name"));
    window.click("Export…").click("Export with errors…").give_path(&folder.path().join("hall"));
    let page = fs::read_to_string(folder.path().join("hall.html")).unwrap();
    assert_contains(&page, "<title>The Hall<");
}

#[test]
fn a_new_world_can_be_given_its_title_on_the_way_out() {
    let folder = tempdir().unwrap();
    let mut window = Window::on(World::starter());
    window.click("Export…").fill("Story's title", "The Lamp");
    assert!(window.shows("players will only watch"));
    window.click("Export…").give_path(&folder.path().join("lamp"));
    let page = fs::read_to_string(folder.path().join("lamp.html")).unwrap();
    assert!(page.contains("<title>The Lamp<"));
    assert_eq!(window.world().title, "The Lamp");
}

#[test]
fn a_page_holds_nothing_private_and_no_markup_of_the_authors() {
    let world = HALL.replace("Tall.", "</script><!-- <b>");
    let scratch = Scratch::with(&[("hall.ron", &world)]);
    assert_eq!(scratch.run(&["export", "hall.ron", "-o", "hall.html"]).status, 0);
    let page = scratch.text("hall.html");
    let page = page.split_once(r#"<template id="licences">"#).unwrap().0;
    for absent in
        ["for my eyes", "<b>", "<!--", "http:", "https:", scratch.0.path().to_str().unwrap()]
    {
        assert!(!page.contains(absent), "{absent}");
    }
    assert_eq!(page.matches("</script>").count(), 4);
}

#[test]
fn play_refuses_a_damaged_storyworld_before_it_needs_a_display() {
    let ran = Scratch::with(&[("bad.storyworld", "PK")]).run(&["play", "bad.storyworld"]);
    assert!(ran.status == 1 && ran.err.contains("damaged"), "{ran:?}");
}
