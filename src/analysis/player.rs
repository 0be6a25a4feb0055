//! A computer opponent.

use super::RatedMove;
use super::moves::for_chooser;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Position, Value};
use crate::names::named_enum;

named_enum! {
    /// How well a [`Player`] plays. Below `Perfect`, the player treats any win or loss that is too far
    /// ahead to see as a draw.
    #[non_exhaustive]
    Level for "level" {
        /// Sees only its own winning move.
        Beginner = "beginner",
        /// Sees 3 plies ahead, so it blocks a direct threat.
        Easy = "easy",
        /// Sees 5 plies ahead.
        Medium = "medium",
        /// Sees 9 plies ahead.
        Hard = "hard",
        /// Always plays a best move. Among drawing moves, it picks one that leaves the opponent the
        /// most ways to lose.
        Perfect = "perfect",
    }
}

impl Level {
    /// The value as a player of this level sees it.
    fn sees(self, value: Value) -> Value {
        let horizon = match self {
            Level::Beginner => 1,
            Level::Easy => 3,
            Level::Medium => 5,
            Level::Hard => 9,
            Level::Perfect => u16::MAX,
        };
        if value.plies() <= Some(horizon) { value } else { Value::DRAW }
    }
}

/// Chooses moves at a level. The same seed and positions give the same moves.
#[derive(Clone, Debug)]
pub struct Player {
    level: Level,
    random: fastrand::Rng,
}

impl Player {
    /// A player that breaks ties by `seed`.
    pub fn new(level: Level, seed: u64) -> Player {
        Player { level, random: fastrand::Rng::with_seed(seed) }
    }

    /// A move for the position's [chooser](Position::chooser). `None` in a finished game.
    pub fn choose(
        &mut self,
        database: &Database,
        position: &Position,
    ) -> Result<Option<RatedMove>, Error> {
        let mut moves = database.moves(position)?;
        let compare = for_chooser(position);
        let level = self.level;
        let best = moves.iter().map(|rated| level.sees(rated.value)).max_by(|&a, &b| compare(a, b));
        moves.retain(|rated| Some(level.sees(rated.value)) == best);
        if level == Level::Perfect && best == Some(Value::DRAW) {
            let counts = moves.iter().map(|rated| traps(database, rated));
            let counts = counts.collect::<Result<Vec<_>, _>>()?;
            let most = counts.iter().max();
            let mut counts = counts.iter();
            moves.retain(|_| counts.next() == most);
        }
        Ok(self.random.choice(moves))
    }
}

/// How many losing replies the opponent has after a drawing move. In some drop variants a player
/// chooses twice in a row. The count is then the highest that its second choice can reach.
fn traps(database: &Database, drawing: &RatedMove) -> Result<u8, Error> {
    if let Some(losing) = drawing.losing_replies() {
        return Ok(losing);
    }
    let second = database.best_move(&drawing.position)?;
    Ok(second.and_then(|second| second.losing_replies()).unwrap_or(0))
}
