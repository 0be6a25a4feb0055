//! Chooses positions by their phase, their stones and their value.

use std::ops::RangeInclusive;

use crate::database::Database;
use crate::game::{Outcome, Value};
use crate::index::Tier;
use crate::names::named_enum;

named_enum! {
    /// One of the two parts of a game of Teeko.
    Phase for "phase" {
        /// Some stones are still to be dropped.
        Drop = "drop",
        /// All the stones are down.
        Move = "move",
    }
}

/// Which positions to [sample](Database::sample) or to [list](Database::positions). The default is
/// all of them, but a sample has finished games only if [`Filter::plies`] includes 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    phase: Option<Phase>,
    outcome: Option<Outcome>,
    pub(super) plies: Option<RangeInclusive<u16>>,
    stones: Option<RangeInclusive<usize>>,
    pub(super) distinct: bool,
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

    /// Keeps the positions with so many stones on the board.
    pub fn stones(self, stones: RangeInclusive<usize>) -> Filter {
        Filter { stones: Some(stones), ..self }
    }

    /// Keeps one position of each [symmetry class](crate::Position::symmetry_id). The classes are then
    /// equally likely, and the samples end once every class has been given.
    pub fn distinct(self) -> Filter {
        Filter { distinct: true, ..self }
    }

    /// The tiers of the table that can hold a match.
    pub(super) fn tiers(&self, database: &Database) -> Vec<Tier> {
        let all_stones = database.rules().all_stones();
        let admits = |tier: &Tier| {
            self.phase.is_none_or(|phase| (phase == Phase::Move) == (tier.stones == all_stones))
                && self.stones.as_ref().is_none_or(|range| range.contains(&tier.stones))
        };
        database.index().tiers().filter(admits).collect()
    }

    pub(super) fn admits(&self, value: Value) -> bool {
        let is_in =
            |range: &RangeInclusive<u16>| value.plies().is_some_and(|plies| range.contains(&plies));
        self.plies.as_ref().is_none_or(is_in)
            && self.outcome.is_none_or(|outcome| outcome == value.outcome())
    }
}
