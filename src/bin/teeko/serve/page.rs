//! The page's files, built into the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => {
        [$((concat!("/", $name), include_str!(concat!("../../../../web/", $name)))),+]
    };
}

const INDEX: &str = include_str!("../../../../web/index.html");

const FILES: &[(&str, &str)] = &embedded![
    "style.css",
    "board.css",
    "icon.svg",
    "api.js",
    "board.js",
    "charts.js",
    "clipboard.js",
    "dom.js",
    "editor.js",
    "explorer.js",
    "main.js",
    "notation.js",
    "panels.js",
    "results.js",
    "rules.js",
    "state.js",
];

pub fn routes() -> Router {
    let serve = |path: &str, body: &'static str| {
        let content_type = match path.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        get(async move || ([(header::CONTENT_TYPE, content_type)], body))
    };
    FILES
        .iter()
        .chain([&("/", INDEX)])
        .fold(Router::new(), |router, &(path, body)| router.route(path, serve(path, body)))
}
