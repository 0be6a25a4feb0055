//! Random positions that match a filter.
//!
//! One pass over the table counts the matching slots in each row. A sample picks a row by those
//! counts, finds a random matching slot in the row, and applies a random symmetry. One slot stands
//! for several symmetric *placements* of the stones, and rows differ in how many, so a uniform
//! sample weights each row by its placements.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use super::Filter;
use crate::database::{Database, Table};
use crate::error::Error;
use crate::game::{Position, Symmetry, Value};
use crate::index::Tier;
use crate::progress::Watch;
use crate::{parallel, platform};

/// Matches are also counted for each chunk of this many slots, so that taking a sample searches
/// only one chunk of a row.
const CHUNK_SLOTS: usize = 256;

/// A stream of random positions, which is empty if no position matches. Each is drawn independently
/// and uniformly from the matching placements, and the stream never ends, unless the filter is
/// [distinct](Filter::distinct).
pub struct Samples<'a> {
    database: &'a Database,
    /// `None` if no value matches the filter, in which case the table is never read.
    table: Option<Table>,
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
        let admits = |value: Value| {
            filter.admits(value) && (filter.plies.is_some() || value.plies() != Some(0))
        };
        let admitted =
            std::array::from_fn(|code| self.legend().value(code as u8).is_some_and(admits));
        let (table, mut rows) = if admitted.contains(&true) {
            platform::on_threads(None, || {
                let table = self.table(&Watch::default())?;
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

    fn count_matches(
        &self,
        table: &Table,
        filter: &Filter,
        admitted: &[bool; 256],
    ) -> Result<Vec<MatchingRow>, Error> {
        let tiers = filter.tiers(self).into_iter();
        let rows: Vec<_> =
            tiers.flat_map(|tier| (0..tier.rows).map(move |class| (tier, class))).collect();
        let count = |(tier, class): (Tier, usize)| {
            let slots = tier.row(class);
            let count_in = |codes: &[u8]| {
                codes.iter().filter(|&&code| admitted[usize::from(code)]).count() as u16
            };
            let by_chunk: Vec<_> =
                table.codes(self, slots.clone())?.chunks(CHUNK_SLOTS).map(count_in).collect();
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
        parallel::try_map(rows.into_iter(), count)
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
        let codes =
            self.table.as_ref().ok_or_else(inconsistent)?.codes(self.database, slots.clone())?;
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
