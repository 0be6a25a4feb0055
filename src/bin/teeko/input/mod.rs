//! Reads files and standard input, in lines as they arrive, so that a program can wait for each
//! line's answer. Bytes are UTF-8, unless a byte-order mark names UTF-16.

pub mod game_files;
mod keyboard;

use std::fmt::Display;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

pub use keyboard::Keyboard;
use teeko::Position;
use teeko::notation::{Entry, PositionStream};

use crate::failure::{Failure, Fallible};
use crate::text::printable;

const READ_BYTES: usize = 256 << 10;

struct Decoder {
    /// What messages call the input.
    name: String,
    input: Box<dyn Read>,
    bytes: Vec<u8>,
    /// `None` once the input has ended.
    decoder: Option<encoding_rs::Decoder>,
}

impl Decoder {
    fn new(name: &str, input: impl Read + 'static) -> Decoder {
        Decoder {
            name: name.to_owned(),
            input: Box::new(input),
            bytes: vec![0; READ_BYTES],
            decoder: Some(encoding_rs::UTF_8.new_decoder()),
        }
    }

    /// Waits for more input, and returns its text. `None` at the end.
    fn next_text(&mut self) -> Fallible<Option<String>> {
        let Some(decoder) = &mut self.decoder else { return Ok(None) };
        let length = match self.input.read(&mut self.bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(Some(String::new())),
            read => read.map_err(|error| unreadable(&self.name, error))?,
        };
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(length).unwrap_or(0));
        let _ = decoder.decode_to_string(&self.bytes[..length], &mut text, length == 0);
        if length == 0 {
            self.decoder = None;
        }
        Ok(Some(text))
    }
}

fn unreadable(name: &str, error: impl Display) -> Failure {
    Failure::Failed(format!("cannot read {name}: {error}"))
}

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

    /// Turns CRLF and CR into LF.
    fn with_plain_line_ends(&mut self, text: String) -> String {
        if text.is_empty() || !self.after_cr && !text.contains('\r') {
            return text;
        }
        let new = text.strip_prefix('\n').filter(|_| self.after_cr).unwrap_or(&text);
        self.after_cr = text.ends_with('\r');
        new.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// Gives `answer` the entries of all the lines that have arrived, and then waits for more.
    pub fn for_entries(
        mut self,
        mut stream: PositionStream,
        mut answer: impl FnMut(&PositionStream, &[Entry]) -> Fallible,
    ) -> Fallible {
        while let Some(text) = self.next_lines()? {
            let mut entries = Vec::new();
            let cut = stream.entries(&text, &mut entries);
            answer(&stream, &entries)?;
            cut?;
        }
        Ok(stream.finish()?)
    }
}
