//! Building a world in the forms.

use egui_kittest::kittest::NodeT;
use greenroom::context::View;
use greenroom_engine::state::Ending;

use crate::prelude::*;

/// A new world with the Verb `accuse`, whose object may `deny`.
fn accusation() -> Window {
    let mut window = Window::on(World::starter());
    window.click("New Verb").type_text("accuse").enter();
    window.click("Add a Role for the object").type_text("accused").enter();
    window.choose("Add Option", "deny");
    window
}

#[test]
fn a_role_and_an_option_come_ready_to_play() {
    let world = accusation().world();
    let role = &world.verb("accuse").unwrap().roles[0];
    assert_eq!((&*role.name, &*role.assume_if), ("accused", "me == this.object"));
    assert_eq!(role.options[0].verb.as_deref(), Some("deny"));
    assert_eq!(role.options[0].words["object"], WordChoice::Is("this.subject".into()));
    assert_eq!(world.verb("deny").unwrap().sockets, [Socket::Actor("object".into())]);
}

#[test]
fn the_authors_verbs_are_offered_first_and_a_new_one_joins_their_category() {
    let mut window = Window::on(World::starter());
    window.click("New Verb").type_text("accuse").enter();
    window.click("More settings").choose("Category", "Rows").click("Add a Role for the object");
    window.click("Add Option").enter().click("Fold Option accuse").choose("Add Option", "storm at");
    let world = window.world();
    assert_eq!(world.verb("accuse").unwrap().roles[0].options[0].verb.as_deref(), Some("accuse"));
    assert_eq!(world.verb("storm at").unwrap().category, "Rows");
    window.click("Habits").choose("Add Option", "glare at");
    assert_eq!(window.world().verb("glare at").unwrap().category, "Rows");
}

#[test]
fn a_new_verb_keeps_its_object_only_if_its_name_asks_for_one() {
    let mut window = accusation();
    window.click("New Verb").type_text("deal the cards").enter();
    let world = window.world();
    assert_eq!(world.verb("accuse").unwrap().sockets.len(), 1);
    assert_eq!(world.verb("deal the cards").unwrap().sockets, []);
}

#[test]
fn a_short_list_is_searched_by_typing_too() {
    let mut window = Window::on(World::starter());
    window.click("Actors").click("New Actor").type_text("Col").enter();
    window.click("Pronouns").type_text("i").type_text("t").enter();
    assert_eq!(window.world().actors[0].pronouns, Pronouns::It);
}

#[test]
fn the_first_click_on_a_title_selects_it() {
    let mut window = Window::on(World::starter());
    let title = window.click("World").control("Title").rect().center();
    window.click_at(title, egui::PointerButton::Primary).type_text("The Fund").enter();
    assert_eq!(window.world().title, "The Fund");
}

#[test]
fn a_sentence_that_no_entry_says_shows_the_nearest() {
    let mut window = accusation();
    window.click("Add Consequence").type_text("kindly raise somebody's Timid_Bold");
    window.assert_shows(&["The nearest", "raise the Subject's Timid_Bold"]);
    assert_eq!(window.enter().world().verb("accuse").unwrap().consequences, [""]);
    let world = window.key(Key::ArrowDown).enter().world();
    assert!(world.verb("accuse").unwrap().consequences[0].starts_with("raise("));
}

