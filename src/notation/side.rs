//! Finds the words that say whose turn it is, before or after a board.

use super::{Context, Marks};
use crate::game::Colour;

/// The words that go with a colour in "Red to move", "turn: black" or "Black's turn".
const FILLERS: [&str; 11] =
    ["to", "move", "moves", "play", "plays", "player", "drop", "turn", "side", "next", "s"];

const BETWEEN_WORDS: [char; 7] = [' ', ':', '=', '\'', '"', '_', '\t'];

/// A side named by a phrase or a whole word at the end of `text`, and the text before it.
pub(super) fn stated_last<'a>(context: Context, text: &'a str) -> Option<(Colour, &'a str)> {
    let mut rest = text.trim_end_matches([' ', '\t', '\n', '.', ',', ';', ')', '}', '"', '\'']);
    let (mut colour, mut certain, mut before) = (None, false, rest);
    loop {
        let letters = rest.len() - rest.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
        let mark = context.longest_own_mark(|mark| rest.ends_with(mark)).map_or(0, str::len);
        let (start, word) = rest.split_at(rest.len() - letters.max(mark));
        match context.colour(word) {
            Some(named) if colour.is_none() => {
                (colour, certain) =
                    (Some(named), certain || !context.is_one_cell(word) && word.len() > 1)
            }
            None if FILLERS.contains(&word) && context.own_mark(word).is_none() => certain = true,
            _ => break,
        }
        before = start;
        rest = start.trim_end_matches(BETWEEN_WORDS);
    }
    Some((colour.filter(|_| certain)?, before.trim_end_matches('(')))
}

/// The side to move in a GamesmanUni string, and its board.
pub(super) fn gamesman_prefix<'a>(context: Context, text: &'a str) -> Option<(Colour, &'a str)> {
    let text = text.trim_start_matches([' ', '\t', '\n', '"', '\'', '{']);
    let prefixed = |(prefix, colour)| Some((colour, text.strip_prefix(prefix)?));
    let found = [("1_", Colour::Black), ("2_", Colour::Red)].into_iter().find_map(prefixed);
    // With slashes, a leading digit is a run of empty cells.
    found.filter(|_| !text.contains(['/', '\n']) && !context.marks.is_some_and(Marks::have_digits))
}

/// A side named by a phrase at the start of `text`, and the text after it.
pub(super) fn stated_first<'a>(context: Context, text: &'a str) -> Option<(Colour, &'a str)> {
    let mut rest = text.trim_start_matches([' ', '\t', '\n', '"', '\'', '{']);
    let (mut colour, mut certain, mut after) = (None, false, rest);
    loop {
        let letters = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_alphabetic()).len();
        let mark = context.longest_own_mark(|mark| rest.starts_with(mark)).map_or(0, str::len);
        let (word, end) = rest.split_at(letters.max(mark));
        match context.colour(word) {
            Some(named) if colour.is_none() => colour = Some(named),
            None if FILLERS.contains(&word) && context.own_mark(word).is_none() => certain = true,
            _ => break,
        }
        after = end;
        rest = end.trim_start_matches(BETWEEN_WORDS);
    }
    let after = after.strip_prefix(".\n").unwrap_or(after);
    Some((colour.filter(|_| certain)?, after.trim_start_matches([':', '"', '\''])))
}

/// A colour's letter or mark standing alone at the end of a text.
pub(super) struct Letter<'a> {
    pub(super) colour: Colour,
    pub(super) before: &'a str,
    /// It stands in a row of spaced cells, so it may be that row's last stone.
    pub(super) in_spaced_row: bool,
}

pub(super) fn letter_last<'a>(context: Context, text: &'a str) -> Option<Letter<'a>> {
    const GAPS: [char; 6] = [' ', '\t', ',', ';', '"', '\''];
    let text = text.trim_end_matches([' ', '\n', '"', '\'']);
    let (before, letter) = text.split_at(text.rfind(|c| GAPS.contains(&c) || c == '\n')? + 1);
    let colour = context.colour(letter)?;
    let neighbour = before.trim_end_matches(GAPS);
    let word =
        neighbour.rsplit(|c| GAPS.contains(&c) || "/|\n".contains(c)).next().unwrap_or_default();
    let after_blank_cells = neighbour.ends_with('\n') && before.ends_with(['\t', ',', ';']);
    let after_label = text.contains('\n')
        && word.ends_with(|c: char| c == ':' || c.is_ascii_digit())
        && word.len() <= 2;
    let in_spaced_row = context.is_one_cell(word) || after_blank_cells || after_label;
    Some(Letter { colour, before, in_spaced_row })
}
