//! An author's work outlives crashes, failed saves, and whatever else writes to her file.

use std::path::PathBuf;
use std::time::SystemTime;

use greenroom::{Command, Editor};
use tempfile::TempDir;

use crate::prelude::*;

const QUARREL: &str = include_str!("../worlds/quarrel.ron");

/// A world's file, and the folder in which editors keep work safe.
struct Desk {
    folder: TempDir,
    file: PathBuf,
}

impl Desk {
    fn new() -> Self {
        let folder = tempdir().unwrap();
        let file = folder.path().join("quarrel.ron");
        fs::write(&file, QUARREL).unwrap();
        Self { folder, file }
    }

    fn launch(&self, file: Option<&Path>) -> Window {
        Window::with(|ctx| {
            let mut editor = Editor::launch(ctx, file.map(Into::into), None);
            editor.set_data_dir(self.folder.path().join("data"));
            editor
        })
    }

    fn open(&self) -> Window {
        self.launch(Some(&self.file))
    }

    /// Changes Tom's description as another program would.
    fn change_outside(&self, description: &str) {
        let tom = format!("name: \"Tom\", description: \"{description}\"");
        let text = format!("// by hand\n{}", QUARREL.replacen("name: \"Tom\"", &tom, 1));
        disk::write_atomically(&self.file, text.as_bytes()).unwrap();
    }

    fn saved(&self) -> String {
        fs::read_to_string(&self.file).unwrap()
    }

    /// The texts of the world files under a part of the editor's own folder.
    fn kept(&self, part: &str) -> Vec<String> {
        fn walk(path: PathBuf) -> Vec<String> {
            match fs::read_dir(&path) {
                Ok(entries) => entries.flatten().flat_map(|entry| walk(entry.path())).collect(),
                Err(_) if path.extension().is_some_and(|end| end == "ron") => {
                    fs::read_to_string(path).into_iter().collect()
                }
                Err(_) => Vec::new(),
            }
        }
        walk(self.folder.path().join("data").join(part))
    }

    fn has_kept(&self, part: &str, words: &str) -> bool {
        self.kept(part).iter().any(|text| text.contains(words))
    }
}

impl Window {
    fn describe(&mut self, actor: &str, description: &str) -> &mut Self {
        self.go(actor).fill("Description", description)
    }

    fn holds(&self, words: &str) -> bool {
        file::to_ron(&self.world()).contains(words)
    }

    fn save(&mut self) -> &mut Self {
        self.press(CTRL, Key::S)
    }
}

#[test]
fn unsaved_work_is_offered_after_a_crash_but_not_while_its_editor_lives() {
    let desk = Desk::new();
    let mut first = desk.open();
    first.describe("Edith", "An aunt").until(|_| desk.has_kept("recovery", "An aunt"));
    assert!(!desk.launch(None).shows("Recover unsaved work"));
    drop(first);

    desk.launch(None).wait_for("Recover unsaved work").click("Decide later");
    // A second crash, straight after recovering, loses nothing either.
    desk.launch(None).wait_for("Recover unsaved work").click("Recover");
    let mut window = desk.launch(None);
    assert!(window.click("Recover").holds("An aunt") && window.is_modified());
    assert_eq!(desk.saved(), QUARREL);

    window.save().until(|_| desk.kept("recovery").is_empty());
    assert!(desk.saved().contains("An aunt"));
}

#[test]
fn a_world_that_was_never_saved_is_recovered_with_its_pictures() {
    let desk = Desk::new();
    let picture = desk.folder.path().join("room.png");
    image::RgbImage::new(4, 4).save(&picture).unwrap();
    let mut first = desk.launch(None);
    first.describe("parlour", "Dusty").click("Choose a picture…").give_path(&picture);
    let world = first.world();
    drop(first);

    let mut window = desk.launch(None);
    assert_eq!(window.click("Recover").world(), world);
    window.save().give_path(&desk.folder.path().join("new.ron"));
    assert!(desk.folder.path().join("pictures/room.png").is_file());
}

#[test]
fn recovered_work_does_not_bury_what_was_saved_since_the_crash() {
    let desk = Desk::new();
    desk.open().describe("Edith", "An aunt").until(|_| !desk.kept("versions").is_empty());
    desk.change_outside("A nephew");
    let mut window = desk.launch(None);
    window.click("Recover").wait_for("changed outside").click("Combine both");
    assert!(window.holds("An aunt") && window.holds("A nephew"));
}

