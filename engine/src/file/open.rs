//! The one door by which a world of any kind comes in.

use std::path::Path;

use super::{FileError, Pictures, Release, from_bytes, limits, read};
use crate::World;

/// What a file holds, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An author's own file: `.ron`, or any name that means nothing else.
    Source,
    /// A `.storyworld`, for players.
    Storyworld,
    /// An `.html` page, for players.
    Page,
}

impl FileKind {
    pub fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("storyworld") => Self::Storyworld,
            Some("html" | "htm") => Self::Page,
            _ => Self::Source,
        }
    }
}

/// A world, fresh from a file.
#[derive(Clone, Debug)]
pub struct Opened {
    pub world: World,
    pub pictures: Pictures,
    /// The text of the file, if that is a source, which saving may replace.
    pub source: Option<String>,
}

/// Reads a world from a file of any kind.
pub fn open(path: &Path) -> Result<Opened, FileError> {
    match FileKind::of(path) {
        FileKind::Source => {
            let bytes = read(path, limits::WORLD_BYTES)?;
            let world = from_bytes(&bytes)
                .map_err(|cause| FileError::Content { path: path.into(), cause })?;
            let source = String::from_utf8(bytes).ok();
            Ok(Opened { world, pictures: Pictures::beside(path), source })
        }
        FileKind::Storyworld => {
            let Release { world, pictures } =
                Release::from_storyworld(&read(path, limits::STORYWORLD_BYTES)?)
                    .map_err(|cause| FileError::Storyworld { path: path.into(), cause })?;
            Ok(Opened { world, pictures: Pictures::Packed(pictures.into()), source: None })
        }
        FileKind::Page => {
            let cause = std::io::Error::other("it is a web page. Open it in a browser to play it");
            Err(FileError::Read { path: path.into(), cause })
        }
    }
}
