//! The platform where there is an operating system.

use std::error::Error as _;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use memmap2::MmapMut;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

const HUGE_PAGE: usize = 2 << 20;

/// Read-only bytes: a mapped file, or memory that was filled once.
pub(crate) type Bytes = memmap2::Mmap;

/// Zeroed memory, on huge pages where the system has them: faulting in a 5×5 solve's memory 4 KB
/// at a time would cost about as much as solving.
pub(super) struct Pages(MmapMut);

impl Pages {
    pub(super) fn zeroed(bytes: usize) -> Option<Pages> {
        // Linux aligns a mapping to huge pages only if its length is a multiple of them.
        let rounded = bytes.checked_next_multiple_of(HUGE_PAGE).filter(|_| bytes > HUGE_PAGE / 4);
        let map = MmapMut::map_anon(rounded.unwrap_or(bytes.max(1))).ok()?;
        // Ignore a failure: without huge pages the memory is only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Pages(map))
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    pub(super) fn freeze(self) -> Option<Bytes> {
        self.0.make_read_only().ok()
    }
}

pub(crate) fn map(file: &File) -> io::Result<Bytes> {
    #[allow(unsafe_code)]
    // SAFETY: a map is sound while nobody changes the file under it. This crate never does: it
    // writes a new file and renames it over the old, which leaves an existing map as it was.
    // Another program could, as with any mapped file; `Database::open` says so.
    unsafe {
        Bytes::map(file)
    }
}

/// Fills `bytes` from a place in a file, which other threads may be reading too.
#[cfg(unix)]
pub(crate) fn read_at(file: &File, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(windows)]
pub(crate) fn read_at(file: &File, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    // On Windows, a read of a regular file is short only at the end of the file.
    let read = std::os::windows::fs::FileExt::seek_read(file, bytes, offset)?;
    if read == bytes.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

/// The memory that is free: the least of what the machine has and what this process's control
/// groups allow.
pub(super) fn available_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let this_process = ProcessesToUpdate::Some(&[pid]);
    system.refresh_processes_specifics(this_process, false, ProcessRefreshKind::nothing());
    let groups = [system.process(pid).and_then(|own| own.cgroup_limits()), system.cgroup_limits()];
    // The kernel can reclaim a group's page cache, so count only the memory that its processes
    // hold.
    let allowed = groups.into_iter().flatten().map(|g| g.total_memory.saturating_sub(g.rss));
    allowed.chain(Some(system.available_memory()).filter(|&bytes| bytes > 0)).min()
}

pub(crate) fn available_disk(folder: &Path) -> Option<u64> {
    fs4::available_space(folder).ok()
}

/// The user's cache folder. `None` if the user has no home folder.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    let user = etcetera::choose_base_strategy().ok()?;
    let cache = user.cache_dir();
    let home = user.home_dir();
    // An account without a home folder is given a path that does not exist. Do not create that
    // path.
    let in_missing_home = cache.starts_with(home) && !home.is_dir();
    (cache.is_absolute() && !in_missing_home).then_some(cache)
}

/// Starts rayon's global pool, or returns the system's reason for refusing. Rayon allows only one
/// attempt, so the result is kept.
pub(super) fn start_global_pool() -> Result<(), String> {
    static STARTED: OnceLock<Result<(), String>> = OnceLock::new();
    let start = || match rayon::ThreadPoolBuilder::new().build_global() {
        // An error with no source says only that the pool is running already.
        Err(error) if error.source().is_some() => Err(error.to_string()),
        _ => Ok(()),
    };
    STARTED.get_or_init(start).clone()
}

pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub(crate) fn start() -> Stopwatch {
        Stopwatch(Instant::now())
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}

/// Compresses `bytes` into one Zstandard frame.
pub(crate) fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    const LEVEL: i32 = 9;
    zstd::bulk::compress(bytes, LEVEL)
}

/// Unpacks one frame into `bytes`, and returns the length unpacked.
pub(crate) fn decompress(frame: &[u8], bytes: &mut [u8]) -> io::Result<usize> {
    zstd::bulk::decompress_to_buffer(frame, bytes)
}
