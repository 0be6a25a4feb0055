//! Turns the global flags into rules, and opens or solves the database for those rules.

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
        let mut catalog = Catalog::new(store(self.flags).ok(), solver).on_solved(report_solved);
        if self.flags.no_store {
            catalog = catalog.disk_budget(0);
        }
        match &self.flags.db {
            Some(path) => catalog.with_file(self.rules, path),
            None => catalog,
        }
    }
}

fn report_solved(database: &Database, store_error: Option<&Error>) {
    let rules = database.rules();
    match (database.path(), store_error) {
        (Some(path), _) => output::note(format_args!("Solved {rules} into {}", path.display())),
        (None, None) => output::note(format_args!("Solved {rules} into memory")),
        (None, Some(error)) => output::warning(format_args!(
            "{}. Answering from memory this time",
            error.explain(&CommandLine)
        )),
    }
}

/// The folder of databases.
pub fn store(flags: &GlobalFlags) -> Result<Store, Error> {
    match &flags.data_dir {
        Some(folder) => Ok(Store::new(folder)),
        None => Store::from_env(),
    }
}
