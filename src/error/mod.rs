//! Everything that can go wrong in solving, storing and reading.

mod explain;

use std::io;
use std::path::{Path, PathBuf};

pub use explain::{Dialect, Explanation};

use crate::game::{InputError, Rules, RulesError};

/// The library's error. Its message names the cause and the mend, which [`Error::explain`] gives apart.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The rule options name no game.
    Rules(RulesError),
    /// A position or game was refused.
    Input(InputError),
    /// A position was put to the database of other rules.
    #[non_exhaustive]
    OtherRules {
        /// The position's rules.
        position: Rules,
        /// The database's rules.
        database: Rules,
    },
    /// A rule set has not been solved yet.
    #[non_exhaustive]
    Missing {
        /// The rule set.
        rules: Rules,
    },
    /// A database file is cut short, altered or not a database at all.
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// The rules that it should hold, if they are known.
        rules: Option<Rules>,
        /// What is wrong with it.
        reason: String,
    },
    /// A database was written by a later release.
    #[non_exhaustive]
    NewerFormat {
        /// The file.
        path: PathBuf,
        /// Its format version.
        version: u32,
    },
    /// Writing a database would destroy something else.
    #[non_exhaustive]
    WouldOverwrite {
        /// What is in the way.
        path: PathBuf,
    },
    /// A file or folder cannot be read.
    #[non_exhaustive]
    Read {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// A file or folder cannot be written.
    #[non_exhaustive]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// There is no home folder to keep databases in.
    NoHome,
    /// There is too little memory.
    #[non_exhaustive]
    Memory {
        /// The bytes needed.
        needed: u64,
        /// The bytes available, if the system says.
        available: Option<u64>,
    },
    /// There is too little disk space.
    #[non_exhaustive]
    Disk {
        /// The folder.
        path: PathBuf,
        /// The bytes needed.
        needed: u64,
        /// The bytes available.
        available: u64,
    },
    /// The game has longer wins than an entry can hold.
    #[non_exhaustive]
    Overflow {
        /// The rule set.
        rules: Rules,
    },
    /// The threads asked for cannot be started.
    #[non_exhaustive]
    Threads {
        /// The system's reason.
        reason: String,
    },
    /// The proof did not come to each slot of a tier exactly once. That is a fault in this crate,
    /// not in the file.
    #[non_exhaustive]
    Unproved {
        /// The visits that it made.
        visited: u64,
        /// The slots of the tier.
        slots: u64,
    },
    /// The job was stopped as its caller asked, and left nothing behind.
    Cancelled,
    /// A request is malformed, or asks for what these rules do not have.
    #[non_exhaustive]
    Request {
        /// What is wrong with it.
        cause: String,
        /// What to ask for instead.
        mend: String,
        /// The option at fault, if one is.
        option: Option<&'static str>,
    },
}

impl std::error::Error for Error {}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Error {
        Error::Rules(error)
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Error {
        Error::Input(error)
    }
}

impl Error {
    pub(crate) fn request(
        option: Option<&'static str>,
        cause: impl Into<String>,
        mend: impl Into<String>,
    ) -> Error {
        Error::Request { cause: cause.into(), mend: mend.into(), option }
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Read { path: path.to_owned(), cause }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Write { path: path.to_owned(), cause }
    }
}
