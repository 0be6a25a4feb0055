//! Answers requests under any rules, and keeps the most recently used databases open.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use quick_cache::sync::Cache;

use super::fields::{AsText, MoveFields};
use super::position::{AnalysisReport, QueryReport};
use super::proof::VariantReport;
use super::reply::{Body, Reply};
use super::request::{DatabaseRoute, Request, Route};
use super::review::GameReport;
use super::rules::RulesWithChoices;
use super::stats::StatsReport;
use super::steele::{self, Comparison};
use super::wording::{self, Menus};
use crate::database::{Catalog, Database, Encoding};
use crate::error::Error;
use crate::game::{Position, Rules, Value};
use crate::progress::Progress;
use crate::proof::Verifier;

type ProofListener = dyn Fn(Progress) + Send + Sync;

/// Answers any [`Request`]. Threads can share it, and it solves one rule set at a time.
pub struct Service {
    catalog: Catalog,
    open: Cache<Rules, Arc<OpenDatabase>>,
    /// Held during a solve, so that only one runs at a time.
    solving: Mutex<()>,
    proof_listener: Box<ProofListener>,
}

struct OpenDatabase {
    database: Database,
    stats: OnceLock<StatsReport>,
}

impl Service {
    /// A service that keeps up to `databases` open.
    pub fn new(catalog: Catalog, databases: usize) -> Service {
        Service {
            catalog,
            open: Cache::new(databases),
            solving: Mutex::new(()),
            proof_listener: Box::new(|_| ()),
        }
    }

    /// Reports the progress of proofs to `listener`. The progress of solves goes to the listener of
    /// the catalog's solver.
    #[must_use]
    pub fn on_proof_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Service {
        Service { proof_listener: Box::new(listener), ..self }
    }

    /// Answers a request. This can be slow, since it may open, solve or scan a database first.
    pub fn answer(&self, request: &Request) -> Result<Reply, Error> {
        let rules = &request.rules;
        let body = match &request.route {
            Route::Database(route) => {
                self.answer_from(&*self.get(rules)?, route, request.with_words)?
            }
            Route::Read(game) => Body::Read {
                position: AsText(game.start()),
                moves: game.moves().map(AsText).collect(),
            },
            Route::Rules => {
                Body::Rules(RulesWithChoices::new(rules, &self.catalog.large_rule_sets()))
            }
            Route::Results => self.results(request.with_words)?,
        };
        Ok(Reply::new(request, body))
    }

    /// Answers a request if that is quick: it needs only look-ups in a small dense database that is
    /// already open, or statistics that are already counted. Otherwise returns `None`.
    pub fn answer_at_once(&self, request: &Request) -> Option<Result<Reply, Error>> {
        let Route::Database(route) = &request.route else { return None };
        let open = self.already_open(&request.rules)?;
        let quick = match route {
            DatabaseRoute::Stats => open.stats.get().is_some(),
            DatabaseRoute::Puzzle { .. } | DatabaseRoute::Proof => false,
            _ => open.database.encoding() == Encoding::Dense && !request.rules.is_large(),
        };
        quick.then(|| Ok(Reply::new(request, self.answer_from(&open, route, request.with_words)?)))
    }

    /// The rule sets that would have to be solved to answer `request` now.
    pub fn unsolved(&self, request: &Request) -> Vec<Rules> {
        let mut rule_sets = request.rule_sets();
        rule_sets.retain(|rules| !self.open.contains_key(rules) && self.catalog.would_solve(rules));
        rule_sets
    }

    /// Opens or solves a database ahead of the requests that need it.
    pub fn prepare(&self, rules: &Rules) -> Result<(), Error> {
        self.get(rules).map(drop)
    }

    fn results(&self, with_words: bool) -> Result<Body, Error> {
        let (rule_sets, published): (Vec<_>, Vec<_>) = steele::table().unzip();
        let values = self.start_values(&rule_sets)?;
        let solved: Vec<_> = rule_sets.into_iter().zip(values).collect();
        let mut variants = Vec::new();
        for ((rules, ours), steeles) in solved.iter().zip(published) {
            variants.push(Comparison::new(rules, *ours, steeles, with_words));
        }
        Ok(Body::Results { variants, conclusion: wording::conclusion(&solved) })
    }

