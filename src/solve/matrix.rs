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
//! *open* where they differ. A *round* gives one value to some open positions: a win clears `safe`,
//! and a loss sets `lost`. No round writes the plane that it reads, so its tiles run in any order.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Vectors;
use super::frontier::{Decided, Frontier, Limits, Lister};
use super::lane::{self, Group, LANE_BITS, Lane, NO_COLUMNS};
use super::parents::Parents;
use super::rounds::{COUNT_PLANES, Listed, Periods, Tagged, stays_safe};
use super::steps::Steps;
use super::sweep::{self, Scratch};
use crate::error::Error;
use crate::game::{Rules, STONES_EACH, Stones, Symmetry, Value};
use crate::index::Index;
use crate::platform::Buffer;

/// More than a legend has room for.
const MOST_ROUNDS: usize = 255;

pub(super) struct Matrix<'a> {
    rules: Rules,
    vectors: Vectors,
    limits: &'a Limits,
    /// For each class, the sets that its eight rows stand for.
    rows: Vec<[Stones; Symmetry::COUNT]>,
    /// For each class, whether the game can go on when the other side holds it.
    playable: Vec<bool>,
    planes: Planes,
    periods: Periods,
    listed: Vec<Listed>,
    sought: Vec<Value>,
    /// One for each thread, so no lock is ever waited for.
    scratch: Vec<Mutex<Scratch>>,
}

struct Planes {
    safe: Buffer<Group>,
    lost: Buffer<Group>,
    counts: Vec<Buffer<Group>>,
}

/// One tile of the matrix, with all that a round reads and writes for it.
pub(super) struct Tile<'a> {
    /// The block of its columns.
    pub(super) block: usize,
    /// The block whose columns are its rows' classes.
    pub(super) row_block: usize,
    /// All of `row_block` in the plane that is read: the tile's positions move into it.
    pub(super) children: &'a [Group],
    pub(super) source: &'a [Group],
    pub(super) playable: &'a [bool],
    pub(super) target: &'a mut [Group],
    /// The count plane, if the round begins a period. Otherwise empty.
    pub(super) count: &'a mut [Group],
}

impl<'a> Matrix<'a> {
    /// The memory that the planes take if every count plane is used, and perhaps a copy of `lost`.
    pub(super) fn bytes(classes: usize, with_copy: bool) -> u64 {
        let plane = (classes.div_ceil(LANE_BITS) * classes) as u64 * size_of::<Group>() as u64;
        plane * (2 + COUNT_PLANES as u64 + u64::from(with_copy))
    }

