//! The native half of `teeko.Database`, whose Python half checks arguments and wraps results.

use std::path::Path;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyString};
use teeko::analysis::{Level, Player, ReachableSearch};
use teeko::proof::Verifier;
use teeko::report::{Numbered, ProofReport, QueryReport, SampleReport, StatsReport, VariantReport};
use teeko::{Database, Position, wording};

use crate::arrays::{self, Chunk};
use crate::errors::{OrRaise, exception, to_json, wrong_type};
use crate::grading::{self, GradeOptions};
use crate::input::{InputReader, OptionalArg};
use crate::keywords::Keywords;
use crate::moves::PyMove;
use crate::position::{PyPosition, PyValue};
use crate::rule_arguments::RuleArguments;
use crate::rules::PyRules;
use crate::samples::{self, Filters, Listing, SampleOptions};
use crate::{jobs, logs};

#[pyclass(name = "Database", module = "teeko._native", frozen, weakref)]
pub struct PyDatabase(pub Arc<Database>);

#[pymethods]
impl PyDatabase {
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(*self.0.rules())
    }

    #[getter]
    fn path(&self) -> Option<&Path> {
        self.0.path()
    }

    /// Fails if any argument contradicts the database's rules.
    fn check_rules(&self, rules: OptionalArg, options: &Bound<'_, PyDict>) -> PyResult<()> {
        RuleArguments::new(rules, Some(options))?.check_against(self.0.rules())
    }

    fn value(&self, position: &PyPosition) -> PyResult<PyValue> {
        let value = self.0.value(&position.0).or_raise_for("position")?;
        Ok(PyValue { value, to_move: position.0.to_move() })
    }

    /// The report as JSON, and the position's value in words.
    fn query(&self, position: &PyPosition) -> PyResult<(String, String)> {
        let report = QueryReport::new(&self.0, &position.0).or_raise_for("position")?;
        Ok((to_json(&report)?, wording::verdict(&position.0, report.rated.value)))
    }

    /// The report on one of the boards that `sample` drew.
    fn sample_report(&self, cells: Vec<i8>, to_move: i8) -> PyResult<String> {
        let position = Position::from_signs(self.0.rules(), &cells, to_move).or_raise()?;
        to_json(&SampleReport::new(&self.0, &position).or_raise()?)
    }

    fn main_line(&self, position: &PyPosition) -> PyResult<Vec<PyMove>> {
        let line = self.0.main_line(&position.0).or_raise_for("position")?;
        Ok(line.iter().map(|rated| PyMove(rated.choice)).collect())
    }

    fn choose(&self, position: &PyPosition, level: &str, seed: u64) -> PyResult<Option<PyMove>> {
        let mut player = Player::new(level.parse::<Level>().or_raise()?, seed);
        let chosen = player.choose(&self.0, &position.0).or_raise_for("position")?;
        Ok(chosen.map(|rated| PyMove(rated.choice)))
    }

    #[pyo3(signature = (moves, position, turn=None, notation=None, marks=None))]
    fn review(
        &self,
        moves: &Bound<'_, PyAny>,
        position: OptionalArg,
        turn: OptionalArg,
        notation: OptionalArg,
        marks: OptionalArg,
    ) -> PyResult<String> {
        let reader = InputReader::new(notation, marks)?;
        let game = reader.game(self.0.rules(), position, turn, Some(moves))?;
        if game.moves().len() == 0 {
            let message = "moves: there is no move to review. A game is written \"b2 c3 d2\"";
            return Err(exception("InputError", message, Some("moves")));
        }
        let database = Arc::clone(&self.0);
        let report = jobs::run_reading(moves.py(), move |_| {
            database.review(&game).and_then(|review| database.check_unchanged().map(|()| review))
        })?;
        to_json(&Numbered { number: 1, file: None, game: report.or_raise()? })
    }

    #[pyo3(signature = (text, position, turn=None, notation=None, marks=None))]
    fn review_log(
        &self,
        text: &Bound<'_, PyAny>,
        position: OptionalArg,
        turn: OptionalArg,
        notation: OptionalArg,
        marks: OptionalArg,
    ) -> PyResult<Py<PyByteArray>> {
        let text = text.cast::<PyString>().map_err(|_| wrong_type("text", "a str", text))?;
        let reader = InputReader::new(notation, marks)?;
        let start = reader.start(self.0.rules(), position, turn)?;
        logs::review(Arc::clone(&self.0), text, start, reader.text_reader())
    }

    fn review_one(&self, py: Python<'_>, number: usize, moves: &str) -> PyResult<String> {
        py.detach(|| logs::review_one(&self.0, number, moves))
    }

    fn stats(&self, py: Python<'_>, reachable: bool) -> PyResult<String> {
        let database = Arc::clone(&self.0);
        let report = jobs::run_reading(py, move |stop| {
            let search = || ReachableSearch::new(database.rules())?.watch(stop.watch()).count();
            let reachable = reachable.then(search).transpose()?;
            Ok(StatsReport { stats: database.stats()?, reachable })
        })?;
        to_json(&report.or_raise()?)
    }

    fn verify(&self, py: Python<'_>) -> PyResult<String> {
        let database = Arc::clone(&self.0);
        let variant = jobs::run_reading(py, move |stop| {
            let mut verifier = Verifier::new().watch(stop.watch());
            VariantReport::prove(&mut verifier, database.rules(), Ok(&database), &Keywords)
        })?;
        to_json(&ProofReport::new(&[variant]))
    }

    fn strategy(&self, py: Python<'_>, position: &PyPosition) -> PyResult<String> {
        let database = Arc::clone(&self.0);
        let position = position.0;
        let strategy = jobs::run_reading(py, move |_| database.strategy(&position))?;
        to_json(&strategy.or_raise_for("position")?)
    }

    fn book(
        &self,
        py: Python<'_>,
        position: &PyPosition,
        side: &Bound<'_, PyAny>,
    ) -> PyResult<String> {
        let (database, position) = (Arc::clone(&self.0), position.0);
        let side = InputReader::new(None, None)?.side(side, "side")?;
        let book = jobs::run_reading(py, move |_| database.book(&position, side))?;
        to_json(&book.or_raise_for("position")?)
    }

    fn positions(&self, filters: Filters) -> PyResult<Listing> {
        Listing::new(Arc::clone(&self.0), &filters)
    }

    fn sample(&self, py: Python<'_>, options: SampleOptions) -> PyResult<Vec<u8>> {
        let database = Arc::clone(&self.0);
        jobs::run_reading(py, move |stop| samples::draw(&database, &options, &stop))?
    }

    fn grade(
        &self,
        function: &Bound<'_, PyAny>,
        options: GradeOptions,
        notation: OptionalArg,
        marks: OptionalArg,
    ) -> PyResult<(String, String)> {
        grading::grade(&self.0, function, &InputReader::new(notation, marks)?, &options)
    }

    fn values(&self, py: Python<'_>, chunk: Chunk) -> PyResult<Vec<u8>> {
        py.detach(|| arrays::values(&self.0, &chunk))
    }

    fn move_values(&self, py: Python<'_>, chunk: Chunk) -> PyResult<Vec<u8>> {
        py.detach(|| arrays::move_values(&self.0, &chunk))
    }

    fn symmetry_ids(&self, py: Python<'_>, chunk: Chunk) -> PyResult<Vec<u8>> {
        py.detach(|| arrays::symmetry_ids(self.0.rules(), &chunk))
    }
}
