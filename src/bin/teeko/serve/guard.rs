//! The checks on every request: its host name, its size, and that it has no body.

use std::net::IpAddr;

use hyper::StatusCode;
use hyper::header::{self, HeaderValue};
use hyper::http::request::Parts;
use hyper::http::uri::Authority;

use super::response::HttpError;

/// Room for a game of several thousand plies.
const MAX_URL_BYTES: usize = 32_768;
const MAX_HEADER_BYTES: usize = 65_536;

/// The host names that the server answers to.
pub enum Hosts {
    Any,
    /// `localhost`, loopback addresses and the listed names. Refusing other names stops DNS
    /// rebinding, where a web site points its own name at this machine to read the answers.
    LocalOr(Vec<String>),
}

pub fn check(request: &Parts, hosts: &Hosts) -> Result<(), HttpError> {
    let headers = &request.headers;
    let refuse = |status, cause: &str, mend: &str| Err(HttpError::new(status, cause, mend));
    if !headers.get_all(header::HOST).iter().all(|host| hosts.include(host)) {
        let mend = "start it with --public-host to serve another name";
        return refuse(
            StatusCode::FORBIDDEN,
            "this server does not answer to that host name",
            mend,
        );
    }
    if request.uri.path_and_query().is_some_and(|url| url.as_str().len() > MAX_URL_BYTES) {
        let mend = format!("a URL may have at most {MAX_URL_BYTES} bytes");
        return refuse(StatusCode::URI_TOO_LONG, "the URL is too long", &mend);
    }
    let header_bytes = headers.iter().map(|(name, value)| name.as_str().len() + value.len());
    if header_bytes.sum::<usize>() > MAX_HEADER_BYTES {
        let mend = format!("the headers may have at most {MAX_HEADER_BYTES} bytes");
        return refuse(
            StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
            "the headers are too long",
            &mend,
        );
    }
    if headers.contains_key(header::TRANSFER_ENCODING)
        || headers.get(header::CONTENT_LENGTH).is_some_and(|length| length != "0")
    {
        return refuse(
            StatusCode::PAYLOAD_TOO_LARGE,
            "no route takes a body",
            "put the parameters in the URL",
        );
    }
    Ok(())
}

impl Hosts {
    fn include(&self, host: &HeaderValue) -> bool {
        let Hosts::LocalOr(public) = self else { return true };
        host.to_str().ok().and_then(|host| host_name(host).ok()).is_some_and(|name| {
            let is_loopback = name.parse().is_ok_and(|address: IpAddr| address.is_loopback());
            name == "localhost" || is_loopback || public.contains(&name)
        })
    }
}

/// The name in a host such as `teeko.example` or `[::1]:8335`, in lower case and without the port.
pub fn host_name(host: &str) -> Result<String, &'static str> {
    let authority = host.parse::<Authority>().ok().filter(|_| !host.contains('@'));
    let authority = authority.ok_or("give the name alone, such as teeko.example.org")?;
    Ok(authority.host().trim_matches(['[', ']']).to_ascii_lowercase())
}
