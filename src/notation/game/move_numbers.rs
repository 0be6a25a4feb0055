//! Checks the move numbers and the names of sides that stand between a game's moves.
//!
//! If a move is left out, every later move goes to the wrong side. These checks catch that.

use crate::error::Error;
use crate::game::{Colour, Record};
use crate::notation::context::unreadable;

#[derive(Default)]
pub(super) struct MoveNumbers {
    last_number: Option<u32>,
    /// The last move number, until a move follows it.
    pending_number: Option<u32>,
    /// The ways of counting that fit the numbers so far. `None` before the first number.
    countings: Option<Vec<Counting>>,
    /// The side that is said to make the next move.
    pending_side: Option<Colour>,
    /// An ellipsis stands where Black's move would.
    skips_black: bool,
    /// Whether the moves name their sides. `None` before the first move.
    names_sides: Option<bool>,
}

/// One way to number a game: a ply's number is `(ply + offset) / plies_each`.
#[derive(Clone, Copy)]
struct Counting {
    plies_each: i64,
    offset: i64,
}

impl MoveNumbers {
    pub(super) fn number(&mut self, number: u32) -> Result<(), Error> {
        self.pending_number = Some(number);
        match self.last_number.replace(number) {
            Some(last) if !matches!(number.checked_sub(last), Some(0 | 1)) => {
                Err(unreadable(format!(
                    "move number {number} follows {last}: number the moves in order, \
                     and put a blank line between games"
                )))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn ellipsis(&mut self) {
        self.skips_black = true;
    }

    pub(super) fn side(&mut self, side: Colour) -> Result<(), Error> {
        self.pending_side = match (self.pending_side, side) {
            (None, _) => Some(side),
            // `Black, Red` before any move is the heading of a table.
            (Some(Colour::Black), Colour::Red) if self.names_sides.is_none() => None,
            (Some(earlier), _) => {
                return Err(unreadable(format!("{earlier}'s move is missing")));
            }
        };
        Ok(())
    }

    /// Checks what was written before the next move of `game`.
    pub(super) fn check(&mut self, game: &Record) -> Result<(), Error> {
        let position = game.position();
        let to_move = position.to_move();
        let side = self.pending_side.take();
        let other_side = side.is_some_and(|side| side != to_move && side != position.chooser());
        let skips_black = std::mem::take(&mut self.skips_black);
        if other_side || skips_black && to_move == Colour::Black {
            return Err(unreadable(format!(
                "this is written as {}'s move, but it is {to_move}'s turn: is a move missing?",
                !to_move
            )));
        }
        if *self.names_sides.get_or_insert(side.is_some()) != side.is_some() {
            return Err(unreadable("name the side of every move, or of none".to_owned()));
        }
        let Some(number) = self.pending_number.take() else { return Ok(()) };
        let number = i64::from(number);
        let ply = game.moves().len() as i64;
        let countings = self.countings.get_or_insert_with(|| {
            let counting = |plies_each, is_second_of_pair: bool| Counting {
                plies_each,
                offset: number * plies_each + i64::from(is_second_of_pair) - ply,
            };
            // A number counts one ply, or a pair that Black opens, or a pair that this move opens.
            vec![counting(1, false), counting(2, to_move == Colour::Red), counting(2, false)]
        });
        countings.retain(|counting| (ply + counting.offset) / counting.plies_each == number);
        if countings.is_empty() {
            return Err(unreadable(format!(
                "move number {number} does not fit the moves before it: one is missing, or extra"
            )));
        }
        Ok(())
    }

    pub(super) fn awaits_a_move(&self) -> bool {
        self.pending_number.is_some()
    }
}
