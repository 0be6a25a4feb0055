//! What every request must pass, and the headers that every response gets.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

/// Room for a game of several thousand plies.
const MAX_URL_BYTES: usize = 32_768;
const MAX_HEADER_BYTES: usize = 65_536;

const RESPONSE_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub async fn guard(State(on_loopback): State<bool>, request: Request, next: Next) -> Response {
    let mut response = match check(&request, on_loopback) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    response
        .headers_mut()
        .extend(RESPONSE_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn check(request: &Request, on_loopback: bool) -> Result<(), Refusal> {
    let headers = request.headers();
    // Another site could point its own name at this machine, and then read the answers.
    if on_loopback && !headers.get_all(header::HOST).iter().all(names_this_machine) {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "this server answers only as localhost: start it with --host to serve other names",
        ));
    }
    if request.uri().path_and_query().is_some_and(|url| url.as_str().len() > MAX_URL_BYTES) {
        return Err(Refusal::new(
            StatusCode::URI_TOO_LONG,
            format!("too long: a URL may have at most {MAX_URL_BYTES} bytes"),
        ));
    }
    if headers.iter().map(|(name, value)| name.as_str().len() + value.len()).sum::<usize>()
        > MAX_HEADER_BYTES
    {
        let message = format!("too long: the headers may have at most {MAX_HEADER_BYTES} bytes");
        return Err(Refusal::new(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, message));
    }
    if headers.contains_key(header::TRANSFER_ENCODING)
        || headers.get(header::CONTENT_LENGTH).is_some_and(|length| length != "0")
    {
        return Err(Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "no route takes a body: put the parameters in the URL",
        ));
    }
    Ok(())
}

fn names_this_machine(host: &HeaderValue) -> bool {
    Authority::try_from(host.as_bytes()).is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        let is_local = name.eq_ignore_ascii_case("localhost")
            || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        is_local && !authority.as_str().contains('@')
    })
}
