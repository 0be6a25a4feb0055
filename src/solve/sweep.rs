//! A sweep of one tile, where a solve spends most of its time. The solver's front page works
//! through an example. There are three passes over a buffer that stays in the cache:
//!
//! 1. *Spread*: for each set of the mover, OR the rows of the sets one step away. A position whose
//!    sets overlap is 0 in `safe` and in `lost`, so a step onto an occupied cell adds nothing.
//! 2. *Transpose*: the result has the mover's sets as rows, but the planes have them as columns.
//! 3. *Settle*: decide the open positions that the result picks out, and toggle the count plane.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x4};

use super::lane::{Group, LANE_BITS, Vectors, load, transpose_units, transpose_words};
use super::planes::Tile;
use super::steps::{Step, Steps};
use crate::game::{Outcome, Symmetry};
use crate::platform::prefetch;

/// How many steps ahead the spread prefetches rows. Above 5×5, a block is larger than a core's
/// cache.
const STEPS_AHEAD: usize = 32;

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

/// Decides the tile's new wins or new losses, leaves their bits in the scratch, and returns whether
/// there were any.
pub(super) fn advance(
    vectors: Vectors,
    steps: &Steps,
    sought: Outcome,
    tile: Tile,
    scratch: &mut Scratch,
) -> bool {
    let bits = &mut scratch.0;
    dispatch!(vectors, simd => {
        spread(simd, steps, &tile, bits);
        transpose::<_, 1>(simd, bits);
        transpose::<_, 8>(simd, bits);
        settle(simd, bits, sought, tile)
    })
}

#[inline(always)]
fn spread<S: Simd>(simd: S, steps: &Steps, tile: &Tile, bits: &mut TileBits) {
    let classes = tile.block * LANE_BITS..tile.children.len();
    for (class, bits) in classes.zip(bits) {
        // Prefetch what `settle` will need from main memory, which is idle during the spread.
        for plane in [tile.source, tile.target, tile.count] {
            if let Some(group) = plane.get(class % LANE_BITS) {
                prefetch_group(group);
            }
        }
        // The steps of an image are the images of the representative's steps, so one list of steps
        // serves all eight rows of a class.
        let mut any = [u64x4::splat(simd, 0); Symmetry::COUNT];
        let child = |step: &Step, image| load(simd, step.lane(&tile.children[step.class()], image));
        match steps.gates(tile.row_block, class) {
            None => {
                let mut later = steps.onwards(class).get(STEPS_AHEAD..).unwrap_or_default().iter();
                for step in steps.from(class) {
                    if let Some(later) = later.next() {
                        prefetch_group(&tile.children[later.class()]);
                    }
                    for (image, any) in any.iter_mut().enumerate() {
                        *any |= child(step, image);
                    }
                }
            }
            Some(gates) => {
                for (step, gate) in steps.from(class).iter().zip(gates) {
                    for (image, any) in any.iter_mut().enumerate() {
                        *any |= child(step, image) & load(simd, &gate[image]);
                    }
                }
            }
        }
        *bits = any.map(SimdBase::to_array);
    }
}

/// Part of the transposition: exchanges three bits of the row number with the same bits of the
/// column number. `UNIT` is 1 for bits 0 to 2, and 8 for bits 3 to 5.
#[inline(always)]
fn transpose<S: Simd, const UNIT: u32>(simd: S, bits: &mut TileBits) {
    let stride = UNIT as usize;
    for square in bits.chunks_exact_mut(8 * stride) {
        // The eight lanes that are transposed together have the same image, `stride` groups apart.
        let next_row = stride * Symmetry::COUNT;
        let lanes = square.as_flattened_mut();
        for first in 0..next_row {
            let mut rows = std::array::from_fn(|row| load(simd, &lanes[first + row * next_row]));
            transpose_units::<S, UNIT>(&mut rows);
            for (row, lane) in rows.into_iter().enumerate() {
                lane.store_array(&mut lanes[first + row * next_row]);
            }
        }
    }
}

/// Finishes the transposition by exchanging bits 6 and 7, and decides the open positions.
#[inline(always)]
fn settle<S: Simd>(simd: S, bits: &mut TileBits, sought: Outcome, tile: Tile) -> bool {
    const QUARTER: usize = LANE_BITS / 4;
    let mask = |all| u64x4::splat(simd, if all { u64::MAX } else { 0 });
    // A win needs a lost child, so a bit of 1. A loss needs no safe child, so a bit of 0.
    let invert = mask(sought == Outcome::Loss);
    let mut any = mask(false);
    let mut transposed = [[mask(false); Symmetry::COUNT]; 4];
    for first in 0..QUARTER {
        for image in 0..Symmetry::COUNT {
            let rows =
                std::array::from_fn(|quarter| load(simd, &bits[first + quarter * QUARTER][image]));
            for (transposed, lane) in transposed.iter_mut().zip(transpose_words(rows)) {
                // The position (mover g·A, other B) is stored as (mover A, other g⁻¹·B).
                transposed[Symmetry::numbered(image).inverse().number()] = lane;
            }
        }
        for (class, transposed) in (first..tile.target.len()).step_by(QUARTER).zip(&transposed) {
            let playable = mask(tile.playable[class]);
            let source = &tile.source[class];
            let target = &mut tile.target[class];
            let open: [_; Symmetry::COUNT] = std::array::from_fn(|image| {
                load(simd, &source[image]) ^ load(simd, &target[image])
            });
            for image in 0..Symmetry::COUNT {
                let found = (transposed[image] ^ invert) & open[image] & playable;
                (load(simd, &target[image]) ^ found).store_array(&mut target[image]);
                found.store_array(&mut bits[class][image]);
                any |= found;
            }
            // This does the work of `Tile::toggle_count` while `open` is still in registers.
            for (count, open) in tile.count.get_mut(class).into_iter().flatten().zip(open) {
                (load(simd, count) ^ open).store_array(count);
            }
        }
    }
    any.to_array() != [0; 4]
}

#[inline(always)]
fn prefetch_group(group: &Group) {
    // Two lanes fill one cache line.
    for line in group.as_chunks::<2>().0 {
        prefetch(line);
    }
}
