//! Tests of the public library, in one binary so that they link once.

mod analysis;
mod api;
mod catalog;
mod damage;
mod draws;
mod expected;
#[path = "../support/forge.rs"]
mod forge;
mod goals;
mod grading;
mod matches;
mod notation;
mod numbers;
mod oracle;
#[path = "../support/plain_solver.rs"]
mod plain_solver;
mod positions;
mod properties;
mod reachable;
mod reader;
mod results;
mod rules;
mod solving;
mod strict;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use proptest::test_runner::{Config, RngAlgorithm, RngSeed};
use teeko::notation::Reader;
use teeko::{Database, Position, Rules, Solver};

static READER: Reader = Reader::new(None, None);

/// The rules that command-line flags select.
fn rules(flags: &str) -> Rules {
    let mut builder = Rules::builder();
    let mut words = flags.split_whitespace();
    while let Some(flag) = words.next() {
        let text = if flag == "--no-centre" { "true" } else { words.next().unwrap() };
        builder = builder.option(&flag[2..], text).unwrap();
    }
    builder.build().unwrap()
}

/// Takes the portable vector path under `TEEKO_PORTABLE=1`, as the command does.
fn solver() -> Solver {
    Solver::new().portable(std::env::var_os("TEEKO_PORTABLE").is_some_and(|set| set == "1"))
}

/// A database that is solved once for all the tests.
fn solved(flags: &str) -> Arc<Database> {
    type Cache = HashMap<Rules, Arc<OnceLock<Arc<Database>>>>;
    static CACHE: Mutex<Option<Cache>> = Mutex::new(None);
    let rules = rules(flags);
    let slot = CACHE.lock().unwrap().get_or_insert_default().entry(rules).or_default().clone();
    slot.get_or_init(|| Arc::new(solver().solve(&rules).unwrap())).clone()
}

fn position(database: &Database, text: &str) -> Position {
    Position::parse(database.rules(), text).unwrap()
}

/// The settings of a property test. Unoptimised, proptest's default generator is slow.
fn seeded(seed: u64, cases: u32) -> Config {
    Config {
        cases,
        max_global_rejects: 2 * cases,
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    }
}
