//! Writing a world out for players.

mod page;
mod storyworld;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use greenroom_engine::file::{Asset, AssetError, Assets, FileError, FileKind};
use greenroom_engine::world::{AssetKind, World};
use indexmap::IndexSet;
use rayon::prelude::*;

pub(crate) use page::escaped;

use crate::assets::{self, PictureSize};
use crate::disk::write_export;

/// What every export holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Release {
    pub world: World,
    /// By the names that `world` uses, which say nothing of the author's own files.
    pub assets: BTreeMap<String, Asset>,
    pub left_out: Vec<LeftOut>,
}

/// A picture, a sound or a font that an export could not take.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    pub kind: AssetKind,
    pub name: String,
    pub cause: AssetError,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(to, "The {} “{}” was left out: it {}.", self.kind.noun(), self.name, self.cause)
    }
}

impl Release {
    /// Leaves out what is for the author alone, file names, and assets that cannot be used.
    pub fn new(world: &World, assets: &Assets) -> Self {
        Self::with_pictures(world, assets, PictureSize::Original)
    }

    fn with_pictures(world: &World, source: &Assets, size: PictureSize) -> Self {
        let named = IndexSet::<_>::from_iter(world.assets().map(|it| (it.kind, it.name)));
        let named = Vec::from_iter(named);
        let prepare =
            |&(kind, name): &(_, &str)| assets::for_players(&source.get(kind, name)?, size);
        let prepared: Vec<_> = named.par_iter().map(prepare).collect();
        let (mut assets, mut new_names, mut left_out) =
            (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for ((kind, name), prepared) in named.into_iter().zip(prepared) {
            match prepared {
                Ok(asset) => {
                    let new_name = name_by_content(&asset);
                    new_names.insert((kind, name.to_owned()), new_name.clone());
                    assets.insert(new_name, asset);
                }
                Err(cause) => left_out.push(LeftOut { kind, name: name.into(), cause }),
            }
        }
        let world = world.for_players(|kind, name| new_names.get(&(kind, name.into())).cloned());
        Self { world, assets, left_out }
    }

    fn asset_bytes(&self) -> usize {
        self.assets.values().map(|asset| asset.bytes.len()).sum()
    }
}

/// A save holds the names in a conversation's tags, so a later export must not give one of them to
/// another file.
fn name_by_content(asset: &Asset) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(&asset.bytes);
    format!("{}s/{:08x}{:x}.{}", asset.kind.noun(), crc.sum(), asset.bytes.len(), asset.format)
}

/// Writes a web page if the file is named like one, and otherwise a `.storyworld`.
/// Returns what it had to leave out.
pub fn export(world: &World, assets: &Assets, path: &Path) -> Result<Vec<LeftOut>, FileError> {
    let is_page = FileKind::of(path) == FileKind::Page;
    let size = if is_page { PictureSize::ForPage } else { PictureSize::Original };
    let release = Release::with_pictures(world, assets, size);
    let bytes = match is_page {
        true => release.to_page().map(String::into_bytes),
        false => release.to_storyworld(),
    };
    let bytes = bytes.map_err(|cause| FileError::Storyworld { path: path.into(), cause })?;
    write_export(path, &bytes)?;
    Ok(release.left_out)
}
