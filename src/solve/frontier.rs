//! Lists of the positions that a round decided, and when they are worth making.
//!
//! A sweep costs the same however little it finds, and late plies find almost nothing. Only a
//! parent of a position decided one ply ago can be decided now, so where those are few it is
//! cheaper to visit their parents one by one.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use fearless_simd::dispatch;

use super::Vectors;
use super::lane::{Group, LANE_BITS};
use crate::game::{Game, Outcome, STONES_EACH, Symmetry, Value};
use crate::index::Index;
use crate::index::subsets::ones;

/// The positions in one class's rows of a block.
pub(super) const GROUP_BITS: usize = Symmetry::COUNT * LANE_BITS;

/// When a list is short enough. No limit changes a result.
pub(super) struct Limits {
    /// The most positions of a value that are worked back from as a list.
    pub(super) frontier: Box<dyn Fn(Value) -> usize + Sync>,
    /// After a longer frontier than this, tagging what is found is cheaper than keeping its list.
    pub(super) kept: usize,
}

/// The limits as measured. A win costs more to work back from, since a parent is lost only if
/// none of its other children is safe.
pub(super) fn break_even(index: &Index) -> Limits {
    // In Dao a move depends on the other side's stones, which only a sweep allows for.
    let classes =
        if index.rules().game == Game::Dao { 0 } else { index.classes(STONES_EACH).len() };
    let share =
        move |one_in: u64| ((classes as u64).pow(2) * Symmetry::COUNT as u64 / one_in) as usize;
    // A large board's planes outgrow the cache, which hurts scattered reads more than sweeps.
    let (wins, losses) = if index.rules().is_large() { (14_000, 1500) } else { (3400, 1100) };
    let (wins, losses) = (share(wins), share(losses));
    let frontier = move |value: Value| if value.outcome() == Outcome::Win { wins } else { losses };
    Limits { frontier: Box::new(frontier), kept: share(3000) }
}

/// What a round decided, if it was anything.
pub(super) enum Decided {
    Few(Frontier),
    Many,
}

/// For each tile, in a round's order, the numbers of some of its bits.
#[derive(Default)]
pub(super) struct Frontier(pub(super) Vec<Vec<u32>>);

impl Decided {
    /// Takes each tile's list, or `None` for one that was not made.
    pub(super) fn from_tiles(lists: Vec<Option<Vec<u32>>>) -> Option<Decided> {
        lists
            .into_iter()
            .collect::<Option<_>>()
            .map(Frontier)
            .map_or(Some(Decided::Many), |few| (few.len() > 0).then_some(Decided::Few(few)))
    }
}

impl Frontier {
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// The positions in one block, each as the number of its bit there: by row, and then by column.
    pub(super) fn in_block(&self, block: usize) -> impl Iterator<Item = u32> {
        let tiles = self.0.iter().skip(block).step_by(self.0.len().isqrt().max(1));
        let firsts = (0..).step_by(LANE_BITS * GROUP_BITS);
        tiles
            .zip(firsts)
            .flat_map(|(bits, first): (_, u32)| bits.iter().map(move |bit| first + bit))
    }
}

/// Lists what a round's tiles decide, until it is plain that there is too much.
pub(super) struct Lister {
    limit: usize,
    tiles: usize,
    tiles_seen: AtomicUsize,
    positions_seen: AtomicUsize,
    given_up: AtomicBool,
}

impl Lister {
    pub(super) fn new(limit: usize, tiles: usize) -> Lister {
        Lister {
            limit,
            tiles,
            tiles_seen: 0.into(),
            positions_seen: 0.into(),
            given_up: false.into(),
        }
    }

    pub(super) fn list(&self, vectors: Vectors, found: &[Group]) -> Option<Vec<u32>> {
        if self.given_up.load(Relaxed) && !found.is_empty() {
            return None;
        }
        let words = found.as_flattened().as_flattened();
        dispatch!(vectors, _simd => {
            let count: usize = words.iter().map(|word| word.count_ones() as usize).sum();
            let positions = self.positions_seen.fetch_add(count, Relaxed) + count;
            // Tiles differ, so the first few may have well over their share.
            let tiles = (2 * self.tiles_seen.fetch_add(1, Relaxed) + self.tiles / 8 + 2).min(self.tiles);
            if count > 0 && positions as f64 > self.limit as f64 * tiles as f64 / self.tiles as f64 {
                self.given_up.store(true, Relaxed);
                return None;
            }
            let mut bits = Vec::with_capacity(count);
            for (words, first) in words.chunks(64).zip((0..).step_by(64 * 64)) {
                let occupied = (0..).zip(words).fold(0, |set, (at, &word)| set | u64::from(word != 0) << at);
                for at in ones(occupied) {
                    bits.extend(ones(words[at as usize]).map(|bit| first + 64 * at + bit));
                }
            }
            Some(bits)
        })
    }
}
