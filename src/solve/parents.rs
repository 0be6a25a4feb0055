//! A round that works back from a frontier, among the parents of its positions.
//!
//! Most parents are decided already, and most of the rest have a safe child among their first few.
//! Either test is a cache miss and a coin toss. So the answers are gathered as the bits of a word,
//! with no branch or address that depends on them, and many reads are under way at once.

use rayon::prelude::*;

use super::frontier::{Frontier, GROUP_BITS};
use super::lane::{Group, LANE_BITS};
use super::matrix::Tile;
use super::steps::Steps;
use crate::game::{Outcome, Symmetry};
use crate::index::subsets::ones;

/// The children or parents that are tested together.
const AT_ONCE: usize = 64;

/// The words of one class's rows.
const GROUP_WORDS: usize = GROUP_BITS / 64;

/// The steps, and the same steps backwards.
pub(super) struct Parents {
    pub(super) steps: Steps,
    /// Where each class's sources begin, and then where the last one's end.
    starts: Vec<usize>,
    sources: Vec<Source>,
}

/// A class with a step to some other.
#[derive(Clone, Copy, Default)]
struct Source {
    /// The word of its column in the first row of its block.
    word: u32,
    class: u16,
    /// For each image of the set that it steps to, the row where the parent lies.
    rows: [u8; Symmetry::COUNT],
}

/// A parent, whose waiting side is one of the classes of its children's block.
#[derive(Clone, Copy)]
struct Parent {
    mover: u16,
    waiting: u8,
    row: u8,
}

impl Parents {
    pub(super) fn new(steps: Steps) -> Parents {
        let classes = steps.classes();
        let all = || {
            (0..classes).flat_map(|class| steps.from(class).iter().map(move |step| (class, step)))
        };
        let mut starts = vec![0; classes + 1];
        all().for_each(|(_, step)| starts[step.class() + 1] += 1);
        (1..starts.len()).for_each(|class| starts[class] += starts[class - 1]);
        // The position (mover g·A, other B) is the position (mover A, other g⁻¹·B).
        let rows: [[u8; Symmetry::COUNT]; Symmetry::COUNT] = std::array::from_fn(|step| {
            std::array::from_fn(|image| {
                Symmetry::numbered(step).after(Symmetry::numbered(image).inverse()).number() as u8
            })
        });
        let (mut next, mut sources) = (starts.clone(), vec![Source::default(); starts[classes]]);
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

    /// For each block, the safe parents of its frontier that a sweep for `sought` would decide.
    pub(super) fn find(&self, frontier: &Frontier, sought: Outcome, safe: &[Group]) -> Found {
        let of_block = |(block, children_safe): (usize, &[Group])| {
            let (children, parents_safe): (Vec<_>, _) =
                (frontier.in_block(block).collect(), &safe[block * LANE_BITS..]);
            let (mut found, mut parents) = (Vec::new(), Vec::new());
            for children in children.chunks(AT_ONCE) {
                if sought == Outcome::Win {
                    self.add_safe(children, parents_safe, &mut found);
                    continue;
                }
                parents.clear();
                self.add_safe(children, parents_safe, &mut parents);
                parents
                    .chunks(AT_ONCE)
                    .for_each(|some| self.add_trapped(some, children_safe, &mut found));
            }
            found
        };
        Found(
            safe.par_chunks(self.steps.classes())
                .enumerate()
                .with_max_len(1)
                .map(of_block)
                .collect(),
        )
    }

    /// Adds the safe parents. `safe` begins at the rows of the first class of the children's block.
    fn add_safe(&self, children: &[u32], safe: &[Group], parents: &mut Vec<Parent>) {
        // The child's mover waits in the parent, so its column there is a class of rows.
        let split = |child: u32| {
            let (class, bit) = (child as usize / GROUP_BITS, child as usize % GROUP_BITS);
            (
                &self.sources[self.starts[class]..self.starts[class + 1]],
                bit / LANE_BITS,
                bit % LANE_BITS,
            )
        };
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
                row: source.rows[image],
            };
            parents.extend(ones(set).map(|at| parent(&sources[at as usize])));
        }
    }

    /// Adds the parents with no safe child, by trying every parent's first move, and so on.
    fn add_trapped(&self, parents: &[Parent], safe: &[Group], trapped: &mut Vec<Parent>) {
        let mut suspects = u64::MAX >> (AT_ONCE - parents.len());
        for tried in 0.. {
            for at in ones(suspects) {
                let parent @ Parent { mover, waiting, row } = parents[at as usize];
                let Some(step) = self.steps.from(mover.into()).get(tried) else {
                    trapped.push(parent);
                    suspects ^= 1 << at;
                    continue;
                };
                let lane = step
                    .lane(&safe[step.class()], Symmetry::numbered(row.into()).inverse().number());
                suspects ^= (lane[usize::from(waiting / 64)] >> (waiting % 64) & 1) << at;
            }
            if suspects == 0 {
                return;
            }
        }
    }
}

/// Parents to decide, by their children's block. Some are there twice, and some are not open.
pub(super) struct Found(Vec<Vec<Parent>>);

impl Found {
    /// Decides the open ones, and lists them. The parents of one block's positions lie in the tiles
    /// that have it as their row block, so each block is a task of its own.
    pub(super) fn decide(&self, tiles: &mut [Tile]) -> Frontier {
        let place = |parent: &Parent| {
            let (block, column) =
                (usize::from(parent.mover) / LANE_BITS, usize::from(parent.mover) % LANE_BITS);
            (block, usize::from(parent.waiting), usize::from(parent.row), column)
        };
        let decide = |(tiles, parents): (&mut [Tile], &Vec<Parent>)| {
            let mut decided = vec![Vec::new(); tiles.len()];
            for parents in parents.chunks(AT_ONCE) {
                let mut opened = 0;
                for (at, (block, class, row, column)) in parents.iter().map(place).enumerate() {
                    let tile = &mut tiles[block];
                    let target = &mut tile.target[class][row][column / 64];
                    let open =
                        (*target ^ tile.source[class][row][column / 64]) >> (column % 64) & 1;
                    *target ^= open << (column % 64);
                    opened |= open << at;
                }
                for (block, class, row, column) in
                    ones(opened).map(|at| place(&parents[at as usize]))
                {
                    decided[block].push((class * GROUP_BITS + row * LANE_BITS + column) as u32);
                }
            }
            decided
        };
        Frontier(
            tiles
                .par_chunks_mut(self.0.len())
                .zip(&self.0)
                .with_max_len(1)
                .flat_map_iter(decide)
                .collect(),
        )
    }
}
