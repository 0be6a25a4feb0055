//! Numbers the positions: each has a *slot*, its place in the table. Nothing here knows of values.
//!
//! A position is two *sets* of cells: the mover's stones and the other side's. A set and its
//! *images* under the board's rotations and reflections form a *class*.
//!
//! The table has a *tier* for each count of stones, from the most down. A tier has a *row* for each
//! class of the mover's stones, and a row has a slot for each way to put the other side's stones on
//! the cells left. To find a slot, turn the board until the mover's set is its class's
//! representative, and then rank the other set among the free cells.
//!
//! The side that waits is the mover in every child, so all of a position's children lie in one row.

mod classes;
pub(crate) mod subsets;
mod tiers;

use std::sync::OnceLock;

pub(crate) use classes::{Classes, Image};
pub(crate) use tiers::{MOST_CLASSES, Tier};

use self::subsets::Pool;
use crate::game::{
    Board, Cell, MOST_STONES, MOST_STONES_EACH, Move, Position, Rules, Stones, Symmetry,
};

/// Ranks every position of a rule set into one dense table, reduced by symmetry.
///
/// Symmetric positions share a slot, as do move-phase positions with the colours exchanged. The
/// exception is where the mover's stones are symmetric by themselves: then positions that are
/// images of each other can have separate slots.
#[derive(Clone, Debug)]
pub struct Index {
    rules: Rules,
    /// The classes of the sets of each size, from no stones to four.
    classes: &'static [Classes; MOST_STONES_EACH + 1],
    /// The tier for each count of stones. A count that the game never has gets no rows.
    tiers: [Tier; MOST_STONES + 1],
}

/// The slots of the positions that share the mover's stones.
#[derive(Clone, Copy)]
struct Row<'a> {
    board: Board,
    start: usize,
    to_representative: Symmetry,
    free: &'a Pool,
}

impl Row<'_> {
    #[inline(always)]
    fn slot(&self, other: Stones) -> usize {
        self.start + self.free.rank(self.to_representative.apply(self.board, other))
    }
}

/// The row that holds all of a position's children.
pub(crate) struct ChildRow<'a> {
    start: usize,
    free: &'a Pool,
    /// For each cell's bit, the cell's image under the symmetry that leads to the row. It is empty
    /// for [`Stones::NO_BIT`], where a drop comes from.
    images: &'static [u64; 64],
    /// The mover's stones under the same symmetry.
    mover: Stones,
}

impl ChildRow<'_> {
    #[inline(always)]
    pub(crate) fn slot(&self, next: Move) -> usize {
        let from = next.from().map_or(Stones::NO_BIT, Cell::bit);
        let moved = self.mover.0 ^ self.images[from] ^ self.images[next.to().bit()];
        self.start + self.free.rank(Stones(moved))
    }
}

impl Index {
    /// The index of a rule set. Its look-up tables are built once for each size of board, and kept.
    pub fn new(rules: &Rules) -> Index {
        const SIZES: usize = Board::LARGEST.size() as usize + 1;
        static BY_BOARD: [OnceLock<[Classes; MOST_STONES_EACH + 1]>; SIZES] =
            [const { OnceLock::new() }; SIZES];
        let build = || std::array::from_fn(|size| Classes::new(rules.board, size));
        let kept = &BY_BOARD[usize::from(rules.board())];
        // Built outside the lock: a process forked meanwhile would wait on that lock for ever.
        let classes = kept.get().unwrap_or_else(|| {
            let built = build();
            kept.get_or_init(|| built)
        });
        Index { rules: *rules, classes, tiers: Tier::all(rules) }
    }

    /// The number of slots. On a 32-bit target, 7×7 has only the tiers that fit a `usize`.
    pub fn slots(&self) -> usize {
        self.tiers[0].slots().end
    }

    /// The slot of a position. `None` if it is played under other rules.
    #[inline]
    pub fn rank(&self, position: &Position) -> Option<usize> {
        let has_slot = usize::BITS >= u64::BITS || self.tiers[position.stone_count()].rows > 0;
        (has_slot && *position.rules() == self.rules).then(|| self.slot(position))
    }

    /// The position in a slot. It may be a symmetric image of the position that was ranked, and in
    /// the move phase it has Black to move. `None` if the slot is past the end, or if its placement
    /// is not a legal position.
    pub fn unrank(&self, slot: usize) -> Option<Position> {
        let (mover, other) = self.placement(slot)?;
        Position::from_sides(&self.rules, mover, other)
    }

