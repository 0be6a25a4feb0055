//! Text that was accepted, though another notation would give it another meaning.

use super::signs::Signs;
use super::{Cells, Context, Setup, transcript, words};
use crate::game::{Colour, Notation};

/// How some text was read, where it could as well have been read in another way. Naming the
/// notation or the marks settles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Doubt(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    CapitalCells,
    MovesAfterRowsFromZero,
    NumberedCells,
    BracketedNumbers,
    NoughtsAndCrosses,
    ColourOfTheOtherSide,
}

impl Doubt {
    /// How the text was read, and what else it could mean.
    pub const fn cause(self) -> &'static str {
        match self.0 {
            Kind::CapitalCells => {
                "the cells were read with A1 at the bottom left, but they could be CS 540's, \
                 with A0 at the top left"
            }
            Kind::MovesAfterRowsFromZero => {
                "the moves were read with a1 at the bottom left, but the board's rows are \
                 labelled as in CS 540, with A0 at the top left"
            }
            Kind::NumberedCells => {
                "each number was read as a cell, by rows from 1 at the top left, but they could \
                 count from 0"
            }
            Kind::BracketedNumbers => {
                "a number with a bracket, such as 1), was read as a cell, but it could be a move number"
            }
            Kind::NoughtsAndCrosses => {
                "X was read as Black, who moves first, but with as many stones each it could be O"
            }
            Kind::ColourOfTheOtherSide => {
                "the colour to move was read with Black as whoever moves first, but by these marks \
                 the first to move looks red or white"
            }
        }
    }

    /// The option that it concerns: `notation` or `marks`.
    pub const fn option(self) -> &'static str {
        match self.0 {
            Kind::NoughtsAndCrosses | Kind::ColourOfTheOtherSide => "marks",
            _ => "notation",
        }
    }

    /// The value of the option that reads the text in the other way, if one does.
    pub fn other_value(self) -> Option<&'static str> {
        self.values().map(|[other, _]| other)
    }

    /// That value, and the one that reads the text as it was read.
    pub(crate) const fn values(self) -> Option<[&'static str; 2]> {
        let (standard, numbered) = (Notation::Standard.name(), Notation::Numbered.name());
        Some(match self.0 {
            Kind::CapitalCells | Kind::MovesAfterRowsFromZero => [Notation::Cs540.name(), standard],
            Kind::NumberedCells => [Notation::NumberedFrom0.name(), numbered],
            Kind::BracketedNumbers => [numbered, standard],
            Kind::NoughtsAndCrosses => ["O,X", "X,O"],
            Kind::ColourOfTheOtherSide => return None,
        })
    }
}

/// About `moves`, and the position before them as it was written and read.
pub(super) fn find(context: Context, position: Option<(&str, Setup)>, moves: &str) -> Vec<Doubt> {
    let (text, setup) = position.unwrap_or_default();
    let listed = (setup.cells == Cells::Listed).then_some(text);
    let texts = listed.into_iter().chain(
        Some(moves).filter(|moves| !moves.is_empty() && !transcript::is_transcript(context, moves)),
    );
    let signs = Signs::of(context.board(), texts.flat_map(words::lines));
    let after_rows_from_zero = setup.cells == Cells::DrawnInRowsFromZero;
    let about_cells = match context.named {
        Some(_) => None,
        None if after_rows_from_zero && signs.names && !signs.top_row => {
            Some(Kind::MovesAfterRowsFromZero)
        }
        None if signs.fit_the_course() => Some(Kind::CapitalCells),
        None if !signs.numbers => None,
        None if signs.names => (setup.cells == Cells::Listed).then_some(Kind::NumberedCells),
        None if signs.bracketed_number => Some(Kind::BracketedNumbers),
        None => Some(Kind::NumberedCells),
    };
    let level = setup.noughts_and_crosses && setup.black.len() == setup.red.len();
    let about_marks = (level || signs.level_noughts_and_crosses && context.marks.is_none())
        .then_some(Kind::NoughtsAndCrosses);
    let about_turn = names_a_misleading_colour(context, text).then_some(Kind::ColourOfTheOtherSide);
    about_cells.into_iter().chain(about_marks).chain(about_turn).map(Doubt).collect()
}

/// As "red to move" does under the marks `r,b`.
fn names_a_misleading_colour(context: Context, position: &str) -> bool {
    let first_looks_red = ["r", "w", "red", "white"].iter().any(|mark| {
        context.marks.and_then(|marks| marks.meaning(mark)) == Some(Some(Colour::Black))
    });
    let is_colour =
        |word: &str| matches!(word, "black" | "red" | "white") && context.own_mark(word).is_none();
    first_looks_red && context.tidy(position).split(|c: char| !c.is_alphabetic()).any(is_colour)
}
