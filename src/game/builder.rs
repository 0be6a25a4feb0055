//! Checks rule options against each other.

use super::{Board, Drops, Game, Goals, Movement, Rules, RulesError, Scoring};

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