#[test]
fn a_world_is_saved_as_greenroom_unless_ron_is_asked_for() {
    let desk = Desk::new();
    let path = |name: &str| desk.folder.path().join(name);
    for (typed, written) in [("a", "a.greenroom"), ("b.ron", "b.ron")] {
        desk.open().go("Save as…").give_path(&path(typed)).until(|_| path(written).is_file());
        desk.launch(Some(&path(written))).describe("Edith", "An aunt").save();
        assert!(fs::read_to_string(path(written)).unwrap().contains("An aunt"));
    }
}

#[cfg(unix)]
#[test]
fn versions_that_the_first_release_nested_move_to_one_short_folder() {
    let desk = Desk::new();
    let root = desk.folder.path().join("data/versions");
    let nested = root.join(desk.file.canonicalize().unwrap().strip_prefix("/").unwrap());
    fs::create_dir_all(&nested).unwrap();
    fs::write(nested.join("1000000.ron"), "An early draft").unwrap();
    desk.open().describe("Edith", "An aunt").save();
    let folders = fs::read_dir(&root).unwrap().map(|entry| entry.unwrap().path());
    let holders: Vec<_> = folders.filter(|it| it.join("1000000.ron").is_file()).collect();
    assert_eq!(holders.len(), 1);
    assert!(holders[0].file_name().unwrap().to_string_lossy().starts_with("quarrel-"));
    assert!(!nested.exists());
}

#[test]
fn work_that_is_given_up_is_not_offered_again() {
    let desk = Desk::new();
    desk.open().describe("Edith", "An aunt").go("New world").click("Create").click("Don't save");
    assert_eq!(desk.kept("recovery"), [""; 0]);
    desk.open().describe("Edith", "An aunt");
    desk.launch(None).click("Discard…").click("Discard");
    assert_eq!(desk.kept("recovery"), [""; 0]);
}

#[test]
fn a_changed_file_is_reloaded_if_nothing_is_unsaved() {
    let desk = Desk::new();
    let mut window = desk.open();
    desk.change_outside("A nephew");
    window.until(|window| window.holds("A nephew"));
    assert!(!window.is_modified());
    window.describe("Edith", "An aunt").save();
    assert!(desk.saved().starts_with("// by hand\n"));
    assert!(!window.press(CTRL, Key::Z).press(CTRL, Key::Z).holds("A nephew"));
}

#[test]
fn the_author_chooses_between_her_work_and_the_file_and_neither_is_dropped() {
    for (choice, mine, theirs) in
        [("Keep mine", true, false), ("Use the file's", false, true), ("Combine both", true, true)]
    {
        let desk = Desk::new();
        let mut window = desk.open();
        window.describe("Edith", "An ");
        desk.change_outside("A nephew");
        window.wait_for("changed outside").type_text("aunt").click(choice).save();
        for (words, is_chosen) in [("An aunt", mine), ("A nephew", theirs)] {
            assert_eq!(desk.saved().contains(words), is_chosen, "{choice}: {words}");
            assert!(is_chosen || desk.has_kept("versions", words), "{choice}: {words}");
        }
    }
}

#[test]
fn two_editors_on_one_world_do_not_destroy_each_others_work() {
    let desk = Desk::new();
    let (mut first, mut second) = (desk.open(), desk.open());
    first.describe("Edith", "An aunt");
    second.describe("Tom", "A nephew");
    first.save();
    assert!(second.save().shows("Which version should be saved?"));
    assert!(!desk.saved().contains("A nephew"));
    second.enter();
    first.until(|first| first.holds("A nephew") && first.holds("An aunt"));

    first.describe("Tom", "A thief");
    second.describe("Tom", "A saint").save();
    assert!(first.save().enter().shows("cannot be combined"));
    assert!(first.holds("A thief") && desk.saved().contains("A saint"));
}

#[test]
fn a_file_that_is_spoilt_or_deleted_leaves_the_world_whole() {
    let desk = Desk::new();
    let mut window = desk.open();
    let world = window.world();
    disk::write_atomically(&desk.file, b"<<<<<<< HEAD\nWorld()").unwrap();
    assert_eq!(window.wait_for("line 1: a merge conflict").world(), world);
    fs::remove_file(&desk.file).unwrap();
    assert!(window.wait_for("no longer on disk").is_modified());
    window.click("Save it again");
    assert_eq!(file::load(&desk.file).unwrap(), *world);
}

#[test]
fn a_failed_save_leaves_the_file_and_the_work() {
    let desk = Desk::new();
    let mut permissions = fs::metadata(&desk.file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&desk.file, permissions).unwrap();
    let mut window = desk.open();
    assert!(window.describe("Edith", "An aunt").save().shows("it is read-only"));
    assert!(window.is_modified() && window.holds("An aunt"));
    assert_eq!(desk.saved(), QUARREL);
}

