//! Counts over a whole table.

use std::sync::{Mutex, PoisonError};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{RatedMove, RatedPosition};
use crate::database::{Database, Table};
use crate::error::Error;
use crate::game::{Colour, Outcome, Position, Rules, Scoring, Symmetry, Value};
use crate::index::Tier;
use crate::progress::Watch;
use crate::{parallel, platform};

const LONGEST_LISTED: usize = 10;

/// The statistics of one rule set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The rule set.
    pub rules: Rules,
    /// The starting position.
    pub start_value: RatedPosition,
    /// Sorted by the number of stones, from the most down, and then by value, from worst to best.
    pub histogram: Vec<HistogramRow>,
    /// Every first move, the best first.
    pub openings: Vec<RatedMove>,
    /// Up to ten of the positions where the side to move has its longest win.
    /// No two are symmetric.
    pub longest: Vec<RatedPosition>,
    /// How a scored match between perfect players ends. `None` without scoring, or if the game is a
    /// draw.
    #[serde(rename = "match")]
    pub perfect_match: Option<MatchResult>,
}

/// How many placements have one value.
///
/// Placements that are symmetric to each other are all counted. A move-phase placement is counted
/// for only one colour to move. Dao's finished games are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HistogramRow {
    /// The stones on the board.
    pub stones: usize,
    /// The value for the side to move.
    pub value: Value,
    /// The placements.
    pub count: u64,
    is_scored: bool,
}

impl Serialize for HistogramRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("stones", &self.stones)?;
        fields.serialize_entry("outcome", &self.value.outcome())?;
        fields.serialize_entry("plies", &self.value.plies())?;
        if self.is_scored {
            fields.serialize_entry("points", &self.value.points())?;
        }
        fields.serialize_entry("count", &self.count)?;
        fields.end()
    }
}

/// The end of a scored match in which the first move alternates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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
        self.check_unchanged()?;
        Ok(stats)
    }

    fn count(&self) -> Result<Stats, Error> {
        let table = self.table(&Watch::default())?;
        let mut histogram = Vec::new();
        for tier in self.index().tiers() {
            let counts = self.count_codes(tier, &table)?;
            let rows = self.legend().entries().map(|(code, value)| HistogramRow {
                stones: tier.stones,
                value,
                count: counts[usize::from(code)],
                is_scored: self.rules().scoring != Scoring::None,
            });
            histogram
                .extend(rows.filter(|row| row.count > 0 && is_counted(self.rules(), row.value)));
        }
        let longest = self.longest_wins(&histogram, &table)?;
        let rules = *self.rules();
        let start_value = self.rate(&Position::start(&rules))?;
        let openings = self.moves(&start_value.position)?;
        let perfect_match =
            rules.scoring.match_points().and_then(|target| play_match(start_value.value, target));
        Ok(Stats { rules, start_value, histogram, openings, longest, perfect_match })
    }

    /// The number of placements that have each code. A slot counts once for each member of its
    /// row's symmetry class.
    fn count_codes(&self, tier: Tier, table: &Table) -> Result<Vec<u64>, Error> {
        let classes = self.index().classes(tier.movers());
        let counts = Mutex::new(vec![0; 256]);
        let count_row = |class| -> Result<(), Error> {
            let members = classes.members(class).count() as u64;
            // Neighbouring slots often have the same code. With a tally for each of four
            // neighbours, one addition need not wait for the last.
            let mut tallies = [[0_u32; 256]; 4];
            for codes in table.codes(self, tier.row(class))?.chunks(4) {
                for (tally, &code) in tallies.iter_mut().zip(codes) {
                    tally[usize::from(code)] += 1;
                }
            }
            let slots = |code: usize| tallies.iter().map(|tally| tally[code]).sum::<u32>();
            let mut counts = counts.lock().unwrap_or_else(PoisonError::into_inner);
            for (code, count) in counts.iter_mut().enumerate() {
                *count += members * u64::from(slots(code));
            }
            Ok(())
        };
        parallel::try_map(0..tier.rows, count_row)?;
        Ok(counts.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn longest_wins(
        &self,
        histogram: &[HistogramRow],
        table: &Table,
    ) -> Result<Vec<RatedPosition>, Error> {
        let wins = histogram.iter().filter(|row| row.value.outcome() == Outcome::Win);
        let most_plies = wins.clone().filter_map(|row| row.value.plies()).max();
        let longest = wins.filter(|row| row.value.plies() == most_plies);
        // Symmetric positions can have several slots in one row. List only the first of those
        // slots.
        let is_first_slot = |slot, position: &Position| {
            let images = Symmetry::all().map(|symmetry| position.transformed(symmetry));
            images
                .filter(|image| image.mover() == position.mover())
                .all(|image| self.index().slot(&image) >= slot)
        };
        let mut listed = Vec::new();
        for &HistogramRow { stones, value, .. } in longest {
            let tier = self.index().tier(stones);
            let code = self.legend().code(value);
            for slots in (0..tier.rows).map(|class| tier.row(class)) {
                let row = table.codes(self, slots.clone())?;
                if listed.len() < LONGEST_LISTED && row.contains(&code) {
                    let slots = slots.zip(&*row).filter(|&(_, &stored)| stored == code);
                    let positions = slots.filter_map(|(slot, _)| {
                        self.index().unrank(slot).filter(|position| is_first_slot(slot, position))
                    });
                    listed.extend(
                        positions
                            .take(LONGEST_LISTED - listed.len())
                            .map(|position| RatedPosition { position, value }),
                    );
                }
            }
        }
        Ok(listed)
    }
}

/// Whether the placements of a value are counted. Dao's finished games are not.
pub(super) fn is_counted(rules: &Rules, value: Value) -> bool {
    rules.description().counts_finished_games || value.plies() != Some(0)
}

/// Plays out a match in which every game ends as `start` says, and the players change colours after
/// each game.
fn play_match(start: Value, target: u32) -> Option<MatchResult> {
    let winner = start.winner(Colour::Black)?;
    let points = u32::from(start.points()?);
    let mut result = MatchResult::default();
    while result.first_player.max(result.second_player) < target {
        let first_player_is_black = result.games % 2 == 0;
        if first_player_is_black == (winner == Colour::Black) {
            result.first_player += points;
        } else {
            result.second_player += points;
        }
        result.games += 1;
    }
    Some(result)
}
