//! Routes a request to the page or to the API.

use std::sync::Arc;

use hyper::http::request::Parts;
use hyper::{Method, StatusCode};
use include_dir::{Dir, include_dir};
use teeko::api::Request;

use super::api::Api;
use super::guard::{self, Hosts};
use super::response;
use super::response::{HttpError, Response};

pub struct Site {
    pub hosts: Hosts,
    pub api: Arc<Api>,
}

impl Site {
    pub async fn respond(&self, request: &Parts) -> Response {
        self.route(request).await.unwrap_or_else(HttpError::into_response)
    }

    async fn route(&self, request: &Parts) -> Result<Response, HttpError> {
        guard::check(request, &self.hosts)?;
        let path = request.uri.path();
        let route =
            Request::ROUTES.iter().find(|&&route| path.strip_prefix("/api/") == Some(route));
        let Some(route) = route else {
            let not_found = || {
                HttpError::new(StatusCode::NOT_FOUND, "there is no such route", "the page is at /")
            };
            let file = page_file(path).ok_or_else(not_found)?;
            check_method(request)?;
            return Ok(file);
        };
        check_method(request)?;
        self.api.respond(route, request.uri.query().unwrap_or_default()).await
    }
}

fn check_method(request: &Parts) -> Result<(), HttpError> {
    if matches!(request.method, Method::GET | Method::HEAD) {
        return Ok(());
    }
    let cause = format!("no route takes {}", request.method);
    Err(HttpError::new(StatusCode::METHOD_NOT_ALLOWED, &cause, "use GET"))
}

/// The page's files, built into the binary.
static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

fn page_file(path: &str) -> Option<Response> {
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
