//! Replaces a file whole or not at all.
//!
//! The new file is written beside the old under a temporary name, synced, and renamed over it.
//! Its writer holds a lock on it, so a temporary file without one was left by a killed process and
//! the next writer in that folder removes it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::header::MAGIC;
use crate::error::Error;
use crate::progress::Watch;

const PREFIX: &str = ".teeko-";
const SUFFIX: &str = ".partial";

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// How often a wait for the disk asks whether it is cancelled.
const PATIENCE: Duration = Duration::from_millis(20);

/// Dropped without a commit, it removes its temporary file.
pub(super) struct StagedFile {
    temporary: NamedTempFile,
    destination: PathBuf,
    /// To a thread that syncs in the background, so that little is left for the last sync.
    sync_requests: SyncSender<()>,
    /// Its first failure, or its success once the requests have ended and all is synced.
    synced: Receiver<io::Result<()>>,
}

impl StagedFile {
    pub(super) fn create(path: &Path) -> io::Result<StagedFile> {
        let destination = follow_links(path)?;
        remove_abandoned(folder_of(&destination));
        let temporary = create_locked(folder_of(&destination))?;
        if let Ok(old) = destination.metadata() {
            // Some file systems have no modes, and then there is none to keep.
            let _ = temporary.as_file().set_permissions(old.permissions());
        }
        let ((sync_requests, requests), (done, synced)) = (mpsc::sync_channel(1), mpsc::channel());
        let file = temporary.as_file().try_clone()?;
        thread::Builder::new().spawn(move || {
            let so_far = requests.iter().try_for_each(|()| file.sync_data());
            done.send(so_far.and_then(|()| file.sync_all()))
        })?;
        Ok(StagedFile { temporary, destination, sync_requests, synced })
    }

    pub(super) fn folder(&self) -> &Path {
        folder_of(&self.destination)
    }

    pub(super) fn commit(
        self,
        watch: &Watch,
        failed: impl Fn(io::Error) -> Error,
    ) -> Result<(), Error> {
        let StagedFile { mut temporary, destination, sync_requests, synced } = self;
        drop(sync_requests);
        loop {
            match synced.recv_timeout(PATIENCE) {
                Ok(synced) => break synced.map_err(&failed)?,
                Err(RecvTimeoutError::Timeout) => watch.check()?,
                Err(stopped) => return Err(failed(io::Error::other(stopped))),
            }
        }
        // Freeing the old file's blocks takes a tenth as long as a solve, and nothing need wait for it.
        let old = destination.is_file().then(|| File::open(&destination));
        // Unlike tempfile's `persist`, this replaces a file that is open on Windows too.
        fs::rename(temporary.path(), &destination).map_err(failed)?;
        temporary.disable_cleanup(true);
        let _ = old.map(|old| thread::Builder::new().spawn(|| drop(old)));
        // The file is whole either way. This only makes its new name durable, where folders can be synced.
        let _ = File::open(folder_of(&destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Through a link it is the linked file that gets written, whether or not it exists yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let target = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let last = std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS).last();
    last.filter(|last| !last.is_symlink()).ok_or_else(|| io::Error::other("its links form a loop"))
}

fn create_locked(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let create = |path: &Path| File::create_new(path);
        let temporary =
            tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create)?;
        // Where there are no locks nothing counts as abandoned, so a failure here is harmless.
        let _ = temporary.as_file().lock();
        // Another writer may have taken it for abandoned just before the lock.
        if temporary.path().try_exists()? {
            return Ok(temporary);
        }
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

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses a path where anything stands but an empty file or a database, whole or cut short.
pub(super) fn check_replaceable(path: &Path) -> Result<(), Error> {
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
            // Shared, since NFS gives an exclusive lock only to a writer.
&& file.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
