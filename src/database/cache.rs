//! A table of either encoding, read a block at a time into a cache.

use std::ops::Range;
use std::sync::{Arc, RwLock};

use super::blocks::Blocks;
use super::compact;
use super::header::{BLOCK_SLOTS, Encoding};
use crate::error::Error;
use crate::{parallel, platform};

/// 32 MB of blocks, which is room for a whole 5×5 table.
const CACHED_BLOCKS: usize = 512;

/// A direct-mapped cache: a block's only place is its number modulo [`CACHED_BLOCKS`].
///
/// No thread ever waits for another. A forked process inherits locks without the threads that hold
/// them, so a wait could last for ever. A thread that finds a place locked loads the block itself.
pub(super) struct BlockCache(Vec<RwLock<Option<CachedBlock>>>);

struct CachedBlock {
    number: usize,
    codes: Arc<Vec<u8>>,
}

impl BlockCache {
    pub(super) fn new() -> BlockCache {
        BlockCache((0..CACHED_BLOCKS).map(|_| RwLock::new(None)).collect())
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
        let place = &self.0[block % CACHED_BLOCKS];
        if let Ok(Some(cached)) = place.try_read().as_deref()
            && cached.number == block
        {
            return Ok(Arc::clone(&cached.codes));
        }
        let codes = Arc::new(load(blocks, block)?);
        if let Ok(mut place) = place.try_write() {
            *place = Some(CachedBlock { number: block, codes: Arc::clone(&codes) });
        }
        Ok(codes)
    }
}

/// The stored code of every slot.
pub(super) fn load_all(blocks: &Blocks) -> Result<Vec<u8>, Error> {
    if blocks.header.rules.is_large() {
        // The header of a small damaged file can claim a huge table. Check that every block loads
        // before allocating memory for the table.
        parallel::try_map(0..blocks.len(), |block| load(blocks, block).map(drop))?;
        platform::check_memory(blocks.slots() as u64)?;
    }
    let mut table = Vec::new();
    let too_large = |_| platform::out_of_memory(blocks.slots() as u64, None);
    table.try_reserve_exact(blocks.slots()).map_err(too_large)?;
    table.resize(blocks.slots(), 0);
    parallel::try_map(table.chunks_mut(BLOCK_SLOTS).enumerate(), |(block, codes)| {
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
