//! When to open a database and when to solve it. Every front end opens its databases here.

use std::fmt;
use std::path::{Path, PathBuf};

use super::solver::MovePhaseCache;
use super::store::no_home;
use super::{Access, Database, Solver, Store, missing};
use crate::error::{Error, ErrorKind};
use crate::game::Rules;

type SolveListener = dyn Fn(&Database, Option<&Error>) + Send + Sync;

/// Opens the database of any rule set. A missing database is solved unless its rules are
/// [large](Rules::is_large). A solved database is kept in memory if it cannot be stored, or if
/// the folder has reached its [budget](Catalog::disk_budget).
#[must_use]
pub struct Catalog {
    store: Option<Store>,
    pub(crate) solver: Solver,
    access: Access,
    own_file: Option<(Rules, PathBuf)>,
    /// The most bytes that the folder's small databases may take after a solve is stored.
    budget: u64,
    /// Whether a large database is solved, and whether a failure to store one is an error.
    insists: bool,
    listener: Option<Box<SolveListener>>,
}

impl Catalog {
    /// The default of [`Catalog::disk_budget`]: 500 MB.
    pub const DISK_BUDGET: u64 = 500_000_000;

    /// A catalog that keeps databases in `store`. Without a store, it solves into memory.
    pub fn new(store: Option<Store>, solver: Solver) -> Catalog {
        let access = Access::Map;
        Catalog {
            store,
            solver,
            access,
            own_file: None,
            budget: Catalog::DISK_BUDGET,
            insists: false,
            listener: None,
        }
    }

    /// Copies blocks from a file as they are needed, instead of mapping the file. Look-ups are
    /// slower, but another program cannot crash this process by truncating the file.
    pub fn unmapped(self) -> Catalog {
        Catalog { access: Access::Copy, ..self }
    }

    /// Reads a dense file into memory whole. That is as safe as [`Catalog::unmapped`], and look-ups
    /// are as fast as in a map.
    pub fn preloaded(self) -> Catalog {
        Catalog { access: Access::Preload, ..self }
    }

    /// Reads the database of `rules` from this file, and never solves those rules.
    pub fn with_file(self, rules: Rules, path: impl Into<PathBuf>) -> Catalog {
        Catalog { own_file: Some((rules, path.into())), ..self }
    }

    /// Keeps a new database in memory if storing it would take the folder past this many bytes.
    /// [Large](Rules::is_large) databases are not counted. With 0, the catalog only reads the
    /// folder, and does not create it.
    pub fn disk_budget(self, bytes: u64) -> Catalog {
        Catalog { budget: bytes, ..self }
    }

    /// Solves any missing database into the store, however large it is, and fails if it cannot be
    /// stored. This lifts the budget.
    pub fn always_store(self) -> Catalog {
        Catalog { budget: u64::MAX, insists: true, ..self }
    }

    /// Calls `listener` with each database that the catalog solves, and with the error if the
    /// database could not be stored.
    pub fn on_solved(
        self,
        listener: impl Fn(&Database, Option<&Error>) + Send + Sync + 'static,
    ) -> Catalog {
        Catalog { listener: Some(Box::new(listener)), ..self }
    }

    /// Opens the database of a rule set, or solves it.
    pub fn open(&self, rules: &Rules) -> Result<Database, Error> {
        self.open_sharing(rules, &mut MovePhaseCache::default())
    }

    /// Opens or solves each rule set in turn. Consecutive solves that differ only in their drops
    /// share one move phase.
    pub fn open_each(&self, rule_sets: &[Rules]) -> impl Iterator<Item = Result<Database, Error>> {
        let mut cache = MovePhaseCache::default();
        rule_sets.iter().enumerate().map(move |(at, rules)| {
            cache.next = rule_sets[at + 1..].iter().copied().find(|next| self.would_solve(next));
            self.open_sharing(rules, &mut cache)
        })
    }

    fn open_sharing(&self, rules: &Rules, cache: &mut MovePhaseCache) -> Result<Database, Error> {
        match self.find(rules) {
            Err(error) if error.kind() == ErrorKind::Missing && self.may_solve(rules) => {
                self.solve(rules, cache)
            }
            found => found,
        }
    }

    fn may_solve(&self, rules: &Rules) -> bool {
        !rules.is_large() || self.insists
    }

    /// Opens the database of a rule set, or gives [`ErrorKind::Missing`].
    fn find(&self, rules: &Rules) -> Result<Database, Error> {
        match (self.own_file(rules), &self.store) {
            (Some(path), _) => Database::open_for(rules, path, self.access),
            (None, Some(store)) => store.open(rules, self.access),
            (None, None) => Err(missing(rules)),
        }
    }

    /// Whether a call to [`Catalog::open`] now would start a solve.
    pub fn would_solve(&self, rules: &Rules) -> bool {
        let stored = self.store.as_ref().is_some_and(|store| store.path(rules).exists());
        !stored && self.own_file(rules).is_none() && self.may_solve(rules)
    }

    /// The large rule sets that have a database.
    pub(crate) fn large_rule_sets(&self) -> Vec<Rules> {
        let mut rule_sets = self.stored_rule_sets();
        if let Some((own, _)) = &self.own_file
            && !rule_sets.contains(own)
        {
            rule_sets.push(*own);
        }
        let opens = |rules: &Rules| self.own_file(rules).is_some() || self.find(rules).is_ok();
        rule_sets.retain(|rules| rules.is_large() && opens(rules));
        rule_sets
    }

    fn own_file(&self, rules: &Rules) -> Option<&Path> {
        self.own_file.as_ref().filter(|(own, _)| own == rules).map(|(_, path)| path.as_path())
    }

    fn stored_rule_sets(&self) -> Vec<Rules> {
        self.store.as_ref().and_then(|store| store.rule_sets().ok()).unwrap_or_default()
    }

    /// Solves into the store if it should and can, and otherwise into memory.
    fn solve(&self, rules: &Rules, cache: &mut MovePhaseCache) -> Result<Database, Error> {
        let stored = self.has_room(rules).then(|| {
            let store = self.store.as_ref().ok_or_else(no_home)?;
            store.create()?;
            self.solver.solve_file(rules, cache, &store.path(rules))?;
            self.find(rules)
        });
        let (database, store_error) = match stored {
            Some(Err(error)) if error.kind() == ErrorKind::Write && !self.insists => {
                (self.solver.solve_memory(rules, cache)?, Some(error))
            }
            Some(stored) => (stored?, None),
            None => (self.solver.solve_memory(rules, cache)?, None),
        };
        if let Some(listener) = &self.listener {
            listener(&database, store_error.as_ref());
        }
        Ok(database)
    }

    fn has_room(&self, rules: &Rules) -> bool {
        let small = self.stored_rule_sets().into_iter().filter(|rules| !rules.is_large());
        let size = |rules| Some(self.store.as_ref()?.path(&rules).metadata().ok()?.len());
        small.filter_map(size).sum::<u64>() + self.solver.requirements(rules).disk <= self.budget
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalog").field("store", &self.store).finish_non_exhaustive()
    }
}
