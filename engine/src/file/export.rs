//! Writing a world out for players.

use std::path::Path;

use super::{FileError, FileKind, Pictures, Release, write_export};
use crate::World;

/// Writes a web page if the file is named like one, and otherwise a `.storyworld`.
pub fn export(world: &World, pictures: &Pictures, path: &Path) -> Result<(), FileError> {
    let release = Release::new(world, pictures);
    let bytes = match FileKind::of(path) {
        FileKind::Page => release.to_page().map(String::into_bytes),
        _ => release.to_storyworld(),
    };
    write_export(path, &bytes.map_err(|cause| FileError::Storyworld { path: path.into(), cause })?)
}
