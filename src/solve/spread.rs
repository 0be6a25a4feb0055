//! The first pass of a sweep: for each set of the mover, OR the rows of the sets one step away.
//!
//! A position whose sets overlap is 0 in `safe` and in `lost`, so a step onto an occupied cell adds
//! nothing.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::lane::{Group, load};
use super::planes::Tile;
use super::steps::Steps;
use crate::game::Symmetry;
use crate::platform::prefetch;

/// Spreads one class. The steps of an image are the images of the representative's steps, so one
/// list of steps serves all eight rows.
#[inline(always)]
pub(super) fn spread_steps<S: Simd>(simd: S, steps: &Steps, tile: &Tile, class: usize) -> Group {
    let mut any = [u64x4::splat(simd, 0); Symmetry::COUNT];
    for (step, later) in steps.direct(class) {
        prefetch_group(&tile.children[later.class()]);
        for (any, lane) in any.iter_mut().zip(&tile.children[step.class()]) {
            *any |= load(simd, lane);
        }
    }
    for (step, later) in steps.indirect(class) {
        prefetch_group(&tile.children[later.class()]);
        for (image, any) in any.iter_mut().enumerate() {
            *any |= load(simd, step.lane(&tile.children[step.class()], image));
        }
    }
    any.map(SimdBase::to_array)
}

/// Spreads a class whose stones slide. Each step counts only in the columns that its gate allows.
#[inline(always)]
pub(super) fn spread_slides<S: Simd>(simd: S, steps: &Steps, tile: &Tile, class: usize) -> Group {
    let mut any = [u64x4::splat(simd, 0); Symmetry::COUNT];
    for (step, gate) in steps.from(class).iter().zip(steps.gates(tile.row_block, class)) {
        for (image, any) in any.iter_mut().enumerate() {
            let child = step.lane(&tile.children[step.class()], image);
            *any |= load(simd, child) & load(simd, &gate[image]);
        }
    }
    any.map(SimdBase::to_array)
}

#[inline(always)]
pub(super) fn prefetch_group(group: &Group) {
    // Two lanes fill one cache line.
    for line in group.as_chunks::<2>().0 {
        prefetch(line);
    }
}
