//! Where a database's bytes come from: an open file, or memory.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::UNIX_EPOCH;

use crate::platform::{self, Buffer, Bytes};

pub(super) enum Source {
    File(OpenFile),
    Memory(Arc<Bytes>),
}

pub(super) struct OpenFile {
    path: PathBuf,
    file: File,
    len: u64,
    /// The file's modification time when its contents were last known to be unchanged. It is not
    /// behind a lock, which a forked process could inherit locked.
    trusted_time: AtomicU64,
}

/// A file's length and modification time. Any write changes at least one of them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    pub(super) len: u64,
    /// In nanoseconds since 1970, or 0 if the system does not say.
    modified: u64,
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Stamp {
        let modified =
            metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Stamp { len: metadata.len(), modified: modified.map_or(0, |time| time.as_nanos() as u64) }
    }
}

impl OpenFile {
    pub(super) fn open(path: &Path) -> io::Result<OpenFile> {
        // Checked first, since opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let file = File::open(path)?;
        let Stamp { len, modified } = file.metadata()?.into();
        Ok(OpenFile { path: path.to_owned(), file, len, trusted_time: modified.into() })
    }

    pub(super) fn stamp(&self) -> io::Result<Stamp> {
        Ok(self.file.metadata()?.into())
    }

    pub(super) fn trusted(&self) -> Stamp {
        Stamp { len: self.len, modified: self.trusted_time.load(Relaxed) }
    }

    /// Records that the contents are unchanged although the file has this stamp.
    pub(super) fn trust(&self, stamp: Stamp) {
        self.trusted_time.store(stamp.modified, Relaxed);
    }
}

impl Source {
    pub(super) fn path(&self) -> Option<&Path> {
        if let Source::File(open) = self { Some(&open.path) } else { None }
    }

    /// The name to use in error messages.
    pub(super) fn name(&self) -> &Path {
        self.path().unwrap_or(Path::new("the database in memory"))
    }

    /// Whether the file still has its trusted stamp.
    pub(super) fn is_untouched(&self) -> bool {
        let Source::File(open) = self else { return true };
        open.stamp().is_ok_and(|stamp| stamp == open.trusted())
    }

    /// A short range of bytes. A file is copied and not mapped, so a change to the file cannot
    /// crash the process.
    pub(super) fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Source::File(open) => {
                let mut bytes = vec![0; (range.end - range.start) as usize];
                platform::read_at(&open.file, range.start, &mut bytes).map(|()| bytes.into())
            }
            Source::Memory(bytes) => (bytes.get(range.start as usize..range.end as usize))
                .map(Cow::Borrowed)
                .ok_or(io::ErrorKind::UnexpectedEof.into()),
        }
    }

    /// All the bytes, mapped into memory.
    pub(super) fn map(&self) -> io::Result<Arc<Bytes>> {
        match self {
            Source::File(open) => platform::map(&open.file).map(Arc::new),
            Source::Memory(bytes) => Ok(Arc::clone(bytes)),
        }
    }

    /// All `len` bytes, in memory that no other program can change.
    pub(super) fn load(&self, len: u64) -> io::Result<Arc<Bytes>> {
        let Source::File(open) = self else { return self.map() };
        let refused = |_| io::ErrorKind::OutOfMemory;
        let mut bytes = Buffer::zeroed(len.try_into().unwrap_or(usize::MAX)).map_err(refused)?;
        platform::read_at(&open.file, 0, &mut bytes)?;
        Ok(Arc::new(bytes.freeze().map_err(refused)?))
    }
}
