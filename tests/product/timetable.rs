//! The clock and the Timetable, through the chart, the forms, rehearsal and the command line.

use egui::{Pos2, pos2};

use crate::prelude::*;

fn lighthouse() -> World {
    world("lighthouse")
}

const WATCH: &str = "Orla, 11:00 pm to 12:00 am, lamp room: trim the wick";

/// A point of an Actor's lane, found from where the bar of Orla's watch lies.
fn spot(window: &Window, actor: &str, minute: i32) -> Pos2 {
    let hour = window.get_by_label_contains(WATCH).rect().shrink2(vec2(2.0, 0.0));
    let lane = window.get_by_label(&format!("Lane of {actor}")).rect();
    pos2(hour.left() + hour.width() * (minute - 60) as f32 / 60.0, lane.top() + 12.0)
}

fn drag(window: &mut Window, from: (&str, i32), to: (&str, i32)) {
    let [from, to] = [from, to].map(|(actor, minute)| spot(window, actor, minute));
    window.drag(from, to);
}

/// The last row: who, when and where.
fn last_row(window: &Window) -> String {
    let world = window.world();
    let row = world.timetable.last().unwrap();
    let (day, until) =
        (row.day.map(|it| format!(" day {it}")), row.until.as_deref().unwrap_or("usual"));
    format!("{} {}{}-{until} {}", row.who, row.at, day.unwrap_or_default(), row.stage)
}

#[test]
fn dragging_makes_moves_and_stretches_an_appointment() {
    let mut window = Window::at(lighthouse(), "Timetable");
    window.click("Draw in jetty");
    drag(&mut window, ("Finn", 180), ("Finn", 240));
    assert_eq!(last_row(&window), "Finn 01:00-02:00 jetty");
    drag(&mut window, ("Finn", 210), ("Maud", 240));
    assert_eq!(last_row(&window), "Maud 01:30-02:30 jetty");
    drag(&mut window, ("Maud", 270), ("Maud", 300));
    assert_eq!(last_row(&window), "Maud 01:30-03:00 jetty");
    window.key(Key::ArrowLeft);
    assert_eq!(last_row(&window), "Maud 01:25-02:55 jetty");
    (0..4).for_each(|_| _ = window.press(CTRL, Key::Z));
    assert_eq!(*window.world(), lighthouse());

    drag(&mut window, ("Orla", 200), ("Finn", 180));
    assert_eq!(last_row(&window), "[Orla, Finn] 01:00-01:20 jetty");
    window.click("Draw in own bunk");
    drag(&mut window, ("Everyone", 300), ("Everyone", 310));
    assert_eq!(last_row(&window), "cast 03:00-usual me.bunk");
}

#[test]
fn a_bar_dragged_to_another_lane_is_handed_over_or_says_why_not() {
    let mut window = Window::at(lighthouse(), "Timetable");
    window.click("Draw in jetty");
    drag(&mut window, ("Everyone", 180), ("Everyone", 240));
    drag(&mut window, ("Finn", 210), ("Maud", 210));
    assert_eq!(last_row(&window), "cast 01:00-02:00 jetty");
    assert!(window.shows("Not handed over."));
    drag(&mut window, ("Everyone", 210), ("Maud", 210));
    assert_eq!(last_row(&window), "Maud 01:00-02:00 jetty");
}

#[test]
fn a_drag_is_dropped_if_an_undo_or_another_view_interrupts_it() {
    let interruptions: [fn(&mut Window); 2] =
        [|window| _ = window.press(CTRL, Key::Z), |window| _ = window.go("World")];
    for interrupt in interruptions {
        let mut window = Window::at(lighthouse(), "Timetable");
        window.edit(|world| world.timetable.reverse());
        let [from, to] = [90, 240].map(|minute| spot(&window, "Orla", minute));
        window.hover_at(from);
        window.drag_at(from);
        window.hover_at(to);
        interrupt(window.settle());
        let before = window.world();
        window.drop_at(to);
        assert_eq!(window.settle().go("Timetable").world().timetable, before.timetable);
    }
}

#[test]
fn the_chart_follows_the_selected_row_to_its_lane_and_to_a_typed_time() {
    let mut world = lighthouse();
    let extra = |n| Actor { name: format!("Extra {n}"), ..Actor::clone(&world.actors[1]) };
    world.actors.splice(0..0, Vec::from_iter((0..60).map(extra).map(Arc::new)));
    let mut window = Window::at(world, "Timetable");
    assert!(window.shows(WATCH));
    assert!(window.fill("At", "9 pm").enter().shows("Orla, 9:00 pm"));
}

