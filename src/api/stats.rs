//! The report on a whole table.

use serde::Serialize;

use super::fields::{AsText, MoveFields, PositionFields, ValueFields};
use crate::analysis::{HistogramRow, Reachable, Stats};
use crate::database::Database;
use crate::error::Error;
use crate::game::{Position, Rules, Scoring};

/// The object of `stats --json`.
#[derive(Clone, Debug, Serialize)]
pub struct StatsReport {
    rules: AsText<Rules>,
    start_value: PositionFields,
    histogram: Vec<CountFields>,
    openings: Vec<MoveFields>,
    longest: Vec<PositionFields>,
    #[serde(rename = "match")]
    perfect_match: Option<MatchFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reachable: Option<ReachableFields>,
}

#[derive(Clone, Debug, Serialize)]
struct CountFields {
    stones: usize,
    outcome: &'static str,
    plies: Option<u16>,
    /// Absent without scoring, and null in a scored draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Option<u8>>,
    count: u64,
}

#[derive(Clone, Debug, Serialize)]
struct MatchFields {
    games: u32,
    first_player: u32,
    second_player: u32,
}

#[derive(Clone, Debug, Serialize)]
struct ReachableFields {
    positions: u64,
    classes: u64,
}

impl StatsReport {
    /// Reports the [statistics](Database::stats) of `database`.
    pub fn new(database: &Database, stats: &Stats) -> Result<StatsReport, Error> {
        let rules = *database.rules();
        let start = Position::start(&rules);
        let count = |&HistogramRow { stones, value, count }: &HistogramRow| CountFields {
            stones,
            outcome: value.outcome().name(),
            plies: value.plies(),
            points: (rules.scoring() != Scoring::None).then_some(value.points()),
            count,
        };
        Ok(StatsReport {
            rules: AsText(rules),
            start_value: PositionFields::new(&start, database.value(&start)?),
            histogram: stats.histogram.iter().map(count).collect(),
            openings: MoveFields::all(&start, &database.moves(&start)?),
            longest: stats
                .longest
                .iter()
                .map(|(position, value)| PositionFields::new(position, *value))
                .collect(),
            perfect_match: stats.perfect_match.map(|result| MatchFields {
                games: result.games,
                first_player: result.first_player,
                second_player: result.second_player,
            }),
            reachable: None,
        })
    }

    /// Adds the count of reachable positions, if there is one.
    #[must_use]
    pub fn with_reachable(self, reachable: Option<Reachable>) -> StatsReport {
        let fields = |Reachable { positions, classes }| ReachableFields { positions, classes };
        StatsReport { reachable: reachable.map(fields), ..self }
    }

    pub(super) fn values(&mut self) -> impl Iterator<Item = &mut ValueFields> {
        let longest = self.longest.iter_mut().map(|rated| &mut rated.value);
        let openings = self.openings.iter_mut().map(|rated| &mut rated.value);
        longest.chain(openings).chain([&mut self.start_value.value])
    }
}
