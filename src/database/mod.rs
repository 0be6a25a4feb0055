//! The file format, its atomic write and mapped read, the folder of files, and when to solve.

mod blocks;
mod cached;
mod catalog;
mod compact;
mod generate;
mod header;
mod header_rules;
mod look_up;
mod mapped;
mod requirements;
mod signs;
mod source;
mod staging;
mod store;
mod table;
mod writer;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use catalog::Catalog;
pub use generate::{Solved, Solver};
pub use header::Encoding;
pub use requirements::Requirements;
pub use store::Store;
pub(crate) use table::Table;

use self::blocks::Blocks;
use self::cached::Cached;
use self::mapped::Mapped;
use self::source::{OpenFile, Source};
use crate::error::Error;
use crate::game::Rules;
pub use crate::index::Index;
use crate::legend::Legend;
use crate::platform::{self, Bytes};

/// The solution of one rule set, ready to answer any position. Threads can share it.
pub struct Database {
    blocks: Blocks,
    index: Index,
    entries: Entries,
}

enum Entries {
    Mapped(Mapped),
    Cached(Cached),
}

/// How a dense file is read. A compact one is always copied.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Access {
    /// The fastest, but on Unix a read raises `SIGBUS` once another program has cut the file short.
    Map,
    /// A block at a time, so that whatever happens to the file is at worst an error.
    Copy,
    /// All at once, into memory: as fast as a map and as safe as a copy.
    Preload,
}

impl Database {
    /// Maps a file and checks its header and length. Each block is checked when it is first read.
    ///
    /// Solving again while the file is open is safe. Other programs must not change it in place.
    /// A long-lived reader can watch for that with [`Database::check_unchanged`], or be safe from
    /// it with [`Catalog::unmapped`].
    pub fn open(path: impl AsRef<Path>) -> Result<Database, Error> {
        Database::open_with(path.as_ref(), Access::Map)
    }

    fn open_with(path: &Path, access: Access) -> Result<Database, Error> {
        let file = OpenFile::open(path).map_err(Error::reading(path))?;
        let file_bytes = file.trusted().len;
        Database::new(Blocks::new(Source::File(file), file_bytes)?, access)
    }

    fn in_memory(file: Bytes, file_bytes: u64) -> Result<Database, Error> {
        Database::new(Blocks::new(Source::Memory(Arc::new(file)), file_bytes)?, Access::Map)
    }

    fn new(blocks: Blocks, access: Access) -> Result<Database, Error> {
        let entries = match (blocks.header.encoding, access) {
            (Encoding::Dense, Access::Map) => {
                Entries::Mapped(Mapped::new(&blocks, blocks.source.map())?)
            }
            (Encoding::Dense, Access::Preload) => {
                let bytes = blocks.header.file_bytes();
                if blocks.header.rules.is_large() {
                    platform::check_memory(bytes)?;
                }
                Entries::Mapped(Mapped::new(&blocks, blocks.source.load(bytes))?)
            }
            _ => Entries::Cached(Cached::new()),
        };
        Ok(Database { index: Index::new(&blocks.header.rules), blocks, entries })
    }

    /// The rules that it solves.
    pub fn rules(&self) -> &Rules {
        self.index.rules()
    }

    /// How its entries are stored.
    pub fn encoding(&self) -> Encoding {
        self.blocks.header.encoding
    }

    /// Its file. `None` if it was solved into memory.
    pub fn path(&self) -> Option<&Path> {
        self.blocks.source.path()
    }

    /// Fails if another program has changed what the open file holds. Costs one system call, and
    /// a reading of the file whenever its time has changed.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        self.blocks.check_unchanged()
    }

    /// Whether the file's length and time are as they were.
    pub(crate) fn is_untouched(&self) -> bool {
        self.blocks.source.is_untouched()
    }

    pub(crate) fn index(&self) -> &Index {
        &self.index
    }

    pub(crate) fn legend(&self) -> &Legend {
        &self.blocks.header.legend
    }

    /// For entries that pass their checksums and still cannot be right.
    #[cold]
    pub(crate) fn inconsistent(&self) -> Error {
        self.blocks.damaged("its entries contradict the rules or each other".to_owned())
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
