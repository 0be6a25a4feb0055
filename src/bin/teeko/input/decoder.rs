//! Turns bytes into text as they arrive: as UTF-8, unless a byte-order mark names UTF-16.
//!
//! A byte that is not UTF-8 becomes U+FFFD, which the library's notation knows how to read.

use std::fmt::Display;
use std::io::{ErrorKind, Read};

use crate::failure::{Failure, Fallible};

const READ_BYTES: usize = 256 << 10;

pub struct Decoder {
    /// What messages call the input.
    name: String,
    input: Box<dyn Read>,
    bytes: Vec<u8>,
    /// `None` once the input has ended.
    decoder: Option<encoding_rs::Decoder>,
}

impl Decoder {
    pub fn new(name: &str, input: impl Read + 'static) -> Decoder {
        Decoder {
            name: name.to_owned(),
            input: Box::new(input),
            bytes: vec![0; READ_BYTES],
            decoder: Some(encoding_rs::UTF_8.new_decoder()),
        }
    }

    /// Waits for more input, and returns its text. `None` at the end.
    pub fn next_text(&mut self) -> Fallible<Option<String>> {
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

pub fn unreadable(name: &str, error: impl Display) -> Failure {
    Failure::Failed(format!("cannot read {name}: {error}"))
}
