//! The page's files, built into the binary.

use include_dir::{Dir, include_dir};

use super::response::{self, Response};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

pub fn file(path: &str) -> Option<Response> {
    let file = FILES.get_file(if path == "/" { "index.html" } else { path.strip_prefix('/')? })?;
    let content_type = match file.path().extension()?.to_str()? {
        "css" => "text/css; charset=utf-8",
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(response::with_body(content_type, file.contents()))
}
