//! The library's [`Error`], and its messages.
//!
//! An error holds its cause as data, and its message says what went wrong and how to mend it. The
//! mend often names an option, which is a flag in the command and a keyword in Python. A front end
//! implements [`Dialect`] to spell options its own way, and passes that to [`Error::explain`].

mod explain;

use std::io;
use std::path::{Path, PathBuf};

pub use explain::{Dialect, Explanation};

use crate::game::{InputError, Rules, RulesError};

/// The library's error. [`Error::explain`] gives the cause and the mend as separate texts.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The rule options were refused.
    Rules(RulesError),
    /// A position or game was refused.
    Input(InputError),
    /// A position was looked up in a database of different rules.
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
        /// The file or folder that would be replaced.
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
    /// The proof did not visit every slot exactly once. This is a bug in this crate, and says
    /// nothing about the file.
    #[non_exhaustive]
    Unproved {
        /// The number of visits that the proof made.
        visited: u64,
        /// The number of slots that the proof should have visited, all with one count of stones.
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
