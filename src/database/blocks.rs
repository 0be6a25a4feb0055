//! The blocks of one database, checked against the header and directory that it had when opened.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::ops::Range;

use super::header::{self, BLOCK_SLOTS, HEADER_BYTES, Header, HeaderFault};
use super::source::Source;
use crate::error::Error;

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
        let read = |range| source.read(range).map_err(Error::reading(path));
        let start = read(0..file_bytes.min(HEADER_BYTES as u64))?;
        let header = Header::decode(&start, file_bytes).map_err(|fault| match fault {
            HeaderFault::Newer(version) => Error::NewerFormat { path: path.to_owned(), version },
            HeaderFault::Damaged(rules, reason) => {
                Error::Damaged { path: path.to_owned(), rules, reason }
            }
        })?;
        let directory = read(header.directory..file_bytes)?.into_owned();
        let needed = header.rules.slot_count();
        let slots = needed.try_into().map_err(|_| Error::Memory { needed, available: None })?;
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

    /// Where the directory says that a block is stored.
    pub(super) fn place(&self, block: usize) -> Result<Range<u64>, Error> {
        let end_of = |block| Some(header::read_directory_entry(&self.directory, block)?.0);
        let start = block.checked_sub(1).map_or(Some(HEADER_BYTES as u64), end_of);
        // No block is stored much longer than its slots, so a wild range costs no long read.
        let possible = |&(start, end): &(u64, u64)| {
            start <= end && end <= self.header.directory && end - start <= 2 * BLOCK_SLOTS as u64
        };
        let (start, end) =
            start.zip(end_of(block)).filter(possible).ok_or_else(|| self.misplaced(block))?;
        Ok(start..end)
    }

    /// A block as it is stored, if it passes its checksum.
    pub(super) fn read(&self, block: usize) -> Result<Cow<'_, [u8]>, Error> {
        let stored =
            self.source.read(self.place(block)?).map_err(|error| self.unreadable(error))?;
        self.check(block, &stored).map(|()| stored)
    }

    pub(super) fn check(&self, block: usize, stored: &[u8]) -> Result<(), Error> {
        match header::read_directory_entry(&self.directory, block) {
            Some((_, checksum)) if crc32fast::hash(stored) == checksum => Ok(()),
            _ => Err(self.damaged(format!("block {block} fails its checksum"))),
        }
    }

    /// A new time alone is no damage, so then the contents decide.
    pub(super) fn check_unchanged(&self) -> Result<(), Error> {
        let Source::File(open) = &self.source else { return Ok(()) };
        let (stamp, trusted) = (open.stamp().map_err(|e| self.unreadable(e))?, *open.trusted());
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
        *open.trusted() = stamp;
        Ok(())
    }

    #[cold]
    pub(super) fn misplaced(&self, block: usize) -> Error {
        self.damaged(format!("block {block} is listed in the wrong place"))
    }

    /// In a file that was written to since it was opened, that is the cause of any `symptom`.
    #[cold]
    pub(super) fn damaged(&self, symptom: String) -> Error {
        self.damaged_by(if self.source.is_untouched() { symptom } else { CHANGED.to_owned() })
    }

    pub(super) fn unreadable(&self, error: io::Error) -> Error {
        match error.kind() {
            ErrorKind::UnexpectedEof => self.damaged_by(CHANGED.to_owned()),
            ErrorKind::OutOfMemory => {
                Error::Memory { needed: self.header.file_bytes(), available: None }
            }
            _ => Error::reading(self.source.name())(error),
        }
    }

    fn damaged_by(&self, reason: String) -> Error {
        Error::Damaged {
            path: self.source.name().to_owned(),
            rules: Some(self.header.rules),
            reason,
        }
    }
}
