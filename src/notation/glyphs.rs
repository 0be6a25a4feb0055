//! The table of glyphs: what each character means, in positions and games alike.

use std::iter::FlatMap;
use std::str::Split;

use crate::game::Colour;

/// Stands for a character that was lost because its file was not UTF-8. It is a dash within a move,
/// a space between words, and on a board the empty cells that its row lacks.
pub(super) const LOST: char = char::REPLACEMENT_CHARACTER;

/// The characters that separate words and mean nothing else.
pub(super) const SEPARATORS: [char; 11] = [' ', '\t', ',', ';', '"', '\'', '[', ']', '(', ')', '|'];

pub(super) const EMPTY_CELLS: [char; 8] = ['.', '-', '_', '*', '·', '∙', '⋅', '•'];

/// Characters that word processors, web pages and terminals bring, each with its plain form.
const LOOK_ALIKES: [(&str, &str); 8] = [
    // UTF-16 without a byte-order mark arrives with a NUL beside each letter, and with its two
    // dashes as the control characters 0x13 and 0x14.
    ("\0\u{1a}\u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\u{2060}\u{fe0f}\u{feff}", ""),
    ("\u{13}\u{14}‐‑‒–—―−", "-"),
    ("→", "->"),
    ("‘’`", "'"),
    ("“”„", "\""),
    ("…", "..."),
    ("│┃║", "|"),
    ("\t", "\t"),
];

/// One line with each look-alike in its plain form, and without a terminal's colour codes.
pub(super) fn plain(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    for c in line.chars() {
        if c.is_ascii_graphic() && c != '`' {
            plain.push(c);
        } else if let Some((_, meant)) = LOOK_ALIKES.iter().find(|(glyphs, _)| glyphs.contains(c)) {
            plain.push_str(meant);
        } else {
            plain.push(if c.is_whitespace() { ' ' } else { c });
        }
    }
    if plain.contains('\x1b') { anstream::adapter::strip_str(&plain).to_string() } else { plain }
}

/// A plain line up to its `#` comment. A spreadsheet's `sep=;` line counts as a comment too.
pub(super) fn without_comment(line: &str, hash_is_mark: bool) -> &str {
    let delimiter = line.trim_matches(SEPARATORS).strip_prefix("sep=");
    if delimiter.is_some_and(|delimiter| delimiter.len() <= 1) {
        return "";
    }
    match line.split_once('#') {
        Some((before, _)) if !hash_is_mark => before,
        _ => line,
    }
}

pub(super) type Lines<'t> = FlatMap<Split<'t, char>, Split<'t, char>, fn(&str) -> Split<'_, char>>;

/// Splits at LF, CRLF or CR.
pub(super) fn lines(text: &str) -> Lines<'_> {
    text.split('\n').flat_map(|line| line.trim_end_matches(['\r', '\0']).split('\r'))
}

/// Whether a character is no part of any word.
pub(super) fn is_gap(c: char) -> bool {
    c == LOST || SEPARATORS.contains(&c)
}

/// The words of a plain text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| c == '\n' || is_gap(c)).filter(|word| !word.is_empty())
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A side by its usual name or letter.
pub(super) fn colour(word: &str) -> Option<Colour> {
    let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    if is_among(&["black", "b", "x"]) {
        Some(Colour::Black)
    } else {
        is_among(&["red", "white", "r", "w", "o"]).then_some(Colour::Red)
    }
}

/// The side whose stone a character usually stands for on a board.
pub(super) fn stone(c: char) -> Option<Colour> {
    match c {
        '●' => Some(Colour::Black),
        '○' => Some(Colour::Red),
        _ => colour(c.encode_utf8(&mut [0; 4])),
    }
}

/// Lower case, except for the `kept` capitals.
pub(super) fn lower_case(text: &str, kept: &str) -> String {
    text.chars().map(|c| if kept.contains(c) { c } else { c.to_ascii_lowercase() }).collect()
}
