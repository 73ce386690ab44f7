//! The manual, and the guided first scene.

use std::collections::BTreeSet;

use egui::{PointerButton, Role};
use greenroom::help::manual::markdown::Block;
use greenroom::help::manual::pages::{self, PAGES};

use crate::prelude::*;

fn files_in(folder: &str, extension: &str) -> BTreeSet<String> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(extension)).collect()
}

#[test]
fn the_manual_has_every_page_and_picture_of_docs() {
    let listed: BTreeSet<_> = PAGES.iter().map(|page| page.file.to_owned()).collect();
    assert_eq!(listed, files_in("docs", ".md"), "list each page in editor/help/manual/pages.rs");
    let mut shown = BTreeSet::new();
    for block in PAGES.iter().flat_map(|page| &page.blocks) {
        if let Block::Picture { path, .. } = block {
            assert!(pages::picture(path).is_some(), "list {path} in editor/help/manual/pages.rs");
            shown.insert(path.replace("pictures/", ""));
        }
    }
    assert_eq!(shown, files_in("docs/pictures", ".png"));
}

#[test]
fn the_readme_lists_the_pages_as_the_manual_does() {
    let (_, table) = include_str!("../../README.md").split_once("## The manual").unwrap();
    let rows = table.lines().filter_map(|line| line.strip_prefix("| "));
    let listed: Vec<_> = rows.skip(1).filter_map(|row| row.split(" |").next()).collect();
    let mut expected = Vec::new();
    for part in PAGES.chunk_by(|a, b| a.part == b.part) {
        expected.push(format!("**{}**", part[0].part));
        expected.extend(part.iter().map(|page| format!("[{}](docs/{})", page.title(), page.file)));
    }
    assert_eq!(listed, expected);
}

#[test]
fn every_link_leads_to_a_page_or_a_heading() {
    let links = PAGES.iter().flat_map(|page| {
        let spans = page.blocks.iter().flat_map(Block::spans);
        spans.filter_map(move |span| Some((page, span.link.as_deref()?)))
    });
    let (sound, broken): (Vec<_>, Vec<_>) =
        links.partition(|(page, link)| link.starts_with("https://") || page.follow(link).is_some());
    let broken: Vec<_> = broken.iter().map(|(page, link)| (page.file, link)).collect();
    assert!(!sound.is_empty() && broken.is_empty(), "the manual cannot follow {broken:?}");
    assert_eq!(PAGES[0].follow("senses.md#no-such-heading"), None);
}

/// The blocks of a page that are fenced as being in a language.
fn examples(page: &str, language: &str) -> Vec<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
    let text = fs::read_to_string(path).unwrap();
    let blocks = text.split("```").filter_map(|block| block.strip_prefix(language));
    blocks.map(|block| block.trim().into()).collect()
}

#[test]
fn the_manuals_examples_of_files_open() {
    let examples: Vec<_> = PAGES.iter().flat_map(|page| examples(page.file, "ron")).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let whole = match example.split_once('(') {
            Some(("World", _)) => example,
            Some(("Scene", _)) => format!("World(format: 1, scenes: [{example}])"),
            _ => format!("World(format: 1, {example})"),
        };
        assert_eq!(file::from_ron(&whole).err().map(|error| error.to_string()), None, "{whole}");
    }
}

#[test]
fn the_manuals_examples_of_prose_have_no_mistakes() {
    let examples = examples("prose.md", "text");
    assert!(!examples.is_empty());
    for example in examples {
        let mut world = Sample::named("the-letter").unwrap().world();
        let accuse = world.verbs.iter_mut().find(|verb| verb.name == "accuse").unwrap();
        Arc::make_mut(accuse).text.clone_from(&example);
        let program = compile(world);
        assert!(program.problems().iter().all(|it| it.severity != Severity::Error), "{example}");
    }
}

#[test]
fn the_manual_is_read_by_its_list_its_links_and_its_search() {
    let mut window = Window::on(World::starter());
    window.key(Key::F1);
    // Drawing a page also shows that every character of it has a glyph.
    for page in PAGES.iter().rev() {
        window.control(page.title()).scroll_to_me();
        window.settle().click(page.title());
        assert!(window.query_all_by_label(page.title()).count() > 1, "{}", page.file);
    }
    window.control("Lies and belief").scroll_to_me();
    window.settle().click("Lies and belief");
    window.get_by_role_and_label(Role::Link, "Let someone lie").click();
    assert!(!window.settle().shows("Your characters can lie"));
    assert!(window.click("Back in the manual").shows("Your characters can lie"));

    window.fill("Search the manual", "SMALLEST change trait").click("What would it take?");
    let found = window.get_by_label_contains("looks for the smallest change").rect();
    assert!(window.ctx.content_rect().contains_rect(found));
    assert!(window.fill("Search the manual", "zzz").shows("Nothing has those words"));
}

#[test]
fn an_answers_file_is_folded_away_until_it_is_asked_for() {
    let mut window = Window::on(World::starter());
    assert!(!window.key(Key::F1).click("How do I…").shows("ignored_motives"));
    window.get_all_by_label("The example as a file").next().unwrap().click_accesskit();
    assert!(window.settle().shows("ignored_motives"));
}

