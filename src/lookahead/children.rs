//! Finds the best child of every position in one batch.

use super::batch::{self, BATCH, Batch, Cells};
use crate::game::{Motion, Side, Stones};
use crate::index::{Index, Tier, subsets};
use crate::legend::NO_POSITION;
use crate::parallel;

/// A key for each column of a batch. A key is a child's code, changed so that the side that chooses
/// the move prefers the least key.
pub(super) type Keys = [u8; BATCH];

/// The key where there is no child. It is the greatest, so any real child is preferred.
const NO_CHILD: u8 = u8::MAX;

/// The sets of a *run* are tested together, with a bit each in a `u64`.
const RUN: usize = 64;

/// The runs that are laid out at a time, which is few enough for their keys to stay in the cache.
const RUNS_AT_ONCE: usize = 4;

/// One set of the mover's stones.
pub(super) struct Mover {
    pub(super) side: Side,
    /// The ranks of the sets that it could become if the other side had no stones.
    moved_ranks: Vec<u32>,
}

/// What every batch of one tier shares.
pub(super) struct Lookahead<'a> {
    pub(super) index: &'a Index,
    pub(super) tier: Tier,
    /// Every set that the mover can have, in the order of their ranks on the whole board.
    pub(super) movers: Vec<Mover>,
    /// Every set that the mover can have after its move, in the same order, in runs.
    moved: Vec<Cells>,
    opponent_chooses: bool,
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(index: &'a Index, tier: Tier) -> Lookahead<'a> {
        let rules = index.rules();
        let sets = |size| subsets::list(rules.board.cells(), size);
        let mover = |stones| Mover {
            side: Side::new(rules, stones),
            moved_ranks: moved_ranks(index, tier, stones, Stones::NONE),
        };
        let some_movers = |sets: &[Stones]| sets.iter().copied().map(mover).collect::<Vec<_>>();
        let movers = parallel::map(sets(tier.movers()).chunks(RUN), some_movers);
        Lookahead {
            index,
            tier,
            movers: movers.into_iter().flatten().collect(),
            moved: sets(index.child_tier(tier).others()).chunks(RUN).map(Cells::of).collect(),
            opponent_chooses: rules.drops.opponent_chooses(tier.stones),
        }
    }

    /// The length of the working space that [`Lookahead::find_best_children`] needs.
    pub(super) fn keys_len(&self) -> usize {
        self.moved.len() * RUN
    }

    /// Fills `best` with the code of the chosen child, for each set of the mover and each column.
    /// Where there is no move, the code is [`NO_POSITION`].
    pub(super) fn find_best_children(
        &self,
        batch: &Batch,
        entry: impl Fn(usize) -> u8,
        keys: &mut [Keys],
        best: &mut [[u8; BATCH]],
    ) {
        self.lay_out(batch, entry, keys);
        let slides = self.index.rules().motion() == Motion::Slides;
        for (mover, best) in self.movers.iter().zip(best) {
            let least = if slides {
                self.least_keys_of_slides(batch, keys, mover.side.stones)
            } else {
                least_keys(keys, &mover.moved_ranks)
            };
            *best = least.map(|key| self.code(key));
        }
    }

    /// Codes ascend with the value for the child's mover, who is the opponent. So the mover prefers
    /// the least code, and an opponent who chooses prefers the greatest. In both cases
    /// [`NO_POSITION`] becomes [`NO_CHILD`]. If a legal child wrongly has that code, it is missed
    /// here, but the check of the child's own slot fails.
    #[inline(always)]
    fn key(&self, code: u8) -> u8 {
        if self.opponent_chooses { !code } else { code.wrapping_sub(1) }
    }

    /// Undoes [`Lookahead::key`].
    #[inline(always)]
    fn code(&self, key: u8) -> u8 {
        if self.opponent_chooses { !key } else { key.wrapping_add(1) }
    }

    /// Fills `keys` with the batch's rows of children, side by side, indexed by the rank on the
    /// whole board of the set that moved. A row lists its sets in the same order but leaves out
    /// those that overlap the waiting set, so each row is simply read from start to end.
    fn lay_out(&self, batch: &Batch, entry: impl Fn(usize) -> u8, keys: &mut [Keys]) {
        let children = self.index.child_tier(self.tier);
        let mut slots: [usize; BATCH] =
            std::array::from_fn(|column| children.row(batch.first + column).start);
        let keys_by_run = keys.as_chunks_mut::<RUN>().0;
        for (keys, runs) in
            keys_by_run.chunks_mut(RUNS_AT_ONCE).zip(self.moved.chunks(RUNS_AT_ONCE))
        {
            keys.as_flattened_mut().fill([NO_POSITION; BATCH]);
            for (column, (next, waiting)) in slots.iter_mut().zip(&batch.sides).enumerate() {
                let mut slot = *next;
                let waiting = waiting.stones.padded_bits();
                for (keys, run) in keys.iter_mut().zip(runs) {
                    for set in batch::each(run.apart_from(waiting)) {
                        keys[set][column % BATCH] = entry(slot);
                        slot += 1;
                    }
                }
                *next = slot;
            }
            for code in keys.as_flattened_mut().as_flattened_mut() {
                *code = self.key(*code);
            }
        }
    }

    /// Where a slide ends depends on the waiting stones, so each column has moves of its own.
    fn least_keys_of_slides(&self, batch: &Batch, keys: &[Keys], mover: Stones) -> Keys {
        let mut least = [NO_CHILD; BATCH];
        for column in batch::each(batch.cells.apart_from(mover.padded_bits())) {
            for rank in moved_ranks(self.index, self.tier, mover, batch.sides[column].stones) {
                least[column] = least[column].min(keys[rank as usize][column]);
            }
        }
        least
    }
}

/// For each column, the least key among the sets with these ranks. Inlined, this loop is not
/// vectorised.
#[inline(never)]
fn least_keys(keys: &[Keys], ranks: &[u32]) -> Keys {
    let mut least = [NO_CHILD; BATCH];
    for &rank in ranks {
        for (least, &key) in least.iter_mut().zip(&keys[rank as usize]) {
            *least = key.min(*least);
        }
    }
    least
}

/// The ranks of the sets that `mover` can become while `other` is on the board.
pub(crate) fn moved_ranks(index: &Index, tier: Tier, mover: Stones, other: Stones) -> Vec<u32> {
    let rules = index.rules();
    let whole = &index.classes(0).whole;
    let occupied = mover | other;
    let mut ranks = Vec::with_capacity(32);
    let mut add = |rest: Stones, targets: Stones| {
        ranks.extend(targets.map(|to| whole.rank(rest.with(to)) as u32))
    };
    match tier.stones {
        stones if stones == rules.all_stones() => {
            mover.for_each(|from| add(mover.without(from), rules.move_targets(from, occupied)))
        }
        // Only the first drop can be barred from an empty cell.
        0 => add(mover, rules.drop_targets(occupied)),
        _ => add(mover, rules.board.cells() - occupied),
    }
    ranks
}
