//! Worlds on disk.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{ReadError, from_ron, to_ron};
use crate::World;

/// Why a file could not be read or written, in words for its author.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("Cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("Cannot write {path}: {cause}")]
    Write { path: PathBuf, cause: io::Error },
    #[error("{path}, {cause}")]
    Content { path: PathBuf, cause: ReadError },
}

/// Reads a world file.
pub fn load(path: &Path) -> Result<World, FileError> {
    let text =
        fs::read_to_string(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    from_ron(&text).map_err(|cause| FileError::Content { path: path.into(), cause })
}

/// Writes a world file, atomically.
pub fn save(world: &World, path: &Path) -> Result<(), FileError> {
    write_atomically(path, to_ron(world).as_bytes())
}

/// Leaves the old file or the new one, whole, whatever happens meanwhile.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let mut draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        draft.write_all(bytes)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    write().map_err(|cause| FileError::Write { path: path.into(), cause })
}
