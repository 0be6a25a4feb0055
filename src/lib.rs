//! A solver for Teeko.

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
