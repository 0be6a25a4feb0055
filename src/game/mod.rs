//! The game itself: board, rules, positions, moves and values. No I/O.

mod board;
mod builder;
mod drawing;
mod goals;
mod goals_text;
mod input_error;
mod name;
mod numbers;
pub(crate) mod options;
mod play;
mod position;
mod record;
mod rules;
mod rules_error;
mod shape;
mod status;
mod symmetry;
mod value;

pub(crate) use board::{Board, DIRECTIONS, Stones};
pub use board::{Cell, Colour};
pub use builder::RulesBuilder;
pub(crate) use builder::switch;
pub use drawing::Drawing;
pub(crate) use drawing::Figure;
pub use goals::Goals;
pub(crate) use goals::MOST_DRAWINGS;
pub(crate) use input_error::Problem;
pub use input_error::{InputError, InputErrorKind};
pub(crate) use options::Notation;
pub use options::{Drops, Game, Movement, Scoring};
pub(crate) use play::Form;
pub use position::{Move, Position};
pub use record::Record;
pub use rules::Rules;
pub use rules_error::RulesError;
pub use shape::Shape;
pub(crate) use status::{Side, Status};
pub(crate) use symmetry::Symmetry;
pub use value::{Outcome, Value};

/// The stones that each side has.
pub(crate) const STONES_EACH: usize = 4;

/// The stones on the board once the drops are over.
pub(crate) const ALL_STONES: usize = 2 * STONES_EACH;
