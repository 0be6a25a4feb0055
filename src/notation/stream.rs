//! A stream of positions: one on each line, or one in each row of a table.
//!
//! [`PositionStream::entries`] cuts the input up in order, and [`PositionStream::read`] reads an
//! entry. The second step is most of the work, and threads can share it.

use std::borrow::Cow;

use super::context::{Context, too_long, unreadable};
use super::glyphs::{self, is_board};
use super::position::{self, named_side};
use super::table::{POSITION_COLUMNS, Row, SIDE_COLUMNS, Table, column_name, rough_cells};
use super::{Doubt, Reader};
use crate::error::Error;
use crate::game::{Colour, Position, Rules};

/// Reads the positions of one input as its text arrives.
pub struct PositionStream {
    reader: Reader,
    rules: Rules,
    /// The side to move that the user gave for every position.
    turn: Option<Colour>,
    form: Form,
    lines_read: usize,
}

/// What the input is. That is decided once, at its heading or its first position.
enum Form {
    /// `heading` is the number of the last line, if that could be a heading with unknown names.
    Undecided {
        heading: Option<usize>,
    },
    Lines,
    Table {
        table: Table,
        position: usize,
        side: Option<usize>,
    },
}

/// The text that should hold one position.
pub struct Entry<'t> {
    /// The number of the line that it begins on.
    pub line: usize,
    /// The line, or the cell of a table.
    pub text: Cow<'t, str>,
    source: Source,
}

enum Source {
    Line,
    /// A row of a table, with its cell for the side to move if it has one.
    Row(Result<Option<String>, Error>),
}

fn names_a_position(names: &[String]) -> bool {
    names.iter().any(|name| POSITION_COLUMNS.contains(&name.as_str()))
}

/// A heading that is not where it should be, or that has no column of positions, stops the stream.
/// The rows below it could only be read by guessing their columns.
fn stray_heading(line: usize) -> Error {
    let cause = "this heading stands below positions or another heading, so the rest is not read";
    unreadable(cause)
        .advising("give one table at a time, with each name in a cell of its own")
        .at_line(Some(line))
}

impl PositionStream {
    /// `turn` is the side to move in every position.
    pub fn new(reader: Reader, rules: Rules, turn: Option<Colour>) -> PositionStream {
        PositionStream {
            reader,
            rules,
            turn,
            form: Form::Undecided { heading: None },
            lines_read: 0,
        }
    }

    fn context(&self) -> Context<'_> {
        self.reader.context(&self.rules)
    }

    /// Adds the entries of the next `text`, which is whole lines that end in LF. After an error, the
    /// rest of the input cannot be read.
    pub fn entries<'t>(
        &mut self,
        text: &'t str,
        entries: &mut Vec<Entry<'t>>,
    ) -> Result<(), Error> {
        let text = match self.form {
            Form::Undecided { heading } => self.decide(text, heading)?,
            _ => text,
        };
        let context = self.reader.context(&self.rules);
        let Form::Table { table, position, side } = &mut self.form else {
            for line in text.split_terminator('\n') {
                self.lines_read += 1;
                if is_passed_over(context, line) {
                    continue;
                }
                if !line.contains('/') && is_heading(rough_cells(line)) {
                    return Err(stray_heading(self.lines_read));
                }
                entries.push(Entry {
                    line: self.lines_read,
                    text: line.into(),
                    source: Source::Line,
                });
            }
            return Ok(());
        };
        // A longer line may have been cut short, and the quotes in it lost.
        if text.split('\n').any(|line| line.len() > Position::MAX_TEXT) {
            return Err(too_long("a line of a table", Position::MAX_TEXT));
        }
        let has_one_column = table.has_one_column();
        table.read(text, |row| {
            if !row.cells().any(is_board) && is_heading(row.cells()) {
                return Err(stray_heading(row.line));
            }
            if !row.is_blank() {
                let (text, side) = pick(context, row, *position, *side);
                let source = if has_one_column { Source::Line } else { Source::Row(side) };
                entries.push(Entry { line: row.line, text: text.into(), source });
            }
            Ok(())
        })
    }

    /// Fails if the input has ended in the middle of an entry.
    pub fn finish(&self) -> Result<(), Error> {
        if let Form::Table { table, .. } = &self.form { table.finish() } else { Ok(()) }
    }

    /// Looks for a heading or a first position, and returns the text that is left to read.
    fn decide<'t>(&mut self, text: &'t str, mut heading: Option<usize>) -> Result<&'t str, Error> {
        let context = self.reader.context(&self.rules);
        let is_data = |line: &str| is_board(line) || position::read(context, line).is_ok();
        if let Some((mut table, rows)) =
            Table::find(text, self.lines_read + 1, names_a_position, is_data)
        {
            table.has_comments = !context.kept().contains('#');
            let position = table.column(POSITION_COLUMNS)?.unwrap_or_default();
            self.form = Form::Table { position, side: table.column(SIDE_COLUMNS)?, table };
            return Ok(rows);
        }
        let has_cells = |line| rough_cells(line).nth(1).is_some();
        for (line, number) in text.lines().zip(self.lines_read + 1..) {
            if is_passed_over(context, line) && rough_cells(line).next() != Some("#") {
                continue;
            }
            if !is_passed_over(context, line) && is_data(line) {
                self.form = Form::Lines;
                let Some(heading) = heading.filter(|_| has_cells(line)) else { return Ok(text) };
                let error =
                    unreadable("this heading has no column that is named position or board");
                return Err(error
                    .advising("rename that column, or remove the line")
                    .at_line(Some(heading)));
            }
            let is_heading =
                has_cells(line) && !is_our_refusal(line) && !line.starts_with(['{', '[']);
            heading = is_heading.then_some(number);
        }
        self.form = Form::Undecided { heading };
        Ok(text)
    }

    /// An entry's position, and any doubts about how it was read.
    pub fn read(&self, entry: &Entry) -> Result<(Position, Vec<Doubt>), Error> {
        let context = self.context();
        let (text, side_cell) = match &entry.source {
            Source::Line => pick_without_heading(context, &entry.text)?,
            Source::Row(side) => (&*entry.text, side.as_ref().map_err(Error::clone)?.as_deref()),
        };
        let side = side_cell.map(|cell| named_side(context, cell)).transpose()?.flatten();
        if let Some((side, turn)) = side.zip(self.turn).filter(|(side, turn)| side != turn) {
            let cause =
                format!("the row gives the move to {side}, but every position was to be {turn}'s");
            return Err(unreadable(cause).advising("leave out {turn}"));
        }
        let read = position::read(context, text).and_then(|setup| {
            let position = setup.with_side(side.or(self.turn))?.position(context)?;
            Ok((position, setup.clues().doubts(context)))
        });
        read.map_err(|error| match (&self.form, side_cell.filter(|cell| !cell.is_empty())) {
            (Form::Table { table, side: Some(column), .. }, Some(cell))
                if error.option() == Some("turn") =>
            {
                let cause = format!(
                    "in the column {}, the side to move is given as {cell:?}",
                    table.name(*column)
                );
                unreadable(cause).advising("Write black or red, or name the right column to_move")
            }
            (Form::Table { .. }, _) if error.option() == Some("turn") => {
                error.advising("Or give the side in a column named to_move")
            }
            _ => context.refuse_position(error),
        })
    }
}

