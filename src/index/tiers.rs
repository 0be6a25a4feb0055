//! The size and place of each tier, which follow from the rules by counting alone.

use std::ops::Range;

use super::subsets::count;
use crate::game::{Board, MOST_STONES, MOST_STONES_EACH, Rules};

/// With more slots than this, a solve takes seconds to minutes and needs gigabytes.
const MOST_SLOTS_OF_SMALL_RULES: u64 = 100_000_000;

/// The classes of one side's stones on the largest board. Code that keeps a class or an offset in a
/// narrow integer asserts against this number.
pub(crate) const MOST_CLASSES: usize = count_classes(Board::LARGEST, MOST_STONES_EACH);

/// The slots of the positions with one count of stones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tier {
    pub(crate) stones: usize,
    /// The first slot.
    pub(crate) start: usize,
    pub(crate) rows: usize,
    /// The slots in each row.
    pub(crate) width: usize,
}

impl Tier {
    /// The tier for each count of stones. A tier whose slots would overflow a `usize` gets no rows.
    pub(crate) fn all(rules: &Rules) -> [Tier; MOST_STONES + 1] {
        let mut tiers = std::array::from_fn(|stones| Tier::at_zero(rules, stones));
        let mut start: usize = 0;
        for tier in tiers.iter_mut().rev() {
            let end = tier.rows.checked_mul(tier.width).and_then(|len| len.checked_add(start));
            *tier = Tier { start, rows: end.map_or(0, |_| tier.rows), ..*tier };
            start = tier.slots().end;
        }
        tiers
    }

    /// The size of a tier, with its start left at 0.
    const fn at_zero(rules: &Rules, stones: usize) -> Tier {
        let mut tier = Tier { stones, start: 0, rows: 0, width: 0 };
        tier.width = count(rules.board.area() - tier.movers(), tier.others());
        if stones == rules.all_stones() || (stones < rules.all_stones() && rules.has_drops()) {
            tier.rows = count_classes(rules.board, tier.movers());
        }
        tier
    }

    /// The count of the mover's stones. Black drops first, so the mover never has more.
    pub(crate) const fn movers(&self) -> usize {
        self.stones / 2
    }

    pub(crate) const fn others(&self) -> usize {
        self.stones - self.movers()
    }

    pub(crate) const fn slots(&self) -> Range<usize> {
        self.start..self.start + self.rows * self.width
    }

    pub(crate) const fn row(&self, class: usize) -> Range<usize> {
        self.start + class * self.width..self.start + (class + 1) * self.width
    }
}

impl Rules {
    /// Whether a solve takes seconds to minutes and gigabytes, and so must be asked for.
    pub const fn is_large(&self) -> bool {
        self.slot_count() > MOST_SLOTS_OF_SMALL_RULES
    }

    pub(crate) const fn slot_count(&self) -> u64 {
        let mut slots = 0;
        let mut stones = 0;
        while stones <= self.all_stones() {
            let tier = Tier::at_zero(self, stones);
            slots += tier.rows as u64 * tier.width as u64;
            stones += 1;
        }
        slots
    }
}

/// Counts the classes by Burnside's lemma: the mean, over the eight symmetries, of the number of
/// sets that the symmetry leaves unchanged.
const fn count_classes(board: Board, size: usize) -> usize {
    let area = board.area();
    let side = board.size() as usize;
    let centres = side % 2;
    let identity = count(area, size);
    let half_turn = count_unmoved(area, size, centres, 2);
    let quarter_turn = count_unmoved(area, size, centres, 4);
    let mirror = count_unmoved(area, size, side * centres, 2);
    let diagonal_mirror = count_unmoved(area, size, side, 2);
    (identity + half_turn + 2 * (quarter_turn + mirror + diagonal_mirror)) / 8
}

/// Counts the sets that a symmetry leaves unchanged, if it fixes `fixed` cells and moves the rest
/// in cycles of length `cycle`. Such a set is made of whole cycles and fixed cells.
const fn count_unmoved(area: usize, size: usize, fixed: usize, cycle: usize) -> usize {
    let mut sets = 0;
    let mut cycles = 0;
    while cycles * cycle <= size {
        sets += count((area - fixed) / cycle, cycles) * count(fixed, size - cycles * cycle);
        cycles += 1;
    }
    sets
}
