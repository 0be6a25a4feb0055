//! Why a position or a game was refused.

use std::fmt;

use super::rules_error::excerpt;
use super::{Cell, Colour, Game, Motion, Movement, Notation, Rules};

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
    /// These three choose the example that the message shows.
    pub(crate) expected: Expected,
    pub(crate) rules: Box<Rules>,
    pub(crate) notation: Notation,
    line: Option<usize>,
    ply: Option<usize>,
}

/// What the refused input should have been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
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

    /// The cause without any advice on how to write the text instead.
    pub(crate) fn reason(&self) -> String {
        self.problem.reason()
    }

    /// Whether a position was refused only because nothing said whose turn it is.
    pub fn lacks_side_to_move(&self) -> bool {
        matches!(self.problem, Problem::NoSideToMove(_))
    }

    pub(crate) fn map_problem(self, change: impl FnOnce(Problem) -> Problem) -> InputError {
        InputError { problem: change(self.problem), ..self }
    }

    /// Shows the example in this notation.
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
}

impl std::error::Error for InputError {}

/// The exact cause of an [`InputError`]. It is private, so that causes can be added and reworded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    Unreadable(String),
    WithHint(Box<Problem>, Box<Hint>),
    WithNote(Box<Problem>, String),
    /// What is too long, its limit, and the unit of the limit.
    TooLong(&'static str, usize, &'static str),
    OffBoard(Cell),
    ListedTwice(Cell),
    TooManyStones(Game, Colour, usize),
    NotAllStones {
        game: Game,
        black: usize,
        red: usize,
    },
    UnevenDrops {
        black: usize,
        red: usize,
    },
    NoSideToMove(Game),
    WrongDropper {
        due: Colour,
    },
    MoverHolds(Colour),
    TwoWinners,
    GameOver,
    GameEnded {
        ply: usize,
    },
    MoveDuringDrops(Game),
    DropDuringMoves(Game, Cell),
    NoStone(Colour, Cell),
    Occupied(Cell),
    CentreBarred,
    OutOfReach {
        from: Cell,
        to: Cell,
        motion: Motion,
    },
}

/// An option that would make the refused text readable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    /// The words before the option: "give it as".
    pub(crate) lead: &'static str,
    pub(crate) option: &'static str,
    pub(crate) value: Option<String>,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.advice()) {
            (Problem::WithHint(problem, _), _) => problem.fmt(f),
            (Problem::WithNote(problem, note), _) => write!(f, "{problem}; {note}"),
            (_, Some(advice)) => write!(f, "{}: {advice}", self.reason()),
            (_, None) => f.write_str(&self.reason()),
        }
    }
}

fn how_stones_move(motion: Motion) -> &'static str {
    match motion {
        Motion::Steps(Movement::King) => "steps to a neighbouring cell",
        Motion::Steps(Movement::Orthogonal) => "steps one cell up, down, left or right",
        Motion::Steps(Movement::Knight) => "jumps as a chess knight",
        Motion::Slides => "slides in a straight line as far as it can",
    }
}

/// A small number as a word.
pub(crate) fn spelled(count: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

fn all_stones(game: Game) -> String {
    spelled(2 * game.description().stones_each)
}

impl Problem {
    fn reason(&self) -> String {
        match self {
            Problem::Unreadable(reason) => reason.clone(),
            Problem::WithHint(problem, _) | Problem::WithNote(problem, _) => problem.reason(),
            Problem::TooLong(what, limit, unit) => {
                format!("too long: {what} may have at most {limit} {unit}")
            }
            Problem::OffBoard(cell) => format!("{cell} is off the board"),
            Problem::ListedTwice(cell) => format!("{cell} is listed twice"),
            Problem::TooManyStones(game, colour, count) => {
                let each = game.description().stones_each;
                format!("there are {count} {} stones, but each side has only {each}", colour.name())
            }
            Problem::NotAllStones { game, black, red } => {
                let each = game.description().stones_each;
                format!(
                    "{} always has {each} stones a side, not {black} black and {red} red",
                    game.title()
                )
            }
            Problem::UnevenDrops { black, red } => {
                format!("{black} black and {red} red stones cannot arise")
            }
            Problem::NoSideToMove(game) => {
                format!("with {} stones down the side to move must be given", all_stones(*game))
            }
            Problem::WrongDropper { due } => {
                format!("by the count of stones it is {due}'s drop, not {}'s", !*due)
            }
            Problem::MoverHolds(mover) => {
                format!(
                    "{mover}, to move, already holds a goal, so the game ended before this turn"
                )
            }
            Problem::TwoWinners => {
                "both sides have won, but a game ends with its first winner".into()
            }
            Problem::GameOver => "the game is already over".into(),
            Problem::GameEnded { ply } => format!("the game ended at ply {ply}"),
            Problem::MoveDuringDrops(game) => {
                format!("stones move only after all {} are down", all_stones(*game))
            }
            Problem::DropDuringMoves(game, cell) => {
                let all = all_stones(*game);
                format!("all {all} stones are on the board, so {cell} cannot be a drop")
            }
            Problem::NoStone(mover, cell) => format!("{mover}, to move, has no stone on {cell}"),
            Problem::Occupied(cell) => format!("{cell} is occupied"),
            Problem::CentreBarred => {
                "the first stone may not go on the centre under these rules".into()
            }
            Problem::OutOfReach { from, to, .. } => format!("{from} cannot move to {to}"),
        }
    }

    /// What follows the reason, after a colon.
    fn advice(&self) -> Option<String> {
        Some(match self {
            Problem::UnevenDrops { .. } => "Black drops first, then the sides take turns".into(),
            Problem::NoSideToMove(_) => "add black or red after the board".into(),
            Problem::MoverHolds(mover) => format!("give the move to {}", !*mover),
            Problem::TwoWinners => "move one of the winning stones".into(),
            Problem::GameEnded { .. } => {
                "if another begins here, put a blank line before it".into()
            }
            Problem::DropDuringMoves(..) => "name the stone that moves too".into(),
            Problem::OutOfReach { motion, .. } => {
                format!("a stone {}", how_stones_move(*motion))
            }
            _ => return None,
        })
    }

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
        Problem::WithHint(Box::new(self), Box::new(Hint { lead, option, value }))
    }

    /// The same cause, with the hint that the text may be in another notation.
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
        Problem::WithNote(Box::new(self), remark.into())
    }

    pub(crate) fn kind(&self) -> InputErrorKind {
        match self {
            Problem::WithHint(problem, _) | Problem::WithNote(problem, _) => problem.kind(),
            Problem::TooLong(..) => InputErrorKind::TooLong,
            Problem::Unreadable(_) | Problem::NoSideToMove(_) => InputErrorKind::Syntax,
            _ => InputErrorKind::Illegal,
        }
    }

    pub(crate) fn hint(&self) -> Option<&Hint> {
        match self {
            Problem::WithHint(_, hint) => Some(hint),
            Problem::WithNote(problem, _) => problem.hint(),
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
        let notation = Notation::Standard;
        InputError {
            problem: self,
            expected,
            rules: Box::new(*rules),
            notation,
            line: None,
            ply: None,
        }
    }
}
