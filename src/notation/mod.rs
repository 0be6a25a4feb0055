//! Reads positions and games as people write them. What is ambiguous is refused, never guessed.

mod cell_list;
mod doubt;
mod example;
mod game;
mod glyphs;
mod grid;
mod lost;
mod marks;
mod moves;
mod numbered;
mod position;
mod reader;
mod row_list;
mod scribe;
mod side;
mod signposts;
mod signs;
mod transcript;
mod words;
mod writing;

pub use doubt::Doubt;
pub use marks::Marks;
pub use reader::Reader;

pub use crate::game::options::Notation;
use crate::game::{Board, Cell, Colour, InputError, Problem, Rules, Stones};

/// All that reading depends on besides the text.
#[derive(Clone, Copy)]
struct Context<'a> {
    rules: &'a Rules,
    /// `None` reads as the standard one, but nobody has said so.
    named: Option<Notation>,
    marks: Option<&'a Marks>,
}

impl Context<'_> {
    const fn board(self) -> Board {
        self.rules.board
    }

    fn notation(self) -> Notation {
        self.named.unwrap_or_default()
    }

    fn refuse_position(self, problem: Problem) -> InputError {
        problem.in_position(self.rules).in_notation(self.notation())
    }

    fn refuse_game(self, problem: Problem) -> InputError {
        problem.in_game(self.rules).in_notation(self.notation())
    }
}

/// The stones that a text puts on the board, before they are checked against the rules.
#[derive(Clone, Copy, Default)]
struct Setup {
    black: Stones,
    red: Stones,
    /// They were written X and O, and nothing said which moves first.
    noughts_and_crosses: bool,
    cells: Cells,
}

/// What a position's text shows of how its writer names cells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Cells {
    #[default]
    Drawn,
    DrawnInRowsFromZero,
    Listed,
}

impl Setup {
    fn add(&mut self, colour: Colour, cell: Cell) -> Result<(), Problem> {
        if (self.black | self.red).has(cell) {
            return Err(Problem::ListedTwice(cell));
        }
        let side = if colour == Colour::Black { &mut self.black } else { &mut self.red };
        *side = side.with(cell);
        Ok(())
    }
}
