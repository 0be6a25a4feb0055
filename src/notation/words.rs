//! The smallest pieces of notation: tidy text, colours and cells.

use std::str::FromStr;

use crate::game::{Board, Cell, Colour, InputError, Problem, Rules};

/// Lower case, with the look-alikes that word processors and web pages bring made plain, and
/// without comments. Lines keep their numbers.
pub(super) fn tidy(text: &str) -> String {
    let plain = |c: char| match c {
        // UTF-16 without a byte-order mark arrives with NULs, and with its dashes as these controls.
        '\0' => "".to_owned(),
        '\u{13}' | '\u{14}' => "-".to_owned(),
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => "".to_owned(),
        '‘' | '’' | '`' => "'".to_owned(),
        '“' | '”' | '„' => "\"".to_owned(),
        '\u{2010}'..='\u{2015}' | '−' => "-".to_owned(),
        '…' => "...".to_owned(),
        '│' | '┃' | '║' => "|".to_owned(),
        _ if c.is_whitespace() => " ".to_owned(),
        _ => c.to_string(),
    };
    let mut tidied = String::with_capacity(text.len());
    for line in lines(text) {
        for c in line.chars().take_while(|&c| c != '#') {
            if c.is_ascii_graphic() && c != '`' || c == ' ' || c == '\t' {
                tidied.push(c.to_ascii_lowercase());
            } else {
                tidied += &plain(c);
            }
        }
        tidied.push('\n');
    }
    tidied.pop();
    tidied
}

/// Splits at LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.trim_end_matches(['\r', '\0']).split('\r'))
}

/// A colour by its name or letter, in lower case.
pub(super) fn colour(word: &str) -> Option<Colour> {
    match word {
        "black" | "b" | "x" => Some(Colour::Black),
        "red" | "white" | "r" | "w" | "o" => Some(Colour::Red),
        _ => None,
    }
}

/// Reads `black`, `b` or `x`, and `red`, `r`, `white`, `w` or `o`, in either case.
impl FromStr for Colour {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Colour, InputError> {
        colour(tidy(text).trim()).ok_or_else(|| {
            Problem::quoting(text, "is no colour: use black or red").in_position(&Rules::STANDARD)
        })
    }
}

/// A cell by its name, `c3`, or its number by rows from the top left, `13`.
pub(super) fn cell(board: Board, word: &str) -> Result<Cell, Problem> {
    let size = board.size();
    let number = |digits: &str| {
        let all_digits = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        all_digits.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let off_board = |range: String| Problem::quoting(word, format!("is off the board: {range}"));
    if let Some(number) = number(word) {
        let found = number.checked_sub(1).and_then(|place| board.reading_order().nth(place));
        return found.ok_or_else(|| off_board(format!("cells run from 1 to {}", board.area())));
    }
    let (file, rank) = (word.split_at_checked(1))
        .and_then(|(file, rank)| Some((file.bytes().find(u8::is_ascii_lowercase)?, number(rank)?)))
        .ok_or_else(|| Problem::quoting(word, "is not a cell"))?;
    let rank = u8::try_from(rank.wrapping_sub(1)).unwrap_or(u8::MAX);
    board.cell(file - b'a', rank).ok_or_else(|| match file - b'a' < size {
        true => off_board(format!("rows run from 1 to {size}")),
        false => off_board(format!("columns run from a to {}", char::from(b'a' + size - 1))),
    })
}
