//! The platform where there is an operating system.

use std::cell::RefCell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
pub(crate) use std::time::Instant;
use std::{io, thread};

use etcetera::BaseStrategy;
use memmap2::MmapMut;
use zstd::bulk::{Compressor, Decompressor};

#[cfg(target_os = "linux")]
pub(super) use super::linux_memory::available_memory;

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

/// The memory that no program holds. sysinfo's own figure for that includes other programs' active
/// pages on macOS.
#[cfg(not(target_os = "linux"))]
pub(super) fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    system.total_memory().checked_sub(system.used_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(unix)]
#[allow(clippy::useless_conversion, reason = "the types differ between systems")]
pub(crate) fn available_disk(folder: &Path) -> Option<u64> {
    let volume = nix::sys::statvfs::statvfs(folder).ok()?;
    u64::from(volume.blocks_available()).checked_mul(volume.fragment_size().into())
}

#[cfg(windows)]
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

/// Runs `File::sync_all` or `File::sync_data`, as far as the file system allows.
///
/// On macOS both are `F_FULLFSYNC`, which some network and removable volumes refuse although they
/// accept `fsync`. A volume that refuses both still holds the bytes, so that is no error.
#[cfg(unix)]
pub(crate) fn sync(file: &File, sync: fn(&File) -> io::Result<()>) -> io::Result<()> {
    use nix::errno::Errno;
    let is_refusal = |error: &io::Error| {
        let refusals = [Errno::ENOTSUP, Errno::EOPNOTSUPP, Errno::ENOTTY, Errno::EINVAL];
        error.raw_os_error().is_some_and(|code| refusals.contains(&Errno::from_raw(code)))
    };
    match sync(file) {
        Err(error) if is_refusal(&error) => {
            match nix::unistd::fsync(file).map_err(io::Error::from) {
                Err(error) if is_refusal(&error) => Ok(()),
                synced => synced,
            }
        }
        synced => synced,
    }
}

#[cfg(windows)]
pub(crate) fn sync(file: &File, sync: fn(&File) -> io::Result<()>) -> io::Result<()> {
    sync(file)
}

/// Renames `new` over `old`, which need not exist. If that fails, `old` is unchanged.
pub(crate) fn replace(new: &Path, old: &Path) -> io::Result<()> {
    // Freeing the old file's disk space takes a tenth as long as a solve. Holding the file open
    // leaves that to the thread that closes it. Windows may refuse to replace an open file.
    let held = (cfg!(unix) && old.is_file()).then(|| File::open(old));
    fs::rename(new, old)?;
    if let Some(held) = held {
        let _ = thread::Builder::new().spawn(|| drop(held));
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use nix::errno::Errno;

    use super::*;

    #[test]
    fn a_sync_fails_for_a_faulty_disk_but_not_for_a_volume_that_refuses_it() {
        let file = tempfile::tempfile().unwrap();
        assert!(sync(&file, |_| Err(Errno::ENOTSUP.into())).is_ok());
        assert!(sync(&file, |_| Err(Errno::EIO.into())).is_err());
        // A pipe refuses `fsync` too.
        let pipe = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
        assert!(pipe.sync_all().is_err() && sync(&pipe, File::sync_all).is_ok());
    }
}
