//! What a game's text says between its moves: move numbers and the names of sides.
//!
//! They are checked, not just passed over, since a move left out would hand every later one to the
//! wrong side.

use super::Context;
use crate::game::{Colour, Position, Problem};

#[derive(Default)]
pub(super) struct Signposts {
    last_number: Option<u32>,
    /// The last move number, until a move follows it.
    pending_number: Option<u32>,
    /// The ways of counting that fit the numbers so far. `None` before the first.
    countings: Option<Vec<Counting>>,
    /// The side that is said to make the next move.
    pending_side: Option<Colour>,
    /// An ellipsis stands where Black's move would.
    skips_black: bool,
    /// Whether the moves name their sides, once one has been seen.
    names_sides: Option<bool>,
}

/// One way to number a game: a ply's number is `(ply + offset) / plies_each`.
#[derive(Clone, Copy)]
struct Counting {
    plies_each: i64,
    offset: i64,
}

impl Signposts {
    /// Takes the signposts off the front of a word, and gives what is left.
    pub(super) fn read<'a>(&mut self, context: Context, word: &'a str) -> Result<&'a str, Problem> {
        let (number, word) = split_number(word);
        if let Some(number) = number {
            self.pending_number = Some(number);
            if let Some(last) = self.last_number.replace(number)
                && !matches!(number.checked_sub(last), Some(0 | 1))
            {
                return Err(Problem::Unreadable(format!(
                    "move number {number} follows {last}: number the moves in order, \
                     and put a blank line between games"
                )));
            }
        }
        self.skips_black |= word.starts_with("..");
        let word = word.trim_matches('.');
        let (name, rest) = word.split_once(':').unwrap_or((word, ""));
        let is_label = name != word || name.len() > 1 && name.starts_with(char::is_alphabetic);
        let Some(side) = context.colour(name).filter(|_| is_label) else {
            return Ok(word);
        };
        // Two names together are a table's heading, where Black's column must come first.
        self.pending_side = match (self.pending_side, side) {
            (None, _) => Some(side),
            (Some(Colour::Black), Colour::Red) if self.names_sides.is_none() => None,
            (Some(earlier), _) => {
                return Err(Problem::Unreadable(format!("{earlier}'s move is missing")));
            }
        };
        Ok(rest)
    }

    /// Checks them against the move that is about to be played, after `plies` others.
    pub(super) fn check(&mut self, position: &Position, plies: usize) -> Result<(), Problem> {
        let (to_move, side) = (position.to_move(), self.pending_side.take());
        let other_side = side.is_some_and(|side| side != to_move && side != position.chooser());
        let skips_black = std::mem::take(&mut self.skips_black);
        if other_side || skips_black && to_move == Colour::Black {
            return Err(Problem::Unreadable(format!(
                "this is written as {}'s move, but it is {to_move}'s turn: is a move missing?",
                !to_move
            )));
        }
        if *self.names_sides.get_or_insert(side.is_some()) != side.is_some() {
            return Err(Problem::Unreadable("name the side of every move, or of none".to_owned()));
        }
        let Some(number) = self.pending_number.take() else { return Ok(()) };
        let (place, ply) = (i64::from(number), plies as i64);
        let countings = self.countings.get_or_insert_with(|| {
            let from_here = |plies_each, into_turn: bool| Counting {
                plies_each,
                offset: place * plies_each + i64::from(into_turn) - ply,
            };
            // Each ply has a number, or each pair: one that Black opens, or one that opens here.
            vec![from_here(1, false), from_here(2, to_move == Colour::Red), from_here(2, false)]
        });
        countings.retain(|counting| (ply + counting.offset) / counting.plies_each == place);
        if countings.is_empty() {
            return Err(Problem::Unreadable(format!(
                "move number {number} does not fit the moves before it: one is missing, or extra"
            )));
        }
        Ok(())
    }

    pub(super) fn ends_with_a_number(&self) -> bool {
        self.pending_number.is_some()
    }
}

/// Splits `12.c3` or `12.` after its dot.
fn split_number(word: &str) -> (Option<u32>, &str) {
    let numbered =
        word.split_once('.').filter(|(digits, _)| digits.bytes().all(|byte| byte.is_ascii_digit()));
    numbered
        .and_then(|(digits, rest)| Some((Some(digits.parse().ok()?), rest)))
        .unwrap_or((None, word))
}
