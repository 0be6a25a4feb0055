//! Replaces a file whole or not at all.
//!
//! The new file is written beside the old under a temporary name, synced, and renamed over it.
//! Its writer holds a lock on it, so a temporary file without one was left by a killed process and
//! the next writer in that folder removes it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::header::{self, MAGIC};
use crate::error::Error;

const PREFIX: &str = ".teeko-";
const SUFFIX: &str = ".partial";

pub(crate) struct StagedFile {
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl StagedFile {
    pub(crate) fn create(path: &Path) -> io::Result<StagedFile> {
        // Through a link it is the linked file that gets replaced.
        let destination = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = folder_of(&destination);
        remove_abandoned(folder);
        loop {
            let create = |path: &Path| File::create_new(path);
            let temporary =
                tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create)?;
            // Where there are no locks nothing counts as abandoned, so a failure here is harmless.
            let _ = temporary.as_file().lock();
            // Another writer may have taken it for abandoned just before the lock.
            if temporary.path().try_exists()? {
                return Ok(StagedFile { temporary, destination });
            }
        }
    }

    pub(crate) fn file(&self) -> &File {
        self.temporary.as_file()
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        self.file().sync_all()?;
        self.temporary.persist(&self.destination)?;
        // The file is whole either way. This only makes its new name durable, where folders can be synced.
        let _ = File::open(folder_of(&self.destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses a path where anything stands but a database, whole or cut short.
pub(crate) fn check_replaceable(path: &Path) -> Result<(), Error> {
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    let mut start = Vec::new();
    if metadata.is_file() {
        let read =
            File::open(path).and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut start));
        read.map_err(Error::reading(path))?;
    }
    if metadata.is_file() && header::starts_like_a_database(&start) {
        return Ok(());
    }
    Err(Error::WouldOverwrite { path: path.to_owned() })
}

/// Best effort: what cannot be removed now harms nothing.
pub(super) fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let ours =
            name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
