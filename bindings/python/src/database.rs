//! What `teeko.Database` asks of an open database. Reports cross as the command's own JSON.

use std::path::Path;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Serialize;
use teeko::analysis::{Level, Player};
use teeko::api::{
    GameLog, LogReview, QueryReport, SampleReport, StatsReport, StrategyReport, wording,
};
use teeko::notation::Reader;
use teeko::{Database, Position};

use crate::arrays::{self, Boards};
use crate::errors::{Keywords, OrRaise, exception, wrong_type};
use crate::grading::{self, Exam};
use crate::jobs;
use crate::moves::PyMove;
use crate::position::{PyPosition, PyValue};
use crate::reading::{Given, Reading};
use crate::rules::PyRules;
use crate::samples::{self, Wanted};

const POSITION: Option<&str> = Some("position");

#[pyclass(name = "Database", module = "teeko._native", frozen)]
pub struct PyDatabase(pub Arc<Database>);

/// A report that is made while it is written can fail, as any look-up can.
pub fn json(report: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(report)
        .map_err(|error| exception("DatabaseError", &error.to_string(), None, &[]))
}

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

    #[getter]
    fn encoding(&self) -> &'static str {
        self.0.encoding().name()
    }

    fn value(&self, position: &PyPosition) -> PyResult<PyValue> {
        Ok(PyValue(self.0.value(&position.0).or_blame(POSITION)?, position.0.to_move()))
    }

    /// The report, and its value in words.
    fn query(&self, position: &PyPosition) -> PyResult<(String, String)> {
        let report = QueryReport::new(&self.0, &position.0).or_blame(POSITION)?;
        Ok((json(&report)?, wording::verdict(&position.0, self.0.value(&position.0).or_raise()?)))
    }

    fn sampled(&self, position: &PyPosition) -> PyResult<String> {
        json(&SampleReport::new(&self.0, &position.0).or_raise()?)
    }

    fn main_line(&self, position: &PyPosition) -> PyResult<Vec<PyMove>> {
        let line = self.0.main_line(&position.0).or_blame(POSITION)?;
        Ok(line.iter().map(|rated| PyMove(rated.choice)).collect())
    }

    fn choose(&self, position: &PyPosition, level: &str, seed: u64) -> PyResult<Option<PyMove>> {
        let mut player = Player::new(level.parse::<Level>().or_raise()?, seed);
        let chosen = player.choose(&self.0, &position.0).or_blame(POSITION)?;
        Ok(chosen.map(|rated| PyMove(rated.choice)))
    }

    /// As a log of one game, or of none if it has no moves.
    #[pyo3(signature = (moves, position, turn=None, notation=None, marks=None))]
    fn review(
        &self,
        moves: &Bound<'_, PyAny>,
        position: Given,
        turn: Given,
        notation: Given,
        marks: Given,
    ) -> PyResult<String> {
        let (py, reading) = (moves.py(), Reading::new(notation, marks)?);
        let game = reading.game(self.0.rules(), position, turn, Some(moves))?;
        self.review_text(py, game.start(), game.to_string(), Reader::default())
    }

    #[pyo3(signature = (text, position, turn=None, notation=None, marks=None))]
    fn review_log(
        &self,
        text: &Bound<'_, PyAny>,
        position: Given,
        turn: Given,
        notation: Given,
        marks: Given,
    ) -> PyResult<String> {
        if !text.is_instance_of::<PyString>() {
            return Err(wrong_type("text", "a str", text));
        }
        let (py, reading) = (text.py(), Reading::new(notation, marks)?);
        let (start, text) = (reading.start(self.0.rules(), position, turn)?, text.to_string());
        reading.warn_of_doubts(self.0.rules(), start.text.as_deref(), &text)?;
        self.review_text(py, start.position, text, reading.reader())
    }

    fn stats(&self, py: Python<'_>) -> PyResult<String> {
        let database = Arc::clone(&self.0);
        let report = jobs::reading(py, move |_| StatsReport::new(&database, &database.stats()?))?;
        json(&report.or_raise()?)
    }

    fn strategy(&self, py: Python<'_>, position: &PyPosition) -> PyResult<String> {
        let (database, position) = (Arc::clone(&self.0), position.0);
        let strategy = jobs::reading(py, move |_| database.strategy(&position))?;
        json(&StrategyReport::new(&position, &strategy.or_blame(POSITION)?))
    }

    fn sample(&self, py: Python<'_>, wanted: Wanted) -> PyResult<Vec<u8>> {
        let database = Arc::clone(&self.0);
        jobs::reading(py, move |stop| samples::draw(&database, &wanted, &stop))?
    }

    fn grade(
        &self,
        function: &Bound<'_, PyAny>,
        exam: Exam,
        notation: Given,
        marks: Given,
    ) -> PyResult<(String, String)> {
        grading::grade(&self.0, function, &Reading::new(notation, marks)?, &exam)
    }

    fn values(&self, py: Python<'_>, boards: Boards) -> PyResult<Vec<u8>> {
        py.detach(|| arrays::values(&self.0, &boards))
    }

    fn move_values(&self, py: Python<'_>, boards: Boards) -> PyResult<Vec<u8>> {
        py.detach(|| arrays::move_values(&self.0, &boards))
    }

    fn symmetry_ids(&self, py: Python<'_>, boards: Boards) -> PyResult<Vec<u8>> {
        py.detach(|| arrays::symmetry_ids(self.0.rules(), &boards))
    }
}

impl PyDatabase {
    fn review_text(
        &self,
        py: Python<'_>,
        start: Position,
        text: String,
        reader: Reader,
    ) -> PyResult<String> {
        let (database, logs) = (Arc::clone(&self.0), [GameLog::new(None, text)]);
        jobs::reading(py, move |_| {
            json(&LogReview::new(&database, start, &logs, &Keywords).read_by(reader))
        })?
    }
}
