//! The platform in a browser: memory alone, with no files, clock or Zstandard.

use std::fs::File;
use std::io;
use std::io::ErrorKind::Unsupported;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Read-only bytes.
pub(crate) struct Bytes(Pages);

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0.bytes()
    }
}

/// Zeroed memory that starts on a cache line, so that no vector in it lies across two lines.
pub(super) struct Pages {
    memory: Vec<u8>,
    start: usize,
}

impl Pages {
    pub(super) fn zeroed(bytes: usize) -> Option<Pages> {
        const CACHE_LINE: usize = 64;
        let mut memory = Vec::<u8>::new();
        memory.try_reserve_exact(bytes.checked_add(CACHE_LINE)?).ok()?;
        let start = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        memory.resize(start + bytes, 0);
        Some(Pages { memory, start })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.memory[self.start..]
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.memory[self.start..]
    }

    pub(super) fn freeze(self) -> Option<Bytes> {
        Some(Bytes(self))
    }
}

pub(crate) fn map(_: &File) -> io::Result<Bytes> {
    Err(Unsupported.into())
}

pub(crate) fn read_at(_: &File, _: u64, _: &mut [u8]) -> io::Result<()> {
    Err(Unsupported.into())
}

pub(crate) fn sync(_: &File, _: fn(&File) -> io::Result<()>) -> io::Result<()> {
    Err(Unsupported.into())
}

pub(crate) fn replace(_: &Path, _: &Path) -> io::Result<()> {
    Err(Unsupported.into())
}

pub(super) fn available_memory() -> Option<u64> {
    None
}

pub(crate) fn available_disk(_: &Path) -> Option<u64> {
    None
}

pub(crate) fn cache_folder() -> Option<PathBuf> {
    None
}

pub(crate) struct Instant;

impl Instant {
    pub(crate) fn now() -> Instant {
        Instant
    }

    pub(crate) fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

pub(crate) fn compress(_: &[u8]) -> io::Result<Vec<u8>> {
    Err(Unsupported.into())
}

pub(crate) fn decompress(_: &[u8], _: usize) -> io::Result<Vec<u8>> {
    Err(Unsupported.into())
}
