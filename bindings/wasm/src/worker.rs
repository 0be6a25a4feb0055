//! Safe wrappers of the two functions that this module imports from `web/static/worker.js`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Copies at most `length` bytes of the current request to `bytes`.
    fn copy_request(bytes: *mut u8, length: usize);
    /// Reads `length` bytes of JSON, and posts them to the page.
    fn post_json(bytes: *const u8, length: usize);
}

pub fn request(length: usize) -> String {
    let mut bytes = vec![0; length];
    // SAFETY: the vector has `length` bytes, and any values are valid in it.
    unsafe { copy_request(bytes.as_mut_ptr(), length) };
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Writes floats with the standard library, which the engine has anyway. The tables of
/// `serde_json`'s own method would add 12 kB to the download.
struct StdFloats;

impl Formatter for StdFloats {
    fn write_f64<W: Write + ?Sized>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        write!(writer, "{value}")
    }
}

pub fn post(message: &impl Serialize) {
    // Serialising cannot fail: every key of a message is text, and writing to a vector succeeds.
    let mut json = Vec::new();
    let _ = message.serialize(&mut Serializer::with_formatter(&mut json, StdFloats));
    // SAFETY: the bytes outlive the call, which only reads them.
    unsafe { post_json(json.as_ptr(), json.len()) };
}
