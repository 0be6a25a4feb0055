//! A board written out cell by cell: on one line, or pasted as a grid.
//!
//! The text is already plain and in lower case. Each of these is the same 4×4 position:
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
//! A grid first loses its borders and column names ([`is_frame`]), and then its row numbers
//! ([`split_labels`]). What is left of each line is cut into cells.

use std::collections::BTreeSet;

use super::Setup;
use super::rows::{self, Row};
use crate::error::Error;
use crate::game::Board;
use crate::notation::context::{Context, quoting, unreadable};
use crate::notation::glyphs::DELIMITERS;

/// What may stand between a row and its number.
const AFTER_LABEL: [char; 6] = [' ', ':', '|', '\t', ',', ';'];

/// Black's, Red's and the empty cell's.
const MOST_MARKS: usize = 3;

pub(super) fn read(context: Context, text: &str) -> Result<Setup, Error> {
    if !text.contains('\n') {
        return rows::setup(context, &rows_of_line(context, text)?);
    }
    let size = context.size();
    let lines: Vec<_> = text.lines().filter(|line| !is_frame(context, line)).collect();
    if lines.len() > Board::LARGEST.size().into() {
        return Err(rows::wrong_row_count(context.board(), lines.len()));
    }
    // A box's outer wall could otherwise pass for the blank cell that a row lacks.
    let bars = |line: &&str| line.matches('|').count();
    if lines.len() == size
        && let Some(odd) = lines.iter().position(|line| bars(line) != bars(&lines[0]))
    {
        let cause = format!("rows 1 and {} from the top differ in their count of bars", odd + 1);
        return Err(unreadable(cause).advising("give each row all its cells"));
    }
    let (labels, lines) = split_labels(context, &lines).unwrap_or((Vec::new(), lines));
    let rows_from_zero = labels.iter().copied().eq(0..size);
    // A wrong count of rows is reported below, with the shape of the board.
    if labels.len() == size && !rows_from_zero && !labels.iter().copied().eq((1..=size).rev()) {
        return Err(if have_few_kinds(&labels) {
            let cause = "the cells are numbers, which could stand for either colour or none";
            rows::with_marks_advice(unreadable(cause))
        } else {
            unreadable("the rows are numbered in another order than ours, so it is unclear which is the top")
                .advising(&format!("number them from {size} at the top down to 1, or leave the numbers out"))
        });
    }
    let spaced = if rows_from_zero { spaced_rows(context, text, &lines)? } else { None };
    let rows = match spaced {
        Some(rows) => rows,
        None => lines.iter().map(|line| row(context, line)).collect::<Result<_, _>>()?,
    };
    Ok(Setup { rows_from_zero, ..rows::setup(context, &rows)? })
}

/// Whether a plain line is one row of a grid, with or without its number.
pub(in crate::notation) fn is_row(context: Context, line: &str) -> bool {
    let unlabelled = split_label(line).map(|(_, row)| row);
    let has_size = |line| row(context, line).is_ok_and(|row| row.len() == context.size());
    unlabelled.into_iter().chain([line]).any(has_size)
}

/// `b3/4/4/3r` and `b... .... .... ...r` are four rows each. `b . . .` is one row of single cells.
fn rows_of_line(context: Context, line: &str) -> Result<Vec<Row>, Error> {
    let mut pieces: Vec<_> = line.trim_matches(['/', '|']).split(['/', '|']).collect();
    if pieces.len() == 1 && rows::words(line).any(|word| rows::one_cell(context, word).is_none()) {
        pieces = rows::words(line).collect();
    }
    for piece in &pieces {
        if let Some((first, rest)) = piece.trim().split_once([' ', '\t', ',', ';'])
            && rows::words(rest).next().is_some()
            && rows::one_cell(context, first).is_none()
            && rows::row(context, first).is_ok_and(|row| row.len() == context.size())
        {
            let error = quoting(rest, "follows the board");
            return Err(error.advising(
                "give the position and its side alone, with no moves, heading or other column",
            ));
        }
    }
    pieces.into_iter().map(|piece| rows::row(context, piece)).collect()
}

/// Whether a line is blank, a border such as `+---+---+` or `|-|-|`, or the names of the columns.
/// `,,,` and `- - - -` are not: they are empty rows.
fn is_frame(context: Context, line: &str) -> bool {
    let size = context.size();
    let visible = line.replace(|c| c == ' ' || DELIMITERS.contains(&c), "");
    if visible.is_empty() {
        return line.matches(DELIMITERS).count() < size - 1;
    }
    // The names may have a label in the corner before them, such as `\` or `y/x`. The names of
    // another board count too, so that the error is about the size of the board.
    const LONGEST_LABEL: usize = 3;
    let ends_in = |names: &str, count: usize| {
        // A digit in front is a row's number, as in `3 0 0 1 2 3`.
        let label =
            visible.strip_suffix(&names[..count]).filter(|l| !l.starts_with(char::is_numeric));
        label.is_some_and(|label| label.len() <= LONGEST_LABEL * usize::from(count == size))
    };
    let mut sizes = Board::SMALLEST.size().into()..=Board::LARGEST.size().into();
    if sizes
        .any(|count| ["abcdefg", "0123456", "1234567"].iter().any(|names| ends_in(names, count)))
    {
        return true;
    }
    // A mark such as `+` makes a row look like a border.
    if rows::row(context, &visible).is_ok_and(|row| row.len() == size) {
        return false;
    }
    let is_border = |c: char| matches!(c, '+' | '=' | '\u{2500}'..='\u{257f}');
    let has_spaced_cells = line.split([' ', '|']).all(|word| word.chars().count() <= 1);
    // Markdown rules off a heading with a dash for each column, that of the row numbers included.
    let is_under_heading = line.contains('|') && visible.len() == size + 1;
    visible.chars().all(|c| is_border(c) || "-_:".contains(c))
        && (visible.contains(is_border)
            || visible.len() > size + 1 && !has_spaced_cells
            || is_under_heading)
}

