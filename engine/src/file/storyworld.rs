//! The `.storyworld`: a zip archive of `world.ron` and the assets that it names.

use std::collections::BTreeMap;
use std::io::Cursor;

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Asset, AssetError, Assets, Opened, ReadError, from_bytes, limits};
use crate::disk::read_up_to;
use crate::world::AssetRef;

/// The name, within the archive, of the world's text.
pub const STORYWORLD_TEXT: &str = "world.ron";

/// Why a `.storyworld` cannot be made or opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum StoryworldError {
    #[error("it is damaged, or is not a storyworld ({0}). Ask for a new copy")]
    Damaged(#[from] ZipError),
    #[error("it is a zip archive, but has no {STORYWORLD_TEXT} outside its folders")]
    NoWorld,
    #[error("a storyworld is limited to {}", limits::megabytes(limits::STORYWORLD_BYTES))]
    TooLarge,
    #[error("a storyworld is limited to {} pictures and sounds", limits::ASSETS)]
    TooManyAssets,
    #[error("a web page cannot hold a number that is NaN or infinite, and the world has one")]
    NotFinite,
    #[error("{name} cannot be unpacked: {cause}")]
    Part { name: String, cause: std::io::Error },
    #[error("{name} {cause}")]
    Asset { name: String, cause: AssetError },
    #[error("{STORYWORLD_TEXT}, {0}")]
    World(#[from] ReadError),
}

/// Reads a `.storyworld`, wholly in memory: no name in it is ever used as a path.
pub fn from_storyworld(bytes: &[u8]) -> Result<Opened, StoryworldError> {
    // Opening an archive loads its whole directory, so its entries are counted first.
    let entries = bytes.windows(4).filter(|mark| mark == b"PK\x01\x02");
    if entries.count() > limits::ASSETS + 1 {
        return Err(StoryworldError::TooManyAssets);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    archive.index_for_name(STORYWORLD_TEXT).ok_or(StoryworldError::NoWorld)?;
    let mut room = limits::STORYWORLD_BYTES;
    let world =
        from_bytes(&unpack(&mut archive, STORYWORLD_TEXT, limits::WORLD_BYTES, &mut room)?)?;
    let mut assets = BTreeMap::new();
    for AssetRef { kind, name, .. } in world.assets() {
        if archive.index_for_name(name).is_some() && !assets.contains_key(name) {
            let bytes = unpack(&mut archive, name, limits::ASSET_BYTES, &mut room)?;
            let asset = Asset::new(kind, bytes)
                .map_err(|cause| StoryworldError::Asset { name: name.into(), cause })?;
            assets.insert(name.to_owned(), asset);
        }
    }
    Ok(Opened::new(world, Assets::packed(assets)))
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
