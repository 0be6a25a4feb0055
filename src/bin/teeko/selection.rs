//! From the global flags to rules, and from there to a database.

use teeko::database::{Catalog, Store};
use teeko::{Database, Error, Rules, Solver};

use crate::failure::Fallible;
use crate::flags::{CommandLine, GlobalFlags};
use crate::{output, signals};

/// The rules that the flags select. Nothing is solved yet: bad input should be refused first.
pub struct Selection<'a> {
    flags: &'a GlobalFlags,
    pub rules: Rules,
    /// The database that `--db` named.
    pub file: Option<Database>,
}

impl Selection<'_> {
    pub fn new(flags: &GlobalFlags) -> Fallible<Selection<'_>> {
        let builder = flags.builder()?;
        let Some(path) = &flags.db else {
            return Ok(Selection { flags, rules: builder.build()?, file: None });
        };
        let database = Database::open(path)?;
        builder.agrees_with(database.rules())?;
        Ok(Selection { flags, rules: *database.rules(), file: Some(database) })
    }

    /// The database, mapped.
    pub fn open(self) -> Fallible<Database> {
        let database = match self.file {
            Some(database) => database,
            None => signals::with_graceful_stop(|| self.catalog(solver()).open(&self.rules))?,
        };
        database.path().inspect(|path| signals::name_mapped_file(&path.display()));
        Ok(database)
    }

    /// The database, for a command that has more to lose than speed.
    pub fn open_unmapped(self) -> Fallible<Database> {
        Ok(signals::with_graceful_stop(|| self.catalog(solver()).unmapped().open(&self.rules))?)
    }

    pub fn catalog(&self, solver: Solver) -> Catalog {
        let catalog = Catalog::new(store(self.flags).ok(), solver).on_solved(announce);
        self.flags.db.iter().fold(catalog, |catalog, path| catalog.with_file(self.rules, path))
    }
}

fn announce(database: &Database, not_stored: Option<&Error>) {
    let rules = database.rules();
    match (database.path(), not_stored) {
        (Some(path), _) => output::note(format_args!("Solved {rules} into {}", path.display())),
        (None, None) => output::note(format_args!("Solved {rules} into memory")),
        (None, Some(error)) => output::warning(format_args!(
            "{}. Answering from memory this time",
            error.explain(&CommandLine)
        )),
    }
}

pub fn store(flags: &GlobalFlags) -> Result<Store, Error> {
    flags.data_dir.as_ref().map_or_else(Store::from_env, |folder| Ok(Store::new(folder)))
}

/// A solver that heeds `TEEKO_PORTABLE` and, within [`signals::with_graceful_stop`], Ctrl-C.
pub fn solver() -> Solver {
    let portable =
        std::env::var_os("TEEKO_PORTABLE").is_some_and(|set| !set.is_empty() && set != "0");
    Solver::new().portable(portable).cancel_when(signals::stop_requested)
}
