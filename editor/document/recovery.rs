//! A copy of each editor's unsaved work, which outlives a crash.
//!
//! Each editor autosaves to a directory that it holds a file lock on. The system releases the lock
//! when the process ends, so a directory that can be locked was left by a crash.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use greenroom_authoring::{assets, disk};
use greenroom_engine::World;
use greenroom_engine::file::{self, Assets};
use serde::{Deserialize, Serialize};

use super::Revision;
use super::persistence::Fingerprint;

const MIN_INTERVAL: Duration = Duration::from_secs(1);
/// Writes are at least this many times their own duration apart, to limit their CPU use.
const INTERVAL_FACTOR: u32 = 4;
const RECOVERY: &str = "recovery";

/// Where some unsaved work came from.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct CopyOrigin {
    pub name: String,
    pub file: Option<PathBuf>,
    /// The hash of that file when editing began.
    pub fingerprint: Option<Fingerprint>,
}

pub(crate) struct RecoveryCopy {
    pub document: Revision,
    pub origin: CopyOrigin,
    pub world: Arc<World>,
    pub assets: Assets,
}

pub(crate) struct RecoveryDir {
    folder: PathBuf,
    lock: File,
}

impl RecoveryDir {
    fn create(data_dir: &Path) -> io::Result<Self> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let folder = data_dir.join(RECOVERY).join(format!("{now}-{}", std::process::id()));
        create_private_folder(&folder)?;
        Self::lock(folder)
    }

    fn lock(folder: PathBuf) -> io::Result<Self> {
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    /// The directories left by editors that crashed, newest first.
    pub fn abandoned(data_dir: &Path) -> Vec<Self> {
        let entries = fs::read_dir(data_dir.join(RECOVERY)).into_iter().flatten().flatten();
        let used = entries.map(|entry| entry.path()).filter(|folder| world_file(folder).exists());
        let mut dirs: Vec<_> = used.filter_map(|folder| Self::lock(folder).ok()).collect();
        dirs.sort_by_cached_key(|dir| std::cmp::Reverse(dir.time()));
        dirs
    }

    pub fn world_file(&self) -> PathBuf {
        world_file(&self.folder)
    }

    pub fn time(&self) -> SystemTime {
        fs::metadata(self.world_file()).and_then(|file| file.modified()).unwrap_or(UNIX_EPOCH)
    }

    /// If this is missing or damaged, the work is recovered as a world with no file.
    pub fn origin(&self) -> CopyOrigin {
        let text = fs::read(self.folder.join("origin.json")).unwrap_or_default();
        serde_json::from_slice(&text).unwrap_or_default()
    }

    fn write(
        &self,
        work: &RecoveryCopy,
        earlier: Option<&RecoveryCopy>,
    ) -> Result<(), file::FileError> {
        if earlier.is_none_or(|earlier| earlier.origin != work.origin) {
            let origin = serde_json::to_vec(&work.origin).unwrap_or_default();
            disk::write_atomically(&self.folder.join("origin.json"), &origin)?;
        }
        disk::save(&work.world, &self.world_file())?;
        let are_copied =
            earlier.is_some_and(|earlier| earlier.world.assets().eq(work.world.assets()));
        if !are_copied {
            // Pictures that lie beside the world's own file are safe already.
            let folder = work.assets.folder.clone().filter(|_| work.origin.file.is_none());
            let unsaved = Assets { folder, ..work.assets.clone() };
            assets::copy_beside(&unsaved, &work.world, &self.world_file())?;
        }
        Ok(())
    }

    /// Errors are ignored: at worst the work is offered for recovery again.
    pub fn remove(self) {
        let _ = fs::remove_file(self.world_file());
        drop(self.lock);
        let _ = fs::remove_dir_all(self.folder);
    }
}

fn world_file(folder: &Path) -> PathBuf {
    folder.join("world.ron")
}

/// Readable only by its owner, as the original world may be private.
pub(crate) fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// The snapshot to write, or none if all is saved, and a directory to delete after that.
type AutosaveRequest = (Option<RecoveryCopy>, Option<RecoveryDir>);

/// The autosave thread. Dropping this waits for its last write.
pub(crate) struct AutosaveWorker {
    /// The revision and origin of the last snapshot sent.
    pub last_sent: Option<(Revision, CopyOrigin)>,
    pub failures: mpsc::Receiver<io::Error>,
    running: Option<(mpsc::Sender<AutosaveRequest>, JoinHandle<()>)>,
}

impl AutosaveWorker {
    pub fn start(ctx: &egui::Context, data_dir: PathBuf) -> Self {
        let (requests, receiver) = mpsc::channel();
        let (sender, failures) = mpsc::channel();
        let ctx = ctx.clone();
        let thread = crate::task::spawn(&ctx.clone(), move || {
            run_autosave(&data_dir, &receiver, |error| {
                if sender.send(error).is_ok() {
                    ctx.request_repaint();
                }
            });
        });
        Self { last_sent: None, failures, running: Some((requests, thread)) }
    }

    pub fn send(&self, request: AutosaveRequest) {
        if let Some((requests, _)) = &self.running {
            let _ = requests.send(request);
        }
    }
}

impl Drop for AutosaveWorker {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.running.take() {
            drop(requests);
            let _ = thread.join();
        }
    }
}

fn run_autosave(
    data_dir: &Path,
    requests: &mpsc::Receiver<AutosaveRequest>,
    report: impl Fn(io::Error),
) {
    let mut current: Option<RecoveryDir> = None;
    let mut written: Option<RecoveryCopy> = None;
    let mut obsolete = Vec::new();
    let mut document = None;
    let mut next_write = Instant::now();
    while let Ok(first) = requests.recv() {
        let pause =
            || requests.recv_timeout(next_write.checked_duration_since(Instant::now())?).ok();
        let mut work = None;
        for (newer, replaced) in
            [first].into_iter().chain(std::iter::from_fn(pause)).chain(requests.try_iter())
        {
            work = newer;
            obsolete.extend(replaced);
        }
        let owner = work.as_ref().map(|work| work.document);
        if std::mem::replace(&mut document, owner) != owner {
            obsolete.extend(current.take());
            written = None;
        }
        if let Some(work) = work {
            let started = Instant::now();
            let dir = current.take().map_or_else(|| RecoveryDir::create(data_dir), Ok);
            let result = dir.and_then(|dir| {
                current.insert(dir).write(&work, written.as_ref()).map_err(io::Error::other)
            });
            next_write = started + MIN_INTERVAL.max(started.elapsed() * INTERVAL_FACTOR);
            if let Err(error) = result {
                report(error);
                continue;
            }
            written = Some(work);
        }
        obsolete.drain(..).for_each(RecoveryDir::remove);
    }
}
