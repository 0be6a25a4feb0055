//! Why a command stops, and its exit code.

use std::io::{self, ErrorKind};

use teeko::Error;
use teeko::game::{InputError, RulesError};

use crate::flags::CommandLine;
use crate::text::printable;

pub type Fallible<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Bad usage or bad input: exit 2.
    Usage(String),
    /// A failed proof, a bad file, or too little memory or disk: exit 1.
    Failed(String),
    /// Whoever was reading has had enough, which is no error.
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

/// For writing results. Reading has its own messages, which name what was read.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Failed(format!("cannot write the output: {error}")),
        }
    }
}

/// A report that is made while it is written can fail in either.
impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Failure {
        if error.is_io() {
            io::Error::from(error).into()
        } else {
            Failure::Failed(error.to_string())
        }
    }
}
