//! What a text shows of the notation that its writer had in mind.
//!
//! These clues never change how a text is read. They choose the warning about a text that was
//! accepted, and the advice about one that was refused.

use std::ops::BitOr;

use serde::Serialize;

use super::Notation;
use super::cells::CellName;
use super::context::Context;
use crate::error::{Dialect, Error, ErrorKind};

/// A warning that some text could also be read in another way. Naming the notation or the marks
/// ends the warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Doubt {
    cause: &'static str,
    option: &'static str,
    /// The option's value for the other reading.
    value: &'static str,
    /// The option's value for the reading that was used.
    #[serde(skip)]
    used: &'static str,
}

const CAPITAL_CELLS: Doubt = Doubt {
    cause: "the cells were read with A1 at the bottom left, but they could be CS 540's, with A0 at \
            the top left",
    option: "notation",
    value: "cs540",
    used: "standard",
};

const X_AND_O: Doubt = Doubt {
    cause: "X was read as Black, who moves first, but with as many stones each it could be O",
    option: "marks",
    value: "O,X",
    used: "X,O",
};

impl Doubt {
    /// The option that would change the reading: `notation` or `marks`.
    pub const fn option(self) -> &'static str {
        self.option
    }

    /// The value of the option that reads the text in the other way.
    pub const fn other_value(self) -> Option<&'static str> {
        Some(self.value)
    }

    /// The warning in full, with the two settings that settle it, named as `dialect` names them.
    pub fn explain(self, dialect: &dyn Dialect) -> String {
        let [other, used] =
            [self.value, self.used].map(|value| dialect.option(self.option, Some(value)));
        format!("{}. If so, give {other}; if not, {used} ends this warning", self.cause)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Clues {
    /// Some cell has a letter, as `c3` has.
    pub(super) lettered: bool,
    capitals: bool,
    row_zero: bool,
    /// A lettered cell is on the top row, which rows counted from 0 do not reach.
    pub(super) top_row: bool,
    /// A board has as many X as O, and nothing said which of them moves first.
    pub(super) as_many_x_as_o: bool,
}

impl Clues {
    pub(super) fn note_cell(&mut self, context: Context, name: CellName) {
        if let CellName::Lettered { row, .. } = name {
            self.lettered = true;
            self.row_zero |= row == 0;
            self.top_row |= row as usize == context.size();
        }
    }

    /// Notes whether a text that is not yet in lower case has a cell such as `C3`.
    pub(super) fn note_capitals(&mut self, text: &str) {
        let is_capital_cell = |two: &[u8]| matches!(two, [b'A'..=b'G', b'0'..=b'9']);
        self.capitals |= text.as_bytes().windows(2).any(is_capital_cell);
    }

    const fn fit_cs540(self) -> bool {
        self.lettered && !self.top_row && (self.capitals || self.row_zero)
    }

    pub(super) fn doubts(self, context: Context) -> Vec<Doubt> {
        let capitals = (self.fit_cs540() && context.named.is_none()).then_some(CAPITAL_CELLS);
        capitals.into_iter().chain(self.as_many_x_as_o.then_some(X_AND_O)).collect()
    }

    /// Adds to a refusal the notation that the clues suggest.
    pub(super) fn advise(self, context: Context, error: Error) -> Error {
        // A user who named the notation and then made an illegal move needs no other notation.
        let may_be_misread = error.kind() == ErrorKind::Syntax
            || error.kind() == ErrorKind::Illegal && context.named.is_none();
        let fit_standard = self.top_row || self.lettered && context.settings().rows.is_none();
        let advice = match context.notation() {
            _ if !may_be_misread || error.option().is_some() => return error,
            notation if notation != Notation::Cs540 && self.fit_cs540() => {
                "If A0 is the top left cell, as in CS 540, give {notation=cs540}"
            }
            notation if notation != Notation::Standard && fit_standard => {
                "If it is in another notation, give {notation=standard}"
            }
            _ => return error,
        };
        error.blaming("notation").advising(advice)
    }
}

impl BitOr for Clues {
    type Output = Clues;

    fn bitor(self, more: Clues) -> Clues {
        Clues {
            lettered: self.lettered | more.lettered,
            capitals: self.capitals | more.capitals,
            row_zero: self.row_zero | more.row_zero,
            top_row: self.top_row | more.top_row,
            as_many_x_as_o: self.as_many_x_as_o | more.as_many_x_as_o,
        }
    }
}
