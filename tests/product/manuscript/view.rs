//! The Manuscript view, and proofreading in the forms.

use egui::PointerButton;

use super::FERRY;
use super::translation::{GERMAN, translate};
use crate::prelude::*;

fn ferry() -> World {
    ron(FERRY)
}

fn manuscript(world: World) -> Window {
    let mut window = Window::on(world);
    window.click("Manuscript");
    window
}

fn type_keys(window: &mut Window, keys: &str) {
    keys.chars().for_each(|key| window.event(egui::Event::Text(key.into())));
    window.settle();
}

#[test]
fn a_text_is_edited_in_place_and_read_by_those_who_play_it() {
    let mut window = manuscript(ferry());
    // Joost is first in the cast, but only Oduya ever warns anyone.
    window.assert_shows(&[
        "Oduya warns Marit about",
        "You warn Marit about",
        "Oduya warns you about",
        "Warn Marit about",
    ]);
    assert!(window.shows("56 words") && !window.shows("Secretly"));
    window.control("warn › Text").focus();
    window.settle().press(CTRL, Key::A).key(Key::Backspace);
    window.type_text("{subject} hushes {object}.");
    assert_eq!(window.world().verbs[0].text, "{subject} hushes {object}.");
    assert!(window.shows("Oduya hushes you.") && window.shows("50 words"));
    window.fill("lantern › Appearances 2: text", "Smoke.");
    let appearances = &window.world().props[0].appearances;
    assert_eq!([&*appearances[0].text, &appearances[1].text], ["A glow.", "Smoke."]);
    assert_eq!(*window.press(CTRL, Key::Z).press(CTRL, Key::Z).world(), ferry());

    window.choose("Go to a chapter", "Labels").fill("Labels › Someone", "a stranger");
    assert_eq!(window.world().presentation.labels["someone"], "a stranger");
}

#[test]
fn a_voice_that_never_comes_up_is_read_with_its_own_speaker() {
    let mut world = ferry();
    Arc::make_mut(&mut world.verbs[0]).voices.insert("Joost".into(), "{subject} whistles.".into());
    manuscript(world).assert_shows(&["Joost whistles."]);
}

#[test]
fn by_speaker_each_text_is_under_those_who_say_it() {
    let mut window = manuscript(ferry());
    window.choose("Grouping", "By speaker");
    let top = |name| window.control(name).rect().top();
    let order = [
        "Joost › Description",
        "thank › Text",
        "Marit › Description",
        "warn › Text",
        "Title page › Title",
    ];
    assert!(order.map(top).is_sorted(), "{:?}", order.map(top));
    window.click("warn");
    assert!(window.shows("Insert into Text"));
}

#[test]
fn faults_are_flagged_and_mended() {
    let mut window = manuscript(ferry());
    window.click("Only flagged (5)");
    window.assert_shows(&[
        "Spelling: quater",
        "Doubled: and",
        "Raw markup: <i>",
        "Comes up, but has no text",
        "Made up for you",
    ]);
    // Names are well spelt, nobody sings, and the player is never offered a warning to give.
    assert!(!["Spelling: Joost", "sing ›", "warn ›"].iter().any(|it| window.shows(it)));
    window.choose("Spelling: quater", "quarter").choose("Doubled: and", "Delete the second “and”");
    assert_eq!(window.world().blurb, "It is a quarter to nine and the ferry is late.");
    window.fill("shrug › Text", "{subject} shrugs").type_text(", colourless and colorless.");
    assert_eq!(window.world().verbs[2].text, "{subject} shrugs, colourless and colorless.");
    window.choose("Spelling: Zürich", "Add to the word list");
    assert_eq!(window.world().word_list, ["Zürich"]);
    assert!(window.shows("Only flagged (2)"));
    window.choose("More for the manuscript", "Word list…").fill("Words", "Zug").click("Close");
    assert!(window.shows("Spelling: Zürich"));
}

#[test]
fn a_language_with_no_dictionary_says_so() {
    let mut world = ferry();
    world.presentation.language = "tlh".into();
    let window = manuscript(world);
    assert!(window.shows("no Hunspell dictionary for “tlh”") && !window.shows("Spelling: "));
}

