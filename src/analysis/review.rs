//! Grades the moves of a game.

use std::ops::AddAssign;

use super::RatedMove;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Colour, Position, Record};

/// How a move compares with the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// No move has a better value.
    Best,
    /// The outcome is the same, but the win takes longer, the loss comes sooner, or points are
    /// given up.
    Slower,
    /// The outcome changed.
    Blunder,
}

impl Mark {
    /// `"best"`, `"slower"` or `"blunder"`.
    pub const fn name(self) -> &'static str {
        match self {
            Mark::Best => "best",
            Mark::Slower => "slower",
            Mark::Blunder => "blunder",
        }
    }
}

/// One ply of a reviewed game. It is graded for its position's [chooser](Position::chooser).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedPly {
    /// The position before the move.
    pub position: Position,
    /// The move that was played.
    pub played: RatedMove,
    /// The first of the best moves. Its value is the position's.
    pub best: RatedMove,
    /// The grade.
    pub mark: Mark,
}

/// A game with every ply graded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The plies in the order played.
    pub plies: Vec<ReviewedPly>,
}

impl Review {
    /// The ply of the last blunder, counted from 1. That blunder decided the game's outcome.
    pub fn turning_point(&self) -> Option<usize> {
        self.plies.iter().rposition(|ply| ply.mark == Mark::Blunder).map(|index| index + 1)
    }

    /// The grades of the moves that one side chose.
    pub fn tally(&self, side: Colour) -> Tally {
        let mut tally = Tally::default();
        for ply in self.plies.iter().filter(|ply| ply.position.chooser() == side) {
            tally += Tally {
                moves: 1,
                best: u64::from(ply.mark == Mark::Best),
                slower: u64::from(ply.mark == Mark::Slower),
                blunders: u64::from(ply.mark == Mark::Blunder),
                kept: u64::from(ply.played.value.keeps(ply.best.value)),
            };
        }
        tally
    }
}

/// Counts of graded moves. Add them up to grade many games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All the moves.
    pub moves: u64,
    /// The moves marked [`Mark::Best`].
    pub best: u64,
    /// The moves marked [`Mark::Slower`].
    pub slower: u64,
    /// The moves marked [`Mark::Blunder`].
    pub blunders: u64,
    /// The moves that kept the value: the outcome and, under scoring, the points.
    pub kept: u64,
}

impl Tally {
    /// The share of moves that kept the value, from 0 to 1. `None` without moves.
    pub fn kept_share(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.kept as f64 / self.moves as f64)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Tally) {
        self.moves += more.moves;
        self.best += more.best;
        self.slower += more.slower;
        self.blunders += more.blunders;
        self.kept += more.kept;
    }
}

impl Database {
    /// Grades every move of a game.
    pub fn review(&self, game: &Record) -> Result<Review, Error> {
        let mut plies = Vec::with_capacity(game.moves().len());
        for (position, choice) in game.positions().zip(game.moves()) {
            let moves = self.moves(&position)?;
            let played = moves.iter().find(|rated| rated.choice == choice);
            let (&played, &best) = played.zip(moves.first()).ok_or_else(|| self.inconsistent())?;
            let mark = if played.value == best.value {
                Mark::Best
            } else if played.value.outcome() == best.value.outcome() {
                Mark::Slower
            } else {
                Mark::Blunder
            };
            plies.push(ReviewedPly { position, played, best, mark });
        }
        Ok(Review { plies })
    }
}
