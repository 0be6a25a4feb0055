//! Writes a table, piece by piece, in the file format.

use std::io::{self, Seek, SeekFrom, Write};

use rayon::prelude::*;

use super::compact;
use super::header::{self, BLOCK_SLOTS, Encoding, HEADER_BYTES, Header};
use crate::game::Rules;
use crate::legend::Legend;

const WORTH_FLUSHING: u64 = 512 << 10;

pub(super) trait Output: Write + Seek + Send {}

impl<W: Write + Seek + Send> Output for W {}

pub(super) struct Writer<'a> {
    out: &'a mut dyn Output,
    /// Its directory's offset moves on as blocks are written.
    header: Header,
    unwritten_slots: u64,
    /// Where the file ended when the disk was last started on it.
    flushed: u64,
    directory: Vec<u8>,
    /// The slots of a block that is not full yet.
    pending: Vec<u8>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        out: &'a mut dyn Output,
        rules: Rules,
        legend: Legend,
        encoding: Encoding,
    ) -> io::Result<Self> {
        out.write_all(&[0; HEADER_BYTES])?;
        let header = Header { encoding, rules, legend, directory: HEADER_BYTES as u64 };
        let unwritten_slots = rules.slot_count();
        Ok(Writer {
            out,
            header,
            unwritten_slots,
            flushed: 0,
            directory: Vec::new(),
            pending: Vec::new(),
        })
    }

    /// Adds the codes of the next slots.
    pub(super) fn append(&mut self, codes: &[u8]) -> io::Result<()> {
        let room = self.pending.len().next_multiple_of(BLOCK_SLOTS) - self.pending.len();
        let (fill, rest) = codes.split_at(room.min(codes.len()));
        self.pending.extend(fill);
        if self.pending.len() == BLOCK_SLOTS {
            self.write_pending()?;
        }
        let (whole, tail) = rest.split_at(rest.len() / BLOCK_SLOTS * BLOCK_SLOTS);
        self.pending.extend(tail);
        self.write_blocks(whole)?;
        // The last pieces are synced with the header, which follows at once.
        if (self.header.directory - self.flushed).min(self.unwritten_slots) < WORTH_FLUSHING {
            return Ok(());
        }
        self.flushed = self.header.directory;
        self.out.flush()
    }

    /// Writes the directory and then the header, whose lengths are only now known. Gives the
    /// length of the whole.
    pub(super) fn finish(mut self) -> io::Result<u64> {
        self.write_pending()?;
        self.out.write_all(&self.directory)?;
        self.out.seek(SeekFrom::Start(0))?;
        self.out.write_all(&self.header.encode())?;
        Ok(self.header.file_bytes())
    }

    fn write_pending(&mut self) -> io::Result<()> {
        let pending = std::mem::take(&mut self.pending);
        self.write_blocks(&pending)
    }

    fn write_blocks(&mut self, codes: &[u8]) -> io::Result<()> {
        self.unwritten_slots -= codes.len() as u64;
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
