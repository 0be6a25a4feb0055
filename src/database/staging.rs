//! Replaces a file whole or not at all.
//!
//! The new file is written beside the old one under a temporary name, synced to disk, and renamed
//! over the old one. The writer holds a lock on the temporary file. So an unlocked temporary file
//! was left by a killed process, and the next writer in that folder removes it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::header::MAGIC;
use crate::error::{Error, ErrorKind};
use crate::platform;
use crate::platform::cannot_read;
use crate::progress::Watch;

const PREFIX: &str = ".teeko-";
const SUFFIX: &str = ".partial";

/// The longest chain of symbolic links to follow, which is also Linux's limit.
const MOST_LINKS: usize = 40;

/// How often to check for cancellation while waiting for the disk.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A file that is being written under a temporary name. Dropping it before [`StagedFile::commit`]
/// removes the temporary file.
pub(super) struct StagedFile {
    file: File,
    temporary: Temporary,
    destination: PathBuf,
    /// Asks a background thread to sync what has been written, so that the last sync is short.
    sync_requests: SyncSender<()>,
    /// The background thread's one reply: its first error, or success after the last sync.
    synced: Receiver<io::Result<()>>,
}

/// The path of a file that is removed when this is dropped.
struct Temporary(PathBuf);

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

impl StagedFile {
    pub(super) fn create(path: &Path) -> io::Result<StagedFile> {
        let destination = follow_links(path)?;
        remove_abandoned(folder_of(&destination));
        let (file, temporary) = create_locked(folder_of(&destination))?;
        if let Ok(old) = destination.metadata() {
            // Keep the old file's permissions. This fails harmlessly on a file system that has
            // none.
            let _ = file.set_permissions(old.permissions());
        }
        let (sync_requests, requests) = mpsc::sync_channel(1);
        let (done, synced) = mpsc::channel();
        let same_file = file.try_clone()?;
        thread::Builder::new().spawn(move || done.send(sync_on_request(same_file, requests)))?;
        Ok(StagedFile { file, temporary, destination, sync_requests, synced })
    }

    pub(super) fn folder(&self) -> &Path {
        folder_of(&self.destination)
    }

    /// Waits until the file is on disk, and then renames it over the destination.
    pub(super) fn commit(
        self,
        watch: &Watch,
        failed: impl Fn(io::Error) -> Error,
    ) -> Result<(), Error> {
        let StagedFile { mut temporary, file, destination, sync_requests, synced } = self;
        drop(sync_requests);
        loop {
            match synced.recv_timeout(POLL_INTERVAL) {
                Ok(synced) => break synced.map_err(&failed)?,
                Err(RecvTimeoutError::Timeout) => watch.check()?,
                Err(stopped) => return Err(failed(io::Error::other(stopped))),
            }
        }
        platform::replace(&temporary.0, &destination).map_err(failed)?;
        // The name is free again, and may soon be another writer's.
        temporary.0 = PathBuf::new();
        // On Windows, the lock keeps other programs from reading the file until it is closed.
        #[allow(clippy::drop_non_drop, reason = "a browser has no file to close")]
        drop(file);
        // Syncing the folder makes the rename survive a power cut. Not every system can do so, and
        // the file is complete either way.
        let _ = File::open(folder_of(&destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Syncs the file at each request, and once more when the requests end. It closes the file before
/// it returns, since Windows may refuse to rename a file that is open twice.
fn sync_on_request(file: File, requests: Receiver<()>) -> io::Result<()> {
    requests.iter().try_for_each(|()| platform::sync(&file, File::sync_data))?;
    platform::sync(&file, File::sync_all)
}

/// The path that a chain of symbolic links leads to, whether or not a file exists there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let target = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let last = std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS).last();
    last.filter(|last| !last.is_symlink()).ok_or_else(|| io::Error::other("its links form a loop"))
}

fn create_locked(folder: &Path) -> io::Result<(File, Temporary)> {
    loop {
        let path = folder.join(format!("{PREFIX}{:016x}{SUFFIX}", fastrand::u64(..)));
        let file = match File::create_new(&path) {
            // A forked process draws the same numbers as its parent.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            created => created?,
        };
        let temporary = Temporary(path);
        // On a file system without locks, `remove_abandoned` removes nothing, so failing to lock is
        // harmless.
        let _ = file.lock();
        // Before the lock was taken, another writer may have removed the file as abandoned.
        if temporary.0.try_exists()? {
            return Ok((file, temporary));
        }
    }
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    /// Starts syncing what has been written, and does not wait for the disk.
    fn flush(&mut self) -> io::Result<()> {
        // If a request is already waiting, it covers these bytes too.
        let _ = self.sync_requests.try_send(());
        Ok(())
    }
}

impl Seek for StagedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Fails unless the path is unused, an empty file, or a database. A truncated database counts.
pub(super) fn check_replaceable(path: &Path) -> Result<(), Error> {
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    let mut start = Vec::new();
    if metadata.is_file() {
        let read =
            File::open(path).and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut start));
        read.map_err(cannot_read(path))?;
    }
    if metadata.is_file() && (start.is_empty() || start == MAGIC) {
        return Ok(());
    }
    let cause =
        format!("{} exists and is not a teeko database, so it is left alone", path.display());
    Err(Error::new(ErrorKind::WouldOverwrite, cause, "choose another path, or remove it first"))
}

/// Removes the temporary files that killed writers left in a folder. Errors are ignored, since a
/// file that stays only wastes space.
pub(super) fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let ours =
            name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        // The lock is shared, since NFS gives an exclusive lock only on a file that is open for
        // writing.
        if ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
