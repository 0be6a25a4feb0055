//! The move phase's state: planes of one bit a position.
//!
//! A column is a symmetry class of the mover's stones, and a row is any set of the other side's.
//! Columns come in *blocks* of 256. Rows are ordered by class and then by symmetry, so that
//! passing the turn maps whole *tiles* onto each other:
//!
//! ```text
//!                           block 0     block 1
//!                        ┌───────────┬───────────┬─
//!   class 0, image 0     │ one lane  │           │
//!            …           │           │ tile      │   A tile is 256 classes of rows in one
//!   class 0, image 7     │           │ (1, 0)    │   block: 64 KB, contiguous in memory.
//!   …                    │           │           │
//!   class 255, image 7   │           │           │   The position (mover A, other g·B) with
//!                        ├───────────┼───────────┼─  the turn passed is (mover B, other g⁻¹·A):
//!   class 256, image 0   │ tile      │           │   tile (1, 0) is tile (0, 1) transposed,
//!   …                    │ (0, 1)    │           │   once for each g.
//! ```
//!
//! The planes are `safe` (legal and not won) and `lost`, which lies within it. A position is
//! *open* where they differ. Eight more planes count the rounds that each position began open.
//! They count in Gray code, so a round changes one plane and writes no distance by itself.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Vectors;
use super::lane::{self, Group, LANE_BITS, Lane};
use super::ply::{self, Scratch, Tile};
use super::steps::Steps;
use crate::error::Error;
use crate::game::{Outcome, Rules, STONES_EACH, Stones, Symmetry, Value};
use crate::index::Index;
use crate::platform::Buffer;

pub(super) const COUNT_PLANES: usize = 8;

pub(super) struct Matrix {
    rules: Rules,
    /// For each class, the sets that its eight rows stand for.
    rows: Vec<[Stones; Symmetry::COUNT]>,
    /// For each class, whether the game goes on when the other side holds it.
    playable: Vec<bool>,
    safe: Buffer<Group>,
    lost: Buffer<Group>,
    counts: Counts,
    /// One for each thread, so no lock is ever waited for.
    scratch: Vec<Mutex<Scratch>>,
}

/// How many rounds each position began open, and so which round decided it.
pub(super) struct Counts {
    /// A buffer of [`COUNT_PLANES`] planes for each block, so that each can be freed when read.
    pub(super) blocks: Vec<Buffer<Group>>,
    /// The value that each round gave, if it was of legal positions. The last decided nothing: what it left open is drawn.
    pub(super) rounds: Vec<Option<Value>>,
}

impl Matrix {
    /// The memory that the planes take if every count plane is used.
    pub(super) fn bytes(index: &Index) -> u64 {
        let classes = index.classes(STONES_EACH).len() as u64;
        let plane = classes.div_ceil(LANE_BITS as u64) * classes * size_of::<Group>() as u64;
        plane * (2 + COUNT_PLANES as u64)
    }

    pub(super) fn new(index: &Index) -> Result<Matrix, Error> {
        let rules = *index.rules();
        let classes = &index.classes(STONES_EACH).representatives;
        let blocks = classes.len().div_ceil(LANE_BITS);
        let images = |&set| std::array::from_fn(|g| Symmetry::numbered(g).apply(rules.board, set));
        let counts = (0..blocks).map(|_| Buffer::zeroed(COUNT_PLANES * classes.len()));
        Ok(Matrix {
            rules,
            rows: classes.iter().map(images).collect(),
            playable: classes
                .iter()
                .map(|&set| rules.forms(set).iter().all(|form| !form.empty.is_empty()))
                .collect(),
            safe: Buffer::zeroed(blocks * classes.len())?,
            lost: Buffer::zeroed(blocks * classes.len())?,
            counts: Counts { blocks: counts.collect::<Result<_, _>>()?, rounds: Vec::new() },
            scratch: (0..rayon::current_num_threads())
                .map(|_| Mutex::new(Scratch::new()))
                .collect(),
        })
    }

    /// Opens the positions that `placed` gives for each block and set of the other side.
    pub(super) fn open(&mut self, placed: impl Fn(usize, Stones) -> Lane + Sync) {
        self.safe.par_chunks_mut(self.rows.len()).enumerate().for_each(|(block, safe)| {
            for (lane, &other) in safe.as_flattened_mut().iter_mut().zip(self.rows.as_flattened()) {
                *lane = placed(block, other);
            }
        });
    }

