//! Writing a world and its pictures, unless something else has changed the file meanwhile.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use greenroom_authoring::assets::copy_beside;
use greenroom_authoring::disk;
use greenroom_engine::World;
use greenroom_engine::file::{self, Assets, FileError, limits};

use super::Revision;
use super::persistence::Fingerprint;
use super::versions::Versions;
use super::watch::ExternalChange;
use crate::task::Task;

pub(crate) struct PendingSave {
    pub document: Revision,
    pub world: Arc<World>,
    pub path: PathBuf,
}

pub(crate) type SaveTask = Task<Result<SaveOutcome, FileError>>;

pub(crate) enum SaveOutcome {
    Saved {
        fingerprint: Fingerprint,
        /// Whether the file's previous text is among its earlier versions.
        kept: io::Result<()>,
        /// Where the pictures are from now on.
        assets: Assets,
        /// Why each picture that could not be copied to a new folder was not.
        not_copied: Vec<String>,
    },
    /// Nothing was written, because another program has changed the file.
    Changed(ExternalChange),
}

pub(crate) fn save(
    world: &World,
    history: &[Arc<World>],
    assets: &Assets,
    path: &Path,
    expected: Option<Fingerprint>,
    versions: Option<Versions>,
) -> Result<SaveOutcome, FileError> {
    let _lock = versions.as_ref().map(Versions::lock);
    let mut kept = Ok(());
    if path.exists() {
        let old = file::read(path, limits::WORLD_BYTES)?;
        if expected.is_some_and(|expected| expected != Fingerprint::of(&old)) {
            return Ok(SaveOutcome::Changed(ExternalChange::new(old)));
        }
        let modified = fs::metadata(path).and_then(|old| old.modified());
        let time = modified.unwrap_or_else(|_| SystemTime::now());
        kept = versions.map_or(Ok(()), |versions| versions.keep(&old, time));
    }
    let mut beside = Assets::beside(path);
    let mut not_copied = Vec::new();
    if beside.folder != assets.folder {
        copy_beside(assets, world, path)?;
        not_copied.extend(beside.warnings(world).map(|problem| problem.message));
        // Undo can bring back a picture that the new folder lacks.
        let names = history.iter().flat_map(|world| world.assets());
        let used = asset_names(world);
        let unused: BTreeSet<_> =
            names.filter(|it| !used.contains(it.name)).map(|it| (it.kind, it.name)).collect();
        let read = |(kind, name): (_, &str)| Some((name.into(), assets.get(kind, name).ok()?));
        beside.in_memory = Arc::new(unused.into_iter().filter_map(read).collect());
    } else if !assets.in_memory.is_empty() {
        copy_beside(&Assets { folder: None, ..assets.clone() }, world, path)?;
        let (used, mut unused) = (asset_names(world), (*assets.in_memory).clone());
        unused.retain(|name, _| !used.contains(name.as_str()));
        beside.in_memory = unused.into();
    }
    let fingerprint = Fingerprint::of(disk::save(world, path)?.as_bytes());
    Ok(SaveOutcome::Saved { fingerprint, kept, assets: beside, not_copied })
}

/// Where a world's file is now, if a folder that holds it has been renamed: the one file with the
/// same text and, but for that folder's name, the same path.
pub(crate) fn after_folder_rename(file: &Path, fingerprint: Fingerprint) -> Option<PathBuf> {
    let gone = file.ancestors().skip(1).take_while(|folder| !folder.exists()).last()?;
    let inner = file.strip_prefix(gone).ok()?;
    let siblings = fs::read_dir(gone.parent()?).ok()?.flatten();
    let mut found = siblings.map(|folder| folder.path().join(inner)).filter(|path| {
        file::read(path, limits::WORLD_BYTES).is_ok_and(|it| Fingerprint::of(&it) == fingerprint)
    });
    found.next().filter(|_| found.next().is_none())
}

fn asset_names(world: &World) -> BTreeSet<&str> {
    world.assets().map(|it| it.name).collect()
}
