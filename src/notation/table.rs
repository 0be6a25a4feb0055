//! Tables of positions and of games: finds the heading, and reads the rows as one stream of CSV.

use csv::StringRecord;

use super::context::{too_long, unreadable};
use super::glyphs::{self, DELIMITERS};
use crate::error::Error;
use crate::game::Record;

/// The names that a column may have, as [`column_name`] writes them. The first in each list is the
/// one that counts if a table has several.
pub(super) const POSITION_COLUMNS: &[&str] = &["position", "board"];
pub(super) const SIDE_COLUMNS: &[&str] = &[
    "tomove",
    "sidetomove",
    "turn",
    "toplay",
    "mover",
    "currentplayer",
    "side",
    "player",
    "colour",
    "color",
];

/// The delimiter of a table with one column, where a comma is part of the cell.
const NO_DELIMITER: char = '\0';

/// A column's name in lower case, without spaces or punctuation.
pub(super) fn column_name(text: &str) -> String {
    text.to_ascii_lowercase()
        .replace(|c: char| c.is_whitespace() || "_-\"#\u{feff}".contains(c), "")
}

/// The cells of one line, split at every delimiter whatever the quotes say. Empty cells are left out.
pub(super) fn rough_cells(line: &str) -> impl Iterator<Item = &str> {
    let cells = line
        .split(DELIMITERS)
        .map(|cell| cell.trim_matches(|c: char| c == '"' || c.is_whitespace()));
    cells.filter(|cell| !cell.is_empty())
}

fn records(text: &str, delimiter: char) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn first_record(text: &str, delimiter: char) -> StringRecord {
    records(text, delimiter).into_records().flatten().next().unwrap_or_default()
}

/// The cells of `line`, if `heading` has several names and at least as many cells.
pub(super) fn cells_under(heading: &str, line: &str) -> Option<Vec<String>> {
    let is_shared = |&delimiter: &char| heading.contains(delimiter) && line.contains(delimiter);
    let delimiter = DELIMITERS.into_iter().find(is_shared)?;
    let cells: Vec<_> = line.split(delimiter).map(str::to_owned).collect();
    let fits = rough_cells(heading).count() > 1 && cells.len() <= heading.split(delimiter).count();
    fits.then_some(cells)
}

/// Whether the first column is named `#`, so that this sign starts no comment there.
fn has_hash_column(heading: &StringRecord) -> bool {
    heading.get(0).is_some_and(|first| first.trim() == "#")
}

/// A cell without the spaces around it. CSV keeps the quotes of a cell that has a space before them.
fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell)
}

/// The line above a table that names its columns, and the state of the stream of rows below it.
pub(super) struct Table {
    heading: StringRecord,
    /// The heading's cells, as [`column_name`] writes them.
    names: Vec<String>,
    delimiter: char,
    /// False if `#` is the mark of a stone.
    pub(super) has_comments: bool,
    /// The text of a row whose quoted cell has not ended yet.
    unfinished: String,
    /// The number of the line that `unfinished` begins on.
    next_line: usize,
}

/// One row of a [`Table`].
pub(super) struct Row<'a> {
    pub(super) line: usize,
    /// A blank line or a copy of the heading stands above it.
    pub(super) follows_break: bool,
    record: &'a StringRecord,
    table: &'a Table,
}

