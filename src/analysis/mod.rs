//! Questions that a [`Database`](crate::Database) can answer beyond the value of one position.
//!
//! | To get | Use |
//! |---|---|
//! | Every move with its value, or best play to the end | [`moves`](crate::Database::moves), [`main_line`](crate::Database::main_line) |
//! | A grade for each move of a game | [`review`](crate::Database::review) |
//! | Counts of wins, draws and losses | [`stats`](crate::Database::stats) |
//! | The count of positions that can arise in play | [`ReachableSearch`] |
//! | Random positions, or a puzzle | [`sample`](crate::Database::sample), [`puzzle`](crate::Database::puzzle) |
//! | The winning reply to every defence | [`strategy`](crate::Database::strategy) |
//! | A computer opponent, and games against it | [`Player`], [`Match`] |

mod matches;
mod moves;
mod player;
mod puzzle;
mod reachable;
mod review;
mod sample;
mod stats;
mod strategy;

pub use matches::{Ending, Match};
pub use moves::RatedMove;
pub use player::{Level, Player};
pub use reachable::{Reachable, ReachableSearch};
pub use review::{Mark, Review, ReviewedPly, Tally};
pub use sample::{Filter, Phase, Samples};
pub use stats::{HistogramRow, MatchResult, Stats};
pub use strategy::{Strategy, StrategyEntry};
