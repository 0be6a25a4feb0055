//! Turns the move phase's bit planes into table rows. A block of 256 columns gives 256 table rows.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::drops::NextTier;
use super::in_order::InOrder;
use super::lane::{LANE_BITS, Lane, NO_COLUMNS, load, to_bytes, transpose_units};
use super::planes::{Listed, Tagged};
use super::stripe::{ByteMap, Codes, Plan, RUN, STRIPE_ROWS, Stripe};
use crate::error::Error;
use crate::game::Symmetry;
use crate::legend::NO_POSITION;
use crate::parallel;
use crate::platform::{Buffer, prefetch};
use crate::progress::Stage;

/// The stripes that one block makes. Column `c` goes to stripe `c % 8`, because that is where
/// transposing the eight planes' bits into tag bytes leaves it.
const STRIPES: usize = LANE_BITS / STRIPE_ROWS;

/// How many sets ahead the planes are prefetched.
const SETS_AHEAD: usize = 16;

/// Makes the tier of the move phase. Each block's rows go to `pieces` as soon as they are made, so
/// that writing to the disk starts early.
pub(super) fn tabulate(plan: &Plan, tagged: &Tagged, pieces: &InOrder) -> Result<NextTier, Error> {
    let mut codes = [NO_POSITION; 256];
    for (tag, value) in tagged.periods.tags() {
        codes[tag] = plan.job.legend.code(value);
    }
    let reader = BlockReader { plan, tagged, by_tag: ByteMap::new(codes) };
    let blocks = plan.tier.rows.div_ceil(LANE_BITS);
    let mut best = Buffer::zeroed(blocks * STRIPES * plan.best_len)?;
    parallel::try_map(best.chunks_mut(STRIPES * plan.best_len).enumerate(), |(block, best)| {
        plan.job.watch.report(Stage::Tabulating.at(block, blocks))?;
        pieces.make(plan.slots(block * LANE_BITS, LANE_BITS), |rows| reader.read(block, rows, best))
    })?;
    Ok(NextTier { codes: best, interleaved: STRIPES })
}

struct BlockReader<'a> {
    plan: &'a Plan<'a>,
    tagged: &'a Tagged,
    by_tag: ByteMap,
}

impl BlockReader<'_> {
    #[inline(never)]
    fn read(&self, block: usize, rows: &mut [u8], best: &mut [Codes]) {
        let classes = self.plan.job.index.move_classes();
        let first = block * LANE_BITS;
        let mut rows_by_stripe: [Vec<_>; STRIPES] = Default::default();
        for (column, row) in rows.chunks_mut(self.plan.tier.width).enumerate() {
            rows_by_stripe[column % STRIPES].push((classes.representatives[first + column], row));
        }
        let stripes = rows_by_stripe.into_iter().zip(best.chunks_mut(self.plan.best_len));
        let mut stripes: Vec<_> =
            stripes.map(|(rows, best)| Stripe::new(self.plan, rows, best)).collect();
        let listed = self.listed_by_rank(block);
        let mut listed = listed
            .iter()
            .map(|entry| ((entry >> 16) as usize, usize::from((entry >> 8) as u8), *entry as u8))
            .peekable();

        dispatch!(self.plan.job.vectors, simd => {
            // The block's lanes in each plane. A tag's high bits may have no plane, and are then 0.
            let planes: [&[Lane]; STRIPES] = std::array::from_fn(|bit| {
                let plane = self.tagged.planes.get(bit);
                plane.map_or(&[][..], |plane| plane[block * classes.len()..].as_flattened())
            });
            // Two vectors of padding stop the stripes from competing for the same cache sets.
            let mut codes = [[u8x32::splat(simd, 0); RUN + 2]; STRIPES];
            for (number, (run, sets)) in self.plan.runs.iter().zip(classes.images.chunks(RUN)).enumerate() {
                for (at, set) in sets.iter().enumerate() {
                    // The planes' rows are not in the order of the sets' ranks, so without a
                    // prefetch each load would miss the cache.
                    if let Some(ahead) = classes.images.get(number * RUN + at + SETS_AHEAD) {
                        planes.iter().filter_map(|plane| plane.get(ahead.number())).for_each(prefetch);
                    }
                    let mut lanes = std::array::from_fn(|bit| load(simd, planes[bit].get(set.number()).unwrap_or(&NO_COLUMNS)));
                    // After this, byte i of lane j is the tag of column 8i + j.
                    transpose_units::<_, 1>(&mut lanes);
                    for (codes, &tags) in codes.iter_mut().zip(&lanes) {
                        codes[at] = self.by_tag.apply(simd, to_bytes(tags));
                    }
                }
                while let Some((rank, column, code)) = listed.next_if(|(rank, ..)| rank / RUN == number) {
                    codes[column % STRIPES][rank % RUN][column / STRIPES] = code;
                }
                for (stripe, codes) in stripes.iter_mut().zip(&mut codes) {
                    stripe.push(simd, run, &mut codes.as_chunks_mut().0[0]);
                }
            }
            for stripe in stripes {
                stripe.finish(simd);
            }
        });
    }

    /// The block's positions that rounds kept in lists, sorted by the rank of the other side's set.
    /// Each is packed as `rank << 16 | column << 8 | code`, which is fast to sort.
    fn listed_by_rank(&self, block: usize) -> Vec<u64> {
        let board = self.plan.job.index.rules().board;
        let classes = self.plan.job.index.move_classes();
        let mut entries = Vec::new();
        for Listed { value, by_block } in &self.tagged.listed {
            let code = u64::from(self.plan.job.legend.code(*value));
            entries.extend(by_block[block].iter().map(|&bit| {
                let (row, column) = (bit as usize / LANE_BITS, bit as usize % LANE_BITS);
                let set = Symmetry::numbered(row)
                    .apply(board, classes.representatives[row / Symmetry::COUNT]);
                (classes.whole.rank(set) as u64) << 16 | (column as u64) << 8 | code
            }));
        }
        entries.sort_unstable();
        entries
    }
}
