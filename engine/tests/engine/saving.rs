//! Writing a file never harms what was there.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, thread};

use greenroom_engine::World;
use greenroom_engine::file::{self, file_stem_for, limits, to_ron};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use tempfile::tempdir;

/// Tells a copy of this test program where to save.
const SAVE_TO: &str = "GREENROOM_TEST_SAVE_TO";

fn draft(title: &str) -> World {
    World { title: title.into(), notes: title.repeat(10_000), ..World::default() }
}

/// Starts the test of this name again, in a process that the caller may harm.
fn saver(launcher: &mut Command, test: &str, path: &Path) -> std::process::Child {
    launcher.args(["--exact", test, "--nocapture"]).env(SAVE_TO, path);
    launcher.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_saver_killed_at_any_moment_leaves_a_whole_file() {
    const TEST: &str = "saving::a_saver_killed_at_any_moment_leaves_a_whole_file";
    let texts = [draft("old"), draft("newer")].map(|world| to_ron(&world));
    if let Some(path) = env::var_os(SAVE_TO) {
        // The text is ready, so that nearly every moment falls within the writing itself.
        for text in texts.iter().cycle() {
            file::write_atomically(path.as_ref(), text.as_bytes()).unwrap();
            eprintln!("saved");
        }
    }
    let folder = tempdir().unwrap();
    let path = folder.path().join("world.ron");
    let mut luck = SplitMix64::seed_from_u64(8);
    for _ in 0..200 {
        let mut saver = saver(&mut Command::new(env::current_exe().unwrap()), TEST, &path);
        let mut progress = BufReader::new(saver.stderr.take().unwrap()).lines();
        assert_eq!(progress.next().unwrap().unwrap(), "saved");
        thread::sleep(Duration::from_micros(luck.next_u64() % 5_000));
        saver.kill().unwrap();
        saver.wait().unwrap();
        assert!(texts.contains(&fs::read_to_string(&path).unwrap()));
    }
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_leaves_the_old_file_and_no_litter() {
    const TEST: &str = "saving::a_disk_that_fills_up_leaves_the_old_file_and_no_litter";
    if let Some(path) = env::var_os(SAVE_TO) {
        return eprint!("{}", file::save(&draft("newer"), path.as_ref()).unwrap_err());
    }
    let folder = tempdir().unwrap();
    let path = folder.path().join("world.ron");
    file::save(&draft("old"), &path).unwrap();
    // A limit on the size of files makes a write fail half-way, as a full disk does.
    let mut shell = Command::new("sh");
    shell
        .args(["-c", r#"trap "" XFSZ; ulimit -f 8; exec "$0" "$@""#])
        .arg(env::current_exe().unwrap());
    let said = saver(&mut shell, TEST, &path).wait_with_output().unwrap().stderr;
    let said = String::from_utf8(said).unwrap();
    assert!(
        said.starts_with(&format!("Cannot write {}: File too large", path.display())),
        "{said}"
    );
    assert_eq!(file::load(&path).unwrap(), draft("old"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempdir().unwrap();
    let [link, real, plain] =
        ["link.ron", "Zoë's world.RON", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("Zoë's world.RON", &link).unwrap();
    file::save(&draft("old"), &link).unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&real), mode(&plain));

    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    file::save(&draft("newer"), &link).unwrap();
    assert!(link.is_symlink());
    assert_eq!((mode(&real), file::open(&real).unwrap().world), (0o640, draft("newer")));

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    let refusal = file::save(&draft("old"), &link).unwrap_err();
    assert!(refusal.to_string().ends_with("it is read-only"));
}

#[test]
fn a_source_is_never_replaced_by_accident() {
    let folder = tempdir().unwrap();
    let [source, misnamed, export] =
        ["a.RON", "b.html", "c.html"].map(|name| folder.path().join(name));
    file::create(&draft("old"), &source).unwrap();
    fs::copy(&source, &misnamed).unwrap();

    assert!(file::create(&draft("newer"), &source).is_err());
    assert!(file::write_export(&source, b"page").is_err());
    assert!(file::write_export(&misnamed, b"page").is_err());
    let crowd = World { actors: (0..1001).map(|_| Arc::default()).collect(), ..World::default() };
    assert!(file::save(&crowd, &source).is_err(), "it could not be opened again");
    for path in [&source, &misnamed] {
        assert_eq!(file::load(path).unwrap(), draft("old"));
    }

    file::write_export(&export, b"page").unwrap();
    file::write_export(&export, b"later page").unwrap();
    assert_eq!(fs::read(&export).unwrap(), b"later page");
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let folder = tempdir().unwrap();
    for (name, limit) in
        [("a.ron", limits::WORLD_BYTES), ("a.storyworld", limits::STORYWORLD_BYTES)]
    {
        let path = folder.path().join(name);
        fs::File::create(&path).unwrap().set_len(limit as u64 + 1).unwrap();
        let refusal = file::open(&path).unwrap_err().to_string();
        assert!(
            refusal.ends_with(&format!("the limit of {}", limits::megabytes(limit))),
            "{refusal}"
        );
    }
}

#[test]
fn any_title_gives_a_usable_file_name() {
    let titles = ["Act 1: Why?", "index", "../Zoë’s day", "नमस्ते", "CON", "lpt1", " ?* ", ".hidden"];
    assert_eq!(
        titles.map(file_stem_for),
        [
            "act-1-why",
            "index",
            "zoës-day",
            "नमस्ते",
            "con-storyworld",
            "lpt1-storyworld",
            "storyworld",
            "hidden"
        ]
    );
    assert!(file_stem_for(&"𐐨".repeat(500)).len() < 240);
}

#[test]
fn branches_that_edit_neighbouring_verbs_merge_cleanly() {
    let folder = tempdir().unwrap();
    let edited = |verbs: &[usize]| {
        let mut world = World::starter();
        for &index in verbs {
            let verb = Arc::make_mut(&mut world.verbs[index]);
            verb.name.push('!');
            verb.consequences.push("end_story()".into());
        }
        world
    };
    for (name, verbs) in [("ours", &[0][..]), ("base", &[]), ("theirs", &[1])] {
        file::save(&edited(verbs), &folder.path().join(name)).unwrap();
    }
    let mut git = Command::new("git");
    git.args(["merge-file", "ours", "base", "theirs"]).current_dir(&folder);
    assert!(git.status().expect("git is installed").success());
    assert_eq!(file::load(&folder.path().join("ours")).unwrap(), edited(&[0, 1]));
}