#[test]
fn a_habit_of_the_protagonists_alone_is_not_limited() {
    let mut window = Window::on(ron(r#"World(protagonist: "Ida", actors: [Actor(name: "Ida")],
        habits: [Habit(role: Role(name: "inquire", assume_if: "me == Ida"))])"#));
    window.click("Habits").choose("Add Option", "ponder");
    assert_eq!(window.world().habits[0].role.options[0].once, None);
}

#[test]
fn a_verbs_tags_are_typed_one_on_each_line() {
    let mut window = Window::on(World::starter());
    window.click("New Verb").type_text("wave").enter().click("More settings");
    window.fill("Tags", "animation: wave").enter().type_text("loud");
    assert_eq!(window.world().verb("wave").unwrap().tags, ["animation: wave", "loud"]);
}

#[test]
fn adding_a_consequence_opens_its_menu() {
    let mut window = accusation();
    for _ in 0..2 {
        window.click("Add Consequence").type_text("raise Subject's Timid").enter();
        let world = window.world();
        let consequences = &world.verb("accuse").unwrap().consequences;
        assert!(consequences[0].starts_with("raise(this.subject.Timid_Bold"), "{consequences:?}");
        window.click("Delete Consequence 1");
    }
}

#[test]
fn a_habit_made_by_hand_runs_its_course() {
    let mut window = Window::on(starter_with(&["Ann", "Ben", "Cy"]));
    window.click("Habits").click("New Habit").type_text("fidget").enter();
    window.choose("Add Option", "wave at").choose("Verb of Option wave at", "nod to");
    let story = finish(&compile(window.world()), 0, Detail::Bare);
    let sentences = Vec::from_iter(story.history().events().iter().map(|event| &event.sentence));
    let verbs =
        Vec::from_iter(sentences.iter().map(|sentence| story.program().name(sentence.verb)));
    assert_eq!(verbs, ["begin", "nod to", "nod to", "nod to", "conclude"]);
    assert!(sentences[3].minute > sentences[1].minute + 2);

    assert_eq!(window.choose("Played by", "Fate").world().habits[1].role.assume_if, "");
}

#[test]
fn a_verb_that_nothing_leads_to_gets_into_the_story_with_one_click() {
    let mut window = Window::on(starter_with(&["Ann", "Ben"]));
    assert!(!window.go("begin").shows("Nothing leads"));
    window.click("New Verb").type_text("wave at").enter().wait_for("Nothing leads");
    window.click("Let anyone start it").wait_for("offered by 2 Options");
    assert!(!window.shows("Nothing leads"));

    let program = compile(window.world());
    assert_eq!(program.problems(), []);
    let story = finish(&program, 0, Detail::Bare);
    let history = story.history();
    let waves = history.ids().filter(|&id| program.name(history[id].sentence.verb) == "wave at");
    assert_eq!((waves.count(), story.ending()), (2, Some(&Ending::Timeout)));

    window.click("New Verb").type_text("question").enter().wait_for("Nothing leads");
    let world = window.click("Offer it to the player").world();
    let hers = &world.habits[1].role;
    assert_eq!((world.habits.len(), &*hers.assume_if), (3, "me == protagonist"));
    assert_eq!(Vec::from_iter(hers.options.iter().map(|it| &it.once)), [&None, &None]);
}

#[test]
fn a_reply_to_the_opening_is_not_aimed_at_fate() {
    let mut window = Window::on(World::starter());
    let world =
        window.go("begin").click("Add a Role for anyone").choose("Add Option", "greet").world();
    let word = &world.verb("begin").unwrap().roles[0].options[0].words["object"];
    assert!(
        matches!(word, WordChoice::Choose { acceptable, .. } if acceptable.starts_with("candidate != me"))
    );
}

#[test]
fn an_option_and_the_verb_made_for_it_are_one_step() {
    let mut window = accusation();
    let world = window.press(CTRL, Key::Z).world();
    assert!(world.verb("deny").is_none());
    assert!(world.verb("accuse").unwrap().roles[0].options.is_empty());
}

#[test]
fn every_view_and_every_new_thing_has_named_controls() {
    let mut window = accusation();
    for view in View::ALL {
        window.state_mut().cx.navigation.show(*view);
        window.settle();
    }
    for kind in ItemKind::LISTED {
        assert!(View::listing(*kind).kinds().contains(kind), "no view lists {kind:?}");
        let before = window.world().count(*kind);
        window.go(&format!("New {}", kind.label())).enter();
        assert_eq!(window.world().count(*kind), before + 1, "{kind:?}");
        if window.shows("More settings") {
            window.click("More settings");
        }
    }
}

#[test]
fn the_line_of_more_settings_names_those_in_use() {
    let text = r#"(settings: (always_finishes_turn: true),
        verbs: [(name: "moor", importance: 0.25, duplicate_plans: true)])"#;
    let mut window = Window::at(ron(text), "moor");
    assert!(window.shows("More settings: importance, plan twice"));
    assert!(window.go("World").shows("More settings: knocked out"));
}

