//! Files and standard input, however they were saved.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

const READ_BYTES: usize = 256 << 10;

/// A byte stream with UTF-16 turned into UTF-8, and CRLF or CR into LF. It never waits for more
/// than has arrived, so a line can be answered while the next is still being thought of.
pub struct Source<R> {
    reader: R,
    raw: Vec<u8>,
    /// How much of `raw` is left from a first read too short to tell the encoding by.
    held: usize,
    encoding: Encoding,
    after_cr: bool,
}

enum Encoding {
    Unknown,
    Bytes,
    Utf16(Decoder),
}

impl<R: Read> Source<R> {
    pub fn new(reader: R) -> Source<R> {
        Source {
            reader,
            raw: vec![0; READ_BYTES],
            held: 0,
            encoding: Encoding::Unknown,
            after_cr: false,
        }
    }

    /// Adds what has arrived to `text`. Says whether more may follow.
    pub fn read_into(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let read = match self.reader.read(&mut self.raw[self.held..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            read => read?,
        };
        let (raw, more) = (&self.raw[..std::mem::take(&mut self.held) + read], read > 0);
        if let Encoding::Unknown = self.encoding {
            // Without a byte-order mark, UTF-16 shows in the zero half of its first letter.
            self.encoding = match raw {
                [_] if more => {
                    self.held = 1;
                    return Ok(true);
                }
                [0xff, 0xfe, ..] | [1..=255, 0, ..] => {
                    Encoding::Utf16(UTF_16LE.new_decoder_with_bom_removal())
                }
                [0xfe, 0xff, ..] | [0, 1..=255, ..] => {
                    Encoding::Utf16(UTF_16BE.new_decoder_with_bom_removal())
                }
                _ => Encoding::Bytes,
            };
        }
        let mut decoded = String::new();
        let bytes = match &mut self.encoding {
            Encoding::Utf16(decoder) => {
                decoded.reserve(decoder.max_utf8_buffer_length(raw.len()).unwrap_or_default());
                let _ = decoder.decode_to_string(raw, &mut decoded, !more);
                decoded.as_bytes()
            }
            _ => raw,
        };
        if self.after_cr || bytes.contains(&b'\r') {
            for &byte in bytes {
                if !(std::mem::replace(&mut self.after_cr, byte == b'\r') && byte == b'\n') {
                    text.push(if byte == b'\r' { b'\n' } else { byte });
                }
            }
        } else {
            text.extend_from_slice(bytes);
        }
        Ok(more)
    }

    /// All that is left, or `None` as soon as that passes `limit` bytes.
    pub fn read_all(mut self, limit: usize) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        while self.read_into(&mut bytes)? {
            if bytes.len() > limit {
                return Ok(None);
            }
        }
        Ok(Some(bytes.split_inclusive(|&byte| byte == b'\n').map(line).collect()))
    }
}

/// A line's text, without a byte-order mark. What is not UTF-8 is read as Windows saves "ANSI".
pub fn line(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}
