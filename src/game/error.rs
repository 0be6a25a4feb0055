//! Why rules, a position or a game were refused.

use std::fmt;

use thiserror::Error;

use super::{Board, Cell, Colour, Game, Movement, Position, Rules, Shape};

/// Rule options that name no game.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RulesError {
    /// An option was given a value that it does not have.
    #[error(
        "--{flag} has no value {given:?}; {}choose from {}",
        .suggestion.map(|name| format!("did you mean {name}? Or ")).unwrap_or_default(),
        .choices.join(", ")
    )]
    #[non_exhaustive]
    Unknown {
        /// The option, named as its flag.
        flag: &'static str,
        /// The value given.
        given: String,
        /// The nearest value that exists, if one is near.
        suggestion: Option<&'static str>,
        /// The values that exist.
        choices: &'static [&'static str],
    },
    /// The board is too small or too large.
    #[error(
        "{size}×{size} is beyond the limits: --board runs from {} to {}",
        Board::SMALLEST.size(),
        Board::LARGEST.size()
    )]
    #[non_exhaustive]
    BoardSize {
        /// The size asked for.
        size: u32,
    },
    /// A goal does not fit on the board.
    #[error("{shape} does not fit on a {size}×{size} board: leave it out, or use a larger --board")]
    #[non_exhaustive]
    ShapeTooLarge {
        /// The goal.
        shape: Shape,
        /// The size of the board.
        size: u8,
    },
    /// Two options make no sense together.
    #[error("{reason}")]
    #[non_exhaustive]
    Conflict {
        /// Why not, and which to leave out.
        reason: &'static str,
    },
    /// An option contradicts rules that are already fixed.
    #[error("--{flag} contradicts the database, whose rules are {rules}: leave the flag out")]
    #[non_exhaustive]
    Contradiction {
        /// The option, named as its flag.
        flag: &'static str,
        /// The fixed rules.
        rules: Rules,
    },
}

impl RulesError {
    pub(crate) fn unknown(
        flag: &'static str,
        given: &str,
        choices: &'static [&'static str],
    ) -> Self {
        let given = excerpt(given);
        let suggestion = (choices.iter())
            .map(|&name| (strsim::jaro(&given.to_lowercase(), name), name))
            .filter(|&(likeness, _)| likeness > 0.75)
            .min_by(|a, b| b.0.total_cmp(&a.0))
            .map(|(_, name)| name);
        RulesError::Unknown { flag, given, suggestion, choices }
    }
}

/// The start of some user's text, short enough to quote in a message.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The broad cause of an [`InputError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputErrorKind {
    /// The text cannot be read, or can be read in more than one way.
    Syntax,
    /// The text is clear, but the rules forbid the position or move.
    Illegal,
    /// The input is past a stated limit.
    TooLong,
}

/// A position, move or game that was refused. The message gives the place, the cause and an
/// example of the right form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    problem: Problem,
    expected: Expected,
    rules: Rules,
    line: Option<usize>,
    ply: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Expected {
    Position,
    Game,
}

impl InputError {
    /// The broad cause.
    pub fn kind(&self) -> InputErrorKind {
        match self.problem {
            Problem::TooLong(..) => InputErrorKind::TooLong,
            Problem::Unreadable(_) | Problem::NoSideToMove => InputErrorKind::Syntax,
            _ => InputErrorKind::Illegal,
        }
    }

    /// The line at fault, counted from 1, where the text had several.
    pub const fn line(&self) -> Option<usize> {
        self.line
    }

    /// The ply at fault, counted from 1, where the text was a game.
    pub const fn ply(&self) -> Option<usize> {
        self.ply
    }

    /// The cause alone, without the place and the example.
    pub fn cause(&self) -> String {
        self.problem.to_string()
    }

    pub(crate) fn at_line(self, line: Option<usize>) -> InputError {
        InputError { line, ..self }
    }

    pub(crate) fn at_ply(self, ply: usize) -> InputError {
        InputError { ply: Some(ply), ..self }
    }

