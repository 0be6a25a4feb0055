//! The game itself: board, rules, positions, moves and values. No I/O.

mod board;
mod builder;
mod goals;
mod input_error;
mod name;
mod options;
mod play;
mod position;
mod record;
mod rules;
mod rules_error;
mod symmetry;
mod value;

pub(crate) use board::{Board, DIRECTIONS, Stones};
pub use board::{Cell, Colour};
pub use builder::RulesBuilder;
pub(crate) use builder::switch;
pub use goals::{Goals, Shape};
pub(crate) use input_error::Problem;
pub use input_error::{InputError, InputErrorKind};
pub use options::{Drops, Game, Movement, Scoring};
pub use position::{Move, Position};
pub(crate) use position::{Side, Status};
pub use record::Record;
pub use rules::Rules;
pub use rules_error::RulesError;
pub(crate) use symmetry::Symmetry;
pub use value::{Outcome, Value};

/// The stones that each side has.
pub(crate) const STONES_EACH: usize = 4;

/// The stones on the board once the drops are over.
pub(crate) const ALL_STONES: usize = 2 * STONES_EACH;
