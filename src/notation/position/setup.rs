//! What a position's text says, before it is checked against the rules.

use crate::error::Error;
use crate::game::{Cell, Colour, Stones, illegal};
use crate::notation::clues::Clues;
use crate::notation::context::unreadable;

#[derive(Clone, Copy, Default)]
pub(in crate::notation) struct Setup {
    pub(in crate::notation) black: Stones,
    pub(in crate::notation) red: Stones,
    pub(super) to_move: Option<Colour>,
    /// The stones were written X and O, and nothing said which of them moves first.
    pub(in crate::notation) x_and_o: bool,
    /// The board's rows were labelled from 0 at the top.
    pub(in crate::notation) rows_from_zero: bool,
    /// The clues in the names of the cells, if the stones were given as lists of cells.
    pub(in crate::notation) listed: Option<Clues>,
}

impl Setup {
    pub(super) fn add(&mut self, colour: Colour, cell: Cell) -> Result<(), Error> {
        if (self.black | self.red).has(cell) {
            return Err(illegal(format!("{cell} is listed twice"), "give each cell once"));
        }
        let side = if colour == Colour::Black { &mut self.black } else { &mut self.red };
        *side = side.with(cell);
        Ok(())
    }
}

/// The side to move, from two places that may each state it.
pub(super) fn agreed(one: Option<Colour>, other: Option<Colour>) -> Result<Option<Colour>, Error> {
    match (one, other) {
        (Some(one), Some(other)) if one != other => Err(unreadable(format!(
            "the side to move is given twice, as {one} and as {other}: give it once"
        ))),
        _ => Ok(one.or(other)),
    }
}
