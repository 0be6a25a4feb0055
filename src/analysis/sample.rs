//! Random positions that match a filter, and puzzles picked from those.
//!
//! One pass over the table counts the matching slots in each row. A sample picks a row by those
//! counts, finds a random matching slot in the row, and applies a random symmetry. One slot stands
//! for several symmetric *placements* of the stones, and rows differ in how many, so a uniform
//! sample weights each row by its placements.

use std::collections::HashMap;
use std::fmt;
use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use crate::database::{Database, Table};
use crate::error::Error;
use crate::game::{Outcome, Position, Rules, Symmetry, Value};
use crate::index::Tier;
use crate::names::named_enum;
use crate::platform;

/// Matches are also counted for each chunk of this many slots, so that taking a sample searches
/// only one chunk of a row.
const CHUNK_SLOTS: usize = 256;

/// The number of random wins from which the puzzle is picked.
const CANDIDATES: usize = 200;

named_enum! {
    /// One of the two parts of a game of Teeko.
    Phase for "phase" {
        /// Some stones are still to be dropped.
        Drop = "drop",
        /// All the stones are down.
        Move = "move",
    }
}

/// Which positions to sample. The default is every position with a move to make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    phase: Option<Phase>,
    outcome: Option<Outcome>,
    plies: Option<RangeInclusive<u16>>,
    stones: Option<RangeInclusive<usize>>,
    distinct: bool,
}

impl Filter {
    /// Keeps the positions of one phase.
    pub fn phase(self, phase: Phase) -> Filter {
        Filter { phase: Some(phase), ..self }
    }

    /// Keeps the positions with one outcome for the side to move.
    pub fn outcome(self, outcome: Outcome) -> Filter {
        Filter { outcome: Some(outcome), ..self }
    }

    /// Keeps the wins and losses at these distances. Finished games are at distance 0.
    pub fn plies(self, plies: RangeInclusive<u16>) -> Filter {
        Filter { plies: Some(plies), ..self }
    }

    /// Keeps the positions with so many stones on the board.
    pub fn stones(self, stones: RangeInclusive<usize>) -> Filter {
        Filter { stones: Some(stones), ..self }
    }

    /// Keeps one position of each [symmetry class](Position::symmetry_id). The classes are then
    /// equally likely, and the samples end once every class has been given.
    pub fn distinct(self) -> Filter {
        Filter { distinct: true, ..self }
    }

    fn admits_tier(&self, rules: &Rules, stones: usize) -> bool {
        self.phase.is_none_or(|phase| (phase == Phase::Move) == (stones == rules.all_stones()))
            && self.stones.as_ref().is_none_or(|range| range.contains(&stones))
    }

    fn admits(&self, value: Value) -> bool {
        let near_enough = match &self.plies {
            Some(range) => value.plies().is_some_and(|plies| range.contains(&plies)),
            None => value.plies() != Some(0),
        };
        near_enough && self.outcome.is_none_or(|outcome| outcome == value.outcome())
    }
}

/// A stream of random positions, which is empty if no position matches. Each is drawn independently
/// and uniformly from the matching placements, and the stream never ends, unless the filter is
/// [distinct](Filter::distinct).
pub struct Samples<'a> {
    database: &'a Database,
    /// `None` if no value matches the filter, in which case the table is never read.
    table: Option<Table<'a>>,
    /// Whether each code matches the filter.
    admitted: [bool; 256],
    rows: Vec<MatchingRow>,
    /// The matching slots that a distinct sample has yet to draw.
    undrawn: Option<LazyShuffle>,
    random: fastrand::Rng,
}

struct MatchingRow {
    slots: Range<usize>,
    /// The number of matching slots in each chunk.
    by_chunk: Vec<u16>,
    matches: u64,
    /// The matching placements of this row.
    placements: u64,
    /// The matching slots of this row and all before it.
    matches_so_far: u64,
    /// The matching placements of this row and all before it.
    placements_so_far: u64,
}

/// The numbers below a bound, in random order. This is a Fisher–Yates shuffle that stores only the
/// entries it has swapped, so its memory grows with the numbers drawn.
struct LazyShuffle {
    left: u64,
    /// The swapped entries. Any other place `n` holds the number `n`.
    moved: HashMap<u64, u64>,
}

impl LazyShuffle {
    fn draw(&mut self, random: &mut fastrand::Rng) -> Option<u64> {
        self.left = self.left.checked_sub(1)?;
        let last = self.moved.remove(&self.left).unwrap_or(self.left);
        Some(match random.u64(..=self.left) {
            place if place == self.left => last,
            place => self.moved.insert(place, last).unwrap_or(place),
        })
    }
}

