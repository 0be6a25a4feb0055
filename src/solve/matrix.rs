//! The move phase while it is being solved, and the three kinds of round that advance it.
//!
//! A round gives one value to some open positions. [`Matrix::decide`] is told which positions,
//! [`Matrix::sweep`] finds them by looking at every position, and [`Matrix::follow`] finds them
//! among the parents of a frontier. `planes.rs` draws the layout of the bits.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::frontier::{Changed, ChangedInTile, Decided, Frontier, FrontierBuilder, Limits};
use super::lane::{self, Group, LANE_BITS, Lane, NO_COLUMNS, Vectors};
use super::parents::Parents;
use super::planes::{Listed, Plane, Planes, Tagged, Tile};
use super::rounds::{Periods, stays_safe};
use super::steps::Steps;
use super::sweep::{self, Scratch};
use crate::error::{Error, ErrorKind};
use crate::game::{Rules, Side, Stones, Symmetry, Value};
use crate::index::Index;
use crate::parallel;

/// Each round seeks a different value, and a legend has room for no more values than this.
const MOST_ROUNDS: usize = 255;

pub(super) struct Matrix<'a> {
    rules: Rules,
    vectors: Vectors,
    limits: &'a Limits,
    /// For each class, the sets that its eight rows stand for.
    rows: Vec<[Side; Symmetry::COUNT]>,
    /// For each class, whether the game can go on when the other side holds it. It cannot if the
    /// class forms a goal that needs no empty cell.
    playable: Vec<bool>,
    planes: Planes,
    periods: Periods,
    listed: Vec<Listed>,
    /// The value of every round so far, whether or not the round decided anything.
    sought: Vec<Value>,
    /// Working space for each thread. A thread locks only its own, so it never waits.
    scratch: Vec<Mutex<Scratch>>,
}

