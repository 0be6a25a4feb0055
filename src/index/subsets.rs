//! Counting, ranking and listing small sets of cells, in colexicographic order.
//!
//! That is the order of the sets' bit patterns. A set whose cells are the `c1`th < `c2`th < … of
//! a pool, counted from 0, has the rank C(`c1`, 1) + C(`c2`, 2) + ….

use crate::game::{STONES_EACH, Stones};

/// `CHOOSE[k][n]` is C(n, k).
static CHOOSE: [[u32; 64]; STONES_EACH + 1] = {
    let mut choose = [[0; 64]; STONES_EACH + 1];
    choose[0] = [1; 64];
    let mut entry = 64;
    while entry < 64 * choose.len() {
        let (k, n) = (entry / 64, entry % 64);
        if n > 0 {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
        }
        entry += 1;
    }
    choose
};

/// The number of sets of `size` cells in a pool of `pool` cells.
#[inline]
pub(crate) fn count(pool: usize, size: usize) -> usize {
    CHOOSE[size][pool % 64] as usize
}

/// The place of `set` among the subsets of `pool` of its size.
#[inline(always)]
pub(crate) fn rank(pool: Stones, set: Stones) -> usize {
    let mut rank = 0;
    for (choose, cell) in CHOOSE[1..].iter().zip(set) {
        rank += choose[(pool & Stones::before(cell)).len() % 64] as usize;
    }
    rank
}

/// The inverse of [`rank`].
pub(crate) fn unrank(pool: Stones, size: usize, mut rank: usize) -> Stones {
    let take_cell = |k: usize| {
        let place = CHOOSE[k].partition_point(|&sets| sets as usize <= rank) - 1;
        rank -= count(place, k);
        pool.clone().nth(place)
    };
    (1..=size).rev().filter_map(take_cell).collect()
}

/// Every subset of `pool` of one size, in the order of their ranks.
pub(crate) fn list(pool: Stones, size: usize) -> Vec<Stones> {
    (1..=size).fold(vec![Stones::NONE], |smaller, k| {
        let mut sets = Vec::with_capacity(count(pool.len(), k));
        for (place, last) in pool.enumerate() {
            sets.extend(smaller[..count(place, k - 1)].iter().map(|set| set.with(last)));
        }
        sets
    })
}

/// For every subset of `part` of one size, in order, its rank among the subsets of `whole`.
pub(crate) fn ranks_within(whole: Stones, part: Stones, size: usize) -> Vec<u32> {
    (1..=size).fold(vec![0], |smaller, k| {
        let mut ranks = Vec::with_capacity(count(part.len(), k));
        for (place, last) in part.enumerate() {
            let term = count((whole & Stones::before(last)).len(), k) as u32;
            ranks.extend(smaller[..count(place, k - 1)].iter().map(|rank| rank + term));
        }
        ranks
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Board;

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
                assert_eq!(rank(pool, set), place);
                assert_eq!(unrank(pool, size, place), set);
                assert_eq!(within[place] as usize, rank(whole, set));
            }
        }
    }
}
