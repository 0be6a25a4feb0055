//! The compact encoding: losses only, compressed block by block.
//!
//! Any other value follows from the children's losses. Where the mover chooses, a position is won
//! if some child is lost. Where the opponent chooses, it is won only if every child is. In both,
//! what is not stored as a loss can be taken for a draw, since a won child would have made the
//! position itself a loss or is passed over by the chooser.

use std::io;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::header::BLOCK_SLOTS;
use super::mapped::Mapped;
use crate::error::Error;
use crate::game::{Position, Value};
use crate::index::Index;
use crate::legend::Legend;
use crate::lookahead::{self, Derived};

/// Stands for every entry but a loss.
const NOT_LOST: u8 = 0;

const ZSTD_LEVEL: i32 = 9;

/// Room for every block of a 5×5 table, and the most memory that a larger one takes: 32 MB.
const CACHED_BLOCKS: usize = 512;

pub(super) fn pack(codes: &[u8], last_loss: u8) -> io::Result<Vec<u8>> {
    let losses: Vec<u8> =
        codes.iter().map(|&code| if code <= last_loss { code } else { NOT_LOST }).collect();
    zstd::bulk::compress(&losses, ZSTD_LEVEL)
}

/// A block's number and its codes.
type Cached = Option<(usize, Vec<u8>)>;

pub(super) struct Compact {
    cache: Vec<Mutex<Cached>>,
    last_loss: u8,
}

impl Compact {
    pub(super) fn new(legend: &Legend) -> Compact {
        let cache = (0..CACHED_BLOCKS).map(|_| Mutex::new(None)).collect();
        Compact { cache, last_loss: legend.last_loss() }
    }

    pub(super) fn value(
        &self,
        mapped: &Mapped,
        index: &Index,
        position: &Position,
    ) -> Result<Value, Error> {
        let stored = |position: &Position| -> Result<Option<Value>, Error> {
            Ok(mapped.header.legend.value(self.code(mapped, index.slot(position))?))
        };
        if let Some(value) = stored(position)?.or_else(|| position.result()) {
            return Ok(value);
        }
        let (mut worst, mut best) = (None::<Value>, None);
        for next in position.moves() {
            let value = stored(&position.after(next))?.map_or(Value::DRAW, Value::one_ply_earlier);
            (worst, best) =
                (Some(worst.map_or(value, |worst| worst.min(value))), best.max(Some(value)));
        }
        let chosen = if position.chooser() == position.to_move() { best } else { worst };
        Ok(chosen.unwrap_or(Value::DRAW))
    }

    /// Every slot's code, as a dense file would hold it: [`Compact::value`] for a whole table.
    pub(super) fn expand(&self, mapped: &Mapped, index: &Index) -> Result<Vec<u8>, Error> {
        let legend = &mapped.header.legend;
        let mut table = Vec::new();
        let too_large = |_| Error::Memory { needed: index.slots() as u64, available: None };
        table.try_reserve_exact(index.slots()).map_err(too_large)?;
        table.resize(index.slots(), NOT_LOST);
        let blocks = table.par_chunks_mut(BLOCK_SLOTS).enumerate();
        blocks.try_for_each(|(block, codes)| self.unpack(mapped, block, codes))?;

        // Filled in place: readers take only losses from it, and those never change.
        let table: Vec<AtomicU8> = table.into_iter().map(AtomicU8::new).collect();
        let (draw, one_ply_earlier) = (legend.code(Value::DRAW), legend.one_ply_earlier());
        let loss_or_draw = |slot: usize| match table[slot].load(Relaxed) {
            code if code != NOT_LOST && code <= self.last_loss => code,
            _ => draw,
        };
        let fill = |batch: &[(usize, Derived)]| {
            for &(slot, derived) in
                batch.iter().filter(|(slot, _)| table[*slot].load(Relaxed) == NOT_LOST)
            {
                let code = match derived {
                    Derived::Illegal => continue,
                    Derived::Over(value) => legend.code(value),
                    Derived::Child(code) => one_ply_earlier[usize::from(code)],
                };
                // A loss that was not stored stays missing, for the proof to report.
                if code > self.last_loss {
                    table[slot].store(code, Relaxed);
                }
            }
        };
        index.tiers().for_each(|tier| lookahead::derive_tier(index, tier, loss_or_draw, fill));
        Ok(table.into_iter().map(AtomicU8::into_inner).collect())
    }

    fn code(&self, mapped: &Mapped, slot: usize) -> Result<u8, Error> {
        let block = slot / BLOCK_SLOTS;
        let mut cached =
            self.cache[block % CACHED_BLOCKS].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, codes)) = cached.as_ref().filter(|(number, _)| *number == block) {
            return Ok(codes[slot % BLOCK_SLOTS]);
        }
        let mut codes = vec![NOT_LOST; mapped.slots_in(block).len()];
        self.unpack(mapped, block, &mut codes)?;
        Ok(cached.insert((block, codes)).1[slot % BLOCK_SLOTS])
    }

    fn unpack(&self, mapped: &Mapped, block: usize, codes: &mut [u8]) -> Result<(), Error> {
        let unpacked = zstd::bulk::decompress_to_buffer(mapped.block(block)?, codes);
        if unpacked.ok() == Some(codes.len()) && codes.iter().copied().max() <= Some(self.last_loss)
        {
            return Ok(());
        }
        Err(mapped.damaged(format!("block {block} does not unpack to a block of losses")))
    }
}
