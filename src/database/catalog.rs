//! When to open a database and when to solve it. Every front end follows this one policy.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Access, Database, Solver, Store};
use crate::error::Error;
use crate::game::{Position, Rules};

type SolveListener = dyn Fn(&Database, Option<&Error>) + Send + Sync;

/// Finds the database of any rule set. A missing one is solved unless it is
/// [large](Rules::is_large), and kept in memory if it cannot be stored.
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
    /// A catalog over a folder of databases, or over none.
    pub fn new(store: Option<Store>, solver: Solver) -> Catalog {
        let access = Access::Map;
        Catalog { store, solver, access, own_file: None, disk_budget: None, listener: None }
    }

    /// Copies what it reads of a file instead of mapping it. Look-ups are slower, but no other
    /// program can crash this one by cutting the file short.
    pub fn unmapped(self) -> Catalog {
        Catalog { access: Access::Copy, ..self }
    }

    /// Reads a dense file into memory whole. That is as safe as [`Catalog::unmapped`], and look-ups
    /// are as fast as in a map.
    pub fn preloaded(self) -> Catalog {
        Catalog { access: Access::Preload, ..self }
    }

    /// Takes the database of `rules` from this file, and never solves it.
    pub fn with_file(self, rules: Rules, path: impl Into<PathBuf>) -> Catalog {
        Catalog { own_file: Some((rules, path.into())), ..self }
    }

    /// Stops storing databases once the folder's small ones take this many bytes.
    pub fn disk_budget(self, bytes: u64) -> Catalog {
        Catalog { disk_budget: Some(bytes), ..self }
    }

    /// Calls `listener` with each database that it solves, and with the error if storing it failed.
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
                // Fails if the file has been solved again under other rules.
                database.value(&Position::start(rules)).map(|_| database)
            }
            (None, Some(store)) => store.open_with(rules, self.access),
            (None, None) => Err(Error::Missing { rules: *rules }),
        }
    }

    /// Solves rule sets in turn and keeps none. `None` if there is a folder to keep them in.
    pub(crate) fn solve_in_passing(
        &self,
        rule_sets: &[Rules],
    ) -> Option<impl Iterator<Item = Result<Database, Error>>> {
        let announce = |database: &Database| {
            self.listener.iter().for_each(|listener| listener(database, Some(&Error::NoHome)))
        };
        let solved = self.solver.solve_each(rule_sets).map(move |solved| solved.inspect(announce));
        self.store.is_none().then_some(solved)
    }

    /// Whether [`Catalog::open`] would solve, as things stand.
    pub(crate) fn would_solve(&self, rules: &Rules) -> bool {
        let stored = self.store.as_ref().is_some_and(|store| store.path(rules).exists());
        !stored && self.own_file(rules).is_none() && !rules.is_large()
    }

    /// The large rule sets that have a database.
    pub(crate) fn large_rule_sets(&self) -> Vec<Rules> {
        let mut rule_sets = self.stored_rule_sets();
        let own = self.own_file.as_ref().map(|&(rules, _)| rules);
        rule_sets.extend(own.filter(|own| !rule_sets.contains(own)));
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

    fn solve(&self, rules: &Rules) -> Result<Database, Error> {
        let stored = match &self.store {
            Some(store) if !self.has_room(store, rules) => Err(None),
            Some(store) => self.solver.solve_into(store, &[*rules]).map_err(Some),
            None => Err(Some(Error::NoHome)),
        };
        let (database, not_stored) = match stored {
            Ok(_) => (self.find(rules)?, None),
            Err(why @ (None | Some(Error::NoHome | Error::Write { .. } | Error::Disk { .. }))) => {
                (self.solver.solve(rules)?, why)
            }
            Err(Some(error)) => return Err(error),
        };
        self.listener.iter().for_each(|listener| listener(&database, not_stored.as_ref()));
        Ok(database)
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
