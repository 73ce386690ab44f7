//! Conversations and voices, in the window and on the command line.

use crate::prelude::*;

fn tearoom(edit: impl FnOnce(&mut Verb)) -> World {
    let mut world = world("tearoom");
    edit(Arc::make_mut(&mut world.verbs[0]));
    world
}

fn on_page(page: &str) -> Window {
    let mut window = Window::on(tearoom(|verb| verb.conversation = page.into()));
    window.click("Open the page");
    window
}

fn page(window: &Window) -> String {
    window.world().verbs[0].conversation.clone()
}

#[test]
fn a_talk_is_written_by_typing_and_replayed_after_each_key() {
    let mut window = Window::on(tearoom(|_| {}));
    window.click("Add Conversation").type_text("“Tea?” says {object}.").enter();
    window.key(Key::Tab).type_text("Accept.").enter().type_text("It is stewed");
    window.click("Choose Accept.").control("Conversation page").focus();
    window.settle().type_text(", and cold.");
    assert!(window.shows("“Tea?” says Bea.") && window.shows("It is stewed, and cold."));

    // Keys that come in one frame keep their order.
    window.key_press(Key::Enter);
    window.key_press(Key::Enter);
    window.event(egui::Event::Text("Refuse.".into()));
    window.key_press(Key::Enter);
    window.settle().type_text("-> D").enter();
    let written =
        "“Tea?” says {object}.\n* Accept.\n  It is stewed, and cold.\n* Refuse.\n  -> DONE";
    assert_eq!(page(&window), written);
    window.choose("Object", "Dov");
    assert!(window.shows("“Tea?” says Dov."));
    window.click("Start again").click("Choose Refuse.");
    assert!(window.shows("The conversation is over."));
    window.press(CTRL, Key::Z);
    assert_ne!(page(&window), written);
}

#[test]
fn a_line_has_its_problems_its_fix_and_its_scripts_as_forms() {
    let mut window = on_page("- (top)\n* Ask -> tpo\n+ Go -> DONE\n- Never.");
    assert!(window.click("Change it to top").shows("This line can never be reached."));
    window.click("offered every time").click("Add Condition");
    assert_eq!(page(&window), "- (top)\n+ Ask -> top\n+ Go -> DONE\n- Never.");
    assert!(!window.shows("script is missing"));
    let field = "sit down by › Conversation › condition on line 2";
    window.key(Key::Escape).click(&format!("{field}: Edit as text"));
    window.fill(field, "cups ").type_text("> 1");
    assert!(page(&window).contains("+ {cups > 1} Ask"));
}

#[test]
fn choices_show_their_shares_of_the_survey_and_unfold_in_the_verb_web() {
    let mut window = on_page("* Stay\n* {cups > 0} Pour");
    window.go("Survey").click("Run the survey").wait_for("chosen in 100% of stories");
    assert!(window.shows("chosen in 0% of stories"));
    window.go("Verb web").click("sit down by").click("Unfold its conversation").click("Pour");
    assert!(window.shows("Only if"));
}

#[test]
fn voices_have_tabs_and_an_actor_lists_hers() {
    let chain = "{if subject == Bea: {subject} perches.|{subject} sits.}";
    let mut window = Window::on(tearoom(|verb| verb.text = chain.into()));
    window.click("Turn into voices").click("Tab of Cal").fill("Voice of Cal", "{subject} slumps.");
    assert!(window.shows("Cal slumps."));
    window.state_mut().cx.navigation.open(ItemKind::Actor.at(1));
    window.settle().fill("Voice in sit down by", "{subject} alights.");
    let verb = &window.world().verbs[0];
    assert_eq!(verb.text, "{subject} sits.");
    assert_eq!(Vec::from_iter(verb.voices.values()), ["{subject} alights.", "{subject} slumps."]);
}

#[test]
fn a_text_trait_is_edited_for_the_whole_cast_on_one_page() {
    let mut window = Window::on(tearoom(|_| {}));
    window.go("Greeting").fill("Bea", "{subject} waves {their} fan.").fill("Cal", "{nobody}");
    assert!(window.shows("Bea waves her fan.") && window.shows("Nothing is called “nobody”"));
}

