//! A dense table that is read directly from memory: a mapped file, or a copy of the whole file.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bitvec::vec::BitVec;

use super::blocks::Blocks;
use super::header::{BLOCK_SLOTS, HEADER_BYTES};
use crate::error::Error;
use crate::parallel;
use crate::platform::{self, Bytes};

pub(super) struct Mapped {
    file: Arc<Bytes>,
    /// Which blocks have passed their checksums.
    checked: BitVec<AtomicUsize>,
}

impl Mapped {
    pub(super) fn new(blocks: &Blocks, file: io::Result<Arc<Bytes>>) -> Result<Mapped, Error> {
        let file = file.map_err(|error| blocks.unreadable(error))?;
        if (file.len() as u64) < blocks.header.file_bytes() {
            return Err(blocks.damaged("it was cut short".to_owned()));
        }
        Ok(Mapped { file, checked: BitVec::repeat(false, blocks.len()) })
    }

    /// Fills `codes` with the code of each slot. The reads have a loop of their own, so that their
    /// cache misses overlap.
    #[inline(always)]
    pub(super) fn read(
        &self,
        blocks: &Blocks,
        slots: &[usize],
        codes: &mut [u8],
    ) -> Result<(), Error> {
        slots.iter().try_for_each(|slot| self.check_once(blocks, slot / BLOCK_SLOTS))?;
        let table = &self.file[HEADER_BYTES..];
        for (code, &slot) in codes.iter_mut().zip(slots) {
            *code = table[slot];
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, slot: usize) {
        self.file.get(HEADER_BYTES + slot).into_iter().for_each(platform::prefetch);
    }

    /// The codes of some slots, once their blocks have been checked.
    pub(super) fn range(&self, blocks: &Blocks, slots: Range<usize>) -> Result<&[u8], Error> {
        let mut covering = slots.start / BLOCK_SLOTS..slots.end.div_ceil(BLOCK_SLOTS);
        covering.try_for_each(|block| self.check_once(blocks, block))?;
        Ok(&self.file[HEADER_BYTES..][slots])
    }

    /// Every slot's code, once every block has been checked.
    pub(super) fn table(&self, blocks: &Blocks) -> Result<&[u8], Error> {
        parallel::try_map(0..blocks.len(), |block| self.check_once(blocks, block))?;
        Ok(&self.file[HEADER_BYTES..][..blocks.slots()])
    }

    #[inline(always)]
    fn check_once(&self, blocks: &Blocks, block: usize) -> Result<(), Error> {
        // This reads the word itself, since indexing a `BitVec` adds about 2 ns to every look-up.
        const WORD_BITS: usize = usize::BITS as usize;
        let word = self.checked.as_raw_slice()[block / WORD_BITS].load(Relaxed);
        if word >> (block % WORD_BITS) & 1 == 1 { Ok(()) } else { self.check(blocks, block) }
    }

    #[cold]
    fn check(&self, blocks: &Blocks, block: usize) -> Result<(), Error> {
        let slots = blocks.slots_in(block);
        let (start, end) = (HEADER_BYTES + slots.start, HEADER_BYTES + slots.end);
        if blocks.place(block)? != (start as u64..end as u64) {
            return Err(blocks.misplaced(block));
        }
        blocks.check(block, &self.file[start..end])?;
        self.checked.set_aliased(block, true);
        Ok(())
    }
}
