//! The views of a whole world: the Verb web, the Stage map and the grids.

use crate::prelude::*;

fn drama(case: &str) -> World {
    world(&format!("drama/{case}"))
}

fn brawl_with_a_stray_verb() -> World {
    let mut world = drama("hijackable");
    world.verbs.push(Arc::new(Verb { category: "Sulks".into(), ..Verb::named("sulk") }));
    world
}

#[test]
fn the_web_marks_unreachable_verbs_and_dead_ends_and_folds_categories() {
    let mut window = Window::at(brawl_with_a_stray_verb(), "Verb web");
    assert!(window.shows("sulk, unreachable") && window.shows("intervene, dead end"));
    assert!(window.shows("Legend: dead end") && window.shows("Legend: unreachable"));
    window.click("Fold Sulks");
    assert!(!window.shows("sulk, unreachable"));
    assert!(window.click("Unfold Sulks").shows("sulk, unreachable"));

    let alarms = Window::at(drama("alarms"), "Verb web");
    assert!(alarms.shows("chime, dead end") && !alarms.shows("unreachable"));
}

#[test]
fn the_web_focuses_on_one_verbs_neighbours_and_opens_it() {
    let mut window = Window::at(brawl_with_a_stray_verb(), "Verb web");
    // The rehearsal would name the Habit too.
    window.click("Problems").click("intervene, dead end");
    assert!(window.shows("punch") && !window.shows("sulk") && !window.shows("Fred's cue"));
    window.click("Open");
    assert_eq!(window.state().cx.navigation.item().map(|item| item.index), Some(1));
}

#[test]
fn dragging_between_verbs_adds_an_option_in_one_step() {
    let mut window = Window::at(brawl_with_a_stray_verb(), "Verb web");
    let (from, to) = (window.control("intervene, dead end").rect(), window.control("punch").rect());
    window.drag(from.center(), to.center()).click("A new Role for a bystander");
    let option = &window.world().verbs[1].roles[0].options[0];
    assert_eq!(option.verb.as_deref(), Some("punch"));
    assert_eq!(option.words["object"], WordChoice::Is("this.subject".into()));
    assert!(!window.shows("dead end"));
    assert_eq!(*window.press(CTRL, Key::Z).world(), brawl_with_a_stray_verb());
}

#[test]
fn an_option_can_be_added_from_the_web_without_dragging() {
    let mut window = Window::at(brawl_with_a_stray_verb(), "Verb web");
    window.choose("Focus on a Verb", "punch").choose("Add Reply", "sulk").click("victim");
    assert_eq!(window.world().verbs[0].roles[1].options[1].verb.as_deref(), Some("sulk"));
}

#[test]
fn dragging_a_stage_changes_its_distances_unless_one_is_typed() {
    let mut window = Window::at(drama("seeks-opportunity"), "Stage map");
    let (barn, parlour) =
        (window.control("barn on the map").rect(), window.control("parlour on the map").rect());
    let minute = (parlour.center().x - barn.center().x) / 4.0;
    window.drag(barn.center(), barn.center() + vec2(minute, 4.0 * minute));
    let world = window.world();
    assert_eq!((world.stages[0].x, world.stages[0].y), (1.0, 4.0));
    assert_eq!(world.stages[0].minutes_to(&world.stages[1]), 5);

    let world = window.fill("Minutes to parlour", "9").enter().world();
    assert_eq!(world.stages[1].minutes_to(&world.stages[0]), 9);
    assert_eq!(*window.press(CTRL, Key::Z).press(CTRL, Key::Z).world(), drama("seeks-opportunity"));
}

#[test]
fn nothing_on_the_map_covers_a_distance() {
    for (x, y) in [(1.0, 0.0), (2.0, 0.0), (2.5, 0.0), (3.0, 0.0), (4.0, 0.0), (0.0, 1.5)] {
        let mut world = drama("seeks-opportunity");
        let parlour = Arc::make_mut(&mut world.stages[1]);
        (parlour.x, parlour.y) = (x, y);
        let window = Window::at(world, "Stage map");
        let controls = ["Drag to join another Stage", "barn on the map", "parlour on the map"];
        let names = ["Dick", "Jane"].map(|name| window.get_all_by_label(name).map(|it| it.rect()));
        let mut others = Vec::from_iter(names.into_iter().flatten());
        others.extend(controls.map(|name| window.control(name).rect()));
        for distance in ["min to parlour", "min to town"] {
            let label = window.get_by_label_contains(distance).rect();
            assert!(others.iter().all(|it| !it.intersects(label)), "{x}, {y}");
        }
    }
}

#[test]
fn the_map_moves_stages_by_keyboard_and_closes_doors() {
    let mut window = Window::at(drama("seeks-opportunity"), "Stage map");
    assert!(window.shows("Dick") && window.shows("Mary"));
    window.control("town on the map").focus();
    window.settle().key(Key::ArrowDown).click("Close the Door of town");
    let town = &window.world().stages[2];
    assert_eq!((town.x, town.y, town.open), (11.0, 1.0, false));
}

fn cast_of(names: &[&str]) -> World {
    let actors = names.iter().map(|&name| Arc::new(Actor::named(name))).collect();
    World { actors, ..World::starter() }
}

fn open_grid(world: World, view: &str) -> Window {
    let mut window = Window::at(world, view);
    window.get_by_label_contains("Grid: ").focus();
    window.settle();
    window
}

#[test]
fn a_grid_is_edited_by_typing_into_its_cells() {
    let mut window = open_grid(cast_of(&["Ann", "Ben"]), "Trait grid");
    window.key(Key::ArrowRight).type_text("0").type_text(",5").enter();
    window.type_text("-1").enter();
    let world = window.world();
    assert_eq!([0, 1].map(|actor| world.actors[actor].traits["False_Honest"]), [0.5, -1.0]);

    window.type_text("7").enter();
    assert!(window.shows("7 is not between -1 and 1"));
    assert!(window.key(Key::Delete).world().actors[1].traits.is_empty());
}