    fn write_example(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.expected, self.rules.game) {
            (Expected::Game, Game::Teeko) => {
                let step = if self.rules.movement == Movement::Knight { "d2-b3" } else { "d2-d3" };
                write!(f, "A drop is written b2, a move {step}, a game \"b2 c3 d2\"")
            }
            (Expected::Game, Game::Dao) => f.write_str("A game is written \"a1-a3 d1-a1\""),
            (Expected::Position, Game::Teeko) => {
                let size = usize::from(self.rules.board());
                let rows = ["", "", "", ".rb", "..b", "", ""].map(|row| format!("{row:.<size$}"));
                let rows = &rows[(7 - size) / 2..][..size];
                write!(f, "A position is written \"{} r\"", rows.join("/"))
            }
            (Expected::Position, Game::Dao) => {
                write!(f, "A position is written \"{}\"", Position::start(&self.rules))
            }
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.ply) {
            (Some(line), Some(ply)) => write!(f, "line {line}, ply {ply}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(ply)) => write!(f, "ply {ply}: ")?,
            (None, None) => {}
        }
        write!(f, "{}. ", self.problem)?;
        self.write_example(f)
    }
}

impl std::error::Error for InputError {}

/// The exact cause of an [`InputError`]. Private, so that causes can be added and reworded.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum Problem {
    #[error("{0}")]
    Unreadable(String),
    #[error("too long: {0} may have at most {1} {2}")]
    TooLong(&'static str, usize, &'static str),
    #[error("{0} is off the board")]
    OffBoard(Cell),
    #[error("{0} is listed twice")]
    ListedTwice(Cell),
    #[error("there are {1} {colour} stones, but each side has only 4", colour = .0.name())]
    TooManyStones(Colour, usize),
    #[error("Dao always has 4 stones a side, not {black} black and {red} red")]
    DaoStones { black: usize, red: usize },
    #[error(
        "{black} black and {red} red stones cannot arise: Black drops first, then the sides take turns"
    )]
    UnevenDrops { black: usize, red: usize },
    #[error("with eight stones down the side to move must be given: add b or r after the board")]
    NoSideToMove,
    #[error("by the count of stones it is {due}'s drop, not {}'s", !*.due)]
    WrongDropper { due: Colour },
    #[error(
        "{0}, to move, already holds a goal ({1}), so the game ended before this turn: \
         give the move to {other}", other = !*.0
    )]
    MoverHolds(Colour, Shape),
    #[error("both sides have won, and a game ends with its first winner")]
    TwoWinners,
    #[error("the game is already over")]
    GameOver,
    #[error("the game ended at ply {ply}: if another begins here, put a blank line before it")]
    GameEnded { ply: usize },
    #[error("stones move only after all eight are down")]
    MoveDuringDrops,
    #[error(
        "all eight stones are on the board, so {0} cannot be a drop: name the stone that moves too"
    )]
    DropDuringMoves(Cell),
    #[error("{0}, to move, has no stone on {1}")]
    NoStone(Colour, Cell),
    #[error("{0} is occupied")]
    Occupied(Cell),
    #[error("the first stone may not go on the centre under these rules")]
    CentreBarred,
    #[error("{from} cannot move to {to}: a stone {}", how_stones_move(*.movement))]
    OutOfReach { from: Cell, to: Cell, movement: Option<Movement> },
}

fn how_stones_move(movement: Option<Movement>) -> &'static str {
    match movement {
        Some(Movement::King) => "steps to a neighbouring cell",
        Some(Movement::Orthogonal) => "steps one cell up, down, left or right",
        Some(Movement::Knight) => "jumps as a chess knight",
        None => "slides in a straight line as far as it can",
    }
}

impl Problem {
    /// A piece of text that cannot be read, quoted before the reason.
    pub(crate) fn quoting(text: &str, reason: impl fmt::Display) -> Problem {
        Problem::Unreadable(format!("{:?} {reason}", excerpt(text)))
    }

    pub(crate) fn in_position(self, rules: &Rules) -> InputError {
        self.expecting(Expected::Position, rules)
    }

    pub(crate) fn in_game(self, rules: &Rules) -> InputError {
        self.expecting(Expected::Game, rules)
    }

    fn expecting(self, expected: Expected, rules: &Rules) -> InputError {
        InputError { problem: self, expected, rules: *rules, line: None, ply: None }
    }
}
