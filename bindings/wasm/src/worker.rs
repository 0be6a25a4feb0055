//! Safe wrappers of the two functions that this module imports from `web/static/worker.js`.

use serde::Serialize;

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

pub fn post(message: &impl Serialize) {
    // Serialising cannot fail: every key of a message is text, and writing to a vector succeeds.
    let json = serde_json::to_vec(message).unwrap_or_default();
    // SAFETY: the bytes outlive the call, which only reads them.
    unsafe { post_json(json.as_ptr(), json.len()) };
}
