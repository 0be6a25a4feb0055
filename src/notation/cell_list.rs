//! A position as each side's cells: `black: c4 c3; red: b4`.

use super::moves::Speller;
use super::{Cells, Context, Setup};
use crate::game::Problem;

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ":=,;/|.'\"[](){}".contains(c))
        .filter(|word| !word.is_empty())
}

/// Whether `text` opens with a colour as a label, not as a stone in the top left corner.
pub(super) fn matches(context: Context, text: &str) -> bool {
    let text = text.trim_start_matches(['{', '"', '\'', ' ', '\n']);
    let (word, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let rest = rest.trim_start_matches(['"', '\'', ' ']);
    let is_cell = |next: &str| {
        next.ends_with(|c: char| c.is_ascii_digit()) && context.own_mark(next).is_none()
    };
    context.colour(word).is_some()
        && (rest.starts_with([':', '='])
            || word.len() > 1 && tokens(rest).next().is_some_and(is_cell))
}

pub(super) fn parse(context: Context, text: &str) -> Result<Setup, Problem> {
    let mut setup = Setup { cells: Cells::Listed, ..Setup::default() };
    let (mut side, mut speller) = (None, Speller::new(context));
    for word in tokens(text).filter(|word| !matches!(*word, "and" | "none" | "-")) {
        // A number is a cell here, even if it is a mark on a board.
        match (context.colour(word).filter(|_| word.parse::<i8>().is_err()), side) {
            (None, Some(colour)) => {
                speller.cell(word)?.map_or(Ok(()), |cell| setup.add(colour, cell))?;
            }
            (label, _) => {
                speller.finish()?;
                setup.noughts_and_crosses |= context.marks.is_none() && matches!(word, "x" | "o");
                side = label;
            }
        }
    }
    speller.finish().map(|_| setup)
}
