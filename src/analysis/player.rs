//! A computer opponent.

use super::RatedMove;
use super::moves::for_chooser;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Colour, Position, Value};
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
            let traps = |rated: &RatedMove| traps(database, &rated.position, position.chooser());
            let counts = moves.iter().map(traps).collect::<Result<Vec<_>, _>>()?;
            let most = counts.iter().max();
            let mut counts = counts.iter();
            moves.retain(|_| counts.next() == most);
        }
        Ok(self.random.choice(moves))
    }
}

/// How many losing moves the opponent has at its next choice, from a drawn position. In some drop
/// variants `player` chooses twice in a row. The count is then the highest that `player` can reach
/// with a drawing move.
fn traps(database: &Database, position: &Position, player: Colour) -> Result<usize, Error> {
    let (drawing, losing): (Vec<_>, Vec<_>) =
        database.moves(position)?.into_iter().partition(|rated| rated.value == Value::DRAW);
    if position.chooser() != player {
        return Ok(losing.len());
    }
    let mut most = 0;
    for rated in drawing {
        most = most.max(traps(database, &rated.position, player)?);
    }
    Ok(most)
}
