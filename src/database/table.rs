//! All of a database's codes, for work that goes through every slot.

use std::borrow::Cow;
use std::ops::Range;

use super::blocks::Blocks;
use super::cached::{self, Cached};
use super::{Database, Encoding, Entries, compact};
use crate::error::Error;
use crate::progress::Watch;

/// The codes that a dense file would hold, a stretch at a time.
pub(crate) struct Table<'a>(Reading<'a>);

enum Reading<'a> {
    Whole(Cow<'a, [u8]>),
    /// A dense file that is not mapped, and may be far larger than the memory.
    Piecemeal(&'a Cached, &'a Blocks),
}

impl Table<'_> {
    pub(crate) fn codes(&self, slots: Range<usize>) -> Result<Cow<'_, [u8]>, Error> {
        match &self.0 {
            Reading::Whole(codes) => Ok(Cow::Borrowed(&codes[slots])),
            Reading::Piecemeal(cached, blocks) => cached.read_range(blocks, slots).map(Cow::Owned),
        }
    }
}

impl Database {
    /// Uses the current thread pool.
    pub(crate) fn table(&self) -> Result<Table<'_>, Error> {
        Ok(Table(match (&self.entries, self.encoding()) {
            (Entries::Cached(cached), Encoding::Dense) => Reading::Piecemeal(cached, &self.blocks),
            _ => Reading::Whole(self.all_codes(&Watch::default())?),
        }))
    }

    /// Every slot's code at once, with every checksum checked. Uses the current thread pool.
    pub(crate) fn all_codes(&self, watch: &Watch) -> Result<Cow<'_, [u8]>, Error> {
        if let Entries::Mapped(mapped) = &self.entries {
            return mapped.table(&self.blocks).map(Cow::Borrowed);
        }
        let stored = cached::load_all(&self.blocks)?;
        Ok(Cow::Owned(match self.encoding() {
            Encoding::Dense => stored,
            Encoding::Compact => compact::expand(stored, &self.index, self.legend(), watch)?,
        }))
    }
}
