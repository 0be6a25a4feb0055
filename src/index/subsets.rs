//! Counting, ranking and listing small sets of cells, in colexicographic order.
//!
//! That is the order of the sets' bit patterns as numbers. A *pool* is the cells that a set is
//! chosen from, and a set's *rank* is its place in that order, from 0. If a set's cells have the
//! places `c1` < `c2` < … in the pool, counted from 0, then its rank is C(`c1`, 1) + C(`c2`, 2) +
//! …. For example, the pairs {0, 1}, {0, 2}, {1, 2} and {0, 3} have the ranks 0 to 3.

use crate::game::{Board, MOST_STONES_EACH, Stones};

const _: () = assert!(
    Board::LARGEST.cells().0 >> Stones::NO_BIT == 0 && Board::LARGEST.area() < Stones::NO_BIT,
    "the tables here use NO_BIT for a missing stone, so it must not be a cell's bit or a pool's size"
);

/// `CHOOSE[k][n]` is C(n, k), but 0 for [`Stones::NO_BIT`]: a missing stone adds nothing to a rank.
static CHOOSE: [[u32; 64]; MOST_STONES_EACH + 1] = {
    let mut choose = [[0; 64]; MOST_STONES_EACH + 1];
    choose[0] = [1; 64];
    let mut entry = 64;
    while entry < 64 * choose.len() {
        let (k, n) = (entry / 64, entry % 64);
        if n > 0 && n != Stones::NO_BIT {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
        }
        entry += 1;
    }
    choose
};

/// The number of sets of `size` cells in a pool of `pool` cells.
#[inline]
pub(crate) const fn count(pool: usize, size: usize) -> usize {
    CHOOSE[size][pool % 64] as usize
}

/// The numbers of the bits that are 1 in a word, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// A pool of cells, laid out to rank its subsets by look-ups alone.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    /// Each cell's place in the pool, by its bit.
    places: [u8; 64],
}

impl Pool {
    pub(crate) fn new(cells: Stones) -> Pool {
        let mut places = [Stones::NO_BIT as u8; 64];
        for (place, cell) in cells.enumerate() {
            places[cell.bit()] = place as u8;
        }
        Pool { places }
    }

    /// The place of `set` among the pool's subsets of its size.
    #[inline(always)]
    pub(crate) fn rank(&self, set: Stones) -> usize {
        let bits = set.padded_bits();
        (0..MOST_STONES_EACH).map(|k| count(self.places[bits[k]].into(), k + 1)).sum()
    }

    /// A table that gives the same ranks with one look-up a stone instead of two. It is worth
    /// building for a pool that ranks many sets.
    pub(crate) fn terms(&self) -> Terms {
        Terms(std::array::from_fn(|k| self.places.map(|place| count(place.into(), k + 1) as u32)))
    }
}

/// The terms of a rank's sum: what each cell adds as a set's first stone, as its second, and so on.
#[derive(Clone, Debug)]
pub(crate) struct Terms([[u32; 64]; MOST_STONES_EACH]);

impl Terms {
    #[inline(always)]
    pub(crate) fn rank(&self, set: Stones) -> usize {
        self.rank_at(&Terms::offsets(set))
    }

    /// Where a set's terms are in any such table, for a set that is ranked in many pools.
    #[inline(always)]
    pub(crate) fn offsets(set: Stones) -> TermOffsets {
        let bits = set.padded_bits();
        std::array::from_fn(|k| (64 * k + bits[k]) as u8)
    }

    /// The rank of the set with these [`Terms::offsets`].
    #[inline(always)]
    pub(crate) fn rank_at(&self, offsets: &TermOffsets) -> usize {
        let terms = self.0.as_flattened();
        offsets.iter().map(|&offset| terms[usize::from(offset)]).sum::<u32>() as usize
    }
}

pub(crate) type TermOffsets = [u8; MOST_STONES_EACH];

const _: () = assert!(64 * MOST_STONES_EACH <= 256, "a u8 must number the terms");

/// The inverse of [`Pool::rank`].
pub(crate) fn unrank(pool: Stones, size: usize, mut rank: usize) -> Stones {
    let take_cell = |k: usize| {
        let place = CHOOSE[k][..Stones::NO_BIT].partition_point(|&sets| sets as usize <= rank) - 1;
        rank -= count(place, k);
        pool.clone().nth(place)
    };
    (1..=size).rev().filter_map(take_cell).collect()
}

/// Every subset of `pool` of one size, in the order of their ranks.
pub(crate) fn list(pool: Stones, size: usize) -> Vec<Stones> {
    let mut sets = vec![Stones::NONE];
    for k in 1..=size {
        // A set of k cells is its last cell and a set of k − 1 earlier cells.
        let smaller = std::mem::replace(&mut sets, Vec::with_capacity(count(pool.len(), k)));
        for (place, last) in pool.enumerate() {
            sets.extend(smaller[..count(place, k - 1)].iter().map(|set| set.with(last)));
        }
    }
    sets
}

/// For every subset of `part` of one size, in order, its rank among the subsets of `whole`.
pub(crate) fn ranks_within(whole: Stones, part: Stones, size: usize) -> Vec<u32> {
    let mut ranks = vec![0];
    for k in 1..=size {
        let smaller = std::mem::replace(&mut ranks, Vec::with_capacity(count(part.len(), k)));
        for (place, last) in part.enumerate() {
            let term = count((whole & Stones::before(last)).len(), k) as u32;
            ranks.extend(smaller[..count(place, k - 1)].iter().map(|rank| rank + term));
        }
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listing_ranking_and_unranking_agree() {
        let whole = Board::STANDARD.cells();
        let pool = whole - Stones(0x0002_1001);
        for size in 0..=4 {
            let sets = list(pool, size);
            assert_eq!(sets.len(), count(22, size));
            assert!(sets.is_sorted_by(|a, b| a < b));
            let within = ranks_within(whole, pool, size);
            for (place, &set) in sets.iter().enumerate() {
                assert_eq!(Pool::new(pool).rank(set), place);
                assert_eq!(unrank(pool, size, place), set);
                assert_eq!(within[place] as usize, Pool::new(whole).rank(set));
            }
        }
    }
}
