//! A position as each side's cells: `black: c4 c3; red: b4`.

use super::{Setup, words};
use crate::game::{Board, Problem};

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ":=,;/|.'\"[](){}".contains(c))
        .filter(|word| !word.is_empty())
}

/// Whether `text` opens with a colour as a label, not as a stone in the top left corner.
pub(super) fn matches(text: &str) -> bool {
    let text = text.trim_start_matches(['{', '"', '\'', ' ', '\n']);
    let (word, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let rest = rest.trim_start_matches(['"', '\'', ' ']);
    let before_a_cell =
        tokens(rest).next().is_some_and(|next| next.ends_with(|c: char| c.is_ascii_digit()));
    words::colour(word).is_some()
        && (rest.starts_with([':', '=']) || word.len() > 1 && before_a_cell)
}

pub(super) fn parse(board: Board, text: &str) -> Result<Setup, Problem> {
    let (mut setup, mut side) = (Setup::default(), None);
    for word in tokens(text).filter(|word| !matches!(*word, "and" | "none" | "-")) {
        match (words::colour(word), side) {
            (None, Some(colour)) => {
                let cell = words::cell(board, word)?;
                if (setup.black | setup.red).has(cell) {
                    return Err(Problem::ListedTwice(cell));
                }
                *setup.side(colour) = setup.side(colour).with(cell);
            }
            (label, _) => side = label,
        }
    }
    Ok(setup)
}
