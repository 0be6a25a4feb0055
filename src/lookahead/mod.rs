//! What each slot's value must be, given the rules and its children's entries.
//!
//! The proof rests on this, so it uses the rules' own move generator and nothing of the solver. It
//! also recovers the wins of a whole compact table at once.
//!
//! Positions that share the waiting side's stones have all their children in one table row. So the
//! waiting sets are taken in batches of 64, in two steps:
//!
//! 1. `children.rs` lays the batch's rows side by side. A set of the mover has the same moves
//!    against all 64 waiting sets, except for moves onto a waiting stone, which find no child
//!    there. One byte-wise minimum over the moves then picks the best child of 64 positions.
//! 2. `slots.rs` finds the slots of those positions, and asks the rules which games are over.
//!
//! A batch's slots are scattered over every row of the tier. So step 1 is done for a *pass* of
//! several batches, and step 2 then visits each row once for the whole pass.

mod batch;
mod children;
mod slots;

use std::hint::black_box;
use std::ops::Range;

pub(crate) use children::moved_ranks;
pub(crate) use slots::Derived;

use self::batch::{BATCH, Batch};
use self::children::Lookahead;
use crate::error::Error;
use crate::index::{Index, Tier};
use crate::parallel;
use crate::platform::Buffer;

/// The fewest batches in a full pass. Each takes 0.8 MB on 5×5 and 14 MB on 7×7.
const BATCHES_A_PASS: usize = 16;

/// The rows that a thread visits between two reports of progress.
const ROWS_A_TASK: usize = 64;

const CACHE_LINE: usize = 64;

/// Calls `visit` with every slot of a tier and what the slot must hold, from many threads and in no
/// order. `entry` gives the code in a slot. `progress` is called often with the number of
/// slots just visited, and can stop the work by returning an error.
pub(crate) fn derive_tier(
    index: &Index,
    tier: Tier,
    entry: impl Fn(usize) -> u8 + Copy + Sync,
    visit: impl Fn(usize, Derived) + Copy + Sync,
    progress: &(dyn Fn(u64) -> Result<(), Error> + Sync),
) -> Result<Visited, Error> {
    let lookahead = Lookahead::new(index, tier);
    let firsts = (0..index.classes(tier.others()).len()).step_by(BATCH);
    let batches = parallel::map(firsts, |first| Batch::new(index, tier, first));
    let threads = rayon::current_num_threads().min(batches.len());
    let batches_a_thread = BATCHES_A_PASS.min(batches.len()).div_ceil(threads);
    let movers = lookahead.movers.len();
    let mut keys = Buffer::zeroed(threads * lookahead.keys_len())?;
    let mut best = Buffer::zeroed(threads * batches_a_thread * movers)?;
    let mut visited = Visited::default();
    for pass in batches.chunks(threads * batches_a_thread) {
        let share = pass.len().div_ceil(threads);
        let shares = pass.chunks(share).zip(best.chunks_mut(share * movers));
        parallel::try_map(
            shares.zip(keys.chunks_mut(lookahead.keys_len())),
            |((batches, best), keys)| {
                batches.iter().zip(best.chunks_mut(movers)).try_for_each(|(batch, best)| {
                    lookahead.find_best_children(batch, entry, keys, best);
                    progress(0)
                })
            },
        )?;
        let visit_rows = |first: usize| {
            let rows = first..tier.rows.min(first + ROWS_A_TASK);
            let visits = rows.map(|row| {
                // Reading the row in order first is faster than missing the cache in no order.
                black_box(tier.row(row).step_by(CACHE_LINE).map(entry).fold(0, u8::wrapping_add));
                slots::visit_row(&lookahead, row, pass, &best, visit)
            });
            let visited = visits.fold(Visited::default(), Visited::plus);
            progress(visited.count).map(|()| visited)
        };
        let tasks = parallel::try_map((0..tier.rows).step_by(ROWS_A_TASK), visit_rows)?;
        visited = tasks.into_iter().fold(visited, Visited::plus);
    }
    Ok(visited)
}

/// The count and the sum of the slots that were visited. A slot that is skipped or visited twice
/// changes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Visited {
    pub(crate) count: u64,
    pub(crate) sum: u64,
}

impl Visited {
    #[inline]
    fn plus(self, more: Visited) -> Visited {
        Visited { count: self.count + more.count, sum: self.sum.wrapping_add(more.sum) }
    }

    /// The result of visiting each of `slots` exactly once.
    pub(crate) fn once_each(slots: Range<usize>) -> Visited {
        let first = slots.start as u128;
        let count = slots.len() as u128;
        Visited {
            count: count as u64,
            sum: (count * first + count * count.saturating_sub(1) / 2) as u64,
        }
    }
}
