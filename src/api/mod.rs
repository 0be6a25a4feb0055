//! What every front end shares: requests, their answers, and the words for them.
//!
//! Each report serialises to the JSON that the manual describes. A [`Request`] is one of the HTTP
//! API's routes with its parameters, and a [`Service`] answers it.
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

mod fields;
mod flags;
mod folder;
mod grade;
mod parameters;
mod picture;
mod position;
mod proof;
mod reply;
mod request;
mod review;
mod review_log;
mod rules;
mod service;
mod stats;
mod steele;
mod strategy;
pub mod wording;

pub use folder::FolderReport;
pub use grade::{GradeReport, ProgramReport};
pub use picture::svg;
pub use position::{LineReport, QueryReport, SampleReport};
pub use proof::{Finding, ProofReport, VariantReport};
pub use reply::{ErrorReport, Reply};
pub use request::Request;
pub use review_log::{GameLog, LogReview, LoggedGame, ReviewReport, Summary};
pub use rules::RulesReport;
pub use service::Service;
pub use stats::StatsReport;
pub use steele::steele_variants;
pub use strategy::StrategyReport;