#[test]
fn views_are_edited_in_the_heat_map_and_go_back_to_what_is_guessed() {
    let mut window = open_grid(cast_of(&["Ann", "Ben"]), "Who thinks what");
    window.key(Key::ArrowRight).type_text("0.25").enter();
    assert_eq!(window.world().actors[0].views["Ben"].traits["Timid_Bold"], 0.25);
    window.key(Key::ArrowUp);
    assert!(window.shows("Ann's view of Ben is 0.25"));
    window.edit(|world| {
        let view = &mut Arc::make_mut(&mut world.actors[0]).views["Ben"];
        view.confidence.insert("Timid_Bold".into(), 0.9);
    });
    assert_eq!(*window.key(Key::Delete).world(), cast_of(&["Ann", "Ben"]));
    assert_eq!(*window.enter().enter().world(), cast_of(&["Ann", "Ben"]), "it was only opened");
    window.key(Key::ArrowUp).type_text("0").enter();
    assert_eq!(
        window.world().actors[0].views["Ben"].traits["Timid_Bold"],
        0.0,
        "as it was guessed"
    );
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_are_found_again() {
    let world = cast_of(&["=SUM(A1)", "007", "Zoë \"Z\"\tB"]);
    let mut window = open_grid(world.clone(), "Trait grid");
    let table = window.copy_by("Copy table");
    window.get_by_label_contains("Grid: ").focus();
    window.settle();
    let names: Vec<_> = table.lines().map(|line| line.rsplitn(5, '\t').last().unwrap()).collect();
    assert_eq!(names, ["Actor", "'=SUM(A1)", "'007", "\"Zoë \"\"Z\"\"\tB\""]);
    window.paste(&table);
    assert_eq!(*window.world(), world);

    window.paste("\tCool_Volatile\tTimid_Bold\r\n007\t0,5\t\r\n=SUM(A1)\t-0,25\t1\r\n");
    let world = window.world();
    let pasted = [("Cool_Volatile".to_owned(), -0.25), ("Timid_Bold".to_owned(), 1.0)];
    assert_eq!(world.actors[0].traits, pasted.into());
    assert_eq!(world.actors[1].traits, [("Cool_Volatile".to_owned(), 0.5)].into());
}

#[test]
fn a_table_with_one_bad_cell_is_refused_whole() {
    let mut window = open_grid(cast_of(&["Ann", "Ben"]), "Trait grid");
    for (text, cause) in [
        ("0.1\n50", "for Ben's Timid_Bold, 50 is not between -1 and 1"),
        ("Ann\t0.1\nBenn\t0.2", "no row is called “Benn”"),
        ("0.1\n0.2\n0.3", "over the edge"),
    ] {
        window.paste(text);
        assert!(window.shows(cause), "{cause}");
        assert_eq!(*window.world(), cast_of(&["Ann", "Ben"]));
    }
}

#[test]
fn a_blank_cell_in_a_pasted_column_keeps_its_row() {
    for (text, expected) in [
        ("0.1\n\n0.3", [Some(0.1), None, Some(0.3), None]),
        ("\n0.2\n\n\n", [None, Some(0.2), None, None]),
        ("\r\n\r\n\r\n40%\r\n", [None, None, None, Some(0.4)]),
        ("0.1\r\r\r0,4", [Some(0.1), None, None, Some(0.4)]),
    ] {
        for view in ["Trait grid", "Who thinks what"] {
            let mut window = open_grid(cast_of(&["Ann", "Ben", "Cy", "Di"]), view);
            window.paste(text);
            let value = |actor: &Arc<Actor>| {
                let traits = actor.views.get("Ann").map_or(&actor.traits, |view| &view.traits);
                traits.get("Timid_Bold").copied()
            };
            let values = Vec::from_iter(window.world().actors.iter().map(value));
            assert_eq!(values, expected, "{text:?}");
        }
    }
    let mut window = open_grid(cast_of(&["Ann", "Ben"]), "Trait grid");
    window.paste("\nCool_Volatile\n\n0.5\n");
    assert_eq!(window.world().actors[1].traits["Cool_Volatile"], 0.5);
    window.paste("0.1\n0.2 or so");
    assert!(window.shows("“0.2 or so” is not a number"));
}

#[test]
fn a_grid_edits_the_right_cell_while_the_program_lags() {
    let mut window = open_grid(cast_of(&["Ann", "Ben"]), "Trait grid");
    window.state_mut().is_compiler_paused = true;
    window.state_mut().cx.document.edit("Swap", |world| world.actors.swap(0, 1));
    assert_eq!(window.type_text("0.5").enter().world().actors[1].traits["Timid_Bold"], 0.5);
    window.key(Key::ArrowUp).type_text("0").enter();
    assert_eq!(*window.world(), cast_of(&["Ben", "Ann"]));
}

#[test]
fn a_web_with_too_many_links_to_draw_says_so() {
    for (verbs, is_said) in [(15, false), (22, true)] {
        let name = |at| format!("verb {at}");
        let reply = |at| Reply { verb: Some(name(at)), ..Reply::default() };
        let role = Role { options: (0..verbs).map(reply).collect(), ..Role::default() };
        let verb = |at| Arc::new(Verb { roles: vec![role.clone()], ..Verb::named(name(at)) });
        let world = World { verbs: (0..verbs).map(verb).collect(), ..World::default() };
        assert_eq!(Window::at(world, "Verb web").shows("too many to draw"), is_said);
    }
}
