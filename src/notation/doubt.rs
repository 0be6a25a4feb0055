//! Text that was accepted, though another notation would give it another meaning.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::context::Context;
use super::game::{self, Lexer};
use super::position;
use crate::error::Dialect;
use crate::notation::Notation;

/// A warning that some text could also be read in another way. Naming the notation or the marks
/// ends the warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Doubt(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    CapitalCells,
    MovesAfterRowsFromZero,
    NumberedCells,
    BracketedNumbers,
    XAndO,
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
            Kind::XAndO => {
                "X was read as Black, who moves first, but with as many stones each it could be O"
            }
            Kind::ColourOfTheOtherSide => {
                "the side to move is named by a colour, and Black means whoever moves first, but \
                 your marks give the first player red or white stones"
            }
        }
    }

    /// The option that would change the reading: `notation` or `marks`.
    pub const fn option(self) -> &'static str {
        match self.0 {
            Kind::XAndO | Kind::ColourOfTheOtherSide => "marks",
            _ => "notation",
        }
    }

    /// The value of the option that reads the text in the other way, if one does.
    pub fn other_value(self) -> Option<&'static str> {
        self.values().map(|[other, _]| other)
    }

    /// The warning in full, with the two settings that settle it, named as `dialect` names them.
    pub fn explain(self, dialect: &dyn Dialect) -> String {
        let named = |value| dialect.option(self.option(), Some(value));
        let mend = match self.values().map(|values| values.map(named)) {
            Some([other, same]) => format!("If so, give {other}; if not, {same} ends this warning"),
            None => "To be sure, write the side to move as its mark".to_owned(),
        };
        format!("{}. {mend}", self.cause())
    }

    /// The option's value for the other reading, and its value for the reading that was used.
    pub(crate) const fn values(self) -> Option<[&'static str; 2]> {
        let standard = Notation::Standard.name();
        let numbered = Notation::Numbered.name();
        Some(match self.0 {
            Kind::CapitalCells | Kind::MovesAfterRowsFromZero => [Notation::Cs540.name(), standard],
            Kind::NumberedCells => [Notation::NumberedFrom0.name(), numbered],
            Kind::BracketedNumbers => [numbered, standard],
            Kind::XAndO => ["O,X", "X,O"],
            Kind::ColourOfTheOtherSide => return None,
        })
    }
}

/// The doubts about a position and about the moves that follow it.
pub(super) fn find(context: Context, position: Option<&str>, moves: &str) -> Vec<Doubt> {
    let read = position.and_then(|text| Some((text, position::read(context, text).ok()?)));
    let (position, setup) = read.unwrap_or_default();
    let moves = if game::is_transcript(context, moves) { "" } else { moves };
    let mut lexer = Lexer::new(context, moves, true);
    lexer.clues = setup.listed.unwrap_or_default();
    lexer.by_ref().for_each(drop);
    let clues = lexer.clues;

    let about_cells = match context.named {
        Some(_) => None,
        None if setup.rows_from_zero && clues.lettered > 0 && !clues.top_row => {
            Some(Kind::MovesAfterRowsFromZero)
        }
        None if clues.fit_cs540() => Some(Kind::CapitalCells),
        None if clues.numbers == 0 || clues.lettered > 0 && setup.listed.is_none() => None,
        None if clues.bracketed_number => Some(Kind::BracketedNumbers),
        None => Some(Kind::NumberedCells),
    };
    let as_many_x_as_o = setup.x_and_o && setup.black.len() == setup.red.len()
        || clues.as_many_x_as_o && context.marks.is_none();
    let about_marks = as_many_x_as_o.then_some(Kind::XAndO);
    let about_turn =
        names_a_misleading_colour(context, position).then_some(Kind::ColourOfTheOtherSide);
    [about_cells, about_marks, about_turn].into_iter().flatten().map(Doubt).collect()
}

/// "Red to move" misleads under the marks `r,b`, where it means the side with the `b` stones.
fn names_a_misleading_colour(context: Context, position: &str) -> bool {
    let first_mark = context.marks.and_then(|marks| marks.each().next());
    let is_colour =
        |word: &str| matches!(word, "black" | "red" | "white") && !context.is_own_mark(word);
    matches!(first_mark, Some("r" | "w" | "red" | "white"))
        && context.plain(position).split(|c: char| !c.is_alphabetic()).any(is_colour)
}

impl Serialize for Doubt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Doubt", 3)?;
        fields.serialize_field("cause", self.cause())?;
        fields.serialize_field("option", self.option())?;
        fields.serialize_field("value", &self.other_value())?;
        fields.end()
    }
}
