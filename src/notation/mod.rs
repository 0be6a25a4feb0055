//! Reads positions and games as people write them. What is ambiguous is refused, never guessed.

mod cell_list;
mod game;
mod grid;
mod lost;
mod marks;
mod pasted;
mod position;
mod row_list;
mod side;
mod signposts;
mod words;

use crate::game::{Colour, Stones};

/// The stones that a text puts on the board, before they are checked against the rules.
#[derive(Clone, Copy, Default)]
struct Setup {
    black: Stones,
    red: Stones,
}

impl Setup {
    fn side(&mut self, colour: Colour) -> &mut Stones {
        match colour {
            Colour::Black => &mut self.black,
            Colour::Red => &mut self.red,
        }
    }
}
