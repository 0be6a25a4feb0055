//! Routes a request to the page or to the API.

use std::sync::Arc;

use hyper::http::request::Parts;
use hyper::{Method, StatusCode};
use teeko::api::Request;

use super::api::Api;
use super::guard::{self, Hosts};
use super::page;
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
            let file = page::file(path).ok_or_else(not_found)?;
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
