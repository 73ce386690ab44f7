//! Opening a world from any kind of file.

mod storyworld;

use std::io;
use std::path::{Path, PathBuf};

pub use storyworld::{STORYWORLD_TEXT, StoryworldError, from_storyworld};

pub use crate::assets::{Asset, AssetError, Assets, inner_path};
use crate::disk::read_limited;
pub use crate::format::{LineIndex, ReadError, from_bytes, from_ron, limits, readable_ron, to_ron};
#[doc(hidden)]
pub use crate::format::{from_json, patch_texts};
#[cfg(feature = "import")]
use crate::import::{self, ImportError, Imported, Report};
use crate::player::{Save, SaveError};
use crate::world::World;

/// What a file holds, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An author's own file: `.greenroom`, `.ron`, or any name that means nothing else.
    Source,
    /// A `.stw`, which is imported and never written.
    Storytron,
    /// A `.storyworld`, for players.
    Storyworld,
    /// An `.html` page, for players.
    Page,
}

impl FileKind {
    /// The kind that a path's extension names.
    pub fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("stw") => Self::Storytron,
            Some("storyworld") => Self::Storyworld,
            Some("html" | "htm") => Self::Page,
            _ => Self::Source,
        }
    }
}

/// A world, fresh from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// What the file holds.
    pub world: World,
    /// Where its pictures are.
    pub assets: Assets,
    /// The text of the file, if that is a source, which saving may replace.
    pub source: Option<String>,
    /// What importing it changed, if it is Storytron's.
    #[cfg(feature = "import")]
    pub report: Option<Report>,
}

impl Opened {
    fn new(world: World, assets: Assets) -> Self {
        Self {
            world,
            assets,
            source: None,
            #[cfg(feature = "import")]
            report: None,
        }
    }
}

/// Reads a world from a file of any kind.
pub fn open(path: &Path) -> Result<Opened, FileError> {
    match FileKind::of(path) {
        FileKind::Source => {
            let bytes = read(path, limits::WORLD_BYTES)?;
            let world = parse(path, &bytes)?;
            let source = String::from_utf8(bytes).ok();
            Ok(Opened { source, ..Opened::new(world, Assets::beside(path)) })
        }
        FileKind::Storytron => open_storytron(path),
        FileKind::Storyworld => from_storyworld(&read(path, limits::STORYWORLD_BYTES)?)
            .map_err(|cause| FileError::Storyworld { path: path.into(), cause }),
        FileKind::Page => {
            let cause = io::Error::other("it is a web page. Open it in a browser to play it");
            Err(FileError::Read { path: path.into(), cause })
        }
    }
}

#[cfg(feature = "import")]
fn open_storytron(path: &Path) -> Result<Opened, FileError> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let assets = Assets::beside(path);
    let Imported { world, report } =
        import::import(&read(path, limits::WORLD_BYTES)?, &name, &assets)
            .map_err(|cause| FileError::Import { path: path.into(), cause })?;
    Ok(Opened { world, assets, source: None, report: Some(report) })
}

#[cfg(not(feature = "import"))]
fn open_storytron(path: &Path) -> Result<Opened, FileError> {
    let cause = io::Error::other("this program was built without the Storytron importer");
    Err(FileError::Read { path: path.into(), cause })
}

/// Reads a world's source. For a file of any kind, see [`open`].
pub fn load(path: &Path) -> Result<World, FileError> {
    parse(path, &read(path, limits::WORLD_BYTES)?)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<World, FileError> {
    from_bytes(bytes).map_err(|cause| FileError::Content { path: path.into(), cause })
}

/// Why a file could not be read or written, in words for its author.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum FileError {
    #[error("Cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("Cannot write {path}: {cause}")]
    Write { path: PathBuf, cause: io::Error },
    #[error("{path}, {cause}")]
    Content { path: PathBuf, cause: ReadError },
    #[error("Cannot import {path}: {cause}")]
    #[cfg(feature = "import")]
    Import { path: PathBuf, cause: ImportError },
    #[error("{path}: {cause}")]
    Storyworld { path: PathBuf, cause: StoryworldError },
}

impl Save {
    /// Reads a player's save. The outer error is the file's, and the inner one its content's.
    pub fn read(path: &Path) -> Result<Result<Self, SaveError>, FileError> {
        match read(path, Self::LIMIT) {
            Err(FileError::Read { cause, .. }) if cause.kind() == io::ErrorKind::FileTooLarge => {
                Ok(Err(SaveError::Oversized))
            }
            bytes => Ok(Self::from_json(&bytes?)),
        }
    }
}

/// A file's bytes, unless there are more than `limit`.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    read_limited(path, limit).map_err(|cause| FileError::Read { path: path.into(), cause })
}
