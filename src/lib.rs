//! Solves John Scarne's Teeko, its variants and Dao, proves the solution, and answers any position.
//!
//! [`Rules`] name a game. A [`Solver`] turns them into a [`Database`], in memory, in a file or in a
//! [`Store`]. The database gives the [`Value`] of any [`Position`], ranks moves, reviews a
//! [`Record`] and draws samples. A [`Verifier`] proves it, and a [`Grader`] tests other players
//! against it. A [`Reader`] takes other notations. [`api`] has the answers and the words
//! that every front end shares.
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
pub mod api;
mod database;
mod error;
mod game;
mod index;
mod legend;
mod lookahead;
mod notation;
mod platform;
mod progress;
mod proof;
mod solve;

pub use analysis::{
    Contestant, Ending, Filter, GameResult, Grade, GradedGame, Grader, HistogramRow, Lapse,
    LapseKind, Lapses, Level, Mark, Match, MatchResult, Mistake, Opponent, Phase, Player,
    RatedMove, Review, ReviewedPly, Samples, Skill, SkillScore, Stats, Strategy, StrategyEntry,
    Tally,
};
pub use database::{Catalog, Database, Encoding, Requirements, Solved, Solver, Store};
pub use error::{Dialect, Error, Explanation};
pub use game::{
    Cell, Colour, Drawing, Drops, Game, Goals, InputError, InputErrorKind, Move, Movement,
    Notation, Outcome, Position, Record, Rules, RulesBuilder, RulesError, Scoring, Shape, Value,
};
pub use index::Index;
pub use notation::{Doubt, Marks, Reader};
pub use progress::{Progress, Stage};
pub use proof::{Fault, Proof, Verifier};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
