//! Turns the global flags into rules, and opens or solves the database for those rules.

use std::sync::Once;

use teeko::database::{Catalog, Store};
use teeko::game::RulesBuilder;
use teeko::progress::Watch;
use teeko::{Database, Error, Rules, Solver};

use crate::dialect::CommandLine;
use crate::failure::Fallible;
use crate::flags::GlobalFlags;
use crate::{output, signals};

/// The rules that the flags select. Opening their database is a separate step, so that a command
/// can refuse bad input before it spends time on a solve.
pub struct Selection<'a> {
    flags: &'a GlobalFlags,
    pub rules: Rules,
    /// The database that `--db` named.
    file: Option<Database>,
}

impl Selection<'_> {
    pub fn new(flags: &GlobalFlags) -> Fallible<Selection<'_>> {
        Selection::with_builder(flags, flags.builder()?)
    }

    /// Takes the rule options from `builder`, for a command that adds to those of the flags.
    pub fn with_builder(flags: &GlobalFlags, builder: RulesBuilder) -> Fallible<Selection<'_>> {
        let Some(path) = &flags.db else {
            return Ok(Selection { flags, rules: builder.build()?, file: None });
        };
        let database = Database::open(path)?;
        flags.agree_with(builder, database.rules())?;
        Ok(Selection { flags, rules: *database.rules(), file: Some(database) })
    }

    /// Maps the database into memory, after solving it if it is not stored yet.
    pub fn open(self) -> Fallible<Database> {
        let database = match self.file {
            Some(database) => database,
            None => signals::with_graceful_stop(|| self.stoppable_catalog().open(&self.rules))?,
        };
        if let Some(path) = database.path() {
            signals::name_mapped_file(&path.display());
        }
        Ok(database)
    }

    /// Opens the database without mapping it. Look-ups are slower, but a long-running command is
    /// not killed if another program truncates the file.
    pub fn open_unmapped(self) -> Fallible<Database> {
        Ok(signals::with_graceful_stop(|| self.stoppable_catalog().unmapped().open(&self.rules))?)
    }

    fn stoppable_catalog(&self) -> Catalog {
        self.catalog(Solver::from_env().watch(Watch::new().cancel_when(signals::stop_requested)))
    }

    pub fn catalog(&self, solver: Solver) -> Catalog {
        let is_stored = !self.flags.no_store;
        let report = move |database: &Database, error: Option<&Error>| {
            report_solved(database, error, is_stored)
        };
        let mut catalog = Catalog::new(store(self.flags).ok(), solver).on_solved(report);
        if self.flags.no_store {
            catalog = catalog.disk_budget(0);
        }
        match &self.flags.db {
            Some(path) => catalog.with_file(self.rules, path),
            None => catalog,
        }
    }
}

fn report_solved(database: &Database, store_error: Option<&Error>, should_be_stored: bool) {
    let rules = database.rules();
    match (database.path(), store_error) {
        (Some(path), _) => output::note(format_args!("Solved {rules} into {}", path.display())),
        (None, None) if should_be_stored => note_full_folder(),
        (None, None) => output::note(format_args!("Solved {rules} into memory")),
        (None, Some(error)) => output::warning(format_args!(
            "{}. Answering from memory this time",
            error.explain(&CommandLine)
        )),
    }
}

/// Says, only once, why a database was solved into memory.
pub fn note_full_folder() {
    static SAID: Once = Once::new();
    SAID.call_once(|| output::note(format_args!(
        "The folder of databases has reached its budget, which by default is {} MB, so new rules are \
         solved into memory. `teeko db remove` makes room, and `teeko solve` always stores.",
        Catalog::DISK_BUDGET / 1_000_000
    )));
}

/// The folder of databases.
pub fn store(flags: &GlobalFlags) -> Result<Store, Error> {
    match &flags.data_dir {
        Some(folder) => Ok(Store::new(folder)),
        None => Store::from_env(),
    }
}