#[test]
fn replacing_is_previewed_spares_scripts_and_is_one_step() {
    let mut window = Window::on(ferry());
    window.press(CTRL, Key::F).type_text("object");
    assert!(window.shows("Nothing found"));
    window.fill("Find", "can't");
    assert!(window.shows("1 time in 1 text"));
    window.press(CTRL, Key::H).type_text("the ferry").fill("Replace with", "our boat");
    assert!(window.shows("and and the ferryour boat is late"));
    window.fill("Find", "voice").fill("Replace with", "tone").click("Match case");
    assert!(window.shows("2 times in 2 texts") && *window.world() == ferry());
    window.click("Replace all");
    assert!(window.world().verbs[..2].iter().all(|verb| verb.text.contains(" tone")));
    assert_eq!(*window.press(CTRL, Key::Z).world(), ferry());

    window.click("Match case").click("Whole words").fill("Find", "the").fill("Replace with", "her");
    window.click("Replace in thank › Text");
    assert_eq!(window.world().verbs[1].text, "{subject} thanks {object}. Her voice carries.");
    assert_eq!(window.world().blurb, ferry().blurb);
}

#[test]
fn quotes_curl_as_they_are_typed_but_not_in_scripts() {
    let mut window = manuscript(ferry());
    window.fill("thank › Text", "So: ");
    type_keys(&mut window, r#""It's {"a:b"} 'odd'—" {if me == subject: "no"}"#);
    let curled = r#"So: “It’s {"a:b"} ‘odd’—” {if me == subject: “no”}"#;
    assert_eq!(window.world().verbs[1].text, curled);
    window.choose("More for the manuscript", "Curl quotes as I type");
    window.go("Joost").fill("Description", "6 ft");
    type_keys(&mut window, " 2\"");
    assert_eq!(window.world().actors[0].description, "6 ft 2\"");
}

#[test]
fn a_right_click_mends_a_word_in_a_form() {
    let mut window = Window::on(ferry());
    window.go("Joost").fill("Description", "Recieve him.");
    let pos = window.control("Description").rect().left_center() + vec2(20.0, 0.0);
    window.click_at(pos, PointerButton::Secondary).settle().click("Receive");
    assert_eq!(window.world().actors[0].description, "Receive him.");
}

#[test]
fn a_long_manuscript_draws_only_what_is_in_sight() {
    let verbs: String = (0..400)
        .map(|n| format!(r#"Verb(name: "v{n}", category: "part {}", text: "Line {n}."),"#, n / 100))
        .collect();
    let mut window = manuscript(ron(&format!("World(verbs: [{verbs}])")));
    assert!(window.query_all_by_label_contains("› Text").count() < 60);
    window.choose("Go to a chapter", "Part 3");
    assert!((0.0..250.0).contains(&window.control("v300 › Text").rect().top()));
}

#[test]
fn the_editor_sends_texts_out_and_takes_them_back() {
    let folder = tempdir().unwrap();
    let [table, po, export] =
        ["proofs.csv", "de.po", "de.storyworld"].map(|name| folder.path().join(name));
    let mut window = Window::on(ferry());
    window.go("Send the texts out").click("Write…").give_path(&table);
    let corrected =
        fs::read_to_string(&table).unwrap().replace("quater", "quarter").replace("glow", "gleam");
    fs::write(&table, corrected.replace("{item}", "{item")).unwrap();
    window.go("Apply a corrected table").give_path(&table);
    window.assert_shows(&["Corrected 2 texts", "(Verb/warn/text): this `{` is not closed"]);
    assert!(window.click("Close").world().blurb.contains("quarter"));
    assert_eq!(*window.press(CTRL, Key::Z).world(), ferry());

    window.go("Send the texts out").click("A file for a translator").click("Write…").give_path(&po);
    fs::write(&po, translate(&fs::read_to_string(&po).unwrap(), &GERMAN)).unwrap();
    assert!(window.go("Export a translation").give_path(&po).shows("Untranslated: "));
    window.click("Go on…").click("A .storyworld").click("Export…").give_path(&export);
    assert_eq!(file::open(&export).unwrap().world.title, "Die Nachtfähre");

    window.go("Export a translation").give_path(&po).click("Go on…");
    window.click("Check an earlier export or a player's save…").give_path(&export);
    assert!(window.shows("Nothing breaks"));
    assert!(!window.click("Go on to export").shows("Story's title"), "it is still the translation");
    assert_eq!(*window.world(), ferry());
}
