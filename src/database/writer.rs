//! Writes a table, piece by piece, in the file format.

use std::io::{self, Seek, SeekFrom, Write};

use rayon::prelude::*;

use super::compact;
use super::header::{self, BLOCK_SLOTS, Encoding, HEADER_BYTES, Header};
use crate::index::Index;
use crate::legend::Legend;

pub(crate) struct Writer<W> {
    out: W,
    /// Counts the slots and bytes as they are written.
    header: Header,
    /// The slots that there will be.
    slots: usize,
    directory: Vec<u8>,
    /// The slots of a block that is not full yet.
    pending: Vec<u8>,
}

/// The length of a dense file. A compact one is far shorter.
pub(crate) fn dense_bytes(slots: usize) -> u64 {
    header::file_bytes(slots as u64, (HEADER_BYTES + slots) as u64)
}

impl<W: Write + Seek> Writer<W> {
    pub(crate) fn new(
        mut out: W,
        index: &Index,
        legend: Legend,
        encoding: Encoding,
    ) -> io::Result<Self> {
        out.write_all(&[0; HEADER_BYTES])?;
        let header = Header {
            encoding,
            rules: *index.rules(),
            legend,
            slots: 0,
            directory: HEADER_BYTES as u64,
        };
        Ok(Writer { out, header, slots: index.slots(), directory: Vec::new(), pending: Vec::new() })
    }

    /// Adds the codes of the next slots.
    pub(crate) fn append(&mut self, codes: &[u8]) -> io::Result<()> {
        let room = self.pending.len().next_multiple_of(BLOCK_SLOTS) - self.pending.len();
        let (fill, rest) = codes.split_at(room.min(codes.len()));
        self.pending.extend(fill);
        if self.pending.len() == BLOCK_SLOTS {
            self.write_pending()?;
        }
        let (whole, tail) = rest.split_at(rest.len() / BLOCK_SLOTS * BLOCK_SLOTS);
        self.pending.extend(tail);
        self.write_blocks(whole)?;
        // The last piece is synced with the header, which follows at once.
        if self.header.slots as usize + self.pending.len() < self.slots {
            self.out.flush()
        } else {
            Ok(())
        }
    }

    /// Writes the directory and then the header, whose lengths are only now known. Gives the
    /// length of the whole.
    pub(crate) fn finish(mut self) -> io::Result<u64> {
        self.write_pending()?;
        self.out.write_all(&self.directory)?;
        self.out.seek(SeekFrom::Start(0))?;
        self.out.write_all(&self.header.encode())?;
        Ok(header::file_bytes(self.header.slots, self.header.directory))
    }

    fn write_pending(&mut self) -> io::Result<()> {
        let pending = std::mem::take(&mut self.pending);
        self.write_blocks(&pending)
    }

    fn write_blocks(&mut self, codes: &[u8]) -> io::Result<()> {
        self.header.slots += codes.len() as u64;
        match self.header.encoding {
            Encoding::Dense => {
                codes.chunks(BLOCK_SLOTS).for_each(|block| self.list(block));
                self.out.write_all(codes)
            }
            Encoding::Compact => {
                let last_loss = self.header.legend.last_loss();
                let blocks =
                    codes.par_chunks(BLOCK_SLOTS).map(|block| compact::pack(block, last_loss));
                let blocks = blocks.collect::<io::Result<Vec<_>>>()?;
                blocks.iter().for_each(|block| self.list(block));
                self.out.write_all(&blocks.concat())
            }
        }
    }

    fn list(&mut self, stored: &[u8]) {
        self.header.directory += stored.len() as u64;
        self.directory.extend(header::directory_entry(self.header.directory, stored));
    }
}