    /// Opens the positions that `placed` gives for each block and set of the other side.
    pub(super) fn new(
        index: &Index,
        vectors: Vectors,
        limits: &'a Limits,
        placed: impl Fn(usize, Stones) -> Lane + Sync,
    ) -> Result<Matrix<'a>, Error> {
        let (rules, classes) = (*index.rules(), &index.classes(STONES_EACH).representatives);
        let images = |&set| std::array::from_fn(|g| Symmetry::numbered(g).apply(rules.board, set));
        let (rows, blocks): (Vec<_>, _) =
            (classes.iter().map(images).collect(), classes.len().div_ceil(LANE_BITS));
        let mut safe = Buffer::<Group>::zeroed(blocks * rows.len())?;
        safe.par_chunks_mut(rows.len()).enumerate().for_each(|(block, safe)| {
            for (lane, &other) in safe.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
                *lane = placed(block, other);
            }
        });
        let is_playable = |&set| rules.goal_matches(set).iter().all(|form| !form.empty.is_empty());
        Ok(Matrix {
            rules,
            vectors,
            limits,
            playable: classes.iter().map(is_playable).collect(),
            planes: Planes { lost: Buffer::zeroed(safe.len())?, safe, counts: Vec::new() },
            listed: Vec::new(),
            rows,
            periods: Periods::new(),
            sought: Vec::new(),
            scratch: (0..rayon::current_num_threads())
                .map(|_| Mutex::new(Scratch::new()))
                .collect(),
        })
    }

    /// A round that gives `value` to the open positions among `chosen`, or rules them out.
    pub(super) fn decide(
        &mut self,
        value: Option<Value>,
        chosen: impl Fn(usize, Stones) -> Lane + Sync,
    ) -> Result<Option<Decided>, Error> {
        self.note(value)?;
        self.each_tile(value, None, |tile, rows, found| {
            let (mut count, mut any) = (tile.count.as_flattened_mut().iter_mut(), NO_COLUMNS);
            let lanes = tile.source.as_flattened().iter().zip(tile.target.as_flattened_mut());
            for ((source, target), (&other, found)) in
                lanes.zip(rows.iter().zip(found.0.as_flattened_mut()))
            {
                let open = lane::xor(*source, *target);
                count.next().into_iter().for_each(|count| *count = lane::xor(*count, open));
                *found = lane::and(open, chosen(tile.block, other));
                (*target, any) = (lane::xor(*target, *found), lane::or(any, *found));
            }
            any != NO_COLUMNS
        })
    }

    /// A round that gives a win to each open position with a lost child, or a loss to each with no
    /// safe child. `lost_before` stands in for the `lost` plane.
    pub(super) fn sweep(
        &mut self,
        steps: &Steps,
        value: Value,
        lost_before: Option<&[Group]>,
    ) -> Result<Option<Decided>, Error> {
        self.note(Some(value))?;
        let vectors = self.vectors;
        self.each_tile(Some(value), lost_before, |tile, _, scratch| {
            sweep::advance(vectors, steps, value.outcome(), tile, scratch)
        })
    }

    /// The same round as [`Matrix::sweep`], among the parents of what the last one decided.
    pub(super) fn follow(
        &mut self,
        parents: &Parents,
        value: Value,
        frontier: &Frontier,
    ) -> Result<Option<Decided>, Error> {
        self.note(Some(value))?;
        if !self.periods.has_room(Some(value)) && frontier.len() > self.limits.kept {
            self.begin_period()?;
        }
        let found = parents.find(frontier, value.outcome(), &self.planes.safe);
        let found = found.decide(&mut self.planes.tiles(Some(value), None, &self.playable));
        if found.len() == 0 {
            return Ok(None);
        }
        if self.periods.has_room(Some(value)) {
            self.periods.take(Some(value));
        } else {
            let blocks = 0..self.rows.len().div_ceil(LANE_BITS);
            self.listed.push(Listed {
                value,
                by_block: blocks.map(|block| found.in_block(block).collect()).collect(),
            });
        }
        Ok(Some(if found.len() <= self.longest_frontier(value) {
            Decided::Few(found)
        } else {
            Decided::Many
        }))
    }

    pub(super) fn copy_of_lost(&self) -> Result<Buffer<Group>, Error> {
        let mut copy = Buffer::zeroed(self.planes.lost.len())?;
        copy.copy_from_slice(&self.planes.lost);
        Ok(copy)
    }

    /// The value of every round so far, whether or not it decided anything.
    pub(super) fn values_sought(&self) -> &[Value] {
        &self.sought
    }

    /// What is still open is drawn.
    pub(super) fn into_tagged(mut self) -> Result<Tagged, Error> {
        if !self.periods.has_room(Some(Value::DRAW)) {
            self.begin_period()?;
        }
        self.periods.take(Some(Value::DRAW));
        let planes = [self.planes.safe].into_iter().chain(self.planes.counts).collect();
        Ok(Tagged { periods: self.periods, planes, listed: self.listed })
    }

    fn note(&mut self, value: Option<Value>) -> Result<(), Error> {
        self.sought.extend(value);
        if self.sought.len() > MOST_ROUNDS { Err(self.overflow()) } else { Ok(()) }
    }

    /// Some slow frontiers are a fair price for a whole plane of memory.
    fn longest_frontier(&self, value: Value) -> usize {
        let sparing = self.periods.are_running_short() && !stays_safe(Some(value));
        (self.limits.frontier)(value).saturating_mul(if sparing { 4 } else { 1 })
    }

    fn overflow(&self) -> Error {
        Error::Overflow { rules: self.rules }
    }

    /// Notes a new period, whose round must toggle the open positions in this count plane.
    fn next_count_plane(&mut self) -> Result<usize, Error> {
        let plane = self.periods.begin().ok_or_else(|| self.overflow())?;
        if plane == self.planes.counts.len() {
            self.planes.counts.push(Buffer::zeroed(self.planes.safe.len())?);
        }
        Ok(plane)
    }

    /// Begins a period by a pass that does nothing else.
    fn begin_period(&mut self) -> Result<(), Error> {
        let plane = self.next_count_plane()?;
        self.planes.tiles(None, Some(plane), &self.playable).into_par_iter().for_each(|tile| {
            let open = tile.source.as_flattened().iter().zip(tile.target.as_flattened());
            for (count, (source, target)) in tile.count.as_flattened_mut().iter_mut().zip(open) {
                *count = lane::xor(*count, lane::xor(*source, *target));
            }
        });
        Ok(())
    }

    /// Runs a round over every tile. `decide` is given the sets of the tile's rows, leaves what it
    /// decided in the scratch, and says whether there was any.
    fn each_tile(
        &mut self,
        value: Option<Value>,
        lost_before: Option<&[Group]>,
        decide: impl Fn(Tile, &[Stones], &mut Scratch) -> bool + Sync,
    ) -> Result<Option<Decided>, Error> {
        let plane = (!self.periods.has_room(value)).then(|| self.next_count_plane()).transpose()?;
        let longest = value.map_or(0, |value| self.longest_frontier(value));
        let (classes, tiles) = (self.rows.len(), self.planes.tiles(value, plane, &self.playable));
        let lister = Lister::new(longest, tiles.len());
        let run = |tile: Tile<'_>| {
            let scratch =
                &self.scratch[rayon::current_thread_index().unwrap_or(0) % self.scratch.len()];
            let mut scratch = scratch.lock().unwrap_or_else(PoisonError::into_inner);
            let rows = &self.rows[tile.row_block * LANE_BITS..][..tile.target.len()];
            let children = lost_before
                .map_or(tile.children, |lost| &lost[tile.row_block * classes..][..classes]);
            let any = decide(Tile { children, ..tile }, rows.as_flattened(), &mut scratch);
            lister.list(self.vectors, &scratch.0[..if any { rows.len() } else { 0 }])
        };
        let decided = Decided::from_tiles(tiles.into_par_iter().with_max_len(1).map(run).collect());
        if decided.is_some() {
            self.periods.take(value);
        }
        Ok(decided)
    }
}