#[test]
fn an_earlier_version_is_listed_and_restored() {
    let desk = Desk::new();
    let mut window = desk.open();
    window.describe("Edith", "An aunt").save().describe("Edith", "A spy").save();
    window.go("Earlier versions").click("Version 2").wait_for("Changes Actor “Edith”.");
    assert!(window.click("Restore").holds("An aunt"));
    assert!(window.press(CTRL, Key::Z).holds("A spy"));
}

#[cfg(unix)]
#[test]
fn a_deleted_file_in_a_linked_folder_still_has_its_versions() {
    let (desk, elsewhere) = (Desk::new(), tempdir().unwrap());
    let link = elsewhere.path().join("link");
    std::os::unix::fs::symlink(desk.folder.path(), &link).unwrap();
    let mut window = desk.launch(Some(&link.join("quarrel.ron")));
    window.describe("Edith", "An aunt").save();
    fs::remove_file(&desk.file).unwrap();
    assert!(window.wait_for("no longer on disk").go("Earlier versions").shows("Version 1"));
}

#[test]
fn a_file_dated_in_the_future_does_not_stay_the_newest_version() {
    let desk = Desk::new();
    let next_year = SystemTime::now() + Duration::from_secs(365 * 86_400);
    fs::File::options().write(true).open(&desk.file).unwrap().set_modified(next_year).unwrap();
    let mut window = desk.open();
    window.describe("Edith", "An aunt").save().until(|_| desk.has_kept("versions", "An aunt"));
    window.go("Earlier versions").click("Version 1").wait_for("Changes Actor “Edith”.");
}

#[test]
fn old_versions_are_thinned_out_but_reach_far_back() {
    let desk = Desk::new();
    desk.open().until(|_| desk.kept("versions").len() == 1);
    let mut folders = fs::read_dir(desk.folder.path().join("data/versions")).unwrap();
    let versions = folders.next().unwrap().unwrap().path();
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap();
    for hours in 1..2400 {
        let name = format!("{}.ron", (now - Duration::from_secs(hours * 3600)).as_micros());
        fs::write(versions.join(name), format!("{} days", hours / 24)).unwrap();
    }
    desk.open().describe("Edith", "An aunt").save().until(|_| desk.kept("versions").len() < 100);
    assert!(desk.kept("versions").contains(&"20 days".into()));
    assert!((92..100).any(|days| desk.has_kept("versions", &format!("{days} days"))));
}

