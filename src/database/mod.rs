//! The file format, its atomic write and mapped read, and the folder of files.

mod compact;
mod dense;
mod header;
mod mapped;
mod staging;
mod store;
mod writer;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

pub use header::Encoding;
pub(crate) use staging::{StagedFile, check_replaceable, folder_of};
pub use store::Store;
pub(crate) use writer::{Writer, dense_bytes};

use self::compact::Compact;
use self::dense::Dense;
use self::mapped::Mapped;
use crate::error::Error;
use crate::game::{Board, Move, Position, Rules, Value};
use crate::index::Index;
use crate::legend::Legend;

/// A drop on each cell of the largest board. Four stones have at most 32 moves.
const MOST_MOVES: usize = Board::LARGEST.area();

/// Enough reads to keep the memory busy, and few enough slots to stay in the nearest cache.
const READ_AT_ONCE: usize = 256;

/// The solution of one rule set, ready to answer any position. Threads can share it.
pub struct Database {
    mapped: Mapped,
    index: Index,
    entries: Entries,
}

enum Entries {
    Dense(Dense),
    Compact(Compact),
}

impl Database {
    /// Maps a file and checks its header and length. Each block is checked when it is first read.
    ///
    /// Solving again while the file is open is safe. Other programs must not change it in place;
    /// a long-lived reader can watch for that with [`Database::check_unchanged`].
    pub fn open(path: impl AsRef<Path>) -> Result<Database, Error> {
        Database::new(Mapped::open(path.as_ref())?)
    }

    pub(crate) fn in_memory(file: &[u8]) -> Result<Database, Error> {
        Database::new(Mapped::in_memory(file)?)
    }

    fn new(mapped: Mapped) -> Result<Database, Error> {
        let index = Index::new(&mapped.header.rules);
        if mapped.header.slots != index.slots() as u64 {
            return Err(mapped.damaged("its count of slots does not fit its rules".to_owned()));
        }
        let entries = match mapped.header.encoding {
            Encoding::Dense => Entries::Dense(Dense::new(&mapped)?),
            Encoding::Compact => Entries::Compact(Compact::new(&mapped.header.legend)),
        };
        Ok(Database { mapped, index, entries })
    }

    /// The rules that it solves.
    pub fn rules(&self) -> &Rules {
        self.index.rules()
    }

    /// How its entries are stored.
    pub fn encoding(&self) -> Encoding {
        self.mapped.header.encoding
    }

    /// Its file. `None` if it was solved into memory.
    pub fn path(&self) -> Option<&Path> {
        self.mapped.path()
    }

    /// Fails if another program has written to the open file. Costs one system call.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        self.mapped.check_unchanged()
    }

    /// The value of a position for the side to move.
    #[inline]
    pub fn value(&self, position: &Position) -> Result<Value, Error> {
        self.check_rules(position)?;
        match &self.entries {
            Entries::Dense(dense) => {
                let [code] = dense.codes(&self.mapped, &[self.index.slot(position)])?;
                self.value_of(code)
            }
            Entries::Compact(compact) => compact.value(&self.mapped, &self.index, position),
        }
    }

    /// The values of many positions, in order. For scattered positions this is faster than
    /// [`Database::value`] on each, because the waits for memory overlap.
    pub fn values(&self, positions: &[Position]) -> Result<Vec<Value>, Error> {
        let Entries::Dense(dense) = &self.entries else {
            return positions.iter().map(|position| self.value(position)).collect();
        };
        let mut values = Vec::with_capacity(positions.len());
        let mut slots = [0; READ_AT_ONCE];
        for positions in positions.chunks(READ_AT_ONCE) {
            for (slot, position) in slots.iter_mut().zip(positions) {
                self.check_rules(position)?;
                *slot = self.index.slot(position);
            }
            let codes = dense.codes::<READ_AT_ONCE>(&self.mapped, &slots[..positions.len()])?;
            for &code in &codes[..positions.len()] {
                values.push(self.value_of(code)?);
            }
        }
        Ok(values)
    }

    /// Visits each legal move, in the order of their text, with its value for the side to move.
    #[inline]
    pub(crate) fn each_move(
        &self,
        position: &Position,
        mut visit: impl FnMut(Move, Value),
    ) -> Result<(), Error> {
        self.check_rules(position)?;
        match &self.entries {
            Entries::Dense(dense) => {
                let row = self.index.children(position);
                let (mut slots, mut count) = ([0; MOST_MOVES], 0);
                position.moves().for_each(|next| {
                    slots[count] = row.slot(position.after(next).other());
                    count += 1;
                });
                let codes = dense.codes::<MOST_MOVES>(&self.mapped, &slots[..count])?;
                for (next, code) in position.moves().zip(codes) {
                    visit(next, self.value_of(code)?.one_ply_earlier());
                }
            }
            Entries::Compact(compact) => {
                for next in position.moves() {
                    let value = compact.value(&self.mapped, &self.index, &position.after(next))?;
                    visit(next, value.one_ply_earlier());
                }
            }
        }
        Ok(())
    }

    /// Every slot's code, with every checksum checked. A compact table is expanded in memory.
    pub(crate) fn table(&self) -> Result<Cow<'_, [u8]>, Error> {
        match &self.entries {
            Entries::Dense(dense) => dense.table(&self.mapped).map(Cow::Borrowed),
            Entries::Compact(compact) => compact.expand(&self.mapped, &self.index).map(Cow::Owned),
        }
    }

    pub(crate) fn index(&self) -> &Index {
        &self.index
    }

    pub(crate) fn legend(&self) -> &Legend {
        &self.mapped.header.legend
    }

    /// For entries that pass their checksums and still cannot be right.
    #[cold]
    pub(crate) fn inconsistent(&self) -> Error {
        self.mapped.damaged("its entries contradict the rules or each other".to_owned())
    }

    #[inline(always)]
    fn value_of(&self, code: u8) -> Result<Value, Error> {
        self.legend().value(code).ok_or_else(|| self.inconsistent())
    }

    #[inline]
    fn check_rules(&self, position: &Position) -> Result<(), Error> {
        if position.rules() == self.rules() {
            return Ok(());
        }
        Err(Error::OtherRules { position: *position.rules(), database: *self.rules() })
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database")
            .field("rules", self.rules())
            .field("encoding", &self.encoding())
            .field("path", &self.path())
            .finish_non_exhaustive()
    }
}
