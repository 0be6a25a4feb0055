//! Grades any player against the solved game: on a suite of positions, and then in whole games.

mod contestant;
mod findings;
mod sitting;
mod suite;

use std::fmt;
use std::sync::Arc;

pub use contestant::{Contestant, Lapse, LapseKind};
pub use findings::{GameResult, Grade, GradedGame, Lapses, Mistake, Opponent, SkillScore};
use sitting::Sitting;
pub use suite::Skill;

use crate::database::Database;
use crate::error::Error;
use crate::progress::{Progress, Watch};

/// Sets every [`Contestant`] the same positions and the same opponents.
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
    positions: usize,
    games_each: usize,
    watch: Watch<'a>,
}

impl<'a> Grader<'a> {
    /// The size of the suite, unless another is asked for.
    pub const POSITIONS: usize = 200;
    /// The games as each colour against each opponent, unless another count is asked for.
    pub const GAMES_EACH: usize = 3;
    /// A game that lasts this long is a draw.
    pub const MAX_PLIES: usize = 100;
    /// After this many timeouts running, a contestant is asked no more.
    pub const MAX_SILENCES: usize = 5;

    /// The same seed gives the same suite and the same opponents.
    pub fn new(database: &'a Database, seed: u64) -> Self {
        let (positions, games_each) = (Grader::POSITIONS, Grader::GAMES_EACH);
        Grader { database, seed, positions, games_each, watch: Watch::default() }
    }

    /// The size of the suite. It comes out smaller under rules that have too few positions to set.
    pub fn positions(self, positions: usize) -> Self {
        Grader { positions, ..self }
    }

    /// The games as each colour against each opponent.
    pub fn games_each(self, games_each: usize) -> Self {
        Grader { games_each, ..self }
    }

    /// Calls `listener` after each position and each game.
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Grader { watch: Watch { listener: Some(Arc::new(listener)), ..self.watch }, ..self }
    }

    /// Asks `cancelled` after each move, and ends with [`Error::Cancelled`] once it says so.
    pub fn cancel_when(self, cancelled: impl Fn() -> bool + Send + Sync + 'a) -> Self {
        Grader { watch: Watch { cancelled: Some(Arc::new(cancelled)), ..self.watch }, ..self }
    }

    /// Grades one contestant. Its failures are part of the grade, not errors.
    pub fn grade(&self, contestant: &mut dyn Contestant) -> Result<Grade, Error> {
        let suite = suite::draw(self.database, self.positions, self.seed, &self.watch)?;
        let grade = Sitting::new(self, contestant).sit(&suite)?;
        self.database.check_unchanged().map(|()| grade)
    }
}

impl fmt::Debug for Grader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grader").field("seed", &self.seed).finish_non_exhaustive()
    }
}
