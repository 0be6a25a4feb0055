//! Lanes of 256 bits, and the steps of transposing them.
//!
//! The vector code is written once over `u64x4`, which is one register with AVX2 and two with SSE2
//! or NEON.
//!
//! To transpose a square of bits is to exchange each bit of the row number with the same bit of the
//! column number. The exchanges can be done in any order. Bits 0 to 5 are exchanged by shifts
//! within words, and bits 6 and 7 by shuffling whole words.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

use crate::game::Symmetry;

/// The vector instructions to use, which are chosen at run time.
pub(super) type Vectors = fearless_simd::Level;

/// The columns in a lane, and the classes in a block.
pub(super) const LANE_BITS: usize = 256;

/// One bit for each column of a block, as it is kept in memory.
pub(super) type Lane = [u64; 4];

/// The lanes of the eight images of one class.
pub(super) type Group = [Lane; Symmetry::COUNT];

pub(super) const NO_COLUMNS: Lane = [0; 4];

/// The lane with the bits of these columns set.
pub(super) fn columns(columns: impl IntoIterator<Item = usize>) -> Lane {
    let mut lane = NO_COLUMNS;
    for column in columns {
        lane[column / 64] |= 1 << (column % 64);
    }
    lane
}

#[inline(always)]
pub(super) fn and(a: Lane, b: Lane) -> Lane {
    std::array::from_fn(|word| a[word] & b[word])
}

#[inline(always)]
pub(super) fn and_not(a: Lane, b: Lane) -> Lane {
    std::array::from_fn(|word| a[word] & !b[word])
}

#[inline(always)]
pub(super) fn or(a: Lane, b: Lane) -> Lane {
    std::array::from_fn(|word| a[word] | b[word])
}

#[inline(always)]
pub(super) fn xor(a: Lane, b: Lane) -> Lane {
    std::array::from_fn(|word| a[word] ^ b[word])
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lane: &Lane) -> u64x4<S> {
    u64x4::load_array_ref(simd, lane)
}

/// Transposes every 8×8 square of `UNIT`-bit cells in eight rows.
#[inline(always)]
pub(super) fn transpose_units<S: Simd, const UNIT: u32>(rows: &mut [u64x4<S>; 8]) {
    for (top, bottom) in [(0, 1), (2, 3), (4, 5), (6, 7)] {
        exchange(rows, top, bottom, UNIT);
    }
    for (top, bottom) in [(0, 2), (1, 3), (4, 6), (5, 7)] {
        exchange(rows, top, bottom, 2 * UNIT);
    }
    for (top, bottom) in [(0, 4), (1, 5), (2, 6), (3, 7)] {
        exchange(rows, top, bottom, 4 * UNIT);
    }
}

/// Swaps the odd runs of `run` bits in the top row with the even runs in the bottom row.
#[inline(always)]
fn exchange<S: Simd>(rows: &mut [u64x4<S>; 8], top: usize, bottom: usize, run: u32) {
    // For a run of 2 bits, this mask is …00110011.
    let even_runs = u64::MAX / ((1 << run) + 1);
    let difference = ((rows[top] >> run) ^ rows[bottom]) & even_runs;
    rows[top] ^= difference << run;
    rows[bottom] ^= difference;
}

/// Transposes the 4×4 square of words in four rows.
#[inline(always)]
pub(super) fn transpose_words<S: Simd>([a, b, c, d]: [u64x4<S>; 4]) -> [u64x4<S>; 4] {
    let (ac_low, ac_high) = a.interleave(c);
    let (bd_low, bd_high) = b.interleave(d);
    let (first, second) = ac_low.interleave(bd_low);
    let (third, fourth) = ac_high.interleave(bd_high);
    [first, second, third, fourth]
}

/// Transposes a square of 32×32 bytes.
#[inline(always)]
pub(super) fn transpose_bytes<S: Simd>(rows: &mut [u8x32<S>; 32]) {
    let mut words = rows.map(|row| little_endian(row.bitcast()));
    for eight in words.as_chunks_mut().0 {
        transpose_units::<S, 8>(eight);
    }
    for first in 0..8 {
        let transposed =
            transpose_words([words[first], words[first + 8], words[first + 16], words[first + 24]]);
        for (quarter, &lane) in transposed.iter().enumerate() {
            rows[first + 8 * quarter] = to_bytes(lane);
        }
    }
}

#[inline(always)]
pub(super) fn to_bytes<S: Simd>(lane: u64x4<S>) -> u8x32<S> {
    little_endian(lane).bitcast()
}

#[inline(always)]
fn little_endian<S: Simd>(lane: u64x4<S>) -> u64x4<S> {
    if cfg!(target_endian = "big") { lane.swap_bytes() } else { lane }
}