#[test]
fn an_audience_definition_is_plain_choices() {
    let mut window = Window::on(World::starter());
    window.click("Audiences").click("New Audience Definition").type_text("in private").enter();
    window.choose("The object", "must be there").choose("Bystanders", "none at all");
    window.choose("Witnesses", "the object, and spies on that Stage");
    let world = window.world();
    let audience = world.audiences.last().unwrap();
    assert_eq!(
        (&*audience.name, audience.object, audience.at_most),
        ("in private", Presence::There, Some(0))
    );
    assert_eq!(audience.witnesses, Witnesses::ObjectAndSpies);
}

#[test]
fn a_number_field_takes_a_decimal_comma() {
    let mut window = Window::on(World::starter());
    window.click("Actors").click("New Actor").type_text("Ann").enter();
    window.fill("Timid_Bold value", "0,5").enter().fill("False_Honest value", "−0,25").enter();
    let traits = &window.world().actors[0].traits;
    assert_eq!((traits["Timid_Bold"], traits["False_Honest"]), (0.5, -0.25));
}

#[test]
fn roles_are_reordered_by_dragging_or_from_a_menu() {
    let mut window = accusation();
    window.click("Add a Role for a bystander").key(Key::Escape);
    let names = |window: &Window| -> Vec<_> {
        window.world().verb("accuse").unwrap().roles.iter().map(|role| role.name.clone()).collect()
    };
    let grip = |name| window.control(name).rect().center();
    let (from, to) = (grip("Move Role bystander"), grip("Move Role accused") - vec2(0.0, 8.0));
    assert_eq!(names(window.drag(from, to)), ["bystander", "accused"]);
    assert_eq!(
        names(window.choose("Actions for Role accused", "Move up")),
        ["accused", "bystander"]
    );
}

/// 640 points is a 1280-pixel screen at 200%.
#[test]
fn no_form_spills_out_of_the_narrowest_window() {
    const WIDTH: f32 = 640.0;
    let long = "whose name goes on and on, for far longer than any line could ever hope to hold";
    let text = include_str!("../worlds/quarrel.ron");
    let wordy = ["defend", "loyal friend", "the letter", "before a witness"]
        .iter()
        .fold(text.to_owned(), |text, name| text.replace(name, &format!("{name} {long}")));
    let sample = greenroom::document::samples::SAMPLES[0].world();
    let mut spilt = Vec::new();
    for world in [ron(&wordy), sample] {
        let mut window = Window::on(world.clone());
        window.set_size(vec2(WIDTH, 2400.0));
        for &kind in ItemKind::LISTED.iter().chain(&[ItemKind::World, ItemKind::Fate]) {
            for item in (0..world.count(kind).min(3)).map(|index| kind.at(index)) {
                // A jump to a field that is nowhere opens every fold on the way.
                let nowhere = item.field(World::format);
                for place in [nowhere, nowhere.in_role(0), nowhere.in_role(1).in_option(0)] {
                    window.state_mut().cx.navigation.reveal(place);
                    window.settle();
                }
                let nodes = window
                    .root()
                    .children_recursive()
                    .filter(|node| node.accesskit_node().raw_bounds().is_some());
                let outside = nodes.filter(|node| node.rect().right() > WIDTH + 1.0);
                let mut names = outside.filter_map(|node| node.accesskit_node().label());
                spilt.extend(names.next().map(|name| format!("{item:?}: {name}")));
            }
        }
    }
    assert_eq!(spilt, [""; 0]);
}

