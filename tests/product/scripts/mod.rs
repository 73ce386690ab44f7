//! Scripts through the window: as forms, and as text.

mod scene;

use greenroom::context::preferences::ScriptMode;
use greenroom_authoring::script_forms::Coverage;

use crate::prelude::*;
use crate::waiting::key;

const ASSUME_IF: &str = "accuse › accused › Assume if";
const INCLINATION: &str = "accuse › accused › deny › Inclination";

/// The editor on the Role `accused`, with this condition.
fn accused_if(condition: &str) -> Window {
    let mut world = world("script-forms");
    let roles = &mut Arc::make_mut(&mut world.verbs[1]).roles;
    roles.truncate(1);
    roles[0].assume_if = condition.into();
    Window::at(world, "accuse")
}

fn accused(window: &Window) -> Role {
    window.world().verbs[1].roles[0].clone()
}

#[test]
fn nine_in_ten_of_the_samples_scripts_show_wholly_as_forms() {
    for sample in SAMPLES.iter().chain(PACKS) {
        let Coverage { scripts, whole } = Coverage::of(&Program::new(sample.world()));
        assert!(scripts > 0 && whole * 10 >= scripts * 9, "{}: {whole} of {scripts}", sample.name);
    }
}

#[test]
fn a_condition_is_built_from_menus_and_each_choice_is_one_step() {
    let mut window = accused_if("");
    window.choose(&format!("{ASSUME_IF}: Add condition"), "I am the object");
    window.choose(&format!("{ASSUME_IF}: Add condition"), "view subject honest");
    window.choose(&format!("{ASSUME_IF}, row 3: is above"), "is below");
    window.fill(&format!("{ASSUME_IF}, row 3: Number"), "0,2").enter();
    window.choose(&format!("{ASSUME_IF}: all of"), "any of");
    let built = "me == this.object or view(me, this.subject).False_Honest < 0.2";
    assert_eq!(accused(&window).assume_if, built);

    window.click(&format!("{ASSUME_IF}, row 2: Remove"));
    assert_eq!(accused(&window).assume_if, "view(me, this.subject).False_Honest < 0.2");
    assert_eq!(accused(window.press(CTRL, Key::Z)).assume_if, built);
    window.click("Fold Role accused");
    assert!(window.shows("I am the object or my view of the Subject's False_Honest is below 0.2"));
}

#[test]
fn a_form_is_worked_by_keyboard_alone() {
    let mut window = accused_if("me == Tom");
    window.control(&format!("{ASSUME_IF}: I")).focus();
    window.settle().key(Key::Tab).enter();
    window.key(Key::ArrowDown).enter();
    assert_eq!(accused(&window).assume_if, "me != Tom");
    window.key(Key::Tab).enter().type_text("edi").enter();
    assert_eq!(accused(&window).assume_if, "me != Edith");
}

#[test]
fn a_menu_opens_on_what_it_says_now() {
    let mut window = accused_if("this.object.False_Honest > 0");
    window.click(&format!("{ASSUME_IF}: the object's")).enter();
    window.click(&format!("{ASSUME_IF}: False_Honest")).enter();
    assert!(!window.is_modified());
}

#[test]
fn the_bars_follow_a_slider_and_the_drag_is_one_step() {
    let mut window = accused_if("me == this.object");
    assert!(window.shows(&format!("{INCLINATION}: ✓ Nora 0.4")));
    assert!(window.shows(&format!("{INCLINATION}: Tom −0.3")));
    assert!(window.shows("confide in › object Desirable: Tom → Nora 0.6"));

    let track = window.control(&format!("{INCLINATION}, row 2: Slider")).rect();
    window.drag(track.center(), track.left_center() - vec2(20.0, 0.0));
    assert_eq!(accused(&window).options[0].inclination, "0.1 - me.Timid_Bold");
    assert!(window.shows(&format!("{INCLINATION}: ✓ Tom 0.9")));
    let undone = accused(window.press(CTRL, Key::Z));
    assert_eq!(undone.options[0].inclination, "0.1 + 0.5 * me.Timid_Bold");
}

#[test]
fn only_those_who_would_take_the_role_have_bars_until_the_rest_are_asked_for() {
    let has_bar = |window: &Window| window.shows(&format!("{INCLINATION}: Tom −0.3"));
    let mut window = accused_if("me == Nora");
    assert!(window.shows(&format!("{INCLINATION}: ✓ Nora 0.4")) && !has_bar(&window));
    let more = format!("{INCLINATION}: {} more", window.world().actors.len() - 1);
    assert!(has_bar(window.click(&more)));
    // Later, or by luck, he might.
    assert!(has_bar(&accused_if("now > 50")) && has_bar(&accused_if("me == Nora or chance(0)")));
}

#[test]
fn looking_and_switching_modes_change_nothing() {
    let mut window = accused_if("// why\n( me==Tom )  or me.Timid_Bold>.123456789 // so");
    assert!(window.shows("why") && window.shows("so"));
    window.click(&format!("{ASSUME_IF}: any of")).key(Key::Escape);
    for _ in 0..30 {
        window.key(Key::Tab);
    }
    window
        .click(&format!("{ASSUME_IF}: Edit as text"))
        .click(&format!("{ASSUME_IF}: Edit as a form"));
    assert!(!window.is_modified());
}

