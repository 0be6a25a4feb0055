//! The groups of JSON fields that several reports share. A released field keeps its name for ever.

use std::fmt::Display;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::wording;
use crate::analysis::RatedMove;
use crate::game::{Colour, Drops, Game, Goals, Move, Movement, Position, Rules, Scoring, Value};

/// Serialises a value as the string that its [`Display`] writes.
#[derive(Clone, Copy, Debug)]
pub(super) struct AsText<T>(pub(super) T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A value, seen from the side to move in some position.
#[derive(Clone, Copy, Debug)]
pub(super) struct ValueFields {
    value: Value,
    to_move: Colour,
    scored: bool,
    /// Whether to add the field `words`, such as `Black wins in 13 plies`.
    pub(super) with_words: bool,
}

impl ValueFields {
    pub(super) fn new(seen_from: &Position, value: Value) -> ValueFields {
        let scored = seen_from.rules().scoring() != Scoring::None;
        ValueFields { value, to_move: seen_from.to_move(), scored, with_words: false }
    }
}

impl Serialize for ValueFields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("outcome", self.value.outcome().name())?;
        fields.serialize_entry("winner", &self.value.winner(self.to_move).map(Colour::name))?;
        fields.serialize_entry("plies", &self.value.plies())?;
        if self.scored {
            fields.serialize_entry("points", &self.value.points())?;
        }
        if self.with_words {
            fields.serialize_entry("words", &wording::value(self.value, self.to_move))?;
        }
        fields.end()
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct MoveFields {
    #[serde(rename = "move")]
    choice: AsText<Move>,
    #[serde(flatten)]
    pub(super) value: ValueFields,
    position: AsText<Position>,
}

impl MoveFields {
    pub(super) fn new(from: &Position, rated: &RatedMove) -> MoveFields {
        let value = ValueFields::new(from, rated.value);
        MoveFields { choice: AsText(rated.choice), value, position: AsText(rated.position) }
    }

    pub(super) fn all(from: &Position, moves: &[RatedMove]) -> Vec<MoveFields> {
        moves.iter().map(|rated| MoveFields::new(from, rated)).collect()
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct PositionFields {
    position: AsText<Position>,
    to_move: &'static str,
    chooser: &'static str,
    #[serde(flatten)]
    pub(super) value: ValueFields,
}

impl PositionFields {
    pub(super) fn new(position: &Position, value: Value) -> PositionFields {
        PositionFields {
            position: AsText(*position),
            to_move: position.to_move().name(),
            chooser: position.chooser().name(),
            value: ValueFields::new(position, value),
        }
    }
}

/// The rule set's name, and a field for each rule option. An option that the game lacks is null.
#[derive(Clone, Debug, Serialize)]
pub(super) struct RuleFields {
    rules: AsText<Rules>,
    game: AsText<Game>,
    board: u8,
    goals: Option<AsText<Goals>>,
    drops: Option<AsText<Drops>>,
    no_centre: bool,
    movement: Option<AsText<Movement>>,
    scoring: AsText<Scoring>,
}

impl RuleFields {
    pub(super) fn new(rules: &Rules) -> RuleFields {
        RuleFields {
            rules: AsText(*rules),
            game: AsText(rules.game()),
            board: rules.board(),
            goals: rules.goals().map(AsText),
            drops: rules.drops().map(AsText),
            no_centre: rules.no_centre(),
            movement: rules.movement().map(AsText),
            scoring: AsText(rules.scoring()),
        }
    }
}
