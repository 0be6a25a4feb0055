//! The pieces of a game's text that the lexer knows by their form, such as a result or a board.

use crate::notation::context::Context;
use crate::notation::glyphs::{self, LOST, SEPARATORS, is_gap};
use crate::notation::table::CellName;

pub(super) fn is_blank(context: Context, line: &str) -> bool {
    // A list that is spread over many lines has lines with a bracket alone, which end no game.
    let is_in_list = context.table().dash_is_optional
        && line.contains(['[', ']'])
        && (line.starts_with([' ', '\t']) || line.contains(','));
    line.chars().all(is_gap) && !is_in_list
}

/// The first word of a text, and the text after it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(SEPARATORS);
    text.split_at(text.find(SEPARATORS).unwrap_or(text.len()))
}

pub(super) fn is_board(word: &str) -> bool {
    word.matches('/').count() >= 2 && split_result(word).is_none()
}

/// A line without the `-`, `*` or `>` that makes it an item of a list, or a quotation.
pub(super) fn without_bullet(line: &str) -> &str {
    let item = line.trim_start().trim_start_matches(['-', '*', '>', '•']);
    let is_bullet = !item.chars().all(is_gap) && !item.starts_with(|c: char| c.is_ascii_digit());
    if is_bullet { item } else { line }
}

/// Whether the text after a number is the lost ellipsis of `1… b4`.
pub(super) fn is_lost_ellipsis(text: &str, repeats_move_number: bool) -> bool {
    let next = text.strip_prefix(LOST).map(|rest| rest.trim_start_matches([' ', LOST]).as_bytes());
    matches!(next, Some([b'a'..=b'z', b'0'..=b'9', ..]))
        || repeats_move_number && text.starts_with("\u{fffd} ")
}

/// The result that opens `text`, with its two numbers if it has any, and the text after it.
pub(super) fn split_result(text: &str) -> Option<(Option<[CellName; 2]>, &str)> {
    let after_scores = |black: &str, red: &str| {
        let after_black = text.strip_prefix(black)?;
        let before_red = after_black.trim_start_matches([' ', '-', LOST]);
        let has_dash = !after_black[..after_black.len() - before_red.len()].trim().is_empty();
        before_red.strip_prefix(red).filter(|_| has_dash)
    };
    let [zero, one] = [0, 1].map(CellName::Number);
    let results = [
        (Some([one, zero]), after_scores("1", "0")),
        (Some([zero, one]), after_scores("0", "1")),
        (None, after_scores("1/2", "1/2")),
        (None, after_scores("½", "½")),
        (None, text.strip_prefix("\u{fffd}-\u{fffd}")),
        (None, text.strip_prefix("\u{fffd}\u{fffd}-\u{fffd}")),
        (None, text.strip_prefix("\u{fffd}\u{fffd}\u{fffd}")),
        (None, text.strip_prefix('*')),
    ];
    let (numbers, rest) = results.into_iter().find_map(|(numbers, rest)| Some((numbers, rest?)))?;
    // Lost characters may have been spaces, so they make a result only at the end of a line.
    let is_whole = if text[..text.len() - rest.len()].contains(LOST) {
        rest.chars().all(is_gap)
    } else {
        rest.chars().next().is_none_or(|next| is_gap(next) || next == '.')
    };
    is_whole.then_some((numbers, rest))
}

/// The first `(2, 3)` or `[2, 3]` in a line: two numbers small enough for a row and a column.
pub(super) fn coordinate_pair<'l>(context: Context, line: &'l str) -> Option<&'l str> {
    let is_coordinate = |word: &str| word.parse().is_ok_and(|n: usize| n <= context.size());
    let groups = line.split(['(', '[']).skip(1).filter_map(|rest| rest.split_once([')', ']']));
    groups
        .map(|(group, _)| group)
        .find(|group| glyphs::words(group).count() == 2 && glyphs::words(group).all(is_coordinate))
}
