//! Solving a rule set, storing the solution in a file, and looking positions up in it.
//!
//! | Type | Job |
//! |---|---|
//! | [`Solver`] | Solves a rule set, into memory or into a file |
//! | [`Database`] | Gives the value of any position of one rule set |
//! | [`Store`] | A folder with one database file for each rule set |
//! | [`Catalog`] | Opens the database of any rule set, and solves a small one that is missing |
//!
//! ```
//! use teeko::database::Encoding;
//! use teeko::{Database, Position, Rules, Solver};
//!
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("dao.teeko");
//! Solver::new().encoding(Encoding::Compact).solve_to(&Rules::DAO, &path)?;
//! let database = Database::open(&path)?;
//! assert_eq!(database.value(&Position::start(&Rules::DAO))?.to_string(), "draw");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A database is a table of *slots*. The [`Index`] gives each position its slot, which symmetric
//! positions mostly share. A slot holds a one-byte *code*, which the *legend* in the file's header
//! turns into a value. Slots are stored in *blocks*, each with a checksum, so a damaged file gives
//! an error and not a wrong answer. `docs/file-format.md` specifies the file.

mod blocks;
mod cache;
mod catalog;
mod compact;
mod header;
mod lookup;
mod mapped;
mod solver;
mod source;
mod staging;
mod store;
mod table;
mod writer;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use catalog::Catalog;
pub use header::Encoding;
pub use solver::{Requirements, Solved, Solver};
pub use store::Store;
pub(crate) use table::Table;

use self::blocks::Blocks;
use self::cache::BlockCache;
use self::mapped::Mapped;
use self::source::{OpenFile, Source};
use crate::error::{Error, ErrorKind, SolveAdvice};
use crate::game::Rules;
pub use crate::index::Index;
use crate::legend::Legend;
use crate::platform::{self, Bytes, cannot_read};

/// The solution of one rule set, ready to answer any position. Threads can share it.
pub struct Database {
    blocks: Blocks,
    index: Index,
    entries: Entries,
}

/// Where look-ups read their codes.
enum Entries {
    Mapped(Mapped),
    Cached(BlockCache),
}

/// How a dense file is read. A compact file is always copied a block at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Access {
    /// Memory-mapped. This is the fastest, but on Unix a read raises `SIGBUS` if another program
    /// has truncated the file.
    Map,
    /// Copied a block at a time. A change to the file causes at worst an error.
    Copy,
    /// Copied into memory whole. This is as fast as `Map` and as safe as `Copy`.
    Preload,
}

impl Database {
    /// Maps a file and checks its header and length. Each block is checked when it is first read.
    ///
    /// It is safe to solve the same rules again while the file is open, because a solve replaces
    /// the file. Other programs must not change the file in place. A long-running reader can detect
    /// such a change with [`Database::check_unchanged`], or guard against it with
    /// [`Catalog::unmapped`].
    pub fn open(path: impl AsRef<Path>) -> Result<Database, Error> {
        Database::open_with(path.as_ref(), Access::Map)
    }

    fn open_with(path: &Path, access: Access) -> Result<Database, Error> {
        let file = OpenFile::open(path).map_err(cannot_read(path))?;
        let file_bytes = file.trusted().len;
        Database::new(Blocks::new(Source::File(file), file_bytes)?, access)
    }

    /// Opens a file that must hold `rules`.
    fn open_for(rules: &Rules, path: &Path, access: Access) -> Result<Database, Error> {
        match Database::open_with(path, access) {
            Ok(database) if database.rules() != rules => {
                Err(damaged(path, Some(rules), &format!("it holds the rules {}", database.rules())))
            }
            // The rules are known here, even if the header is too damaged to give them.
            Err(error) if error.kind() == ErrorKind::Damaged => {
                Err(rebuild(Error::new(error.kind(), error.cause(), ""), rules, Some(path)))
            }
            opened => opened,
        }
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
            _ => Entries::Cached(BlockCache::new()),
        };
        Ok(Database { index: Index::new(&blocks.header.rules), blocks, entries })
    }

    /// The rules that this database solves.
    pub fn rules(&self) -> &Rules {
        self.index.rules()
    }

    /// How the entries are stored.
    pub fn encoding(&self) -> Encoding {
        self.blocks.header.encoding
    }

    /// The path of the file. `None` if the database was solved into memory.
    pub fn path(&self) -> Option<&Path> {
        self.blocks.source.path()
    }

    /// Fails if another program has changed the contents of the open file. This costs one system
    /// call, unless the modification time has changed: then the whole file is read and checked.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        self.blocks.check_unchanged()
    }

    /// Whether the file's length and modification time are unchanged.
    pub(crate) fn is_untouched(&self) -> bool {
        self.blocks.source.is_untouched()
    }

    pub(crate) fn index(&self) -> &Index {
        &self.index
    }

    pub(crate) fn legend(&self) -> &Legend {
        &self.blocks.header.legend
    }

    /// The error for entries that pass their checksums but cannot be right.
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

/// The error for a file that is not sound, with the rules that it should hold if they are known.
fn damaged(path: &Path, rules: Option<&Rules>, reason: &str) -> Error {
    let error =
        Error::new(ErrorKind::Damaged, format!("{} is damaged: {reason}", path.display()), "");
    match rules {
        Some(rules) => rebuild(error, rules, Some(path)),
        None => error.advising("If it was a database, remove it and solve its rules again"),
    }
}

/// Adds the advice to solve `rules` again into `file`.
pub(crate) fn rebuild(error: Error, rules: &Rules, file: Option<&Path>) -> Error {
    error.advising("Rebuild it with {solve}").solved_by(solve_advice(rules, file))
}

fn missing(rules: &Rules) -> Error {
    let cause = format!("there is no database for {rules} yet");
    Error::new(ErrorKind::Missing, cause, "make it with {solve}")
        .solved_by(solve_advice(rules, None))
}

fn solve_advice(rules: &Rules, file: Option<&Path>) -> SolveAdvice {
    SolveAdvice {
        rules: rules.to_string(),
        options: rules.options(),
        file: file.map(Path::to_owned),
    }
}
