//! Writes a tier's table rows, and in the same pass finds the values one drop earlier. The
//! glossary in `solve/mod.rs` explains tier, set, code and table row.
//!
//! A *stripe* is 32 table rows side by side. It has one vector of 32 codes for each set of the
//! other side, with 0 where that set overlaps the row's mover. A stripe is made one *run* of 256
//! sets at a time, and each run is used twice while it is in the cache:
//!
//! 1. A position one drop earlier has all its children in one row, the row of its waiting side. So
//!    a byte-wise maximum over the children's vectors picks the best drop in 32 rows at once.
//! 2. The run is transposed and its overlaps are removed, which gives the next piece of each row.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x32};

use super::lane::{self, Lane, NO_COLUMNS, Vectors, transpose_bytes};
use crate::game::{MOST_STONES_EACH, Stones, Value};
use crate::index::{Index, Tier, subsets};
use crate::legend::Legend;
use crate::parallel;
use crate::progress::Watch;

/// The table rows in a stripe, which is also the bytes in a vector.
pub(super) const STRIPE_ROWS: usize = 32;

const HALF: usize = STRIPE_ROWS / 2;

/// The sets in a run.
pub(super) const RUN: usize = 256;

/// One code for each row of a stripe.
pub(super) type Codes = [u8; STRIPE_ROWS];

/// What making any tier needs.
pub(super) struct Job<'a> {
    pub(super) index: &'a Index,
    pub(super) legend: &'a Legend,
    pub(super) vectors: Vectors,
    pub(super) watch: &'a Watch,
}

/// What every stripe of a tier shares.
pub(super) struct Plan<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) tier: Tier,
    pub(super) runs: Vec<Run>,
    /// The length of a stripe's `best`: an entry for each set that the other side can have had
    /// before its last drop, and one spare entry.
    pub(super) best_len: usize,
    /// Whether the last drop was chosen by the opponent of the side whose stone it is.
    opponent_chooses: bool,
    one_ply_earlier: ByteMap,
}

/// Up to 256 sets of the other side, with consecutive ranks.
pub(super) struct Run {
    /// For each set, the ranks of the sets that one drop turns into it. Unused places point to the
    /// spare entry of `best`, so that the inner loop needs no branch.
    parent_ranks: Vec<[u32; MOST_STONES_EACH]>,
    /// For each cell, a bit for each set with a stone on that cell.
    on_cell: [Lane; 64],
    /// A bit for each set that exists, since the last run has fewer than 256.
    present: Lane,
}

impl<'a> Plan<'a> {
    pub(super) fn new(job: &'a Job<'a>, tier: Tier) -> Plan<'a> {
        let rules = job.index.rules();
        let whole = &job.index.classes(0).whole;
        let spare = subsets::count(rules.board.area(), tier.others().saturating_sub(1));
        // Only the first drop can be barred from a cell.
        let allowed =
            if tier.stones == 1 { rules.drop_targets(Stones::NONE) } else { rules.board.cells() };
        let run = |sets: &[Stones]| {
            let mut parent_ranks = vec![[spare as u32; MOST_STONES_EACH]; sets.len()];
            let mut on_cell = [NO_COLUMNS; 64];
            for (number, (&set, parent_ranks)) in sets.iter().zip(&mut parent_ranks).enumerate() {
                set.for_each(|cell| on_cell[cell.bit()][number / 64] |= 1 << (number % 64));
                for (rank, dropped) in parent_ranks.iter_mut().zip(set & allowed) {
                    *rank = whole.rank(set.without(dropped)) as u32;
                }
            }
            Run { parent_ranks, on_cell, present: lane::columns(0..sets.len()) }
        };
        let runs =
            parallel::map(subsets::list(rules.board.cells(), tier.others()).chunks(RUN), run);
        Plan {
            job,
            tier,
            runs,
            best_len: spare + 1,
            opponent_chooses: rules.drops.opponent_chooses(tier.stones.saturating_sub(1)),
            one_ply_earlier: ByteMap::new(job.legend.one_ply_earlier()),
        }
    }

    /// The plan of the tier with one stone fewer. It reuses the runs if the other side has the same
    /// number of stones in both tiers.
    pub(super) fn next(self, tier: Tier) -> Plan<'a> {
        if tier.others() != self.tier.others() || tier.stones == 1 {
            return Plan::new(self.job, tier);
        }
        let opponent_chooses = self.job.index.rules().drops.opponent_chooses(tier.stones - 1);
        Plan { tier, opponent_chooses, ..self }
    }

    /// The slots of `rows` table rows from row `first`, or of fewer if the tier ends.
    pub(super) fn slots(&self, first: usize, rows: usize) -> Range<usize> {
        self.tier.row(first).start..self.tier.row((first + rows).min(self.tier.rows)).start
    }

    /// Turns codes into keys, or keys back into codes, so that the best drop has the greatest key.
    /// Codes ascend with the value for the child's mover. A side that chooses its own drop wants
    /// the least code, so the codes are negated. The 0 of an overlap stays 0.
    #[inline(always)]
    fn to_or_from_keys<S: Simd>(&self, codes: u8x32<S>) -> u8x32<S> {
        // `(code ^ 255) - 255` is −code modulo 256, and `(code ^ 0) - 0` is the code.
        let negate = if self.opponent_chooses { 0 } else { u8::MAX };
        (codes ^ negate) - negate
    }
}

