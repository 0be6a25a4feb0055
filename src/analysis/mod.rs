//! Questions that a [`Database`](crate::Database) can answer beyond the value of one position.
//!
//! | To get | Use |
//! |---|---|
//! | Every move with its value, or best play to the end | [`moves`](crate::Database::moves), [`main_line`](crate::Database::main_line) |
//! | A grade for each move of a game | [`review`](crate::Database::review) |
//! | Counts of wins, draws and losses | [`stats`](crate::Database::stats) |
//! | The count of positions that can arise in play | [`ReachableSearch`] |
//! | Random positions, or a puzzle | [`sample`](crate::Database::sample), [`puzzle`](crate::Database::puzzle), [`draw_puzzle`](crate::Database::draw_puzzle) |
//! | Every position, up to symmetry | [`positions`](crate::Database::positions) |
//! | The winning reply to every defence | [`strategy`](crate::Database::strategy) |
//! | Drops that hold a draw against every reply | [`book`](crate::Database::book) |
//! | A computer opponent | [`Player`] |
//!
//! Each answer serialises to the JSON that the command prints for it.
//!
//! ```
//! use teeko::analysis::{Filter, Level, Player};
//! use teeko::game::Outcome;
//! use teeko::notation::Reader;
//! use teeko::{Rules, Solver};
//!
//! let database = Solver::new().solve(&Rules::STANDARD)?;
//!
//! let game = Reader::default().game(&Rules::STANDARD, None, None, "c3 a1 b3")?;
//! assert_eq!(database.review(&game)?.turning_point, Some(2));
//! assert_eq!(database.strategy(&game.position())?.winner.name(), "black");
//! assert_eq!(database.stats()?.longest[0].value.to_string(), "win in 39");
//!
//! let wins_in_five = Filter::default().outcome(Outcome::Win).plies(5..=5);
//! for position in database.sample(&wins_in_five, 1)?.take(3) {
//!     let chosen = Player::new(Level::Medium, 1).choose(&database, &position?)?;
//!     assert_eq!(chosen.unwrap().value.to_string(), "win in 5");
//! }
//! # Ok::<(), teeko::Error>(())
//! ```

mod book;
mod filter;
mod matches;
mod moves;
mod player;
mod positions;
mod puzzle;
mod reachable;
mod review;
mod sample;
mod stats;
mod strategy;

pub use book::{Book, BookEntry};
pub use filter::{Filter, Phase};
#[doc(hidden)]
pub use matches::{Ending, Match};
pub use moves::{RatedMove, RatedPosition, Replies};
pub use player::{Level, Player};
pub use positions::{Positions, WeightedPosition};
pub use reachable::{Reachable, ReachableSearch};
pub use review::{Mark, Review, ReviewedPly, Tally};
pub use sample::Samples;
pub use stats::{HistogramRow, MatchResult, Stats};
pub use strategy::{Strategy, StrategyEntry};
