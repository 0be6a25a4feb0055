//! A checked rule set, and what it allows.

use std::fmt;

use super::{
    Board, Cell, DIRECTIONS, Drops, Game, Goals, Movement, RulesBuilder, Scoring, Shape, Stones,
};

/// A complete, consistent rule set. Equal games compare equal, however they were spelled.
///
/// [`Display`](fmt::Display) gives the set's one name, such as `5x5_advanced_no-centre`, which
/// also names its database file. The default is Standard Teeko.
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

    pub(crate) const FILE_EXTENSION: &str = "teeko";

    /// A builder with no option set.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }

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

    /// Each winning shape, with every place on the board where it can stand.
    pub fn winning_shapes(&self) -> Vec<(Shape, Vec<[Cell; 4]>)> {
        let mut shapes: Vec<_> = self.goals.shapes(self.board).map(|s| (s, Vec::new())).collect();
        let after = |cell| self.board.cells() - Stones::before(cell).with(cell);
        for a in self.board.cells() {
            for b in after(a) {
                for cells in after(b).flat_map(|c| after(c).map(move |d| [a, b, c, d])) {
                    let formed = self.goal(cells.into_iter().collect());
                    if let Some((_, places)) = shapes.iter_mut().find(|(s, _)| Some(*s) == formed) {
                        places.push(cells);
                    }
                }
            }
        }
        shapes
    }

    /// The command-line flags that select these rules; empty for Standard Teeko.
    pub fn flags(&self) -> String {
        if self.game == Game::Dao {
            return "--game dao".to_owned();
        }
        let usual = Rules::STANDARD;
        let flags = [
            (self.board != usual.board).then(|| format!("--board {}", self.board.size())),
            (self.goals != usual.goals).then(|| format!("--goals {}", self.goals)),
            (self.drops != usual.drops).then(|| format!("--drops {}", self.drops)),
            self.no_centre.then(|| "--no-centre".to_owned()),
            (self.movement != usual.movement).then(|| format!("--movement {}", self.movement)),
            (self.scoring != usual.scoring).then(|| format!("--scoring {}", self.scoring)),
        ];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Whether a solve takes seconds to minutes and gigabytes, and so must be asked for.
    pub const fn is_large(&self) -> bool {
        self.board.size() > Board::STANDARD.size()
    }

    /// The name of this rule set's database in a store.
    pub(crate) fn file_name(&self) -> String {
        format!("{self}.{}", Rules::FILE_EXTENSION)
    }

    fn in_teeko<T>(&self, option: T) -> Option<T> {
        (self.game == Game::Teeko).then_some(option)
    }

    /// These rules without the options that only the drops feel.
    pub(crate) fn move_phase(&self) -> Rules {
        Rules { drops: Drops::Standard, no_centre: false, ..*self }
    }

    /// The winning shape that `stones` form, if any.
    #[inline]
    pub(crate) fn goal(&self, stones: Stones) -> Option<Shape> {
        Shape::of(stones, self.game == Game::Teeko)
            .filter(|&shape| self.goals.includes(self.board, shape))
    }

    /// In Dao, a corner where a stone of `own` wins by having `enemy` on all three neighbours.
    #[inline]
    pub(crate) fn enclosed_corner(&self, own: Stones, enemy: Stones) -> Option<Cell> {
        if self.game != Game::Dao {
            return None;
        }
        (own & self.board.corners())
            .find(|&corner| enemy.covers(Movement::King.steps(self.board, corner)))
    }

    /// Where the next stone may be dropped.
    #[inline]
    pub(crate) fn drop_targets(&self, occupied: Stones) -> Stones {
        let empty = self.board.cells() - occupied;
        match self.board.centre() {
            Some(centre) if self.no_centre && occupied.is_empty() => empty.without(centre),
            _ => empty,
        }
    }

    /// Where the stone on `from` may move.
    #[inline]
    pub(crate) fn move_targets(&self, from: Cell, occupied: Stones) -> Stones {
        match self.game {
            Game::Teeko => self.movement.steps(self.board, from) - occupied,
            Game::Dao => self.slide_targets(from, occupied),
        }
    }

    fn slide_targets(&self, from: Cell, occupied: Stones) -> Stones {
        let slide = |direction| {
            self.board.ray(from, direction).take_while(|&cell| !occupied.has(cell)).last()
        };
        DIRECTIONS.into_iter().filter_map(slide).collect()
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.game == Game::Dao {
            return f.pad("dao");
        }
        let usual = Rules::STANDARD;
        let goals = self.goals.to_string().replace(',', "+");
        let mut name = format!("{0}x{0}_{goals}", self.board.size());
        let parts = [
            (self.drops != usual.drops).then_some(self.drops.name()),
            self.no_centre.then_some("no-centre"),
            (self.movement != usual.movement).then_some(self.movement.name()),
            (self.scoring != usual.scoring).then_some("scored"),
        ];
        name.extend(parts.into_iter().flatten().flat_map(|part| ["_", part]));
        f.pad(&name)
    }
}