#[test]
fn an_edit_that_could_not_be_saved_is_refused_at_once() {
    let actors: String = (0..1000).map(|number| format!(r#"(name: "a{number}"),"#)).collect();
    let mut window = Window::on(ron(&format!("(actors: [{actors}])")));
    assert!(window.go("a999").press(CTRL, Key::D).shows("A world is limited to 1000 Actors."));
    assert!(!window.is_modified());
}

#[test]
fn a_missing_picture_is_a_listed_warning() {
    let desk = Desk::new();
    let pictured = QUARREL.replacen("name: \"Tom\"", "name: \"Tom\", picture: \"a.png\"", 1);
    fs::write(&desk.file, pictured).unwrap();
    assert!(desk.open().go("Problems").shows("The picture “a.png” is missing."));
}

#[test]
fn saving_works_during_a_runaway_rehearsal_which_the_next_world_does_not_inherit() {
    let desk = Desk::new();
    let endless = "Settings(timeout: None, event_limit: 4000000000, ";
    fs::write(&desk.file, QUARREL.replace("Settings(", endless)).unwrap();
    let mut window = desk.open();
    window.describe("Edith", "An aunt").state_mut().frame_budget = Duration::from_millis(3);
    window.key_press(Key::F5);
    while !window.shows("Playing:") {
        window.step();
    }
    window.key_press_modifiers(CTRL, Key::S);
    while window.is_modified() {
        window.step();
    }
    assert!(desk.saved().contains("An aunt") && window.shows("Playing:"));

    window.state_mut().cx.send(Command::New);
    window.run_steps(5);
    window.control("Create").click();
    while window.world().verb("accuse").is_some() {
        window.step();
    }
    window.state_mut().frame_budget = Duration::MAX;
    assert!(!window.settle().shows("Playing:") && !window.shows("Edith"));
    let cx = &window.state().cx;
    let is_fresh = |story: &Story| story.program().world().verb("accuse").is_none();
    assert!(cx.rehearsal.story().is_none_or(is_fresh));
    assert_eq!(cx.document.history().undo_name(), None);
}

/// A world in the folder `old`, in which Ada has a picture.
fn pictured(desk: &Desk) -> Window {
    let [old, new] = ["old", "new"].map(|name| desk.folder.path().join(name));
    fs::create_dir(&old).and_then(|()| fs::create_dir(new)).unwrap();
    image::RgbImage::new(4, 4).save(old.join("ada.png")).unwrap();
    fs::write(old.join("a.ron"), r#"(actors: [(name: "Ada", picture: "ada.png")])"#).unwrap();
    desk.launch(Some(&old.join("a.ron")))
}

#[test]
fn save_as_brings_pictures_from_a_renamed_folder_and_tells_of_those_that_it_cannot_find() {
    for (moved_to, target, is_told) in [
        ("renamed", "new/b.ron", false),
        ("renamed", "renamed/b.ron", false),
        ("new/inner", "new/b.ron", true),
    ] {
        let desk = Desk::new();
        let (mut window, root) = (pictured(&desk), desk.folder.path());
        fs::rename(root.join("old"), root.join(moved_to)).unwrap();
        window.go("Save as").give_path(&root.join(target));
        assert!(root.join(target).is_file());
        assert_eq!(root.join(target).with_file_name("ada.png").is_file(), !is_told);
        assert_eq!(window.shows("Saved, but without 1 picture"), is_told);
    }
}

#[test]
fn undo_after_save_as_brings_back_a_picture_even_through_a_crash() {
    let desk = Desk::new();
    let (mut window, root) = (pictured(&desk), desk.folder.path());
    window.go("Ada").click("Remove the picture").go("Save as").give_path(&root.join("new/b.ron"));
    fs::remove_dir_all(root.join("old")).unwrap();
    assert!(!window.save().shows("Saved, but"));
    assert!(!root.join("new/ada.png").exists(), "only pictures in use are copied");
    assert!(!window.press(CTRL, Key::Z).go("Problems").shows("is missing"));
    drop(window);
    desk.launch(None).click("Recover").save();
    assert!(root.join("new/ada.png").is_file());
}

#[test]
fn an_earlier_version_names_whatever_differs() {
    let text = r#"(title: "Pier", settings: (timeout: 5), presentation: (undo: false),
        fate: (name: "Fate", notes: "f"), actors: [(name: "Ada"), (name: "Bo")],
        senses: [(name: "dread")], materials: [(name: "tar", gap: 1)],
        shared_roles: {"gull": (name: "r")}, shared_options: {"cry": (notes: "o")},
        scenes: [(name: "storm")]) // first"#;
    let desk = Desk::new();
    fs::write(&desk.file, text).unwrap();
    let mut window = desk.open();
    window.until(|_| desk.kept("versions").len() == 1);
    for (from, to, said) in [
        ("gap: 1", "gap: 2", "Changes material “tar”."),
        (r#"(name: "dread")"#, "", "Brings back sense “dread”."),
        ("Pier", "Quay", "Changes the title."),
        ("timeout: 5", "timeout: 6", "Changes the setting “timeout”."),
        ("undo: false", "", "Changes the setting “undo”."),
        (r#""f""#, r#""g""#, "Changes Fate."),
        (r#""Ada"), (name: "Bo""#, r#""Bo"), (name: "Ada""#, "Reorders the Actors."),
        (r#""r""#, r#""s""#, "Changes shared Role “gull”."),
        (r#""o""#, r#""p""#, "Changes shared Option “cry”."),
        ("storm", "calm", "Removes scene “calm”."),
        ("first", "second", "Changes the comments in the file."),
    ] {
        let changed = text.replace(from, to);
        disk::write_atomically(&desk.file, changed.as_bytes()).unwrap();
        let changed = file::to_ron(&ron(&changed));
        window.until(|window| file::to_ron(&window.world()) == changed);
        window.go("Earlier versions").click("Version 1").wait_for(said).click("Close");
    }
}

#[test]
fn work_that_the_first_release_left_finds_the_text_that_it_began_from() {
    let desk = Desk::new();
    fs::write(&desk.file, r#"World(title: "Harbour", actors: [(name: "Ada")])"#).unwrap();
    let left = desk.folder.path().join("data/recovery/1-1");
    fs::create_dir_all(&left).unwrap();
    fs::write(left.join("world.ron"), r#"World(title: "Haven")"#).unwrap();
    let origin = json!({ "file": desk.file, "fingerprint": 6074124949695974722_u64 });
    fs::write(left.join("origin.json"), origin.to_string()).unwrap();
    let mut window = desk.launch(None);
    assert_eq!(window.click("Recover").world().title, "Haven");
    assert_eq!(window.press(CTRL, Key::Z).world().title, "Harbour");
}
