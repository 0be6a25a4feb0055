//! The two calls that `web/static/worker.js` lends to this module.

use serde::Serialize;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Writes at most `length` bytes of the request.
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
    // Messages have only text keys and a vector takes any bytes, so this cannot fail.
    let json = serde_json::to_vec(message).unwrap_or_default();
    // SAFETY: the bytes outlive the call, which only reads them.
    unsafe { post_json(json.as_ptr(), json.len()) };
}
