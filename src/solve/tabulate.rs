//! From the count planes to the table's rows of codes.

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::lane::{Group, LANE_BITS, NO_COLUMNS, load, transpose_units};
use super::matrix::{COUNT_PLANES, Counts};
use crate::buffer::Buffer;
use crate::error::Error;
use crate::game::{ALL_STONES, STONES_EACH, Stones, Value};
use crate::index::{Image, Index, subsets};
use crate::legend::{Legend, NO_POSITION};
use crate::progress::{Listener, Stage};

/// For one set of the other side, the counts of every eighth column.
type Strip = [u8; LANE_BITS / COUNT_PLANES];

pub(super) fn tabulate(
    index: &Index,
    counts: Counts,
    legend: &Legend,
    simd: Level,
    progress: Listener,
) -> Result<Buffer<u8>, Error> {
    let tier = index.tier(ALL_STONES);
    let mut table = Buffer::zeroed(tier.slots().len())?;
    let reader = Reader {
        index,
        simd,
        codes: codes_by_count(&counts.rounds, legend),
        planes_used: counts.rounds.len().ilog2() as usize + 1,
    };
    let (done, total) = (AtomicUsize::new(0), counts.blocks.len());
    let movers = index.classes(STONES_EACH).representatives.par_chunks(LANE_BITS);
    let blocks = (counts.blocks, movers, table.par_chunks_mut(LANE_BITS * tier.width));
    blocks.into_par_iter().with_max_len(1).for_each(|(planes, movers, rows)| {
        reader.read_block(&planes, movers, rows);
        progress(Stage::Tabulating.at(done.fetch_add(1, Ordering::Relaxed) + 1, total));
    });
    Ok(table)
}

/// The code for each Gray-coded count of rounds. Only an illegal position was never open.
fn codes_by_count(rounds: &[Value], legend: &Legend) -> [u8; 256] {
    let mut codes = [NO_POSITION; 256];
    for (count, &value) in (1..).zip(rounds) {
        codes[count ^ count >> 1] =
            legend.code(if count < rounds.len() { value } else { Value::DRAW });
    }
    codes
}

struct Reader<'a> {
    index: &'a Index,
    simd: Level,
    codes: [u8; 256],
    planes_used: usize,
}

impl Reader<'_> {
    /// Takes the other side's sets by their last cell. Those with one last cell are consecutive
    /// both on the whole board and in every row, and few enough to stay in the cache.
    fn read_block(&self, planes: &[Group], movers: &[Stones], rows: &mut [u8]) {
        const REST: usize = STONES_EACH - 1;
        let cells = self.index.rules().board.cells();
        let images = &self.index.classes(STONES_EACH).images;
        let rests: Vec<_> =
            movers.iter().map(|&mover| subsets::ranks_within(cells, cells - mover, REST)).collect();
        let width = rows.len() / movers.len();
        let mut strips: [Vec<Strip>; COUNT_PLANES] = Default::default();
        for (place, last) in cells.enumerate() {
            let sets = subsets::count(place, STONES_EACH)..subsets::count(place + 1, STONES_EACH);
            self.gather_counts(planes, &images[sets], &mut strips);
            for (first, strip) in strips.iter().enumerate() {
                for column in (first..movers.len()).step_by(COUNT_PLANES) {
                    if movers[column].has(last) {
                        continue;
                    }
                    let free = ((cells - movers[column]) & Stones::before(last)).len();
                    let slots =
                        subsets::count(free, STONES_EACH)..subsets::count(free + 1, STONES_EACH);
                    let byte = column / COUNT_PLANES % size_of::<Strip>();
                    for (slot, &rest) in
                        rows[column * width..][slots].iter_mut().zip(&rests[column])
                    {
                        *slot = self.codes[usize::from(strip[rest as usize][byte])];
                    }
                }
            }
        }
    }

    /// Turns the eight planes' bits into bytes: byte `i` of strip `j` is column `8i + j`.
    fn gather_counts(
        &self,
        planes: &[Group],
        sets: &[Image],
        strips: &mut [Vec<Strip>; COUNT_PLANES],
    ) {
        let classes = planes.len() / COUNT_PLANES;
        strips.iter_mut().for_each(|strip| strip.resize(sets.len(), Strip::default()));
        dispatch!(self.simd, simd => for (number, set) in sets.iter().enumerate() {
            let mut lanes = [load(simd, &NO_COLUMNS); COUNT_PLANES];
            for (plane, lane) in lanes.iter_mut().enumerate() {
                if plane < self.planes_used {
                    *lane = load(simd, &planes[plane * classes + set.class()][set.symmetry().number()]);
                }
            }
            transpose_units::<_, 1>(&mut lanes);
            for (strip, lane) in strips.iter_mut().zip(lanes) {
                strip[number] = bytemuck::cast(lane.to_array().map(u64::to_le));
            }
        });
    }
}
