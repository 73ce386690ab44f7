//! Writes a file by way of a temporary file, on local disks and on network shares.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::{NamedTempFile, PersistError};

use greenroom_engine::disk::folder_of;

/// Writes a new file, and fails if the name is taken.
pub(super) fn create(target: &Path, bytes: &[u8]) -> io::Result<()> {
    match temporary(target, bytes, false)?.persist_noclobber(target) {
        Ok(_) => {}
        // Some shares have neither an exclusive rename nor hard links.
        Err(failure) if target.symlink_metadata().is_err() => rename(failure.file, target)?,
        Err(failure) => return Err(failure.error),
    }
    sync_folder(target);
    Ok(())
}

/// Writes a file that may exist. `target` is not a symbolic link.
pub(super) fn write(target: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::metadata(target) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            rename(temporary(target, bytes, false)?, target)?;
        }
        Err(error) => return Err(error),
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(_) => replace(target, bytes)?,
    }
    sync_folder(target);
    Ok(())
}

fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename needs only the folder's permission, so the file's own is checked by opening it.
    let old = open_for_writing(target)?;
    let new = match temporary(target, bytes, true) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return overwrite(target, bytes, None);
        }
        new => new?,
    };
    let can_rename = copy_metadata(&old, new.as_file())?;
    drop(old);
    // The temporary file outlives an overwrite, so that a crash leaves one whole copy.
    let backup = match can_rename {
        true => match rename(new, target) {
            Ok(()) => return Ok(()),
            Err(failure) => failure.file,
        },
        false => new,
    };
    overwrite(target, bytes, Some(backup))
}

fn open_for_writing(target: &Path) -> io::Result<File> {
    let mut retries = Retries::default();
    loop {
        match File::options().write(true).open(target) {
            Err(error) if retries.wait_after(&error) => {}
            result => return result,
        }
    }
}

fn rename(mut file: NamedTempFile, target: &Path) -> Result<(), PersistError> {
    let mut retries = Retries::default();
    loop {
        match file.persist(target) {
            Err(failure) if retries.wait_after(&failure.error) => file = failure.file,
            result => return result.map(drop),
        }
    }
}

/// On Windows, a virus scanner or an indexer that is reading a file briefly locks others out.
#[derive(Default)]
struct Retries(u32);

impl Retries {
    /// Waits, for 2.5 seconds in all, and says whether to try again.
    fn wait_after(&mut self, error: &io::Error) -> bool {
        // Access denied, sharing violation, lock violation.
        let may_pass = cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
        if !may_pass || self.0 == 8 {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10 << self.0));
        self.0 += 1;
        true
    }
}

/// Writes in place, and puts the old contents back if that fails. If that fails too, `backup` stays.
fn overwrite(target: &Path, bytes: &[u8], backup: Option<NamedTempFile>) -> io::Result<()> {
    let old = fs::read(target)?;
    let mut file = open_for_writing(target)?;
    let mut fill = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        sync(&file)
    };
    fill(bytes).map_err(|error| match fill(&old) {
        Ok(()) => error,
        Err(_) => {
            let kept = backup.and_then(|it| it.keep().ok());
            let copy = kept.map(|(_, path)| format!(", but {} is whole", path.display()));
            let copy = copy.unwrap_or_default();
            io::Error::other(format!("{error}. The file may be left incomplete{copy}"))
        }
    })
}

/// A hidden, synced file beside the target.
fn temporary(target: &Path, bytes: &[u8], is_private: bool) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    let builder = builder.prefix(".greenroom-").suffix(".tmp");
    let mut file = match is_private {
        true => builder.tempfile_in(folder_of(target))?,
        false => builder.make_in(folder_of(target), |path| File::create_new(path))?,
    };
    file.as_file_mut().write_all(bytes)?;
    sync(file.as_file())?;
    Ok(file)
}

/// A file system that cannot sync is no error. One that reports lost data is.
fn sync(file: &File) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match file.sync_all() {
        Err(error) if matches!(error.kind(), Unsupported | InvalidInput | PermissionDenied) => {
            Ok(())
        }
        #[cfg(unix)]
        Err(error) if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) => Ok(()),
        result => result,
    }
}

/// Makes a rename durable. Some systems cannot sync a folder, and the file is whole either way.
fn sync_folder(file: &Path) {
    let _ = File::open(folder_of(file)).and_then(|folder| folder.sync_all());
}

/// Gives `new` what it can of the metadata of `old`, and says whether a rename would lose nothing.
#[cfg(unix)]
fn copy_metadata(old: &File, new: &File) -> io::Result<bool> {
    use std::collections::BTreeMap;
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let attributes = |file: &File| -> BTreeMap<_, _> {
        let names = file.list_xattr().into_iter().flatten();
        names.map(|name| (name.clone(), file.get_xattr(name).ok().flatten())).collect()
    };
    let (wanted, wanted_attributes) = (old.metadata()?, attributes(old));
    // Any of these may be refused. The comparison below finds out whether that matters.
    let _ = fchown(new, Some(wanted.uid()), Some(wanted.gid()));
    if new.metadata()?.gid() == wanted.gid() {
        for (name, value) in &wanted_attributes {
            let _ = new.set_xattr(name, value.as_deref().unwrap_or_default());
        }
        let _ = new.set_permissions(wanted.permissions());
    }
    let access = |file: &fs::Metadata| (file.uid(), file.gid(), file.mode());
    Ok(wanted.nlink() <= 1
        && access(&new.metadata()?) == access(&wanted)
        && attributes(new) == wanted_attributes)
}

/// Elsewhere a new file takes its access rights from its folder.
#[cfg(not(unix))]
fn copy_metadata(_: &File, _: &File) -> io::Result<bool> {
    Ok(true)
}
