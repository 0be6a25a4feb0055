//! The value of a position under perfect play.

use std::cmp::Ordering;
use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{Colour, Rules, Scoring};
use crate::names::named_enum;

named_enum! {
    /// How a game ends, for one side. Ordered from worst to best.
    #[derive(PartialOrd, Ord)]
    Outcome for "outcome" {
        /// The other side wins.
        Loss = "loss",
        /// Play goes on for ever.
        Draw = "draw",
        /// This side wins.
        Win = "win",
    }
}

/// The result of perfect play from a position, for the side to move.
///
/// Values sort from worst to best for that side. A winner wants the most points and then the fewest
/// plies, and a loser wants the reverse. Do not infer the outcome from whether the plies are odd:
/// under some rules a side's own move ends the game in its opponent's favour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    outcome: Outcome,
    points: Option<u8>,
    plies: u16,
}

impl Value {
    /// Neither side can force a win.
    pub const DRAW: Value = Value { outcome: Outcome::Draw, points: None, plies: 0 };

    pub(crate) const fn win(plies: u16, points: Option<u8>) -> Value {
        Value { outcome: Outcome::Win, points, plies }
    }

    pub(crate) const fn loss(plies: u16, points: Option<u8>) -> Value {
        Value { outcome: Outcome::Loss, points, plies }
    }

    /// Win, draw or loss.
    pub const fn outcome(self) -> Outcome {
        self.outcome
    }

    /// The number of turns to the end of the game, counting both sides' turns. `None` in a draw.
    pub fn plies(self) -> Option<u16> {
        (self.outcome != Outcome::Draw).then_some(self.plies)
    }

    /// The points that the winner takes. `None` in a draw, and without scoring.
    pub const fn points(self) -> Option<u8> {
        self.points
    }

    /// Who wins, given whose turn it is.
    pub fn winner(self, to_move: Colour) -> Option<Colour> {
        match self.outcome {
            Outcome::Win => Some(to_move),
            Outcome::Draw => None,
            Outcome::Loss => Some(!to_move),
        }
    }

    /// Whether this value has the same outcome and points as `best`. The plies may differ.
    pub(crate) fn keeps(self, best: Value) -> bool {
        (self.outcome, self.points) == (best.outcome, best.points)
    }

    /// The value of a move that leads to a position of this value, for the side that makes the
    /// move.
    #[inline]
    pub(crate) fn one_ply_earlier(self) -> Value {
        let outcome = match self.outcome {
            Outcome::Draw => return self,
            Outcome::Win => Outcome::Loss,
            Outcome::Loss => Outcome::Win,
        };
        Value { outcome, plies: self.plies.saturating_add(1), ..self }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        let for_winner = self.points.cmp(&other.points).then(other.plies.cmp(&self.plies));
        let within = if self.outcome == Outcome::Loss { for_winner.reverse() } else { for_winner };
        self.outcome.cmp(&other.outcome).then(within)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `draw`, `win in 13` or `loss in 4, 2 points`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.outcome.name();
        f.pad(&match (self.plies(), self.points) {
            (None, _) => outcome.to_owned(),
            (Some(plies), None) => format!("{outcome} in {plies}"),
            (Some(plies), Some(1)) => format!("{outcome} in {plies}, 1 point"),
            (Some(plies), Some(points)) => format!("{outcome} in {plies}, {points} points"),
        })
    }
}

/// `{"outcome": "win", "plies": 13, "points": null}`.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Value", 3)?;
        fields.serialize_field("outcome", &self.outcome)?;
        fields.serialize_field("plies", &self.plies())?;
        fields.serialize_field("points", &self.points)?;
        fields.end()
    }
}

/// A value with its winner named, as the JSON of a position or a move gives it.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Evaluation {
    outcome: Outcome,
    winner: Option<Colour>,
    plies: Option<u16>,
    /// Absent without scoring, and null in a scored draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Option<u8>>,
}

impl Evaluation {
    pub(crate) fn new(value: Value, to_move: Colour, rules: &Rules) -> Evaluation {
        let points = (rules.scoring != Scoring::None).then_some(value.points);
        Evaluation {
            outcome: value.outcome,
            winner: value.winner(to_move),
            plies: value.plies(),
            points,
        }
    }
}
