//! The dense encoding: a code for every slot, read straight from the map.

use std::sync::atomic::AtomicUsize;

use bitvec::prelude::*;
use rayon::prelude::*;

use super::header::{BLOCK_SLOTS, HEADER_BYTES};
use super::mapped::Mapped;
use crate::error::Error;
use crate::legend::NO_POSITION;

pub(super) struct Dense {
    /// The blocks that have passed their checksums.
    checked: BitBox<AtomicUsize>,
}

impl Dense {
    pub(super) fn new(mapped: &Mapped) -> Result<Dense, Error> {
        if mapped.header.directory.checked_sub(HEADER_BYTES as u64) != Some(mapped.header.slots) {
            return Err(mapped.damaged("its blocks and its slots differ in length".to_owned()));
        }
        Ok(Dense { checked: bitbox![AtomicUsize, Lsb0; 0; mapped.blocks()] })
    }

    /// Reads the entries in a tight loop of their own, so that the cache misses overlap.
    #[inline(always)]
    pub(super) fn codes<const MOST: usize>(
        &self,
        mapped: &Mapped,
        slots: &[usize],
    ) -> Result<[u8; MOST], Error> {
        for block in slots.iter().map(|slot| slot / BLOCK_SLOTS) {
            if !self.checked[block] {
                self.check(mapped, block)?;
            }
        }
        let (table, mut codes) = (&mapped.bytes()[HEADER_BYTES..], [NO_POSITION; MOST]);
        for (code, &slot) in codes.iter_mut().zip(slots) {
            *code = table[slot];
        }
        Ok(codes)
    }

    /// Every slot's code, once every block has been checked.
    pub(super) fn table<'a>(&self, mapped: &'a Mapped) -> Result<&'a [u8], Error> {
        let unchecked = (0..mapped.blocks()).into_par_iter().filter(|&block| !self.checked[block]);
        unchecked.try_for_each(|block| self.check(mapped, block))?;
        Ok(&mapped.bytes()[HEADER_BYTES..][..mapped.header.slots as usize])
    }

    #[cold]
    fn check(&self, mapped: &Mapped, block: usize) -> Result<(), Error> {
        let slots = mapped.slots_in(block);
        let in_place = &mapped.bytes()[HEADER_BYTES..][slots];
        if !std::ptr::eq(mapped.block(block)?, in_place) {
            return Err(mapped.damaged(format!("block {block} is listed in the wrong place")));
        }
        self.checked.set_aliased(block, true);
        Ok(())
    }
}
