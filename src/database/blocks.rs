//! Finds, reads and checks the blocks of one database.
//!
//! A file is a header, the blocks, and a directory that gives each block's end and checksum. The
//! header and the directory are read once, on opening, so a block that changes later fails its
//! check.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::ops::Range;

use super::header::{self, BLOCK_SLOTS, HEADER_BYTES, Header};
use super::source::Source;
use crate::error::Error;
use crate::platform;
use crate::platform::cannot_read;

const CHANGED: &str = "another program changed it while it was open";

pub(super) struct Blocks {
    pub(super) header: Header,
    pub(super) source: Source,
    directory: Vec<u8>,
    slots: usize,
}

impl Blocks {
    pub(super) fn new(source: Source, file_bytes: u64) -> Result<Blocks, Error> {
        let path = source.name();
        let read = |range| source.read(range).map_err(cannot_read(path));
        let start = read(0..file_bytes.min(HEADER_BYTES as u64))?;
        let header = Header::decode(path, &start, file_bytes)?;
        let directory = read(header.directory..file_bytes)?.into_owned();
        let needed = header.rules.slot_count();
        let slots = needed.try_into().map_err(|_| platform::out_of_memory(needed, None))?;
        Ok(Blocks { header, source, directory, slots })
    }

    pub(super) fn len(&self) -> usize {
        self.slots.div_ceil(BLOCK_SLOTS)
    }

    pub(super) fn slots(&self) -> usize {
        self.slots
    }

    pub(super) fn slots_in(&self, block: usize) -> Range<usize> {
        block * BLOCK_SLOTS..((block + 1) * BLOCK_SLOTS).min(self.slots)
    }

    /// The range of bytes that the directory gives for a block.
    pub(super) fn place(&self, block: usize) -> Result<Range<u64>, Error> {
        let end_of = |listed| match header::read_directory_entry(&self.directory, listed) {
            Some((end, _)) => Ok(end),
            None => Err(self.misplaced(block)),
        };
        let start = if block == 0 { HEADER_BYTES as u64 } else { end_of(block - 1)? };
        let end = end_of(block)?;
        // Even a block that compresses badly is under twice its plain size. Refusing a longer range
        // keeps a damaged directory from causing a huge read.
        if start > end || end > self.header.directory || end - start > 2 * BLOCK_SLOTS as u64 {
            return Err(self.misplaced(block));
        }
        Ok(start..end)
    }

    /// A block as it is stored, if it passes its checksum.
    pub(super) fn read(&self, block: usize) -> Result<Cow<'_, [u8]>, Error> {
        let stored =
            self.source.read(self.place(block)?).map_err(|error| self.unreadable(error))?;
        self.check(block, &stored)?;
        Ok(stored)
    }

    pub(super) fn check(&self, block: usize, stored: &[u8]) -> Result<(), Error> {
        match header::read_directory_entry(&self.directory, block) {
            Some((_, checksum)) if crc32fast::hash(stored) == checksum => Ok(()),
            _ => Err(self.damaged(format!("block {block} fails its checksum"))),
        }
    }

    /// Fails if the file's contents have changed since it was opened. A backup or `touch` can
    /// change the modification time alone, so a new time only causes the contents to be checked.
    pub(super) fn check_unchanged(&self) -> Result<(), Error> {
        let Source::File(open) = &self.source else { return Ok(()) };
        let stamp = open.stamp().map_err(|error| self.unreadable(error))?;
        let trusted = open.trusted();
        if stamp == trusted {
            return Ok(());
        }
        let holds = |range, bytes: &[u8]| self.source.read(range).is_ok_and(|read| *read == *bytes);
        let same = stamp.len == trusted.len
            && holds(0..HEADER_BYTES as u64, &self.header.encode())
            && holds(self.header.directory..stamp.len, &self.directory)
            && (0..self.len()).all(|block| self.read(block).is_ok());
        if !same {
            return Err(self.damaged_by(CHANGED.to_owned()));
        }
        open.trust(stamp);
        Ok(())
    }

    #[cold]
    pub(super) fn misplaced(&self, block: usize) -> Error {
        self.damaged(format!("block {block} is listed in the wrong place"))
    }

    /// The error for a `symptom` of damage. If the file has been written to since it was opened,
    /// the error reports that write instead, as the likely cause.
    #[cold]
    pub(super) fn damaged(&self, symptom: String) -> Error {
        self.damaged_by(if self.source.is_untouched() { symptom } else { CHANGED.to_owned() })
    }

    pub(super) fn unreadable(&self, error: io::Error) -> Error {
        match error.kind() {
            ErrorKind::UnexpectedEof => self.damaged_by(CHANGED.to_owned()),
            ErrorKind::OutOfMemory => platform::out_of_memory(self.header.file_bytes(), None),
            _ => cannot_read(self.source.name())(error),
        }
    }

    fn damaged_by(&self, reason: String) -> Error {
        super::damaged(self.source.name(), Some(&self.header.rules), &reason)
    }
}
