//! What an export holds, and which pictures a world can reach.

use std::io::{Cursor, Write};

use greenroom_authoring::assets;
use greenroom_authoring::assets::pixels;
use greenroom_authoring::export::Release;
use greenroom_engine::file::{
    AssetError, Assets, Opened, StoryworldError, from_ron, from_storyworld, limits, to_ron,
};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::prelude::*;

fn gif(width: u16) -> Vec<u8> {
    let rest = b"\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    [&b"GIF89a"[..], &width.to_le_bytes(), rest].concat()
}

fn put(folder: &Path, name: &str, bytes: &[u8]) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn portraits(names: &[&str]) -> World {
    let actor =
        |name: &&str| Arc::new(Actor { picture: Some(name.to_string()), ..Actor::default() });
    World { actors: names.iter().map(actor).collect(), ..World::default() }
}

fn unpack(bytes: &[u8]) -> Result<Release, StoryworldError> {
    let Opened { world, assets, .. } = from_storyworld(bytes)?;
    Ok(Release { world, assets: (*assets.in_memory).clone(), left_out: Vec::new() })
}

#[test]
fn an_export_holds_nothing_private() {
    let option = r#"Option(notes: "secret", only_if: "true // secret", inclination: "// secret\n1",
        cause: "// secret", words: {"a": Is("me // secret"),
        "b": Choose(among: "// secret", acceptable: "// secret", desirable: "// secret")})"#;
    let role = format!(
        r#"Role(notes: "secret", assume_if: "// secret", feels: ["// secret"], options: [{option}])"#
    );
    let world = from_ron(&format!(
        r#"World( // secret
            notes: "secret", fate: (notes: "secret"), traits: [(notes: "secret")],
            actors: [(notes: "secret", picture: "/home/secret/a.png")],
            scenes: [(name: "secret")], stages: [(notes: "secret")], props: [(notes: "secret")],
            variables: [(notes: "secret", initial: "\"https://kept\" // secret")],
            functions: [(notes: "secret", body: "// secret")],
            audiences: [(notes: "secret", only_if: "// secret", witness_if: "// secret")],
            verbs: [(notes: "secret", text: "See http://kept", abort_if: "// secret",
                consequences: ["// secret"], expected: ["// secret"], roles: [{role}])],
            habits: [(role: {role})], shared_roles: {{"a": {role}}}, shared_options: {{"a": {option}}},
        )"#
    ));
    let text = to_ron(&Release::new(&world.unwrap(), &Assets::default()).world);
    assert!(!text.contains("secret"), "{text}");
    assert_eq!(text.matches("://kept").count(), 2);
}

#[test]
fn a_storyworld_carries_its_pictures_under_new_names() {
    let folder = tempdir().unwrap();
    put(folder.path(), "cast/the killer.gif", &gif(1));
    let world = portraits(&["cast/the killer.gif", "lost.png", "cast/the killer.gif"]);
    let release = Release::new(&world, &Assets::beside(&folder.path().join("a.ron")));
    let opened = unpack(&release.to_storyworld().unwrap()).unwrap();
    assert_eq!((&opened.world, &opened.assets), (&release.world, &release.assets));
    let left_out = release.left_out[0].to_string();
    assert_eq!(left_out, "The picture “lost.png” was left out: it is missing.");
    let names: Vec<_> = opened.world.assets().map(|it| (it.place.item.index, it.name)).collect();
    let name = names[0].1;
    assert!(names == [(0, name), (2, name)] && !name.contains("killer"), "{names:?}");
    let original = greenroom_engine::file::Asset::new(AssetKind::Picture, gif(1)).unwrap();
    assert_eq!(pixels(&opened.assets[name]), pixels(&original));
}

