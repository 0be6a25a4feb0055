//! Builds a rule set from options, and checks that the options fit together.

use super::{Board, Drops, Game, Goals, Movement, Rules, Scoring};
use crate::error::{Error, ErrorKind};
use crate::names::unknown;

/// Rule options that have not been checked yet. An option that is not set takes its default.
///
/// ```
/// use teeko::game::{Drops, Goals};
/// use teeko::Rules;
///
/// let rules = Rules::builder().goals(Goals::ADVANCED).drops(Drops::Alternate).build()?;
/// assert_eq!(rules.to_string(), "5x5_advanced_alternate");
/// assert!(Rules::builder().board(6).no_centre(true).build().is_err());
/// # Ok::<(), teeko::Error>(())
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
    /// A builder with the options that select these rules.
    pub fn to_builder(self) -> RulesBuilder {
        RulesBuilder {
            game: Some(self.game),
            board: Some(self.board().into()),
            goals: self.goals(),
            drops: self.drops(),
            no_centre: Some(self.no_centre),
            movement: self.movement(),
            scoring: Some(self.scoring),
        }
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

    /// The names that [`RulesBuilder::option`] takes.
    pub(crate) const OPTIONS: &[&str] =
        &["goals", "drops", "no-centre", "movement", "board", "scoring", "game"];

    /// Sets an option from its name and its text, such as `board` and `6`.
    pub fn option(self, name: &str, text: &str) -> Result<Self, Error> {
        Ok(match name {
            "goals" => self.goals(text.parse()?),
            "drops" => self.drops(text.parse()?),
            "no-centre" => self.no_centre(switch("no-centre", text)?),
            "movement" => self.movement(text.parse()?),
            "board" => self.board(board_size(text)?),
            "scoring" => self.scoring(text.parse()?),
            "game" => self.game(text.parse()?),
            _ => return Err(unknown("rules", name, RulesBuilder::OPTIONS)),
        })
    }

    /// The rules, or the reason why these options make no sense together.
    pub fn build(self) -> Result<Rules, Error> {
        let board = self.board.map(supported_board).transpose()?;
        let no_centre = self.no_centre.unwrap_or_default();
        let scoring = self.scoring.unwrap_or_default();
        let scored = scoring != Scoring::None;
        let game = self.game.unwrap_or_default();
        let plain = Rules::of(game);
        let board = board.unwrap_or(plain.board);
        if plain.are_fixed() {
            let fixed = |differs, rule: &str, option| {
                refuse_if(differs, &format!("{} {rule}", game.title()), &[option])
            };
            fixed(board != plain.board, &format!("is played on {}", plain.board), "board")?;
            fixed(self.goals.is_some(), "has its own goals", "goals")?;
            fixed(self.drops.is_some(), "has no drops", "drops")?;
            fixed(no_centre, "has no drops", "no-centre")?;
            fixed(self.movement.is_some(), "has stones that always slide", "movement")?;
            fixed(scored, "has no points", "scoring")?;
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
    pub fn agrees_with(self, rules: &Rules) -> Result<(), Error> {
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
            Some((option, _)) => {
                let cause = format!("{option} contradicts the rules {rules}");
                refuse_if(true, &cause, &[option])
            }
            None => Ok(()),
        }
    }
}

/// Leaving out any one of `options` ends the conflict.
fn refuse_if(applies: bool, cause: &str, options: &[&'static str]) -> Result<(), Error> {
    if !applies {
        return Ok(());
    }
    let named: Vec<_> = options.iter().map(|option| format!("{{{option}}}")).collect();
    let mend = format!("leave out {}", named.join(" or "));
    Err(Error::new(ErrorKind::Rules, cause, mend).blaming(options[0]))
}

fn supported_board(size: u32) -> Result<Board, Error> {
    Board::new(size).ok_or_else(|| {
        let cause = format!("a {size}×{size} board is not supported");
        let (least, most) = (Board::SMALLEST.size(), Board::LARGEST.size());
        let mend = format!("{{board}} runs from {least} to {most}");
        Error::new(ErrorKind::Rules, cause, mend).blaming("board")
    })
}

/// Reads `6`, or `6x6`.
fn board_size(text: &str) -> Result<u32, Error> {
    let square = text.split_once(['x', 'X', '×']).filter(|(width, height)| width == height);
    let side = square.map_or(text, |(side, _)| side).trim();
    side.parse().map_err(|_| unknown("board", text, ["4", "5", "6", "7"]))
}

/// Reads the value of an on/off option. An empty value means on.
pub(crate) fn switch(option: &'static str, text: &str) -> Result<bool, Error> {
    match text.to_ascii_lowercase().as_str() {
        "" | "true" | "1" | "on" | "yes" => Ok(true),
        "false" | "0" | "off" | "no" => Ok(false),
        _ => Err(unknown(option, text, ["true", "false"])),
    }
}
