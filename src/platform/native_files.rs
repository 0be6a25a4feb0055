//! The calls on files that differ between operating systems.

use std::fs::{self, File};
use std::path::Path;
use std::{io, thread};

use super::Bytes;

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
    use rustix::io::Errno;
    let is_refusal = |error: &io::Error| {
        let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
        Errno::from_io_error(error).is_some_and(|errno| refusals.contains(&errno))
    };
    match sync(file) {
        Err(error) if is_refusal(&error) => {
            match rustix::fs::fsync(file).map_err(io::Error::from) {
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

/// Whether `error` is how Windows refuses to replace or remove a file that a program has open.
pub(crate) fn is_held_open(path: &Path, error: &io::Error) -> bool {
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

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_sync_fails_for_a_faulty_disk_but_not_for_a_volume_that_refuses_it() {
        let file = tempfile::tempfile().unwrap();
        assert!(sync(&file, |_| Err(Errno::NOTSUP.into())).is_ok());
        assert!(sync(&file, |_| Err(Errno::IO.into())).is_err());
        // A pipe refuses `fsync` too.
        let pipe = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
        assert!(pipe.sync_all().is_err() && sync(&pipe, File::sync_all).is_ok());
    }
}
