//! Finds the words that say whose turn it is, before or after a board.

use super::{marks, words};
use crate::game::Colour;

/// The words that go with a colour in "Red to move", "turn: black" or "Black's turn".
const FILLERS: [&str; 10] =
    ["to", "move", "moves", "play", "plays", "drop", "turn", "side", "next", "s"];

const BETWEEN_WORDS: [char; 7] = [' ', ':', '=', '\'', '"', '_', '\t'];

/// A side named by a phrase or a whole word at the end of `text`, and the text before it.
pub(super) fn stated_last(text: &str) -> Option<(Colour, &str)> {
    let mut rest = text.trim_end_matches([' ', '\t', '\n', '.', ',', ';', ')', '}', '"', '\'']);
    let (mut colour, mut certain, mut before) = (None, false, rest);
    loop {
        let (start, word) =
            rest.split_at(rest.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len());
        match words::colour(word) {
            Some(named) if colour.is_none() => {
                (colour, certain) = (Some(named), certain || word.len() > 1)
            }
            None if FILLERS.contains(&word) => certain = true,
            _ => break,
        }
        before = start;
        rest = start.trim_end_matches(BETWEEN_WORDS);
    }
    Some((colour.filter(|_| certain)?, before.trim_end_matches('(')))
}

/// A side named by a phrase or a GamesmanUni prefix at the start of `text`, and the text after it.
pub(super) fn stated_first(text: &str) -> Option<(Colour, &str)> {
    let mut rest = text.trim_start_matches([' ', '\t', '\n', '"', '\'', '{']);
    for (prefix, colour) in [("1_", Colour::Black), ("2_", Colour::Red)] {
        // With slashes, a leading digit is a run of empty cells.
        if let Some(board) = rest.strip_prefix(prefix).filter(|board| !board.contains(['/', '\n']))
        {
            return Some((colour, board));
        }
    }
    let (mut colour, mut certain, mut after) = (None, false, rest);
    loop {
        let end = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let word = &rest[..rest.len() - end.len()];
        match words::colour(word) {
            Some(named) if colour.is_none() => colour = Some(named),
            None if FILLERS.contains(&word) => certain = true,
            _ => break,
        }
        after = end;
        rest = end.trim_start_matches(BETWEEN_WORDS);
    }
    let after = after.strip_prefix(".\n").unwrap_or(after);
    Some((colour.filter(|_| certain)?, after.trim_start_matches([':', '"', '\''])))
}

/// A colour's letter standing alone at the end of a text.
pub(super) struct Letter<'a> {
    pub(super) colour: Colour,
    pub(super) before: &'a str,
    /// It stands in a row of spaced cells, so it may be that row's last stone.
    pub(super) in_spaced_row: bool,
}

pub(super) fn letter_last(text: &str) -> Option<Letter<'_>> {
    const GAPS: [char; 6] = [' ', '\t', ',', ';', '"', '\''];
    let text = text.trim_end_matches([' ', '\n', '"', '\'']);
    let (before, letter) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let colour =
        words::colour(letter).filter(|_| before.ends_with(GAPS) || before.ends_with('\n'))?;
    let neighbour = before.trim_end_matches(GAPS);
    let word =
        neighbour.rsplit(|c| GAPS.contains(&c) || "/|\n".contains(c)).next().unwrap_or_default();
    let is_one_cell = word.chars().count() == 1 && word.chars().all(marks::is_mark);
    let after_blank_cells = neighbour.ends_with('\n') && before.ends_with(['\t', ',', ';']);
    let after_label = text.contains('\n')
        && word.ends_with(|c: char| c == ':' || c.is_ascii_digit())
        && word.len() <= 2;
    Some(Letter { colour, before, in_spaced_row: is_one_cell || after_blank_cells || after_label })
}
