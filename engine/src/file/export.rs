//! Writing a world out for players.

use std::collections::HashSet;
use std::path::Path;

use super::{FileError, FileKind, PictureError, Pictures, Release, StoryworldError, write_export};
use crate::World;

/// Writes a web page if the file is named like one, and otherwise a `.storyworld`.
pub fn export(world: &World, pictures: &Pictures, path: &Path) -> Result<(), FileError> {
    let release = Release::new(world, pictures);
    let bytes = match (damaged_picture(world, pictures, &release), FileKind::of(path)) {
        (Some(name), _) => {
            Err(StoryworldError::Picture { name: name.into(), cause: PictureError::Damaged })
        }
        (None, FileKind::Page) => release.to_page().map(String::into_bytes),
        (None, _) => release.to_storyworld(),
    };
    write_export(path, &bytes.map_err(|cause| FileError::Storyworld { path: path.into(), cause })?)
}

/// A picture that a release has left out, though no warning has told the author of it.
fn damaged_picture<'w>(world: &'w World, source: &Pictures, release: &Release) -> Option<&'w str> {
    let kept: HashSet<_> = release.world.pictures().map(|(item, _)| item).collect();
    let left_out = world.pictures().filter(|(item, _)| !kept.contains(item));
    left_out.map(|(_, name)| name).find(|name| source.get(name).is_ok())
}
