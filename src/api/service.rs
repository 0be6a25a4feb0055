//! Answers requests under any rules, and keeps the databases that it has lately used.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use quick_cache::sync::Cache;

use super::fields::{MoveFields, Text};
use super::position::{AnalysisReport, QueryReport};
use super::proof::VariantReport;
use super::reply::{Body, Reply};
use super::request::{Look, Question, Request};
use super::review::GameReport;
use super::rules::OfferReport;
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
        let (open, solving) = (Cache::new(databases), Mutex::new(()));
        Service { catalog, open, solving, proof_listener: Box::new(drop) }
    }

    /// Calls `listener` as a proof goes on. Solves report to the catalog's solver.
    #[must_use]
    pub fn on_proof_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Service {
        Service { proof_listener: Box::new(listener), ..self }
    }

    /// Answers, after whatever opening, solving and counting that takes.
    pub fn answer(&self, request: &Request) -> Result<Reply, Error> {
        let rules = &request.rules;
        let body = match &request.question {
            Question::Ask(look) => self.look_in(&*self.get(rules)?, look, request.worded)?,
            Question::Read(game) => {
                Body::Read { position: Text(game.start()), moves: game.moves().map(Text).collect() }
            }
            Question::Rules => {
                Body::Rules(OfferReport::new(rules, &self.catalog.large_rule_sets()))
            }
            Question::Results => self.results(request.worded)?,
        };
        Ok(Reply::new(request, body))
    }

    /// Answers only if that takes no more than look-ups in a small dense database that is open.
    pub fn answer_at_once(&self, request: &Request) -> Option<Result<Reply, Error>> {
        let Question::Ask(look) = &request.question else { return None };
        let open = self.already_open(&request.rules)?;
        let quick = match look {
            Look::Stats => open.stats.get().is_some(),
            Look::Puzzle { .. } | Look::Proof => false,
            _ => open.database.encoding() == Encoding::Dense && !request.rules.is_large(),
        };
        quick.then(|| Ok(Reply::new(request, self.look_in(&open, look, request.worded)?)))
    }

    /// The rule sets that answering would have to solve, as things stand.
    pub fn unsolved(&self, request: &Request) -> Vec<Rules> {
        let mut rule_sets = request.rule_sets();
        rule_sets.retain(|rules| !self.open.contains_key(rules) && self.catalog.would_solve(rules));
        rule_sets
    }

    /// Opens or solves a database ahead of the requests that need it.
    pub fn prepare(&self, rules: &Rules) -> Result<(), Error> {
        self.get(rules).map(drop)
    }

    fn results(&self, worded: bool) -> Result<Body, Error> {
        let (variants, published): (Vec<_>, Vec<_>) = steele::table().unzip();
        let ours: Vec<_> = variants.iter().copied().zip(self.start_values(&variants)?).collect();
        let compare =
            |(&(rules, ours), his)| Comparison::new(&Position::start(&rules), ours, his, worded);
        Ok(Body::Results {
            variants: ours.iter().zip(published).map(compare).collect(),
            conclusion: wording::conclusion(&ours),
        })
    }

    /// Tables that could not all be kept are solved in passing, which shares their move phases.
    fn start_values(&self, rule_sets: &[Rules]) -> Result<Vec<Value>, Error> {
        let start = |database: &Database| database.value(&Position::start(database.rules()));
        let too_many = rule_sets.len() as u64 > self.open.capacity();
        if let Some(solved) = self.catalog.solve_in_passing(rule_sets).filter(|_| too_many) {
            let _alone = self.solving.lock();
            return solved.map(|database| start(&database?)).collect();
        }
        let kept = |rules| start(&self.get(rules)?.database).inspect_err(|_| self.close(rules));
        rule_sets.iter().map(kept).collect()
    }

    fn get(&self, rules: &Rules) -> Result<Arc<OpenDatabase>, Error> {
        let open = || {
            let _alone = self.catalog.would_solve(rules).then(|| self.solving.lock());
            Ok(Arc::new(OpenDatabase {
                database: self.catalog.open(rules)?,
                stats: OnceLock::new(),
            }))
        };
        self.already_open(rules).map_or_else(|| self.open.get_or_insert_with(rules, open), Ok)
    }

    /// A file that has been written to is opened afresh.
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

    /// A database that turns out damaged is closed, so that the next request sees a rebuilt file.
    fn look_in(&self, open: &OpenDatabase, look: &Look, worded: bool) -> Result<Body, Error> {
        open.answer(look, worded, &self.proof_listener).inspect_err(|error| {
            if !matches!(error, Error::Request { .. }) {
                self.close(open.database.rules());
            }
        })
    }
}

impl OpenDatabase {
    fn answer(&self, look: &Look, worded: bool, listener: &ProofListener) -> Result<Body, Error> {
        let database = &self.database;
        Ok(match look {
            Look::Query(position) => Body::Query(QueryReport::new(database, position)?),
            Look::Analysis(game) => Body::Analysis(AnalysisReport::new(database, game)?),
            Look::Review(game) => {
                let review = database.review(game)?;
                let game = GameReport::new(game, &review);
                let game = if worded { game.with_costs(&review) } else { game };
                Body::Review { rules: Text(*database.rules()), game }
            }
            Look::Move(position, player) => {
                let chosen = player.clone().choose(database, position)?;
                Body::Move { choice: chosen.map(|rated| MoveFields::new(position, &rated)) }
            }
            &Look::Puzzle { plies, seed } => {
                let position = self.scannable()?.puzzle(plies, seed)?.ok_or_else(|| {
                    let cause = format!("these rules have no win in {plies} plies");
                    Error::request(Some("plies"), cause, "ask for another distance")
                })?;
                Body::Query(QueryReport::new(database, &position)?)
            }
            Look::Stats => Body::Stats(self.stats()?.clone()),
            Look::Proof => {
                let (verifier, rules) =
                    (&mut Verifier::new().on_progress(listener), database.rules());
                Body::Proof(
                    VariantReport::prove_borrowed(verifier, rules, Ok(database), &Menus).into(),
                )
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

    /// A large compact table would have to be expanded in memory.
    fn scannable(&self) -> Result<&Database, Error> {
        if self.database.rules().is_large() && self.database.encoding() != Encoding::Dense {
            let cause = "on a board above 5×5 this needs the dense database";
            return Err(Error::request(None, cause, "solve it again in that encoding"));
        }
        Ok(&self.database)
    }
}

impl fmt::Debug for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Service").field("catalog", &self.catalog).finish_non_exhaustive()
    }
}
