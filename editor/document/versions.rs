//! Earlier versions of a world's file, as plain copies named for their time.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use greenroom_authoring::disk;
use siphasher::sip::SipHasher13;

/// How many of the newest versions are kept, however close together.
const NEWEST: usize = 30;
const HOUR: u64 = 60 * 60;
const DAY: u64 = 24 * HOUR;
const SET_ASIDE: &str = "-set-aside";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    pub path: PathBuf,
    pub time: SystemTime,
    /// It was the discarded side of a conflict. These are never pruned.
    pub is_set_aside: bool,
}

impl Version {
    fn named(path: PathBuf) -> Option<Self> {
        let stem = path.file_name()?.to_str()?.strip_suffix(".ron")?;
        let since = Duration::from_micros(stem.trim_end_matches(SET_ASIDE).parse().ok()?);
        let is_set_aside = stem.ends_with(SET_ASIDE);
        Some(Self { time: UNIX_EPOCH.checked_add(since)?, is_set_aside, path })
    }

    fn seconds(&self) -> u64 {
        self.time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
    }
}

/// The folder of one file's versions: its name and a hash of its path, as in `castle-0f3a…`.
/// That is short enough for Windows, however deep the file is.
#[derive(Clone)]
pub(crate) struct Versions(PathBuf);

impl Versions {
    pub fn of(file: &Path, data_dir: &Path) -> Self {
        // A file that is missing has the versions that it had, or will have, when it is there.
        let in_real_folder = || Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?));
        let file = file.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| file.into());
        let name = disk::file_stem_for(&file.file_stem().unwrap_or_default().to_string_lossy());
        let hash = SipHasher13::new().hash(file.as_os_str().as_encoded_bytes());
        let root = data_dir.join("versions");
        let folder = root.join(format!("{name}-{hash:016x}"));
        let nested = root.join(nested_folder(&file));
        let is_stuck = !folder.exists() && nested.is_dir() && fs::rename(&nested, &folder).is_err();
        Self(if is_stuck && nested.is_dir() { nested } else { folder })
    }

    /// Newest first.
    pub fn list(&self) -> Vec<Version> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut versions: Vec<_> =
            entries.filter_map(|entry| Version::named(entry.path())).collect();
        versions.sort_by_key(|version| Reverse(version.time));
        versions
    }

    /// Stores a version, unless it equals the newest one, and prunes old ones.
    pub fn keep(&self, text: &[u8], time: SystemTime) -> io::Result<()> {
        let versions = self.list();
        let newest = versions.iter().find(|version| !version.is_set_aside);
        if newest.is_some_and(|newest| fs::read(&newest.path).is_ok_and(|kept| kept == text)) {
            return Ok(());
        }
        // The date may be too early, as from a backup, or too late, as from another computer's clock.
        let now = SystemTime::now();
        let is_in_order = time < now && newest.is_none_or(|newest| newest.time < time);
        self.write(text, if is_in_order { time } else { now }, "")?;
        to_prune(&versions).try_for_each(|version| fs::remove_file(&version.path))
    }

    /// Stores a version that is never pruned.
    pub fn set_aside(&self, text: &[u8]) -> io::Result<()> {
        self.write(text, SystemTime::now(), SET_ASIDE)
    }

    fn write(&self, text: &[u8], time: SystemTime, mark: &str) -> io::Result<()> {
        super::recovery::create_private_folder(&self.0)?;
        let micros = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        disk::write_atomically(&self.0.join(format!("{micros}{mark}.ron")), text)
            .map_err(io::Error::other)
    }

    /// Locks out other editors' saves of this file until the result is dropped.
    pub fn lock(&self) -> io::Result<File> {
        super::recovery::create_private_folder(&self.0)?;
        let lock = File::create(self.0.join("lock"))?;
        lock.lock()?;
        Ok(lock)
    }
}

/// Where the first release kept a file's versions: under a copy of its whole path.
fn nested_folder(file: &Path) -> PathBuf {
    let steps = file.components().filter_map(|step| match step {
        Component::Normal(name) => Some(name.to_owned()),
        Component::Prefix(drive) => {
            Some(disk::file_stem_for(&drive.as_os_str().to_string_lossy()).into())
        }
        _ => None,
    });
    steps.collect()
}

/// Past the newest, one version an hour is kept for two days, one a day for a month, then one a week.
fn to_prune(versions: &[Version]) -> impl Iterator<Item = &Version> {
    let latest = versions.first().map_or(0, Version::seconds);
    let mut periods = HashSet::new();
    versions.iter().filter(|version| !version.is_set_aside).skip(NEWEST).filter(move |version| {
        let period = match latest - version.seconds() {
            age if age < 2 * DAY => HOUR,
            age if age < 30 * DAY => DAY,
            _ => 7 * DAY,
        };
        !periods.insert((period, version.seconds() / period))
    })
}
