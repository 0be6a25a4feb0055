//! What a text shows of the notation that its writer had in mind.
//!
//! Clues never change how a text is read. They choose the warning about a text that was accepted,
//! and the hint about one that was refused.

use super::context::Context;
use super::table::CellName;
use crate::error::{Error, ErrorKind};
use crate::notation::Notation;
use crate::notation::context::maybe_in;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Clues {
    /// How many cells have a letter, such as `c3`.
    pub(super) lettered: usize,
    pub(super) capitals: bool,
    row_zero: bool,
    /// A lettered cell is on the top row, which rows counted from 0 do not reach.
    pub(super) top_row: bool,
    /// How many numbers stand where a cell would.
    pub(super) numbers: usize,
    opens_with_zero: bool,
    pub(super) zero: bool,
    largest_number: u32,
    /// Two small numbers stand in brackets, as a row and a column would.
    pub(super) pairs: bool,
    /// A dash joins two cells.
    pub(super) dashes: bool,
    /// A number such as `1)` was read as a cell.
    pub(super) bracketed_number: bool,
    /// A game opens with a board that has as many X as O.
    pub(super) as_many_x_as_o: bool,
    /// Some character was lost in decoding.
    pub(super) lost: bool,
}

impl Clues {
    pub(super) fn note_cell(&mut self, context: Context, name: CellName) {
        match name {
            CellName::Lettered { row, .. } => {
                self.lettered += 1;
                self.row_zero |= row == 0;
                self.top_row |= row as usize == context.size();
            }
            CellName::Number(number) => {
                self.opens_with_zero |= number == 0 && self.numbers == 0;
                self.numbers += 1;
                self.zero |= number == 0;
                self.largest_number = self.largest_number.max(number);
            }
        }
    }

    /// Notes whether a text that is not yet in lower case has a cell such as `C3`.
    pub(super) fn note_capitals(&mut self, text: &str) {
        let is_capital_cell = |two: &[u8]| matches!(two, [b'A'..=b'G', b'0'..=b'9']);
        self.capitals |= text.as_bytes().windows(2).any(is_capital_cell);
    }

    pub(super) const fn fit_cs540(self) -> bool {
        self.lettered > 0 && !self.top_row && (self.capitals || self.row_zero)
    }

    fn likely_notation(self, context: Context) -> Option<Notation> {
        let largest = self.largest_number as usize;
        if self.fit_cs540() || self.pairs && largest < context.size() {
            Some(Notation::Cs540)
        } else if self.lettered > 0 {
            (self.top_row || context.table().rows.is_none()).then_some(Notation::Standard)
        } else if self.opens_with_zero || largest == context.board().area() {
            Some(Notation::Numbered)
        } else {
            self.zero.then_some(Notation::NumberedFrom0)
        }
    }

    /// Adds to a refusal what the clues suggest: another notation, or saving the file as UTF-8.
    pub(super) fn advise(self, context: Context, mut problem: Error) -> Error {
        let is_unreadable = problem.kind() == ErrorKind::Syntax;
        if self.lost && is_unreadable {
            problem = problem.noting("some of the text was not UTF-8, so save the file as UTF-8");
        }
        // A user who named the notation and then made an illegal move needs no other notation.
        let may_hint =
            is_unreadable || problem.kind() == ErrorKind::Illegal && context.named.is_none();
        if !may_hint || problem.option().is_some() {
            return problem;
        }
        match self.likely_notation(context) {
            Some(likely) if likely != context.notation() => maybe_in(problem, Some(likely)),
            _ if context.named.is_some() || self.lettered > 0 || self.numbers == 0 => problem,
            _ if !is_unreadable && self.numbers > context.rules.all_stones() && !self.dashes => {
                maybe_in(problem, Some(Notation::Numbered))
            }
            _ => maybe_in(problem, None),
        }
    }
}
