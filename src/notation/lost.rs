//! Characters that were lost in decoding.
//!
//! A file in a Windows code page arrives with U+FFFD for each dot, dash, ellipsis, hard space or
//! curly quote. Its place says which it was: a board has a fixed count of cells, and only a move
//! has a dash.

use std::borrow::Cow;

use crate::game::{InputErrorKind, Problem};

pub(super) const LOST: char = char::REPLACEMENT_CHARACTER;

/// Reads a board whose lost characters are empty cells. If that makes no board, they may be spaces,
/// ellipses or quotes, the first and last may be quotes, and the last a space before the side to move.
pub(super) fn read_board<T>(
    text: &str,
    read: impl Fn(&str) -> Result<T, Problem>,
) -> Result<T, Problem> {
    if !text.contains(LOST) {
        return read(text);
    }
    read(&text.replace(LOST, ".")).or_else(|problem| {
        let unquoted = text.trim().strip_prefix(LOST).and_then(|rest| rest.strip_suffix(LOST));
        let mut texts: Vec<_> = [text].into_iter().chain(unquoted).map(str::to_owned).collect();
        let spaced =
            |text: &String| text.rsplit_once(LOST).map(|(board, side)| format!("{board} {side}"));
        texts.extend(texts.iter().filter_map(spaced).collect::<Vec<_>>());
        let mut readings = texts
            .iter()
            .flat_map(|text| [".", " ", "...", "'"].map(|meant| text.replace(LOST, meant)));
        readings.find_map(|text| read(&text).ok()).ok_or_else(|| blame(problem))
    })
}

/// What is unreadable may be so only for what was lost.
pub(super) fn blame(problem: Problem) -> Problem {
    match problem.kind() {
        InputErrorKind::Syntax => {
            problem.noted("some of the text was not UTF-8, so save it as that")
        }
        _ => problem,
    }
}

/// A line with each run of lost characters, and any arrow or `to` within it, as a word of its own.
pub(super) fn set_apart(line: &str) -> String {
    if !line.contains(LOST) {
        return line.to_owned();
    }
    let pieces = line.split(LOST).map(|piece| piece.trim_matches([' ', '-']));
    pieces
        .filter(|piece| !matches!(*piece, "" | "to"))
        .collect::<Vec<_>>()
        .join(&format!(" {LOST} "))
}

/// Takes the next word of a game, where each lost character stands as a word of its own. Between
/// two cells of a move it was a dash, after a move number an ellipsis, and elsewhere nothing.
pub(super) fn next_word<'a>(words: &mut &[&'a str], stones_move: bool) -> Option<Cow<'a, str>> {
    let is_lost = |word: &str| word.starts_with(LOST);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let ends_in_one_cell = |word: &str| {
        let last = word.rsplit(['.', ':']).next().unwrap_or_default();
        let digits = last.trim_start_matches(|c: char| c.is_ascii_lowercase());
        !digits.is_empty() && is_number(digits)
    };
    let (word, taken) = match **words {
        [] => return None,
        [lost, ..] if is_lost(lost) => ("".into(), 1),
        [number, lost, next, ..] if is_lost(lost) && is_number(number) && !is_number(next) => {
            (format!("{number}...").into(), 2)
        }
        [from @ ("0" | "1"), lost, to @ ("0" | "1"), ..] if is_lost(lost) => {
            (format!("{from}-{to}").into(), 3)
        }
        [from, lost, to, ..] if is_lost(lost) && stones_move && ends_in_one_cell(from) => {
            (format!("{from}-{to}").into(), 3)
        }
        [word, ..] => (word.into(), 1),
    };
    *words = &words[taken..];
    Some(word)
}
