//! A checked rule set, and the builder that checks it.

use std::fmt;

use super::{
    Board, Cell, DIRECTIONS, Drops, Game, Goals, Movement, RulesError, Scoring, Shape, Stones,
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

/// Rule options that have not been checked against each other. What is left unset takes its default.
///
/// ```
/// use teeko::{Drops, Goals, Rules};
///
/// let rules = Rules::builder().goals(Goals::ADVANCED).drops(Drops::Alternate).build()?;
/// assert_eq!(rules.to_string(), "5x5_advanced_alternate");
/// assert!(Rules::builder().board(6).no_centre(true).build().is_err());
/// # Ok::<(), teeko::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct RulesBuilder {
    game: Option<Game>,
    board: Option<u32>,
    goals: Option<Goals>,
    drops: Option<Drops>,
    no_centre: Option<bool>,
    movement: Option<Movement>,
    scoring: Option<Scoring>,
}

impl RulesBuilder {
    /// Sets the game.
    pub fn game(self, game: Game) -> Self {
        Self { game: Some(game), ..self }
    }

    /// Sets the number of cells along a side, from 4 to 7.
    pub fn board(self, size: u32) -> Self {
        Self { board: Some(size), ..self }
    }

    /// Sets the winning shapes.
    pub fn goals(self, goals: Goals) -> Self {
        Self { goals: Some(goals), ..self }
    }

    /// Sets who chooses each drop.
    pub fn drops(self, drops: Drops) -> Self {
        Self { drops: Some(drops), ..self }
    }

    /// Sets whether Black's first stone is barred from the centre.
    pub fn no_centre(self, barred: bool) -> Self {
        Self { no_centre: Some(barred), ..self }
    }

    /// Sets how stones move.
    pub fn movement(self, movement: Movement) -> Self {
        Self { movement: Some(movement), ..self }
    }

    /// Sets the scoring. Tournament scoring implies advanced goals.
    pub fn scoring(self, scoring: Scoring) -> Self {
        Self { scoring: Some(scoring), ..self }
    }

    /// The rules, or the reason why these options make no sense together.
    pub fn build(self) -> Result<Rules, RulesError> {
        let board = self.board.map(Board::new).transpose()?;
        let no_centre = self.no_centre.unwrap_or_default();
        let scoring = self.scoring.unwrap_or_default();
        let scored = scoring != Scoring::None;
        if self.game == Some(Game::Dao) {
            refuse_any([
                (
                    board.is_some_and(|b| b != Rules::DAO.board),
                    "Dao is played on 4×4: leave out --board",
                ),
                (self.goals.is_some(), "Dao has its own goals: leave out --goals"),
                (self.drops.is_some(), "Dao has no drops: leave out --drops"),
                (no_centre, "Dao has no drops: leave out --no-centre"),
                (self.movement.is_some(), "stones in Dao always slide: leave out --movement"),
                (scored, "Dao has no points: leave out --scoring"),
            ])?;
            return Ok(Rules::DAO);
        }
        let board = board.unwrap_or(Board::STANDARD);
        let goals = self.goals.unwrap_or(if scored { Goals::ADVANCED } else { Goals::STANDARD });
        let goals = goals.on(board)?;
        let movement = self.movement.unwrap_or_default();
        refuse_any([
            (
                no_centre && board.centre().is_none(),
                "an even board has no centre cell: leave out --no-centre, or use --board 5 or 7",
            ),
            (
                scored && board != Board::STANDARD,
                "tournament scoring is defined for the 5×5 board: leave out --board or --scoring",
            ),
            (
                scored && goals != Goals::ADVANCED,
                "tournament scoring prices the advanced goals: leave out --goals or --scoring",
            ),
            (
                scored && movement != Movement::King,
                "tournament scoring has no points for blocking the other side: \
                 leave out --movement or --scoring",
            ),
        ])?;
        let drops = self.drops.unwrap_or_default();
        Ok(Rules { game: Game::Teeko, board, goals, drops, no_centre, movement, scoring })
    }

    /// Checks that no option set here contradicts `rules`, such as those of a database file.
    pub fn agrees_with(self, rules: &Rules) -> Result<(), RulesError> {
        let goals = self.goals.map(|goals| goals.on(rules.board).ok());
        let contradicted = [
            ("game", self.game.is_some_and(|game| game != rules.game)),
            ("board", self.board.is_some_and(|size| size != u32::from(rules.board()))),
            ("goals", goals.is_some_and(|goals| goals.is_none() || goals != rules.goals())),
            ("drops", self.drops.is_some() && self.drops != rules.drops()),
            ("no-centre", self.no_centre.is_some_and(|barred| barred != rules.no_centre)),
            ("movement", self.movement.is_some() && self.movement != rules.movement()),
            ("scoring", self.scoring.is_some_and(|scoring| scoring != rules.scoring)),
        ];
        match contradicted.into_iter().find(|&(_, differs)| differs) {
            Some((flag, _)) => Err(RulesError::Contradiction { flag, rules: *rules }),
            None => Ok(()),
        }
    }
}

fn refuse_any<const N: usize>(conflicts: [(bool, &'static str); N]) -> Result<(), RulesError> {
    match conflicts.into_iter().find(|&(applies, _)| applies) {
        Some((_, reason)) => Err(RulesError::Conflict { reason }),
        None => Ok(()),
    }
}
