//! The steps of `docs/how-to.md`, followed in the window, tell the stories that the page promises.

use egui::{PointerButton, Pos2, pos2};

use crate::prelude::*;

const PAGE: &str = include_str!("../../docs/how-to.md");

/// The first block of an answer that is fenced as being in a language.
fn block(heading: &str, language: &str) -> Option<&'static str> {
    let answer = PAGE.split("\n## ").find(|it| it.starts_with(heading)).unwrap();
    answer.split("```").find_map(|it| it.strip_prefix(language)).map(str::trim)
}

/// Plays the window's world with the answer's choices, after the player has waited so many times.
#[track_caller]
fn assert_tells_after(window: &Window, heading: &str, waits: usize) {
    assert_eq!(window.state().cx.document.problems().all(), [], "{heading}");
    let scratch = Scratch::with(&[("house.ron", &file::to_ron(&window.world()))]);
    let player = match block(heading, "json") {
        Some(choices) => {
            let wait = "{\"verb\": null, \"words\": [\"wait\"]}\n";
            scratch.write("choices.jsonl", wait.repeat(waits) + choices);
            ["--choices", "choices.jsonl"]
        }
        None => ["--player", "scripts"],
    };
    let ran = scratch.run(&[&["rehearse", "house.ron"], &player[..]].concat());
    let mut told = ran.out.lines();
    for line in block(heading, "text").unwrap().lines() {
        assert!(told.any(|it| it.ends_with(line)), "{line:?} is not told: {ran:?}");
    }
}

#[track_caller]
fn assert_tells(window: &Window, heading: &str) {
    assert_tells_after(window, heading, 0);
}

fn house() -> Window {
    let mut window = Window::at(World::starter(), "New world");
    window.fill("Cast", "Ada (she), Bram (he), Cleo (she)").click("Create");
    window.click("World").fill("Starts at", "11:30 pm").enter().click("when bored");
    window
}

/// A point of a lane. The chart shows six hours, between margins of 18 and 36 minutes.
fn spot(window: &Window, actor: &str, minutes_in: f32) -> Pos2 {
    let lane = window.get_by_label(&format!("Lane of {actor}")).rect();
    pos2(lane.left() + lane.width() * (minutes_in + 18.0) / 414.0, lane.top() + 12.0)
}

const MIDNIGHT: f32 = 30.0;
/// In the backstory, which is shown from half past six.
const NINE_PM: f32 = 150.0;

fn double_click<'w>(window: &'w mut Window, actor: &str, minutes_in: f32) -> &'w mut Window {
    let at = spot(window, actor, minutes_in);
    window.click_at(at, PointerButton::Primary).click_at(at, PointerButton::Primary).settle()
}

fn draw_bram_and_cleo(window: &mut Window) -> &mut Window {
    window.drag(spot(window, "Bram", MIDNIGHT), spot(window, "Cleo", MIDNIGHT + 30.0))
}

fn add<'w>(window: &'w mut Window, kind: &str, name: &str) -> &'w mut Window {
    window.click(&format!("{kind}s")).click(&format!("New {kind}")).type_text(name).enter()
}

fn offer<'w>(window: &'w mut Window, verb: &str) -> &'w mut Window {
    add(window, "Verb", verb).click("Offer it to the player")
}

#[test]
fn two_people_meet_at_midnight_and_the_story_is_published() {
    let window = &mut house();
    add(window, "Stage", "garden").click("Timetable").click("Draw in garden");
    assert_tells(draw_bram_and_cleo(window), "Have two people meet");

    let folder = tempdir().unwrap();
    let page = folder.path().join("index.html");
    window.click("World").click("Midnight").click("Export…").click("Export…").give_path(&page);
    window.until(|_| page.is_file()).click("Export…");
    window.click("Check an earlier export or a player's save…").give_path(&page);
    assert!(window.click("Go on to export").shows("A web page"));
}

