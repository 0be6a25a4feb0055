//! Turns reports and errors into HTTP responses.

use http_body_util::Full;
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{self, HeaderName, HeaderValue};
use serde::Serialize;
use teeko::Error;
use teeko::api::ErrorReport;
use teeko::error::{Dialect, ErrorKind, SolveAdvice};

use crate::dialect::CommandLine;

pub type Response = hyper::Response<Full<Bytes>>;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub fn with_body(content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    let headers = HEADERS.into_iter().chain([(header::CONTENT_TYPE, content_type)]);
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

pub fn json(report: &impl Serialize) -> Response {
    // Serialising cannot fail: every key of a report is a string, and the output is a vector.
    with_body("application/json", serde_json::to_vec(report).unwrap_or_default())
}

pub struct HttpError {
    status: StatusCode,
    error: Error,
}

impl HttpError {
    pub fn new(status: StatusCode, cause: &str, mend: &str) -> HttpError {
        HttpError { status, error: Error::request(cause, mend) }
    }

    pub fn into_response(self) -> Response {
        let mut response = json(&ErrorReport::of(&self.error, &UrlDialect));
        *response.status_mut() = self.status;
        if self.status == StatusCode::METHOD_NOT_ALLOWED {
            response.headers_mut().insert(header::ALLOW, HeaderValue::from_static("GET,HEAD"));
        }
        response
    }
}

impl From<Error> for HttpError {
    fn from(error: Error) -> HttpError {
        let is_bad = error.kind().is_refusal() || error.kind() == ErrorKind::Missing;
        let status =
            if is_bad { StatusCode::BAD_REQUEST } else { StatusCode::INTERNAL_SERVER_ERROR };
        HttpError { status, error }
    }
}

/// Words the advice in an error as URL parameters. Advice to solve is still a command line, for the
/// person who runs the server.
struct UrlDialect;

impl Dialect for UrlDialect {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        value.map_or_else(|| format!("the {name} parameter"), |value| format!("{name}={value}"))
    }

    fn solve(&self, advice: &SolveAdvice) -> String {
        CommandLine.solve(advice)
    }
}
