//! The record of a game: where it began and its legal moves.

use std::collections::HashMap;
use std::fmt;

use super::{Colour, Move, Position, illegal};
use crate::error::Error;
use crate::names::serialize_as_text;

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
    pub fn play(&mut self, next: Move) -> Result<(), Error> {
        let position = self.position();
        let played = self.plies.len();
        let after = if played > 0 && position.result().is_some() {
            let mend = "if another begins here, put a blank line before it";
            Err(illegal(format!("the game ended at ply {played}"), mend))
        } else if played == Record::MAX_PLIES {
            Err(Error::request(format!("too long: a game may have at most {played} plies"), ""))
        } else {
            position.play(next)
        };
        self.plies.push((next, after.map_err(|error| error.at_ply(played + 1))?));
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

    /// Each ply after which the position had occurred three times or more.
    pub(crate) fn threefold_plies(&self) -> impl Iterator<Item = usize> {
        let mut times_seen = HashMap::new();
        self.positions().enumerate().filter_map(move |(ply, position)| {
            let times = times_seen.entry(position).or_insert(0);
            *times += 1;
            (*times >= 3).then_some(ply)
        })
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

serialize_as_text!(Record);
