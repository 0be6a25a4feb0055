//! A position as each side's cells: `black: c4 c3; red: b4`.

use super::setup::Setup;
use crate::error::Error;
use crate::notation::clues::Clues;
use crate::notation::context::{Context, quoting};
use crate::notation::glyphs::{self, LOST};
use crate::notation::table::CellName;

fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split([':', '=', '/', '.', '{', '}']);
    pieces.flat_map(glyphs::words).filter(|word| !matches!(*word, "and" | "none" | "-"))
}

/// Whether `text` opens with a colour as a label, and not as a stone in the top left corner.
pub(super) fn matches(context: Context, text: &str) -> bool {
    let text = text.trim_start_matches(['{', '"', '\'', ' ', '\n', LOST]);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let word = &text[..text.len() - rest.len()];
    let rest = rest.trim_start_matches(['"', '\'', ' ', LOST]);
    let is_cell =
        |next: &str| next.ends_with(|c: char| c.is_ascii_digit()) && !context.is_own_mark(next);
    context.colour(word).is_some()
        && (rest.starts_with([':', '='])
            || word.len() > 1 && words(rest).next().is_some_and(is_cell))
}

/// `clues` has what the text showed before it was put in lower case.
pub(super) fn parse(context: Context, text: &str, mut clues: Clues) -> Result<Setup, Error> {
    for name in words(text).filter_map(CellName::parse) {
        clues.note_cell(context, name);
    }
    let mut setup = Setup { listed: Some(clues), ..Setup::default() };
    let mut side = None;
    let mut words = words(text);
    while let Some(word) = words.next() {
        // A number is a cell here, even if it is a mark on a board.
        let label = context.colour(word).filter(|_| word.parse::<i8>().is_err());
        let (None, Some(colour)) = (label, side) else {
            setup.x_and_o |= context.marks.is_none() && matches!(word, "x" | "o");
            side = label;
            continue;
        };
        let name = CellName::parse(word).ok_or_else(|| quoting(word, "is not a cell"))?;
        let cell =
            context.notation().cell(context.board(), name, || CellName::parse(words.next()?));
        cell.and_then(|cell| setup.add(colour, cell)).map_err(|p| clues.advise(context, p))?;
    }
    Ok(setup)
}
