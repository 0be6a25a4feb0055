//! Everything that can go wrong in solving, storing and reading.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::game::{InputError, Rules, RulesError};

/// The library's error. Each message names the cause and the mend.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum Error {
    /// The rule options name no game.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// A position or game was refused.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A position was put to the database of other rules.
    #[error("the position is played under {position}, but the database holds {database}")]
    #[non_exhaustive]
    OtherRules {
        /// The position's rules.
        position: Rules,
        /// The database's rules.
        database: Rules,
    },
    /// A rule set has not been solved yet.
    #[error("there is no database for {rules} yet: make it with `{}`", solve_command(.rules))]
    #[non_exhaustive]
    Missing {
        /// The rule set.
        rules: Rules,
    },
    /// A database file is cut short, altered or not a database at all.
    #[error("{} is damaged: {reason}. {}", .path.display(), how_to_rebuild(.path, *.rules))]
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
    #[error(
        "{} has format version {version}, which is newer than this release reads: \
         upgrade teeko, or rebuild the file with `teeko solve`",
        .path.display()
    )]
    #[non_exhaustive]
    NewerFormat {
        /// The file.
        path: PathBuf,
        /// Its format version.
        version: u32,
    },
    /// Writing a database would destroy something else.
    #[error(
        "{} exists and is not a teeko database, so it is left alone: \
         choose another path, or remove it first",
        .path.display()
    )]
    #[non_exhaustive]
    WouldOverwrite {
        /// What is in the way.
        path: PathBuf,
    },
    /// A file or folder cannot be read.
    #[error("cannot read {}: {cause}. Check the path and its permissions", .path.display())]
    #[non_exhaustive]
    Read {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// A file or folder cannot be written.
    #[error("cannot write {}: {cause}. {}", .path.display(), how_to_write(.cause))]
    #[non_exhaustive]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// There is no home folder to keep databases in.
    #[error("there is no home folder to keep databases in: give --data-dir or set TEEKO_DATA_DIR")]
    NoHome,
    /// There is too little memory.
    #[error(
        "this needs {} of memory{}: free some, or use a smaller board",
        megabytes(*.needed),
        .available.map_or(", which the system refused".to_owned(), |free| {
            format!(" and {} is available", megabytes(free))
        })
    )]
    #[non_exhaustive]
    Memory {
        /// The bytes needed.
        needed: u64,
        /// The bytes available, if the system says.
        available: Option<u64>,
    },
    /// There is too little disk space.
    #[error(
        "this needs {} of disk and {} has {} free: make room, or choose another folder",
        megabytes(*.needed), .path.display(), megabytes(*.available)
    )]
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
    #[error(
        "{rules} has wins too long for a database entry (the limit is 245 plies): \
         use a smaller board or more goals"
    )]
    #[non_exhaustive]
    Overflow {
        /// The rule set.
        rules: Rules,
    },
    /// The threads asked for cannot be started.
    #[error("cannot start the solver's threads ({reason}): ask for fewer")]
    #[non_exhaustive]
    Threads {
        /// The system's reason.
        reason: String,
    },
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Read { path: path.to_owned(), cause }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Write { path: path.to_owned(), cause }
    }
}

fn solve_command(rules: &Rules) -> String {
    format!("teeko solve {}", rules.flags()).trim_end().to_owned()
}

fn how_to_rebuild(path: &Path, rules: Option<Rules>) -> String {
    let Some(rules) = rules else {
        return "If it was a database, remove it and rebuild it with `teeko solve --output FILE` \
                and its rule flags"
            .to_owned();
    };
    let in_store = path.file_name().is_some_and(|name| *name == *rules.file_name());
    let (flag, place) = match path.parent().filter(|folder| in_store && folder.is_dir()) {
        Some(folder) => ("--data-dir", folder),
        None => ("--output", path),
    };
    format!("Rebuild it with `{} {flag} \"{}\"`", solve_command(&rules), place.display())
}

fn how_to_write(cause: &io::Error) -> &'static str {
    use io::ErrorKind::{FileTooLarge, NotFound, QuotaExceeded, StorageFull};
    match cause.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "Make room, or choose another folder",
        NotFound => "Create the folder, or choose another",
        _ => "Choose a folder that can be written",
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}
