//! The errors that end a command, grouped by exit code.

use std::io::{self, ErrorKind};

use teeko::Error;
use teeko::game::{InputError, RulesError};

use crate::flags::CommandLine;
use crate::text::printable;

/// The result of a command, or of one of its steps.
pub type Fallible<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Bad usage or bad input: exit 2.
    Usage(String),
    /// A failed proof, a bad file, or too little memory or disk: exit 1.
    Failed(String),
    /// The reader of standard output has exited, as `head` does: exit 0.
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Failure {
        Failure::Usage(message.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let message = printable(error.explain(&CommandLine));
        match error {
            Error::Rules(_)
            | Error::Input(_)
            | Error::Request { .. }
            | Error::WouldOverwrite { .. } => Failure::Usage(message),
            _ => Failure::Failed(message),
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Failure {
        Error::from(error).into()
    }
}

impl From<RulesError> for Failure {
    fn from(error: RulesError) -> Failure {
        Error::from(error).into()
    }
}

/// Use this conversion only for writes to standard output. A failed read should name its file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Failed(format!("cannot write the output: {error}")),
        }
    }
}

/// Some reports are computed while they are serialised, so the error need not be a failed write.
impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Failure {
        if error.is_io() {
            io::Error::from(error).into()
        } else {
            Failure::Failed(error.to_string())
        }
    }
}