fn split_label(line: &str) -> Option<(char, &str)> {
    let line = line.trim_start_matches([' ', '|']);
    let digit = line.chars().next().filter(char::is_ascii_digit)?;
    Some((digit, line[1..].strip_prefix(AFTER_LABEL)?))
}

/// Splits each line into its number and its row: `3 . b . . 3` is 3 and `. b . .`. `None` unless
/// every line has a number.
fn split_labels<'t>(context: Context, lines: &[&'t str]) -> Option<(Vec<usize>, Vec<&'t str>)> {
    let labelled = lines.iter().map(|line| split_label(line)).collect::<Option<Vec<_>>>()?;
    let labels: Vec<_> = labelled.iter().map(|&(digit, _)| digit as usize - '0' as usize).collect();
    // Where digits are marks, a column of them is labels only if it has too many different ones.
    if context.has_digit_marks() && have_few_kinds(&labels) {
        return None;
    }
    let without_right_label = |&(digit, row): &(char, &'t str)| {
        row.trim_end().strip_suffix(digit)?.strip_suffix(AFTER_LABEL)
    };
    let rows = labelled.iter().map(without_right_label).collect::<Option<_>>();
    Some((labels, rows.unwrap_or_else(|| labelled.iter().map(|&(_, row)| row).collect())))
}

/// Whether so few of `digits` differ that each could be a mark.
fn have_few_kinds(digits: &[usize]) -> bool {
    BTreeSet::from_iter(digits).len() <= MOST_MARKS
}

/// With delimiters a blank field is a cell, so `| | b | | |` and `,b,,` are both `.b..`. But a
/// field that holds a whole row, as in `|.b..|` or `.b..,,`, is that row.
fn row(context: Context, line: &str) -> Result<Row, Error> {
    let size = context.size();
    let line = line.trim_end_matches('/');
    let Some(delimiter) = ['|', '\t', ',', ';'].into_iter().find(|&c| line.contains(c)) else {
        return rows::row(context, line);
    };
    let mut fields: Vec<&str> =
        line.split(delimiter).map(|field| field.trim_matches([' ', '\t', ',', ';'])).collect();
    if delimiter == '|' && fields.len() > size {
        // The text outside a box's outer walls is no cell. A labelled row has lost its left wall.
        fields.pop_if(|last| last.is_empty());
        if fields.len() > size && fields[0].is_empty() {
            fields.remove(0);
        }
    }
    let filled: Vec<_> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
    match filled[..] {
        [whole] if rows::field(context, whole).is_err() => return rows::row(context, whole),
        _ if filled.len() >= size => fields = filled,
        _ => {}
    }
    fields.into_iter().map(|field| rows::field(context, field)).collect()
}

/// Reads rows that have a space for each empty cell and a space between cells, as programs for the
/// course CS 540 print them: after its label, `   b   r` is `.b.r`. `None` if the lines do not have
/// that form.
fn spaced_rows(context: Context, text: &str, lines: &[&str]) -> Result<Option<Vec<Row>>, Error> {
    let spaced_row = |line: &&str| -> Option<Row> {
        let line: Vec<char> = line.trim_end_matches(' ').chars().collect();
        let cell = |place: usize| match line.get(2 * place + 1) {
            None | Some(' ') => Some(None),
            Some(c) => rows::one_cell(context, &c.to_string()).filter(Option::is_some),
        };
        let has_gaps = line.iter().step_by(2).all(|&gap| gap == ' ');
        let length = context.size().max(line.len() / 2);
        (0..length).map(cell).collect::<Option<_>>().filter(|_| has_gaps)
    };
    let rows: Vec<_> = lines.iter().map(spaced_row).collect();
    let is_partly_filled = |row: &Row| row.contains(&None) && row.iter().any(Option::is_some);
    if rows.iter().flatten().any(is_partly_filled) && has_collapsed_spaces(text, lines) {
        let cause = "the spaces between the stones look lost, as a web page or a chat loses them, so \
                     their columns are unknown";
        let mend = "copy the board as plain text, or write a dot for each empty cell";
        return Err(unreadable(cause).advising(mend));
    }
    Ok(rows.into_iter().collect())
}

/// Whether no row has two spaces together, and the column names do not line up with the cells.
fn has_collapsed_spaces(text: &str, rows: &[&str]) -> bool {
    let indent = |line: &str| line.chars().take_while(|&c| c == ' ').count();
    let mut indents = text.lines().filter(|line| !line.trim().is_empty()).rev().map(indent);
    let footer_lines_up =
        indents.next().zip(indents.next()).is_some_and(|(footer, row)| footer >= row + "0: ".len());
    !footer_lines_up && !rows.iter().any(|row| row.contains("  "))
}
