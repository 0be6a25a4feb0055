//! Opening, solving and proving the files of databases.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use teeko::api::{self, ProofReport, VariantReport};
use teeko::database::{Catalog, Encoding, Store};
use teeko::proof::Verifier;
use teeko::{Database, Error, Rules, Solver};

use crate::database::{PyDatabase, json};
use crate::errors::{Keywords, OrRaise, warn};
use crate::jobs::{self, Stop};
use crate::reading::Given;
use crate::rules::Selection;

/// Where databases are looked for: in one file, or else in a folder.
struct Place {
    file: Option<PathBuf>,
    folder: Option<PathBuf>,
}

impl Place {
    fn store(&self) -> Result<Store, Error> {
        self.folder.as_ref().map_or_else(Store::from_env, |folder| Ok(Store::new(folder)))
    }

    /// A file's header names its rules.
    fn rules(&self, selection: &Selection) -> PyResult<Rules> {
        let Some(file) = &self.file else { return selection.rules() };
        let rules = *Database::open(file).or_blame(Some("db"))?.rules();
        selection.agree_with(&rules).map(|()| rules)
    }

    /// Never a map: reading one whose file has been cut short would kill the interpreter.
    fn catalog(&self, rules: &Rules, preload: Option<bool>, stop: Stop) -> Catalog {
        let catalog = Catalog::new(self.store().ok(), solver(stop));
        let catalog = self.file.iter().fold(catalog, |all, file| all.with_file(*rules, file));
        if preload.unwrap_or(!rules.is_large()) { catalog.preloaded() } else { catalog.unmapped() }
    }

    /// Opens or solves each rule set, and warns of any that could not be stored.
    fn open(
        self,
        py: Python<'_>,
        rule_sets: Vec<Rules>,
        preload: Option<bool>,
    ) -> PyResult<Vec<Result<Database, Error>>> {
        let (complain, complaints) = mpsc::channel();
        let opened = jobs::writing(py, move |stop| {
            let open = |rules: &Rules| {
                let complain = complain.clone();
                let listener = move |_: &Database, not_stored: Option<&Error>| {
                    let _ = not_stored.map(|error| complain.send(error.explain(&Keywords)));
                };
                self.catalog(rules, preload, stop.clone()).on_solved(listener).open(rules)
            };
            rule_sets.iter().take_while(|_| !stop.is_requested()).map(open).collect()
        })?;
        if let Ok(complaint) = complaints.try_recv() {
            warn("StorageWarning", &format!("{complaint}. Answering from memory this time"))?;
        }
        Ok(opened)
    }

    fn open_one(self, py: Python<'_>, rules: Rules, preload: Option<bool>) -> PyResult<Database> {
        let blamed = self.file.as_ref().map(|_| "db");
        self.open(py, vec![rules], preload)?.swap_remove(0).or_blame(blamed)
    }
}

/// Heeds `TEEKO_PORTABLE`, as the command does.
fn solver(stop: Stop) -> Solver {
    let portable = std::env::var("TEEKO_PORTABLE").is_ok_and(|set| !matches!(&*set, "" | "0"));
    Solver::new().portable(portable).cancel_when(move || stop.is_requested())
}

#[pyfunction]
pub fn open(
    rules: Given,
    options: &Bound<'_, PyDict>,
    db: Option<PathBuf>,
    data_dir: Option<PathBuf>,
    preload: Option<bool>,
) -> PyResult<PyDatabase> {
    let place = Place { file: db, folder: data_dir };
    let rules = place.rules(&Selection::new(rules, Some(options))?)?;
    Ok(PyDatabase(Arc::new(place.open_one(options.py(), rules, preload)?)))
}

/// Gives the file that it wrote.
#[pyfunction]
pub fn solve(
    rules: Given,
    options: &Bound<'_, PyDict>,
    output: Option<PathBuf>,
    data_dir: Option<PathBuf>,
    compact: bool,
    threads: Option<NonZeroUsize>,
) -> PyResult<PathBuf> {
    let rules = Selection::new(rules, Some(options))?.rules()?;
    let blamed = if output.is_some() { "output" } else { "data_dir" };
    let solved = jobs::writing(options.py(), move |stop| {
        let encoding = if compact { Encoding::Compact } else { Encoding::Dense };
        let solver = threads.into_iter().fold(solver(stop).encoding(encoding), Solver::threads);
        if let Some(file) = output {
            return solver.solve_to(&rules, &file).map(|_| file);
        }
        let store = Place { file: None, folder: data_dir }.store()?;
        solver.solve_into(&store, &[rules]).map(|_| store.path(&rules))
    });
    solved?.or_blame(Some(blamed))
}

#[pyfunction]
pub fn verify(
    rules: Given,
    options: &Bound<'_, PyDict>,
    db: Option<PathBuf>,
    data_dir: Option<PathBuf>,
) -> PyResult<String> {
    let (py, selection) = (options.py(), Selection::new(rules, Some(options))?);
    let place = Place { file: db, folder: data_dir };
    // A proof reads everything, so a large file is best read once.
    let (rule_sets, opened) = if selection == Selection::default() && place.file.is_none() {
        (api::steele_variants(), place.open(py, api::steele_variants(), Some(true))?)
    } else {
        let rules = place.rules(&selection)?;
        (vec![rules], vec![Ok(place.open_one(py, rules, Some(true))?)])
    };
    let variants = jobs::reading(py, move |stop| {
        let mut verifier = Verifier::new().cancel_when(move || stop.is_requested());
        let prove = |(rules, opened)| VariantReport::prove(&mut verifier, rules, opened, &Keywords);
        rule_sets.iter().zip(&opened).map(prove).collect::<Vec<_>>()
    })?;
    json(&ProofReport::new(&variants))
}
