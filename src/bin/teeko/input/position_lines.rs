//! A position a line: alone, or in a row that `sample` or `query --batch` wrote.

use serde::Deserialize;
use teeko::{Colour, Doubt, InputError, Position, Reader, Rules, RulesError};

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
            match in_our_json(&unquoted).as_deref().or_else(|| self.in_row(line)) {
                Some(position) => read(position),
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
    fn in_row<'a>(&self, line: &'a str) -> Option<&'a str> {
        let fields = line.split(DELIMITERS).map(unquoted).filter(|field| !field.is_empty());
        // The reason that follows a refused line has an example of a board.
        let (boards, others): (Vec<_>, Vec<_>) = (fields.take_while(|&field| field != "error"))
            .partition(|field| field.matches('/').count() >= 3);
        // With a side and nothing more, the line was a position, and it was refused as one.
        let only_a_side = matches!(others[..], [side] if self.reader.side(side).is_ok());
        matches!(boards[..], [_] if !only_a_side).then(|| boards[0])
    }
}

fn unquoted(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}'))
}

fn in_our_json(line: &str) -> Option<String> {
    /// Another program's object may give the side to move apart, so ours is known by its `rules`.
    #[derive(Deserialize)]
    struct Row {
        #[serde(rename = "rules")]
        _rules: String,
        position: String,
    }
    serde_json::from_str(line).ok().map(|row: Row| row.position)
}

/// The names of the columns, or the `sep=;` that a spreadsheet may put above them.
fn is_heading(line: &str) -> bool {
    let is_ours = |field: &str| unquoted(field).eq_ignore_ascii_case("position");
    !line.contains('/') && line.split(DELIMITERS).any(is_ours)
        || unquoted(line).strip_prefix("sep=").is_some_and(|delimiter| delimiter.len() <= 1)
}