#[test]
fn appointments_that_overlap_do_not_hide_each_other() {
    let mut world = lighthouse();
    let twin = Appointment { name: "supper".into(), ..Appointment::clone(&world.timetable[0]) };
    world.timetable.push(twin.into());
    let window = Window::at(world, "Timetable");
    let [watch, supper] =
        [WATCH, "12:00 am, supper"].map(|it| window.get_by_label_contains(it).rect());
    let lane = window.get_by_label("Lane of Orla").rect();
    assert!(!watch.intersects(supper) && lane.contains_rect(watch.union(supper)));
}

#[test]
fn another_verb_keeps_the_words_that_fit_it() {
    let mut world = lighthouse();
    let row = Arc::make_mut(&mut world.timetable[0]);
    row.verb = Some("hail".into());
    row.words.insert("object".into(), WordChoice::Is("Finn".into()));
    let mut window = Window::at(world.clone(), "Timetable");
    assert_eq!(
        window.choose("Does", "insult").world().timetable[0].words,
        world.timetable[0].words
    );
    assert!(window.choose("Does", "trim the wick").world().timetable[0].words.is_empty());
}

#[test]
fn the_form_reads_times_as_they_are_typed() {
    let mut window = Window::at(lighthouse(), "Timetable");
    window.click("Add appointment").fill("At", "2:20 am").enter().fill("Until", "3.05").enter();
    assert_eq!(last_row(&window), "Orla 02:20-03:05 kitchen");
    window.fill("At", "7").enter();
    assert!(window.shows("Not changed: “7” could be morning or evening. Write 7 am or 7 pm."));
    window.choose("Day", "days before").fill("Days", "1").enter();
    window.choose("Add to Who", "Maud").choose("Does", "trim the wick");
    assert_eq!(last_row(&window), "[Orla, Maud] 02:20 day -1-03:05 kitchen");
    window.go("Run").wait_for("Event 2: Maud trims the wick.");

    window.go("take a turn").fill("Not before", "midnight").enter();
    assert_eq!(window.world().habits[0].from_minute, 120);
    window.go("Timetable").fill("Starts at", "9pm").enter();
    assert_eq!(window.world().settings.starts_at.as_deref(), Some("21:00"));
}

#[test]
fn rehearsal_says_why_she_left_and_that_she_was_late() {
    let mut window = Window::at(lighthouse(), "Timetable");
    window.go("Run").wait_for("Event 2: Orla departs");
    window.get_by_label_contains("Event 2: Orla departs").click();
    window.wait_for("Orla left to be in the lamp room at 11:00 pm");

    let on_strip = |window: &Window, minute| {
        let strip = window.get_by_label("Finn in the rehearsal").rect();
        pos2(spot(window, "Finn", minute).x, strip.center().y)
    };
    let late = on_strip(&window, 92);
    window.hover_at(late);
    window.wait_for("Finn keeps his appointment on the jetty at 11:30 pm, 5 minutes late");
    assert!(window.shows("11:32 pm, on the way"));
    let quiet = on_strip(&window, 45);
    window.drag_at(quiet);
    window.drop_at(quiet);
    window.settle();
    assert_eq!(window.rehearsed().time(), "10:45 pm");

    assert!(window.shows("Event 2: Orla departs"));
    assert!(!window.click("Leave out travel").shows("Event 2: Orla departs"));
    assert!(window.shows("Event 4: Orla trims the wick."));
}

#[test]
fn a_survey_says_how_often_each_is_kept() {
    let mut window = Window::at(lighthouse(), "Timetable");
    window.get_by_label_contains("Finn, 11:30 pm").click();
    window.settle().click("Survey").fill("Stories to play", "5").enter().click("Run the survey");
    window.wait_for("kept 100% of the time, 100% of it late");
}

#[test]
fn renaming_follows_into_appointments() {
    let mut world = lighthouse();
    let row = Arc::make_mut(&mut world.timetable[0]);
    (row.verb, row.only_if) = (Some("hail".into()), "Finn.conscious".into());
    row.words.insert("object".into(), WordChoice::Is("Finn".into()));
    for (item, name) in [(ItemKind::Actor.at(1), "Old Finn"), (ItemKind::Verb.at(4), "call to")] {
        world = edit::rename(&Program::new(world), item, name).unwrap();
    }
    assert_eq!(Program::new(world.clone()).problems(), []);
    assert_eq!(world.timetable[1].who, "`Old Finn`");
    assert_eq!(world.timetable[0].verb.as_deref(), Some("call to"));
}

