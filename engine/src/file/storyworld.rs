//! The `.storyworld`: a zip archive of `world.ron` and the pictures that it names.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::disk::read_up_to;
use super::{Picture, PictureError, ReadError, Release, from_bytes, limits};

const WORLD: &str = "world.ron";

/// Why a `.storyworld` cannot be made or opened.
#[derive(Debug, thiserror::Error)]
pub enum StoryworldError {
    #[error("it is damaged, or is not a storyworld ({0}). Ask for a new copy")]
    Damaged(#[from] ZipError),
    #[error("a storyworld is limited to {}", limits::megabytes(limits::STORYWORLD_BYTES))]
    TooLarge,
    #[error("a storyworld is limited to {} pictures", limits::PICTURES)]
    TooManyPictures,
    #[error("{name} cannot be unpacked: {cause}")]
    Part { name: String, cause: std::io::Error },
    #[error("the picture {name} {cause}")]
    Picture { name: String, cause: PictureError },
    #[error("{WORLD}, {0}")]
    World(#[from] ReadError),
}

impl Release {
    /// The bytes of a `.storyworld`. The same world always gives the same bytes.
    pub fn to_storyworld(&self) -> Result<Vec<u8>, StoryworldError> {
        let text = super::read::readable_ron(&self.world)?;
        let pictures: usize = self.pictures.values().map(|picture| picture.bytes.len()).sum();
        let bytes = self.pack(&text)?;
        if bytes.len().max(text.len() + pictures) > limits::STORYWORLD_BYTES {
            return Err(StoryworldError::TooLarge);
        }
        Ok(bytes)
    }

    fn pack(&self, text: &str) -> ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default();
        archive.start_file(WORLD, options.compression_method(CompressionMethod::Deflated))?;
        archive.write_all(text.as_bytes())?;
        for (name, picture) in &self.pictures {
            archive.start_file(name, options.compression_method(CompressionMethod::Stored))?;
            archive.write_all(&picture.bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }

    /// Reads a `.storyworld`, wholly in memory: no name in it is ever used as a path.
    pub fn from_storyworld(bytes: &[u8]) -> Result<Self, StoryworldError> {
        // Opening an archive loads its whole directory, so its entries are counted first.
        let entries = bytes.windows(4).filter(|mark| mark == b"PK\x01\x02");
        if entries.count() > limits::PICTURES + 1 {
            return Err(StoryworldError::TooManyPictures);
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        let mut room = limits::STORYWORLD_BYTES;
        let world = from_bytes(&unpack(&mut archive, WORLD, limits::WORLD_BYTES, &mut room)?)?;
        let mut pictures = BTreeMap::new();
        for (_, name) in world.pictures() {
            if archive.index_for_name(name).is_some() && !pictures.contains_key(name) {
                let bytes = unpack(&mut archive, name, limits::PICTURE_BYTES, &mut room)?;
                let picture = Picture::new(bytes)
                    .map_err(|cause| StoryworldError::Picture { name: name.into(), cause })?;
                pictures.insert(name.to_owned(), picture);
            }
        }
        Ok(Self { world, pictures })
    }
}

/// Unpacks one part, and takes its size from the room that is left for all of them.
fn unpack(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    name: &str,
    limit: usize,
    room: &mut usize,
) -> Result<Vec<u8>, StoryworldError> {
    let part = archive.by_name(name)?;
    let stated = part.size();
    let bytes = read_up_to(part, stated, limit)
        .map_err(|cause| StoryworldError::Part { name: name.into(), cause })?;
    *room = room.checked_sub(bytes.len()).ok_or(StoryworldError::TooLarge)?;
    Ok(bytes)
}
