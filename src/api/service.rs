//! Answers requests under any rules, and keeps the most recently used databases open.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use quick_cache::sync::Cache;

use super::reply::{Body, Menus, Reply};
use super::request::{DatabaseRoute, Request, Route};
use crate::analysis::Stats;
use crate::database::{Catalog, Database, Encoding};
use crate::error::{Error, ErrorKind};
use crate::game::{Position, Rules, Value};
use crate::progress::Watch;
use crate::proof::{Verifier, steele};
use crate::report::{AnalysisReport, Comparison, QueryReport, RulesWithChoices, VariantReport};
use crate::wording;

/// Answers any [`Request`]. Threads can share it, and it solves one rule set at a time.
pub struct Service {
    catalog: Catalog,
    open: Cache<Rules, Arc<OpenDatabase>>,
    /// Held during a solve, so that only one runs at a time.
    solving: Mutex<()>,
}

struct OpenDatabase {
    database: Database,
    stats: OnceLock<Stats>,
}

impl Service {
    /// A service that keeps up to `databases` open. Its proofs report to the watch of the catalog's
    /// solver.
    pub fn new(catalog: Catalog, databases: usize) -> Service {
        Service { catalog, open: Cache::new(databases), solving: Mutex::new(()) }
    }

    /// Answers a request. This can be slow, since it may open, solve or scan a database first.
    pub fn answer(&self, request: &Request) -> Result<Reply, Error> {
        let rules = &request.rules;
        let body = match &request.route {
            Route::Database(route) => self.answer_from(&*self.get(rules)?, route)?,
            Route::Read(game) => {
                Body::Read { position: game.start(), moves: game.moves().collect() }
            }
            Route::Rules => {
                Body::Rules(RulesWithChoices::new(rules, &self.catalog.large_rule_sets()))
            }
            Route::Results => self.results()?,
        };
        Ok(Reply::new(request, body))
    }

    /// Answers a request if that is quick: it needs only look-ups in a small dense database that is
    /// already open, or statistics that are already counted. Otherwise returns `None`.
    #[doc(hidden)]
    pub fn answer_at_once(&self, request: &Request) -> Option<Result<Reply, Error>> {
        let Route::Database(route) = &request.route else { return None };
        let open = self.already_open(&request.rules)?;
        let quick = match route {
            DatabaseRoute::Stats => open.stats.get().is_some(),
            _ if request.reads_whole_table() => false,
            _ => open.database.encoding() == Encoding::Dense && !request.rules.is_large(),
        };
        quick.then(|| Ok(Reply::new(request, self.answer_from(&open, route)?)))
    }

    /// The rule sets that would have to be solved to answer `request` now.
    #[doc(hidden)]
    pub fn unsolved(&self, request: &Request) -> Vec<Rules> {
        let mut rule_sets = request.rule_sets();
        rule_sets.retain(|rules| !self.open.contains_key(rules) && self.catalog.would_solve(rules));
        rule_sets
    }

    /// Opens or solves a database ahead of the requests that need it.
    #[doc(hidden)]
    pub fn prepare(&self, rules: &Rules) -> Result<(), Error> {
        self.get(rules).map(drop)
    }

    fn results(&self) -> Result<Body, Error> {
        let (rule_sets, published): (Vec<_>, Vec<_>) = steele::table().unzip();
        let values = self.start_values(&rule_sets)?;
        let solved: Vec<_> = rule_sets.into_iter().zip(values).collect();
        let mut variants = Vec::new();
        for ((rules, ours), steeles) in solved.iter().zip(published) {
            variants.push(Comparison::new(rules, *ours, steeles));
        }
        Ok(Body::Results { variants, conclusion: wording::conclusion(&solved) })
    }

    /// The value of each rule set's start.
    ///
    /// If the cache cannot keep all the tables, they are opened or solved as one batch and
    /// dropped. A batch is faster, because rule sets that differ only in drops share a move phase.
    fn start_values(&self, rule_sets: &[Rules]) -> Result<Vec<Value>, Error> {
        let start = |database: &Database| database.value(&Position::start(database.rules()));
        if rule_sets.len() as u64 > self.open.capacity() {
            let _guard = self.solving.lock();
            return self.catalog.open_each(rule_sets).map(|database| start(&database?)).collect();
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
    fn answer_from(&self, open: &OpenDatabase, route: &DatabaseRoute) -> Result<Body, Error> {
        open.answer(route, &self.catalog.solver.watch).inspect_err(|error| {
            if error.kind() != ErrorKind::Request {
                self.close(open.database.rules());
            }
        })
    }
}

impl OpenDatabase {
    fn answer(&self, route: &DatabaseRoute, watch: &Watch) -> Result<Body, Error> {
        let database = &self.database;
        Ok(match route {
            DatabaseRoute::Query(position) => Body::Query(QueryReport::new(database, position)?),
            DatabaseRoute::Analysis(game) => Body::Analysis(AnalysisReport::new(database, game)?),
            DatabaseRoute::Review(game) => {
                Body::Review { rules: *database.rules(), review: database.review(game)? }
            }
            DatabaseRoute::Move(position, player) => {
                Body::Move { choice: player.clone().choose(database, position)? }
            }
            &DatabaseRoute::Puzzle { plies, seed } => {
                let position = self.scannable()?.puzzle(plies, seed)?.ok_or_else(|| {
                    let cause = format!("these rules have no win in {plies} plies");
                    Error::request(cause, "ask for another number of plies").blaming("plies")
                })?;
                Body::Query(QueryReport::new(database, &position)?)
            }
            &DatabaseRoute::DrawPuzzle { seed } => {
                let position = self.scannable()?.draw_puzzle(seed)?.ok_or_else(|| {
                    let cause = "no draw that only one move holds was found under these rules";
                    Error::request(cause, "ask for a win").blaming("outcome")
                })?;
                Body::Query(QueryReport::new(database, &position)?)
            }
            DatabaseRoute::Stats => Body::Stats(self.stats()?.clone()),
            DatabaseRoute::Proof => {
                let mut verifier = Verifier::new().watch(watch.clone());
                let report =
                    VariantReport::prove(&mut verifier, database.rules(), Ok(database), &Menus);
                Body::Proof { conclusion: report.conclusion(), report }
            }
        })
    }

    fn stats(&self) -> Result<&Stats, Error> {
        if let Some(stats) = self.stats.get() {
            return Ok(stats);
        }
        let stats = self.scannable()?.stats()?;
        Ok(self.stats.get_or_init(|| stats))
    }

    /// The database, for a pass over its whole table. A large compact database is refused, because
    /// the pass would have to expand all of it in memory.
    fn scannable(&self) -> Result<&Database, Error> {
        if self.database.rules().is_large() && self.database.encoding() != Encoding::Dense {
            let cause = "on a board above 5×5, statistics and puzzles need a dense database";
            return Err(Error::request(cause, "solve these rules again in the dense encoding"));
        }
        Ok(&self.database)
    }
}

impl fmt::Debug for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Service").field("catalog", &self.catalog).finish_non_exhaustive()
    }
}