#[test]
fn only_real_images_inside_the_folder_are_read() {
    let root = tempdir().unwrap();
    put(root.path(), "private.gif", &gif(1));
    put(root.path(), "world/art/Zoe\u{308}.gif", &gif(1));
    put(root.path(), "world/diary.png", b"Dear diary, this is no picture.");
    put(root.path(), "world/vast.gif", &gif(8193));
    let assets = Assets::beside(&root.path().join("world/world.ron"));
    let fault = |name: &str| assets.get(AssetKind::Picture, name).err();

    assert_eq!(fault("./art\\Zoë.gif"), None);
    assert_eq!(fault("lost.png"), Some(AssetError::Missing));
    assert_eq!(fault("diary.png"), Some(AssetError::WrongFormat(AssetKind::Picture)));
    assert_eq!(fault("art"), Some(AssetError::WrongFormat(AssetKind::Picture)));
    assert_eq!(fault("vast.gif"), Some(AssetError::TooManyPixels));
    let absolute = root.path().join("private.gif");
    for name in
        ["../private.gif", "art\\..\\..\\private.gif", "C:private.gif", absolute.to_str().unwrap()]
    {
        assert_eq!(fault(name), Some(AssetError::Outside), "{name}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(root.path(), root.path().join("world/link")).unwrap();
        assert_eq!(fault("link/private.gif"), Some(AssetError::Outside));
    }
}

#[test]
fn pictures_are_copied_along_and_replace_nothing() {
    let [old, new, taken] = [(); 3].map(|()| tempdir().unwrap());
    put(old.path(), "art/a.gif", &gif(1));
    put(taken.path(), "art/a.gif", &gif(2));
    let world = portraits(&["art/a.gif", "lost.png", "../outside.gif"]);
    let copy = |to: &Path| {
        assets::copy_beside(&Assets::beside(&old.path().join("a.ron")), &world, &to.join("a.ron"))
    };

    copy(new.path()).unwrap();
    copy(new.path()).unwrap();
    assert_eq!(fs::read(new.path().join("art/a.gif")).unwrap(), gif(1));
    let refusal = copy(taken.path()).unwrap_err().to_string();
    assert!(refusal.ends_with("a different file has that name"));
    assert_eq!(fs::read(taken.path().join("art/a.gif")).unwrap(), gif(2));
    #[cfg(unix)]
    {
        let [linked, elsewhere] = [(); 2].map(|()| tempdir().unwrap());
        std::os::unix::fs::symlink(&elsewhere, linked.path().join("art")).unwrap();
        assert!(copy(linked.path()).is_err());
        assert_eq!(fs::read_dir(&elsewhere).unwrap().count(), 0);
    }
}

#[test]
fn a_damaged_storyworld_is_refused_and_never_misread() {
    let release = Release::new(&World::starter(), &Assets::default());
    let bytes = release.to_storyworld().unwrap();
    for index in 0..bytes.len() {
        assert!(unpack(&bytes[..index]).is_err());
        let mut damaged = bytes.clone();
        damaged[index] ^= 0x10;
        assert!(unpack(&damaged).ok().is_none_or(|opened| opened == release));
    }
}

#[test]
fn a_storyworld_that_unpacks_past_a_limit_is_refused() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("world.ron", SimpleFileOptions::default()).unwrap();
    archive.write_all(to_ron(&portraits(&["a.gif"])).as_bytes()).unwrap();
    archive.start_file("a.gif", SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    archive.write_all(&vec![0; limits::ASSET_BYTES + 1]).unwrap();
    let refusal = unpack(&archive.finish().unwrap().into_inner()).unwrap_err().to_string();
    assert_eq!(refusal, "a.gif cannot be unpacked: it is larger than the limit of 20 MB");
}

#[test]
fn an_export_that_was_zipped_again_inside_a_folder_is_refused_with_the_cause() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("story/world.ron", SimpleFileOptions::default()).unwrap();
    let refusal = unpack(&archive.finish().unwrap().into_inner()).unwrap_err().to_string();
    assert_eq!(refusal, "it is a zip archive, but has no world.ron outside its folders");
}