impl Planes {
    /// The tiles of a round that gives `value` and toggles `count_plane`, by row block and then by
    /// block: those that read the same children run together, while those are in the cache.
    fn tiles<'t>(
        &'t mut self,
        value: Option<Value>,
        count_plane: Option<usize>,
        playable: &'t [bool],
    ) -> Vec<Tile<'t>> {
        let (safe, lost, classes) = (&mut *self.safe, &mut *self.lost, playable.len());
        let (source, target) = if stays_safe(value) { (&*safe, lost) } else { (&*lost, safe) };
        let mut tiles = Vec::new();
        let mut count_blocks = count_plane
            .map(|plane| &mut *self.counts[plane])
            .unwrap_or_default()
            .chunks_mut(classes);
        for (block, target) in target.chunks_mut(classes).enumerate() {
            let mut counts = count_blocks.next().unwrap_or_default().chunks_mut(LANE_BITS);
            for (row_block, target) in target.chunks_mut(LANE_BITS).enumerate() {
                let first = row_block * LANE_BITS;
                tiles.push(Tile {
                    block,
                    row_block,
                    children: &source[row_block * classes..][..classes],
                    source: &source[block * classes + first..][..target.len()],
                    playable: &playable[first..][..target.len()],
                    target,
                    count: counts.next().unwrap_or_default(),
                });
            }
        }
        tiles.sort_by_key(|tile| tile.row_block);
        tiles
    }
}
