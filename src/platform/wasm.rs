//! The platform in a browser: memory and one thread, with no files, clock or Zstandard.

use std::fs::File;
use std::io::{self, ErrorKind::Unsupported};
use std::num::NonZeroUsize;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::Error;

/// Read-only bytes.
pub(crate) struct Bytes(Pages);

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0.bytes()
    }
}

/// Zeroed memory, aligned for words.
pub(super) struct Pages(Vec<u64>);

impl Pages {
    pub(super) fn zeroed(bytes: usize) -> Option<Pages> {
        let len = bytes.div_ceil(size_of::<u64>());
        let mut words = Vec::new();
        words.try_reserve_exact(len).ok()?;
        words.resize(len, 0);
        Some(Pages(words))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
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

pub(crate) fn is_held_open(_: &Path, _: &io::Error) -> bool {
    false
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

pub(crate) fn on_threads<T>(
    _: Option<NonZeroUsize>,
    job: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    job()
}

pub(crate) struct Stopwatch;

impl Stopwatch {
    pub(crate) fn start() -> Stopwatch {
        Stopwatch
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
