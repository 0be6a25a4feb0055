//! The game itself: its rules, positions, moves and values. Nothing here needs a database.
//!
//! [`Rules`] choose a variant, and a [`RulesBuilder`] checks that their options fit together. A
//! [`Position`] is a legal placement of stones with a side to move, and it knows its rules. A
//! [`Record`] is a game played so far. A [`Value`] is the result of perfect play, counted in plies:
//! a ply is one turn by one side.
//!
//! ```
//! use teeko::{Position, Rules};
//!
//! let start = Position::start(&Rules::STANDARD);
//! assert_eq!(start.moves().count(), 25);
//! ```

mod board;
mod builder;
mod description;
mod drawing;
mod goals;
mod movegen;
mod numbers;
mod options;
mod position;
mod record;
mod rules;
mod shape;
mod status;
mod symmetry;
mod value;

pub(crate) use board::{Board, DIRECTIONS, MOST_STONES, MOST_STONES_EACH, Stones};
pub use board::{Cell, Colour};
pub use builder::RulesBuilder;
pub(crate) use builder::switch;
pub(crate) use description::{Description, Motion, Start};
pub use drawing::Drawing;
pub(crate) use drawing::Pattern;
pub use goals::Goals;
pub use options::{Drops, Game, Movement, Scoring};
pub(crate) use position::illegal;
pub use position::{Move, Position};
pub use record::Record;
pub use rules::Rules;
pub use shape::Shape;
pub(crate) use status::{GoalMatch, Side, Status};
pub(crate) use symmetry::Symmetry;
pub(crate) use value::Evaluation;
pub use value::{Outcome, Value};
