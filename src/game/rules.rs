//! A checked rule set.

use super::{Board, Drops, Game, Goals, Movement, Scoring};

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
    pub const STANDARD: Rules = Rules {
        game: Game::Teeko,
        board: Board::STANDARD,
        goals: Goals::STANDARD,
        drops: Drops::Standard,
        no_centre: false,
        movement: Movement::King,
        scoring: Scoring::None,
    };

    /// Advanced Teeko: a 5×5 board with 58 goals.
    pub const ADVANCED: Rules = Rules { goals: Goals::ADVANCED, ..Rules::STANDARD };

    /// Dao.
    pub const DAO: Rules =
        Rules { game: Game::Dao, board: Board::SMALLEST, goals: Goals::DAO, ..Rules::STANDARD };

    /// Teeko or Dao.
    pub const fn game(&self) -> Game {
        self.game
    }

    /// The number of cells along a side of the board.
    pub const fn board(&self) -> u8 {
        self.board.size()
    }

    /// The goals. `None` in Dao, which has its own.
    pub fn goals(&self) -> Option<Goals> {
        self.in_teeko(self.goals)
    }

    /// Who chooses the drops. `None` in Dao, which has none.
    pub fn drops(&self) -> Option<Drops> {
        self.in_teeko(self.drops)
    }

    /// Whether Black's first stone is barred from the centre.
    pub const fn no_centre(&self) -> bool {
        self.no_centre
    }

    /// How stones move. `None` in Dao, where they slide.
    pub fn movement(&self) -> Option<Movement> {
        self.in_teeko(self.movement)
    }

    /// Whether wins are scored.
    pub const fn scoring(&self) -> Scoring {
        self.scoring
    }

    fn in_teeko<T>(&self, option: T) -> Option<T> {
        (self.game == Game::Teeko).then_some(option)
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
