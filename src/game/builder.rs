//! Builds a rule set from options, and checks that the options fit together.

use super::{Board, Drops, Game, Goals, Movement, Rules, RulesError, Scoring};

/// Rule options that have not been checked yet. An option that is not set takes its default.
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

impl Rules {
    /// A builder with no option set.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }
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
        let checked_board = |size| Board::new(size).ok_or(RulesError::BoardSize { size });
        let board = self.board.map(checked_board).transpose()?;
        let no_centre = self.no_centre.unwrap_or_default();
        let scoring = self.scoring.unwrap_or_default();
        let scored = scoring != Scoring::None;
        let game = self.game.unwrap_or_default();
        let plain = Rules::of(game);
        let board = board.unwrap_or(plain.board);
        if let Some(words) = &game.description().fixed {
            let refusals = &words.refusals;
            refuse_if(board != plain.board, refusals.board, &["board"])?;
            refuse_if(self.goals.is_some(), refusals.goals, &["goals"])?;
            refuse_if(self.drops.is_some(), refusals.drops, &["drops"])?;
            refuse_if(no_centre, refusals.drops, &["no-centre"])?;
            refuse_if(self.movement.is_some(), refusals.movement, &["movement"])?;
            refuse_if(scored, refusals.scoring, &["scoring"])?;
            return Ok(plain);
        }
        let goals = self.goals.unwrap_or(if scored { Goals::ADVANCED } else { plain.goals });
        let goals = goals.canonical(board)?;
        let movement = self.movement.unwrap_or(plain.movement);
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
            "tournament scoring is defined for the advanced goals",
            &["goals", "scoring"],
        )?;
        refuse_if(
            scored && movement != Movement::King,
            "tournament scoring has no points for blocking the other side",
            &["movement", "scoring"],
        )?;
        let drops = self.drops.unwrap_or_default();
        Ok(Rules { game, board, goals, drops, no_centre, movement, scoring })
    }

    /// Checks that no option set here contradicts `rules`, such as those of a database file.
    pub fn agrees_with(self, rules: &Rules) -> Result<(), RulesError> {
        let goals = self.goals.map(|goals| goals.canonical(rules.board).ok());
        let comparisons = [
            ("game", self.game.is_some_and(|game| game != rules.game)),
            ("board", self.board.is_some_and(|size| size != u32::from(rules.board()))),
            ("goals", goals.is_some_and(|goals| goals.is_none() || goals != rules.goals())),
            ("drops", self.drops.is_some() && self.drops != rules.drops()),
            ("no-centre", self.no_centre.is_some_and(|barred| barred != rules.no_centre)),
            ("movement", self.movement.is_some() && self.movement != rules.movement()),
            ("scoring", self.scoring.is_some_and(|scoring| scoring != rules.scoring)),
        ];
        match comparisons.into_iter().find(|&(_, differs)| differs) {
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
