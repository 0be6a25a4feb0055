//! The routes of the HTTP API, without HTTP. The server and the static site both answer through it.
//!
//! A [`Request`] is a route with its parameters. A [`Service`] answers it with a [`Reply`], which
//! serialises to the JSON that `docs/http-api.md` describes.
//!
//! ```
//! use teeko::api::{Request, Service};
//! use teeko::database::Catalog;
//! use teeko::{Rules, Solver};
//!
//! let service = Service::new(Catalog::new(None, Solver::new()), 1);
//! let request = Request::parse("query", [("board", "4"), ("moves", "b2")], &Rules::STANDARD)?;
//! assert_eq!(serde_json::to_value(service.answer(&request)?)?["outcome"], "draw");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod reply;
mod request;
mod service;

pub use reply::Reply;
#[doc(hidden)]
pub use reply::{ErrorReport, Menus};
pub use request::Request;
pub use service::Service;
