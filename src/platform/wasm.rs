//! The platform in a browser: memory and one thread, with no files, clock or Zstandard.

use std::fs::File;
use std::io::ErrorKind::Unsupported;
use std::io::{self};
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

pub(crate) fn is_held_open(_: &Path, _: &io::Error) -> bool {
    false
}

pub(super) fn available_memory() -> Option<u64> {
    None
}

/// In whole megabytes, since the code that prints fractions would add 6 kB to the download.
pub(crate) fn size_text(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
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

/// A sum in place of the file format's CRC. A table here never leaves memory, and the CRC's look-up
/// tables would add 16 kB to the download.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    let sum = words.chain(rest.iter().map(|&byte| byte.into())).fold(0, u64::wrapping_add);
    (sum ^ sum >> 32) as u32
}

pub(crate) fn compress(_: &[u8]) -> io::Result<Vec<u8>> {
    Err(Unsupported.into())
}

pub(crate) fn decompress(_: &[u8], _: usize) -> io::Result<Vec<u8>> {
    Err(Unsupported.into())
}
