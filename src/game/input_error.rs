//! Why a position or a game was refused.

use std::fmt;

use thiserror::Error;

use super::rules_error::excerpt;
use super::{Board, Cell, Colour, Move, Movement, Notation, Position, Rules, Shape};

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
    board: Board,
    /// `None` in Dao.
    movement: Option<Movement>,
    notation: Notation,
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
        self.problem.kind()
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

    /// Whether a position was refused only because nothing said whose turn it is.
    pub fn lacks_side_to_move(&self) -> bool {
        self.problem == Problem::NoSideToMove
    }

    pub(crate) fn map_problem(self, change: impl FnOnce(Problem) -> Problem) -> InputError {
        InputError { problem: change(self.problem), ..self }
    }

    /// The notation of its example.
    pub(crate) fn in_notation(self, notation: Notation) -> InputError {
        InputError { notation, ..self }
    }

    pub(crate) fn at_line(self, line: Option<usize>) -> InputError {
        InputError { line, ..self }
    }

    pub(crate) fn at_ply(self, ply: usize) -> InputError {
        InputError { ply: Some(ply), ..self }
    }

    pub(crate) fn hint(&self) -> Option<&Hint> {
        self.problem.hint()
    }

    /// A sentence that shows the right form.
    pub(crate) fn example(&self) -> String {
        let written = |moves: &[&str]| {
            let read = moves.iter().filter_map(|text| Move::parse(&Rules::STANDARD, text).ok());
            read.map(|next| self.notation.write_move(self.board, next)).collect::<Vec<_>>()
        };
        let game = |moves| {
            written(moves).join(if self.notation == Notation::Numbered { ", " } else { " " })
        };
        match (self.expected, self.movement) {
            (Expected::Game, Some(movement)) => {
                let step = if movement == Movement::Knight { "d2-b3" } else { "d2-d3" };
                let (drop, step) = (written(&["b2"]).concat(), written(&[step]).concat());
                format!(
                    "A drop is written {drop}, a move {step}, a game \"{}\"",
                    game(&["b2", "c3", "d2"])
                )
            }
            (Expected::Game, None) => {
                format!("A game is written \"{}\"", game(&["a1-a3", "d1-a1"]))
            }
            (Expected::Position, Some(_)) if self.notation == Notation::Numbered => {
                "A position is written \"R 6 7 0 0 10 0 0 0\"".to_owned()
            }
            (Expected::Position, Some(_)) => {
                let size = usize::from(self.board.size());
                let rows = ["", "", "", ".rb", "..b", "", ""].map(|row| format!("{row:.<size$}"));
                format!("A position is written \"{} r\"", rows[(7 - size) / 2..][..size].join("/"))
            }
            (Expected::Position, None) => {
                format!("A position is written \"{}\"", Position::start(&Rules::DAO))
            }
        }
    }
}

impl std::error::Error for InputError {}

/// The exact cause of an [`InputError`]. Private, so that causes can be added and reworded.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum Problem {
    #[error("{0}")]
    Unreadable(String),
    #[error("{0}")]
    Misdirected(Box<Problem>, Box<Hint>),
    #[error("{0}; {1}")]
    Noted(Box<Problem>, String),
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
    #[error(
        "with eight stones down the side to move must be given: add black or red after the board"
    )]
    NoSideToMove,
    #[error("by the count of stones it is {due}'s drop, not {}'s", !*.due)]
    WrongDropper { due: Colour },
    #[error(
        "{0}, to move, already holds a goal ({1}), so the game ended before this turn: \
         give the move to {other}", other = !*.0
    )]
    MoverHolds(Colour, Shape),
    #[error(
        "both sides have won, but a game ends with its first winner: move one of the winning stones"
    )]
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

/// Text that another option would make sense of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    /// The words before the option: "give it as".
    pub(crate) lead: &'static str,
    pub(crate) option: &'static str,
    pub(crate) value: Option<String>,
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

    /// The same cause, with the option that would mend it.
    pub(crate) fn mended_by(
        self,
        lead: &'static str,
        option: &'static str,
        value: Option<String>,
    ) -> Problem {
        Problem::Misdirected(Box::new(self), Box::new(Hint { lead, option, value }))
    }

    /// The same cause, for text that may be in another notation: this one, if it is known which.
    pub(crate) fn maybe_in(self, notation: Option<Notation>) -> Problem {
        let lead = match notation {
            Some(Notation::Cs540) => "If A0 is the top left cell, as in CS 540, give",
            Some(_) => "If it is in another notation, give",
            None => "If it is in another notation, name that with",
        };
        self.mended_by(lead, "notation", notation.map(|notation| notation.to_string()))
    }

    /// The same cause, with a remark after it.
    pub(crate) fn noted(self, remark: impl Into<String>) -> Problem {
        Problem::Noted(Box::new(self), remark.into())
    }

    pub(crate) fn kind(&self) -> InputErrorKind {
        match self {
            Problem::Misdirected(problem, _) | Problem::Noted(problem, _) => problem.kind(),
            Problem::TooLong(..) => InputErrorKind::TooLong,
            Problem::Unreadable(_) | Problem::NoSideToMove => InputErrorKind::Syntax,
            _ => InputErrorKind::Illegal,
        }
    }

    pub(crate) fn hint(&self) -> Option<&Hint> {
        match self {
            Problem::Misdirected(_, hint) => Some(hint),
            Problem::Noted(problem, _) => problem.hint(),
            _ => None,
        }
    }

    pub(crate) fn in_position(self, rules: &Rules) -> InputError {
        self.expecting(Expected::Position, rules)
    }

    pub(crate) fn in_game(self, rules: &Rules) -> InputError {
        self.expecting(Expected::Game, rules)
    }

    fn expecting(self, expected: Expected, rules: &Rules) -> InputError {
        let (board, movement) = (rules.board, rules.movement());
        let notation = Notation::Standard;
        InputError { problem: self, expected, board, movement, notation, line: None, ply: None }
    }
}
