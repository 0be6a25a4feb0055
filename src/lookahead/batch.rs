//! A batch of the waiting side's sets, arranged so that one `u64` operation tests them all.

use crate::game::{MOST_STONES_EACH, Side, Stones, Symmetry};
use crate::index::subsets::{self, TermOffsets, Terms};
use crate::index::{Index, Tier};

/// The waiting sets in a batch: one for each bit of a `u64`.
pub(super) const BATCH: usize = 64;

/// The representatives of up to 64 consecutive classes of the waiting side, called its *columns*.
/// Each `u64` here has a bit for each column.
pub(super) struct Batch {
    /// The class in column 0.
    pub(super) first: usize,
    pub(super) sides: Vec<Side>,
    pub(super) cells: Cells,
    /// The columns that may have ended the game, and so must be put to the rules one by one: sets
    /// that may hold a goal, and every set in a game with enclosures.
    pub(super) needs_rules: u64,
    /// For each symmetry, the columns where it gives an image that no earlier symmetry gave.
    pub(super) distinct: [u64; Symmetry::COUNT],
    /// For each symmetry and column, the [`Terms::offsets`] of that image.
    pub(super) images: [[TermOffsets; BATCH]; Symmetry::COUNT],
}

impl Batch {
    pub(super) fn new(index: &Index, tier: Tier, first: usize) -> Batch {
        let rules = index.rules();
        let classes = index.classes(tier.others());
        let sets = &classes.representatives[first..classes.len().min(first + BATCH)];
        let mut batch = Batch {
            first,
            sides: sets.iter().map(|&set| Side::new(rules, set)).collect(),
            cells: Cells::of(sets),
            needs_rules: 0,
            distinct: [0; Symmetry::COUNT],
            images: [[TermOffsets::default(); BATCH]; Symmetry::COUNT],
        };
        for (column, side) in batch.sides.iter().enumerate() {
            for (symmetry, image) in classes.members(first + column) {
                batch.images[symmetry.number()][column] = Terms::offsets(image);
                batch.distinct[symmetry.number()] |= 1 << column;
            }
            let may_end = rules.description().enclosing_loses || side.may_hold_goal();
            batch.needs_rules |= u64::from(may_end) << column;
        }
        batch
    }
}

/// The cells of up to 64 sets. Each `u64` has a bit for each set.
pub(super) struct Cells {
    all: u64,
    /// For each cell's bit, the sets with a stone on that cell.
    on_cell: [u64; 64],
}

impl Cells {
    pub(super) fn of(sets: &[Stones]) -> Cells {
        let mut cells = Cells { all: 0, on_cell: [0; 64] };
        for (number, set) in sets.iter().enumerate() {
            cells.all |= 1 << number;
            set.for_each(|cell| cells.on_cell[cell.bit()] |= 1 << number);
        }
        cells
    }

    /// The sets that share no cell with the set whose [`Stones::padded_bits`] are `bits`.
    #[inline(always)]
    pub(super) fn apart_from(&self, bits: [usize; MOST_STONES_EACH]) -> u64 {
        bits.into_iter().fold(self.all, |apart, bit| apart & !self.on_cell[bit % 64])
    }
}

/// The numbers of the bits that are 1. The remainder only removes the callers' bounds checks.
#[inline(always)]
pub(super) fn each(bits: u64) -> impl Iterator<Item = usize> {
    subsets::ones(bits).map(|bit| bit as usize % BATCH)
}
