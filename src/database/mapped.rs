//! The bytes of one database, with a checked header.

use std::fs::{File, Metadata};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use memmap2::{Mmap, MmapMut};

use super::header::{BLOCK_SLOTS, Header, Refusal};
use crate::error::Error;

pub(super) struct Mapped {
    pub(super) header: Header,
    map: Mmap,
    /// `None` for a database that was never stored.
    origin: Option<Origin>,
}

struct Origin {
    path: PathBuf,
    file: File,
    when_opened: Metadata,
}

const IN_MEMORY: &str = "the database in memory";

impl Mapped {
    pub(super) fn open(path: &Path) -> Result<Mapped, Error> {
        let (map, origin) = map_file(path).map_err(Error::reading(path))?;
        Mapped::new(map, path, Some(origin))
    }

    pub(super) fn in_memory(bytes: &[u8]) -> Result<Mapped, Error> {
        let copy = MmapMut::map_anon(bytes.len()).and_then(|mut map| {
            map.copy_from_slice(bytes);
            map.make_read_only()
        });
        let map =
            copy.map_err(|_| Error::Memory { needed: bytes.len() as u64, available: None })?;
        Mapped::new(map, Path::new(IN_MEMORY), None)
    }

    fn new(map: Mmap, path: &Path, origin: Option<Origin>) -> Result<Mapped, Error> {
        let header = Header::decode(&map).map_err(|refusal| match refusal {
            Refusal::Newer(version) => Error::NewerFormat { path: path.to_owned(), version },
            Refusal::Damaged(rules, reason) => {
                Error::Damaged { path: path.to_owned(), rules, reason }
            }
        })?;
        Ok(Mapped { header, map, origin })
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.origin.as_ref().map(|origin| origin.path.as_path())
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.map
    }

    pub(super) fn blocks(&self) -> usize {
        (self.header.slots as usize).div_ceil(BLOCK_SLOTS)
    }

    pub(super) fn slots_in(&self, block: usize) -> Range<usize> {
        block * BLOCK_SLOTS..((block + 1) * BLOCK_SLOTS).min(self.header.slots as usize)
    }

    /// A block as it is stored, if it passes its checksum.
    pub(super) fn block(&self, block: usize) -> Result<&[u8], Error> {
        let sound = |(range, checksum): (Range<usize>, u32)| {
            // No block is stored much longer than its slots, so a wild range costs no long read.
            let stored = self.map.get(range).filter(|stored| stored.len() <= 2 * BLOCK_SLOTS)?;
            (crc32fast::hash(stored) == checksum).then_some(stored)
        };
        (self.header.locate(&self.map, block).and_then(sound))
            .ok_or_else(|| self.damaged(format!("block {block} fails its checksum")))
    }

    pub(super) fn check_unchanged(&self) -> Result<(), Error> {
        let Some(Origin { path, file, when_opened }) = &self.origin else { return Ok(()) };
        let now = file.metadata().map_err(Error::reading(path))?;
        if now.len() == when_opened.len() && now.modified().ok() == when_opened.modified().ok() {
            return Ok(());
        }
        Err(self.damaged("another program changed it while it was open".to_owned()))
    }

    #[cold]
    pub(super) fn damaged(&self, reason: String) -> Error {
        let path = self.path().unwrap_or(Path::new(IN_MEMORY)).to_owned();
        Error::Damaged { path, rules: Some(self.header.rules), reason }
    }
}

fn map_file(path: &Path) -> io::Result<(Mmap, Origin)> {
    // Checked first, since opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(path)?;
    let when_opened = file.metadata()?;
    #[allow(unsafe_code)]
    // SAFETY: a map is sound while nobody changes the file under it. This crate never does: it
    // writes a new file and renames it over the old, which leaves an existing map as it was.
    // Another program could, as with any mapped file; `Database::open` says so.
    let map = unsafe { Mmap::map(&file) }?;
    Ok((map, Origin { path: path.to_owned(), file, when_opened }))
}