    /// The mover's and the other side's stones in a slot.
    pub(crate) fn placement(&self, slot: usize) -> Option<(Stones, Stones)> {
        let tier = self.tiers().find(|tier| tier.slots().contains(&slot))?;
        let class = (slot - tier.start) / tier.width;
        let rank = (slot - tier.start) % tier.width;
        let mover = self.classes[tier.movers()].representatives[class];
        Some((mover, subsets::unrank(self.rules.board.cells() - mover, tier.others(), rank)))
    }

    #[inline(always)]
    pub(crate) fn slot(&self, position: &Position) -> usize {
        self.row(position.stone_count(), position.mover()).slot(position.other())
    }

    #[inline]
    pub(crate) fn children(&self, position: &Position) -> ChildRow<'_> {
        let stones = (position.stone_count() + 1).min(self.rules.all_stones());
        let Row { board, start, to_representative, free } = self.row(stones, position.other());
        ChildRow {
            start,
            free,
            images: to_representative.images(board),
            mover: to_representative.apply(board, position.mover()),
        }
    }

    #[inline(always)]
    fn row(&self, stones: usize, mover: Stones) -> Row<'_> {
        let tier = &self.tiers[stones];
        let classes = &self.classes[tier.movers()];
        let image = classes.find(mover);
        Row {
            board: self.rules.board,
            start: tier.row(image.class()).start,
            to_representative: image.symmetry().inverse(),
            free: &classes.free[image.class()],
        }
    }

    pub(crate) const fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn classes(&self, size: usize) -> &Classes {
        &self.classes[size]
    }

    pub(crate) fn tier(&self, stones: usize) -> Tier {
        self.tiers[stones]
    }

    /// The tier of the move phase.
    pub(crate) fn move_tier(&self) -> Tier {
        self.tiers[self.rules.all_stones()]
    }

    /// The tier that holds the children of a tier's positions.
    pub(crate) fn child_tier(&self, tier: Tier) -> Tier {
        self.tiers[(tier.stones + 1).min(self.rules.all_stones())]
    }

    /// The classes of one side's stones in the move phase.
    pub(crate) fn move_classes(&self) -> &Classes {
        self.classes(self.rules.stones_each())
    }

    /// The tiers that have slots, in the order in which they are solved and stored.
    pub(crate) fn tiers(&self) -> impl Iterator<Item = Tier> {
        self.tiers.iter().rev().filter(|tier| tier.rows > 0).copied()
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    /// The solver and the verifier share the index, so it is checked on every placement.
    fn round_trip_every_placement(rules: Rules) -> usize {
        let index = Index::new(&rules);
        let board = rules.board;
        let round_trip = |tier: Tier, mover: Stones| {
            let row = index.row(tier.stones, mover);
            let images: Vec<_> = Symmetry::all().map(|g| (g, g.apply(board, mover))).collect();
            let others = subsets::list(board.cells() - mover, tier.others());
            for &other in &others {
                let back = index.placement(row.slot(other)).unwrap();
                assert!(
                    images
                        .iter()
                        .any(|&(g, image)| { image == back.0 && g.apply(board, other) == back.1 })
                );
            }
            others.len()
        };
        let placements = |tier: Tier| -> usize {
            let movers = subsets::list(board.cells(), tier.movers());
            movers.into_par_iter().map(|mover| round_trip(tier, mover)).sum()
        };
        index.tiers().map(placements).sum()
    }

    #[test]
    fn every_placement_unranks_to_a_symmetric_image() {
        assert_eq!(round_trip_every_placement(Rules::STANDARD), 96_691_476);
        assert_eq!(round_trip_every_placement(Rules::DAO), 900_900);
        assert_eq!(round_trip_every_placement(Rules::NEUTREEKO), 3_542_000);
    }

    #[test]
    fn sampled_slots_of_every_board_rank_back() {
        for size in 4..=7 {
            let index = Index::new(&Rules::builder().board(size).build().unwrap());
            for slot in (0..index.slots()).rev().step_by(index.slots() / 50_000) {
                if let Some(position) = index.unrank(slot) {
                    assert_eq!(index.rank(&position), Some(slot));
                }
            }
            assert_eq!(index.unrank(index.slots()), None);
            assert_eq!(index.slots() as u64, index.rules().slot_count());
            assert!(index.tiers().all(|tier| tier.rows == index.classes(tier.movers()).len()));
            assert_eq!(index.rules().is_large(), size > 5);
        }
    }

    #[test]
    fn the_standard_table_is_dense() {
        let index = Index::new(&Rules::STANDARD);
        assert_eq!(index.classes(4).len(), 1666);
        assert_eq!(index.slots(), 12_896_757);
    }
}