    /// The value of each rule set's start.
    ///
    /// If neither the cache nor a folder can keep all the tables, they are solved as one batch and
    /// dropped. A batch is faster, because rule sets that differ only in drops share a move phase.
    fn start_values(&self, rule_sets: &[Rules]) -> Result<Vec<Value>, Error> {
        let start = |database: &Database| database.value(&Position::start(database.rules()));
        let too_many = rule_sets.len() as u64 > self.open.capacity();
        if let Some(solved) = self.catalog.solve_each_in_memory(rule_sets).filter(|_| too_many) {
            let _guard = self.solving.lock();
            return solved.map(|database| start(&database?)).collect();
        }
        let open_and_read =
            |rules| start(&self.get(rules)?.database).inspect_err(|_| self.close(rules));
        rule_sets.iter().map(open_and_read).collect()
    }

    fn get(&self, rules: &Rules) -> Result<Arc<OpenDatabase>, Error> {
        if let Some(open) = self.already_open(rules) {
            return Ok(open);
        }
        self.open.get_or_insert_with(rules, || {
            let _guard = self.catalog.would_solve(rules).then(|| self.solving.lock());
            Ok(Arc::new(OpenDatabase {
                database: self.catalog.open(rules)?,
                stats: OnceLock::new(),
            }))
        })
    }

    /// The cached database, unless its file has changed since it was opened.
    fn already_open(&self, rules: &Rules) -> Option<Arc<OpenDatabase>> {
        let open = self.open.get(rules)?;
        if open.database.is_untouched() {
            return Some(open);
        }
        self.close(rules);
        None
    }

    fn close(&self, rules: &Rules) {
        self.open.remove(rules);
    }

    /// Closes a database that turns out to be damaged, so that the next request opens the file
    /// again, in case it has been rebuilt.
    fn answer_from(
        &self,
        open: &OpenDatabase,
        route: &DatabaseRoute,
        with_words: bool,
    ) -> Result<Body, Error> {
        open.answer(route, with_words, &self.proof_listener).inspect_err(|error| {
            if !matches!(error, Error::Request { .. }) {
                self.close(open.database.rules());
            }
        })
    }
}

impl OpenDatabase {
    fn answer(
        &self,
        route: &DatabaseRoute,
        with_words: bool,
        listener: &ProofListener,
    ) -> Result<Body, Error> {
        let database = &self.database;
        Ok(match route {
            DatabaseRoute::Query(position) => Body::Query(QueryReport::new(database, position)?),
            DatabaseRoute::Analysis(game) => Body::Analysis(AnalysisReport::new(database, game)?),
            DatabaseRoute::Review(game) => {
                let review = database.review(game)?;
                let game = GameReport::new(game, &review);
                let game = if with_words { game.with_costs(&review) } else { game };
                Body::Review { rules: AsText(*database.rules()), game }
            }
            DatabaseRoute::Move(position, player) => {
                let chosen = player.clone().choose(database, position)?;
                Body::Move { choice: chosen.map(|rated| MoveFields::new(position, &rated)) }
            }
            &DatabaseRoute::Puzzle { plies, seed } => {
                let position = self.scannable()?.puzzle(plies, seed)?.ok_or_else(|| {
                    let cause = format!("these rules have no win in {plies} plies");
                    Error::request(Some("plies"), cause, "ask for another number of plies")
                })?;
                Body::Query(QueryReport::new(database, &position)?)
            }
            DatabaseRoute::Stats => Body::Stats(self.stats()?.clone()),
            DatabaseRoute::Proof => {
                let mut verifier = Verifier::new().on_progress(listener);
                let report =
                    VariantReport::prove(&mut verifier, database.rules(), Ok(database), &Menus);
                Body::Proof { conclusion: report.conclusion(), report }
            }
        })
    }

    fn stats(&self) -> Result<&StatsReport, Error> {
        if let Some(report) = self.stats.get() {
            return Ok(report);
        }
        let report = StatsReport::new(&self.database, &self.scannable()?.stats()?)?;
        Ok(self.stats.get_or_init(|| report))
    }

    /// The database, for a pass over its whole table. A large compact database is refused, because
    /// the pass would have to expand all of it in memory.
    fn scannable(&self) -> Result<&Database, Error> {
        if self.database.rules().is_large() && self.database.encoding() != Encoding::Dense {
            let cause = "on a board above 5×5, statistics and puzzles need a dense database";
            return Err(Error::request(
                None,
                cause,
                "solve these rules again in the dense encoding",
            ));
        }
        Ok(&self.database)
    }
}

impl fmt::Debug for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Service").field("catalog", &self.catalog).finish_non_exhaustive()
    }
}
