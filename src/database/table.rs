//! All of a database's codes, for work that goes through every slot.

use std::borrow::Cow;
use std::ops::Range;

use super::{Database, Encoding, Entries, cache, compact};
use crate::error::Error;
use crate::progress::Watch;

/// The codes that a dense file would hold, read one range of slots at a time.
pub(crate) struct Table {
    /// A compact table, filled in. A dense table is read in place, since it may be far larger than
    /// the memory.
    expanded: Option<Vec<u8>>,
}

impl Table {
    /// `database` must be the one that made this table.
    pub(crate) fn codes<'a>(
        &'a self,
        database: &'a Database,
        slots: Range<usize>,
    ) -> Result<Cow<'a, [u8]>, Error> {
        match (&self.expanded, &database.entries) {
            (Some(codes), _) => Ok(Cow::Borrowed(&codes[slots])),
            (None, Entries::Mapped(mapped)) => {
                mapped.range(&database.blocks, slots).map(Cow::Borrowed)
            }
            (None, Entries::Cached(cache)) => {
                cache.read_range(&database.blocks, slots).map(Cow::Owned)
            }
        }
    }
}

impl Database {
    /// Prepares to read every slot. Uses the current thread pool.
    pub(crate) fn table(&self, watch: &Watch) -> Result<Table, Error> {
        let expanded = (self.encoding() == Encoding::Compact).then(|| self.all_codes(watch));
        Ok(Table { expanded: expanded.transpose()?.map(Cow::into_owned) })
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