    /// A round that gives `value` to the open positions among `chosen`, or rules them out.
    pub(super) fn decide(
        &mut self,
        value: Option<Value>,
        chosen: impl Fn(usize, Stones) -> Lane + Sync,
    ) -> Result<(), Error> {
        let (plane, classes) = (self.begin_round(value)?, self.rows.len());
        let (source, target) = roles(value, &mut self.safe, &mut self.lost);
        let blocks =
            (source.par_chunks(classes), target.par_chunks_mut(classes), &mut self.counts.blocks);
        blocks.into_par_iter().enumerate().for_each(|(block, (source, target, counts))| {
            let count = counts[plane * classes..].as_flattened_mut();
            let lanes = source.as_flattened().iter().zip(target.as_flattened_mut()).zip(count);
            for (((source, target), count), &other) in lanes.zip(self.rows.as_flattened()) {
                let open = lane::xor(*source, *target);
                *count = lane::xor(*count, open);
                *target = lane::xor(*target, lane::and(open, chosen(block, other)));
            }
        });
        Ok(())
    }

    /// A round that gives a win to each open position with a lost child, or a loss to each with no
    /// safe child. Says whether there was any.
    pub(super) fn advance(
        &mut self,
        steps: &Steps,
        vectors: Vectors,
        value: Value,
        lost_before: Option<&[Group]>,
    ) -> Result<bool, Error> {
        let (plane, classes) = (self.begin_round(Some(value))?, self.rows.len());
        let (source, target) = roles(Some(value), &mut self.safe, &mut self.lost);
        let mut tiles = Vec::new();
        let blocks = target.chunks_mut(classes).zip(&mut self.counts.blocks);
        for (block, (target, counts)) in blocks.enumerate() {
            let count = counts[plane * classes..].chunks_mut(LANE_BITS);
            for (row_block, (target, count)) in target.chunks_mut(LANE_BITS).zip(count).enumerate()
            {
                let first = row_block * LANE_BITS;
                tiles.push(Tile {
                    block,
                    row_block,
                    children: &lost_before.unwrap_or(source)[row_block * classes..][..classes],
                    source: &source[block * classes + first..][..target.len()],
                    playable: &self.playable[first..][..target.len()],
                    target,
                    count,
                });
            }
        }
        // Tiles that read the same block of children run together, while it is in the cache.
        tiles.sort_by_key(|tile| tile.row_block);
        let advance = |tile| {
            let scratch =
                &self.scratch[rayon::current_thread_index().unwrap_or(0) % self.scratch.len()];
            let mut scratch = scratch.lock().unwrap_or_else(PoisonError::into_inner);
            ply::advance(vectors, steps, value.outcome(), tile, &mut scratch)
        };
        Ok(tiles.into_par_iter().with_max_len(1).map(advance).reduce(|| false, |a, b| a | b))
    }

    pub(super) fn copy_of_lost(&self) -> Result<Buffer<Group>, Error> {
        let mut copy = Buffer::zeroed(self.lost.len())?;
        copy.copy_from_slice(&self.lost);
        Ok(copy)
    }

    pub(super) fn into_counts(self) -> Counts {
        self.counts
    }

    /// Notes a round, and gives the one count plane that it changes.
    fn begin_round(&mut self, value: Option<Value>) -> Result<usize, Error> {
        self.counts.rounds.push(value);
        let plane = self.counts.rounds.len().trailing_zeros() as usize;
        if plane < COUNT_PLANES { Ok(plane) } else { Err(Error::Overflow { rules: self.rules }) }
    }
}

/// The plane that a round reads and the one that it toggles: a win clears `safe` and a loss sets
/// `lost`. No round writes what it reads, so its tiles can run in any order.
fn roles<'a>(
    value: Option<Value>,
    safe: &'a mut [Group],
    lost: &'a mut [Group],
) -> (&'a [Group], &'a mut [Group]) {
    if value.map(Value::outcome) == Some(Outcome::Loss) { (safe, lost) } else { (lost, safe) }
}
