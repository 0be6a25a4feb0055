//! Reports on one position.

use std::collections::HashMap;

use serde::{Serialize, Serializer};

use super::fields::{AsText, MoveFields, PositionFields, ValueFields};
use super::wording;
use crate::database::Database;
use crate::error::{Error, Explanation};
use crate::game::{Cell, Move, Position, Record, Rules, Value};

/// A position's value and every move's: the object of `query --json`.
#[derive(Clone, Debug, Serialize)]
pub struct QueryReport {
    rules: AsText<Rules>,
    #[serde(flatten)]
    position: PositionFields,
    moves: Vec<MoveFields>,
}

impl QueryReport {
    /// Looks the position up.
    pub fn new(database: &Database, position: &Position) -> Result<QueryReport, Error> {
        Ok(QueryReport {
            rules: AsText(*database.rules()),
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
    error: AsText<Explanation>,
}

impl LineReport {
    /// `line` counts from 1.
    pub fn new(line: usize, error: Explanation) -> LineReport {
        LineReport { line, error: AsText(error) }
    }
}

/// The body of the route `analysis`: a query, and what else the page shows of a game's last position.
#[derive(Debug, Serialize)]
pub(super) struct AnalysisReport {
    #[serde(flatten)]
    pub(super) query: QueryReport,
    verdict: String,
    /// The verdict to show beside a board, which does not spell out a drawn goal.
    caption: String,
    main_line: Vec<AsText<Move>>,
    winning_cells: Vec<AsText<Cell>>,
    repetitions: usize,
    threefold_ply: Option<usize>,
}

impl AnalysisReport {
    pub(super) fn new(database: &Database, game: &Record) -> Result<AnalysisReport, Error> {
        let position = game.position();
        let value = database.value(&position)?;
        Ok(AnalysisReport {
            query: QueryReport::new(database, &position)?,
            verdict: wording::verdict(&position, value),
            caption: wording::caption(&position, value),
            main_line: database.main_line(&position)?.iter().map(|m| AsText(m.choice)).collect(),
            winning_cells: position.winning_cells().into_iter().map(AsText).collect(),
            repetitions: game.repetitions(),
            threefold_ply: threefold_ply(game),
        })
    }
}

/// The last ply after which a position had come up three times.
fn threefold_ply(game: &Record) -> Option<usize> {
    let mut times_seen = HashMap::new();
    let mut last = None;
    for (ply, position) in game.positions().enumerate() {
        let times = times_seen.entry(position).or_insert(0);
        *times += 1;
        if *times >= 3 {
            last = Some(ply);
        }
    }
    last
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
        let value = database.value(position)?;
        let mut best_moves = Vec::new();
        database.each_move(position, |choice, after| {
            if after == value {
                best_moves.push(choice);
            }
        })?;
        Ok(SampleReport { position: *position, value, best_moves })
    }
}

impl Serialize for SampleReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            rules: AsText<&'a Rules>,
            #[serde(flatten)]
            position: PositionFields,
            best_moves: Vec<AsText<&'a Move>>,
        }
        let fields = Fields {
            rules: AsText(self.position.rules()),
            position: PositionFields::new(&self.position, self.value),
            best_moves: self.best_moves.iter().map(AsText).collect(),
        };
        fields.serialize(serializer)
    }
}