/// Has a place for each script and template that the model declares.
const EVERY_SCRIPT: &str = r#"World(
    traits: [
        Trait(name: "Motto", kind: Text), Trait(name: "Look", of: Prop, kind: Text),
        Trait(name: "Smell", of: Stage, kind: Text),
    ],
    actors: [Actor(name: "Ann", texts: {"Motto": ""})],
    props: [Prop(name: "urn", texts: {"Look": ""})],
    stages: [Stage(name: "hall", texts: {"Smell": ""})],
    variables: [Variable(name: "coins")],
    functions: [Function(name: "twice")],
    endings: [Ending(name: "Ruin")],
    questions: [Question(name: "Is she rich?")],
    timetable: [Appointment(at: "9:00", verb: "greet", words: {"object": Is("")})],
    habits: [Habit(role: Role(name: "idle", feels: [""], options: [Option(verb: "greet")]))],
    verbs: [Verb(name: "greet", sockets: [Actor("object")], voices: {"Ann": ""}, consequences: [""], expected: [""],
        roles: [Role(name: "host", feels: [""], options: [Option(verb: "greet", words: {"object": Choose()})])])],
)"#;

/// `let_scripts!` is satisfied by `field: _`, and this is not.
#[test]
fn every_script_field_is_compiled_and_has_a_row_in_its_form() {
    let spoil = |site: &Site| {
        if site.content.is_code() { Edit::Replace("{nonsense".into()) } else { Edit::Keep }
    };
    let blank = ron(EVERY_SCRIPT);
    let world = blank.visit_with_blanks(None, spoil).or(&blank);
    let mut places = Vec::new();
    world.for_each_site(|site| places.extend(site.content.is_code().then_some(site.place)));
    for FieldDoc { field, .. } in StructDoc::all().into_iter().flat_map(|it| it.fields) {
        let has_place = places.iter().any(|it| it.field.info() == field.info());
        assert!(has_place || !field.content().of_values().is_code(), "add {field:?} to the world");
    }
    let (program, mut window) = (Program::new(world.clone()), Window::on(world));
    let mut faults = Vec::new();
    for place in places {
        if program.problems().iter().all(|it| it.place != place) {
            faults.push(format!("{} is not compiled", program.world().describe(place)));
        }
        // A jump is given up in the fourth frame.
        window.state_mut().cx.navigation.reveal(place);
        window.run_steps(3);
        if window.state().cx.navigation.is_jumping() {
            faults.push(format!("{} has no row", program.world().describe(place)));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn moving_a_socket_or_a_parameter_moves_the_words_that_scripts_give_for_it() {
    let mut world = quarrel();
    let function = Arc::make_mut(&mut world.functions[0]);
    function.parameters.push(Parameter { name: "whom".into(), holds: Type::Actor });
    let plan = "if nerve(Tom, Edith) > 0 then intend(Tom, accuse, Nora, `the letter`)";
    Arc::make_mut(&mut world.verbs[1]).consequences.push(plan.into());
    let mut window = Window::at(world.clone(), "accuse");
    window.click("item: Prop").click("Move earlier");
    window.go("nerve").click("Move Parameter 1").click("Move down");
    let moved = "if nerve(Edith, Tom) > 0 then intend(Tom, accuse, `the letter`, Nora)";
    assert_eq!(window.world().verbs[1].consequences, [moved]);
    window.click("Move Parameter 1").click("Duplicate");
    let names =
        Vec::from_iter(window.world().functions[0].parameters.iter().map(|it| it.name.clone()));
    assert_eq!(names, ["whom", "whom_2", "who"]);
    (0..3).for_each(|_| _ = window.press(CTRL, Key::Z));
    assert_eq!(*window.world(), world);
}

#[test]
fn looking_at_the_labels_keeps_one_that_is_blank() {
    let mut world = quarrel();
    world.presentation.labels.insert("someone".into(), String::new());
    assert!(!Window::at(world, "World").click("Labels: 1 reworded").is_modified());
}
