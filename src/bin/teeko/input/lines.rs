//! Input in lines, as they arrive, so that a program can wait for each line's answer.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use teeko::Position;

use super::decoder::{Decoder, unreadable};
use crate::failure::Fallible;
use crate::text::printable;

pub struct Lines {
    decoder: Decoder,
    /// The start of a line whose end has not arrived.
    unfinished: String,
    /// The last character was a CR, so an LF that follows it ends no further line.
    after_cr: bool,
    /// The current line was too long and has been given out already, so its rest is dropped.
    skipping: bool,
}

impl Lines {
    pub fn new(input: impl Read + 'static) -> Lines {
        Lines::decoded_by(Decoder::new("standard input", input))
    }

    pub fn of_file(path: &Path) -> Fallible<Lines> {
        let name = printable(path.display());
        let file = File::open(path).map_err(|error| unreadable(&name, error))?;
        Ok(Lines::decoded_by(Decoder::new(&name, file)))
    }

    fn decoded_by(decoder: Decoder) -> Lines {
        Lines { decoder, unfinished: String::new(), after_cr: false, skipping: false }
    }

    /// Waits for a whole line, and returns all that have arrived. Each ends in LF, except perhaps
    /// the last. A line that is longer than any position may be cut short.
    pub fn next_lines(&mut self) -> Fallible<Option<String>> {
        while let Some(text) = self.decoder.next_text()? {
            let text = self.with_plain_line_ends(text);
            if !self.skipping {
                self.unfinished.push_str(&text);
            } else if let Some((_, next_lines)) = text.split_once('\n') {
                self.unfinished.push_str(next_lines);
                self.skipping = false;
            }
            let mut ready = self.unfinished.rfind('\n').map_or(0, |end| end + 1);
            if self.unfinished.len() - ready > Position::MAX_TEXT {
                ready = self.unfinished.len();
                self.skipping = true;
            }
            if ready > 0 {
                let rest = self.unfinished.split_off(ready);
                return Ok(Some(std::mem::replace(&mut self.unfinished, rest)));
            }
        }
        Ok(Some(std::mem::take(&mut self.unfinished)).filter(|last| !last.is_empty()))
    }

    /// Turns CRLF and CR into LF. NULs go too, since one may stand between a CR and its LF.
    fn with_plain_line_ends(&mut self, text: String) -> String {
        if !self.after_cr && !text.contains('\r') && !text.contains('\0') {
            return text;
        }
        let text = text.replace('\0', "");
        let new = text.strip_prefix('\n').filter(|_| self.after_cr).unwrap_or(&text);
        if !text.is_empty() {
            self.after_cr = text.ends_with('\r');
        }
        new.replace("\r\n", "\n").replace('\r', "\n")
    }
}
