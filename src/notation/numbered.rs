//! A position in numbered cells: `R 8 13 17 18 7 10 22 24` is the side to move, Black's four cells
//! and Red's, with 0 for a stone in hand.

use super::moves::{self, SEPARATORS};
use super::{Context, Setup};
use crate::game::{ALL_STONES, Colour, Notation, Problem, STONES_EACH};

pub(super) const IN_HAND: &str = "0";

pub(super) struct NumberedPosition<'a> {
    pub(super) to_move: Colour,
    pub(super) numbers: Vec<&'a str>,
}

impl<'a> NumberedPosition<'a> {
    /// `None` unless the text is a side and then only numbers.
    pub(super) fn find(context: Context, text: &'a str) -> Option<NumberedPosition<'a>> {
        let words = text.lines().flat_map(|line| line.split(SEPARATORS));
        let mut words = words.filter(|word| !word.is_empty());
        let side = words.next().filter(|side| !moves::is_number(side.trim_start_matches('-')))?;
        let to_move = context.colour(side)?;
        let numbers = words.map(|word| moves::is_number(word).then_some(word));
        Some(NumberedPosition { to_move, numbers: numbers.collect::<Option<_>>()? })
    }

    pub(super) fn lacks_its_side(text: &str) -> bool {
        let words = text.split(SEPARATORS).filter(|word| !word.is_empty());
        words.clone().count() == ALL_STONES && words.clone().all(moves::is_number)
    }

    pub(super) fn setup(&self, context: Context) -> Result<Setup, Problem> {
        if self.numbers.len() != ALL_STONES {
            return Err(Problem::Unreadable(format!(
                "there are {} numbers after the side to move: give Black's four cells and Red's \
                 four, with 0 for a stone in hand",
                self.numbers.len()
            )));
        }
        let mut setup = Setup::default();
        for (numbers, colour) in self.numbers.chunks(STONES_EACH).zip([Colour::Black, Colour::Red])
        {
            for number in numbers.iter().filter(|number| !is_in_hand(number)) {
                setup.add(colour, moves::cell(context.board(), Notation::Numbered, number)?)?;
            }
        }
        Ok(setup)
    }
}

pub(super) fn is_in_hand(number: &str) -> bool {
    !number.is_empty() && number.trim_start_matches(IN_HAND).is_empty()
}
