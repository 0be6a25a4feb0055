//! Counts the positions that can arise in play from the start.
//!
//! The search saves work by treating symmetric positions as one. That is exact only for the
//! symmetries that leave the start unchanged: the mirror image of a reachable position is reachable
//! from the mirror image of the start, and perhaps not from the start itself. So a start that lacks
//! some symmetry takes two searches: one with the start's own symmetries for the positions, and one
//! with all eight for the classes.
//!
//! The search is breadth-first, with the positions held as rows of bits.
//!
//! A row belongs to one class of one side's stones, and has a bit for each set of the other side's
//! stones. The *frontier* holds the positions that the last ply found, with a row for each class of
//! the side that waits. The *visited* positions have a row for each class of the side to move. The
//! side that waits is the mover in every child, so a row of the frontier has all its children in
//! the same row of the visited positions, and each thread works on rows of its own. Only a new
//! position is written to another row, in the next frontier.
//!
//! A row holds every position that has the class's representative, even where two of those
//! positions are symmetric to each other. So a bit counts once for each member of its row's class.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use bitvec::prelude::{BitSlice, BitStore, BitVec};
use serde::Serialize;

use crate::error::Error;
use crate::game::{Motion, Position, Rules, Side, Status, Stones, Symmetry};
use crate::index::{Index, Tier, subsets};
use crate::lookahead::moved_ranks;
use crate::progress::{Progress, Stage, Watch};
use crate::{parallel, platform};

/// How many positions can arise in play from the start.
///
/// A position is a placement with its colours and its side to move. Finished games are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reachable {
    /// The positions.
    pub positions: u64,
    /// The positions, counting as one any that are rotations or reflections of each other.
    pub classes: u64,
}

/// A parallel search forward from the start. It needs only the rules, and no database.
///
/// ```
/// use teeko::Rules;
/// use teeko::analysis::ReachableSearch;
///
/// assert_eq!(ReachableSearch::new(&Rules::DAO)?.count()?.positions, 1_768_108);
/// # Ok::<(), teeko::Error>(())
/// ```
pub struct ReachableSearch {
    index: Index,
    start_symmetries: Vec<Symmetry>,
    watch: Watch,
}

impl ReachableSearch {
    /// Prepares a search, or fails if there is too little memory to run it.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let index = Index::new(rules);
        let start = Position::start(rules);
        let start_symmetries: Vec<_> =
            Symmetry::all().filter(|&symmetry| start.transformed(symmetry) == start).collect();
        platform::check_memory(peak_memory(&index, &start_symmetries))?;
        Ok(ReachableSearch { index, start_symmetries, watch: Watch::default() })
    }

    /// Reports progress to `watch`, and stops if it says to.
    #[must_use]
    pub fn watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// Runs the search.
    pub fn count(&self) -> Result<Reachable, Error> {
        // The memory that was free for `new` may be in use by now.
        platform::check_memory(peak_memory(&self.index, &self.start_symmetries))?;
        platform::on_threads(None, || {
            let mut reachable = count(&self.index, &self.start_symmetries, &self.watch)?;
            if self.start_symmetries.len() < Symmetry::COUNT {
                let all: Vec<_> = Symmetry::all().collect();
                reachable.classes = count(&self.index, &all, &self.watch)?.classes;
            }
            Ok(reachable)
        })
    }
}

impl fmt::Debug for ReachableSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReachableSearch").field("rules", self.index.rules()).finish_non_exhaustive()
    }
}

/// A generous size for a set's entry in [`Sets`], with its list of moves and the smaller sets.
const BYTES_FOR_EACH_SET: u64 = 400;

/// The frontier's bits are atomic, since any thread can add a position to any row.
type FrontierRow = BitVec<AtomicUsize>;

struct Search<'a> {
    index: &'a Index,
    group: &'a [Symmetry],
    /// The sets of each size.
    sets: Vec<Sets>,
    positions: AtomicU64,
    /// The sum, over the positions, of the number of symmetries that leave each one unchanged. By
    /// Burnside's lemma, every class adds the size of the group.
    symmetries: AtomicU64,
}

