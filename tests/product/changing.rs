//! Changing a world without fear: renaming, deleting, copying, sharing and undoing.

use crate::prelude::*;

fn steps(window: &Window) -> Vec<String> {
    window.state().cx.document.history().names().skip(1).map(Into::into).collect()
}

#[test]
fn renaming_updates_names_and_scripts_in_one_step() {
    let mut window = Window::on(quarrel());
    let world = window.go("Tom").fill("Name", "Tom's twin").enter().world();
    assert_eq!(world.props[0].owner.as_deref(), Some("Tom's twin"));
    let condition = "me != this.subject and this.object == `Tom's twin`";
    assert_eq!(world.verbs[0].roles[1].assume_if, condition);
    assert_eq!(steps(&window), ["Rename Tom to Tom's twin"]);
    assert_eq!(*window.press(CTRL, Key::Z).world(), quarrel());
}

#[test]
fn a_taken_name_is_refused() {
    let mut window = Window::on(quarrel());
    window.go("Tom").fill("Name", "Nora");
    assert!(window.shows("“Nora” is taken by another Actor."));
    assert_eq!(*window.enter().world(), quarrel());
    assert!(window.shows("Not renamed"));
}

#[test]
fn a_name_being_typed_is_kept_when_the_author_clicks_away_and_dropped_on_escape() {
    let mut window = Window::on(quarrel());
    window.go("Tom").fill("Name", "Thomas").click("Edith");
    window.fill("Name", "Edie").key(Key::Escape);
    let world = window.world();
    assert_eq!([&world.actors[1].name, &world.actors[2].name], ["Thomas", "Edith"]);
}

#[test]
fn renaming_a_socket_follows_it_into_options_and_scripts() {
    let mut window = Window::on(quarrel());
    let world = window.click("item: Prop").type_text("loot").enter().world();
    assert_eq!(world.verbs[0].sockets[1].name(), "loot");
    assert_eq!(world.verbs[0].abort_if, "this.loot.owner == this.object");
    assert!(world.habits[0].role.options[0].words.contains_key("loot"));
}

#[test]
fn deleting_first_shows_what_uses_the_thing() {
    let mut window = Window::on(quarrel());
    window.go("defend").choose("Actions", "Delete…");
    assert!(window.shows("accuse › loyal friend › defend › Verb"));
    assert_eq!(*window.click("Cancel").world(), quarrel());

    let world = window.key(Key::Delete).enter().world();
    assert!(world.verb("defend").is_none());
    assert!(world.verbs[0].roles[1].options.is_empty());
    assert_eq!(*window.press(CTRL, Key::Z).world(), quarrel());
}

#[test]
fn a_use_leads_to_its_field() {
    let mut window = Window::on(quarrel());
    window.go("Fearful_Angry").click("where used").click("accuse › loyal friend › Feels 1");
    assert!(window.control("Delete Feeling 1").rect().is_positive());
}

#[test]
fn a_verb_pasted_into_another_world_brings_the_traits_that_it_needs() {
    let clip = Window::on(quarrel()).click("Actions").copy_by("Copy");
    let mut other = Window::on(World::starter());
    let world = other.paste(&clip).world();
    assert_eq!(world.verb("accuse"), quarrel().verb("accuse"));
    assert_eq!(world.traits.last().unwrap().name, "Obscure_Respected");
    assert_eq!(world.traits.len(), World::starter().traits.len() + 1);
    assert_eq!(steps(&other), ["Paste Verb"]);
}

#[test]
fn roles_and_options_are_copied_and_duplicated() {
    let mut window = Window::on(quarrel());
    let role = window.click("Actions for Role accused").copy_by("Copy");
    window.click("Unfold Role loyal friend");
    let option = window.click("Actions for Option defend").copy_by("Copy");
    window.go("deny").paste(&role);
    window.choose("More ways to add an Option", "Paste an Option").paste(&option);
    let world = window.choose("Actions for Role accused", "Duplicate").world();
    let roles = &world.verb("deny").unwrap().roles;
    assert_eq!([&roles[0].name, &roles[1].name], ["accused", "accused 2"]);
    assert_eq!(roles[1].options.last(), quarrel().verbs[0].roles[1].options.first());
}

#[test]
fn pasting_something_else_changes_nothing_and_says_so() {
    let mut window = Window::on(quarrel());
    assert_eq!(*window.paste("// Copied from Greenroom: Verb\nWorld(").world(), quarrel());
    assert!(window.shows("The clipboard holds nothing"));
}

