//! The drop tiers, seven stones down to none.
//!
//! Making a tier's rows also gave the values one drop earlier, arranged by the side that waits. So
//! all that is left is to pass the turn, which gives the next tier's stripes.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use rayon::prelude::*;

use super::in_order::InOrder;
use super::lane::transpose_bytes;
use super::stripe::{Codes, Plan, RUN, SIDE, Stripe};
use crate::error::Error;
use crate::game::{ALL_STONES, Stones, Symmetry};
use crate::platform::Buffer;
use crate::progress::Stage;

/// A tier's codes: by the stripe of the waiting side's class, and then by the rank of the mover's set.
pub(super) struct BackedUp {
    pub(super) codes: Buffer<Codes>,
    /// How many stripes took their classes in turn.
    pub(super) interleaved: usize,
}

/// Makes every tier after that of `plan`.
pub(super) fn solve(
    mut plan: Plan,
    mut backed_up: BackedUp,
    pieces: &InOrder,
) -> Result<(), Error> {
    let job = plan.job;
    for tier in job.index.tiers().skip(1) {
        plan = plan.next(tier);
        let mut best = Buffer::zeroed(tier.rows.div_ceil(SIDE) * plan.rests)?;
        let stripes = best.chunks_mut(plan.rests).zip((0..).step_by(SIDE)).par_bridge();
        stripes.try_for_each_init(Vec::new, |scratch, (best, first)| {
            job.watch.report(Stage::Drops.at(ALL_STONES - 1 - tier.stones, ALL_STONES))?;
            pieces.make(plan.slots(first, SIDE), |rows| {
                backed_up.make_stripe(&plan, first, rows, best, scratch)
            })
        })?;
        backed_up = BackedUp { codes: best, interleaved: 1 };
    }
    Ok(())
}

/// For each class of the other side and each of its images, the codes of a stripe.
type ByImage = Vec<[Codes; Symmetry::COUNT]>;

impl BackedUp {
    fn make_stripe(
        &self,
        plan: &Plan,
        first: usize,
        rows: &mut [u8],
        best: &mut [Codes],
        by_image: &mut ByImage,
    ) {
        let (index, tier) = (plan.job.index, plan.tier);
        let movers =
            &index.classes(tier.movers()).representatives[first..][..rows.len() / tier.width];
        let rows = movers.iter().copied().zip(rows.chunks_mut(tier.width)).collect();
        let mut stripe = Stripe::new(plan, rows, best);
        dispatch!(plan.job.vectors, simd => {
            self.turn(simd, plan, movers, by_image);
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

    /// Fills in the codes of some movers against each image of each class of the other side. The
    /// position (mover, g·B) is the position (g⁻¹·mover, B).
    #[inline(always)]
    fn turn<S: Simd>(&self, simd: S, plan: &Plan, movers: &[Stones], by_image: &mut ByImage) {
        let (board, sets) =
            (plan.job.index.rules().board, plan.job.index.classes(plan.tier.movers()));
        let stripes = self.codes.chunks(sets.images.len() + 1);
        by_image.resize(stripes.len() * SIDE, Default::default());
        let ranks = |symmetry: Symmetry| -> Vec<_> {
            movers
                .iter()
                .map(|&mover| sets.whole.rank(symmetry.inverse().apply(board, mover)))
                .collect()
        };
        let ranks: Vec<_> = Symmetry::all().map(ranks).collect();
        let mut square = [u8x32::splat(simd, 0); SIDE];
        for (number, stripe) in stripes.enumerate() {
            let first =
                number / self.interleaved * self.interleaved * SIDE + number % self.interleaved;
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
