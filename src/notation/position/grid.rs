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
//!
//! A *lost* character is U+FFFD, which stands for a byte that was not UTF-8.

use std::collections::BTreeSet;

use super::cells::{self, Content, Row};
use super::rows;
use super::setup::Setup;
use crate::error::Error;
use crate::game::Board;
use crate::notation::context::{Context, unreadable};
use crate::notation::glyphs::{self, LOST};

pub(super) const DELIMITERS: [char; 4] = ['|', '\t', ',', ';'];

/// What may stand between a row and its number.
const AFTER_LABEL: [char; 7] = [' ', ':', '|', '\t', ',', ';', LOST];

/// Black's, Red's and the empty cell's.
const MOST_MARKS: usize = 3;

/// `last_letter_is_apart` says that the last stone may be the side to move instead.
pub(super) fn parse(
    context: Context,
    text: &str,
    last_letter_is_apart: bool,
) -> Result<Setup, Error> {
    let is_one_line = !text.contains('\n');
    let (rows, rows_from_zero) = if is_one_line {
        (rows_of_line(context, text)?, false)
    } else {
        pasted_rows(context, text)?
    };
    let setup = if last_letter_is_apart {
        rows::setup_with_last_letter(context, rows, is_one_line)?
    } else {
        rows::setup(context, rows)?
    };
    Ok(Setup { rows_from_zero, ..setup })
}

/// Whether a text that begins with a number or with `b4`, as a game does, is a board all the same.
pub(super) fn is_board(context: Context, text: &str) -> bool {
    let size = context.size();
    let lines = row_lines(context, text);
    if let Some((labels, _)) = split_labels(context, &lines)
        && labels.len() == size
        && labels.windows(2).all(|two| two[0].abs_diff(two[1]) == 1)
    {
        return true;
    }
    let words: Vec<_> = lines.iter().flat_map(|line| glyphs::words(line)).collect();
    let is_cell =
        |word: &&str| cells::is_one_cell(context, word) || ["0", "1", "2", "-1"].contains(word);
    let is_row = |word: &&str| {
        let is_digits = glyphs::is_number(word) && word.len() >= size;
        is_digits || cells::run(context, word).is_ok_and(|row| row.len() == size)
    };
    let area = context.board().area();
    // For example `0 0 1 0 …`, `b4 5 5 5 5`, `1 0 0 0 0/0 0 …` and `0010000…`.
    let is_single_cells = words.len() >= area && words.iter().all(is_cell);
    let is_rows = words.len() >= size && words[..size].iter().all(is_row);
    let has_slashes = text.matches('/').count() == size - 1 && words.first().is_some_and(is_cell);
    let is_one_run = words.first().is_some_and(|word| word.len() >= area && !word.contains('/'));
    is_single_cells || is_rows || has_slashes || is_one_run
}

/// `b3/4/4/3r` and `b... .... .... ...r` are four rows each. `b . . .` is one row of single cells.
fn rows_of_line(context: Context, line: &str) -> Result<Vec<Row>, Error> {
    let pieces = |separators: &[char]| -> Vec<&str> {
        line.split(separators).filter(|piece| !piece.trim().is_empty()).collect()
    };
    let mut rows = pieces(&['/', '|']);
    if rows.len() == 1 {
        let words = pieces(&[' ', '\t', ',', ';']);
        let is_several_cells = |word: &&str| {
            let is_long = word.trim_matches(LOST).chars().count() > 1
                || word.chars().count() >= context.size();
            is_long && !cells::is_one_cell(context, word.trim_matches(LOST))
        };
        if words.iter().any(is_several_cells) {
            rows = words;
        }
    }
    rows.into_iter().map(|row| cells::run(context, row)).collect()
}

