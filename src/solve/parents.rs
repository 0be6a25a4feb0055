//! A round that works back from a frontier, among the parents of its positions.
//!
//! Most parents are decided already, and most of the rest have a safe child among their first few
//! moves. Each of these two tests misses the cache, and a branch on its answer is hard to predict.
//! So the answers of many tests are gathered as the bits of a word, with no branch or address that
//! depends on them. That lets the processor run many reads at once.

use super::frontier::{Frontier, GROUP_BITS};
use super::lane::{Group, LANE_BITS};
use super::planes::Tile;
use super::steps::Steps;
use crate::game::{Outcome, Symmetry};
use crate::index::MOST_CLASSES;
use crate::index::subsets::ones;
use crate::parallel;

/// The children or parents that are tested together.
const AT_ONCE: usize = 64;

/// The words in one group.
const GROUP_WORDS: usize = GROUP_BITS / 64;

const _: () = assert!(MOST_CLASSES <= u16::MAX as usize, "a u16 must number the classes");
const _: () = assert!(
    (MOST_CLASSES.div_ceil(LANE_BITS) * MOST_CLASSES) as u64 * GROUP_WORDS as u64
        <= u32::MAX as u64,
    "a u32 must number the words in a plane of the largest board"
);

/// The steps, and the same steps backwards.
pub(super) struct Parents {
    pub(super) steps: Steps,
    /// The steps into class `c` are `sources[starts[c]..starts[c + 1]]`. A class has at most 64 of
    /// them, so one `u64` has a bit for each.
    starts: Vec<usize>,
    sources: Vec<Source>,
}

/// A step seen from the class where it ends: the class that it comes from.
#[derive(Clone, Copy, Default)]
struct Source {
    /// The place in a plane of the word that holds this class's column in row 0.
    word: u32,
    class: u16,
    /// For each image of the class where the step ends, the lane of its group that holds the
    /// parent.
    rows: [u8; Symmetry::COUNT],
}

/// A parent of a position in a known block.
#[derive(Clone, Copy)]
struct Parent {
    /// The class of the parent's mover.
    mover: u16,
    /// The class of the parent's other side, as a column of the child's block.
    waiting: u8,
    /// Which image of that class the other side holds.
    image: u8,
}

impl Parents {
    pub(super) fn new(steps: Steps) -> Parents {
        let classes = steps.classes();
        let all = || {
            (0..classes).flat_map(|class| steps.from(class).iter().map(move |step| (class, step)))
        };
        let mut starts = vec![0; classes + 1];
        for (_, step) in all() {
            starts[step.class() + 1] += 1;
        }
        for class in 0..classes {
            starts[class + 1] += starts[class];
        }
        // The position (mover g·A, other B) is the position (mover A, other g⁻¹·B).
        let rows: [[u8; Symmetry::COUNT]; Symmetry::COUNT] = std::array::from_fn(|step| {
            std::array::from_fn(|image| {
                Symmetry::numbered(step).after(Symmetry::numbered(image).inverse()).number() as u8
            })
        });
        let mut next = starts.clone();
        let mut sources = vec![Source::default(); starts[classes]];
        for (class, step) in all() {
            let word = class / LANE_BITS * classes * GROUP_WORDS + class % LANE_BITS / 64;
            sources[next[step.class()]] = Source {
                word: word as u32,
                class: class as u16,
                rows: rows[step.symmetry().number()],
            };
            next[step.class()] += 1;
        }
        Parents { steps, starts, sources }
    }

    /// Finds the frontier's safe parents. If losses are sought, it keeps only the parents that have
    /// no safe child.
    pub(super) fn find(&self, frontier: &Frontier, sought: Outcome, safe: &[Group]) -> Candidates {
        let of_block = |(block, children_safe): (usize, &[Group])| {
            let children: Vec<_> = frontier.in_block(block).collect();
            let parents_safe = &safe[block * LANE_BITS..];
            let mut found = Vec::new();
            let mut parents = Vec::new();
            for children in children.chunks(AT_ONCE) {
                if sought == Outcome::Win {
                    self.add_safe(children, parents_safe, &mut found);
                    continue;
                }
                parents.clear();
                self.add_safe(children, parents_safe, &mut parents);
                for some in parents.chunks(AT_ONCE) {
                    self.add_lost(some, children_safe, &mut found);
                }
            }
            found
        };
        Candidates(parallel::map(safe.chunks(self.steps.classes()).enumerate(), of_block))
    }

