//! The drop tiers, from the last drop back to the empty board.
//!
//! Making one tier's table rows also gives the values of the tier with one stone fewer (see
//! `stripe.rs`). Those values are arranged by the class of the waiting side, but the table is
//! arranged by the class of the mover. So the work here is to transpose them into the next stripes.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::in_order::InOrder;
use super::lane::transpose_bytes;
use super::stripe::{Codes, Plan, RUN, STRIPE_ROWS, Stripe};
use crate::error::Error;
use crate::game::{Stones, Symmetry};
use crate::parallel;
use crate::platform::Buffer;
use crate::progress::Stage;

/// The codes of the next tier to make, before they are transposed. There is a vector for each
/// stripe of the last tier and each set of the mover, with a byte for each class of the waiting
/// side in that stripe.
pub(super) struct NextTier {
    pub(super) codes: Buffer<Codes>,
    /// How the classes were shared among the stripes. With 1, each stripe has 32 consecutive
    /// classes. With 8, class `c` of every 256 is in stripe `c % 8` of their eight stripes.
    pub(super) interleaved: usize,
}

/// Makes every tier after that of `plan`.
pub(super) fn solve(
    mut plan: Plan,
    mut next_tier: NextTier,
    pieces: &InOrder,
) -> Result<(), Error> {
    let job = plan.job;
    let drops = job.index.rules().all_stones();
    for tier in job.index.tiers().skip(1) {
        plan = plan.next(tier);
        let mut best = Buffer::zeroed(tier.rows.div_ceil(STRIPE_ROWS) * plan.best_len)?;
        let stripes = best.chunks_mut(plan.best_len).zip((0..).step_by(STRIPE_ROWS));
        parallel::try_map(stripes, |(best, first)| {
            job.watch.report(Stage::Drops.at(drops - 1 - tier.stones, drops))?;
            pieces.make(plan.slots(first, STRIPE_ROWS), |rows| {
                next_tier.make_stripe(&plan, first, rows, best)
            })
        })?;
        next_tier = NextTier { codes: best, interleaved: 1 };
    }
    Ok(())
}

/// For each class of the other side and each of its images, the codes of a stripe.
type ByImage = Vec<[Codes; Symmetry::COUNT]>;

impl NextTier {
    #[inline(never)]
    fn make_stripe(&self, plan: &Plan, first: usize, rows: &mut [u8], best: &mut [Codes]) {
        let by_image = &mut ByImage::new();
        let index = plan.job.index;
        let tier = plan.tier;
        let movers =
            &index.classes(tier.movers()).representatives[first..][..rows.len() / tier.width];
        let rows = movers.iter().copied().zip(rows.chunks_mut(tier.width)).collect();
        let mut stripe = Stripe::new(plan, rows, best);
        dispatch!(plan.job.vectors, simd => {
            self.transpose(simd, plan, movers, by_image);
            let mut codes = [u8x32::splat(simd, 0); RUN];
            for (run, sets) in plan.runs.iter().zip(index.classes(tier.others()).images.chunks(RUN)) {
                for (codes, set) in codes.iter_mut().zip(sets) {
                    *codes = u8x32::load_array_ref(simd, &by_image[set.class()][set.symmetry().number()]);
                }
                stripe.push(simd, run, &mut codes);
            }
            stripe.finish(simd);
        });
    }

    /// Fills `by_image` with the codes of `movers` against each image of each class of the other
    /// side. The position (mover, g·B) has the same value as (g⁻¹·mover, B).
    #[inline(always)]
    fn transpose<S: Simd>(&self, simd: S, plan: &Plan, movers: &[Stones], by_image: &mut ByImage) {
        let board = plan.job.index.rules().board;
        let sets = plan.job.index.classes(plan.tier.movers());
        // Each stripe has a vector for each set, and one spare.
        let stripes = self.codes.chunks(sets.images.len() + 1);
        by_image.resize(stripes.len() * STRIPE_ROWS, Default::default());
        let ranks = |symmetry: Symmetry| -> Vec<_> {
            movers
                .iter()
                .map(|&mover| sets.whole.rank(symmetry.inverse().apply(board, mover)))
                .collect()
        };
        let ranks: Vec<_> = Symmetry::all().map(ranks).collect();
        let mut square = [u8x32::splat(simd, 0); STRIPE_ROWS];
        for (number, stripe) in stripes.enumerate() {
            let first = number / self.interleaved * self.interleaved * STRIPE_ROWS
                + number % self.interleaved;
            for (image, ranks) in ranks.iter().enumerate() {
                for (codes, &rank) in square.iter_mut().zip(ranks) {
                    *codes = u8x32::load_array_ref(simd, &stripe[rank]);
                }
                transpose_bytes(&mut square);
                for (row, codes) in square.iter().enumerate() {
                    codes.store_array(&mut by_image[first + row * self.interleaved][image]);
                }
            }
        }
    }
}
