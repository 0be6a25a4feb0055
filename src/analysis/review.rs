//! Grades the moves of a game.

use std::ops::AddAssign;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::RatedMove;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Colour, Position, Record};
use crate::names::named_enum;

named_enum! {
    /// How a move compares with the best.
    #[non_exhaustive]
    Mark {
        /// No move has a better value.
        Best = "best",
        /// The outcome is the same, but the win takes longer, the loss comes sooner, or points are
        /// given up.
        Slower = "slower",
        /// The outcome changed.
        Blunder = "blunder",
    }
}

/// One ply of a reviewed game. It is graded for its position's [chooser](Position::chooser).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedPly {
    /// The number of the ply, from 1.
    pub number: usize,
    /// The position before the move.
    pub position: Position,
    /// The move that was played.
    pub played: RatedMove,
    /// The move played if it was best, and otherwise the first of the best moves. Its value is the
    /// position's.
    pub best: RatedMove,
    /// The grade.
    pub mark: Mark,
}

impl Serialize for ReviewedPly {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ReviewedPly { number, position, played, best, mark } = self;
        let mut fields = serializer.serialize_struct("ReviewedPly", 9)?;
        fields.serialize_field("ply", number)?;
        fields.serialize_field("move", &played.choice)?;
        fields.serialize_field("to_move", &position.to_move())?;
        fields.serialize_field("chooser", &position.chooser())?;
        fields.serialize_field("before", &position.evaluation(best.value))?;
        fields.serialize_field("after", &position.evaluation(played.value))?;
        fields.serialize_field("mark", mark)?;
        fields.serialize_field("better", &(*mark != Mark::Best).then_some(best.choice))?;
        fields.serialize_field("position", &played.position)?;
        fields.end()
    }
}

/// A game with every ply graded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The position before the first move.
    pub start: Position,
    /// The game.
    #[serde(rename = "text")]
    pub game: Record,
    /// Who has won, if the game was played to its end.
    pub winner: Option<Colour>,
    /// The ply of the last blunder, counted from 1. That blunder decided the game's outcome.
    pub turning_point: Option<usize>,
    /// The first ply after which a position had come up three times.
    pub repetition_ply: Option<usize>,
    /// The grades of the moves that Black chose.
    pub black: Tally,
    /// The grades of the moves that Red chose.
    pub red: Tally,
    /// The plies in the order played.
    #[serde(rename = "moves")]
    pub plies: Vec<ReviewedPly>,
}

/// Counts of graded moves. Add them up to grade many games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All the moves.
    pub played: u64,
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
    fn of(plies: &[ReviewedPly], side: Colour) -> Tally {
        let own = plies.iter().filter(|ply| ply.position.chooser() == side);
        let marked = |mark| own.clone().filter(|ply| ply.mark == mark).count() as u64;
        Tally {
            played: own.clone().count() as u64,
            best: marked(Mark::Best),
            slower: marked(Mark::Slower),
            blunders: marked(Mark::Blunder),
            kept: own.clone().filter(|ply| ply.played.value.keeps(ply.best.value)).count() as u64,
        }
    }

    /// The share of moves that kept the value, from 0 to 1. `None` without moves.
    pub fn kept_share(&self) -> Option<f64> {
        (self.played > 0).then(|| self.kept as f64 / self.played as f64)
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Tally", 6)?;
        fields.serialize_field("played", &self.played)?;
        fields.serialize_field("best", &self.best)?;
        fields.serialize_field("slower", &self.slower)?;
        fields.serialize_field("blunders", &self.blunders)?;
        fields.serialize_field("kept", &self.kept)?;
        fields.serialize_field("kept_share", &self.kept_share())?;
        fields.end()
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Tally) {
        self.played += more.played;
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
            let moves = self.moves_by_value(&position)?;
            let played = moves.iter().find(|rated| rated.choice == choice);
            let (&played, &best) = played.zip(moves.first()).ok_or_else(|| self.inconsistent())?;
            let mark = if played.value == best.value {
                Mark::Best
            } else if played.value.outcome() == best.value.outcome() {
                Mark::Slower
            } else {
                Mark::Blunder
            };
            // Ranking drawn moves is slow, so it is done only where a better move is named.
            let best = match mark {
                Mark::Best => played,
                _ => self.best_move(&position)?.unwrap_or(best),
            };
            plies.push(ReviewedPly { number: plies.len() + 1, position, played, best, mark });
        }
        Ok(Review {
            start: game.start(),
            game: game.clone(),
            winner: game.winner(),
            turning_point: plies
                .iter()
                .rfind(|ply| ply.mark == Mark::Blunder)
                .map(|ply| ply.number),
            repetition_ply: game.threefold_plies().next(),
            black: Tally::of(&plies, Colour::Black),
            red: Tally::of(&plies, Colour::Red),
            plies,
        })
    }
}
