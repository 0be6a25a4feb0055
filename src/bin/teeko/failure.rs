//! The errors that end a command, grouped by exit code.

use std::io;

use teeko::Error;
use teeko::error::ErrorKind;

use crate::dialect::CommandLine;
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
        let is_usage = error.kind().is_refusal() || error.kind() == ErrorKind::WouldOverwrite;
        if is_usage { Failure::Usage(message) } else { Failure::Failed(message) }
    }
}

/// Use this conversion only for writes to standard output. A failed read should name its file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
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
