//! Writes a table, piece by piece, in the file format.

use std::io::{self, Seek, SeekFrom, Write};

use super::compact;
use super::header::{self, BLOCK_SLOTS, Encoding, HEADER_BYTES, Header};
use crate::game::Rules;
use crate::legend::Legend;
use crate::parallel;

/// The fewest new bytes for which a background sync is started.
const MIN_FLUSH_BYTES: u64 = 512 << 10;

pub(super) trait Output: Write + Seek + Send {}

impl<W: Write + Seek + Send> Output for W {}

pub(super) struct Writer<'a> {
    out: &'a mut dyn Output,
    /// `header.directory` is the end of the blocks written so far.
    header: Header,
    unwritten_slots: u64,
    /// The length of the file at the last flush.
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
        // Reserve room for the header, which `finish` writes.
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
        // Skip the flush near the end of the table too, since the final sync follows at once.
        if (self.header.directory - self.flushed).min(self.unwritten_slots) < MIN_FLUSH_BYTES {
            return Ok(());
        }
        self.flushed = self.header.directory;
        self.out.flush()
    }

    /// Writes the directory, and then the header, whose offsets are not known earlier. Returns the
    /// length of the file.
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
                codes.chunks(BLOCK_SLOTS).for_each(|block| self.add_to_directory(block));
                self.out.write_all(codes)
            }
            Encoding::Compact => {
                let last_loss = self.header.legend.last_loss();
                let pack = |block| compact::pack(block, last_loss);
                let blocks = parallel::try_map(codes.chunks(BLOCK_SLOTS), pack)?;
                blocks.iter().for_each(|block| self.add_to_directory(block));
                self.out.write_all(&blocks.concat())
            }
        }
    }

    fn add_to_directory(&mut self, stored: &[u8]) {
        self.header.directory += stored.len() as u64;
        self.directory.extend(header::directory_entry(self.header.directory, stored));
    }
}
