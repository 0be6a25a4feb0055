//! What a solve needs of the machine, and whether it is there.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

use crate::buffer::Buffer;
use crate::database::{self, Encoding};
use crate::error::Error;
use crate::index::Index;
use crate::solve;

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
    pub(crate) fn of(index: &Index, encoding: Encoding) -> Requirements {
        let dense = database::dense_bytes(index.slots());
        let disk = match encoding {
            Encoding::Dense => dense,
            // An allowance: a compact file's length is not known until it is written.
            Encoding::Compact => dense / 4,
        };
        Requirements { memory: solve::peak_memory(index), disk }
    }
}

fn available_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // A container's page cache gives way, so only what its processes hold counts against it.
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    machine.into_iter().chain(container).min()
}

pub(crate) fn check_memory(needed: u64) -> Result<(), Error> {
    let available = available_memory();
    if available.is_some_and(|bytes| bytes < needed) {
        return Err(Error::Memory { needed, available });
    }
    // Reserving it, untouched, finds any limit on this process's address space.
    Buffer::<u8>::zeroed(usize::try_from(needed).unwrap_or(usize::MAX)).map(drop)
}

pub(crate) fn check_disk(folder: &Path, needed: u64) -> Result<(), Error> {
    match fs4::available_space(folder) {
        Ok(available) if available < needed => {
            Err(Error::Disk { path: folder.to_owned(), needed, available })
        }
        // If the system will not say, the write itself finds out.
        _ => Ok(()),
    }
}
