//! The library's one [`Error`].
//!
//! An error has a kind, a cause, and a *mend*, which is what to do about it. It may also have an
//! option at fault and a place in the input. A mend often names an option, which is a flag in the
//! command and a keyword in Python. A front end implements [`Dialect`] to spell options its own way.
//!
//! ```
//! use teeko::Rules;
//! use teeko::error::ErrorKind;
//!
//! let error = Rules::builder().board(9).build().unwrap_err();
//! assert_eq!((error.kind(), error.option()), (ErrorKind::Rules, Some("board")));
//! assert_eq!(error.cause(), "a 9×9 board is not supported");
//! ```

use std::fmt;
use std::path::PathBuf;

/// What went wrong, and what to do about it. [`Display`](fmt::Display) gives the whole message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: String,
    mend: String,
    option: Option<&'static str>,
    line: Option<usize>,
    ply: Option<usize>,
    solve: Option<SolveAdvice>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option has an unknown value, or options conflict.
    Rules,
    /// Text cannot be read, or can be read in more than one way.
    Syntax,
    /// The rules forbid a position or a move.
    Illegal,
    /// A request is malformed, is past a limit, or asks for what these rules do not have.
    Request,
    /// A rule set has not been solved yet.
    Missing,
    /// There is no such file.
    NotFound,
    /// A file or folder cannot be read.
    Read,
    /// A file is cut short, altered, or not a database at all.
    Damaged,
    /// A database was written by a later release.
    NewerFormat,
    /// A file or folder cannot be written, or there is no room for it.
    Write,
    /// Writing a database would destroy something else.
    WouldOverwrite,
    /// There is too little memory.
    Memory,
    /// The game has longer wins than an entry can hold.
    Overflow,
    /// Threads cannot be started.
    Threads,
    /// The job was stopped as its caller asked, and left nothing behind.
    Cancelled,
    /// A fault in this crate, which says nothing about the input.
    Internal,
}

impl ErrorKind {
    /// Whether the caller's options or input are at fault, and not a file or the machine.
    pub const fn is_refusal(self) -> bool {
        matches!(self, Self::Rules | Self::Syntax | Self::Illegal | Self::Request)
    }
}

/// How a front end names what its user can change: as a flag, a keyword or a menu.
pub trait Dialect {
    /// How the user writes an option such as `board`, set to `value` if one is given.
    fn option(&self, name: &str, value: Option<&str>) -> String;

    /// The command or call that makes a database.
    fn solve(&self, advice: &SolveAdvice) -> String {
        format!("a solve of {}", advice.rules)
    }
}

/// The solve that would mend a missing or damaged database.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolveAdvice {
    /// The name of the rule set.
    pub rules: String,
    /// The [options](crate::Rules::options) that select the rule set.
    pub options: Vec<(&'static str, Option<String>)>,
    /// The file to write. `None` stands for the folder of databases.
    pub file: Option<PathBuf>,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, without the place or the mend.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The option at fault, such as `goals`, if one is.
    pub fn option(&self) -> Option<&'static str> {
        self.0.option
    }

    /// The line at fault, counted from 1, where the text had several.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The ply at fault, counted from 1, where the input was a game.
    pub fn ply(&self) -> Option<usize> {
        self.0.ply
    }

    /// The whole message, with options named as `dialect` names them.
    pub fn explain(&self, dialect: &dyn Dialect) -> String {
        let mut message = self.placed_cause();
        if !self.0.mend.is_empty() {
            message += if self.0.mend.starts_with(char::is_uppercase) { ". " } else { ": " };
        }
        // Every second piece stood between braces.
        for (at, piece) in self.0.mend.split(['{', '}']).enumerate() {
            message += &match (piece.split_once('='), &self.0.solve) {
                _ if at % 2 == 0 => piece.to_owned(),
                (Some((name, value)), _) => dialect.option(name, Some(value)),
                (None, Some(advice)) if piece == "solve" => dialect.solve(advice),
                (None, _) => dialect.option(piece, None),
            };
        }
        message
    }
}

/// For this crate and its own front ends.
#[doc(hidden)]
impl Error {
    /// In `mend`, `{board}` and `{board=6}` stand for an option as the [`Dialect`] writes it, and
    /// `{solve}` for the [`SolveAdvice`]. So a user's text belongs in `cause`, and never in `mend`.
    #[cold]
    pub fn new(kind: ErrorKind, cause: impl Into<String>, mend: impl Into<String>) -> Error {
        let (cause, mend) = (cause.into(), mend.into());
        let details =
            Details { kind, cause, mend, option: None, line: None, ply: None, solve: None };
        Error(Box::new(details))
    }

    pub fn request(cause: impl Into<String>, mend: impl Into<String>) -> Error {
        Error::new(ErrorKind::Request, cause, mend)
    }

    pub fn threads(reason: impl fmt::Display) -> Error {
        let cause = format!("cannot start threads: {reason}");
        Error::new(ErrorKind::Threads, cause, "Raise the limit on memory or processes")
    }

    pub fn blaming(mut self, option: &'static str) -> Error {
        self.0.option = Some(option);
        self
    }

    pub fn at_line(mut self, line: Option<usize>) -> Error {
        self.0.line = line;
        self
    }

    pub(crate) fn at_ply(mut self, ply: usize) -> Error {
        self.0.ply = Some(ply);
        self
    }

    /// Adds a sentence to the mend.
    pub(crate) fn advising(mut self, sentence: &str) -> Error {
        self.0.mend += if self.0.mend.is_empty() { "" } else { ". " };
        self.0.mend += sentence;
        self
    }

    /// Adds a remark to the cause.
    pub(crate) fn noting(mut self, remark: &str) -> Error {
        self.0.cause += &format!("; {remark}");
        self
    }

    pub(crate) fn solved_by(mut self, advice: SolveAdvice) -> Error {
        self.0.solve = Some(advice);
        self
    }

    pub fn solve_advice(&self) -> Option<&SolveAdvice> {
        self.0.solve.as_ref()
    }

    /// The cause, after its line and ply.
    pub fn placed_cause(&self) -> String {
        let cause = &self.0.cause;
        match (self.0.line, self.0.ply) {
            (Some(line), Some(ply)) => format!("line {line}, ply {ply}: {cause}"),
            (Some(line), None) => format!("line {line}: {cause}"),
            (None, Some(ply)) => format!("ply {ply}: {cause}"),
            (None, None) => cause.clone(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Plain;
        impl Dialect for Plain {
            fn option(&self, name: &str, value: Option<&str>) -> String {
                value.map_or(format!("the {name} option"), |value| format!("{name}={value}"))
            }
        }
        f.write_str(&self.explain(&Plain))
    }
}

impl std::error::Error for Error {}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
