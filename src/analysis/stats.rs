//! Counts over a whole table.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::database::{Database, Table};
use crate::error::Error;
use crate::game::{Colour, Game, Outcome, Position, Symmetry, Value};
use crate::index::Tier;
use crate::platform;

const LONGEST_LISTED: usize = 10;

/// The statistics of one rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// By stones from eight down, and then by value from worst to best.
    pub histogram: Vec<HistogramRow>,
    /// Up to ten of the positions where the side to move has its longest win, with their values.
    /// No two are symmetric.
    pub longest: Vec<(Position, Value)>,
    /// Under scoring, how a match ends between perfect players. `None` also if no game is won.
    pub perfect_match: Option<MatchResult>,
}

/// How many placements have one value.
///
/// Symmetric placements each count, and the move phase counts once, with one colour to move. Dao's
/// finished games are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HistogramRow {
    /// The stones on the board.
    pub stones: usize,
    /// The value for the side to move.
    pub value: Value,
    /// The placements.
    pub count: u64,
}

/// The end of a scored match in which the first move alternates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchResult {
    /// The games played.
    pub games: u32,
    /// The points of the player who moves first in the first game.
    pub first_player: u32,
    /// The other player's points.
    pub second_player: u32,
}

impl Database {
    /// Reads the whole table and counts it.
    pub fn stats(&self) -> Result<Stats, Error> {
        let stats = platform::on_threads(None, || self.count())?;
        self.check_unchanged().map(|()| stats)
    }

    fn count(&self) -> Result<Stats, Error> {
        let table = self.table()?;
        let mut histogram = Vec::new();
        for tier in self.index().tiers() {
            let counts = self.count_codes(tier, &table)?;
            let rows = self.legend().entries().map(|(code, value)| HistogramRow {
                stones: tier.stones,
                value,
                count: counts[usize::from(code)],
            });
            let counted = |value: Value| self.rules().game != Game::Dao || value.plies() != Some(0);
            histogram.extend(rows.filter(|row| row.count > 0 && counted(row.value)));
        }
        let longest = self.longest_wins(&histogram, &table)?;
        let start = self.value(&Position::start(self.rules()))?;
        let perfect_match =
            self.rules().scoring.match_points().and_then(|goal| play_match(start, goal));
        Ok(Stats { histogram, longest, perfect_match })
    }

    /// The placements with each code. A row stands for every member of its class.
    fn count_codes(&self, tier: Tier, table: &Table) -> Result<Vec<u64>, Error> {
        let classes = self.index().classes(tier.movers());
        let count_row = |mut counts: Vec<u64>, class| {
            let members = classes.members(class).count() as u64;
            let row = table.codes(tier.row(class))?;
            row.iter().for_each(|&code| counts[usize::from(code)] += members);
            Ok(counts)
        };
        let add = |a: Vec<u64>, b: Vec<u64>| Ok(a.iter().zip(b).map(|(a, b)| a + b).collect());
        (0..tier.rows)
            .into_par_iter()
            .try_fold(|| vec![0; 256], count_row)
            .try_reduce(|| vec![0; 256], add)
    }

    fn longest_wins(
        &self,
        histogram: &[HistogramRow],
        table: &Table,
    ) -> Result<Vec<(Position, Value)>, Error> {
        let mut wins: Vec<_> =
            histogram.iter().filter(|row| row.value.outcome() == Outcome::Win).collect();
        wins.sort_by_key(|row| Reverse(row.value.plies()));
        let longest =
            wins.chunk_by(|a, b| a.value.plies() == b.value.plies()).next().unwrap_or_default();
        // Of a position's twins, only the one in the first slot is listed.
        let is_first_twin = |slot, position: &Position| {
            let images = Symmetry::all().map(|symmetry| position.transformed(symmetry));
            images
                .filter(|image| image.mover() == position.mover())
                .all(|twin| self.index().slot(&twin) >= slot)
        };
        let mut listed = Vec::new();
        for &&HistogramRow { stones, value, .. } in longest {
            let (tier, code) = (self.index().tier(stones), self.legend().code(value));
            for slots in (0..tier.rows).map(|class| tier.row(class)) {
                let row = table.codes(slots.clone())?;
                if listed.len() < LONGEST_LISTED && row.contains(&code) {
                    let slots = slots.zip(&*row).filter(|&(_, &stored)| stored == code);
                    let positions = slots.filter_map(|(slot, _)| {
                        self.index().unrank(slot).filter(|position| is_first_twin(slot, position))
                    });
                    listed
                        .extend(positions.take(LONGEST_LISTED - listed.len()).map(|p| (p, value)));
                }
            }
        }
        Ok(listed)
    }
}

/// Every game goes as the first does, with the players changing colours.
fn play_match(start: Value, goal: u32) -> Option<MatchResult> {
    let (winner, points) = (start.winner(Colour::Black)?, u32::from(start.points()?));
    let mut result = MatchResult::default();
    while result.first_player.max(result.second_player) < goal {
        let first_player_is_black = result.games % 2 == 0;
        match first_player_is_black == (winner == Colour::Black) {
            true => result.first_player += points,
            false => result.second_player += points,
        }
        result.games += 1;
    }
    Some(result)
}
