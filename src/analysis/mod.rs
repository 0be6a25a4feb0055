//! What can be said with a database: ranked moves, reviews, statistics, samples and a player.

mod moves;
mod player;
mod review;
mod sample;
mod stats;

pub use moves::RatedMove;
pub use player::{Level, Player};
pub use review::{Mark, Review, ReviewedPly, Tally};
pub use sample::{Filter, Phase, Samples};
pub use stats::{HistogramRow, MatchResult, Stats};