/// The rows of a grid, and whether they are labelled from 0.
fn pasted_rows(context: Context, text: &str) -> Result<(Vec<Row>, bool), Error> {
    let size = context.size();
    let lines = row_lines(context, text);
    let read =
        |lines: &[&str]| lines.iter().map(|line| row(context, line)).collect::<Result<_, _>>();
    let Some((labels, lines)) = split_labels(context, &lines) else {
        let lines: Vec<_> = lines.iter().map(|line| line.trim_end_matches('/')).collect();
        return Ok((read(&lines)?, false));
    };
    // A wrong count of rows is reported later, when the shape of the board is checked.
    if labels.len() != size || labels.iter().copied().eq((1..=size).rev()) {
        return Ok((read(&lines)?, false));
    }
    // So few different digits are not labels, but the first cells of the rows.
    if has_few_kinds(labels.iter()) {
        let reason = "the cells are numbers, which could stand for either colour or none";
        return Err(cells::with_marks_hint(unreadable(reason.to_owned())));
    }
    if !labels.iter().copied().eq(0..size) {
        return Err(unreadable(format!(
            "the rows are numbered in another order than ours, so it is unclear which is the top: \
             number them from {size} at the top down to 1, or leave the numbers out"
        )));
    }
    Ok((rows_labelled_from_zero(context, text, &lines)?, true))
}

/// Rows that a program printed with their indices, perhaps with spaces for the empty cells.
fn rows_labelled_from_zero(
    context: Context,
    text: &str,
    lines: &[&str],
) -> Result<Vec<Row>, Error> {
    let spaced: Vec<_> = lines.iter().map(|line| spaced_row(context, line)).collect();
    let is_partly_filled = |row: &Row| {
        row.contains(&Content::Empty) && row.iter().any(|cell| matches!(cell, Content::Stone(_)))
    };
    if spaced.iter().flatten().any(is_partly_filled) && has_collapsed_spaces(text, lines) {
        return Err(unreadable(
            "the spaces between the stones look lost, as a web page or a chat loses them, so their \
             columns are unknown: copy the board as plain text, or write a dot for each empty cell"
                .to_owned(),
        ));
    }
    match spaced.into_iter().collect() {
        Some(rows) => Ok(rows),
        None => lines.iter().map(|line| row(context, line)).collect(),
    }
}

/// Whether no row has two spaces together, and the column names do not line up with the cells.
fn has_collapsed_spaces(text: &str, rows: &[&str]) -> bool {
    let indent = |line: &str| line.chars().take_while(|&c| c == ' ' || c == LOST).count();
    let mut indents = text.lines().filter(|line| !line.trim().is_empty()).rev().map(indent);
    let footer_lines_up =
        indents.next().zip(indents.next()).is_some_and(|(footer, row)| footer >= row + "0: ".len());
    !footer_lines_up && !rows.iter().any(|row| row.contains("  ") || row.contains(LOST))
}

fn row_lines<'t>(context: Context, text: &'t str) -> Vec<&'t str> {
    text.lines().filter(|line| !is_frame(context, line)).collect()
}

/// Whether a line is blank, a border such as `+---+---+` or `|-|-|`, or the names of the columns.
/// `,,,` and `- - - -` are not: they are empty rows.
fn is_frame(context: Context, line: &str) -> bool {
    let size = context.size();
    let visible = line.replace(|c| c == ' ' || c == LOST || DELIMITERS.contains(&c), "");
    if visible.is_empty() {
        return line.matches(DELIMITERS).count() < size - 1 && line.matches(LOST).count() < size;
    }
    // The names may have a label in the corner beside them, such as `\` or `y/x`. The names of a
    // smaller board count too, so that the error is about the size of the board.
    let is_column_names = |names: &str| {
        visible.contains(&names[..size])
            || visible.len() >= Board::SMALLEST.size().into() && names.starts_with(&visible)
    };
    if ["abcdefg", "0123456", "1234567"].into_iter().any(is_column_names) {
        return true;
    }
    // A mark such as `+` makes a row look like a border.
    let is_marked = |c: char| cells::character(context, c).is_some();
    if visible.chars().count() == size && visible.chars().all(is_marked) {
        return false;
    }
    let is_border = |c: char| matches!(c, '+' | '=' | '\u{2500}'..='\u{257f}');
    let has_spaced_cells = line.split([' ', '|', LOST]).all(|word| word.chars().count() <= 1);
    // Markdown rules off a heading with a dash for each column, that of the row numbers included.
    let is_under_heading = line.contains('|') && visible.len() == size + 1;
    visible.chars().all(|c| is_border(c) || "-_:".contains(c))
        && (visible.contains(is_border)
            || visible.len() > size + 1 && !has_spaced_cells
            || is_under_heading)
}

