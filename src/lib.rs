//! Solves John Scarne's Teeko, its variants, Dao and Neutreeko, proves the solution, and answers any position.
//!
//! [`Rules`] name a game. A [`Solver`] turns the rules into a [`Database`], which gives the
//! [`Value`] of any [`Position`] and of each [`Move`].
//!
//! ```
//! use teeko::database::Store;
//! use teeko::{Position, Rules, Solver};
//!
//! # let folder = tempfile::tempdir()?;
//! // Solved the first time, and memory-mapped from then on.
//! let database = Solver::new().open_or_solve(&Store::new(folder.path()), &Rules::STANDARD)?;
//! let position = Position::parse(&Rules::STANDARD, "...../.rb.r/..b../.bb../.r.r. r")?;
//! assert_eq!(database.value(&position)?.to_string(), "loss in 2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Is for |
//! |---|---|
//! | [`game`] | Rules, positions, moves, values and the record of a game |
//! | [`notation`] | Reading positions and games as other people and programs write them |
//! | [`database`] | Solving, storing and opening databases |
//! | [`analysis`] | Ranked moves, reviews, statistics, samples, strategies and a computer player |
//! | [`proof`] | Proving every entry of a database |
//! | [`grading`] | Testing another player against perfect play |
//! | [`api`] | The routes of the HTTP API, for a server of your own |
//! | [`error`], [`progress`] | What can go wrong, and how far a long job has come |
//!
//! The default features, `cli` and `serve`, only build the `teeko` command. A program that uses the
//! library can turn them off with `default-features = false`.

pub mod analysis;
pub mod api;
pub mod database;
pub mod error;
pub mod game;
pub mod grading;
pub mod notation;
pub mod progress;
pub mod proof;

// What only the command, the Python package and the site need.
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod wording;

mod index;
mod legend;
mod lookahead;
mod names;
mod parallel;
mod platform;
mod solve;

pub use database::{Database, Solver};
pub use error::Error;
pub use game::{Move, Position, Rules, Value};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