#[test]
fn the_preferred_mode_holds_for_every_field() {
    let mut window = accused_if("me == Tom");
    window.go("Show scripts as text");
    assert_eq!(window.control(INCLINATION).value().as_deref(), Some("0.1 + 0.5 * me.Timid_Bold"));
    assert_eq!(window.state().cx.preferences.script_mode, ScriptMode::Text);
    window.click(&format!("{ASSUME_IF}: Edit as a form"));
    assert!(
        window.shows(&format!("{ASSUME_IF}: Tom"))
            && !window.shows(&format!("{INCLINATION}: Slider"))
    );
}

#[test]
fn names_are_completed_by_key_or_by_click() {
    let mut window = accused_if("");
    window.click(&format!("{ASSUME_IF}: Edit as text")).fill(ASSUME_IF, "vie");
    window.key(Key::Tab).type_text("me, this.su").enter();
    window.key(Key::End).type_text(".F");
    assert!(window.shows("Fearful_Angry"));
    window.key(Key::ArrowDown);
    window.key(Key::ArrowUp).enter().type_text(" > 0 and me.stage == st");
    window.click("Tom's study").type_text(" // n");
    let typed = "view(me, this.subject).False_Honest > 0 and me.stage == `Tom's study` // n";
    assert_eq!(accused(&window).assume_if, typed);

    window.fill(ASSUME_IF, "m").key(Key::Escape).enter();
    assert_eq!(accused(&window).assume_if, "m\n");
    window.press(Modifiers::CTRL, Key::Space);
    assert!(window.query_by_label("Suggestions").is_some());
}

#[test]
fn a_name_explains_itself_under_the_pointer() {
    let mut window = accused_if("chance(0.5)");
    window.click(&format!("{ASSUME_IF}: Edit as text"));
    window.hover_at(window.control(ASSUME_IF).rect().left_center() + vec2(20.0, 0.0));
    window.run_steps(20);
    assert!(window.shows("chance(share): a condition") && window.shows("True by luck"));
}

#[test]
fn a_misspelt_name_is_mended_in_one_click_in_either_mode() {
    for mode in ["Show scripts as forms", "Show scripts as text"] {
        let mut window = accused_if("me.Timid_Bald > 0 // brave");
        assert!(window.go(mode).shows("No Actor Trait “Timid_Bald”"));
        window.click(&format!("{ASSUME_IF}: Change it to Timid_Bold"));
        assert_eq!(accused(&window).assume_if, "me.Timid_Bold > 0 // brave");
    }
}

#[test]
fn what_stays_text_is_typed_inside_the_form_and_then_joins_it() {
    let mut window = accused_if("me.active and wibble()");
    window.fill(&format!("{ASSUME_IF}, row 3"), "me == ");
    assert!(window.shows(&format!("{ASSUME_IF}, row 2: am active")));
    window.type_text("Tom or false");
    assert_eq!(accused(&window).assume_if, "me.active and (me == Tom or false)");
    window.key(Key::Tab);
    assert!(window.shows(&format!("{ASSUME_IF}, row 3: any of")));
}

#[test]
fn a_function_reads_as_its_author_words_it() {
    let mut window = accused_if("trust(me, Tom) > 0");
    window.go("trust").fill("Reads as", "the faith of _ in _");
    window.go("accuse").click("Fold Role accused");
    assert!(window.shows("the faith of me in Tom is above 0"));
}

#[test]
fn each_part_shows_its_value_on_the_selected_turn_in_either_mode() {
    let mut window = accused_if("me == this.object and me.Timid_Bold < 0");
    window.click("Restart").click("Run").click("Event 2: Nora accuses Tom of taking the letter.");
    window.click("Turn of Tom");
    let value_of = |name: String| window.control(&name).value();
    assert_eq!(value_of(format!("{ASSUME_IF}, row 2: the object")).as_deref(), Some("Tom"));
    assert_eq!(value_of(format!("{ASSUME_IF}, row 3: Timid_Bold")).as_deref(), Some("−0.8"));
    assert!(window.shows(&format!("{ASSUME_IF}, row 3: true")));
    assert!(window.shows(&format!("{INCLINATION}, row 2: −0.4")));

    window.go("Show scripts as text");
    assert!(window.shows("me.Timid_Bold −0.8") && window.shows("me.Timid_Bold < 0 true"));
}

#[test]
fn a_sentence_is_read_between_frames_and_enter_waits_for_it() {
    let mut window = accused_if("");
    window.click(&format!("{ASSUME_IF}: Add condition")).type_text("Tom is active");
    window.state_mut().frame_budget = std::time::Duration::ZERO;
    window.input_mut().events.extend([Event::Text(" or Nora is active".into()), key(Key::Enter)]);
    window.run_steps(2);
    assert!(window.shows("Search") && accused(&window).assume_if.is_empty());
    window.state_mut().frame_budget = std::time::Duration::MAX;
    assert_eq!(accused(window.settle()).assume_if, "Tom.active or Nora.active");
}
