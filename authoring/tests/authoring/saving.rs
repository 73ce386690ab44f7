//! Writing a file never harms what was there.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, thread};

use greenroom_authoring::disk::file_stem_for;
use greenroom_engine::file::{limits, to_ron};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::prelude::*;

/// Tells a copy of this test program where to save.
const SAVE_TO: &str = "GREENROOM_TEST_SAVE_TO";

fn draft(title: &str) -> World {
    World { title: title.into(), notes: title.repeat(10_000), ..World::default() }
}

/// A folder, and the file of the draft "old" in it.
fn old_draft() -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("world.ron");
    disk::save(&draft("old"), &path).unwrap();
    (folder, path)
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
            disk::write_atomically(path.as_ref(), text.as_bytes()).unwrap();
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
        return eprint!("{}", disk::save(&draft("newer"), path.as_ref()).unwrap_err());
    }
    let (folder, path) = old_draft();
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
    disk::save(&draft("old"), &link).unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&real), mode(&plain));

    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    disk::save(&draft("newer"), &link).unwrap();
    assert!(link.is_symlink());
    assert_eq!((mode(&real), file::open(&real).unwrap().world), (0o640, draft("newer")));

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    let refusal = disk::save(&draft("old"), &link).unwrap_err();
    assert!(refusal.to_string().ends_with("it is read-only"));
}

/// Saves over a file in a process of its own, and gives the error if there is one.
#[cfg(target_os = "linux")]
fn save_in_child(prepare: impl FnOnce(&mut Command) -> &mut Command, path: &Path) -> String {
    let mut command = Command::new("/proc/self/exe");
    let child = saver(prepare(&mut command), "saving::a_share_may_refuse_all_but_writing", path);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn a_share_may_refuse_all_but_writing() {
    if let Some(path) = env::var_os(SAVE_TO) {
        let new = Path::new(&path).with_file_name("new.ron");
        let saved = disk::save(&draft("newer"), path.as_ref());
        let created = saved.and_then(|_| disk::create(&draft("newer"), &new));
        return created.unwrap_or_else(|error| eprint!("{error}"));
    }
    // A library that makes these calls fail with the error in ERRNO.
    const SHARE: &str = r#"
        extern "C" { fn __errno_location() -> *mut i32; }
        macro_rules! refuse { ($($call:ident)*) => {$(
            #[no_mangle] unsafe extern "C" fn $call() -> i32 {
                let errno = std::env::var("ERRNO").unwrap().parse().unwrap();
                *__errno_location() = errno;
                -1
            }
        )*} }
        refuse!(fsync fchmod fchown);"#;
    let tools = tempdir().unwrap();
    fs::write(tools.path().join("share.rs"), SHARE).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--crate-type=cdylib", "--edition=2021", "-Awarnings", "share.rs"]);
    assert!(rustc.current_dir(&tools).status().unwrap().success());
    for errno in [libc::EINVAL, libc::ENOTSUP, libc::ENOSYS, libc::EPERM, libc::ENOTTY, libc::EIO] {
        let (folder, path) = old_draft();
        let permissions = fs::metadata(&path).unwrap().permissions();
        let share = tools.path().join("libshare.so");
        let said =
            save_in_child(|it| it.env("LD_PRELOAD", share).env("ERRNO", errno.to_string()), &path);
        let (title, files) = if errno == libc::EIO { ("old", 1) } else { ("newer", 2) };
        assert_eq!(said.is_empty(), errno != libc::EIO, "{errno}: {said}");
        assert_eq!(file::load(&path).unwrap().title, title);
        assert_eq!(fs::metadata(&path).unwrap().permissions(), permissions);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), files);
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_hard_links_and_attributes() {
    let folder = tempdir().unwrap();
    let [path, link] = ["a.ron", "b.ron"].map(|name| folder.path().join(name));
    disk::save(&draft("old"), &path).unwrap();
    // Not every file system has attributes.
    let tag = xattr::set(&path, "user.tag", b"red").ok().map(|()| b"red".to_vec());
    disk::save(&draft("the longest"), &path).unwrap();
    fs::hard_link(&path, &link).unwrap();
    disk::save(&draft("newer"), &path).unwrap();
    assert_eq!(file::load(&link).unwrap(), draft("newer"));
    assert_eq!(xattr::get(&path, "user.tag").ok().flatten(), tag);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn anothers_file_stays_hers_and_is_saved_only_with_her_permission() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;
    // The folder's mode, the file's mode, who saves, and whether she may.
    for (folder_mode, mode, user, may) in [
        (0o777, 0o640, 0, true),
        (0o777, 0o666, 4002, true),
        (0o755, 0o666, 4002, true),
        (0o777, 0o644, 4002, false),
    ] {
        let (folder, path) = old_draft();
        if chown(&path, Some(4001), Some(4003)).is_err() {
            return eprintln!("skipped: only root can give a file away");
        }
        fs::set_permissions(&folder, PermissionsExt::from_mode(folder_mode)).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        let said = save_in_child(|it| it.uid(user).gid(user), &path);
        assert_eq!(said.contains("world.ron: Permission denied"), !may, "{said}");
        assert_eq!(file::load(&path).unwrap().title, if may { "newer" } else { "old" });
        let file = fs::metadata(&path).unwrap();
        assert_eq!((file.uid(), file.gid(), file.mode() & 0o777), (4001, 4003, mode));
    }
}

