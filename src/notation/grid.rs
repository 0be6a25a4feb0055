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
//! A grid loses its frame ([`is_frame`]), then its row numbers ([`without_labels`]), and what is left
//! of each line is cut into cells ([`row`], or [`blank_row`] where spaces are the empty cells).

use std::collections::BTreeSet;

use super::glyphs::{self, Glyph};
use super::{Cells, Context, Marks, Setup};
use crate::game::Problem;

const DELIMITERS: [char; 4] = ['|', '\t', ',', ';'];

/// Black's, Red's and the empty cell's.
const MOST_MARKS: usize = 3;

pub(super) fn parse(context: Context, text: &str) -> Result<Setup, Problem> {
    let (rows, cells) = match text.contains('\n') {
        true => pasted_rows(context, text)?,
        false => (rows_of_line(context, text)?, Cells::Drawn),
    };
    Ok(Setup { cells, ..glyphs::setup(context.board(), &rows)? })
}

/// `b3/4/4/3r` and `b... .... .... ...r` are four rows. `b . . .` is one, of single cells.
fn rows_of_line(context: Context, line: &str) -> Result<Vec<Vec<Glyph>>, Problem> {
    let pieces = |separators: &[char]| -> Vec<&str> {
        line.split(separators).filter(|piece| !piece.trim().is_empty()).collect()
    };
    let mut rows = pieces(&['/', '|']);
    if rows.len() == 1 {
        let words = pieces(&[' ', '\t', ',', ';']);
        if words.iter().any(|word| word.chars().count() > 1 && !context.is_one_cell(word)) {
            rows = words;
        }
    }
    rows.into_iter().map(|row| context.run(row)).collect()
}

fn pasted_rows(context: Context, text: &str) -> Result<(Vec<Vec<Glyph>>, Cells), Problem> {
    let size = usize::from(context.board().size());
    // A mark such as `+` looks like a border.
    let is_marked_row = |line: &str| {
        context.longest_own_mark(|mark| line.contains(mark)).is_some()
            && row(context, line).is_ok_and(|cells| cells.len() == size)
    };
    let is_row = |line: &&str| !is_frame(line, size) || is_marked_row(line);
    let lines: Vec<&str> = text.lines().filter(is_row).collect();
    let rows_of =
        |lines: &[&str]| lines.iter().map(|line| row(context, line)).collect::<Result<_, _>>();
    let Some((labels, rests)) = without_labels(context, &lines) else {
        let lines: Vec<_> = lines.iter().map(|line| line.trim_end_matches('/')).collect();
        return Ok((rows_of(&lines)?, Cells::Drawn));
    };
    if labels.len() != size || labels.iter().copied().eq((1..=size).rev()) {
        return Ok((rows_of(&rests)?, Cells::Drawn));
    }
    if BTreeSet::from_iter(&labels).len() <= MOST_MARKS {
        let reason = "the cells are numbers, which could stand for either colour or none";
        return Err(glyphs::with_marks_option(Problem::Unreadable(reason.to_owned())));
    }
    if !labels.iter().copied().eq(0..size) {
        return Err(Problem::Unreadable(format!(
            "the rows are numbered in another order than ours, so it is unclear which is the top: \
             number them from {size} at the top down to 1, or leave the numbers out"
        )));
    }
    let has_gaps =
        |rest: &&str| blank_row(context, rest).is_some_and(|cells| cells.contains(&None));
    let has_stones =
        |rest: &&str| context.run(rest).is_ok_and(|cells| (1..size).contains(&cells.len()));
    if rests.iter().any(|rest| has_gaps(rest) && has_stones(rest)) && lost_its_spaces(text, &rests)
    {
        return Err(Problem::Unreadable(
            "the spaces between the stones look lost, as a web page or a chat loses them, so their \
             columns are unknown: copy the board as plain text, or write a dot for each empty cell"
                .to_owned(),
        ));
    }
    let read = |rest: &&str| blank_row(context, rest).map_or_else(|| row(context, rest), Ok);
    Ok((rests.iter().map(read).collect::<Result<_, _>>()?, Cells::DrawnInRowsFromZero))
}

/// Whether no row has two spaces together, and no line of column names stands where a row's cells do.
fn lost_its_spaces(text: &str, rows: &[&str]) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).rev().map(indent);
    let footer_lines_up =
        lines.next().zip(lines.next()).is_some_and(|(last, row)| last >= row + "0: ".len());
    !footer_lines_up && !rows.iter().any(|row| row.contains("  "))
}

/// Each line's number and the row after it, without the same number at its end: `3 . b . . 3` is 3
/// and `. b . .`. `None` unless every line has a number.
fn without_labels<'a>(context: Context, lines: &[&'a str]) -> Option<(Vec<usize>, Vec<&'a str>)> {
    let labelled = lines.iter().map(|line| split_label(line)).collect::<Option<Vec<_>>>()?;
    let unrepeated = |&(digit, rest): &(char, &'a str)| {
        rest.trim_end().strip_suffix(digit)?.strip_suffix([' ', '|', '\t', ',', ';'])
    };
    // Where digits are marks too, a column of them is labels only if it has too many to be cells.
    let digits_are_marks = context.marks.is_some_and(Marks::have_digits);
    let digits: BTreeSet<_> = labelled.iter().map(|&(digit, _)| digit).collect();
    if digits_are_marks && digits.len() <= MOST_MARKS {
        return None;
    }
    let may_repeat = !digits_are_marks || labelled.iter().all(|line| unrepeated(line).is_some());
    let split = |line: &(char, &'a str)| {
        Some((
            line.0.to_digit(10)? as usize,
            unrepeated(line).filter(|_| may_repeat).unwrap_or(line.1),
        ))
    };
    labelled.iter().map(split).collect()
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

fn split_label(line: &str) -> Option<(char, &str)> {
    let line = line.trim_start_matches([' ', '|']);
    let digit = line.chars().next().filter(char::is_ascii_digit)?;
    Some((digit, line[1..].strip_prefix([' ', ':', '|', '\t', ',', ';'])?))
}

/// With delimiters a blank field is a cell, so `| | b | | |` and `,b,,` are both `.b..`; but a field
/// that holds a whole row, as in `|.b..|` or `.b..,,`, is that row.
fn row(context: Context, line: &str) -> Result<Vec<Glyph>, Problem> {
    let size = usize::from(context.board().size());
    let Some(delimiter) = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter)) else {
        return context.run(line);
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
        || fields.iter().any(|field| context.run(field).is_ok_and(|cells| cells.len() == size))
    {
        return context.run(&filled.copied().collect::<Vec<_>>().join(" "));
    }
    fields.into_iter().map(|field| context.field(field)).collect()
}

/// A row with a space for each empty cell and one between cells, as course programs print it: after
/// its label, `   b   r` is `.b.r`. `None` if the line is not of that form.
fn blank_row(context: Context, line: &str) -> Option<Vec<Glyph>> {
    let size = usize::from(context.board().size());
    let line: Vec<char> = line.trim_end_matches(' ').chars().collect();
    if line.len() > 2 * size
        || line.iter().step_by(2).any(|&gap| gap != ' ')
        || line.iter().any(|&c| context.known(c) == Some(None))
    {
        return None;
    }
    let cell = |place: usize| match line.get(2 * place + 1) {
        None | Some(' ') => Some(None),
        Some(&c) => context.known(c),
    };
    (0..size).map(cell).collect()
}
