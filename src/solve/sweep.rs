//! The kernel: one round for one tile, in three passes over a buffer that stays in the cache.
//!
//! 1. *Spread*: for each set of the side that moves, OR the rows of the sets one step away.
//!    Overlapping sets are 0 in every plane, so a step onto an occupied cell drops out.
//! 2. *Turn*: transpose the result, since the side that moved is the rows' side.
//! 3. *Settle*: decide the open positions that it picks out, and perhaps begin a period.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x4};

use super::Vectors;
use super::lane::{Group, LANE_BITS, load, transpose_units, transpose_words};
use super::matrix::Tile;
use super::steps::{Step, Steps};
use crate::game::{Outcome, Symmetry};
use crate::platform::prefetch;

/// How far ahead a step's rows are asked for. Above 5×5 a block outgrows the core's own cache.
const STEPS_AHEAD: usize = 32;

/// A tile's worth of working space. Where a tile is short the rest keeps old bits, which turn
/// into columns that are never open.
#[repr(align(64))]
pub(super) struct Scratch(pub(super) Reach);

impl Scratch {
    pub(super) fn new() -> Scratch {
        Scratch([Group::default(); LANE_BITS])
    }
}

type Reach = [Group; LANE_BITS];

/// Finds the tile's new wins or new losses, leaves them in the scratch, and says whether there were any.
pub(super) fn advance(
    vectors: Vectors,
    steps: &Steps,
    sought: Outcome,
    tile: Tile,
    scratch: &mut Scratch,
) -> bool {
    let reach = &mut scratch.0;
    dispatch!(vectors, simd => {
        spread(simd, steps, &tile, reach);
        turn::<_, 1>(simd, reach);
        turn::<_, 8>(simd, reach);
        settle(simd, reach, sought, tile)
    })
}

#[inline(always)]
fn spread<S: Simd>(simd: S, steps: &Steps, tile: &Tile, reach: &mut Reach) {
    let classes = tile.block * LANE_BITS..tile.children.len();
    for (class, reach) in classes.zip(reach) {
        // Settling would wait for main memory, which has nothing to do meanwhile.
        for plane in [tile.source, tile.target, tile.count] {
            if let Some(group) = plane.get(class % LANE_BITS) {
                prefetch_group(group);
            }
        }
        // The images of a class step alike, so one list of steps serves eight rows.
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
        *reach = any.map(SimdBase::to_array);
    }
}

/// Exchanges three bits of the row and column numbers, from the bit worth `UNIT` up.
#[inline(always)]
fn turn<S: Simd, const UNIT: u32>(simd: S, reach: &mut Reach) {
    let stride = UNIT as usize;
    for square in reach.chunks_exact_mut(8 * stride) {
        // One row on is `stride` groups on, whatever the image.
        let (lanes, next_row) = (square.as_flattened_mut(), stride * Symmetry::COUNT);
        for first in 0..next_row {
            let mut rows = std::array::from_fn(|row| load(simd, &lanes[first + row * next_row]));
            transpose_units::<S, UNIT>(&mut rows);
            for (row, lane) in rows.into_iter().enumerate() {
                lane.store_array(&mut lanes[first + row * next_row]);
            }
        }
    }
}

/// Ends the transposition with its two word-sized bits, and applies the result.
#[inline(always)]
fn settle<S: Simd>(simd: S, reach: &mut Reach, sought: Outcome, tile: Tile) -> bool {
    const QUARTER: usize = LANE_BITS / 4;
    let mask = |all| u64x4::splat(simd, if all { u64::MAX } else { 0 });
    let invert = mask(sought == Outcome::Loss);
    let mut any = mask(false);
    let mut turned = [[mask(false); Symmetry::COUNT]; 4];
    for first in 0..QUARTER {
        for image in 0..Symmetry::COUNT {
            let rows =
                std::array::from_fn(|quarter| load(simd, &reach[first + quarter * QUARTER][image]));
            for (turned, lane) in turned.iter_mut().zip(transpose_words(rows)) {
                turned[Symmetry::numbered(image).inverse().number()] = lane;
            }
        }
        for (class, turned) in (first..tile.target.len()).step_by(QUARTER).zip(&turned) {
            let playable = mask(tile.playable[class]);
            let (source, target) = (&tile.source[class], &mut tile.target[class]);
            let open: [_; Symmetry::COUNT] = std::array::from_fn(|image| {
                load(simd, &source[image]) ^ load(simd, &target[image])
            });
            for image in 0..Symmetry::COUNT {
                let found = (turned[image] ^ invert) & open[image] & playable;
                (load(simd, &target[image]) ^ found).store_array(&mut target[image]);
                found.store_array(&mut reach[class][image]);
                any |= found;
            }
            for (count, open) in tile.count.get_mut(class).into_iter().flatten().zip(open) {
                (load(simd, count) ^ open).store_array(count);
            }
        }
    }
    any.to_array() != [0; 4]
}

#[inline(always)]
fn prefetch_group(group: &Group) {
    for line in group.as_chunks::<2>().0 {
        prefetch(line);
    }
}
