//! Numbers as people type them, and as a file may hold them.

use greenroom_engine::file::to_ron;

use crate::prelude::*;

fn harbour() -> World {
    let text = r#"(traits: [(name: "Calm")], actors: [(name: "Ada")],
        verbs: [(name: "moor", importance: 0.25)], habits: [(from_minute: 7, role: (name: "dawn"))])"#;
    ron(text)
}

/// Types each text key by key, and expects its value, or a reason and no change at all.
fn check(thing: &str, field: &str, read: fn(&World) -> f32, cases: &[(&str, Result<f32, &str>)]) {
    let mut window = Window::on(harbour());
    window.go(thing);
    if !window.shows(field) {
        window.click("More settings");
    }
    for (text, expected) in cases {
        window.control(field).focus();
        window.settle().press(CTRL, Key::A);
        for key in text.chars() {
            window.type_text(&key.to_string());
        }
        window.enter();
        match expected {
            Ok(value) => {
                assert_eq!(read(&window.world()), *value, "{text}");
                window.press(CTRL, Key::Z);
            }
            Err(reason) => assert!(window.shows(reason), "{text}"),
        }
        assert!(!window.is_modified(), "{text}");
    }
}

#[test]
fn minutes_are_any_length_of_time_and_nothing_else() {
    let cases = [
        ("4 hours", Ok(240.0)),
        ("1h30", Ok(90.0)),
        ("1,5 H", Ok(90.0)),
        ("2 days and 5 min", Ok(2885.0)),
        ("1 000", Ok(1000.0)),
        ("10,000", Ok(10_000.0)),
        ("2:20 am", Err("“2:20 am” is not a length of time")),
        ("5 min 3", Err("is not a length of time")),
        ("3 months", Err("is not a length of time")),
        ("0,5", Err("0,5 is not a whole number of minutes")),
        ("1.000", Err("could be 1 or 1000")),
        ("12 34", Err("is not a number")),
        ("50%", Err("is not a number")),
        ("-5", Err("-5 is not between 0 and")),
    ];
    check("dawn", "Not before", |world| world.habits[0].from_minute as f32, &cases);
}

#[test]
fn a_slider_takes_commas_and_percentages_and_refuses_the_rest() {
    let cases = [
        ("0,5", Ok(0.5)),
        ("−0,125", Ok(-0.125)),
        ("50%", Ok(0.5)),
        ("50", Err("50 is not between -1 and 1")),
        ("1/2", Err("“1/2” is not a number")),
        ("0.5 or so", Err("is not a number")),
        ("nan", Err("is not a number")),
    ];
    let calm = |world: &World| world.actors[0].traits["Calm"];
    check("Ada", "Calm value", calm, &cases);
}

#[test]
fn a_typed_number_is_kept_by_tab_or_a_command_and_dropped_by_escape() {
    let mut window = Window::on(harbour());
    let minute = |window: &mut Window| window.world().habits[0].from_minute;
    window.go("dawn").fill("Not before", "8").key(Key::Escape);
    assert_eq!(minute(&mut window), 7);
    assert_eq!(minute(window.fill("Not before", "9").key(Key::Tab)), 9);
    assert_eq!(minute(window.fill("Not before", "2 h").press(Modifiers::ALT, Key::ArrowLeft)), 120);
    assert_eq!(minute(window.go("dawn").fill("Not before", "3 h").click("Actors")), 180);
}

#[test]
fn a_number_that_is_none_is_one_problem_and_no_form_changes_it() {
    let text = r#"(settings: (patience: #), quantifiers: [(name: "lots", value: #)],
        traits: [(name: "Calm", hunch: #, half_life: #), (name: "Rage", kind: Mood, half_life: #),
            (name: "Damp", of: Stage), (name: "Worth", of: Prop)],
        actors: [(name: "Ada", traits: {"Calm": #}, homey: {"quay": #},
            views: {"Bo": (traits: {"Calm": #}, confidence: {"Calm": #})}), (name: "Bo")],
        stages: [(name: "quay", x: #, traits: {"Damp": #}), (name: "pier", y: #)],
        props: [(name: "rope", traits: {"Worth": #})], verbs: [(name: "moor", importance: #)],
        scenes: [(name: "storm", scenario: (set_up: (values: [(of: "Ada", trait: "Calm", value: #)])))])"#;
    let problems = |text: &str| greenroom_engine::Program::new(ron(text)).problems().len();
    let sound = problems(&text.replace('#', "0.5"));
    for bad in ["NaN", "inf", "-inf"] {
        for (at, _) in text.match_indices('#') {
            let one = format!("{}{bad}{}", &text[..at], &text[at + 1..]).replace('#', "0.5");
            assert_eq!(problems(&one), sound + 1, "{bad} after {}", &text[..at]);
        }
        let mut window = Window::on(ron(&text.replace('#', bad)));
        let places =
            ["lots", "Calm", "Rage", "Ada", "quay", "rope", "moor", "Stage map", "Trait grid"];
        for place in places {
            window.go(place);
        }
        for _ in 0..window.state().cx.document.problems().all().len() {
            window.key(Key::F8).key(Key::Tab);
        }
        assert_eq!(window.state().cx.document.history().names().len(), 1, "{bad}");

        window.go("Ada").fill("Description", "A pilot");
        assert_eq!(window.state().cx.document.history().undo_name(), Some("Change Description"));
        let before = to_ron(&window.world()).matches(bad).count();
        assert_eq!(window.fill("Calm value", "0").enter().world().actors[0].traits.len(), 0);
        assert_eq!(to_ron(&window.world()).matches(bad).count(), before - 1);
    }
}
