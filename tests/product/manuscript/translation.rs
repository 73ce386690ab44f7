//! A `.po` for a translator, and `export --translation`.

use super::FERRY;
use crate::prelude::*;

pub const GERMAN: [(&str, &str); 9] = [
    ("World/title", "Die Nachtfähre"),
    ("Actor/Oduya/name", "Frau Oduya"),
    ("Prop/lantern/name", "Laterne"),
    ("Prop/lantern/called", "der Laterne"),
    ("pronouns/she/their", "ihre"),
    ("World/labels/you_as_object", "dich"),
    ("World/labels/the_end", "Ende"),
    ("Verb/warn/text", r#"{subject: Who} warnt {object} vor {item} und senkt {their} \"Stimme\"."#),
    ("Verb/thank/menu_text", "{object} danken"),
];

/// A file with some of its messages translated, by their ids.
pub fn translate(po: &str, translations: &[(&str, &str)]) -> String {
    translations.iter().fold(po.to_owned(), |po, (id, words)| {
        let (before, rest) = po.split_at(po.find(&format!("msgctxt \"{id}\"")).expect(id));
        before.to_owned() + &rest.replacen("msgstr \"\"", &format!("msgstr \"{words}\""), 1)
    })
}

fn write_po(scratch: &Scratch) -> String {
    assert_eq!(scratch.run(&["text", "ferry.ron", "-o", "de.po"]).status, 0);
    scratch.text("de.po")
}

fn export(scratch: &Scratch, po: &str) -> Ran {
    scratch.write("de.po", po);
    scratch.run(&["export", "ferry.ron", "--translation", "de.po", "-o", "de.storyworld"])
}

#[test]
fn a_translation_tells_the_same_story_with_its_own_names_and_labels() {
    let scratch = Scratch::with(&[("ferry.ron", FERRY)]);
    let po = translate(&write_po(&scratch), &GERMAN);
    let total = po.matches("msgctxt").count();
    assert!(po.contains("msgid \"in the saloon\""));
    assert!(po.contains("#. For example: Oduya warns Marit about the lantern"));
    let ran = export(&scratch, &format!("\u{feff}{}", po.replace('\n', "\r\n")));
    let untranslated = total - GERMAN.len();
    assert_contains(&ran.err, &format!("Untranslated: {untranslated} of {total} texts ("));

    let world = file::open(&scratch.path("de.storyworld")).unwrap().world;
    assert_eq!([&*world.title, &world.presentation.language], ["Die Nachtfähre", "de"]);
    assert!(world.id.ends_with("-de"));
    assert_eq!(world.presentation.label(Label::TheEnd), "Ende");
    let mut game = Playthrough::new(Program::new(world), String::new(), 1);
    let warning = "Frau Oduya warnt dich vor der Laterne und senkt ihre \"Stimme\".";
    assert_eq!(game.view().story.last().unwrap().prose.as_str(), warning);
    assert_eq!(game.view().menu.unwrap().entries[0].text.as_str(), "Frau Oduya danken");
    game.act(Action::Pick(0));
    assert_eq!(game.story().history().len(), 2);
    assert_eq!(scratch.read("ferry.ron").unwrap(), FERRY.as_bytes());
}

#[test]
fn translations_that_cannot_be_used_are_named() {
    let scratch = Scratch::with(&[("ferry.ron", FERRY)]);
    let faulty = [
        ("World/title", "Die Fähre"),
        ("Verb/thank/text", "{Subjekt} dankt."),
        ("Actor/Joost/name", "Marit"),
    ];
    let po = translate(&write_po(&scratch), &faulty);
    scratch.write("ferry.ron", FERRY.replace("Night", "Last"));
    let ran = export(&scratch, &po);
    let reasons = ran.err.lines().filter(|line| line.contains('/'));
    let reasons: String =
        reasons.map(|line| format!("{}\n", line.split_once(": ").unwrap().1)).collect();
    expect![[r#"
        this text has changed in the world since it was translated.
        nothing is called “Subjekt”, at “{Subjekt} dankt.”.
        something else is called “Marit” too.
    "#]]
    .assert_eq(&reasons);
    assert!(ran.status == 0 && ran.err.contains("(100%)"), "{ran:?}");

    let broken = export(&scratch, "msgctxt \"a\"\nmsgid \"b\"\nmsgstr \"c \"d\"\"");
    broken.assert_fails(1, "de.po: line 3:");
}

#[test]
fn a_translation_that_would_change_the_story_is_refused() {
    let scratch =
        Scratch::with(&[("ferry.ron", &FERRY.replace("me == Oduya", r#"me.name == \"Oduya\""#))]);
    let ran = export(&scratch, &translate(&write_po(&scratch), &GERMAN));
    ran.assert_fails(1, "goes differently");
    assert_eq!(scratch.read("de.storyworld"), None);
}

#[test]
fn writing_the_file_again_keeps_the_translators_work() {
    let scratch = Scratch::with(&[("ferry.ron", FERRY)]);
    let po = translate(&write_po(&scratch), &GERMAN);
    scratch.write("de.po", &po);
    assert_eq!(write_po(&scratch), po);

    let edited = FERRY
        .replace("Night", "Last")
        .replace("\"warn\"", "\"alert\"")
        .replace("me, warn", "me, alert");
    scratch.write("ferry.ron", edited.replace("lantern", "lamp"));
    let updated = write_po(&scratch);
    let fuzzy = "#, fuzzy\nmsgctxt \"World/title\"\nmsgid \"The Last Ferry\"\nmsgstr \"Die Nacht";
    assert_contains(&updated, fuzzy);
    assert!(updated.split("\n\n").any(|it| it.contains("Verb/alert/text") && it.contains("warnt")));
    assert!(GERMAN.iter().all(|(_, words)| updated.contains(words)));
}

#[test]
fn a_translation_outlives_lines_that_are_deleted_from_a_conversation() {
    let world =
        |page: &str| format!(r#"World(verbs: [Verb(name: "chat", conversation: "{page}")])"#);
    let scratch = Scratch::with(&[("ferry.ron", &world("One.\nTwo.\nThree.\nFour."))]);
    let lines = [
        ("Verb/chat/conversation/1", "Eins."),
        ("Verb/chat/conversation/2", "Zwei."),
        ("Verb/chat/conversation/3", "Drei."),
    ];
    scratch.write("de.po", translate(&write_po(&scratch), &lines));
    scratch.write("ferry.ron", world("One.\nThree.\nFour."));
    let po = write_po(&scratch);
    assert!(po.contains("Zwei.") && write_po(&scratch) == po);
    let ran = export(&scratch, &po);
    assert!(ran.status == 0 && !ran.err.contains("has changed"), "{ran:?}");
    let world = file::open(&scratch.path("de.storyworld")).unwrap().world;
    assert!(world.verbs[0].conversation.starts_with("Eins.\nDrei.\n"), "{:?}", world.verbs[0]);
}

#[test]
fn a_world_is_not_told_to_take_the_id_of_its_translation() {
    let scratch = Scratch::with(&[("ferry.ron", FERRY)]);
    export(&scratch, &translate(&write_po(&scratch), &GERMAN));
    let ran = scratch.run(&["check", "ferry.ron", "--against", "de.storyworld"]);
    ran.assert_fails(1, "it is a translation");
}