#[test]
fn someone_acts_at_a_set_time_and_character_decides_the_reply() {
    let window = &mut house();
    double_click(window.click("Timetable"), "Bram", MIDNIGHT).choose("Does", "drop a glass");
    assert_tells(window, "Have someone act");

    window.click("Open drop a glass").click("Add a Role for a bystander").enter();
    window.choose("Add Option", "look away").choose("Add Option", "laugh at");
    let inclination = "drop a glass › bystander › laugh at › Inclination";
    window.choose(&format!("{inclination}: Add factor"), "my Timid_Bold");
    window.click("Actors").click("Cleo").fill("Timid_Bold value", "0.5").enter();
    assert_tells(window, "Let character decide");
}

#[test]
fn the_player_flirts_and_a_spouse_minds() {
    let window = &mut house();
    assert_tells(offer(window, "flirt with"), "Give the player a choice");

    window.click("Actors").click("Add Tie").drag_between("Bram in the web", "Cleo in the web");
    window.click("spouse").go("flirt with");
    window.click("Add a Role for the object's spouse").enter().choose("Add Option", "glare at");
    assert_tells(window, "Marry two people");
    assert!(window.click("Play as Ada").click("What you know").shows("Spouse: Cleo"));
}

#[test]
fn a_conversation_is_typed() {
    let window = &mut house();
    offer(window, "sit with").click("Add Conversation");
    window.type_keys("\"Can't you sleep?\" says {object}.").enter().key(Key::Tab);
    window.type_keys("\"Not in this house.\"").enter().type_keys("\"Nor can I.\"").enter().enter();
    window.type_keys("\"I never tried.\"").enter().type_keys("\"Very wise.\"");
    window.enter().enter().enter().type_text("The clock ticks on.");
    assert_tells(window, "Write a conversation");
}

#[test]
fn a_thief_lies_and_is_confronted() {
    let window = &mut house();
    window.click("Timetable").click("Backstory");
    double_click(window, "Bram", NINE_PM).choose("Does", "steal the spoons");
    assert_tells(window, "Set something before");

    add(window, "Stage", "garden").click("Timetable").click("Draw in garden");
    double_click(window, "Cleo", NINE_PM).click("Actors").click("Bram").click("Add Lie");
    window.choose("Where", "garden").assert_shows(&["Only Cleo"]).click("Add the lie");
    assert_tells_after(window, "Let someone lie", 1);

    add(window, "Ending", "Caught");
    offer(window, "confront").click("Add Conversation").key(Key::Tab);
    window.type_keys("\"You were never in the garden.\"").click("Add Condition");
    window.type_text("the object is Bram and I have caught Bram lying").enter();
    assert!(window.shows("I have learnt of the denial of Bram's alibi"));
    window.click("Add Effect").type_text("end Caught").enter();
    let mut game = Playthrough::new(compile(window.world()), String::new(), 0);
    for words in ["Wait", "Ask Cleo", "Confront Bram", "You were never in the garden"] {
        pick_containing(&mut game, words);
    }
    assert_eq!(game.view().ending.unwrap().name.unwrap(), "Caught");
}

#[test]
fn a_bell_is_rung_only_once() {
    let window = &mut house();
    add(window, "Verb", "ring the bell").click("Let anyone start it");
    window.click("More settings").choose("How often", "once in all");
    assert_tells(window, "Make something happen only once");
    let story = window.click("Run").rehearsed();
    assert_eq!(story.history().of_verb(verb_named(story, "ring the bell")).count(), 1);
}

#[test]
fn the_story_has_two_endings() {
    let window = &mut house();
    add(offer(window, "bolt the door"), "Ending", "Safe").fill("Text", "Whoever it was goes away.");
    window.choose("Safe › When: Add condition", "Ada has done bolt the door");
    add(window, "Ending", "Burgled").fill("Not before", "2 am").enter();
    assert_tells(window, "End the story");
}

#[test]
fn the_words_vary() {
    let window = &mut house();
    draw_bram_and_cleo(window.click("Timetable")).choose("Does", "yawn").click("Open yawn");
    window.fill("Text", "{subject} [yawns|rubs {their} eyes].").choose("Add Voice", "Cleo");
    assert_tells(window.type_keys("\"Bed,\" says {subject}."), "Vary the words");
}
