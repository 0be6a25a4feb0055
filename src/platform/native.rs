//! The platform where there is an operating system.

use std::cell::RefCell;
use std::error::Error as _;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use memmap2::MmapMut;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
use zstd::bulk::{Compressor, Decompressor};

use crate::error::Error;

#[path = "native_files.rs"]
mod files;

pub(crate) use crc32fast::hash as checksum;
pub(crate) use files::{is_held_open, map, read_at, replace, sync};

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

/// An amount of memory or disk, such as "5.9 GB".
pub(crate) fn size_text(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().si().to_string()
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

/// Runs a job that uses rayon: on a new pool of `threads` threads if given, or else on the current
/// pool. It returns an error if threads cannot be started, where rayon alone would panic.
pub(crate) fn on_threads<T: Send>(
    threads: Option<NonZeroUsize>,
    job: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    if let Some(threads) = threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
        return pool.map_err(|error| Error::Threads { reason: error.to_string() })?.install(job);
    }
    if rayon::current_thread_index().is_none() {
        start_global_pool().map_err(|reason| Error::Threads { reason })?;
    }
    // Run the whole job on a thread of the pool. From outside, every parallel step would have to
    // wake one of the pool's threads and wait for it.
    rayon::scope(|_| job())
}

/// Starts rayon's global pool, or returns the system's reason for refusing. Rayon allows only one
/// attempt, so the result is kept.
fn start_global_pool() -> Result<(), String> {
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

// Making a context takes longer than packing or unpacking a block, so each thread keeps its own.
thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// Compresses `bytes` into one Zstandard frame.
pub(crate) fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    const LEVEL: i32 = 9;
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.set_compression_level(LEVEL)?;
        compressor.compress(bytes)
    })
}

/// Unpacks one frame. It is an error if the result would be longer than `most_bytes`.
pub(crate) fn decompress(frame: &[u8], most_bytes: usize) -> io::Result<Vec<u8>> {
    DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(frame, most_bytes))
}
