//! A batch of the waiting side's sets, arranged so that one `u64` operation tests them all.

use crate::game::{MOST_STONES_EACH, Motion, Side, Stones, Symmetry};
use crate::index::{Index, Tier, subsets};

/// The waiting sets in a batch: one for each bit of a `u64`.
pub(super) const BATCH: usize = 64;

/// The representatives of up to 64 consecutive classes of the waiting side, called its *columns*.
/// Each `u64` here has a bit for each column.
pub(super) struct Batch {
    /// The class in column 0.
    pub(super) first: usize,
    pub(super) sides: Vec<Side>,
    /// For each cell's bit, the columns with a stone on that cell.
    on_cell: [u64; 64],
    /// The columns whose positions must be put to the rules one by one: sets that may hold a goal,
    /// and every set in a game with slides or enclosures.
    pub(super) needs_rules: u64,
    /// For each symmetry, the columns where it gives an image that no earlier symmetry gave.
    pub(super) distinct: [u64; Symmetry::COUNT],
    /// For each symmetry and column, the [`Stones::padded_bits`] of that image.
    pub(super) images: [[[usize; MOST_STONES_EACH]; BATCH]; Symmetry::COUNT],
}

impl Batch {
    pub(super) fn new(index: &Index, tier: Tier, first: usize) -> Batch {
        let rules = index.rules();
        let classes = index.classes(tier.others());
        let always_needs_rules =
            rules.motion() == Motion::Slides || rules.description().enclosing_loses;
        let images = [[[Stones::NO_BIT; MOST_STONES_EACH]; BATCH]; Symmetry::COUNT];
        let mut batch = Batch {
            first,
            sides: Vec::new(),
            on_cell: [0; 64],
            needs_rules: 0,
            distinct: [0; Symmetry::COUNT],
            images,
        };
        for (column, &set) in classes.representatives[first..].iter().take(BATCH).enumerate() {
            for (symmetry, image) in classes.members(first + column) {
                batch.images[symmetry.number()][column] = image.padded_bits();
                batch.distinct[symmetry.number()] |= 1 << column;
            }
            set.for_each(|cell| batch.on_cell[cell.bit()] |= 1 << column);
            let side = batch.sides.push_mut(Side::new(rules, set));
            batch.needs_rules |= u64::from(side.may_hold_goal() || always_needs_rules) << column;
        }
        batch
    }

    /// The columns in `among` whose sets share no cell with `stones`.
    #[inline(always)]
    pub(super) fn apart_from(&self, stones: Stones, among: u64) -> impl Iterator<Item = usize> {
        let columns = stones.fold(among, |apart, cell| apart & !self.on_cell[cell.bit()]);
        subsets::ones(columns).map(|column| column as usize % BATCH)
    }
}
