//! Reads a position from each line: alone, in a row of a table, or in our own JSON.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;
use teeko::game::Colour;
use teeko::notation::{Doubt, Reader};
use teeko::{Error, Position, Rules};

use super::table::{DELIMITERS, Heading, Splitter, delimiter_of, is_board};
use crate::flags::ReadingFlags;

pub struct PositionLines {
    pub reader: Reader,
    /// The side to move that `--turn` gave.
    turn: Option<Colour>,
    has_comments: bool,
    /// The last heading that was read.
    pub heading: Option<Heading>,
}

/// The text of a position, and the field beside it that may name the side to move.
type Entry<'l> = (Cow<'l, str>, Option<String>);

impl PositionLines {
    pub fn new(flags: &ReadingFlags, turn: Option<Colour>) -> Result<PositionLines, Error> {
        let has_comments = flags.has_comments();
        Ok(PositionLines { reader: flags.reader()?, turn, has_comments, heading: None })
    }

    /// The heading on a line, if it is one. The caller keeps it for the lines that follow.
    pub fn heading_on(&self, line: &str, splitter: &mut Splitter) -> Option<Heading> {
        Heading::parse(line, splitter).filter(|_| !self.is_blank(line))
    }

    /// The line's position, and any doubts about it. `None` for a blank line or a comment.
    pub fn read(
        &self,
        rules: &Rules,
        line: &str,
        splitter: &mut Splitter,
    ) -> Result<Option<(Position, Vec<Doubt>)>, Error> {
        if self.is_blank(line) {
            return Ok(None);
        }
        let (text, side_field) = self.entry(line, splitter)?;
        let side = side_field.as_ref().and_then(|field| self.reader.side(field).ok());
        if let Some((side, turn)) = side.zip(self.turn).filter(|(side, turn)| side != turn) {
            let cause = format!("the row gives the move to {side}, and --turn to {turn}");
            return Err(Error::request(cause, "leave out --turn"));
        }
        let position = self.reader.position(rules, &text, side.or(self.turn)).map_err(|error| {
            let needs_column = error.option() == Some("turn") && self.heading.is_some();
            match side_field.as_deref().filter(|field| needs_column && !field.is_empty()) {
                Some(field) => Error::request(
                    format!("the side to move is given as {field:?}"),
                    "Write black or red",
                ),
                None if needs_column => {
                    Error::request(error.cause(), "Or give the side in a column named to_move")
                }
                None => error,
            }
        })?;
        // The words for the side can be doubtful too, such as "red" under the marks `r,b`.
        let written = match side_field {
            Some(side) => format!("{text} {side}").into(),
            None => text,
        };
        let no_moves = "";
        Ok(Some((position, self.reader.doubts(rules, Some(&written), no_moves))))
    }

    fn is_blank(&self, line: &str) -> bool {
        // A spreadsheet saves a blank row as commas, may quote a comment, and may begin with `sep=;`.
        let is_padding = |c: char| c.is_whitespace() || ",;\"\u{1a}\u{feff}\u{fffd}".contains(c);
        let content = line.trim_start_matches(is_padding);
        let has_lost_cells = content.is_empty() && line.matches('\u{fffd}').count() > 1;
        let is_only_padding = matches!(content.trim_end_matches(is_padding), "" | "sep=" | "sep=|");
        // A line that is too long has been cut short, so the rest of it may not be blank.
        let is_whole = line.len() <= Position::MAX_TEXT;
        let is_comment = self.has_comments && content.starts_with('#');
        is_comment || (is_only_padding && is_whole && !has_lost_cells)
    }

    fn entry<'l>(&self, line: &'l str, splitter: &mut Splitter) -> Result<Entry<'l>, Error> {
        // Unlike `any`, a fold has no early exit, and so tests many bytes at once.
        let is_special = |byte| (byte == b'\t') | (byte == b',') | (byte == b';') | (byte == b'"');
        let is_plain = !line.bytes().fold(false, |found, byte| found | is_special(byte));
        if is_plain || line.len() > Position::MAX_TEXT {
            return Ok((line.into(), None));
        }
        let line = splitter.unquoted(line).map_or(Cow::Borrowed(line), Cow::Owned);
        if line.starts_with('{') {
            let position = position_in_our_json(line.trim_end_matches(DELIMITERS));
            return Ok((position.map_or(line, Cow::Owned), None));
        }
        let heading = self.heading.as_ref().filter(|heading| line.contains(heading.delimiter));
        let delimiter = heading.map_or_else(|| delimiter_of(&line), |heading| heading.delimiter);
        let fields = splitter.split(&line, delimiter);
        let picked = match heading.and_then(|heading| heading.pick(&fields)) {
            Some(picked) => Some(picked),
            None => self.pick_without_heading(fields)?,
        };
        Ok(match picked {
            Some((position, side)) => (position.to_owned().into(), side.map(str::to_owned)),
            // The commas are part of the position, as in a list of rows.
            None => (line, None),
        })
    }

    /// The one field that is a board, and the field that gives its side to move.
    fn pick_without_heading<'f>(
        &self,
        mut fields: Vec<&'f str>,
    ) -> Result<Option<(&'f str, Option<&'f str>)>, Error> {
        fields.retain(|field| !field.is_empty());
        // Batch mode writes a refused line, `error` and the reason. Read that line again, so that it
        // gets the same error.
        if fields.get(1) == Some(&"error") {
            return Ok(Some((fields[0], None)));
        }
        let Some(place) = fields.iter().position(|field| is_board(field)) else { return Ok(None) };
        // Drop the fields after a `#`. Its own field stays, since the text before the `#` counts.
        if let Some(comment) =
            fields[place..].iter().position(|f| self.has_comments && f.contains('#'))
        {
            fields.truncate(place + comment + 1);
        }
        let (before, board, after) = (&fields[..place], fields[place], &fields[place + 1..]);
        if after.iter().any(|field| is_board(field)) {
            return Ok(None);
        }
        Ok(Some((board, self.side_field(before, board, after)?)))
    }

    /// Of the fields before and after a board, the one that may give its side to move.
    fn side_field<'f>(
        &self,
        before: &[&'f str],
        board: &str,
        after: &[&'f str],
    ) -> Result<Option<&'f str>, Error> {
        // In `red to move,BOARD` it is the phrase.
        let side = |field: &str| self.reader.side(field).ok();
        let is_phrase = |field: &&&str| field.contains([' ', ':', '=']) && side(field).is_some();
        if let Some(phrase) = before.iter().find(is_phrase) {
            return Ok(Some(phrase));
        }
        // In `BOARD,red` it is the next field. But in our own `BOARD r,black,2,b1-a1` the board ends
        // in its side, and the next field is the winner.
        let next = after.first().copied().filter(|_| after.len() == 1 || !board.contains(' '));
        // A number before the board is more likely the row's number than a mark.
        let mut earlier = before.iter().filter(|field| field.parse::<f64>().is_err());
        if let Some(next_side) = next.and_then(side)
            && earlier.any(|field| side(field) == Some(!next_side))
        {
            let cause = "the row names both sides, so it is unclear which is to move";
            return Err(Error::request(cause, "add a heading with the names position and to_move"));
        }
        Ok(next)
    }
}

fn position_in_our_json(line: &str) -> Option<String> {
    /// Only our own objects are read, which have `rules` or `error`. Another program's may keep the
    /// side to move in a field that would be missed.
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
