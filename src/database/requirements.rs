//! The memory and disk that a solve needs.

use std::path::Path;

use super::header::{self, Encoding};
use crate::error::Error;
use crate::game::Rules;
use crate::{platform, solve};

/// The most memory and disk that one solve uses.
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
            // A generous estimate, since a compact file's length is not known until it is written.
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
        // If the free space is unknown, go ahead: a full disk will fail the write.
        _ => Ok(()),
    }
}