#[test]
fn a_default_text_is_tried_on_the_cast_listed_in_the_manuscript_and_follows_a_rename() {
    let mut window = Window::on(tearoom(|_| {}));
    window.go("Greeting").fill("Default text", "{subject} bows to {Cal}.");
    window.wait_for(" bows to Cal.");
    let program = compile(window.world());
    let cal = program.find(ItemKind::Actor, "Cal").unwrap();
    let texts =
        greenroom_authoring::manuscript::texts(&edit::rename(&program, cal, "Kit").unwrap());
    let defaults = texts.iter().filter(|it| it.title == "Default text");
    let defaults = Vec::from_iter(defaults.map(|it| (&*it.id, &*it.text)));
    assert_eq!(defaults, [("Trait/Greeting/default_text", "{subject} bows to {Kit}.")]);
    assert!(window.fill("Default text", "{nobody}").shows("Nothing is called “nobody”"));
}

#[test]
fn the_manuals_conversations_have_no_problems() {
    let blocks = include_str!("../../docs/conversations.md").split("```");
    let pages: Vec<_> = blocks.filter_map(|block| block.strip_prefix("conversation\n")).collect();
    assert!(!pages.is_empty());
    for page in pages {
        let program = Program::new(tearoom(|verb| verb.conversation = page.into()));
        assert_eq!(program.problems(), []);
    }
}

#[test]
fn a_page_with_a_comment_of_several_lines_is_edited_in_place() {
    let mut window = on_page("One\n/* not\nshown */ Two\n\n+ Stay -> DONE\n- Never.\n");
    window.control("Conversation page").focus();
    window.settle().press(Modifiers::CTRL, Key::Home).press(Modifiers::NONE, Key::ArrowDown);
    window.press(Modifiers::NONE, Key::ArrowDown).press(Modifiers::NONE, Key::End).type_text("!");
    window.enter().type_text("Three").press(Modifiers::CTRL, Key::End).type_text("Last");
    let written = "One\n/* not\nshown */ Two!\nThree\n\n+ Stay -> DONE\n- Never.\nLast";
    assert_eq!(page(&window), written);
    assert!(window.shows("Two!") && window.shows("This line can never be reached."));
}

#[test]
fn a_closed_choice_says_why_and_can_be_tried_anyway_or_later_in_the_rehearsal() {
    let mut window = on_page("* {now > 0} Pour\n  {now > 0: It is late.|It is early.}\n+ Leave");
    assert!(window.shows("“Pour” is not open: ") && !window.shows("Choose Pour"));
    assert!(window.click("open every choice").click("Choose Pour").shows("It is early."));

    let mut world =
        tearoom(|verb| verb.conversation = "* {cups > 0} Pour\n  It is hot.\n+ Leave".into());
    Arc::make_mut(&mut world.verbs[0]).consequences = vec!["raise(cups, 1)".into()];
    let mut window = Window::on(world);
    window.go("Run").click("Open the page");
    assert!(!window.shows("Choose Pour"));
    window.click("When it is tried").press(Modifiers::NONE, Key::ArrowDown).enter();
    window.choose("Object", "Dov").click("Choose Pour");
    assert!(window.shows("It is hot."));
}

#[test]
fn a_new_condition_opens_its_menu_and_a_closed_choice_keeps_its_own_quotes() {
    let mut window = on_page("* {cups > 0} “Tea?”\n* Go");
    window.click("Add Condition").type_text("has happened").enter();
    assert!(page(&window).contains("* {happened("), "{}", page(&window));
    assert!(window.shows("“Tea?” is not open") && !window.shows("““"));
}

#[test]
fn a_script_reads_as_a_sentence_until_the_cursor_is_in_it() {
    let mut window = on_page("* {happened(`sit down by`)} Again?");
    let is_sentence = |window: &Window| window.shows("sit down by has happened");
    window.control("Conversation page").focus();
    assert!(is_sentence(window.settle().key(Key::End)));
    (0..8).for_each(|_| _ = window.key(Key::ArrowLeft));
    assert!(!is_sentence(&window));
}

#[test]
fn a_jump_is_given_a_condition_in_a_form() {
    let mut window = on_page("- (top) One.\n+ Go\n  Two. -> top");
    window.click("Add Condition").press(Modifiers::NONE, Key::Escape);
    let field = "sit down by › Conversation › condition on line 3";
    window.click(&format!("{field}: Edit as text")).fill(field, "cups > 1");
    assert_eq!(page(&window), "- (top) One.\n+ Go\n  Two. {cups > 1: -> top}");
}
