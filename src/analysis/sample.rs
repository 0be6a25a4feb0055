//! Random positions that meet a filter.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use crate::database::{Database, Table};
use crate::error::Error;
use crate::game::{ALL_STONES, Outcome, Position, Symmetry, Value};
use crate::index::Tier;
use crate::platform;

/// One of the two parts of a game of Teeko.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Fewer than eight stones are down.
    Drop,
    /// All eight are down.
    Move,
}

/// Which positions to sample. The default is every position with a move to make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    phase: Option<Phase>,
    outcome: Option<Outcome>,
    plies: Option<RangeInclusive<u16>>,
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

    fn admits_tier(&self, stones: usize) -> bool {
        self.phase.is_none_or(|phase| (phase == Phase::Move) == (stones == ALL_STONES))
    }

    fn admits(&self, value: Value) -> bool {
        let near_enough = match &self.plies {
            Some(range) => value.plies().is_some_and(|plies| range.contains(&plies)),
            None => value.plies() != Some(0),
        };
        near_enough && self.outcome.is_none_or(|outcome| outcome == value.outcome())
    }
}

/// An endless stream of positions, each drawn independently and uniformly from the placements that
/// match. It is empty if none does.
pub struct Samples<'a> {
    database: &'a Database,
    /// `None` if no value matches, which spares reading it.
    table: Option<Table<'a>>,
    /// By code.
    admitted: [bool; 256],
    rows: Vec<MatchingRow>,
    random: fastrand::Rng,
}

struct MatchingRow {
    slots: Range<usize>,
    matches: u64,
    /// The matching placements of this row and all before it.
    placements: u64,
}

impl Database {
    /// Samples positions. The same seed gives the same stream, in either encoding.
    pub fn sample(&self, filter: &Filter, seed: u64) -> Result<Samples<'_>, Error> {
        let admitted = std::array::from_fn(|code| {
            self.legend().value(code as u8).is_some_and(|v| filter.admits(v))
        });
        let (table, mut rows) = match admitted.contains(&true) {
            false => (None, Vec::new()),
            true => platform::on_threads(None, || {
                let table = self.table()?;
                let rows = self.count_matches(&table, filter, &admitted)?;
                Ok((Some(table), rows))
            })?,
        };
        rows.retain(|row| row.matches > 0);
        let mut so_far = 0;
        for row in &mut rows {
            so_far += row.placements;
            row.placements = so_far;
        }
        Ok(Samples {
            database: self,
            table,
            admitted,
            rows,
            random: fastrand::Rng::with_seed(seed),
        })
    }

    fn count_matches(
        &self,
        table: &Table,
        filter: &Filter,
        admitted: &[bool; 256],
    ) -> Result<Vec<MatchingRow>, Error> {
        let tiers = self.index().tiers().filter(|tier| filter.admits_tier(tier.stones));
        let rows: Vec<_> =
            tiers.flat_map(|tier| (0..tier.rows).map(move |class| (tier, class))).collect();
        let count = |(tier, class): (Tier, usize)| {
            let codes = table.codes(tier.row(class))?;
            let matches = codes.iter().filter(|&&code| admitted[usize::from(code)]).count() as u64;
            let members = self.index().classes(tier.movers()).members(class).count() as u64;
            Ok(MatchingRow { slots: tier.row(class), matches, placements: matches * members })
        };
        rows.into_par_iter().map(count).collect()
    }
}

impl Samples<'_> {
    /// How many placements match, counted as in a [histogram](crate::HistogramRow).
    pub fn population(&self) -> u64 {
        self.rows.last().map_or(0, |row| row.placements)
    }
}

impl Iterator for Samples<'_> {
    type Item = Result<Position, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let placement = self.random.u64(..self.rows.last()?.placements);
        let row = &self.rows[self.rows.partition_point(|row| row.placements <= placement)];
        let skip = self.random.u64(..row.matches) as usize;
        let codes = match self.table.as_ref()?.codes(row.slots.clone()) {
            Ok(codes) => codes,
            Err(error) => return Some(Err(error)),
        };
        let place = (0..codes.len()).filter(|&at| self.admitted[usize::from(codes[at])]).nth(skip);
        let (symmetry, recolour) =
            (Symmetry::numbered(self.random.u8(..).into()), self.random.bool());
        let position =
            place.and_then(|place| self.database.index().unrank(row.slots.start + place));
        let position = position.map(|position| position.transformed(symmetry));
        let position =
            position.map(|position| if recolour { position.recoloured() } else { position });
        Some(position.ok_or_else(|| self.database.inconsistent()))
    }
}

impl fmt::Debug for Samples<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").field("population", &self.population()).finish_non_exhaustive()
    }
}