#[test]
fn a_shared_role_changes_everywhere_until_it_is_unshared() {
    let mut window = Window::on(quarrel());
    window.choose("Actions for Role accused", "Share, to use it elsewhere");
    window.go("deny").choose("Add shared Role", "accused");
    window.more_for_option().click("nobody else gets a turn");
    let hijacks = |world: &World, verb: &str| {
        world.role_body(&world.verb(verb).unwrap().roles[0]).unwrap().options[0].hijacks
    };
    assert!(hijacks(&window.world(), "accuse"));

    window.choose("Actions for Role accused", "Stop sharing here");
    let world = window.more_for_option().click("nobody else gets a turn").world();
    assert!(hijacks(&world, "accuse") && !hijacks(&world, "deny"));
    let world = window.go("accuse").choose("Actions for Role accused", "Delete").world();
    assert!(world.shared_roles.is_empty());
}

#[test]
fn a_burst_of_typing_is_one_step_and_so_is_a_drag() {
    let mut window = Window::on(quarrel());
    window.go("Edith").fill("Description", "A").type_text("n ").type_text("aunt");
    let slider = window.control("Timid_Bold").rect();
    window.drag(slider.center(), slider.center() + vec2(60.0, 0.0));
    window.drag(slider.center(), slider.center() - vec2(60.0, 0.0));
    assert_eq!(steps(&window), ["Change Description", "Change Timid_Bold", "Change Timid_Bold"]);

    let world = window.go("History").click("Change Description").world();
    assert_eq!((&*world.actors[2].description, world.actors[2].traits.len()), ("An aunt", 0));
    assert!(window.click("Close").press(CTRL, Key::Y).world().actors[2].traits["Timid_Bold"] > 0.4);
}

#[test]
fn dragging_an_actor_changes_priority_and_keeps_her_form_in_view() {
    let mut window = Window::on(quarrel());
    window.go("Edith");
    let (from, to) =
        (window.control("Edith").rect().center(), window.control("Nora").rect().center_top());
    let world = window.drag(from, to + vec2(0.0, 3.0)).world();
    assert_eq!(Vec::from_iter(world.names(ItemKind::Actor)), ["Edith", "Nora", "Tom"]);
    assert_eq!(window.control("Name").value().as_deref(), Some("Edith"));
}

#[test]
fn a_role_hidden_by_an_earlier_one_is_warned_of() {
    let mut window = Window::on(quarrel());
    window.click("Problems").choose("Actions for Role accused", "Duplicate");
    assert!(window.shows("whoever fits it takes “accused” first"));
}

#[test]
fn undo_turns_to_the_thing_that_it_changes() {
    let mut window = Window::on(quarrel());
    window.click("Add a Role for anyone").enter().go("Tom").press(CTRL, Key::Z);
    assert_eq!(window.control("Name").value().as_deref(), Some("accuse"));
}

#[test]
fn a_category_is_renamed_for_all_its_verbs() {
    let mut window = Window::on(quarrel());
    let world = window.click("Rename the category System").type_text("Travel").enter().world();
    assert_eq!(world.verbs.iter().filter(|verb| verb.category == "Travel").count(), 3);
}

#[test]
fn a_name_that_is_written_out_in_prose_can_follow_a_renaming() {
    let text = include_str!("../worlds/quarrel.ron")
        .replace("denies it.", "tells {Tom}: “Tomorrow, Tom's turn.”");
    let mut window = Window::on(ron(&text));
    let world = window.go("Tom").fill("Name", "Will").enter().world();
    assert_eq!(world.verbs[1].text, "{subject} tells {Will}: “Tomorrow, Tom's turn.”");
    let world = window.click("Change them").world();
    assert_eq!(world.verbs[1].text, "{subject} tells {Will}: “Tomorrow, Will's turn.”");
}

#[test]
fn undo_and_redo_do_nothing_at_the_ends_of_the_history() {
    let mut window = Window::on(quarrel());
    // After a second, egui's text field has an undo step of its own.
    window.go("Edith").fill("Description", "An aunt").run_steps(30);
    let edited = window.world();
    assert_eq!(window.press(CTRL | Modifiers::SHIFT, Key::Z).world(), edited);
    assert_eq!(*window.press(CTRL, Key::Z).press(CTRL, Key::Z).world(), quarrel());
}
