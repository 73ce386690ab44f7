//! Finding one's way about the editor, and its files.

use egui::{ImeEvent, ViewportCommand, ViewportEvent, ViewportId};

use crate::prelude::*;

fn shown_name(window: &Window) -> String {
    window.control("Name").value().unwrap()
}

#[test]
fn the_palette_finds_things_text_and_commands() {
    let mut window = Window::on(quarrel());
    assert_eq!(shown_name(window.go("lttr")), "the letter");
    assert_eq!(shown_name(window.go("never lies")), "Nora");
    assert!(window.control("Description").is_focused());
    window.go("light theme");
    assert_eq!(window.ctx.theme(), egui::Theme::Light);
    window.press(CTRL, Key::Plus);
    assert!(window.ctx.zoom_factor() > 1.0);
}

#[test]
fn back_and_forward_retrace_the_way() {
    let mut window = Window::on(quarrel());
    window.click("Open before a witness").go("Tom");
    assert_eq!(shown_name(window.click("Back")), "before a witness");
    assert_eq!(shown_name(window.press(Modifiers::ALT, Key::ArrowLeft)), "accuse");
    assert_eq!(shown_name(window.click("Forward").click("Forward")), "Tom");
}

#[test]
fn a_problem_leads_to_its_field_even_inside_a_fold() {
    let mut world = quarrel();
    Arc::make_mut(&mut world.actors[1]).target = Some("atic".into());
    let mut window = Window::on(world);
    window.key(Key::F8);
    assert_eq!(shown_name(&window), "Tom");
    assert!(window.control("Target Stage").is_focused());
    window.enter().type_text("parl").enter();
    assert_eq!(window.state().cx.document.problems().errors(), 0);
}

#[test]
fn next_problem_visits_every_field_and_goes_on_after_one_is_mended() {
    // The page has both an error and a warning.
    let text = r#"(actors: [(name: "Ben", target: "atic")],
        verbs: [(name: "chat", conversation: "Hello {nosuch}.\n-> DONE\nNever read.")],
        props: [(name: "cup", owner: "Zed")], endings: [(name: "fin", when: "nosuch")])"#;
    let mut window = Window::on(ron(text));
    let next = |window: &mut Window| window.key(Key::F8).state().cx.navigation.item().unwrap();
    let round: Vec<_> = (0..4).map(|_| next(&mut window)).collect();
    for kind in [ItemKind::Actor, ItemKind::Verb, ItemKind::Prop, ItemKind::Ending] {
        assert!(round.contains(&kind.at(0)), "{kind:?} is passed over");
    }
    let cup = round.iter().position(|it| it.kind == ItemKind::Prop).unwrap();
    (0..=cup).for_each(|_| _ = next(&mut window));
    window.edit(|world| Arc::make_mut(&mut world.props[0]).owner = None);
    assert_eq!(next(&mut window), round[(cup + 1) % 4]);
}

#[test]
fn a_scene_can_be_built_by_keyboard_alone() {
    let mut window = Window::on(World::starter());
    let tab_to = |window: &mut Window, name: &str| {
        let reached = (0..80).any(|_| window.key(Key::Tab).control(name).is_focused());
        assert!(reached, "Tab never reaches {name}");
    };
    window.press(CTRL, Key::N).type_text("greet").enter();
    tab_to(&mut window, "Audience");
    let explanation = "Audience: When it can be done";
    assert!(window.shows(explanation), "the term is explained in the status bar");
    window.enter().type_text("alone tog").enter();
    tab_to(&mut window, "Prepare");
    window.enter().key(Key::ArrowDown).enter();
    tab_to(&mut window, "Add a Role for the object");
    window.enter();
    tab_to(&mut window, "Add Option");
    let world = window.enter().type_text("nod").enter().world();
    let greet = world.verb("greet").unwrap();
    assert_eq!((&*greet.audience, greet.prepare), ("alone together", Some(1)));
    assert_eq!(greet.roles[0].options[0].verb.as_deref(), Some("nod"));
}

#[test]
fn an_input_method_can_write_a_name() {
    let mut window = Window::on(World::starter());
    let composing = ImeEvent::Preedit { text: "Дар".into(), active_range_chars: None };
    window.go("New Actor").event(Event::Ime(composing));
    window.event(Event::Ime(ImeEvent::Commit("Дарья Ζωή".into())));
    assert_eq!(window.settle().enter().world().actors[0].name, "Дарья Ζωή");
}

#[test]
fn a_world_is_saved_reopened_and_remembered() {
    let folder = tempdir().unwrap();
    let mut window = Window::on(quarrel());
    window.press(CTRL, Key::S).give_path(&folder.path().join("act one"));
    let path = folder.path().join("act one.greenroom");
    assert_eq!(file::load(&path).unwrap(), quarrel());

    window.go("Tom").fill("Name", "Thomas").press(CTRL, Key::S);
    let saved = file::load(&path).unwrap();
    assert_eq!(saved.actors[1].name, "Thomas", "a half-typed name is saved too");

    let preferences = window.state().cx.preferences.clone();
    let mut later = Window::launch(None, Some(preferences));
    assert_eq!(later.click("act one.greenroom").world(), window.world());
}

