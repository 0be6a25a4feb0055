//! A table of either encoding, read a block at a time into a cache.

use std::ops::Range;
use std::sync::Arc;

use quick_cache::sync::Cache;
use rayon::prelude::*;

use super::blocks::Blocks;
use super::compact;
use super::header::{BLOCK_SLOTS, Encoding};
use crate::error::Error;
use crate::platform;

/// 32 MB of blocks, which is room for a whole 5×5 table.
const CACHED_BLOCKS: usize = 512;

pub(super) struct BlockCache(Cache<usize, Arc<Vec<u8>>>);

impl BlockCache {
    pub(super) fn new() -> BlockCache {
        BlockCache(Cache::new(CACHED_BLOCKS))
    }

    /// Fills `codes` with the stored code of each slot. A compact table stores only losses.
    pub(super) fn read(
        &self,
        blocks: &Blocks,
        slots: &[usize],
        codes: &mut [u8],
    ) -> Result<(), Error> {
        let mut codes = codes.iter_mut();
        for same_block in slots.chunk_by(|a, b| a / BLOCK_SLOTS == b / BLOCK_SLOTS) {
            let block = self.block(blocks, same_block[0] / BLOCK_SLOTS)?;
            for (slot, code) in same_block.iter().zip(&mut codes) {
                *code = block[slot % BLOCK_SLOTS];
            }
        }
        Ok(())
    }

    pub(super) fn read_range(
        &self,
        blocks: &Blocks,
        slots: Range<usize>,
    ) -> Result<Vec<u8>, Error> {
        let mut codes = Vec::with_capacity(slots.len());
        while codes.len() < slots.len() {
            let next = slots.start + codes.len();
            let rest = &self.block(blocks, next / BLOCK_SLOTS)?[next % BLOCK_SLOTS..];
            codes.extend(&rest[..rest.len().min(slots.end - next)]);
        }
        Ok(codes)
    }

    fn block(&self, blocks: &Blocks, block: usize) -> Result<Arc<Vec<u8>>, Error> {
        self.0.get_or_insert_with(&block, || load(blocks, block).map(Arc::new))
    }
}

/// The stored code of every slot.
pub(super) fn load_all(blocks: &Blocks) -> Result<Vec<u8>, Error> {
    if blocks.header.rules.is_large() {
        // The header of a small damaged file can claim a huge table. Check that every block loads
        // before allocating memory for the table.
        (0..blocks.len()).into_par_iter().try_for_each(|block| load(blocks, block).map(drop))?;
        platform::check_memory(blocks.slots() as u64)?;
    }
    let mut table = Vec::new();
    let too_large = |_| Error::Memory { needed: blocks.slots() as u64, available: None };
    table.try_reserve_exact(blocks.slots()).map_err(too_large)?;
    table.resize(blocks.slots(), 0);
    table.par_chunks_mut(BLOCK_SLOTS).enumerate().try_for_each(|(block, codes)| {
        load(blocks, block).map(|loaded| codes.copy_from_slice(&loaded))
    })?;
    Ok(table)
}

fn load(blocks: &Blocks, block: usize) -> Result<Vec<u8>, Error> {
    let stored = blocks.read(block)?;
    let len = blocks.slots_in(block).len();
    match blocks.header.encoding {
        Encoding::Dense if stored.len() == len => Ok(stored.into_owned()),
        Encoding::Dense => Err(blocks.misplaced(block)),
        Encoding::Compact => {
            compact::unpack(&stored, len, &blocks.header.legend).ok_or_else(|| {
                blocks.damaged(format!("block {block} does not unpack to a block of losses"))
            })
        }
    }
}
