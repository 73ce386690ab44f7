//! Files that were once written must open for ever. Add to `tests/fixtures/`, and never change it.

use std::path::PathBuf;

use crate::prelude::*;

/// The folder of each format so far.
fn formats() -> impl Iterator<Item = PathBuf> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    (1..=FORMAT).map(move |format| fixtures.join(format!("format-{format}")))
}

#[test]
fn worlds_and_exports_of_every_format_open_and_resume_their_saves() {
    for folder in formats() {
        let save = Save::from_json(&fs::read(folder.join("save.json")).unwrap()).unwrap();
        for name in ["world.ron", "world.storyworld"] {
            let file::Opened { world, assets, .. } = file::open(&folder.join(name)).unwrap();
            assert_eq!((world.assets().count(), assets.warnings(&world).count()), (1, 0));
            let program = Program::new(world);
            assert!(!program.has_errors(), "{name}: {:?}", program.problems());
            // Moving a field's declaration changes every world's fingerprint, and must do no more.
            let views = [save.version.clone(), "fields reordered".into()].map(|version| {
                let mut game = Playthrough::resume(program.clone(), version, &save).unwrap();
                assert_eq!((game.notice(), &game.save().choices), (None, &save.choices));
                let resumed = game.view();
                game.act(Action::Pick(0));
                [resumed, game.view()]
            });
            assert_eq!(views[0], views[1]);
        }
    }
}
