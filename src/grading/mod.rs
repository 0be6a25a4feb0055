//! Measures how well another player, such as a student's program, plays against the solved game.
//!
//! The player is a [`Contestant`]. A [`Grader`] first asks it for a move in each position of a
//! *suite*, where every position tests one [`Skill`]. A move is right if it *keeps the value*: it
//! leads to the same outcome and points as a best move, however slowly. The contestant then plays
//! whole games against a random and a perfect [`Opponent`].
//!
//! A failure to give a legal move is a [`Lapse`]. The [`Grade`] holds the scores, mistakes, lapses
//! and games.

mod contestant;
mod edges;
mod findings;
mod run;
mod suite;

use std::fmt;
use std::sync::Arc;

pub use contestant::{Contestant, Lapse, LapseKind};
pub use findings::{GameResult, Grade, GradedGame, Lapses, Mistake, Opponent, SkillScore};
pub use suite::Skill;

use crate::database::Database;
use crate::game::Position;
use crate::progress::{Progress, Watch};

/// Grades contestants. Every [`Contestant`] gets the same positions and the same opponents.
///
/// ```
/// use teeko::grading::{Grader, Lapse, LapseKind};
/// use teeko::{Position, Rules, Solver};
///
/// let database = Solver::new().solve(&Rules::DAO)?;
/// let mut first_move = |position: &Position| {
///     position.moves().next().ok_or_else(|| Lapse::new(LapseKind::Nonsense, "no move"))
/// };
/// let grade = Grader::new(&database, 1).grade(&mut first_move)?;
/// assert!(grade.kept() < grade.positions() / 2);
/// # Ok::<(), teeko::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Grader<'a> {
    database: &'a Database,
    seed: u64,
    suite: Suite,
    games_each: usize,
    watch: Watch<'a>,
}

#[derive(Clone)]
enum Suite {
    Generated { size: usize },
    Given(Arc<[Position]>),
}

impl<'a> Grader<'a> {
    /// The default size of the suite.
    pub const POSITIONS: usize = 200;
    /// The default number of games as each colour against each opponent.
    pub const GAMES_EACH: usize = 3;
    /// A game that lasts this long is a draw.
    pub const MAX_PLIES: usize = 100;
    /// After this many timeouts in a row, the grader stops asking a contestant.
    pub const MAX_SILENCES: usize = 5;

    /// The same seed gives the same suite and the same opponents.
    pub fn new(database: &'a Database, seed: u64) -> Self {
        Grader {
            database,
            seed,
            suite: Suite::Generated { size: Grader::POSITIONS },
            games_each: Grader::GAMES_EACH,
            watch: Watch::default(),
        }
    }

    /// Sets the size of the suite. The suite is smaller if the rules have too few suitable
    /// positions.
    pub fn positions(self, positions: usize) -> Self {
        Grader { suite: Suite::Generated { size: positions }, ..self }
    }

    /// Asks these positions, in this order, instead of a generated suite. Grading fails if there
    /// are none, or if one is a finished game or has other rules than the database.
    pub fn suite(self, positions: impl IntoIterator<Item = Position>) -> Self {
        Grader { suite: Suite::Given(positions.into_iter().collect()), ..self }
    }

    /// Sets the number of games as each colour against each opponent.
    pub fn games_each(self, games_each: usize) -> Self {
        Grader { games_each, ..self }
    }

    /// Calls `listener` after each position and each game.
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Grader { watch: Watch { listener: Some(Arc::new(listener)), ..self.watch }, ..self }
    }

    /// Calls `cancelled` after each move. Once that returns `true`, grading fails with
    /// [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn cancel_when(self, cancelled: impl Fn() -> bool + Send + Sync + 'a) -> Self {
        Grader { watch: Watch { cancelled: Some(Arc::new(cancelled)), ..self.watch }, ..self }
    }
}

impl fmt::Debug for Grader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grader").field("seed", &self.seed).finish_non_exhaustive()
    }
}
