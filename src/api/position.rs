//! Reports on one position.

use std::collections::HashMap;

use serde::{Serialize, Serializer};

use super::fields::{MoveFields, PositionFields, Text, ValueFields};
use super::wording;
use crate::database::Database;
use crate::error::{Error, Explanation};
use crate::game::{Cell, Move, Position, Record, Rules, Value};

/// A position's value and every move's: the object of `query --json`.
#[derive(Clone, Debug, Serialize)]
pub struct QueryReport {
    rules: Text<Rules>,
    #[serde(flatten)]
    position: PositionFields,
    moves: Vec<MoveFields>,
}

impl QueryReport {
    /// Looks the position up.
    pub fn new(database: &Database, position: &Position) -> Result<QueryReport, Error> {
        Ok(QueryReport {
            rules: Text(*database.rules()),
            position: PositionFields::new(position, database.value(position)?),
            moves: MoveFields::all(position, &database.moves(position)?),
        })
    }

    pub(super) fn values(&mut self) -> impl Iterator<Item = &mut ValueFields> {
        self.moves.iter_mut().map(|rated| &mut rated.value).chain([&mut self.position.value])
    }
}

/// Why one line of a batch was refused.
#[derive(Clone, Debug, Serialize)]
pub struct LineReport {
    line: usize,
    error: Text<Explanation>,
}

impl LineReport {
    /// `line` counts from 1.
    pub fn new(line: usize, error: Explanation) -> LineReport {
        LineReport { line, error: Text(error) }
    }
}

#[derive(Debug, Serialize)]
pub(super) struct AnalysisReport {
    #[serde(flatten)]
    pub(super) query: QueryReport,
    verdict: String,
    main_line: Vec<Text<Move>>,
    winning_cells: Vec<Text<Cell>>,
    repetitions: usize,
    threefold_ply: Option<usize>,
}

impl AnalysisReport {
    pub(super) fn new(database: &Database, game: &Record) -> Result<AnalysisReport, Error> {
        let position = game.position();
        Ok(AnalysisReport {
            query: QueryReport::new(database, &position)?,
            verdict: wording::verdict(&position, database.value(&position)?),
            main_line: database.main_line(&position)?.iter().map(|m| Text(m.choice)).collect(),
            winning_cells: position.winning_cells().into_iter().map(Text).collect(),
            repetitions: game.repetitions(),
            threefold_ply: threefold_ply(game),
        })
    }
}

/// The last ply after which a position had come up three times.
fn threefold_ply(game: &Record) -> Option<usize> {
    let mut times = HashMap::new();
    let is_third = |&(position, _): &(Position, usize)| {
        *times.entry(position).and_modify(|count| *count += 1).or_insert(1) >= 3
    };
    game.positions().zip(0..).filter(is_third).last().map(|(_, ply)| ply)
}

/// A position's value and its best moves: a line of `sample`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SampleReport {
    /// The position.
    pub position: Position,
    /// Its value for the side to move.
    pub value: Value,
    /// The moves that have that value.
    pub best_moves: Vec<Move>,
}

impl SampleReport {
    /// Looks the position up.
    pub fn new(database: &Database, position: &Position) -> Result<SampleReport, Error> {
        let (value, mut best_moves) = (database.value(position)?, Vec::new());
        database.each_move(position, |choice, after| {
            best_moves.extend((after == value).then_some(choice))
        })?;
        Ok(SampleReport { position: *position, value, best_moves })
    }
}

impl Serialize for SampleReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            rules: Text<&'a Rules>,
            #[serde(flatten)]
            position: PositionFields,
            best_moves: Vec<Text<&'a Move>>,
        }
        let (rules, best_moves) =
            (Text(self.position.rules()), self.best_moves.iter().map(Text).collect());
        Fields { rules, position: PositionFields::new(&self.position, self.value), best_moves }
            .serialize(serializer)
    }
}
