//! Checks the move numbers and the names of sides that stand between a game's moves.
//!
//! If a move is left out, every later move goes to the wrong side. These checks catch that.

use crate::error::Error;
use crate::game::{Colour, Position, Record};
use crate::notation::context::unreadable;

#[derive(Default)]
pub(super) struct Numbering {
    last_number: Option<u32>,
    /// The first number that no move has followed yet.
    unused_number: Option<u32>,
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

impl Numbering {
    pub(super) fn number(&mut self, number: u32, game: &Record) -> Result<(), Error> {
        self.unused_number.get_or_insert(number);
        let is_usual_start = game.start() == Position::start(game.start().rules());
        let cause = match self.last_number.replace(number) {
            Some(last) if !matches!(number.checked_sub(last), Some(0 | 1)) => {
                format!("move number {number} follows {last}")
            }
            None if game.moves().len() > 0 => {
                format!("move number {number} follows moves that have none")
            }
            None if is_usual_start && number > 1 => {
                format!("the game begins with move number {number}")
            }
            _ => return Ok(()),
        };
        Err(unreadable(cause)
            .advising("number the moves in order, and put a blank line between games"))
    }

    /// The number that would continue the game, if its moves are numbered.
    pub(super) fn next_number(&self) -> Option<u32> {
        self.last_number?.checked_add(1)
    }

    pub(super) fn ellipsis(&mut self) {
        self.skips_black = true;
    }

    pub(super) fn side(&mut self, side: Colour, game: &Record) -> Result<(), Error> {
        if let Some(earlier) = self.pending_side.replace(side) {
            return Err(unreadable(format!("{earlier}'s move is missing")));
        }
        let position = game.position();
        if side == position.to_move() || side == position.chooser() {
            Ok(())
        } else {
            Err(out_of_turn(side))
        }
    }

    /// Checks what was written before the next move of `game`.
    pub(super) fn check(&mut self, game: &Record) -> Result<(), Error> {
        let to_move = game.position().to_move();
        let side = self.pending_side.take();
        if std::mem::take(&mut self.skips_black) && to_move == Colour::Black {
            return Err(out_of_turn(Colour::Red));
        }
        if *self.names_sides.get_or_insert(side.is_some()) != side.is_some() {
            return Err(unreadable("name the side of every move, or of none"));
        }
        let Some(number) = self.last_number else { return Ok(()) };
        if let Some(unused) = self.unused_number.take().filter(|&unused| unused != number) {
            return Err(unreadable(format!("move number {unused} has no move")));
        }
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
                "move number {number} does not fit the moves around it: one is missing, or extra"
            )));
        }
        Ok(())
    }

    pub(super) fn awaits_a_move(&self) -> bool {
        self.unused_number.is_some()
    }
}

fn out_of_turn(side: Colour) -> Error {
    unreadable(format!(
        "this is written as {side}'s move, but it is {}'s turn, so a move may be missing",
        !side
    ))
}
