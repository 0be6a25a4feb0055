//! Memory, disk, clock, threads and mapped bytes, and their errors. Only this part differs by target.

#[cfg(target_os = "linux")]
mod linux_memory;
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
mod target;

use std::error::Error as _;
use std::fmt::Display;
use std::io;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::OnceLock;

use bytemuck::Pod;
use target::Pages;
pub(crate) use target::{
    Bytes, Instant, cache_folder, compress, decompress, map, read_at, replace, sync,
};

use crate::error::{Error, ErrorKind};

/// Fails unless `needed` more bytes of memory are available.
pub(crate) fn check_memory(needed: u64) -> Result<(), Error> {
    let available = target::available_memory();
    if available.is_some_and(|bytes| bytes < needed) {
        return Err(out_of_memory(needed, available));
    }
    // Reserve the memory without touching it, to find any limit on this process's address space.
    let reserved = usize::try_from(needed).ok().and_then(target::Pages::zeroed);
    reserved.map(drop).ok_or_else(|| out_of_memory(needed, None))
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

pub(crate) fn size_text(bytes: u64) -> impl Display {
    bytesize::ByteSize(bytes).display().si()
}

/// `available` is `None` if the system refused the memory without saying how much there is.
pub(crate) fn out_of_memory(needed: u64, available: Option<u64>) -> Error {
    let needed = size_text(needed);
    let cause = match available.map(size_text) {
        Some(free) => format!("this needs {needed} of memory and {free} is available"),
        None => format!("this needs {needed} of memory, which the system refused"),
    };
    Error::new(ErrorKind::Memory, cause, "free some memory, or use a smaller board")
}

/// Fails if the folder is known to have less than `needed` bytes free. If the free space is
/// unknown, a full disk will fail the write instead.
pub(crate) fn check_disk(folder: &Path, needed: u64) -> Result<(), Error> {
    let Some(free) = target::available_disk(folder).filter(|&free| free < needed) else {
        return Ok(());
    };
    let [needed, free] = [needed, free].map(size_text);
    let cause = format!("this needs {needed} of disk and {} has {free} free", folder.display());
    Err(Error::new(ErrorKind::Write, cause, "make room, or choose another folder"))
}

pub(crate) fn cannot_read(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| {
        let is_missing = error.kind() == io::ErrorKind::NotFound;
        let kind = if is_missing { ErrorKind::NotFound } else { ErrorKind::Read };
        let cause = format!("cannot read {}: {error}", path.display());
        Error::new(kind, cause, "Check the path and its permissions")
    }
}

pub(crate) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    use io::ErrorKind::{FileTooLarge, NotFound, QuotaExceeded, StorageFull};
    move |error| {
        let mend = match error.kind() {
            _ if is_held_open(path, &error) => {
                "Another program has the file open, such as `teeko serve`, or the file is \
                 read-only. It is unchanged: close that program, and try again"
            }
            StorageFull | QuotaExceeded | FileTooLarge => "Make room, or choose another folder",
            NotFound => "Create the folder, or choose another",
            _ => "Choose a folder that can be written",
        };
        Error::new(ErrorKind::Write, format!("cannot write {}: {error}", path.display()), mend)
    }
}

/// Whether `error` is how Windows refuses to replace or remove a file that a program has open.
fn is_held_open(path: &Path, error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const USER_MAPPED_FILE: i32 = 1224;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION | USER_MAPPED_FILE)
        )
        && path.is_file()
}

/// Runs a job that uses rayon: on a new pool of `threads` threads if given, or else on the current
/// pool. It returns an error if threads cannot be started, where rayon alone would panic.
pub(crate) fn on_threads<T: Send>(
    threads: Option<NonZeroUsize>,
    job: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    if let Some(threads) = threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
        return pool.map_err(Error::threads)?.install(job);
    }
    // A browser has no threads. Rayon then uses the current one, but only if it starts by itself.
    if !cfg!(target_family = "wasm") && rayon::current_thread_index().is_none() {
        start_global_pool().map_err(Error::threads)?;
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

/// A large zeroed allocation that can fail without ending the process.
pub(crate) struct Buffer<T> {
    pages: Pages,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Buffer<T>, Error> {
        let bytes = len.saturating_mul(size_of::<T>());
        let pages = Pages::zeroed(bytes).ok_or_else(|| out_of_memory(bytes as u64, None))?;
        Ok(Buffer { pages, len, element: PhantomData })
    }
}

impl Buffer<u8> {
    /// Makes the buffer read-only. The result may be longer, with zeros at the end.
    pub(crate) fn freeze(self) -> Result<Bytes, Error> {
        self.pages.freeze().ok_or_else(|| out_of_memory(self.len as u64, None))
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.pages.bytes()[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.pages.bytes_mut()[..self.len * size_of::<T>()])
    }
}
