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

mod actions;
mod arrays;
mod board;
mod builder;
mod description;
mod drawing;
mod goal_match;
mod goals;
mod goals_canonical;
mod goals_text;
mod input_error;
mod movegen;
mod name;
pub(crate) mod options;
mod options_text;
mod position;
mod record;
mod rules;
mod rules_error;
mod shape;
mod status;
mod symmetry;
mod symmetry_id;
mod value;

pub(crate) use board::{Board, DIRECTIONS, MOST_STONES, MOST_STONES_EACH, Stones};
pub use board::{Cell, Colour};
pub use builder::RulesBuilder;
pub(crate) use description::{Description, Motion, Start};
pub use drawing::Drawing;
pub(crate) use drawing::Pattern;
pub(crate) use goal_match::GoalMatch;
pub use goals::Goals;
pub(crate) use goals::MOST_DRAWINGS;
pub(crate) use input_error::{Expected, Problem, spelled};
pub use input_error::{InputError, InputErrorKind};
pub(crate) use options::Notation;
pub use options::{Drops, Game, Movement, Scoring};
pub(crate) use options_text::switch;
pub use position::{Move, Position};
pub use record::Record;
pub use rules::Rules;
pub use rules_error::RulesError;
pub use shape::Shape;
pub(crate) use status::{Side, Status};
pub(crate) use symmetry::Symmetry;
pub use value::{Outcome, Value};
