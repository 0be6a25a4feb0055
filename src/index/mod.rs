//! Position ↔ slot, with no knowledge of values.
//!
//! The table has a *tier* for each count of stones, from eight down. A tier has a *row* for each
//! symmetry class of the mover's stones, and a row has a slot for each way to put the other side's
//! stones on the cells left.

mod classes;
pub(crate) mod subsets;
mod tiers;

use std::sync::OnceLock;

pub(crate) use classes::{Classes, Image};
pub(crate) use tiers::Tier;

use self::subsets::Pool;
use crate::game::{ALL_STONES, Board, Cell, Move, Position, Rules, STONES_EACH, Stones, Symmetry};

/// Ranks every position of a rule set into one dense table, reduced by symmetry.
///
/// Symmetric positions share a slot, as do move-phase positions with the colours exchanged. Where
/// the mover's stones are symmetric in themselves, a few twins keep a slot each.
#[derive(Clone, Debug)]
pub struct Index {
    rules: Rules,
    /// By the size of the set.
    classes: &'static [Classes; STONES_EACH + 1],
    /// By the count of stones. Dao's drop tiers have no rows.
    tiers: [Tier; ALL_STONES + 1],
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

/// The row that holds all of a position's children, with the mover's stones turned to suit it.
pub(crate) struct ChildRow<'a> {
    start: usize,
    free: &'a Pool,
    images: &'static [u64; 64],
    mover: Stones,
}

impl ChildRow<'_> {
    #[inline(always)]
    pub(crate) fn slot(&self, next: Move) -> usize {
        let from = next.from().map_or(Stones::NO_BIT, Cell::bit);
        self.start
            + self
                .free
                .rank(Stones(self.mover.0 ^ self.images[from] ^ self.images[next.to().bit()]))
    }
}

impl Index {
    /// The index of a rule set. Its look-up tables are built once for each size of board, and kept.
    pub fn new(rules: &Rules) -> Index {
        static BY_BOARD: [OnceLock<[Classes; STONES_EACH + 1]>; 8] = [const { OnceLock::new() }; 8];
        let build = || std::array::from_fn(|size| Classes::new(rules.board, size));
        let classes = BY_BOARD[usize::from(rules.board())].get_or_init(build);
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

    /// A position in a slot: the one that was ranked, or a symmetric image of it, and in the move
    /// phase with Black to move. `None` past the end, and where the placement is no legal position.
    pub fn unrank(&self, slot: usize) -> Option<Position> {
        let (mover, other) = self.placement(slot)?;
        Position::from_sides(&self.rules, mover, other)
    }

    /// The mover's and the other side's stones in a slot.
    pub(crate) fn placement(&self, slot: usize) -> Option<(Stones, Stones)> {
        let tier = self.tiers().find(|tier| tier.slots().contains(&slot))?;
        let (class, rank) = ((slot - tier.start) / tier.width, (slot - tier.start) % tier.width);
        let mover = self.classes[tier.movers()].representatives[class];
        Some((mover, subsets::unrank(self.rules.board.cells() - mover, tier.others(), rank)))
    }

    #[inline(always)]
    pub(crate) fn slot(&self, position: &Position) -> usize {
        self.row(position.stone_count(), position.mover()).slot(position.other())
    }

    #[inline]
    pub(crate) fn children(&self, position: &Position) -> ChildRow<'_> {
        let stones = (position.stone_count() + 1).min(ALL_STONES);
        let Row { board, start, to_representative: turn, free } =
            self.row(stones, position.other());
        ChildRow {
            start,
            free,
            images: turn.images(board),
            mover: turn.apply(board, position.mover()),
        }
    }

    #[inline(always)]
    fn row(&self, stones: usize, mover: Stones) -> Row<'_> {
        let (board, tier) = (self.rules.board, &self.tiers[stones]);
        let classes = &self.classes[tier.movers()];
        let image = classes.find(mover);
        Row {
            board,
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
        let (index, board) = (Index::new(&rules), rules.board);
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
        assert!((12_097_029..=13_500_000).contains(&index.slots()));
    }
}
