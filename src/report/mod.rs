//! The JSON that the front ends give, where it gathers several of the library's values.

mod proof;
mod review_log;
mod rules;

use std::path::Path;

pub(crate) use proof::Comparison;
pub use proof::{Finding, ProofReport, VariantReport};
pub use review_log::{GameLog, LogReview, Numbered, Summary};
pub use rules::RulesReport;
pub(crate) use rules::RulesWithChoices;
use serde::Serialize;

use self::rules::RuleOptions;
use crate::analysis::{RatedMove, RatedPosition, Reachable, Stats};
use crate::database::{Database, Encoding};
use crate::error::{Dialect, Error};
use crate::game::{Cell, Move, Position, Record, Rules};
use crate::grading::Grade;
use crate::notation::Doubt;
use crate::wording;

/// A report, with the doubts about how its input was read.
#[derive(Debug, Serialize)]
pub struct Doubted<T> {
    #[serde(flatten)]
    pub report: T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<Doubt>,
}

/// A position's value and every move's: the object of `query --json`.
#[derive(Clone, Debug, Serialize)]
pub struct QueryReport {
    rules: Rules,
    #[serde(flatten)]
    pub rated: RatedPosition,
    moves: Vec<RatedMove>,
}

impl QueryReport {
    pub fn new(database: &Database, position: &Position) -> Result<QueryReport, Error> {
        let (rated, moves) = (database.rate(position)?, database.moves(position)?);
        Ok(QueryReport { rules: *database.rules(), rated, moves })
    }
}

/// A query, and what else the page shows of a game's last position: the route `analysis`.
#[derive(Debug, Serialize)]
pub(crate) struct AnalysisReport {
    #[serde(flatten)]
    query: QueryReport,
    verdict: String,
    caption: String,
    main_line: Vec<Move>,
    winning_cells: Vec<Cell>,
    repetitions: usize,
    threefold_ply: Option<usize>,
}

impl AnalysisReport {
    pub(crate) fn new(database: &Database, game: &Record) -> Result<AnalysisReport, Error> {
        let position = game.position();
        let query = QueryReport::new(database, &position)?;
        Ok(AnalysisReport {
            verdict: wording::verdict(&position, query.rated.value),
            caption: wording::caption(&position, query.rated.value),
            query,
            main_line: database.main_line(&position)?.iter().map(|rated| rated.choice).collect(),
            winning_cells: position.winning_cells(),
            repetitions: game.repetitions(),
            threefold_ply: game.threefold_plies().last(),
        })
    }
}

/// A position's value and the moves that have that value: a line of `sample`.
#[derive(Clone, Debug, Serialize)]
pub struct SampleReport {
    rules: Rules,
    #[serde(flatten)]
    pub rated: RatedPosition,
    pub best_moves: Vec<Move>,
}

impl SampleReport {
    pub fn new(database: &Database, position: &Position) -> Result<SampleReport, Error> {
        let rated = database.rate(position)?;
        let mut best_moves = Vec::new();
        database.each_move(position, |choice, value| {
            best_moves.extend((value == rated.value).then_some(choice))
        })?;
        Ok(SampleReport { rules: *database.rules(), rated, best_moves })
    }
}

/// The object of `stats --json`.
#[derive(Debug, Serialize)]
pub struct StatsReport {
    #[serde(flatten)]
    pub stats: Stats,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reachable: Option<Reachable>,
}

/// One of the `programs` of `grade --json`.
#[derive(Debug, Serialize)]
pub struct ProgramReport<'a> {
    pub program: &'a str,
    #[serde(flatten)]
    pub grade: Grade,
    /// The last lines that the program wrote to standard error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
}

/// One of the `databases` of `db list --json`.
#[derive(Debug, Serialize)]
pub struct FileReport {
    name: String,
    path: String,
    bytes: u64,
    #[serde(flatten)]
    contents: Contents,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Contents {
    Database {
        encoding: Encoding,
        #[serde(flatten)]
        rules: RuleOptions,
    },
    Unreadable {
        error: String,
    },
}

impl FileReport {
    /// Opens the file to see what it holds.
    pub fn new(file: &Path, dialect: &dyn Dialect) -> FileReport {
        FileReport {
            name: file.file_stem().unwrap_or_default().display().to_string(),
            path: file.display().to_string(),
            bytes: file.metadata().map_or(0, |metadata| metadata.len()),
            contents: match Database::open(file) {
                Ok(database) => Contents::Database {
                    encoding: database.encoding(),
                    rules: RuleOptions(*database.rules()),
                },
                Err(error) => Contents::Unreadable { error: error.explain(dialect) },
            },
        }
    }
}
