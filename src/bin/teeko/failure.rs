//! Why a command stops, and its exit code.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use teeko::{Error, InputError, RulesError};

use crate::output;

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

    pub fn report(self) -> ExitCode {
        let (code, message) = match self {
            Failure::Usage(message) => (2, message),
            Failure::Failed(message) => (1, message),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        output::error(message);
        ExitCode::from(code)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Rules(_) | Error::Input(_) | Error::WouldOverwrite { .. } => {
                Failure::Usage(error.to_string())
            }
            _ => Failure::Failed(error.to_string()),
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
