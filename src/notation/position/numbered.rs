//! A position in numbered cells: `R 8 13 17 18 7 10 22 24` is the side to move, Black's four cells
//! and Red's four, with 0 for a stone in hand.

use super::setup::Setup;
use crate::error::Error;
use crate::game::Colour;
use crate::names::spelled;
use crate::notation::Notation;
use crate::notation::context::{Context, maybe_in, quoting, unreadable};
use crate::notation::glyphs::{self, is_number};
use crate::notation::table::CellName;

pub(super) struct Numbered {
    to_move: Option<Colour>,
    numbers: Vec<CellName>,
}

/// Whether a text is a side and a number for each stone.
pub(in crate::notation) fn is_numbered(context: Context, text: &str) -> bool {
    Numbered::find(context, text).is_some_and(|found| {
        found.to_move.is_some() && found.numbers.len() == context.rules.all_stones()
    })
}

impl Numbered {
    /// `None` unless the text has this form, or is in the numbered notation and nearly has it.
    pub(super) fn find(context: Context, text: &str) -> Option<Numbered> {
        let mut words = glyphs::words(text).peekable();
        let to_move = match words.next_if(|word| !is_number(word.trim_start_matches('-'))) {
            Some(side) => Some(context.colour(side)?),
            None => None,
        };
        let numbers = words.map(|word| CellName::parse(word).filter(|name| name.is_number()));
        let numbers: Vec<_> = numbers.collect::<Option<_>>()?;
        let has_all = numbers.len() == context.rules.all_stones();
        let has_form = if context.table().zero_means_undropped {
            to_move.is_some() || has_all
        } else {
            to_move.is_some() && has_all
        };
        has_form.then_some(Numbered { to_move, numbers })
    }

    pub(super) fn setup(&self, context: Context, text: &str) -> Result<Setup, Error> {
        let each = context.rules.stones_each();
        if !context.table().zero_means_undropped {
            let problem = quoting(text, format!("is a side and {} numbers", spelled(2 * each)));
            return Err(maybe_in(problem, Some(Notation::Numbered)));
        }
        if self.to_move.is_none() {
            return Err(quoting(text, "has no side to move: put B or R before the numbers"));
        }
        if self.numbers.len() != 2 * each {
            return Err(unreadable(format!(
                "there are {} numbers after the side to move: give Black's {cells} cells and Red's \
                 {cells}, with 0 for a stone in hand",
                self.numbers.len(),
                cells = spelled(each)
            )));
        }
        let mut setup = Setup { to_move: self.to_move, ..Setup::default() };
        for (names, colour) in self.numbers.chunks(each).zip([Colour::Black, Colour::Red]) {
            for &name in names.iter().filter(|&&name| name != CellName::Number(0)) {
                setup.add(colour, context.notation().cell(context.board(), name, || None)?)?;
            }
        }
        Ok(setup)
    }
}
