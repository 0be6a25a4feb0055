//! Replaces a file whole or not at all.
//!
//! The new file is written beside the old under a temporary name, synced, and renamed over it.
//! Its writer holds a lock on it, so a temporary file without one was left by a killed process and
//! the next writer in that folder removes it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use tempfile::NamedTempFile;

use super::header::MAGIC;
use crate::error::Error;

const PREFIX: &str = ".teeko-";
const SUFFIX: &str = ".partial";

pub(crate) struct StagedFile {
    temporary: NamedTempFile,
    destination: PathBuf,
    sync_requests: SyncSender<()>,
    /// Syncs in the background, so that little is left for the last sync.
    syncer: JoinHandle<io::Result<()>>,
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
                let (sync_requests, requests) = mpsc::sync_channel(1);
                let file = temporary.as_file().try_clone()?;
                let sync = move || requests.iter().try_for_each(|()| file.sync_data());
                let syncer = thread::Builder::new().spawn(sync)?;
                return Ok(StagedFile { temporary, destination, sync_requests, syncer });
            }
        }
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        drop(self.sync_requests);
        self.temporary.as_file().sync_all()?;
        // A failed sync is reported only once, perhaps to that thread.
        self.syncer.join().map_err(|_| io::Error::other("the file could not be synced"))??;
        self.temporary.persist(&self.destination)?;
        // The file is whole either way. This only makes its new name durable, where folders can be synced.
        let _ = File::open(folder_of(&self.destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.as_file().write(bytes)
    }

    /// Starts the disk on what has been written, without waiting for it.
    fn flush(&mut self) -> io::Result<()> {
        // If a request is already waiting, it covers these bytes too.
        let _ = self.sync_requests.try_send(());
        Ok(())
    }
}

impl Seek for StagedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.temporary.as_file().seek(to)
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses a path where anything stands but an empty file or a database, whole or cut short.
pub(crate) fn check_replaceable(path: &Path) -> Result<(), Error> {
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    let mut start = Vec::new();
    if metadata.is_file() {
        let read =
            File::open(path).and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut start));
        read.map_err(Error::reading(path))?;
    }
    if metadata.is_file() && (start.is_empty() || start == MAGIC) {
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
