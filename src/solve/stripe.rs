//! From codes to a tier's rows, and to the values one drop earlier, in one pass.
//!
//! A *stripe* is 32 rows of a tier side by side: a vector of codes for each set of the other side,
//! with 0 where the two overlap. It is taken a *run* of 256 sets at a time. Transposed and rid of
//! the overlaps, a run is a piece of each row. And a row holds all the children of the positions
//! where its mover waits, so a byte-wise maximum picks their best drops while it is in the cache.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x32};
use rayon::prelude::*;

use super::Vectors;
use super::lane::{self, Lane, NO_COLUMNS, transpose_bytes};
use crate::game::{STONES_EACH, Stones, Value};
use crate::index::{Index, Tier, subsets};
use crate::legend::Legend;
use crate::progress::Watch;

pub(super) const SIDE: usize = 32;

const HALF: usize = SIDE / 2;

/// The sets in a run.
pub(super) const RUN: usize = 256;

/// One code for each row of a stripe.
pub(super) type Codes = [u8; SIDE];

/// What making any tier needs.
pub(super) struct Job<'a> {
    pub(super) index: &'a Index,
    pub(super) legend: &'a Legend,
    pub(super) vectors: Vectors,
    pub(super) watch: &'a Watch<'a>,
}

/// What every stripe of a tier shares.
pub(super) struct Plan<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) tier: Tier,
    pub(super) runs: Vec<Run>,
    /// The sets of one stone fewer than the other side has, and a spare that no position uses.
    pub(super) rests: usize,
    opponent_chooses: bool,
    one_ply_earlier: Translation,
}

pub(super) struct Run {
    /// For each set, the ranks of those that one drop turns into it.
    rests: Vec<[u32; STONES_EACH]>,
    /// For each cell, the sets that stand on it, a bit each.
    on_cell: [Lane; 64],
    /// The last run is short.
    present: Lane,
}

impl<'a> Plan<'a> {
    pub(super) fn new(job: &'a Job<'a>, tier: Tier) -> Plan<'a> {
        let (rules, whole) = (job.index.rules(), &job.index.classes(0).whole);
        let spare = subsets::count(rules.board.area(), tier.others().saturating_sub(1));
        let allowed =
            if tier.stones == 1 { rules.drop_targets(Stones::NONE) } else { rules.board.cells() };
        let run = |sets: &[Stones]| {
            let (mut rests, mut on_cell) =
                (vec![[spare as u32; STONES_EACH]; sets.len()], [NO_COLUMNS; 64]);
            for (number, (&set, rests)) in sets.iter().zip(&mut rests).enumerate() {
                set.for_each(|cell| on_cell[cell.bit()][number / 64] |= 1 << (number % 64));
                for (rest, dropped) in rests.iter_mut().zip(set & allowed) {
                    *rest = whole.rank(set.without(dropped)) as u32;
                }
            }
            Run { rests, on_cell, present: lane::columns(0..sets.len()) }
        };
        let runs =
            subsets::list(rules.board.cells(), tier.others()).par_chunks(RUN).map(run).collect();
        Plan {
            job,
            tier,
            runs,
            rests: spare + 1,
            opponent_chooses: rules.drops.opponent_chooses(tier.stones.saturating_sub(1)),
            one_ply_earlier: Translation::new(job.legend.one_ply_earlier()),
        }
    }

    /// The plan of the tier with one stone fewer. The runs serve again if the other side has as many.
    pub(super) fn next(self, tier: Tier) -> Plan<'a> {
        if tier.others() != self.tier.others() || tier.stones == 1 {
            return Plan::new(self.job, tier);
        }
        let opponent_chooses = self.job.index.rules().drops.opponent_chooses(tier.stones - 1);
        Plan { tier, opponent_chooses, ..self }
    }

    /// The slots of some rows from the `first`, as far as there are any.
    pub(super) fn slots(&self, first: usize, rows: usize) -> Range<usize> {
        self.tier.row(first).start..self.tier.row((first + rows).min(self.tier.rows)).start
    }

    /// Turns codes into keys and back. The chooser's best child has the greatest key: the mover
    /// wants the least code, since codes ascend for the child's mover. An overlap stays 0.
    #[inline(always)]
    fn keyed<S: Simd>(&self, codes: u8x32<S>) -> u8x32<S> {
        let negate = if self.opponent_chooses { 0 } else { u8::MAX };
        (codes ^ negate) - negate
    }
}