fn is_heading<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let names: Vec<_> = cells.map(column_name).filter(|name| !name.is_empty()).collect();
    names.len() > 1 && names_a_position(&names)
}

/// Whether a line is blank, a comment or a code fence.
fn is_passed_over(context: Context, line: &str) -> bool {
    // A spreadsheet saves a blank row as commas, may quote a comment, and may begin with `sep=;`.
    let is_padding = |c: char| c.is_whitespace() || ",;\"\u{1a}\u{feff}".contains(c);
    let content = line.trim_start_matches(is_padding);
    let is_comment = content.starts_with('#') && !context.kept().contains('#');
    // A line that is too long has been cut short, so the rest of it may not be blank.
    let is_whole = line.len() <= Position::MAX_TEXT;
    is_comment
        || content.starts_with(glyphs::FENCE) && !is_board(content)
        || is_whole && matches!(content.trim_end_matches(is_padding), "" | "sep=" | "sep=|")
}

/// A row's position, and its cell for the side to move.
fn pick(
    context: Context,
    row: &Row,
    position: usize,
    side: Option<usize>,
) -> (String, Result<Option<String>, Error>) {
    let is_side = |cell: &str| named_side(context, cell) != Ok(None);
    match row.cell(position, |cell| is_board(cell) || position::read(context, cell).is_ok()) {
        Ok(text) => {
            let side = side.map(|column| row.cell(column, is_side).map(str::to_owned));
            (text.to_owned(), side.transpose())
        }
        Err(error) => (row.cells().collect::<Vec<_>>().join(","), Err(error)),
    }
}

/// Batch mode writes a refused line, `error` and the reason.
fn is_our_refusal(line: &str) -> bool {
    rough_cells(line).nth(1) == Some("error")
}

/// The one cell of a line that is a board, and the cell that may give its side to move. If there is
/// no such cell, the whole line is the position.
fn pick_without_heading<'l>(
    context: Context,
    line: &'l str,
) -> Result<(&'l str, Option<&'l str>), Error> {
    // Unlike `any`, a fold has no early exit, and so tests many bytes at once.
    let is_delimiter = |byte| (byte == b'\t') | (byte == b',') | (byte == b';');
    let has_cells = line.bytes().fold(false, |found, byte| found | is_delimiter(byte));
    if !has_cells
        || line.len() > Position::MAX_TEXT
        || line.trim_start_matches('"').starts_with('{')
    {
        return Ok((line, None));
    }
    let cells: Vec<_> =
        rough_cells(glyphs::without_comment(line, context.kept().contains('#'))).collect();
    if let [refused, "error", ..] = cells[..] {
        return Ok((refused, None));
    }
    let mut boards = (0..cells.len()).filter(|&place| is_board(cells[place]));
    let (Some(place), None) = (boards.next(), boards.next()) else { return Ok((line, None)) };
    let (before, board, after) = (&cells[..place], cells[place], &cells[place + 1..]);
    let refuse = |cause| {
        Err(unreadable(cause).advising("add a heading with the names position and to_move"))
    };
    if line.matches('"').count() % 2 == 1 {
        return refuse("a quoted cell goes on past the end of this line");
    }

    // In `red to move,BOARD` the phrase gives the side.
    let side = |cell: &str| named_side(context, cell).ok().flatten();
    if let Some(phrase) =
        before.iter().find(|cell| cell.contains([' ', ':', '=']) && side(cell).is_some())
    {
        return Ok((board, Some(phrase)));
    }
    // In `BOARD,red` the next cell does. But in our own `BOARD r,black,2,b1-a1` the board ends in
    // its side, and the next cell is the winner.
    let next = after.first().copied().filter(|_| after.len() == 1 || !board.contains(' '));
    // A number before the board is more likely the row's number than a mark.
    let mut earlier = before.iter().filter(|cell| cell.parse::<f64>().is_err());
    if next.and_then(side).is_some_and(|next| earlier.any(|cell| side(cell) == Some(!next))) {
        return refuse("the row names both sides, so it is unclear which is to move");
    }
    Ok((board, next))
}
