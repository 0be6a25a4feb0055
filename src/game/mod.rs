//! The game itself: board, rules, positions, moves and values. No I/O.

mod board;
mod builder;
mod error;
mod goals;
mod options;
mod position;
mod record;
mod rules;
mod symmetry;
mod value;

pub(crate) use board::{Board, DIRECTIONS, Stones};
pub use board::{Cell, Colour};
pub use builder::RulesBuilder;
pub(crate) use error::Problem;
pub use error::{InputError, InputErrorKind, RulesError};
pub use goals::{Goals, Shape};
pub use options::{Drops, Game, Movement, Scoring};
pub use position::{Move, Position};
pub(crate) use position::{Side, Status};
pub use record::Record;
pub use rules::Rules;
pub(crate) use symmetry::Symmetry;
pub use value::{Outcome, Value};

/// The stones that each side has.
pub(crate) const STONES_EACH: usize = 4;

/// The stones on the board once the drops are over.
pub(crate) const ALL_STONES: usize = 2 * STONES_EACH;
