//! A sweep of one tile, where a solve spends most of its time. The solver's front page works
//! through an example. There are three passes over a buffer that stays in the cache:
//!
//! 1. *Spread*: for each set of the mover, OR the rows of the sets one step away (`spread.rs`).
//! 2. *Transpose*: the result has the mover's sets as rows, but the planes have them as columns.
//! 3. *Settle*: decide the open positions that the result picks out, and toggle the count plane.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x4};

use super::frontier::ChangedInTile;
use super::lane::{Group, LANE_BITS, Vectors, load, transpose_units, transpose_words};
use super::planes::Tile;
use super::spread::{prefetch_group, spread_slides, spread_steps};
use super::steps::Steps;
use crate::game::{Outcome, Symmetry};

/// The groups that are spread and then transposed together, while they are in the nearest cache.
const QUARTER: usize = LANE_BITS / 4;

/// Working space for one tile. The last block has fewer than 256 classes, so its tiles leave old
/// bits in the rest. Those bits are harmless: they transpose into columns that are never open.
#[repr(align(64))]
pub(super) struct Scratch(pub(super) TileBits);

impl Scratch {
    pub(super) fn new() -> Scratch {
        Scratch([Group::default(); LANE_BITS])
    }
}

type TileBits = [Group; LANE_BITS];

/// Decides the tile's new wins or new losses, leaves their bits in the scratch, and returns which
/// groups have any. `changed_children` tells which groups of the tile's children the last ply
/// changed.
#[inline(never)]
pub(super) fn advance(
    vectors: Vectors,
    steps: &Steps,
    sought: Outcome,
    changed_children: &[bool],
    tile: Tile,
    Scratch(bits): &mut Scratch,
) -> ChangedInTile {
    // A new win needs a child that the last ply lost, so the steps into unchanged groups can be
    // left out. A loss depends on every child. Slides are not filtered, since their gates are
    // stored in the order of the whole list.
    let is_filtered = sought == Outcome::Win && !steps.have_gates();
    let filtered = is_filtered.then(|| steps.filtered(tile.movers(), changed_children));
    dispatch!(vectors, simd => {
        let mut classes = tile.movers().enumerate();
        for quarter in bits.chunks_mut(QUARTER).take(classes.len().div_ceil(QUARTER)) {
            for (bits, (number, class)) in quarter.iter_mut().zip(&mut classes) {
                // Prefetch what `settle` will need from main memory, which is idle during the spread.
                for plane in [tile.source, tile.target, tile.count] {
                    plane.get(number).into_iter().for_each(prefetch_group);
                }
                *bits = match &filtered {
                    Some(filtered) => spread_steps(simd, filtered, &tile, number),
                    None if steps.have_gates() => spread_slides(simd, steps, &tile, class),
                    None => spread_steps(simd, steps, &tile, class),
                };
            }
            transpose::<_, 1>(simd, quarter);
            transpose::<_, 8>(simd, quarter);
        }
        transpose_quarters(simd, bits);
        settle(simd, bits, sought, tile)
    })
}

/// Part of the transposition: exchanges three bits of the row number with the same bits of the
/// column number. `UNIT` is 1 for bits 0 to 2, and 8 for bits 3 to 5.
#[inline(always)]
fn transpose<S: Simd, const UNIT: u32>(simd: S, bits: &mut [Group]) {
    let stride = UNIT as usize;
    for square in bits.chunks_exact_mut(8 * stride) {
        // The eight lanes that are transposed together have the same image, `stride` groups apart.
        let next_row = stride * Symmetry::COUNT;
        let lanes = square.as_flattened_mut();
        for first in 0..next_row {
            let mut rows = std::array::from_fn(|row| load(simd, &lanes[first + row * next_row]));
            transpose_units::<S, UNIT>(&mut rows);
            for (row, lane) in rows.iter().enumerate() {
                lane.store_array(&mut lanes[first + row * next_row]);
            }
        }
    }
}

/// Finishes the transposition by exchanging bits 6 and 7.
#[inline(always)]
fn transpose_quarters<S: Simd>(simd: S, bits: &mut TileBits) {
    const NEXT_QUARTER: usize = QUARTER * Symmetry::COUNT;
    let lanes = bits.as_flattened_mut();
    for first in 0..NEXT_QUARTER {
        let rows =
            std::array::from_fn(|quarter| load(simd, &lanes[first + quarter * NEXT_QUARTER]));
        for (quarter, lane) in transpose_words(rows).iter().enumerate() {
            lane.store_array(&mut lanes[first + quarter * NEXT_QUARTER]);
        }
    }
}

/// Decides the open positions that `bits` picks out, and leaves just those in `bits`.
#[inline(always)]
fn settle<S: Simd>(simd: S, bits: &mut TileBits, sought: Outcome, tile: Tile) -> ChangedInTile {
    let mask = |all| u64x4::splat(simd, if all { u64::MAX } else { 0 });
    // A win needs a lost child, so a bit of 1. A loss needs no safe child, so a bit of 0.
    let invert = mask(sought == Outcome::Loss);
    let mut changed = [false; LANE_BITS];
    let groups = bits.iter_mut().zip(tile.source).zip(tile.target);
    for (class, ((bits, source), target)) in groups.enumerate() {
        let playable = mask(tile.playable[class]);
        let mut open = [mask(false); Symmetry::COUNT];
        let mut found = open;
        for image in 0..Symmetry::COUNT {
            // The position (mover g·A, other B) is stored as (mover A, other g⁻¹·B).
            let spread = load(simd, &bits[Symmetry::numbered(image).inverse().number()]);
            open[image] = load(simd, &source[image]) ^ load(simd, &target[image]);
            found[image] = (spread ^ invert) & open[image] & playable;
        }
        let mut any = mask(false);
        for (image, &found) in found.iter().enumerate() {
            (load(simd, &target[image]) ^ found).store_array(&mut target[image]);
            found.store_array(&mut bits[image]);
            any |= found;
        }
        changed[class] = any.simd_eq(0).any_false();
        // This does the work of `Tile::toggle_count` while `open` is still in registers.
        for (count, &open) in tile.count.get_mut(class).into_iter().flatten().zip(&open) {
            (load(simd, count) ^ open).store_array(count);
        }
    }
    changed
}
