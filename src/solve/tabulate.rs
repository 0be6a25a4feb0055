//! From the count planes to the table's rows of codes.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use rayon::prelude::*;

use super::Vectors;
use super::lane::{Group, LANE_BITS, NO_COLUMNS, load, to_bytes, transpose_bytes, transpose_units};
use super::matrix::COUNT_PLANES;
use super::{MovePhase, SolvedPlanes};
use crate::error::Error;
use crate::game::{ALL_STONES, STONES_EACH, Value};
use crate::index::{Image, Index};
use crate::legend::{Legend, NO_POSITION};
use crate::platform::Buffer;
use crate::progress::{Stage, Watch};

const SETS_AT_ONCE: usize = 32;

impl SolvedPlanes {
    /// Hands each stretch of codes to `finished` as soon as it is made, so that the disk can start.
    pub(super) fn tabulate(
        self,
        index: &Index,
        vectors: Vectors,
        watch: &Watch,
        mut finished: impl FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<MovePhase, Error> {
        let SolvedPlanes { legend, counts } = self;
        let tier = index.tier(ALL_STONES);
        let mut codes = Buffer::zeroed(tier.slots().len())?;
        let reader = Reader {
            sets: &index.classes(STONES_EACH).images,
            width: tier.width,
            codes: codes_by_count(&counts.rounds, &legend),
            planes_used: counts.rounds.len().ilog2() as usize + 1,
        };
        let (at_once, total) = (rayon::current_num_threads(), counts.blocks.len());
        let mut blocks = counts.blocks.into_iter();
        for stretch in codes.chunks_mut(at_once * LANE_BITS * tier.width) {
            watch.report(Stage::Tabulating.at(total - blocks.len(), total))?;
            let next: Vec<_> = blocks.by_ref().take(at_once).collect();
            (next.into_par_iter().zip(stretch.par_chunks_mut(LANE_BITS * tier.width))).for_each(
                |(planes, rows)| dispatch!(vectors, simd => reader.read_block(simd, &planes, rows)),
            );
            finished(stretch)?;
        }
        Ok(MovePhase { rules: index.rules().move_phase(), legend, codes })
    }
}

/// The code for each Gray-coded count of rounds.
fn codes_by_count(rounds: &[Option<Value>], legend: &Legend) -> [u8; 256] {
    let mut codes = [NO_POSITION; 256];
    for (count, &value) in (1..).zip(rounds) {
        let value = if count < rounds.len() { value } else { Some(Value::DRAW) };
        codes[count ^ count >> 1] = value.map_or(NO_POSITION, |value| legend.code(value));
    }
    codes
}

struct Reader<'a> {
    /// The other side's sets, in the order of their ranks.
    sets: &'a [Image],
    width: usize,
    codes: [u8; 256],
    planes_used: usize,
}

impl Reader<'_> {
    /// Transposes 32 sets at a time into 32 counts for each column. Only sets that overlap the
    /// column's own count 0, and they have no slot, so squeezing out the zeros leaves its row.
    /// A column that holds a goal is all zeros, and its row stays empty.
    #[inline(always)]
    fn read_block<S: Simd>(&self, simd: S, planes: &[Group], rows: &mut [u8]) {
        let classes = planes.len() / COUNT_PLANES;
        let zero = load(simd, &NO_COLUMNS);
        let mut unfilled: Vec<&mut [u8]> = rows.chunks_mut(self.width).collect();
        let mut strips = [[zero; SETS_AT_ONCE]; COUNT_PLANES];
        for sets in self.sets.chunks(SETS_AT_ONCE) {
            // All the loads come first, so that their cache misses overlap.
            for (plane, strip) in planes.chunks(classes).zip(&mut strips).take(self.planes_used) {
                strip[sets.len()..].fill(zero);
                for (lane, set) in strip.iter_mut().zip(sets) {
                    *lane = load(simd, &plane[set.class()][set.symmetry().number()]);
                }
            }
            for number in 0..SETS_AT_ONCE {
                let mut lanes = [zero; COUNT_PLANES];
                for (plane, lane) in lanes.iter_mut().enumerate() {
                    *lane = if plane < self.planes_used { strips[plane][number] } else { zero };
                }
                // After this, byte i of lane j is the count of column 8i + j.
                transpose_units::<S, 1>(&mut lanes);
                for (strip, lane) in strips.iter_mut().zip(lanes) {
                    strip[number] = lane;
                }
            }
            for (first, strip) in strips.iter_mut().enumerate() {
                transpose_bytes(strip);
                for (row, &counts) in
                    unfilled.iter_mut().skip(first).step_by(COUNT_PLANES).zip(&*strip)
                {
                    append_nonzero(u8x32::load_array(simd, to_bytes(counts)), row);
                }
            }
        }
        self.translate(simd, rows);
    }

    /// Replaces counts with codes, looking in 32 entries of the table at a time.
    #[inline(always)]
    fn translate<S: Simd>(&self, simd: S, counts: &mut [u8]) {
        let pages = &self.codes.as_chunks().0[..(1_usize << self.planes_used).div_ceil(32)];
        let (vectors, rest) = counts.as_chunks_mut();
        for vector in vectors {
            let (mut place, mut codes) =
                (u8x32::load_array_ref(simd, vector), u8x32::splat(simd, 0));
            for page in pages {
                codes |= u8x32::load_array_ref(simd, page).swizzle_dyn_precise(place);
                place -= 32;
            }
            codes.store_array(vector);
        }
        rest.iter_mut().for_each(|count| *count = self.codes[usize::from(*count)]);
    }
}

/// Writes the counts that are not 0 at the start of `row`, and moves `row` past them.
#[inline(always)]
fn append_nonzero<S: Simd>(counts: u8x32<S>, row: &mut &mut [u8]) {
    let kept = counts.simd_ne(0);
    let (packed, len) = (counts.compress(kept).to_array(), kept.to_bitmask().count_ones() as usize);
    match row.first_chunk_mut() {
        Some(room) => *room = packed,
        None => row[..len].copy_from_slice(&packed[..len]),
    }
    *row = &mut std::mem::take(row)[len..];
}