pub(super) struct Stripe<'a> {
    plan: &'a Plan<'a>,
    /// Each row's mover, and the part of the row that is still to be filled.
    rows: Vec<(Stones, &'a mut [u8])>,
    /// For each set that the other side had before its last drop, the key of the best drop so far.
    best: &'a mut [Codes],
}

impl<'a> Stripe<'a> {
    /// `best` must start as zeros. It ends as the codes of the tier with one stone fewer: a vector
    /// for each set that is about to drop, with a byte for each row of this stripe.
    pub(super) fn new(
        plan: &'a Plan<'a>,
        rows: Vec<(Stones, &'a mut [u8])>,
        best: &'a mut [Codes],
    ) -> Stripe<'a> {
        Stripe { plan, rows, best }
    }

    /// Adds the next run to the stripe. `codes` is overwritten.
    #[inline(always)]
    pub(super) fn push<S: Simd>(&mut self, simd: S, run: &Run, codes: &mut [u8x32<S>; RUN]) {
        let plan = self.plan;
        let all_best = &mut *self.best;
        for (&codes, parent_ranks) in codes.iter().zip(&run.parent_ranks) {
            let keys = plan.to_or_from_keys(codes);
            for &rank in parent_ranks {
                let best = &mut all_best[rank as usize];
                keys.max(u8x32::load_array_ref(simd, best)).store_array(best);
            }
        }
        for square in codes.as_chunks_mut().0 {
            transpose_bytes(square);
        }
        // Whole vectors are stored, so some surplus bytes follow a run's codes.
        const ROOM: usize = RUN + HALF;
        let mut packed = [0; ROOM];
        for (number, &mut (mover, ref mut row)) in
            self.rows.iter_mut().take(STRIPE_ROWS).enumerate()
        {
            let apart = mover
                .fold(run.present, |apart, cell| lane::and_not(apart, run.on_cell[cell.bit()]));
            if apart == NO_COLUMNS {
                continue;
            }
            // Later runs overwrite the surplus. Near the row's end it would not fit, so the codes go
            // to `packed` first.
            let is_near_end = row.len() < ROOM;
            let out = row.first_chunk_mut::<ROOM>().unwrap_or(&mut packed);
            let mut len = 0;
            // Each transposed square has one vector for each row, with the codes of 32 sets.
            for square in 0..RUN / STRIPE_ROWS {
                let kept = apart[square / 2] >> (square % 2 * STRIPE_ROWS);
                let (low, high) = codes[square * STRIPE_ROWS + number].split();
                // Remove the overlaps. Compressing 16 bytes at a time is faster than compressing 32.
                for &(codes, kept) in &[(low, kept as u16), (high, (kept >> HALF) as u16)] {
                    let squeezed = codes.compress(mask8x16::from_bitmask(simd, kept.into()));
                    // `len` is below `RUN` already. The remainder only removes a bounds check.
                    squeezed.store_slice(&mut out[len % RUN..][..HALF]);
                    len += kept.count_ones() as usize;
                }
            }
            let (filled, rest) = std::mem::take(row).split_at_mut(len);
            if is_near_end {
                filled.copy_from_slice(&packed[..len]);
            }
            *row = rest;
        }
    }

    /// Turns each best drop's key into the code of its parent.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(self, simd: S) {
        for best in self.best.iter_mut() {
            let child = self.plan.to_or_from_keys(u8x32::load_array_ref(simd, best));
            self.plan.one_ply_earlier.apply(simd, child).store_array(best);
        }
        self.mark_finished_games();
    }

    /// Marks as lost the parents whose waiting side holds a goal, since the game ends before the
    /// drop. A row's mover is the side that waits in the parent. Only a side with all its stones can
    /// hold a goal, so this acts only before the last drop, when the parent's mover has one in hand.
    fn mark_finished_games(self) {
        let rules = self.plan.job.index.rules();
        let legend = self.plan.job.legend;
        let cells = rules.board.cells();
        for (row, &(waiting, _)) in self.rows.iter().enumerate() {
            for goal in rules.goal_matches(waiting) {
                let over = legend.code(Value::loss(0, rules.scoring.points(goal.shape)));
                for rank in subsets::ranks_within(
                    cells,
                    cells - waiting - goal.empty,
                    rules.stones_each() - 1,
                ) {
                    self.best[rank as usize][row] = over;
                }
            }
        }
    }
}

/// A map from bytes to bytes that is applied to a whole vector at once. One shuffle looks up a page
/// of 32 entries, so pages of zeros at the end are left out.
pub(super) struct ByteMap(Vec<Codes>);

impl ByteMap {
    pub(super) fn new(table: [u8; 256]) -> ByteMap {
        let used = table.iter().rposition(|&byte| byte != 0).unwrap_or(0) / STRIPE_ROWS + 1;
        ByteMap(table.as_chunks().0[..used].to_vec())
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, mut bytes: u8x32<S>) -> u8x32<S> {
        let mut translated = u8x32::splat(simd, 0);
        for page in &self.0 {
            translated |= u8x32::load_array_ref(simd, page).swizzle_dyn_precise(bytes);
            bytes -= STRIPE_ROWS as u8;
        }
        translated
    }
}
