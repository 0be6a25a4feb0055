//! A solver for Teeko.

mod game;
mod index;

pub use game::{
    Cell, Colour, Drops, Game, Goals, InputError, InputErrorKind, Move, Movement, Outcome,
    Position, Record, Rules, RulesBuilder, RulesError, Scoring, Shape, Value,
};
pub use index::Index;
