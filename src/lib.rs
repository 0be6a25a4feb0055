//! Solves John Scarne's Teeko, its variants and Dao, proves the solution, and answers any position.
//!
//! [`Rules`] name a game. A [`Solver`] turns them into a [`Database`], in memory, in a file or in a
//! [`Store`]. The database gives the [`Value`] of any [`Position`], ranks moves, reviews a
//! [`Record`] and draws samples. A [`Verifier`] proves it.
//!
//! ```
//! use teeko::{Position, Rules, Solver, Store};
//!
//! # let folder = tempfile::tempdir()?;
//! // Solved the first time, and memory-mapped from then on.
//! let database = Solver::new().open_or_solve(&Store::new(folder.path()), &Rules::STANDARD)?;
//! let position = Position::parse(&Rules::STANDARD, "...../.rb.r/..b../.bb../.r.r. r")?;
//! assert_eq!(database.value(&position)?.to_string(), "loss in 2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default features, `cli` and `serve`, only build the `teeko` command. A program that uses the
//! library can turn them off with `default-features = false`.

mod analysis;
mod buffer;
mod database;
mod error;
mod game;
mod index;
mod legend;
mod lookahead;
mod notation;
mod progress;
mod resources;
mod solve;
mod solver;
mod verify;

pub use analysis::{
    Filter, HistogramRow, Level, Mark, MatchResult, Phase, Player, RatedMove, Review, ReviewedPly,
    Samples, Stats, Tally,
};
pub use database::{Database, Encoding, Store};
pub use error::Error;
pub use game::{
    Cell, Colour, Drops, Game, Goals, InputError, InputErrorKind, Move, Movement, Outcome,
    Position, Record, Rules, RulesBuilder, RulesError, Scoring, Shape, Value,
};
pub use index::Index;
pub use progress::{Progress, Stage};
pub use resources::Requirements;
pub use solver::{Solved, Solver};
pub use verify::{Fault, Proof, Verifier};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
