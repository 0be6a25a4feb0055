//! What a solve needs of the machine, and whether it is there.

use std::path::Path;

use super::header::{self, Encoding};
use crate::error::Error;
use crate::game::Rules;
use crate::{platform, solve};

/// The most that one solve takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// Bytes of memory.
    pub memory: u64,
    /// Bytes of disk.
    pub disk: u64,
}

impl Requirements {
    pub(super) fn of(rules: &Rules, encoding: Encoding) -> Requirements {
        let dense = header::dense_bytes(rules);
        let disk = match encoding {
            Encoding::Dense => dense,
            // An allowance: a compact file's length is not known until it is written.
            Encoding::Compact => dense / 4,
        };
        Requirements { memory: solve::peak_memory(rules), disk }
    }
}

pub(super) fn check_disk(folder: &Path, needed: u64) -> Result<(), Error> {
    match platform::available_disk(folder) {
        Some(available) if available < needed => {
            Err(Error::Disk { path: folder.to_owned(), needed, available })
        }
        // If the system will not say, the write itself finds out.
        _ => Ok(()),
    }
}
