//! What can be said with a database: ranked moves, reviews, statistics, samples, puzzles,
//! strategies, a computer player and matches.

mod matches;
mod moves;
mod player;
mod puzzle;
mod review;
mod sample;
mod stats;
mod strategy;

pub use matches::{Ending, Match};
pub use moves::RatedMove;
pub use player::{Level, Player};
pub use review::{Mark, Review, ReviewedPly, Tally};
pub use sample::{Filter, Phase, Samples};
pub use stats::{HistogramRow, MatchResult, Stats};
pub use strategy::{Strategy, StrategyEntry};
