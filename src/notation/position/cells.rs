//! From the marks on a board to what each cell holds.

use crate::error::Error;
use crate::notation::context::{Context, quoting, unreadable};
use crate::notation::glyphs::{self, EMPTY_CELLS, LOST};

/// What a cell holds, as it was written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Empty,
    /// The character of a stone. A user's own mark has become `b` or `r`.
    Stone(char),
    /// A character lost in decoding. The length of its row decides how many cells it is.
    Lost,
}

pub(super) type Row = Vec<Content>;

/// Spaces mean nothing in a row, and nor do the brackets that we print around the last move.
const PADDING: [char; 10] = [' ', '\t', ',', ';', '[', ']', '(', ')', '<', '>'];

fn own_mark(context: Context, word: &str) -> Option<Content> {
    let stone = context.marks?.meaning(word)?;
    Some(stone.map_or(Content::Empty, |colour| Content::Stone(colour.letter())))
}

/// What one character stands for, if it is a mark.
pub(super) fn character(context: Context, c: char) -> Option<Content> {
    if let Some(content) = own_mark(context, c.encode_utf8(&mut [0; 4])) {
        Some(content)
    } else if c == LOST {
        Some(Content::Lost)
    } else if EMPTY_CELLS.contains(&c) || c == '0' && context.has_digit_marks() {
        Some(Content::Empty)
    } else {
        (context.marks.is_none() && glyphs::stone(c).is_some()).then_some(Content::Stone(c))
    }
}

pub(super) fn is_one_cell(context: Context, word: &str) -> bool {
    word.parse().is_ok_and(|c| character(context, c).is_some()) || context.is_own_mark(word)
}

/// As [`character`], but refuses a character that is no mark.
pub(super) fn mark(context: Context, c: char) -> Result<Content, Error> {
    character(context, c).ok_or_else(|| {
        let mend = "use b for Black, r for Red and . for an empty cell";
        let usual = unreadable(format!("unknown character {c:?}: {mend}"));
        unknown(context, c.encode_utf8(&mut [0; 4]), usual)
    })
}

/// Reads a cell that has a field to itself, in a list or a table.
pub(super) fn field(context: Context, text: &str) -> Result<Content, Error> {
    let word = text.trim_matches([' ', '\t', LOST]);
    if let Some(content) = own_mark(context, word) {
        return Ok(content);
    }
    let refuse = |reason| Err(unknown(context, word, quoting(word, reason)));
    match (word, word.parse::<f64>(), word.parse::<char>()) {
        ("", ..) if text.contains(LOST) => Ok(Content::Lost),
        ("" | "none" | "null" | "empty", ..) => Ok(Content::Empty),
        ("black" | "red" | "white", ..) if context.marks.is_none() => {
            Ok(Content::Stone(word.as_bytes()[0].into()))
        }
        (_, Ok(0.0), _) if character(context, '0') == Some(Content::Empty) => Ok(Content::Empty),
        (_, Ok(_), _) => refuse("could stand for either colour or none: use b, r and a dot"),
        (.., Ok(c)) => mark(context, c),
        _ => refuse("is not one cell: use b, r or a dot"),
    }
}

/// Reads cells that are written one after another. A digit that is no mark counts empty cells.
pub(super) fn run(context: Context, text: &str) -> Result<Row, Error> {
    let digits_count = !context.has_digit_marks();
    let is_prose = |word: &&str| word.chars().filter(|&c| glyphs::stone(c).is_none()).count() > 2;
    let prose = text.split(|c: char| !c.is_ascii_alphabetic()).find(is_prose);
    if let Some(word) = prose.filter(|_| context.marks.is_none()) {
        let reason =
            "is no part of a board: give the position alone, with no heading or other column";
        return Err(unknown(context, word, quoting(word, reason)));
    }
    if digits_count && text.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_digit)) {
        let reason = "has two digits together: write one digit for each run of empty cells";
        return Err(unknown(context, text, quoting(text, reason)));
    }
    let mut row = Row::new();
    for mut word in text.split(PADDING) {
        // An array of floats has cells such as `1.0`, whose dot is no empty cell.
        let is_zero = word.parse() == Ok(0.0) && character(context, '0') == Some(Content::Empty);
        if word.contains('.') && (is_zero || context.is_own_mark(word)) {
            row.push(field(context, word)?);
            continue;
        }
        while let Some(c) = word.chars().next() {
            let own = context.own_mark(|mark| word.starts_with(mark));
            match (own, c.to_digit(10)) {
                (Some(own), _) => row.extend(own_mark(context, own)),
                (None, Some(count @ 1..)) if digits_count => {
                    row.extend((0..count).map(|_| Content::Empty));
                }
                _ => row.push(mark(context, c)?),
            }
            word = &word[own.map_or(c.len_utf8(), str::len)..];
        }
    }
    Ok(row)
}

/// Refuses a word that is no mark. `usual` is the cause if the user has named no marks.
fn unknown(context: Context, word: &str, usual: Error) -> Error {
    match context.marks {
        Some(marks) => quoting(word, format!("is not among the marks {marks}"))
            .blaming("marks")
            .advising("Name Black's, Red's and the empty cell's with {marks}"),
        None => with_marks_hint(usual),
    }
}

pub(super) fn with_marks_hint(problem: Error) -> Error {
    problem.blaming("marks").advising("If the board has other marks, name them with {marks}")
}