/// Clicks whatever is ringed, once the guide has said these words.
#[track_caller]
fn obey<'w>(window: &'w mut Window, words: &str) -> &'w mut Window {
    assert!(window.shows(words), "the guide does not say {words:?}");
    let pos = window.state().guide.points_at().expect("nothing is ringed").center();
    window.click_at(pos, PointerButton::Primary).remove_cursor();
    window.settle()
}

fn guided() -> Window {
    let mut window = Window::launch(None, None);
    window.set_size(egui::vec2(1280.0, 720.0));
    window.settle().click("Build a first scene");
    window
}

#[test]
fn a_new_author_who_clicks_what_is_ringed_ends_with_an_export() {
    let window = &mut guided();
    obey(window, "click the Event in which Ann reaches");
    obey(window, "no Role fits them");
    obey(window, "add a Role for a bystander");
    obey(window, "type protest to").type_text("protest to").enter();
    assert!(window.shows("Event 4: Ben protest"));
    obey(window, "now Ben protests");

    obey(window, "Click protest to in the list");
    obey(window, "write a sentence").press(CTRL, Key::A).type_text("{subject} glares at {object}.");
    obey(window, "choose Gran").click("Gran");
    obey(window, "write hers").type_text("{subject} raps the table.");
    obey(window, "how it reads");

    obey(window, "Click reach for the slice in the list");
    obey(window, "choose do nothing").type_text("do nothing").enter();
    obey(window, "choose my Timid_Bold").type_text("my Timid_Bold").enter();
    assert!(window.shows("Event 4: Gran raps the table."));
    obey(window, "it is Gran who protests");
    obey(window, "Under Who reacted");
    assert!(window.shows("He would choose protest to if his Timid_Bold"));
    obey(window, "protesting lost");

    obey(window, "Click Timetable");
    let lane = window.state().guide.points_at().unwrap().center();
    window.click_at(lane, PointerButton::Primary).click_at(lane, PointerButton::Primary).settle();
    obey(window, "beside Does").type_text("eat the").enter();
    assert!(window.shows("Event 5: Ben eats the slice."));
    obey(window, "Ben bides his time");

    obey(window, "Click Actors");
    obey(window, "Click Ben in the list");
    obey(window, "Click + Lie").choose("Where", "garden").click("Add the lie");
    assert!(window.shows("Ben was in the garden at 4:00 pm"));
    obey(window, "Gran knows better");

    obey(window, "Click Endings");
    obey(window, "type Halves").type_text("Halves").enter();
    obey(window, "last words").type_text("It is a very accurate cut.");
    obey(window, "Nothing leads to it yet");

    obey(window, "Click Verbs");
    obey(window, "type plead with").type_text("plead with").enter();
    obey(window, "put it on Ann's menu");
    obey(window, "Open its page");
    obey(window, "Press Tab for a choice").type_text("“Well?” says {object}.").enter();
    window.key(Key::Tab).type_text("You offer to go halves.");
    obey(window, "type end Halves").type_text("end Halves").enter();
    obey(window, "plays the page as you type");

    obey(window, "Click Play as Ann").click("Reach for the slice");
    assert!(window.shows("Gran raps the table."));
    window.click("Plead with Gran").click("You offer to go halves.");
    assert!(window.shows("It is a very accurate cut."));
    window.click("Stop playing");

    let folder = tempdir().unwrap();
    let page = folder.path().join("slice.html");
    obey(window, "choose where the page goes").enter().give_path(&page);
    assert!(page.is_file() && window.state().cx.document.problems().all().is_empty());
    assert!(!obey(window, "Send that file to anyone").shows("Play it, and share it"));
}

#[test]
fn the_guide_leads_back_from_a_detour_and_can_be_taken_up_again() {
    let window = &mut guided();
    window.press(CTRL, Key::B);
    assert!(!obey(window, "to bring it into view").shows("to bring it into view"));
    obey(window, "In the Rehearsal panel");
    obey(window, "no Role fits them").click("Stages");
    obey(window, "Click Verbs");
    obey(window, "add a Role for a bystander");
    obey(window, "type protest to").key(Key::Escape).press(CTRL, Key::Z);
    obey(window, "add a Role for a bystander").click("Close the guide");
    assert_eq!(window.state().guide.points_at(), None);
    assert!(window.go("Guided first scene").shows("type protest to"));
}

#[test]
fn starting_the_guide_asks_before_it_drops_unsaved_work() {
    let mut window = Window::on(World::starter());
    window.click("Actors").click("New Actor").type_text("Zoe").enter();
    window.go("Recent worlds").click("Build a first scene, with a guide").click("Cancel");
    assert!(window.world().actors[0].name == "Zoe" && !window.shows("See what happens"));
    assert!(window.go("Guided first scene").click("Don't save").shows("See what happens"));
    assert!(!window.go("New world").click("Create").shows("See what happens"));
}
