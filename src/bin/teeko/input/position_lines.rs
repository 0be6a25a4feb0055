//! A position a line: alone, or in a row that `sample` or `query --batch` wrote.

use serde::Deserialize;
use serde::de::IgnoredAny;
use teeko::game::{Colour, InputError, RulesError};
use teeko::notation::{Doubt, Reader};
use teeko::{Position, Rules};

use crate::flags::ReadingFlags;

const DELIMITERS: [char; 3] = ['\t', ',', ';'];

pub struct PositionLines {
    pub reader: Reader,
    turn: Option<Colour>,
    has_comments: bool,
}

impl PositionLines {
    pub fn new(flags: &ReadingFlags, turn: Option<Colour>) -> Result<PositionLines, RulesError> {
        Ok(PositionLines { reader: flags.reader()?, turn, has_comments: flags.has_comments() })
    }

    /// The line's position, and any doubts about it. `None` for a blank line, a comment or a heading.
    pub fn read(
        &self,
        rules: &Rules,
        line: &str,
    ) -> Result<Option<(Position, Vec<Doubt>)>, InputError> {
        let read = |text: &str| {
            let position = self.reader.position(rules, text, self.turn)?;
            Ok(Some((position, self.reader.doubts(rules, Some(text), ""))))
        };
        if self.is_blank(line) {
            return Ok(None);
        }
        if let Some(position) = line.starts_with('{').then(|| in_our_json(line)).flatten() {
            return read(&position);
        }
        read(line).or_else(|error| {
            if line.len() > Position::MAX_TEXT {
                return Err(error);
            }
            // A spreadsheet keeps a line of JSON as one quoted field.
            let unquoted = unquoted(line.trim_end_matches(DELIMITERS)).replace("\"\"", "\"");
            match in_our_json(&unquoted).or_else(|| self.in_row(line)) {
                Some(position) => read(&position),
                None if is_heading(line) => Ok(None),
                None => Err(error),
            }
        })
    }

    fn is_blank(&self, line: &str) -> bool {
        // A spreadsheet saves a blank row as commas, and may quote a comment.
        let content = line
            .trim_start_matches(|c: char| c.is_whitespace() || ",;\"\u{1a}\u{feff}".contains(c));
        // A character alone that was lost in decoding was a hard space.
        let content = content.strip_prefix(char::REPLACEMENT_CHARACTER).unwrap_or(content);
        content.is_empty() && line.len() <= Position::MAX_TEXT
            || self.has_comments && content.starts_with('#')
    }

    /// The one field of a row that holds a board. No board of ours holds a delimiter or a quote.
    fn in_row(&self, line: &str) -> Option<String> {
        let fields: Vec<_> =
            line.split(DELIMITERS).map(unquoted).filter(|field| !field.is_empty()).collect();
        let is_board = |field: &&str| field.matches('/').count() >= 3;
        let is_side = |field: &str| self.reader.side(field).is_ok();
        match fields[fields.iter().position(is_board).unwrap_or(0)..] {
            // A line that was refused once is refused again for its own fault.
            _ if fields.get(1) == Some(&"error") => Some(fields[0].to_owned()),
            [board, ref rest @ ..] if !is_board(&board) || rest.iter().any(is_board) => None,
            // Our boards have their side, and a side after one is the winner or a repeat.
            [board, side, ref rest @ ..]
                if is_side(side) && (rest.is_empty() || !board.contains(' ')) =>
            {
                Some(format!("{board} {side}"))
            }
            [board, ..] => Some(board.to_owned()),
            [] => None,
        }
    }
}

fn unquoted(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}'))
}

fn in_our_json(line: &str) -> Option<String> {
    /// Another program's object may give the side to move apart, so ours are known by their other fields.
    #[derive(Deserialize)]
    struct Row {
        rules: Option<IgnoredAny>,
        error: Option<IgnoredAny>,
        #[serde(default)]
        position: String,
    }
    let row: Row = serde_json::from_str(line).ok()?;
    row.rules.or(row.error).map(|_| row.position)
}

/// The names of the columns, or the `sep=;` that a spreadsheet may put above them.
fn is_heading(line: &str) -> bool {
    let is_ours = |field: &str| unquoted(field).eq_ignore_ascii_case("position");
    !line.contains('/') && line.split(DELIMITERS).any(is_ours)
        || unquoted(line).strip_prefix("sep=").is_some_and(|delimiter| delimiter.len() <= 1)
}
