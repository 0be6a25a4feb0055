//! The dense encoding: a code for every slot, read straight from the map.

use std::sync::atomic::AtomicUsize;

use bitvec::prelude::*;
use rayon::prelude::*;

use super::header::{BLOCK_SLOTS, HEADER_BYTES};
use super::image::Image;
use crate::error::Error;

pub(super) struct Dense {
    /// The blocks that have passed their checksums.
    checked: BitBox<AtomicUsize>,
}

impl Dense {
    pub(super) fn new(image: &Image) -> Result<Dense, Error> {
        if image.header.directory.checked_sub(HEADER_BYTES as u64) != Some(image.header.slots) {
            return Err(image.damaged("its blocks and its slots differ in length".to_owned()));
        }
        Ok(Dense { checked: bitbox![AtomicUsize, Lsb0; 0; image.blocks()] })
    }

    #[inline(always)]
    pub(super) fn code(&self, image: &Image, slot: usize) -> Result<u8, Error> {
        let block = slot / BLOCK_SLOTS;
        if !self.checked[block] {
            self.check(image, block)?;
        }
        Ok(image.bytes()[HEADER_BYTES + slot])
    }

    /// Every slot's code, once every block has been checked.
    pub(super) fn table<'a>(&self, image: &'a Image) -> Result<&'a [u8], Error> {
        let unchecked = (0..image.blocks()).into_par_iter().filter(|&block| !self.checked[block]);
        unchecked.try_for_each(|block| self.check(image, block))?;
        Ok(&image.bytes()[HEADER_BYTES..][..image.header.slots as usize])
    }

    #[cold]
    fn check(&self, image: &Image, block: usize) -> Result<(), Error> {
        let slots = image.slots_in(block);
        let in_place = &image.bytes()[HEADER_BYTES..][slots];
        if !std::ptr::eq(image.block(block)?, in_place) {
            return Err(image.damaged(format!("block {block} is listed in the wrong place")));
        }
        self.checked.set_aliased(block, true);
        Ok(())
    }
}
