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

/// Fails unless this much more memory is there to be had.
pub(crate) fn check_memory(needed: u64) -> Result<(), Error> {
    let available = target::available_memory();
    if available.is_some_and(|bytes| bytes < needed) {
        return Err(Error::Memory { needed, available });
    }
    // Reserving it, untouched, finds any limit on this process's address space.
    let reserved = usize::try_from(needed).ok().and_then(target::Pages::zeroed);
    reserved.map(drop).ok_or(Error::Memory { needed, available: None })
}

/// Runs a job that uses rayon, on threads of its own or else on the current pool. Left to itself,
/// rayon panics where threads cannot be started.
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
    // Inside the pool, no parallel step waits for a sleeping thread to hand it on.
    rayon::scope(|_| job())
}

/// Asks for the cache line that `place` begins in, and does not wait for it.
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
