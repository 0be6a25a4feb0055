//! The compact encoding: losses only, compressed block by block.
//!
//! Any other value follows from the position's *children*, the positions one move later. When the
//! side to move chooses, a position is won if some child is lost. When the opponent chooses, a
//! position is won only if every child is lost.
//!
//! Either way, a child that is not stored as a loss can be treated as a draw, even if it is a win.
//! The chooser either avoids a won child, or else the position is a loss and is stored.

use std::hint::select_unpredictable;
use std::io;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::error::Error;
use crate::game::{Position, Value};
use crate::index::Index;
use crate::legend::Legend;
use crate::lookahead::{self, Derived};
use crate::platform;
use crate::progress::Watch;

/// The stored code of every entry that is not a loss.
const NOT_LOST: u8 = 0;

pub(super) fn pack(codes: &[u8], last_loss: u8) -> io::Result<Vec<u8>> {
    let losses: Vec<u8> =
        codes.iter().map(|&code| if code <= last_loss { code } else { NOT_LOST }).collect();
    platform::compress(&losses)
}

/// Decompresses a block. `None` unless it holds `len` codes, each a loss or [`NOT_LOST`].
pub(super) fn unpack(frame: &[u8], len: usize, legend: &Legend) -> Option<Vec<u8>> {
    let codes = platform::decompress(frame, len).ok()?;
    let greatest = codes.iter().copied().fold(NOT_LOST, u8::max);
    (codes.len() == len && greatest <= legend.last_loss()).then_some(codes)
}

/// The value of an unfinished position that is not stored as a loss, from the stored codes of its
/// children.
pub(super) fn value_from_children(position: &Position, children: &[u8], legend: &Legend) -> Value {
    let moves =
        children.iter().map(|&code| legend.value(code).map_or(Value::DRAW, Value::one_ply_earlier));
    let chosen = if position.chooser() == position.to_move() { moves.max() } else { moves.min() };
    chosen.unwrap_or(Value::DRAW)
}

/// Fills in a table of losses with every other code that a dense file would hold.
pub(super) fn expand(
    losses: Vec<u8>,
    index: &Index,
    legend: &Legend,
    watch: &Watch,
) -> Result<Vec<u8>, Error> {
    // The table is filled in place. That is safe in any order, because each slot is derived only
    // from losses, and no loss is added or removed.
    let codes: Vec<AtomicU8> = losses.into_iter().map(AtomicU8::new).collect();
    let table = &codes[..];
    let draw = legend.code(Value::DRAW);
    let last_loss = legend.last_loss();
    let one_ply_earlier = &legend.one_ply_earlier();
    let is_loss = move |code: u8| code.wrapping_sub(1) < last_loss;
    // Losses are scattered, so a branch on them would often be mispredicted.
    let loss_or_draw = move |slot: usize| {
        let code = table[slot].load(Relaxed);
        select_unpredictable(is_loss(code), code, draw)
    };
    let fill = move |slot: usize, derived| {
        let derived = match derived {
            Derived::Illegal => NOT_LOST,
            Derived::Over(value) => legend.code(value),
            Derived::Child(code) => one_ply_earlier[usize::from(code)],
        };
        // A loss that the file lacks is not filled in, so that the proof reports the damage.
        let stored = table[slot].load(Relaxed);
        let keeps_stored = is_loss(stored) | is_loss(derived);
        table[slot].store(select_unpredictable(keeps_stored, stored, derived), Relaxed);
    };
    for tier in index.tiers() {
        lookahead::derive_tier(index, tier, loss_or_draw, fill, &|_| watch.check())?;
    }
    Ok(codes.into_iter().map(AtomicU8::into_inner).collect())
}