impl<'a> Matrix<'a> {
    /// A matrix in which nothing is decided. `placed` gives the open columns for each block and
    /// each set of the other side.
    pub(super) fn new(
        index: &Index,
        vectors: Vectors,
        limits: &'a Limits,
        placed: impl Fn(usize, &Side) -> Lane + Sync,
    ) -> Result<Matrix<'a>, Error> {
        let rules = *index.rules();
        let classes = &index.move_classes().representatives;
        let image = |set, g| Side::new(&rules, Symmetry::numbered(g).apply(rules.board, set));
        let images = |&set: &Stones| std::array::from_fn(|g| image(set, g));
        let of_block = |classes: &[Stones]| classes.iter().map(images).collect::<Vec<_>>();
        let rows: Vec<_> =
            parallel::map(classes.chunks(LANE_BITS), of_block).into_iter().flatten().collect();
        let blocks = classes.len().div_ceil(LANE_BITS);
        let mut safe = Plane::new(0, blocks * rows.len())?;
        parallel::map(safe.chunks_mut(rows.len()).enumerate(), |(block, safe)| {
            for (lane, other) in safe.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
                *lane = placed(block, other);
            }
        });
        let is_playable =
            |images: &[Side; _]| images[0].matches.iter().all(|goal| !goal.empty.is_empty());
        Ok(Matrix {
            rules,
            vectors,
            limits,
            playable: rows.iter().map(is_playable).collect(),
            planes: Planes { lost: Plane::new(1, safe.len())?, safe, counts: Vec::new() },
            listed: Vec::new(),
            rows,
            periods: Periods::new(),
            sought: Vec::new(),
            scratch: (0..rayon::current_num_threads())
                .map(|_| Mutex::new(Scratch::new()))
                .collect(),
        })
    }

    /// A round that gives `value` to the open positions among `chosen`. With no value, it marks
    /// them as illegal.
    pub(super) fn decide(
        &mut self,
        value: Option<Value>,
        chosen: impl Fn(usize, &Side) -> Lane + Sync,
    ) -> Result<Option<Decided>, Error> {
        self.record_sought(value)?;
        self.each_tile(value, None, |mut tile, rows, scratch| {
            tile.toggle_count();
            let mut changed = [false; LANE_BITS];
            for (class, (others, found)) in rows.iter().zip(&mut scratch.0).enumerate() {
                let mut any = NO_COLUMNS;
                for (image, (other, found)) in others.iter().zip(found).enumerate() {
                    let target = &mut tile.target[class][image];
                    let open = lane::xor(tile.source[class][image], *target);
                    *found = lane::and(open, chosen(tile.block, other));
                    *target = lane::xor(*target, *found);
                    any = lane::or(any, *found);
                }
                changed[class] = any != NO_COLUMNS;
            }
            changed
        })
    }

    /// A round that gives a win to each open position with a lost child, or a loss to each open
    /// position with no safe child. `changed` is from the round that decided those children. If
    /// `lost_before` is given, the children are read from it instead of from the `lost` plane.
    pub(super) fn sweep(
        &mut self,
        steps: &Steps,
        value: Value,
        changed: &Changed,
        lost_before: Option<&[Group]>,
    ) -> Result<Option<Decided>, Error> {
        self.record_sought(Some(value))?;
        let vectors = self.vectors;
        self.each_tile(Some(value), lost_before, |tile, _, scratch| {
            sweep::advance(
                vectors,
                steps,
                value.outcome(),
                &changed.0[tile.row_block],
                tile,
                scratch,
            )
        })
    }

    /// Decides the same positions as [`Matrix::sweep`], but looks only at the parents of
    /// `frontier`.
    pub(super) fn follow(
        &mut self,
        parents: &Parents,
        value: Value,
        frontier: &Frontier,
    ) -> Result<Option<Decided>, Error> {
        self.record_sought(Some(value))?;
        // When the period is full, begin another only for a long frontier. After a short one, the
        // round keeps its list below instead of tagging its positions.
        if !self.periods.has_room(Some(value)) && frontier.len() > self.limits.kept {
            self.begin_period()?;
        }
        let candidates = parents.find(frontier, value.outcome(), &self.planes.safe);
        let found = candidates.decide(&mut self.planes.tiles(Some(value), None, &self.playable));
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
        let is_short = found.len() <= self.longest_frontier(value);
        Ok(Some(if is_short { Decided::Few(found) } else { Decided::Many(found.changed()) }))
    }

    pub(super) fn copy_of_lost(&self) -> Result<Plane, Error> {
        let mut copy = Plane::new(1, self.planes.lost.len())?;
        copy.copy_from_slice(&self.planes.lost);
        Ok(copy)
    }

    pub(super) fn values_sought(&self) -> &[Value] {
        &self.sought
    }

    /// Ends the move phase: the positions that are still open are drawn.
    pub(super) fn into_tagged(mut self) -> Result<Tagged, Error> {
        if !self.periods.has_room(Some(Value::DRAW)) {
            self.begin_period()?;
        }
        self.periods.take(Some(Value::DRAW));
        let planes = [self.planes.safe].into_iter().chain(self.planes.counts).collect();
        Ok(Tagged { periods: self.periods, planes, listed: self.listed })
    }

    fn record_sought(&mut self, value: Option<Value>) -> Result<(), Error> {
        self.sought.extend(value);
        if self.sought.len() > MOST_ROUNDS { Err(self.overflow()) } else { Ok(()) }
    }

    /// The most positions of this value that are listed as a frontier. A frontier of wins may be
    /// four times as long when that could save allocating the last count plane, since a round that
    /// keeps its list begins no period.
    fn longest_frontier(&self, value: Value) -> usize {
        let saves_plane = self.periods.are_running_short() && !stays_safe(Some(value));
        (self.limits.frontier)(value).saturating_mul(if saves_plane { 4 } else { 1 })
    }

    fn overflow(&self) -> Error {
        overflow(&self.rules)
    }

    /// Records a new period, and returns the count plane in which the caller must toggle the open
    /// positions.
    fn next_count_plane(&mut self) -> Result<usize, Error> {
        let plane = self.periods.begin().ok_or_else(|| self.overflow())?;
        if plane == self.planes.counts.len() {
            self.planes.counts.push(Plane::new(2 + plane, self.planes.safe.len())?);
        }
        Ok(plane)
    }

    /// Begins a period with a pass of its own, for a caller that will not visit every tile.
    fn begin_period(&mut self) -> Result<(), Error> {
        let plane = self.next_count_plane()?;
        let tiles = self.planes.tiles(None, Some(plane), &self.playable);
        parallel::map(tiles.into_iter(), |mut tile| tile.toggle_count());
        Ok(())
    }

    /// Runs a round over every tile. `decide` is given a tile and the sets of its rows. It must
    /// leave the bits of the positions that it decided in the scratch, and return which groups
    /// have any.
    fn each_tile(
        &mut self,
        value: Option<Value>,
        lost_before: Option<&[Group]>,
        decide: impl Fn(Tile, &[[Side; Symmetry::COUNT]], &mut Scratch) -> ChangedInTile + Sync,
    ) -> Result<Option<Decided>, Error> {
        let plane =
            if self.periods.has_room(value) { None } else { Some(self.next_count_plane()?) };
        let longest = value.map_or(0, |value| self.longest_frontier(value));
        let classes = self.rows.len();
        let tiles = self.planes.tiles(value, plane, &self.playable);
        let builder = FrontierBuilder::new(longest, tiles.len());
        let run = |tile: Tile<'_>| {
            let scratch =
                &self.scratch[rayon::current_thread_index().unwrap_or(0) % self.scratch.len()];
            let mut scratch = scratch.lock().unwrap_or_else(PoisonError::into_inner);
            let rows = &self.rows[tile.row_block * LANE_BITS..][..tile.target.len()];
            let children = lost_before
                .map_or(tile.children, |lost| &lost[tile.row_block * classes..][..classes]);
            let changed = decide(Tile { children, ..tile }, rows, &mut scratch);
            (changed, builder.list(self.vectors, &scratch.0, &changed))
        };
        // Rayon gives each thread a run of neighbouring tiles, whose children stay in its own cache.
        let decided = Decided::from_tiles(tiles.into_par_iter().with_max_len(1).map(run).collect());
        if decided.is_some() {
            self.periods.take(value);
        }
        Ok(decided)
    }
}

pub(super) fn overflow(rules: &Rules) -> Error {
    let cause = format!(
        "{rules} has wins too long for a database entry (the limit is 245 plies, and half that \
         where a move can lose on the spot)"
    );
    Error::new(ErrorKind::Overflow, cause, "use a smaller board or more goals")
}
