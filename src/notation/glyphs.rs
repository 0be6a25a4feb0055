//! The table of glyphs: what each character means, in positions and games alike.

use std::iter::FlatMap;
use std::str::Split;

use crate::game::Colour;

/// The characters that separate words and mean nothing else.
pub(super) const SEPARATORS: [char; 11] = [' ', '\t', ',', ';', '"', '\'', '[', ']', '(', ')', '|'];

/// The characters between the cells of a table's row.
pub(super) const DELIMITERS: [char; 4] = ['\t', '|', ',', ';'];

/// Markdown puts this above and below a block of code.
pub(super) const FENCE: &str = "```";

pub(super) const EMPTY_CELLS: [char; 8] = ['.', '-', '_', '*', '·', '∙', '⋅', '•'];

/// Characters that word processors, web pages and terminals bring, each with its plain form.
const LOOK_ALIKES: [(&str, &str); 8] = [
    ("\u{1a}\u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\u{2060}\u{fe0f}\u{feff}", ""),
    ("‐‑‒–—―−", "-"),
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
        if c == ' ' || c.is_ascii_graphic() && c != '`' {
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

/// A line without the `>` that a quoted message has before it.
pub(super) fn without_quote_sign(line: &str) -> &str {
    line.trim_start().strip_prefix('>').unwrap_or(line)
}

pub(super) type Lines<'t> = FlatMap<Split<'t, char>, Split<'t, char>, fn(&str) -> Split<'_, char>>;

/// Splits at LF, CRLF or CR.
pub(super) fn lines(text: &str) -> Lines<'_> {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The words of a plain text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| c == '\n' || SEPARATORS.contains(&c)).filter(|word| !word.is_empty())
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word is a board with slashes between its rows, and not a date or a link.
pub(super) fn is_board(word: &str) -> bool {
    word.bytes().filter(|&byte| byte == b'/').nth(2).is_some() && !word.contains("://")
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
