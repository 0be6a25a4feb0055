//! The routes of the HTTP API as a WebAssembly module. `web/build` puts it in the static site.

mod worker;

use std::sync::LazyLock;

use serde::Serialize;
use teeko::api::{ErrorReport, Menus, Reply, Request, Service};
use teeko::database::Catalog;
use teeko::progress::{Progress, Stage, Watch};
use teeko::{Error, Rules, Solver};

/// How many solved tables stay in memory, so that going back to a rule set does not solve it again.
/// A 5×5 table takes 13 MB.
const KEPT_TABLES: usize = 3;

static SERVICE: LazyLock<Service> = LazyLock::new(|| {
    let catalog = Catalog::new(None, Solver::new().watch(Watch::new().on_progress(post_progress)))
        .on_solved(|_, _| worker::post(&Message::Solved {}));
    Service::new(catalog, KEPT_TABLES)
});

/// A message to the page. Each request ends with a `Reply` or a `Refusal`.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    /// How many rule sets must be solved first.
    Unsolved(usize),
    /// How far a solve or a proof has come.
    Step {
        stage: &'static str,
        done: u64,
        total: Option<u64>,
    },
    /// One rule set has been solved.
    Solved {},
    Reply(Box<Reply>),
    Refusal(ErrorReport),
}

/// Answers the worker's request of `length` bytes, such as `query?goals=advanced&moves=c3`.
// SAFETY: no other symbol in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn answer_request(length: usize) {
    let message = match answer(&worker::request(length)) {
        Ok(reply) => Message::Reply(Box::new(reply)),
        Err(error) => Message::Refusal(ErrorReport::of(&error, &Menus)),
    };
    worker::post(&message);
}

fn answer(url: &str) -> Result<Reply, Error> {
    let (route, query) = url.split_once('?').unwrap_or((url, ""));
    let request =
        Request::parse(route, form_urlencoded::parse(query.as_bytes()), &Rules::STANDARD)?;
    worker::post(&Message::Unsolved(SERVICE.unsolved(&request).len()));
    SERVICE.answer(&request)
}

fn post_progress(Progress { stage, done, total, .. }: Progress) {
    let stage = match stage {
        Stage::Moves => "moves",
        Stage::Tabulating => "table",
        Stage::Proving => "proof",
        _ => "drops",
    };
    worker::post(&Message::Step { stage, done, total });
}
