//! A board written out cell by cell: on one line, or pasted as a grid.
//!
//! The text is tidy already, so in lower case. Each of these is one 4×4 position:
//!
//! ```text
//! On one line      Ranks, 4 to 1     Indices, from 0    Boxed               From a spreadsheet
//! 4/1b2/2r1/4      4 . . . .         0:                 +---+---+---+---+   ,,,
//!                  3 . b . .         1:   b             |   |   |   |   |   ,b,,
//!                  2 . . r .         2:     r           |   | b |   |   |   ,,r,
//! 4 1b2 2r1 4      1 . . . .         3:                 |   |   | r |   |   ,,,
//!                    a b c d            a b c d         |   |   |   |   |
//! ```
//!
//! A grid loses its frame ([`is_frame`]), then its row numbers ([`split_label`]), and what is left
//! of each line is cut into cells ([`row`], or [`blank_row`] where spaces are the empty cells).

use super::Setup;
use super::marks::{self, Glyph};
use crate::game::{Board, Problem};

const DELIMITERS: [char; 4] = ['|', '\t', ',', ';'];

pub(super) fn parse(board: Board, text: &str) -> Result<Setup, Problem> {
    let rows = if text.contains('\n') { pasted_rows(board, text) } else { rows_of_line(text) };
    marks::setup(board, &rows?)
}

/// `b3/4/4/3r` and `b... .... .... ...r` are four rows. `b . . .` is one, of single cells.
fn rows_of_line(line: &str) -> Result<Vec<Vec<Glyph>>, Problem> {
    let pieces = |separators: &[char]| -> Vec<&str> {
        line.split(separators).filter(|piece| !piece.trim().is_empty()).collect()
    };
    let mut rows = pieces(&['/', '|']);
    if rows.len() == 1 {
        let words = pieces(&[' ', '\t', ',', ';']);
        if words.iter().any(|word| word.chars().count() > 1) {
            rows = words;
        }
    }
    rows.into_iter().map(marks::run).collect()
}

fn pasted_rows(board: Board, text: &str) -> Result<Vec<Vec<Glyph>>, Problem> {
    let size = usize::from(board.size());
    let lines: Vec<&str> = text.lines().filter(|line| !is_frame(line, size)).collect();
    let Some(labelled) = lines.iter().map(|line| split_label(line)).collect::<Option<Vec<_>>>()
    else {
        return lines.into_iter().map(|line| row(line.trim_end_matches('/'), size)).collect();
    };
    let labels = || labelled.iter().map(|&(label, _)| label);
    let count = labelled.len();
    if count != size || labels().eq((1..=count).rev()) {
        labelled.iter().map(|&(_, rest)| row(rest, size)).collect()
    } else if labels().eq(0..count) {
        labelled
            .iter()
            .map(|&(_, rest)| blank_row(rest, size).map_or_else(|| row(rest, size), Ok))
            .collect()
    } else {
        Err(Problem::Unreadable(format!(
            "the rows are numbered in another order than ours, so it is unclear which is the top: \
             number them from {size} at the top down to 1, or leave the numbers out"
        )))
    }
}

/// A blank line, a border such as `+---+---+` or `|-|-|`, or column names such as `a b c d`.
/// Neither `,,,` nor `- - - -` is: those are empty rows.
fn is_frame(line: &str, size: usize) -> bool {
    let ink: String = line.chars().filter(|c| *c != ' ' && !DELIMITERS.contains(c)).collect();
    let is_border = |c: char| matches!(c, '+' | '=' | '\u{2500}'..='\u{257f}');
    let ruled = ink.chars().all(|c| is_border(c) || "-_:".contains(c));
    if ink.is_empty() {
        // A row of a table may be nothing but its delimiters.
        return line.matches(DELIMITERS).count() < size - 1;
    }
    let spaced_cells = line.split([' ', '|']).all(|word| word.chars().count() <= 1);
    // Markdown rules off a heading with a dash for each column, that of the row numbers too.
    let under_heading = line.contains('|') && ink.len() == size + 1;
    ruled && (ink.chars().any(is_border) || ink.len() > size + 1 && !spaced_cells || under_heading)
        || ink.len() >= 4 && ("abcdefg".starts_with(&ink) || "0123456".starts_with(&ink))
}

/// The number before a row and the row after it, without the same number at its end:
/// `3 . b . . 3` is 3 and `. b . .`.
fn split_label(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches([' ', '|']);
    let digit = line.chars().next().filter(char::is_ascii_digit)?;
    let rest = line[1..].strip_prefix([' ', ':', '|', '\t', ',', ';'])?;
    let repeated = rest
        .trim_end()
        .strip_suffix(digit)
        .and_then(|rest| rest.strip_suffix([' ', '|', '\t', ',', ';']));
    Some((digit.to_digit(10)? as usize, repeated.unwrap_or(rest)))
}

/// With delimiters a blank field is a cell, so `| | b | | |` and `,b,,` are both `.b..`; but a field
/// that holds a whole row, as in `|.b..|` or `.b..,,`, is that row.
fn row(line: &str, size: usize) -> Result<Vec<Glyph>, Problem> {
    let Some(delimiter) = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter)) else {
        return marks::run(line);
    };
    let mut fields: Vec<&str> = line.split(delimiter).collect();
    if delimiter == '|' && fields.len() > size {
        // What lies outside a box's outer walls is no cell.
        fields.pop_if(|last| last.trim().is_empty());
        if fields.len() > size && fields[0].trim().is_empty() {
            fields.remove(0);
        }
    }
    let filled = fields.iter().filter(|field| !field.trim().is_empty());
    let spelled_out = filled.clone().count() >= size
        || filled.clone().any(|field| field.trim().chars().count() >= size);
    if spelled_out && fields.len() != size
        || fields.iter().any(|field| marks::run(field).is_ok_and(|cells| cells.len() == size))
    {
        return marks::run(&filled.copied().collect::<Vec<_>>().join(" "));
    }
    fields.into_iter().map(marks::field).collect()
}

/// A row with a space for each empty cell and one between cells, as course programs print it: after
/// its label, `   b   r` is `.b.r`. `None` if the line is not of that form.
fn blank_row(line: &str, size: usize) -> Option<Vec<Glyph>> {
    let line: Vec<char> = line.trim_end_matches(' ').chars().collect();
    if line.len() > 2 * size
        || line.iter().step_by(2).any(|&gap| gap != ' ')
        || line.iter().any(|&c| marks::is_empty_mark(c))
    {
        return None;
    }
    let cell = |place: usize| match line.get(2 * place + 1) {
        None | Some(' ') => Some(None),
        Some(&c) => marks::mark(c).ok(),
    };
    (0..size).map(cell).collect()
}
