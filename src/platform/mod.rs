//! Memory, disk, clock, threads and mapped bytes. Only this part differs by target.

mod buffer;
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
mod target;

use std::num::NonZeroUsize;

pub(crate) use buffer::Buffer;
pub(crate) use target::{
    Bytes, Stopwatch, available_disk, cache_folder, compress, decompress, map, read_at,
};

use crate::error::Error;

/// Fails unless `needed` more bytes of memory are available.
pub(crate) fn check_memory(needed: u64) -> Result<(), Error> {
    let available = target::available_memory();
    if available.is_some_and(|bytes| bytes < needed) {
        return Err(Error::Memory { needed, available });
    }
    // Reserve the memory without touching it, to find any limit on this process's address space.
    let reserved = usize::try_from(needed).ok().and_then(target::Pages::zeroed);
    reserved.map(drop).ok_or(Error::Memory { needed, available: None })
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
        target::start_global_pool().map_err(|reason| Error::Threads { reason })?;
    }
    // Run the whole job on a thread of the pool. From outside, every parallel step would have to
    // wake one of the pool's threads and wait for it.
    rayon::scope(|_| job())
}

/// Starts loading the cache line where `place` begins, and does not wait. Only x86-64 does
/// anything.
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 processor has this instruction, which changes nothing and cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(place).cast());
    }
    let _ = place;
}