    /// Adds the safe parents of `children` to `parents`. `safe` is the plane from the group of the
    /// first class in the children's block onwards.
    fn add_safe(&self, children: &[u32], safe: &[Group], parents: &mut Vec<Parent>) {
        // The child's mover is the parent's other side, so the child's column gives the parent's
        // class of rows.
        let split = |child: u32| {
            let (class, bit) = (child as usize / GROUP_BITS, child as usize % GROUP_BITS);
            let sources = &self.sources[self.starts[class]..self.starts[class + 1]];
            (sources, bit / LANE_BITS, bit % LANE_BITS)
        };
        // For each child, a bit for each of its sources: 1 if that parent is safe.
        let mut safe_sources = [0; AT_ONCE];
        for (set, &child) in safe_sources.iter_mut().zip(children) {
            let (sources, image, waiting) = split(child);
            let words = safe[waiting..].as_flattened().as_flattened();
            let word =
                |source: &Source| words[source.word as usize + 4 * usize::from(source.rows[image])];
            *set = sources
                .iter()
                .rev()
                .fold(0, |set, source| 2 * set + (word(source) >> (source.class % 64) & 1));
        }
        for (&set, &child) in safe_sources.iter().zip(children) {
            let (sources, image, waiting) = split(child);
            let parent = |source: &Source| Parent {
                mover: source.class,
                waiting: waiting as u8,
                image: source.rows[image],
            };
            parents.extend(ones(set).map(|at| parent(&sources[at as usize])));
        }
    }

    /// Adds to `lost` the parents with no safe child. It tries the first move of every parent, then
    /// the second, and so on, and drops a parent at its first safe child.
    fn add_lost(&self, parents: &[Parent], safe: &[Group], lost: &mut Vec<Parent>) {
        let mut remaining = u64::MAX >> (AT_ONCE - parents.len());
        for tried in 0.. {
            for at in ones(remaining) {
                let parent @ Parent { mover, waiting, image } = parents[at as usize];
                let Some(step) = self.steps.from(mover.into()).get(tried) else {
                    lost.push(parent);
                    remaining ^= 1 << at;
                    continue;
                };
                let lane = step
                    .lane(&safe[step.class()], Symmetry::numbered(image.into()).inverse().number());
                remaining ^= (lane[usize::from(waiting / 64)] >> (waiting % 64) & 1) << at;
            }
            if remaining == 0 {
                return;
            }
        }
    }
}

/// Parents to decide, listed by their children's block. A parent may be listed twice, or be decided
/// already.
pub(super) struct Candidates(Vec<Vec<Parent>>);

impl Candidates {
    /// Decides the candidates that are open, and returns them as the next frontier. The parents of
    /// one block's positions all lie in the tiles with that row block, so each block is a task of
    /// its own.
    pub(super) fn decide(&self, tiles: &mut [Tile]) -> Frontier {
        let place = |parent: &Parent| {
            let (block, column) =
                (usize::from(parent.mover) / LANE_BITS, usize::from(parent.mover) % LANE_BITS);
            (block, usize::from(parent.waiting), usize::from(parent.image), column)
        };
        let decide = |(tiles, parents): (&mut [Tile], &Vec<Parent>)| {
            let mut decided = vec![Vec::new(); tiles.len()];
            for parents in parents.chunks(AT_ONCE) {
                let mut were_open = 0;
                for (at, (block, class, row, column)) in parents.iter().map(place).enumerate() {
                    let tile = &mut tiles[block];
                    let target = &mut tile.target[class][row][column / 64];
                    let open =
                        (*target ^ tile.source[class][row][column / 64]) >> (column % 64) & 1;
                    *target ^= open << (column % 64);
                    were_open |= open << at;
                }
                for (block, class, row, column) in
                    ones(were_open).map(|at| place(&parents[at as usize]))
                {
                    decided[block].push((class * GROUP_BITS + row * LANE_BITS + column) as u32);
                }
            }
            decided
        };
        let by_block = parallel::map(tiles.chunks_mut(self.0.len()).zip(&self.0), decide);
        Frontier(by_block.into_iter().flatten().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Board, Movement, Rules};
    use crate::index::Index;

    /// A symmetric set has several steps into one class, so there can be more than 4 × 8.
    #[test]
    fn the_steps_into_each_class_fit_the_bits_of_a_word() {
        for size in Board::SMALLEST.size()..=Board::LARGEST.size() {
            for &movement in Movement::ALL {
                let rules = Rules::builder().board(size.into()).movement(movement).build().unwrap();
                let starts = Parents::new(Steps::new(&Index::new(&rules))).starts;
                let most = starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
                assert!(most <= u64::BITS as usize, "{rules}: {most}");
            }
        }
    }
}
