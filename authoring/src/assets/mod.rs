//! Copying a world's pictures, sounds and font, and cleaning them for players.

mod decode;
mod font;
mod picture;
mod picture_metadata;
mod sound;

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use greenroom_engine::World;
use greenroom_engine::disk::{folder_of, home_of};
use greenroom_engine::file::{Asset, AssetError, Assets, FileError, inner_path};
use greenroom_engine::world::AssetKind;

use crate::disk::{create_file, writing};

pub use decode::pixels;
pub(crate) use decode::upright_size;
pub use font::unpacked_font;
pub use picture::PictureSize;

/// An asset as an export holds it: checked for damage, and with no metadata.
pub fn for_players(asset: &Asset, size: PictureSize) -> Result<Asset, AssetError> {
    match asset.kind {
        AssetKind::Picture => picture::for_players(asset, size),
        AssetKind::Sound => {
            Asset::new(asset.kind, sound::for_players(asset).ok_or(AssetError::Damaged)?)
        }
        AssetKind::Font if unpacked_font(asset).is_some() => Ok(asset.clone()),
        AssetKind::Font => Err(AssetError::Damaged),
    }
}

/// Copies a world's assets to lie beside a file, under the same names. See [`put_beside`].
pub fn copy_beside(source: &Assets, world: &World, world_file: &Path) -> Result<(), FileError> {
    let found = world.assets().filter_map(|it| Some((it.name, source.get(it.kind, it.name).ok()?)));
    put_beside(found, world_file)
}

/// Writes assets beside a file.
///
/// It replaces nothing: if a different file has one of the names, it fails before writing any.
pub fn put_beside<'n>(
    assets: impl IntoIterator<Item = (&'n str, Asset)>,
    world_file: &Path,
) -> Result<(), FileError> {
    let home = home_of(world_file);
    let there = Assets::beside(world_file);
    let mut copies = BTreeMap::new();
    for (name, asset) in assets {
        let Ok(inner) = inner_path(name) else { continue };
        let target = home.join(inner);
        match there.get(asset.kind, name) {
            Ok(existing) if existing == asset => {}
            Err(AssetError::Missing) => drop(copies.insert(target, asset)),
            _ => writing(&target, || Err(io::Error::other("a different file has that name")))?,
        }
    }
    for (target, asset) in copies {
        writing(&target, || make_folder_within(&home, folder_of(&target)))?;
        create_file(&target, &asset.bytes)?;
    }
    Ok(())
}

/// Creates a folder, unless a symbolic link would put it outside `home`.
fn make_folder_within(home: &Path, folder: &Path) -> io::Result<()> {
    let nearest = folder.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    let home = home.canonicalize()?;
    if !nearest.is_some_and(|nearest| nearest.starts_with(home)) {
        return Err(io::Error::other("it lies outside the world's folder"));
    }
    fs::create_dir_all(folder)
}