/// The most bytes that [`count`] uses: the visited positions of each colour, two frontiers, and the
/// sets.
fn peak_memory(index: &Index, group: &[Symmetry]) -> u64 {
    let classes = index.move_classes();
    let most_rows = (classes.len() * Symmetry::COUNT / group.len()) as u64;
    let sets = classes.images.len() as u64;
    4 * most_rows * sets.div_ceil(8) + sets * BYTES_FOR_EACH_SET
}

/// Counts the positions that can arise from the start's images under `group`, and their classes
/// under `group`.
fn count(index: &Index, group: &[Symmetry], watch: &Watch) -> Result<Reachable, Error> {
    let search = Search {
        index,
        group,
        sets: (0..=index.rules().stones_each()).map(|size| Sets::new(index, group, size)).collect(),
        positions: AtomicU64::new(0),
        symmetries: AtomicU64::new(0),
    };
    search.run(watch)?;
    Ok(Reachable {
        positions: search.positions.into_inner(),
        classes: search.symmetries.into_inner() / group.len() as u64,
    })
}

impl Search<'_> {
    fn run(&self, watch: &Watch) -> Result<(), Error> {
        let start = Position::start(self.index.rules());
        let mut tier = self.index.tier(start.stone_count());
        // The rows for the colour to move come first.
        let mut visited = self.nothing_visited(tier);
        let mut frontier = self.visit_start(&start, &mut visited[0]);
        loop {
            let children = self.index.child_tier(tier);
            if children.stones > tier.stones {
                // No position from before a drop can come again.
                visited = self.nothing_visited(children);
            }
            visited.swap(0, 1);
            let found_before = self.positions.load(Relaxed);
            let next = self.empty_rows(children.others(), children.movers());
            let rows = frontier.iter().zip(&mut visited[0]).enumerate();
            parallel::try_map(rows, |(class, (parents, row))| {
                if parents.not_any() {
                    return Ok(());
                }
                let reached = self.expand(tier, children, class, parents);
                self.visit(children, class, &reached, row, &next);
                let done = self.positions.load(Relaxed);
                watch.report(Progress { stage: Stage::Searching, done, total: None })
            })?;
            if self.positions.load(Relaxed) == found_before {
                return Ok(());
            }
            frontier = next;
            tier = children;
        }
    }

    fn nothing_visited(&self, tier: Tier) -> [Vec<BitVec>; 2] {
        std::array::from_fn(|_| self.empty_rows(tier.movers(), tier.others()))
    }

    /// A row for each class of `row_stones` stones, with a bit for each set of `bit_stones` stones.
    fn empty_rows<T: BitStore>(&self, row_stones: usize, bit_stones: usize) -> Vec<BitVec<T>> {
        let width = self.sets[bit_stones].by_rank.len();
        (0..self.sets[row_stones].classes()).map(|_| BitVec::repeat(false, width)).collect()
    }

    /// Visits the start, and returns the first frontier.
    fn visit_start(&self, start: &Position, visited: &mut [BitVec]) -> Vec<FrontierRow> {
        let tier = self.index.tier(start.stone_count());
        let mover_rank = self.index.classes(0).whole.rank(start.mover());
        let mover = &self.sets[tier.movers()].by_rank[mover_rank];
        let other_images = image_ranks(self.index, self.group, start.other());
        let mut reached = vec![false; self.sets[tier.others()].by_rank.len()];
        for symmetry in subsets::ones(mover.to_representative.into()) {
            reached[other_images[symmetry as usize]] = true;
        }
        let frontier = self.empty_rows(tier.others(), tier.movers());
        self.visit(tier, mover.class, &reached, &mut visited[mover.class], &frontier);
        frontier
    }

    /// Plays every move of one row of the frontier, and says for each set whether a mover can turn
    /// into that set. The answers are bytes and not bits, so that a move costs a single store. They
    /// include moves onto a waiting stone, which [`Search::visit`] leaves out.
    fn expand(&self, tier: Tier, children: Tier, class: usize, parents: &FrontierRow) -> Vec<bool> {
        let rules = self.index.rules();
        let movers = &self.sets[tier.movers()].by_rank;
        let other = &self.sets[tier.others()].representative(class).side;
        // A slide depends on the other side's stones, and the first drop may be barred from a cell.
        let needs_rules = rules.motion() == Motion::Slides || tier.stones == 0;
        let mut reached = vec![false; self.sets[children.others()].by_rank.len()];
        let mut reach =
            |ranks: &[u32]| ranks.iter().for_each(|&rank| reached[rank as usize] = true);
        for rank in parents.iter_ones() {
            let mover = &movers[rank];
            if Status::of(rules, &mover.side, other) != Status::Open {
                continue;
            }
            if needs_rules {
                reach(&moved_ranks(self.index, tier, mover.side.stones, other.stones));
            } else {
                reach(&mover.moved_ranks);
            }
        }
        reached
    }

    /// Visits the positions whose mover is the representative of `class`, and whose other side is a
    /// `reached` set. Each new position is counted, and is added to the `next` frontier.
    fn visit(
        &self,
        tier: Tier,
        class: usize,
        reached: &[bool],
        visited: &mut BitSlice,
        next: &[FrontierRow],
    ) {
        let mover = self.sets[tier.movers()].representative(class);
        let mover_images = image_ranks(self.index, self.group, mover.side.stones);
        let mut positions = 0;
        let mut symmetries = 0;
        for (rank, other) in self.sets[tier.others()].by_rank.iter().enumerate() {
            let is_child = reached[rank] && !other.side.stones.overlaps(mover.side.stones);
            if !is_child || visited.replace(rank, true) {
                continue;
            }
            positions += 1;
            symmetries += u64::from((mover.unchanged_by & other.unchanged_by).count_ones());
            for symmetry in subsets::ones(other.to_representative.into()) {
                next[other.class].set_aliased(mover_images[symmetry as usize], true);
            }
        }
        let members = self.group.len() as u64 / u64::from(mover.unchanged_by.count_ones());
        self.positions.fetch_add(members * positions, Relaxed);
        self.symmetries.fetch_add(members * symmetries, Relaxed);
    }
}

