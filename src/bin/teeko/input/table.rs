//! The fields of a line of CSV or TSV, and the heading that names them.

use std::collections::BTreeMap;
use std::io::{Cursor, SeekFrom};

pub const DELIMITERS: [char; 3] = ['\t', ',', ';'];

/// The names of the column of positions, the best first.
const POSITION_COLUMNS: [&str; 2] = ["position", "board"];

/// The names of the column of the side to move, the best first, without spaces or underscores.
const SIDE_COLUMNS: [&str; 10] = [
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

/// Splits lines into fields. Each line is read alone, so a stray quote cannot swallow the next.
#[derive(Default)]
pub struct Splitter {
    /// One for each delimiter. Making a reader takes far longer than reading a line.
    readers: BTreeMap<char, csv::Reader<Cursor<Vec<u8>>>>,
    record: csv::StringRecord,
}

impl Splitter {
    /// The fields of a line, without the spaces and stray delimiters around them.
    pub fn split(&mut self, line: &str, delimiter: char) -> Vec<&str> {
        let reader = self.readers.entry(delimiter).or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
            builder.from_reader(Cursor::default())
        });
        line.as_bytes().clone_into(reader.get_mut().get_mut());
        let rewound = reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        // Reading text from memory cannot fail. An empty line has no record.
        if !rewound.and_then(|()| reader.read_record(&mut self.record)).unwrap_or(false) {
            self.record.clear();
        }
        let is_padding = |c: char| c.is_whitespace() || c == '\u{feff}' || DELIMITERS.contains(&c);
        self.record.iter().map(|field| field.trim_matches(is_padding)).collect()
    }

    /// A spreadsheet that holds a whole line in one cell saves it in quotes. This takes them away.
    pub fn unquoted(&mut self, line: &str) -> Option<String> {
        let line = Some(line.trim_end_matches(DELIMITERS)).filter(|line| line.starts_with('"'))?;
        match self.split(line, delimiter_of(line))[..] {
            [only] if line.ends_with('"') && !line.contains("\";") => Some(only.to_owned()),
            _ => None,
        }
    }
}

/// A tab if the line has one. Otherwise the delimiter nearest to the line's board, since another
/// field may hold a comma or a semicolon as text.
pub fn delimiter_of(line: &str) -> char {
    if line.trim().contains('\t') {
        return '\t';
    }
    let (before, after) = line.split_at(line.find('/').unwrap_or(line.len()));
    let mut nearest = after.trim_end_matches(DELIMITERS).chars().chain(before.chars().rev());
    nearest.find(|c| matches!(c, ',' | ';')).unwrap_or(',')
}

/// Whether a field is a position with slashes between its rows.
pub fn is_board(field: &str) -> bool {
    field.bytes().filter(|&byte| byte == b'/').nth(2).is_some()
}

/// The line above a table that names its columns.
pub struct Heading {
    pub delimiter: char,
    columns: usize,
    position: usize,
    side: Option<usize>,
}

impl Heading {
    /// `None` unless the line names a column of positions.
    pub fn parse(line: &str, splitter: &mut Splitter) -> Option<Heading> {
        if is_board(line) || line.starts_with('{') {
            return None;
        }
        let line = line.to_ascii_lowercase();
        let (_, after_name) = POSITION_COLUMNS.iter().find_map(|name| line.split_once(name))?;
        let delimiter = after_name.chars().chain(line.chars()).find(|c| DELIMITERS.contains(c));
        let delimiter = delimiter.unwrap_or(',');
        let line = splitter.unquoted(&line).unwrap_or(line);
        let fields = splitter.split(&line, delimiter);
        let names: Vec<_> =
            fields.iter().map(|name| name.replace([' ', '_', '-', '"'], "")).collect();
        let column = |wanted: &[&str]| {
            wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted))
        };
        Some(Heading {
            delimiter,
            columns: filled_length(&fields),
            position: column(&POSITION_COLUMNS)?,
            side: column(&SIDE_COLUMNS),
        })
    }

    /// A row's position and its side to move. `None` if the row does not fit this heading.
    pub fn pick<'f>(&self, fields: &[&'f str]) -> Option<(&'f str, Option<&'f str>)> {
        let position = *fields.get(self.position)?;
        let fits = filled_length(fields) <= self.columns
            && (fields.len() >= self.columns || is_board(position));
        fits.then(|| (position, self.side.and_then(|side| fields.get(side).copied())))
    }
}

/// The number of fields, without the empty ones that a spreadsheet adds at the end.
fn filled_length(fields: &[&str]) -> usize {
    fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
}
