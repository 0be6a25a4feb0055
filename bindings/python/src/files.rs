//! `teeko.open`, `teeko.solve` and `teeko.verify`: the calls that find or write database files.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use teeko::database::{Catalog, Encoding, Store};
use teeko::proof::{Verifier, steele};
use teeko::report::{ProofReport, VariantReport};
use teeko::{Database, Error, Rules, Solver};

use crate::database::PyDatabase;
use crate::errors::{OrRaise, to_json, warn};
use crate::input::OptionalArg;
use crate::jobs::{self, StopFlag};
use crate::keywords::Keywords;
use crate::rule_arguments::RuleArguments;

/// Where to look for a database: in one file if that is given, or else in a folder.
struct Location {
    file: Option<PathBuf>,
    folder: Option<PathBuf>,
    /// Whether a database that had to be solved is written to the folder.
    store: bool,
}

impl Location {
    /// The rules in the file's header or, with no file, the rules that the arguments ask for.
    fn rules(&self, arguments: &RuleArguments) -> PyResult<Rules> {
        let Some(file) = &self.file else { return arguments.rules() };
        let rules = *Database::open(file).or_raise_for("db")?.rules();
        arguments.check_against(&rules)?;
        Ok(rules)
    }

    fn catalog(&self, rules: &Rules, preload: Option<bool>, stop: StopFlag) -> Catalog {
        let mut catalog = Catalog::new(store(self.folder.as_deref()).ok(), solver(&stop, None));
        if let Some(file) = &self.file {
            catalog = catalog.with_file(*rules, file);
        }
        if !self.store {
            catalog = catalog.disk_budget(0);
        }
        // The file is never memory-mapped: if it were then cut short, SIGBUS would kill Python.
        if preload.unwrap_or(!rules.is_large()) { catalog.preloaded() } else { catalog.unmapped() }
    }

    /// Opens or solves each rule set. Warns once if any solution could not be stored.
    fn open(
        self,
        py: Python<'_>,
        rule_sets: Vec<Rules>,
        preload: Option<bool>,
    ) -> PyResult<Vec<Result<Database, Error>>> {
        let (sender, storage_errors) = mpsc::channel();
        let opened = jobs::run_writing(py, move |stop| {
            let on_solved = move |_: &Database, not_stored: Option<&Error>| {
                if let Some(error) = not_stored {
                    let _ = sender.send(error.explain(&Keywords));
                }
            };
            let catalog = self.catalog(&rule_sets[0], preload, stop.clone()).on_solved(on_solved);
            catalog.open_each(&rule_sets).take_while(|_| !stop.is_set()).collect()
        })?;
        if let Ok(error) = storage_errors.try_recv() {
            warn("StorageWarning", &format!("{error}. Answering from memory this time"))?;
        }
        Ok(opened)
    }

    fn open_one(self, py: Python<'_>, rules: Rules, preload: Option<bool>) -> PyResult<Database> {
        let is_file = self.file.is_some();
        let opened = self.open(py, vec![rules], preload)?.remove(0);
        if is_file { opened.or_raise_for("db") } else { opened.or_raise() }
    }
}

fn store(folder: Option<&Path>) -> Result<Store, Error> {
    match folder {
        Some(folder) => Ok(Store::new(folder)),
        None => Store::from_env(),
    }
}

fn solver(stop: &StopFlag, threads: Option<NonZeroUsize>) -> Solver {
    threads.into_iter().fold(Solver::from_env().watch(stop.watch()), Solver::threads)
}

#[pyfunction]
pub fn open(
    rules: OptionalArg,
    options: &Bound<'_, PyDict>,
    db: Option<PathBuf>,
    data_dir: Option<PathBuf>,
    preload: Option<bool>,
    store: bool,
) -> PyResult<PyDatabase> {
    let location = Location { file: db, folder: data_dir, store };
    let rules = location.rules(&RuleArguments::new(rules, Some(options))?)?;
    Ok(PyDatabase(Arc::new(location.open_one(options.py(), rules, preload)?)))
}

/// Returns the path of the file that was written.
#[pyfunction]
pub fn solve(
    rules: OptionalArg,
    options: &Bound<'_, PyDict>,
    output: Option<PathBuf>,
    data_dir: Option<PathBuf>,
    compact: bool,
    threads: Option<NonZeroUsize>,
) -> PyResult<PathBuf> {
    let rules = RuleArguments::new(rules, Some(options))?.rules()?;
    let keyword = if output.is_some() { "output" } else { "data_dir" };
    let encoding = if compact { Encoding::Compact } else { Encoding::Dense };
    let solved = jobs::run_writing(options.py(), move |stop| {
        let solver = solver(&stop, threads).encoding(encoding);
        if let Some(file) = output {
            return solver.solve_to(&rules, &file).map(|_| file);
        }
        let store = store(data_dir.as_deref())?;
        solver.solve_into(&store, &[rules]).map(|_| store.path(&rules))
    })?;
    solved.or_raise_for(keyword)
}

#[pyfunction]
pub fn solve_into_memory(
    rules: OptionalArg,
    options: &Bound<'_, PyDict>,
    threads: Option<NonZeroUsize>,
) -> PyResult<PyDatabase> {
    let rules = RuleArguments::new(rules, Some(options))?.rules()?;
    let solved = jobs::run_reading(options.py(), move |stop| solver(&stop, threads).solve(&rules))?;
    Ok(PyDatabase(Arc::new(solved.or_raise()?)))
}

/// Returns the report as JSON.
#[pyfunction]
pub fn verify(
    rules: OptionalArg,
    options: &Bound<'_, PyDict>,
    db: Option<PathBuf>,
    data_dir: Option<PathBuf>,
    store: bool,
) -> PyResult<String> {
    let py = options.py();
    let arguments = RuleArguments::new(rules, Some(options))?;
    let location = Location { file: db, folder: data_dir, store };
    // A proof reads every entry, so preloading pays even for a large file.
    let preload = Some(true);
    let (rule_sets, opened) = if arguments.is_empty() && location.file.is_none() {
        (steele::variants(), location.open(py, steele::variants(), preload)?)
    } else {
        let rules = location.rules(&arguments)?;
        (vec![rules], vec![Ok(location.open_one(py, rules, preload)?)])
    };
    let variants = jobs::run_reading(py, move |stop| {
        let mut verifier = Verifier::new().watch(stop.watch());
        let opened = rule_sets.iter().zip(opened.iter().map(Result::as_ref));
        let prove = |(rules, opened)| VariantReport::prove(&mut verifier, rules, opened, &Keywords);
        opened.map(prove).collect::<Vec<_>>()
    })?;
    to_json(&ProofReport::new(&variants))
}