/// One set of stones. Each `u8` has a bit for each symmetry of the group, by its place there.
struct Set {
    side: Side,
    class: usize,
    /// The symmetries that turn the set into its class's representative.
    to_representative: u8,
    /// The symmetries that leave the set unchanged.
    unchanged_by: u8,
    /// The ranks of the sets that one move could turn it into, if the other side had no stones.
    moved_ranks: Vec<u32>,
}

/// Every set of one size. The index has classes too, but always under all eight symmetries. The
/// classes here are under the search's *group*, which may have fewer.
struct Sets {
    /// The sets, by their rank on the whole board.
    by_rank: Vec<Set>,
    /// The rank of each class's least member.
    representatives: Vec<usize>,
}

impl Sets {
    fn new(index: &Index, group: &[Symmetry], size: usize) -> Sets {
        // The tier in which Red moves a set of this size. Black's moves are the same, except that
        // the first drop can be barred from the centre.
        let tier = index.child_tier(index.tier(2 * size));
        let mut by_rank: Vec<Set> = Vec::new();
        let mut representatives = Vec::new();
        for (rank, stones) in
            subsets::list(index.rules().board.cells(), size).into_iter().enumerate()
        {
            let images = image_ranks(index, group, stones);
            let symmetries_to = |target: usize| {
                (0..group.len()).filter(|&at| images[at] == target).map(|at| 1 << at).sum()
            };
            let least = images.iter().copied().min().unwrap_or(rank);
            let class = if least == rank {
                representatives.push(rank);
                representatives.len() - 1
            } else {
                by_rank[least].class
            };
            by_rank.push(Set {
                side: Side::new(index.rules(), stones),
                class,
                to_representative: symmetries_to(least),
                unchanged_by: symmetries_to(rank),
                moved_ranks: moved_ranks(index, tier, stones, Stones::NONE),
            });
        }
        Sets { by_rank, representatives }
    }

    fn classes(&self) -> usize {
        self.representatives.len()
    }

    fn representative(&self, class: usize) -> &Set {
        &self.by_rank[self.representatives[class]]
    }
}

/// The rank of a set's image under each symmetry of the group.
fn image_ranks(index: &Index, group: &[Symmetry], stones: Stones) -> Vec<usize> {
    let whole = &index.classes(0).whole;
    group.iter().map(|symmetry| whole.rank(symmetry.apply(index.rules().board, stones))).collect()
}