pub(super) struct Stripe<'a> {
    plan: &'a Plan<'a>,
    /// Each row's mover, and the part of the row that is still to be filled.
    rows: Vec<(Stones, &'a mut [u8])>,
    /// For each set that may drop against the rows' movers, the best key so far.
    best: &'a mut [Codes],
}

impl<'a> Stripe<'a> {
    /// `best` starts as zeros, and ends as the codes of the tier with one stone fewer: by the set
    /// that drops, and then by the row of the set that waits.
    pub(super) fn new(
        plan: &'a Plan<'a>,
        rows: Vec<(Stones, &'a mut [u8])>,
        best: &'a mut [Codes],
    ) -> Stripe<'a> {
        Stripe { plan, rows, best }
    }

    /// Takes the next run's codes, and spoils them.
    #[inline(always)]
    pub(super) fn push<S: Simd>(&mut self, simd: S, run: &Run, codes: &mut [u8x32<S>; RUN]) {
        let (plan, all_best) = (self.plan, &mut *self.best);
        for (&codes, rests) in codes.iter().zip(&run.rests) {
            let keys = plan.keyed(codes);
            for &rest in rests {
                let best = &mut all_best[rest as usize];
                keys.max(u8x32::load_array_ref(simd, best)).store_array(best);
            }
        }
        for square in codes.as_chunks_mut().0 {
            transpose_bytes(square);
        }
        let mut packed = [0; RUN + SIDE];
        for (number, &mut (mover, ref mut row)) in self.rows.iter_mut().take(SIDE).enumerate() {
            let apart = mover
                .fold(run.present, |apart, cell| lane::and_not(apart, run.on_cell[cell.bit()]));
            let mut len = 0;
            // Halves are squeezed faster than whole vectors.
            for half in 0..RUN / HALF {
                let (low, high) = codes[half / 2 * SIDE + number].split();
                let kept = apart[half / 4] >> (half % 4 * HALF) & 0xffff;
                let squeezed = [low, high][half % 2].compress(mask8x16::from_bitmask(simd, kept));
                squeezed.store_slice(&mut packed[len % RUN..][..HALF]);
                len += kept.count_ones() as usize;
            }
            let (filled, rest) = std::mem::take(row).split_at_mut(len);
            filled.copy_from_slice(&packed[..len]);
            *row = rest;
        }
    }

    #[inline(always)]
    pub(super) fn finish<S: Simd>(self, simd: S) {
        for best in self.best.iter_mut() {
            let child = self.plan.keyed(u8x32::load_array_ref(simd, best));
            self.plan.one_ply_earlier.apply(simd, child).store_array(best);
        }
        self.end_games();
    }

    /// Where the waiting side holds a goal there is no drop to make.
    fn end_games(self) {
        let (rules, legend) = (self.plan.job.index.rules(), self.plan.job.legend);
        let cells = rules.board.cells();
        for (row, &(waiting, _)) in self.rows.iter().enumerate() {
            for form in rules.goal_matches(waiting) {
                let over = legend.code(Value::loss(0, rules.scoring.points(form.shape)));
                for rank in
                    subsets::ranks_within(cells, cells - waiting - form.empty, STONES_EACH - 1)
                {
                    self.best[rank as usize][row] = over;
                }
            }
        }
    }
}

/// A table of bytes that is looked up a vector at a time, in as many pages as it fills.
pub(super) struct Translation(Vec<Codes>);

impl Translation {
    pub(super) fn new(table: [u8; 256]) -> Translation {
        let used = table.iter().rposition(|&byte| byte != 0).unwrap_or(0) / SIDE + 1;
        Translation(table.as_chunks().0[..used].to_vec())
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, mut bytes: u8x32<S>) -> u8x32<S> {
        let mut translated = u8x32::splat(simd, 0);
        for page in &self.0 {
            translated |= u8x32::load_array_ref(simd, page).swizzle_dyn_precise(bytes);
            bytes -= SIDE as u8;
        }
        translated
    }
}