impl Database {
    /// Samples positions. The same seed gives the same stream, in either encoding.
    pub fn sample(&self, filter: &Filter, seed: u64) -> Result<Samples<'_>, Error> {
        let admitted = std::array::from_fn(|code| {
            self.legend().value(code as u8).is_some_and(|v| filter.admits(v))
        });
        let (table, mut rows) = if admitted.contains(&true) {
            platform::on_threads(None, || {
                let table = self.table()?;
                let rows = self.count_matches(&table, filter, &admitted)?;
                Ok((Some(table), rows))
            })?
        } else {
            (None, Vec::new())
        };
        rows.retain(|row| row.matches > 0);
        let mut matches = 0;
        let mut placements = 0;
        for row in &mut rows {
            matches += row.matches;
            placements += row.placements;
            row.matches_so_far = matches;
            row.placements_so_far = placements;
        }
        Ok(Samples {
            database: self,
            table,
            admitted,
            rows,
            undrawn: filter.distinct.then(|| LazyShuffle { left: matches, moved: HashMap::new() }),
            random: fastrand::Rng::with_seed(seed),
        })
    }

    /// A position in which the side to move chooses its own move and wins in `plies`. Of some
    /// random candidates, the one with the fewest winning moves is picked. `None` if there is no
    /// such win.
    pub fn puzzle(&self, plies: u16, seed: u64) -> Result<Option<Position>, Error> {
        let filter = Filter::default().outcome(Outcome::Win).plies(plies.max(1)..=plies);
        let mut candidates = Vec::new();
        for position in self.sample(&filter, seed)?.take(CANDIDATES) {
            let position = position?;
            let mut wins = 0;
            self.each_move(&position, |_, value| {
                wins += u32::from(value.outcome() == Outcome::Win)
            })?;
            if position.chooser() == position.to_move() {
                candidates.push((wins, position));
            }
        }
        Ok(candidates.into_iter().min_by_key(|&(wins, _)| wins).map(|(_, position)| position))
    }

    fn count_matches(
        &self,
        table: &Table,
        filter: &Filter,
        admitted: &[bool; 256],
    ) -> Result<Vec<MatchingRow>, Error> {
        let tiers =
            self.index().tiers().filter(|tier| filter.admits_tier(self.rules(), tier.stones));
        let rows: Vec<_> =
            tiers.flat_map(|tier| (0..tier.rows).map(move |class| (tier, class))).collect();
        let count = |(tier, class): (Tier, usize)| {
            let slots = tier.row(class);
            let count_in = |codes: &[u8]| {
                codes.iter().filter(|&&code| admitted[usize::from(code)]).count() as u16
            };
            let by_chunk: Vec<_> =
                table.codes(slots.clone())?.chunks(CHUNK_SLOTS).map(count_in).collect();
            let matches = by_chunk.iter().copied().map(u64::from).sum();
            let members = self.index().classes(tier.movers()).members(class).count() as u64;
            let placements = matches * members;
            Ok(MatchingRow {
                slots,
                by_chunk,
                matches,
                placements,
                matches_so_far: 0,
                placements_so_far: 0,
            })
        };
        rows.into_par_iter().map(count).collect()
    }
}

impl Samples<'_> {
    /// How many placements match, counted as in a [histogram](crate::analysis::HistogramRow).
    pub fn population(&self) -> u64 {
        self.rows.last().map_or(0, |row| row.placements_so_far)
    }

    /// Picks a matching slot at random: its row, and how many of the row's matches come before it.
    fn draw(&mut self) -> Option<(usize, u64)> {
        if let Some(shuffle) = &mut self.undrawn {
            let number = shuffle.draw(&mut self.random)?;
            let row = self.rows.partition_point(|row| row.matches_so_far <= number);
            return Some((row, self.rows[row].matches_so_far - 1 - number));
        }
        let placement = self.random.u64(..self.rows.last()?.placements_so_far);
        let row = self.rows.partition_point(|row| row.placements_so_far <= placement);
        Some((row, self.random.u64(..self.rows[row].matches)))
    }

    /// The slot that follows `skip` matches of a row, with its position.
    fn slot_in(&self, row: &MatchingRow, mut skip: u64) -> Result<(usize, Position), Error> {
        let inconsistent = || self.database.inconsistent();
        let mut start = row.slots.start;
        for matches in row.by_chunk.iter().copied().map(u64::from) {
            if skip < matches {
                break;
            }
            skip -= matches;
            start += CHUNK_SLOTS;
        }
        let slots = start..row.slots.end.min(start + CHUNK_SLOTS);
        let codes = self.table.as_ref().ok_or_else(inconsistent)?.codes(slots.clone())?;
        let mut matches = slots.zip(&*codes).filter(|&(_, &code)| self.admitted[usize::from(code)]);
        let (slot, _) = matches.nth(skip as usize).ok_or_else(inconsistent)?;
        Ok((slot, self.database.index().unrank(slot).ok_or_else(inconsistent)?))
    }
}

impl Iterator for Samples<'_> {
    type Item = Result<Position, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let position = loop {
            let (row, skip) = self.draw()?;
            let (slot, position) = match self.slot_in(&self.rows[row], skip) {
                Ok(found) => found,
                Err(error) => return Some(Err(error)),
            };
            // A few symmetry classes have several slots. A distinct sample accepts only the slot of
            // the class's least image.
            if self.undrawn.is_none() || self.database.index().slot(&position.least_image()) == slot
            {
                break position.transformed(Symmetry::numbered(self.random.u8(..).into()));
            }
        };
        Some(Ok(if self.random.bool() { position.recoloured() } else { position }))
    }
}

impl fmt::Debug for Samples<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").field("population", &self.population()).finish_non_exhaustive()
    }
}