/// Splits each line into its number and its row: `3 . b . . 3` is 3 and `. b . .`. `None` unless
/// every line has a number.
fn split_labels<'t>(context: Context, lines: &[&'t str]) -> Option<(Vec<usize>, Vec<&'t str>)> {
    let split_label = |line: &&'t str| {
        let line = line.trim_start_matches([' ', '|', LOST]);
        let digit = line.chars().next().filter(char::is_ascii_digit)?;
        Some((digit, line[1..].strip_prefix(AFTER_LABEL)?))
    };
    let labelled = lines.iter().map(split_label).collect::<Option<Vec<_>>>()?;
    let without_right_label = |&(digit, row): &(char, &'t str)| {
        row.trim_end().strip_suffix(digit)?.strip_suffix(AFTER_LABEL)
    };
    // Where digits are marks, a column of them is labels only if it has too many different ones.
    if context.has_digit_marks() && has_few_kinds(labelled.iter().map(|(digit, _)| digit)) {
        return None;
    }
    let may_have_right_label = !context.has_digit_marks()
        || labelled.iter().all(|line| without_right_label(line).is_some());
    let split = |line: &(char, &'t str)| {
        let row = without_right_label(line).filter(|_| may_have_right_label).unwrap_or(line.1);
        Some((line.0.to_digit(10)? as usize, row))
    };
    labelled.iter().map(split).collect()
}

/// With delimiters a blank field is a cell, so `| | b | | |` and `,b,,` are both `.b..`. But a
/// field that holds a whole row, as in `|.b..|` or `.b..,,`, is that row.
fn row(context: Context, line: &str) -> Result<Row, Error> {
    let size = context.size();
    let Some(delimiter) = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter)) else {
        return cells::run(context, line);
    };
    let mut fields: Vec<&str> =
        line.split(delimiter).map(|field| field.trim_matches([' ', '\t', ',', ';'])).collect();
    if delimiter == '|' && fields.len() > size {
        // The text outside a box's outer walls is no cell.
        fields.pop_if(|last| last.is_empty());
        if fields.len() > size && fields[0].is_empty() {
            fields.remove(0);
        }
    }
    let filled: Vec<_> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
    if filled.iter().any(|field| is_whole_row(context, field)) {
        return cells::run(context, &filled.join(" "));
    }
    if filled.len() >= size {
        fields = filled;
    }
    fields.into_iter().map(|field| cells::field(context, field)).collect()
}

/// Whether so few of `digits` differ that each could be a mark.
fn has_few_kinds<T: Ord>(digits: impl Iterator<Item = T>) -> bool {
    digits.collect::<BTreeSet<_>>().len() <= MOST_MARKS
}

/// Whether a field holds several cells, as `.b..` does. A row of four can look like a number too:
/// `0010`, or `4` and `.3`, where a digit counts empty cells.
fn is_whole_row(context: Context, field: &str) -> bool {
    let is_word = ["black", "red", "white", "none", "null", "empty"].contains(&field);
    if is_word || context.is_own_mark(field) {
        false
    } else if field.parse::<f64>().is_err() {
        field.trim_matches(LOST).chars().count() > 1
            || field.replace(LOST, "...").chars().count() == context.size()
            || field.chars().count() >= context.size()
    } else {
        field.len() >= context.size() || field.parse() == Ok(context.size()) || field.contains('.')
    }
}

/// Reads a row that has a space for each empty cell and a space between cells, as programs for the
/// course CS 540 print it: after its label, `   b   r` is `.b.r`. `None` if the line does not have that form.
fn spaced_row(context: Context, line: &str) -> Option<Row> {
    let line: Vec<char> = line.trim_end_matches(' ').chars().collect();
    let mut gaps = line.iter().step_by(2);
    // A web page turns some of the spaces into hard ones, which can then be lost.
    let spaces_are_lost = gaps.clone().any(|&gap| gap == LOST);
    let cell = |place: usize| match line.get(2 * place + 1) {
        None | Some(' ') => Some(Content::Empty),
        Some(&LOST) if spaces_are_lost => Some(Content::Empty),
        Some(&c) => cells::character(context, c).filter(|&content| content != Content::Empty),
    };
    // One cell more may be the side to move.
    let length = context.size().max(line.len().div_ceil(2));
    let has_form = length <= context.size() + 1 && gaps.all(|&gap| gap == ' ' || gap == LOST);
    let mut row: Row = (0..length).map(cell).collect::<Option<_>>().filter(|_| has_form)?;
    row.pop_if(|last| length > context.size() && *last == Content::Empty);
    Some(row)
}
