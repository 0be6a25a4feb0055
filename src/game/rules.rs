//! A checked rule set.

use super::{Board, Description, Drops, Game, Goals, Motion, Movement, Scoring, Start};

/// A complete, consistent rule set. Equal games compare equal, however they were spelled.
///
/// [`Display`](std::fmt::Display) gives the canonical name, such as `5x5_advanced_no-centre`, which
/// also names the database file. `parse` reads that name back. The default is Standard Teeko.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) game: Game,
    pub(crate) board: Board,
    pub(crate) goals: Goals,
    pub(crate) drops: Drops,
    pub(crate) no_centre: bool,
    pub(crate) movement: Movement,
    pub(crate) scoring: Scoring,
}

impl Rules {
    /// Standard Teeko: a 5×5 board with 44 goals.
    pub const STANDARD: Rules = Rules::of(Game::Teeko);

    /// Advanced Teeko: a 5×5 board with 58 goals.
    pub const ADVANCED: Rules = Rules { goals: Goals::ADVANCED, ..Rules::STANDARD };

    /// Dao.
    pub const DAO: Rules = Rules::of(Game::Dao);

    /// Neutreeko.
    pub const NEUTREEKO: Rules = Rules::of(Game::Neutreeko);

    /// A game with no option set.
    pub(crate) const fn of(game: Game) -> Rules {
        let description = game.description();
        Rules {
            game,
            board: description.board,
            goals: description.goals,
            drops: Drops::Standard,
            no_centre: false,
            movement: match description.motion {
                Motion::Steps(movement) => movement,
                // A slide begins with a king's step, so the same stones can block both.
                Motion::Slides => Movement::King,
            },
            scoring: Scoring::None,
        }
    }

    /// Which game is played.
    pub const fn game(&self) -> Game {
        self.game
    }

    /// The number of cells along a side of the board.
    pub const fn board(&self) -> u8 {
        self.board.size()
    }

    /// The stones that each side has.
    #[inline(always)]
    pub const fn stones_each(&self) -> usize {
        self.description().stones_each
    }

    /// The goals. `None` in a game with fixed rules, such as Dao, which has its own.
    pub fn goals(&self) -> Option<Goals> {
        self.as_option(self.goals)
    }

    /// Who chooses the drops. `None` in a game with fixed rules.
    pub fn drops(&self) -> Option<Drops> {
        self.as_option(self.drops)
    }

    /// Whether Black's first stone is barred from the centre.
    pub const fn no_centre(&self) -> bool {
        self.no_centre
    }

    /// How stones move. `None` in a game with fixed rules.
    pub fn movement(&self) -> Option<Movement> {
        self.as_option(self.movement)
    }

    /// Whether wins are scored.
    pub const fn scoring(&self) -> Scoring {
        self.scoring
    }

    fn as_option<T>(&self, value: T) -> Option<T> {
        (!self.are_fixed()).then_some(value)
    }

    #[inline(always)]
    pub(crate) const fn description(&self) -> &'static Description {
        self.game.description()
    }

    /// Whether the game takes no rule options.
    pub(crate) const fn are_fixed(&self) -> bool {
        self.description().fixed.is_some()
    }

    /// The stones on the board in the move phase.
    #[inline(always)]
    pub(crate) const fn all_stones(&self) -> usize {
        2 * self.stones_each()
    }

    #[inline(always)]
    pub(crate) const fn has_drops(&self) -> bool {
        matches!(self.description().start, Start::Drops)
    }

    #[inline(always)]
    pub(crate) const fn motion(&self) -> Motion {
        match self.description().motion {
            Motion::Steps(_) => Motion::Steps(self.movement),
            Motion::Slides => Motion::Slides,
        }
    }

    /// These rules without the options that affect only the drop phase.
    pub(crate) fn move_phase(&self) -> Rules {
        Rules { drops: Drops::Standard, no_centre: false, ..*self }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}
