//! All of a database's codes, for work that goes through every slot.

use std::borrow::Cow;
use std::ops::Range;

use super::blocks::Blocks;
use super::cache::{self, BlockCache};
use super::{Database, Encoding, Entries, compact};
use crate::error::Error;
use crate::progress::Watch;

/// The codes that a dense file would hold, read one range of slots at a time.
pub(crate) struct Table<'a>(Codes<'a>);

enum Codes<'a> {
    Whole(Cow<'a, [u8]>),
    /// A dense file that is not mapped, and may be far larger than the memory.
    ByBlock(&'a BlockCache, &'a Blocks),
}

impl Table<'_> {
    pub(crate) fn codes(&self, slots: Range<usize>) -> Result<Cow<'_, [u8]>, Error> {
        match &self.0 {
            Codes::Whole(codes) => Ok(Cow::Borrowed(&codes[slots])),
            Codes::ByBlock(cache, blocks) => cache.read_range(blocks, slots).map(Cow::Owned),
        }
    }
}

impl Database {
    /// Prepares to read every slot. Uses the current thread pool.
    pub(crate) fn table(&self) -> Result<Table<'_>, Error> {
        Ok(Table(match (&self.entries, self.encoding()) {
            (Entries::Cached(cache), Encoding::Dense) => Codes::ByBlock(cache, &self.blocks),
            _ => Codes::Whole(self.all_codes(&Watch::default())?),
        }))
    }

    /// Every slot's code at once, with every checksum checked. Uses the current thread pool.
    pub(crate) fn all_codes(&self, watch: &Watch) -> Result<Cow<'_, [u8]>, Error> {
        if let Entries::Mapped(mapped) = &self.entries {
            return mapped.table(&self.blocks).map(Cow::Borrowed);
        }
        let stored = cache::load_all(&self.blocks)?;
        Ok(Cow::Owned(match self.encoding() {
            Encoding::Dense => stored,
            Encoding::Compact => compact::expand(stored, &self.index, self.legend(), watch)?,
        }))
    }
}
