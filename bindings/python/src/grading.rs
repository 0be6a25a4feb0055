//! A Python function as the grader's contestant. It is called on the thread that asked for the grade.

use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use pyo3::exceptions::{PyException, PySystemExit};
use pyo3::prelude::*;
use teeko::api::{ProgramReport, wording};
use teeko::grading::{Contestant, Grader, Lapse, LapseKind};
use teeko::{Database, Move, Position};

use crate::database::json;
use crate::errors::OrRaise;
use crate::jobs::PATIENCE;
use crate::position::PyPosition;
use crate::reading::Reading;

/// How many of the simplest mistakes the text tells of.
const TOLD: usize = 3;

/// Checked by the Python side.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Exam {
    name: String,
    seed: u64,
    positions: usize,
    games: usize,
    seconds: f64,
}

struct Function<'a> {
    callable: &'a Py<PyAny>,
    reading: &'a Reading,
    seconds: f64,
    /// Its moves that were text, whose notation may be in doubt.
    written: BTreeSet<String>,
    /// Ctrl-C, or whatever else is no failure of the function's but ends the grading.
    interruption: &'a OnceLock<PyErr>,
}

impl Function<'_> {
    fn call(&mut self, py: Python<'_>, position: &Position) -> Result<Move, Lapse> {
        let started = Instant::now();
        let returned = self.callable.bind(py).call1((PyPosition(*position),)).map_err(|error| {
            let lapse = Lapse::new(LapseKind::Crash, raised(py, &error));
            if !error.is_instance_of::<PyException>(py) && !error.is_instance_of::<PySystemExit>(py)
            {
                let _ = self.interruption.set(error);
            }
            lapse
        })?;
        let (taken, limit) = (started.elapsed().as_secs_f64(), self.seconds);
        if taken > limit {
            let detail = format!("it took {taken:.3} s, and the limit is {limit} s");
            return Err(Lapse::new(LapseKind::Timeout, detail));
        }
        let read = self.reading.read_move(position.rules(), &returned, "the answer");
        let (choice, text) = read.map_err(|error| {
            Lapse::new(LapseKind::Nonsense, format!("it returned no move: {}", error.value(py)))
        })?;
        self.written.insert(text);
        Ok(choice)
    }
}

impl Contestant for Function<'_> {
    fn choose(&mut self, position: &Position) -> Result<Move, Lapse> {
        Python::attach(|py| self.call(py, position))
    }
}

/// An exception, after the line that raised it.
fn raised(py: Python<'_>, error: &PyErr) -> String {
    let frames = error.traceback(py).and_then(|frames| frames.format().ok()).unwrap_or_default();
    let place = frames.lines().rev().find_map(|line| line.strip_prefix("  File "));
    place.map_or(format!("it raised {error}"), |place| format!("it raised {error}, at {place}"))
}

/// The report, and the same in words.
pub fn grade(
    database: &Database,
    function: &Bound<'_, PyAny>,
    reading: &Reading,
    exam: &Exam,
) -> PyResult<(String, String)> {
    let (py, interruption, polled) = (function.py(), &OnceLock::new(), Mutex::new(Instant::now()));
    let is_interrupted = || {
        let mut polled = polled.lock().unwrap_or_else(PoisonError::into_inner);
        if polled.elapsed() > PATIENCE {
            let _ =
                Python::attach(|py| py.check_signals()).map_err(|error| interruption.set(error));
            *polled = Instant::now();
        }
        interruption.get().is_some()
    };
    let grader = Grader::new(database, exam.seed).positions(exam.positions).games_each(exam.games);
    let (callable, seconds, written) = (function.as_unbound(), exam.seconds, BTreeSet::new());
    let mut contestant = Function { callable, reading, seconds, written, interruption };
    let graded = py.detach(|| grader.cancel_when(is_interrupted).grade(&mut contestant));
    interruption.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))?;
    let grade = graded.or_raise()?;

    let written = Vec::from_iter(contestant.written).join("\n");
    reading.warn_of_doubts(database.rules(), None, &written)?;
    let mistakes = (grade.mistakes.iter().take(TOLD))
        .map(|mistake| format!("\n\nAt {}:\n  {}", mistake.position, wording::mistake(mistake)));
    let text = wording::grade(&grade) + &mistakes.collect::<String>();
    Ok((json(&ProgramReport::new(&exam.name, &grade))?, text))
}
