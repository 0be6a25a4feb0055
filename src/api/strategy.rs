//! The report on a winning strategy.

use serde::Serialize;

use super::fields::Text;
use crate::analysis::{Strategy, StrategyEntry};
use crate::game::{Move, Position, Rules};

/// The object of `strategy --json`.
#[derive(Clone, Debug, Serialize)]
pub struct StrategyReport {
    rules: Text<Rules>,
    position: Text<Position>,
    winner: &'static str,
    plies: u16,
    entries: Vec<EntryFields>,
}

#[derive(Clone, Debug, Serialize)]
struct EntryFields {
    position: Text<Position>,
    #[serde(rename = "move")]
    choice: Text<Move>,
    plies: u16,
}

impl StrategyReport {
    /// Sets out the [strategy](crate::Database::strategy) from `position`.
    pub fn new(position: &Position, strategy: &Strategy) -> StrategyReport {
        let entry = |&StrategyEntry { position, choice, plies }: &StrategyEntry| EntryFields {
            position: Text(position),
            choice: Text(choice),
            plies,
        };
        StrategyReport {
            rules: Text(*position.rules()),
            position: Text(*position),
            winner: strategy.winner.name(),
            plies: strategy.plies,
            entries: strategy.entries.iter().map(entry).collect(),
        }
    }
}