impl Table {
    /// Looks for a heading that `is_known` accepts, down to the first line that `is_data`. The lines
    /// above a heading are titles. Returns the table and the text below its heading.
    pub(super) fn find(
        text: &str,
        first_line: usize,
        is_known: impl Fn(&[String]) -> bool,
        is_data: impl Fn(&str) -> bool,
    ) -> Option<(Table, &str)> {
        let (mut rest, mut found) = (text, None);
        for next_line in first_line + 1.. {
            let (line, below) = rest.split_once('\n').unwrap_or((rest, ""));
            let is_comment = line.trim_start_matches(glyphs::SEPARATORS).starts_with('#');
            if rest.is_empty() || !is_comment && is_data(line) {
                break;
            }
            rest = below;
            let rough_names: Vec<_> = rough_cells(line).map(column_name).collect();
            let is_candidate = is_known(&rough_names) && !(is_comment && found.is_some());
            let present = DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter));
            let mut delimiters = [NO_DELIMITER].into_iter().chain(present).filter(|_| is_candidate);
            let table = delimiters.find_map(|delimiter| {
                let heading = first_record(line, delimiter);
                let names: Vec<_> = heading.iter().map(column_name).collect();
                // NumPy writes its heading as a comment. Any other comment does not match the rows.
                let fits_rows = || {
                    names.len() > 1
                        && [0, names.len()].contains(&first_record(below, delimiter).len())
                };
                let is_heading =
                    is_known(&names) && (!is_comment || has_hash_column(&heading) || fits_rows());
                let unfinished = String::new();
                is_heading.then_some(Table {
                    heading,
                    names,
                    delimiter,
                    has_comments: true,
                    unfinished,
                    next_line,
                })
            });
            // Of two headings with no row between them, the first is a title.
            match table {
                Some(table) => found = Some((table, below)),
                None if found.is_some() && !rough_names.is_empty() => break,
                None => {}
            }
        }
        found
    }

    /// The first cell of a column of `rows` that is not blank or a border.
    pub(super) fn first_cell(&self, rows: &str, column: usize) -> String {
        let rows = records(rows, self.delimiter).into_records().flatten();
        let mut cells = rows.filter_map(|row| row.get(column).map(str::to_owned));
        cells.find(|cell| !cell.trim_matches(['-', ':', ' ']).is_empty()).unwrap_or_default()
    }

    pub(super) fn has_one_column(&self) -> bool {
        self.delimiter == NO_DELIMITER
    }

    /// A column's name as it was written.
    pub(super) fn name(&self, column: usize) -> &str {
        bare(&self.heading[column])
    }

    /// The column that has the first of these names that any has.
    pub(super) fn column(&self, wanted: &[&str]) -> Result<Option<usize>, Error> {
        let Some(name) = wanted.iter().find(|&name| self.names.iter().any(|own| own == name))
        else {
            return Ok(None);
        };
        let mut columns = (0..self.names.len()).filter(|&column| self.names[column] == *name);
        match (columns.next(), columns.next()) {
            (column, None) => Ok(column),
            _ => Err(unreadable(format!("two columns are named {name}"))
                .advising("rename one of them")
                .at_line(Some(self.next_line - 1))),
        }
    }

    /// Calls `visit` with each row that ends in `text`, which must be whole lines. Comments, borders
    /// and copies of the heading are passed over.
    pub(super) fn read(
        &mut self,
        text: &str,
        mut visit: impl FnMut(&Row) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // A last line is added, so that the last record is always an unfinished one: either that
        // line alone, or a row with a quoted cell that goes on in the next text.
        let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        let text = format!("{}{text}{line_end}.", self.unfinished);
        let mut reader = records(&text, self.delimiter);
        let mut record = StringRecord::new();
        let mut start = 0;
        let mut follows_break = false;
        // Reading text from memory cannot fail.
        while reader.read_record(&mut record).unwrap_or(false) {
            let end = reader.position().byte() as usize;
            let blank_lines = text[start..].bytes().take_while(|&byte| byte == b'\n').count();
            self.next_line += blank_lines;
            start += blank_lines;
            if end - start > Record::MAX_TEXT {
                return Err(too_long("a row", Record::MAX_TEXT).at_line(Some(self.next_line)));
            }
            if end == text.len() {
                break;
            }
            follows_break |= blank_lines > 0;
            let row = Row { line: self.next_line, follows_break, record: &record, table: self };
            let line_ends = text[start..end].matches('\n').count();
            if line_ends > 1 && row.has_stray_quote(&text[start..end]) {
                return Err(self.unclosed_quote());
            }
            if row.is_heading() {
                follows_break = true;
            } else if !row.is_passed_over() {
                visit(&row)?;
                follows_break = false;
            }
            self.next_line += line_ends;
            start = end;
        }
        self.unfinished = text[start..text.len() - 1].to_owned();
        Ok(())
    }

    /// Fails if the input has ended within a quoted cell.
    pub(super) fn finish(&self) -> Result<(), Error> {
        if self.unfinished.is_empty() { Ok(()) } else { Err(self.unclosed_quote()) }
    }

    fn unclosed_quote(&self) -> Error {
        let error =
            unreadable("a quote in this row is never closed, so the rows below it are lost");
        error.advising("close the quote, or remove it").at_line(Some(self.next_line))
    }
}

impl Row<'_> {
    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(bare)
    }

    /// The cell in a column that the table or the row may lack.
    pub(super) fn optional_cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.record.get(column)).map_or("", bare)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cells().all(|cell| cell.is_empty() || cell == "\u{1a}")
    }

    fn is_heading(&self) -> bool {
        !self.cells().any(glyphs::is_board)
            && self.cells().map(column_name).eq(self.table.names.iter().cloned())
    }

    /// Whether the row is a comment, a code fence or Markdown's line under the heading.
    fn is_passed_over(&self) -> bool {
        let is_data = |cell: &str| glyphs::is_board(cell) || cell.contains(char::is_numeric);
        let first = self.record[0].trim_start();
        let is_comment =
            first.strip_prefix('#').filter(|_| self.table.has_comments).is_some_and(|rest| {
                // A row's name may be `#1` or `#A1`, and a spreadsheet writes `#N/A`.
                let is_word = !rest.is_empty() && !rest.contains(' ') && !glyphs::is_board(rest);
                let may_be_id = is_word
                    || rest.starts_with(char::is_numeric)
                    || has_hash_column(&self.table.heading);
                !(may_be_id && self.cells().skip(1).any(is_data))
            });
        let is_border = self.table.delimiter == '|'
            && self.cells().all(|cell| cell.trim_matches(['-', ':']).is_empty());
        is_comment || is_border || first.starts_with(glyphs::FENCE)
    }

    /// Whether a cell of several lines ends at a quote that was not meant to close it: one that has
    /// text after it, or a second ditto mark.
    fn has_stray_quote(&self, written: &str) -> bool {
        self.record.iter().filter(|cell| cell.contains('\n')).any(|cell| {
            !written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
                || cell.starts_with(['\n', self.table.delimiter])
                    && cell.ends_with(self.table.delimiter)
        })
    }

    /// The cell in a column. A row with more cells than the heading may have a remark at its end, or
    /// a stray delimiter before this column. So it is refused if a later cell `fits` the column too.
    pub(super) fn cell(&self, column: usize, fits: impl Fn(&str) -> bool) -> Result<&str, Error> {
        let columns = self.table.names.len();
        let extra =
            self.cells().skip(columns).enumerate().filter(|(_, cell)| !cell.is_empty()).last();
        let extra = extra.map_or(0, |(place, _)| place + 1);
        if self.cells().skip(column + 1).take(extra).any(fits) {
            let cause = format!(
                "the row has {} cells and the heading {columns}, so it is unclear which is its {}",
                columns + extra,
                self.table.name(column)
            );
            return Err(unreadable(cause)
                .advising("name every column, and put quotes around a cell that has commas"));
        }
        Ok(self.optional_cell(Some(column)))
    }
}
