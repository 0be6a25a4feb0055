//! The record of a game: where it began and its legal moves.

use std::fmt;

use super::{Colour, InputError, Move, Position, Problem};

/// A game so far. Every move in it is legal.
///
/// [`Display`](fmt::Display) gives the moves, preceded by the first position if that is not the
/// usual start. A [`Reader`](crate::notation::Reader) reads the text back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    start: Position,
    /// Each move, with the position that it led to.
    plies: Vec<(Move, Position)>,
}

impl Record {
    /// The most plies that a record holds.
    pub const MAX_PLIES: usize = 100_000;

    /// A game with no moves yet.
    pub const fn new(start: Position) -> Record {
        Record { start, plies: Vec::new() }
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.plies.last().map_or(self.start, |&(_, position)| position)
    }

    /// The position before the first move.
    pub const fn start(&self) -> Position {
        self.start
    }

    /// Every position of the game, from the first to the current one.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        std::iter::once(self.start).chain(self.plies.iter().map(|&(_, position)| position))
    }

    /// The moves in the order played.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.plies.iter().map(|&(played, _)| played)
    }

    /// Adds a move, or says why it is illegal.
    pub fn play(&mut self, next: Move) -> Result<(), InputError> {
        let position = self.position();
        let played = self.plies.len();
        let checked = match position.check(next) {
            Err(Problem::GameOver) if played > 0 => Err(Problem::GameEnded { ply: played }),
            Ok(()) if played == Record::MAX_PLIES => {
                Err(Problem::TooLong("a game", played, "plies"))
            }
            checked => checked,
        };
        checked.map_err(|problem| problem.in_game(position.rules()).at_ply(played + 1))?;
        self.plies.push((next, position.after(next)));
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.plies.pop().map(|(played, _)| played)
    }

    /// Who has won, if the game was played to its end.
    pub fn winner(&self) -> Option<Colour> {
        self.position().result()?.winner(self.position().to_move())
    }

    /// How many times the current position has occurred, this time included.
    pub fn repetitions(&self) -> usize {
        let current = self.position();
        self.positions().filter(|&position| position == current).count()
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        if self.start != Position::start(self.start.rules()) {
            write!(f, "{}", self.start)?;
            gap = " ";
        }
        for played in self.moves() {
            write!(f, "{gap}{played}")?;
            gap = " ";
        }
        Ok(())
    }
}