#[test]
fn appointments_are_pasted_and_packed_with_their_verbs() {
    let (mut world, first) = (lighthouse(), ItemKind::Appointment.at(0).field(Field::Name));
    let clip = edit::Clip::copy(&Program::new(lighthouse()), first).unwrap();
    clip.paste(&mut world, first).unwrap();
    assert_eq!(world.timetable[2], world.timetable[0]);

    let pack = edit::Pack::gather(&lighthouse(), &[3], "Lamps", "");
    assert_eq!(pack.world().timetable, lighthouse().timetable[..1]);
}

#[test]
fn the_command_line_gives_times_and_takes_waits() {
    let world = World { protagonist: Some("Maud".into()), ..lighthouse() };
    let waits = "{\"verb\": null, \"words\": [\"wait\", \"10.40pm\"]}\n{\"verb\": null, \"words\": [\"wait\"]}";
    let late = r#"{"verb": null, "words": ["wait", "teatime"]}"#;
    let scratch =
        Scratch::with(&[("w.ron", &file::to_ron(&world)), ("waits", waits), ("bad", late)]);
    let ran = scratch.run(&["rehearse", "w.ron", "--choices", "waits"]);
    assert_contains(&ran.out, "10:57 pm, kitchen\n");
    assert!(ran.out.ends_with("unfinished at 10:58 pm.\n"), "{ran:?}");
    let story = scratch.run(&["rehearse", "w.ron", "--choices", "waits", "--json"]).json();
    let last = &story["events"][1];
    assert_eq!((last["minute"].as_i64(), last["time"].as_str()), (Some(57), Some("10:57 pm")));
    let survey = scratch.run(&["survey", "w.ron", "--stories", "3", "--json"]).json();
    let counts =
        json!({"where": "Finn at 11:30 pm", "on_time": 0, "late": 3, "missed": 0, "excused": 0});
    assert_eq!(survey["appointments"][1], counts);
    assert!(survey["findings"].to_string().contains("of 3 times, 0 missed and 3 late"), "{survey}");
    scratch
        .run(&["rehearse", "w.ron", "--choices", "bad"])
        .assert_fails(1, "not on offer at 10:00 pm: with no Verb");
}

#[test]
fn a_verb_that_is_made_for_an_appointment_has_an_object_if_its_name_asks_for_one() {
    let mut window = Window::at(lighthouse(), "Timetable");
    let world = window.choose("Does", "insult").choose("Does", "sulk").world();
    assert_eq!(["insult", "sulk"].map(|it| world.verb(it).unwrap().sockets.len()), [1, 0]);
}

#[test]
fn a_bedtime_needs_no_script() {
    let mut window = Window::at(lighthouse(), "Timetable");
    window.click("Draw in own bunk");
    drag(&mut window, ("Everyone", 180), ("Everyone", 190));
    window.choose("Does", "turn in").click("Open turn in").click("Add Consequence");
    window.type_text("sleeps until").enter();
    let sleep = r#"sleep(this.subject, time("6:00 am"))"#;
    assert_eq!(window.world().verb("turn in").unwrap().consequences, [sleep]);
    window.go("Run").wait_for("The story times out at 8:00 am.");
    assert!(window.shows("Orla turns in.") && window.shows("Maud turns in."));
    assert_contains(&explained(&window.world()), "Orla is now asleep or unconscious");
}

#[test]
fn a_condition_on_the_time_is_explained_by_the_clock() {
    let mut world = lighthouse();
    Arc::make_mut(&mut world.timetable[0]).only_if = r#"now >= time("midnight")"#.into();
    let why = "Orla need not keep her appointment in the lamp room at 11:00 pm: it is 10:57 pm, before 12:00 am";
    assert_contains(&explained(&world), why);
}

#[test]
fn a_search_of_her_plans_is_explained_with_a_pronoun() {
    let mut world = lighthouse();
    Arc::make_mut(&mut world.timetable[0]).only_if =
        "any(p in me.plans where p.minute > now)".into();
    assert_contains(&explained(&world), "none of her Plans fits");
}

#[test]
fn a_staged_event_is_shown_though_backstory_comes_before_it() {
    let mut world = lighthouse();
    Arc::make_mut(&mut world.timetable[0]).day = Some(-1);
    let mut window = Window::on(world);
    window.click("Set up…").choose("Add staged Event", "hail");
    let snapshot = window.state().cx.rehearsal.snapshot().unwrap();
    let (history, shown) = (snapshot.story.history(), snapshot.explanation.event.unwrap());
    assert!(history.events()[0].sentence.minute < 0);
    assert_eq!(history[shown].origin, greenroom_engine::state::Origin::Staged);
}
