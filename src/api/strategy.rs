//! The report on a winning strategy.

use serde::Serialize;

use super::fields::AsText;
use crate::analysis::{Strategy, StrategyEntry};
use crate::game::{Move, Position, Rules};

/// The object of `strategy --json`.
#[derive(Clone, Debug, Serialize)]
pub struct StrategyReport {
    rules: AsText<Rules>,
    position: AsText<Position>,
    winner: &'static str,
    plies: u16,
    entries: Vec<EntryFields>,
}

#[derive(Clone, Debug, Serialize)]
struct EntryFields {
    position: AsText<Position>,
    #[serde(rename = "move")]
    choice: AsText<Move>,
    plies: u16,
}

impl StrategyReport {
    /// Reports the [strategy](crate::Database::strategy) from `position`.
    pub fn new(position: &Position, strategy: &Strategy) -> StrategyReport {
        let entry = |&StrategyEntry { position, choice, plies }: &StrategyEntry| EntryFields {
            position: AsText(position),
            choice: AsText(choice),
            plies,
        };
        StrategyReport {
            rules: AsText(*position.rules()),
            position: AsText(*position),
            winner: strategy.winner.name(),
            plies: strategy.plies,
            entries: strategy.entries.iter().map(entry).collect(),
        }
    }
}