#[test]
fn unsaved_work_is_never_dropped_without_asking() {
    fn new_world(window: &mut Window) -> &mut Window {
        window.go("New world").click("Create")
    }
    let folder = tempdir().unwrap();
    let mut window = Window::on(quarrel());
    let edited = window.click("Add a Role for anyone").world();
    assert_eq!(new_world(&mut window).click("Cancel").world(), edited);
    assert_eq!(new_world(&mut window).click("Save").click("Cancel").world(), edited);
    new_world(&mut window).click("Save").give_path(&folder.path().join("missing/a.ron"));
    assert!(window.shows("The world was not saved"));
    assert_eq!(window.click("Close").world(), edited);

    new_world(&mut window).click("Save").give_path(&folder.path().join("a.ron"));
    assert_eq!(file::load(&folder.path().join("a.ron")).unwrap(), *edited);
    let id = window.world().id.clone();
    assert_eq!((id.len(), &*window.world()), (16, &World { id, ..World::starter() }));
}

#[test]
fn closing_the_window_waits_for_an_answer() {
    let mut window = Window::on(quarrel());
    window.click("Add a Role for anyone");
    window.request_close();
    let commands = &window.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(window.settle().shows("Save the changes"));
}

#[test]
fn closing_the_minimised_window_brings_it_back_to_ask() {
    // What eframe does for a window that is not showing.
    let close = |window: &mut Window| {
        let mut input = egui::RawInput::default();
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        (viewport.minimized, viewport.events) = (Some(true), vec![ViewportEvent::Close]);
        let mut output = window.ctx.clone().run_logic(&input, |ctx| {
            eframe::App::logic(window.state_mut(), ctx, &mut eframe::Frame::_new_kittest())
        });
        output.viewport_commands.remove(&ViewportId::ROOT).unwrap_or_default()
    };
    assert!(!close(&mut Window::on(quarrel())).contains(&ViewportCommand::CancelClose));

    let mut window = Window::on(quarrel());
    let commands = close(window.click("Add a Role for anyone"));
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    assert!(window.settle().shows("Save the changes"));
}

#[test]
fn replacing_a_file_is_confirmed_and_a_bad_file_is_explained() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("other.ron");
    fs::write(&path, "World(\n  titel: 1)").unwrap();
    let mut window = Window::launch(Some(&path), Some(Preferences::default()));
    assert!(window.shows("line 2"));
    window.click("Close").press(CTRL, Key::S).give_path(&path);
    window.click("Cancel");
    assert!(file::load(&path).is_err());
    window.press(CTRL, Key::S).give_path(&path);
    window.click("Replace");
    assert!(file::load(&path).is_ok());
}

#[test]
fn a_picture_is_copied_to_lie_beside_the_world() {
    let (elsewhere, home) = (tempdir().unwrap(), tempdir().unwrap());
    let portrait = elsewhere.path().join("Tom.png");
    image::RgbImage::new(4, 4).save(&portrait).unwrap();
    let mut window = Window::on(quarrel());
    window.go("Tom").click("Choose a picture…").give_path(&portrait);
    window.press(CTRL, Key::S).give_path(&home.path().join("a.ron"));

    image::RgbImage::new(5, 5).save(&portrait).unwrap();
    window.go("parlour").click("Choose a picture…").give_path(&portrait);
    let world = window.world();
    let names: Vec<_> = world.assets().map(|it| it.name).collect();
    assert_eq!(names, ["pictures/tom.png", "pictures/tom-2.png"]);
    assert!(names.iter().all(|name| home.path().join(name).is_file()));
}

#[test]
fn a_misspelt_name_is_mended_from_the_problems_list() {
    let text = include_str!("../worlds/quarrel.ron");
    let misspelt = text
        .replace("raise(me.Fearful_Angry", "raise(me.Fearful_Angri")
        .replace("owner: \"Tom\"", "owner: \"Tim\"");
    let mut window = Window::on(ron(&misspelt));
    window.click("Problems").click("Change it to Fearful_Angry").click("Change it to Tom");
    assert_eq!(*window.world(), quarrel());
}

#[test]
fn tabbing_through_a_form_changes_nothing() {
    let mut world = quarrel();
    let traits = &mut Arc::make_mut(&mut world.actors[0]).traits;
    traits.extend([("Timid_Bold".into(), 0.123_456), ("Cool_Volatile".into(), 7.0)]);
    let mut window = Window::on(world);
    for name in ["Nora", "accuse"] {
        window.go(name).key(Key::F2);
        for _ in 0..40 {
            window.key(Key::Tab);
        }
    }
    assert!(!window.is_modified());
}