#[test]
fn a_source_is_never_replaced_by_accident() {
    let folder = tempdir().unwrap();
    let [source, misnamed, export] =
        ["a.RON", "b.html", "c.html"].map(|name| folder.path().join(name));
    disk::create(&draft("old"), &source).unwrap();
    fs::copy(&source, &misnamed).unwrap();

    assert!(disk::create(&draft("newer"), &source).is_err());
    assert!(disk::write_export(&source, b"page").is_err());
    assert!(disk::write_export(&misnamed, b"page").is_err());
    let crowd = World { actors: (0..1001).map(|_| Arc::default()).collect(), ..World::default() };
    assert!(disk::save(&crowd, &source).is_err(), "it could not be opened again");
    for path in [&source, &misnamed] {
        assert_eq!(file::load(path).unwrap(), draft("old"));
    }

    disk::write_export(&export, b"page").unwrap();
    disk::write_export(&export, b"later page").unwrap();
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
    let stems = "act-1-why index zoës-day नमस्ते con-storyworld lpt1-storyworld storyworld hidden";
    assert_eq!(titles.map(file_stem_for).join(" "), stems);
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
        disk::save(&edited(verbs), &folder.path().join(name)).unwrap();
    }
    let mut git = Command::new("git");
    git.args(["merge-file", "ours", "base", "theirs"]).current_dir(&folder);
    assert!(git.status().expect("git is installed").success());
    assert_eq!(file::load(&folder.path().join("ours")).unwrap(), edited(&[0, 1]));
}

#[test]
fn an_export_never_takes_the_name_of_a_source() {
    let folder = tempdir().unwrap();
    for name in ["a.greenroom", "b.GREENROOM", "c.ron", "d.stw"] {
        let path = folder.path().join(name);
        assert!(disk::write_export(&path, b"page").is_err() && !path.exists(), "{name}");
    }
}

#[cfg(windows)]
#[test]
fn a_save_waits_for_a_scanner_to_let_go() {
    use std::os::windows::fs::OpenOptionsExt;

    let folder = tempdir().unwrap();
    let path = folder.path().join("world.greenroom");
    disk::save(&draft("old"), &path).unwrap();
    let scan = || fs::File::options().read(true).share_mode(1).open(&path).unwrap();
    let scanner = scan();
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(500));
        drop(scanner);
    });
    disk::write_atomically(&path, b"newer").unwrap();
    let _stuck_scanner = scan();
    assert!(disk::write_atomically(&path, b"newest").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"newer");
}
