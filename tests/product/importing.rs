//! Storytron's worlds on the command line and in the editor.

use crate::prelude::*;

const FERRY: &str = include_str!("../worlds/ferry.stw");
/// The start of a PNG of one pixel.
const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0";

fn ferry_with_its_picture() -> Scratch {
    let scratch = Scratch::with(&[("ferry.stw", FERRY)]);
    for folder in ["ferry_rsc", "new"] {
        fs::create_dir(scratch.path(folder)).unwrap();
    }
    scratch.write("ferry_rsc/image1.png", PICTURE);
    scratch
}

#[test]
fn import_writes_a_world_with_its_pictures_and_reports_what_it_dropped() {
    let scratch = ferry_with_its_picture();
    let ran = scratch.run(&["import", "ferry.stw", "-o", "new/ferry.ron"]);
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(ran.out.contains("Dropped: pay > Consequence 2: StartEpilogue"), "{ran:?}");
    assert_eq!(scratch.read("new/ferry_rsc/image1.png").unwrap(), PICTURE);
    assert_eq!(scratch.run(&["check", "new/ferry.ron"]).status, 0);
    let [old, new] =
        ["ferry.stw", "new/ferry.ron"].map(|it| scratch.run(&["rehearse", it, "--json"]).json());
    assert_eq!((&old["events"][2]["verb"], &old), (&"pay".into(), &new));
}

#[test]
fn nothing_replaces_the_storytron_file_or_an_earlier_import() {
    let scratch = Scratch::with(&[("ferry.stw", FERRY), ("mine.ron", "World()")]);
    for (args, status) in [
        (&["import", "ferry.stw", "-o", "ferry.stw"][..], 2),
        (&["import", "ferry.stw", "-o", "mine.ron"], 1),
        (&["export", "ferry.stw", "-o", "ferry.stw"], 2),
        (&["new", "ferry.stw"], 1),
    ] {
        assert_eq!(scratch.run(args).status, status, "{args:?}");
    }
    assert_eq!(scratch.read("ferry.stw").unwrap(), FERRY.as_bytes());
    assert_eq!(scratch.read("mine.ron").unwrap(), b"World()");
}

#[test]
fn a_damaged_file_is_refused_and_an_unknown_operator_is_a_listed_problem() {
    let odd = FERRY.replace("\"Blend\"", "\"Blender\"");
    let scratch = Scratch::with(&[("cut.stw", &FERRY[..900]), ("odd.stw", &odd)]);
    let cut = scratch.run(&["import", "cut.stw", "-o", "cut.ron"]);
    assert!(cut.status == 1 && cut.err.contains("cut.stw") && cut.err.contains("line"), "{cut:?}");
    assert_eq!(scratch.read("cut.ron"), None);
    let odd = scratch.run(&["import", "odd.stw", "-o", "odd.ron"]);
    assert!(odd.status == 0 && odd.out.starts_with("Problem: fair price: “Blender”"), "{odd:?}");
    assert_eq!(scratch.run(&["check", "odd.ron"]).status, 1);
}

#[test]
fn the_editor_shows_the_report_and_saves_to_a_new_file() {
    let scratch = ferry_with_its_picture();
    let [old, new] = ["ferry.stw", "new/ferry.ron"].map(|name| scratch.path(name));
    let mut window = Window::on(World::starter());
    window.press(CTRL, Key::O).give_path(&old);
    assert!(window.shows("Imported ferry") && window.shows("StartEpilogue"));
    window.click("Close").press(CTRL, Key::S).give_path(&new);
    assert_eq!(file::load(&new).unwrap(), *window.world());
    assert_eq!(scratch.read("new/ferry_rsc/image1.png").unwrap(), PICTURE);
    assert_eq!(scratch.read("ferry.stw").unwrap(), FERRY.as_bytes());
}
