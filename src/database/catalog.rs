//! When to open a database and when to solve it. Every front end follows this one policy.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Access, Database, Solver, Store};
use crate::error::Error;
use crate::game::{Position, Rules};

type SolveListener = dyn Fn(&Database, Option<&Error>) + Send + Sync;

/// Opens the database of any rule set. A missing database is solved unless its rules are
/// [large](Rules::is_large). A solved database is kept in memory if it cannot be stored.
#[must_use]
pub struct Catalog {
    store: Option<Store>,
    solver: Solver,
    access: Access,
    own_file: Option<(Rules, PathBuf)>,
    disk_budget: Option<u64>,
    listener: Option<Box<SolveListener>>,
}

impl Catalog {
    /// A catalog that keeps databases in `store`. Without a store, it solves into memory.
    pub fn new(store: Option<Store>, solver: Solver) -> Catalog {
        let access = Access::Map;
        Catalog { store, solver, access, own_file: None, disk_budget: None, listener: None }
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
        Catalog { disk_budget: Some(bytes), ..self }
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
        match self.find(rules) {
            Err(Error::Missing { .. }) if !rules.is_large() => self.solve(rules),
            found => found,
        }
    }

    /// Opens the database of a rule set, or gives [`Error::Missing`].
    pub(crate) fn find(&self, rules: &Rules) -> Result<Database, Error> {
        match (self.own_file(rules), &self.store) {
            (Some(path), _) => {
                let database = Database::open_with(path, self.access)?;
                // This look-up fails if the file now holds other rules.
                database.value(&Position::start(rules))?;
                Ok(database)
            }
            (None, Some(store)) => store.open_with(rules, self.access),
            (None, None) => Err(Error::Missing { rules: *rules }),
        }
    }

    /// Solves rule sets into memory one at a time, so that the caller can drop each database before
    /// the next is made. `None` if the catalog has a store.
    pub(crate) fn solve_each_in_memory(
        &self,
        rule_sets: &[Rules],
    ) -> Option<impl Iterator<Item = Result<Database, Error>>> {
        if self.store.is_some() {
            return None;
        }
        let announce = |database: &Database| self.announce(database, Some(&Error::NoHome));
        Some(self.solver.solve_each(rule_sets).map(move |solved| solved.inspect(announce)))
    }

    /// Whether a call to [`Catalog::open`] now would start a solve.
    pub(crate) fn would_solve(&self, rules: &Rules) -> bool {
        let stored = self.store.as_ref().is_some_and(|store| store.path(rules).exists());
        !stored && self.own_file(rules).is_none() && !rules.is_large()
    }

    /// The large rule sets that have a database.
    pub(crate) fn large_rule_sets(&self) -> Vec<Rules> {
        let mut rule_sets = self.stored_rule_sets();
        if let Some((own, _)) = &self.own_file
            && !rule_sets.contains(own)
        {
            rule_sets.push(*own);
        }
        rule_sets.retain(|rules| rules.is_large() && self.can_open(rules));
        rule_sets
    }

    fn can_open(&self, rules: &Rules) -> bool {
        self.own_file(rules).is_some() || self.find(rules).is_ok()
    }

    fn own_file(&self, rules: &Rules) -> Option<&Path> {
        self.own_file.as_ref().filter(|(own, _)| own == rules).map(|(_, path)| path.as_path())
    }

    fn stored_rule_sets(&self) -> Vec<Rules> {
        self.store.as_ref().and_then(|store| store.rule_sets().ok()).unwrap_or_default()
    }

    /// Solves into the store if it can, and otherwise into memory.
    fn solve(&self, rules: &Rules) -> Result<Database, Error> {
        let store_error = match &self.store {
            _ if self.disk_budget == Some(0) => None,
            None => Some(Error::NoHome),
            Some(store) if !self.has_room(store, rules) => None,
            Some(store) => match self.solver.solve_into(store, &[*rules]) {
                Ok(_) => {
                    let database = self.find(rules)?;
                    self.announce(&database, None);
                    return Ok(database);
                }
                Err(error @ (Error::Write { .. } | Error::Disk { .. })) => Some(error),
                Err(error) => return Err(error),
            },
        };
        let database = self.solver.solve(rules)?;
        self.announce(&database, store_error.as_ref());
        Ok(database)
    }

    fn announce(&self, database: &Database, store_error: Option<&Error>) {
        if let Some(listener) = &self.listener {
            listener(database, store_error);
        }
    }

    fn has_room(&self, store: &Store, rules: &Rules) -> bool {
        self.disk_budget.is_none_or(|budget| {
            let small = self.stored_rule_sets().into_iter().filter(|rules| !rules.is_large());
            let sizes = small.filter_map(|rules| Some(store.path(&rules).metadata().ok()?.len()));
            sizes.sum::<u64>() + self.solver.requirements(rules).disk <= budget
        })
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalog").field("store", &self.store).finish_non_exhaustive()
    }
}
