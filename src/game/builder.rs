//! Checks rule options against each other.

use super::{Board, Drops, Game, Goals, Movement, Rules, RulesError, Scoring};

/// Rule options that have not been checked against each other. What is left unset takes its default.
///
/// ```
/// use teeko::game::{Drops, Goals};
/// use teeko::Rules;
///
/// let rules = Rules::builder().goals(Goals::ADVANCED).drops(Drops::Alternate).build()?;
/// assert_eq!(rules.to_string(), "5x5_advanced_alternate");
/// assert!(Rules::builder().board(6).no_centre(true).build().is_err());
/// # Ok::<(), teeko::game::RulesError>(())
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
    /// The names that [`RulesBuilder::option`] takes.
    pub(crate) const OPTIONS: &[&str] =
        &["goals", "drops", "no-centre", "movement", "board", "scoring", "game"];

    /// Sets an option from its name and its text, such as `board` and `6`.
    pub fn option(self, name: &str, text: &str) -> Result<Self, RulesError> {
        Ok(match name {
            "goals" => self.goals(text.parse()?),
            "drops" => self.drops(text.parse()?),
            "no-centre" => self.no_centre(switch("no-centre", text)?),
            "movement" => self.movement(text.parse()?),
            "board" => self.board(board_size(text)?),
            "scoring" => self.scoring(text.parse()?),
            "game" => self.game(text.parse()?),
            _ => return Err(RulesError::unknown("rules", name, RulesBuilder::OPTIONS)),
        })
    }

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
            let other_board = board.is_some_and(|board| board != Rules::DAO.board);
            refuse_if(other_board, "Dao is played on 4×4", &["board"])?;
            refuse_if(self.goals.is_some(), "Dao has its own goals", &["goals"])?;
            refuse_if(self.drops.is_some(), "Dao has no drops", &["drops"])?;
            refuse_if(no_centre, "Dao has no drops", &["no-centre"])?;
            refuse_if(self.movement.is_some(), "stones in Dao always slide", &["movement"])?;
            refuse_if(scored, "Dao has no points", &["scoring"])?;
            return Ok(Rules::DAO);
        }
        let board = board.unwrap_or(Board::STANDARD);
        let goals = self.goals.unwrap_or(if scored { Goals::ADVANCED } else { Goals::STANDARD });
        let goals = goals.on(board)?;
        let movement = self.movement.unwrap_or_default();
        refuse_if(
            no_centre && board.centre().is_none(),
            "an even board has no centre cell",
            &["no-centre", "board"],
        )?;
        refuse_if(
            scored && board != Board::STANDARD,
            "tournament scoring is defined for the 5×5 board",
            &["board", "scoring"],
        )?;
        refuse_if(
            scored && goals != Goals::ADVANCED,
            "tournament scoring prices the advanced goals",
            &["goals", "scoring"],
        )?;
        refuse_if(
            scored && movement != Movement::King,
            "tournament scoring has no points for blocking the other side",
            &["movement", "scoring"],
        )?;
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

fn refuse_if(
    applies: bool,
    reason: &'static str,
    options: &'static [&'static str],
) -> Result<(), RulesError> {
    if applies { Err(RulesError::Conflict { reason, options }) } else { Ok(()) }
}

/// Reads `6`, or `6x6`.
fn board_size(text: &str) -> Result<u32, RulesError> {
    let square = text.split_once(['x', 'X', '×']).filter(|(width, height)| width == height);
    let side = square.map_or(text, |(side, _)| side).trim();
    side.parse().map_err(|_| RulesError::unknown("board", text, &["4", "5", "6", "7"]))
}

/// Reads a yes or a no. An option that is given bare is on.
pub(crate) fn switch(option: &'static str, text: &str) -> Result<bool, RulesError> {
    match text.to_ascii_lowercase().as_str() {
        "" | "true" | "1" | "on" | "yes" => Ok(true),
        "false" | "0" | "off" | "no" => Ok(false),
        _ => Err(RulesError::unknown(option, text, &["true", "false"])),
    }
}
