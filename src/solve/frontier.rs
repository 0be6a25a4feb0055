//! Lists of the positions that a round decided, and when they are worth making.
//!
//! A sweep visits every tile however little it finds, and late plies find almost nothing. A
//! position can be decided now only if one of its children was decided one ply ago. So when the last
//! ply decided few positions, it is cheaper to visit their parents one by one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use fearless_simd::dispatch;

use super::lane::{Group, LANE_BITS, Vectors};
use crate::game::{Motion, Outcome, Symmetry, Value};
use crate::index::subsets::ones;
use crate::index::{Index, MOST_CLASSES};

/// The positions in one group.
pub(super) const GROUP_BITS: usize = Symmetry::COUNT * LANE_BITS;

const _: () = assert!(
    MOST_CLASSES as u64 * GROUP_BITS as u64 <= u32::MAX as u64,
    "a u32 must number the positions in a block of the largest board"
);

/// The lengths up to which lists are used. They change the speed of a solve, and never its result.
pub(super) struct Limits {
    /// For each value, the longest frontier that is followed instead of sweeping.
    pub(super) frontier: Box<dyn Fn(Value) -> usize + Sync>,
    /// A round that follows a frontier up to this long may keep a list of what it decides. After a
    /// longer frontier, it is cheaper to begin a period and tag the positions.
    pub(super) kept: usize,
}

/// The lengths at which a list and a sweep were measured to cost the same. A frontier of wins costs
/// more to follow than one of losses, since each parent is lost only if none of its children is
/// safe.
pub(super) fn break_even(index: &Index) -> Limits {
    // A slide depends on the other side's stones. Only a sweep handles that, so all limits are 0.
    let classes =
        if index.rules().motion() == Motion::Slides { 0 } else { index.move_classes().len() };
    let positions = (classes as u64).pow(2) * Symmetry::COUNT as u64;
    let one_in = |many: u64| (positions / many) as usize;
    // A large board's planes outgrow the cache, which hurts scattered reads more than sweeps.
    let large = index.rules().is_large();
    let wins = one_in(if large { 14_000 } else { 3400 });
    let losses = one_in(if large { 3200 } else { 2100 });
    let frontier = move |value: Value| if value.outcome() == Outcome::Win { wins } else { losses };
    Limits { frontier: Box::new(frontier), kept: one_in(3000) }
}

/// What a round decided: few enough positions to list, or more. A round that decided nothing gives
/// `None` instead.
pub(super) enum Decided {
    Few(Frontier),
    Many(Changed),
}

/// For each block, a flag for each of its groups: whether the round decided a position there.
pub(super) struct Changed(pub(super) Vec<Vec<bool>>);

/// The flags of [`Changed`] for the groups of one tile.
pub(super) type ChangedInTile = [bool; LANE_BITS];

impl Changed {
    /// Joins the flags of all the tiles, which are in the order of `Planes::tiles`.
    fn from_tiles(tiles: &[ChangedInTile]) -> Changed {
        let of_block = |block| tiles_in_block(tiles, block).copied().collect::<Vec<_>>();
        Changed((0..tiles.len().isqrt()).map(|block| of_block(block).into_flattened()).collect())
    }
}

/// The entries of one block, from a list with an entry for each tile of `Planes::tiles`.
fn tiles_in_block<T>(tiles: &[T], block: usize) -> impl Iterator<Item = &T> {
    // The tiles form a square, with as many row blocks as blocks.
    tiles.iter().skip(block).step_by(tiles.len().isqrt().max(1))
}

/// A list of positions for each tile, in the order of `Planes::tiles`. A position is the number of
/// its bit in its tile.
#[derive(Default)]
pub(super) struct Frontier(pub(super) Vec<Vec<u32>>);

impl Decided {
    /// Joins the tiles' results. A list is `None` if its tile had too many positions to list.
    pub(super) fn from_tiles(tiles: Vec<(ChangedInTile, Option<Vec<u32>>)>) -> Option<Decided> {
        let (changed, lists): (Vec<_>, Vec<_>) = tiles.into_iter().unzip();
        let Some(lists) = lists.into_iter().collect() else {
            return Some(Decided::Many(Changed::from_tiles(&changed)));
        };
        let frontier = Frontier(lists);
        (frontier.len() > 0).then_some(Decided::Few(frontier))
    }
}

impl Frontier {
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    pub(super) fn changed(&self) -> Changed {
        let of_tile = |bits: &Vec<u32>| {
            let mut changed = [false; LANE_BITS];
            bits.iter().for_each(|&bit| changed[bit as usize / GROUP_BITS] = true);
            changed
        };
        Changed::from_tiles(&self.0.iter().map(of_tile).collect::<Vec<_>>())
    }

    /// The positions in one block, each as the number of its bit in the block: 256 × row + column.
    pub(super) fn in_block(&self, block: usize) -> impl Iterator<Item = u32> {
        let firsts = (0..).step_by(LANE_BITS * GROUP_BITS);
        tiles_in_block(&self.0, block)
            .zip(firsts)
            .flat_map(|(bits, first): (_, u32)| bits.iter().map(move |bit| first + bit))
    }
}

/// Lists what a round decides, tile by tile. It gives up once the total looks set to pass the
/// limit.
pub(super) struct FrontierBuilder {
    limit: usize,
    tiles: usize,
    tiles_seen: AtomicUsize,
    positions_seen: AtomicUsize,
    given_up: AtomicBool,
}

impl FrontierBuilder {
    pub(super) fn new(limit: usize, tiles: usize) -> FrontierBuilder {
        FrontierBuilder {
            limit,
            tiles,
            tiles_seen: 0.into(),
            positions_seen: 0.into(),
            given_up: false.into(),
        }
    }

    /// The numbers of the bits that are set in one tile, or `None` if the round has too many.
    pub(super) fn list(
        &self,
        vectors: Vectors,
        found: &[Group],
        changed: &ChangedInTile,
    ) -> Option<Vec<u32>> {
        if self.given_up.load(Relaxed) {
            return None;
        }
        let groups = || {
            found
                .iter()
                .map(|group| group.as_flattened())
                .enumerate()
                .filter(|&(at, _)| changed[at])
        };
        dispatch!(vectors, _simd => {
            let mut count = 0;
            for (_, words) in groups() {
                count += words.iter().map(|word| word.count_ones() as usize).sum::<usize>();
            }
            let positions = self.positions_seen.fetch_add(count, Relaxed) + count;
            // Give up when the tiles so far have used much more than their share of the limit. The
            // margin is wide at first, because tiles differ greatly.
            let seen = self.tiles_seen.fetch_add(1, Relaxed);
            let shares = (2 * seen + self.tiles / 8 + 2).min(self.tiles);
            let allowed = self.limit as f64 * shares as f64 / self.tiles as f64;
            if count > 0 && positions as f64 > allowed {
                self.given_up.store(true, Relaxed);
                return None;
            }
            let mut bits = Vec::with_capacity(count);
            for (group, words) in groups() {
                let first = (group * GROUP_BITS) as u32;
                // Most words are 0, so first find the others without branching.
                let occupied = (0..).zip(words).fold(0, |set, (at, &word)| set | u64::from(word != 0) << at);
                for at in ones(occupied) {
                    bits.extend(ones(words[at as usize]).map(|bit| first + 64 * at + bit));
                }
            }
            Some(bits)
        })
    }
}
