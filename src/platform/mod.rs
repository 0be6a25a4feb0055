//! Memory, disk, clock, threads and mapped bytes. Only this part differs by target.

mod buffer;
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
mod target;
#[cfg(target_family = "wasm")]
#[path = "serial.rs"]
pub(crate) mod threads;

pub(crate) use buffer::Buffer;
#[cfg(not(target_family = "wasm"))]
pub(crate) use rayon as threads;
pub(crate) use target::{
    Bytes, Stopwatch, available_disk, cache_folder, checksum, compress, decompress, is_held_open,
    map, on_threads, read_at, replace, size_text, sync,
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
