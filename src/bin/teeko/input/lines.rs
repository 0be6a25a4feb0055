//! Standard input in lines, as they arrive: one can be answered while the next is thought of.

use std::io::{self, Read};

use teeko::Position;

use super::{READ_BYTES, decoded, unreadable};
use crate::failure::Fallible;

const NAME: &str = "standard input";

pub struct Lines {
    text: Box<dyn Read>,
    arrived: Vec<u8>,
    /// The start of a line whose end has not arrived.
    unfinished: Vec<u8>,
    /// How much of `unfinished` was given out last time.
    given: usize,
    after_cr: bool,
    /// Within a line that was given out already, cut short.
    skipping: bool,
    ended: bool,
}

impl Lines {
    pub fn new(bytes: impl Read + 'static) -> Fallible<Lines> {
        let text = decoded(Impatient { bytes, started: false }).map_err(|e| unreadable(NAME, e))?;
        let (arrived, unfinished) = (vec![0; READ_BYTES], Vec::new());
        Ok(Lines {
            text: Box::new(text),
            arrived,
            unfinished,
            given: 0,
            after_cr: false,
            skipping: false,
            ended: false,
        })
    }

    /// Waits for a whole line, and gives all that have arrived, each ending in LF but perhaps the
    /// last. A line that is longer than any position may be cut short.
    pub fn next_lines(&mut self) -> Fallible<Option<&str>> {
        self.unfinished.drain(..std::mem::take(&mut self.given));
        while !self.ended {
            self.read_more()?;
            let is_end = |&byte: &u8| byte == b'\n';
            if self.skipping {
                let end = self.unfinished.iter().position(is_end);
                self.unfinished.drain(..end.map_or(self.unfinished.len(), |end| end + 1));
                self.skipping = end.is_none();
            }
            let whole = self.unfinished.iter().rposition(is_end).map_or(0, |end| end + 1);
            let too_long = self.unfinished.len() - whole > Position::MAX_TEXT;
            self.skipping |= too_long;
            let ready = if self.ended || too_long { self.unfinished.len() } else { whole };
            if ready > 0 {
                self.given = ready;
                let lines = str::from_utf8(&self.unfinished[..ready]);
                return lines.map(Some).map_err(|error| unreadable(NAME, error));
            }
        }
        Ok(None)
    }

    /// Adds what has arrived, with CRLF and CR as LF and a NUL as nothing.
    fn read_more(&mut self) -> Fallible {
        let arrived = match self.text.read(&mut self.arrived) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            read => &self.arrived[..read.map_err(|error| unreadable(NAME, error))?],
        };
        self.ended = arrived.is_empty();
        if !(self.after_cr || arrived.contains(&b'\r') || arrived.contains(&0)) {
            self.unfinished.extend_from_slice(arrived);
            return Ok(());
        }
        for &byte in arrived.iter().filter(|&&byte| byte != 0) {
            if !(std::mem::replace(&mut self.after_cr, byte == b'\r') && byte == b'\n') {
                self.unfinished.push(if byte == b'\r' { b'\n' } else { byte });
            }
        }
        Ok(())
    }
}

/// The decoder first waits for three bytes. A shorter first line, such as `q`, is padded with NULs,
/// or it would get no answer until the next.
struct Impatient<R> {
    bytes: R,
    started: bool,
}

impl<R: Read> Read for Impatient<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        if std::mem::replace(&mut self.started, true) || !buffer[..read].ends_with(b"\n") {
            return Ok(read);
        }
        buffer[read..].fill(0);
        Ok(buffer.len())
    }
}
