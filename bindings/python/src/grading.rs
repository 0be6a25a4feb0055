//! Grades a Python function. The function is called on the thread that asked for the grade.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyException, PySystemExit};
use pyo3::prelude::*;
use teeko::grading::{Contestant, Grader, Lapse, LapseKind};
use teeko::progress::Watch;
use teeko::report::ProgramReport;
use teeko::{Database, Move, Position, wording};

use crate::errors::{OrRaise, to_json};
use crate::input::InputReader;
use crate::jobs::SIGNAL_CHECK_INTERVAL;
use crate::position::PyPosition;

/// How many mistakes the report in words shows, the simplest first.
const MISTAKES_SHOWN: usize = 3;

/// The arguments of `teeko.grade`, which the Python side has checked.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GradeOptions {
    name: String,
    seed: u64,
    positions: Suite,
    games: usize,
    seconds: f64,
}

#[derive(FromPyObject)]
enum Suite {
    Size(usize),
    Given(Vec<Py<PyPosition>>),
}

struct FunctionContestant<'a> {
    function: &'a Py<PyAny>,
    reader: &'a InputReader,
    time_limit: f64,
    last_time: Duration,
    /// The moves that the function returned as text, kept to warn if their notation is in doubt.
    move_texts: BTreeSet<String>,
    /// An exception, such as `KeyboardInterrupt`, that ends the grading and goes to the caller.
    interruption: &'a OnceLock<PyErr>,
}

impl FunctionContestant<'_> {
    fn call(&mut self, py: Python<'_>, position: &Position) -> Result<Move, Lapse> {
        let clock = Clock::start();
        let returned = self.function.bind(py).call1((PyPosition(*position),)).map_err(|error| {
            let lapse = Lapse::new(LapseKind::Crash, describe_crash(py, &error));
            let is_crash =
                error.is_instance_of::<PyException>(py) || error.is_instance_of::<PySystemExit>(py);
            if !is_crash {
                let _ = self.interruption.set(error);
            }
            lapse
        })?;
        self.last_time = clock.charged();
        let seconds = self.last_time.as_secs_f64();
        if seconds > self.time_limit {
            let detail = format!("it took {seconds:.3} s, and the limit is {} s", self.time_limit);
            return Err(Lapse::new(LapseKind::Timeout, detail));
        }
        let read = self.reader.move_and_text(position.rules(), &returned, "the answer");
        let (choice, text) = read.map_err(|error| {
            Lapse::new(LapseKind::Nonsense, format!("it returned no move: {}", error.value(py)))
        })?;
        self.move_texts.insert(text);
        Ok(choice)
    }
}

impl Contestant for FunctionContestant<'_> {
    fn choose(&mut self, position: &Position) -> Result<Move, Lapse> {
        Python::attach(|py| self.call(py, position))
    }

    fn move_time(&self) -> Option<Duration> {
        Some(self.last_time)
    }
}

/// Names an exception, and the innermost line of the user's own code that it passed through.
fn describe_crash(py: Python<'_>, error: &PyErr) -> String {
    let locate = || -> PyResult<Option<String>> {
        py.import("teeko._grading")?.call_method1("locate", (error.traceback(py),))?.extract()
    };
    match locate().ok().flatten() {
        Some(location) => format!("it raised {error}, at {location}"),
        None => format!("it raised {error}"),
    }
}

/// The report as JSON, and in words.
pub fn grade(
    database: &Database,
    function: &Bound<'_, PyAny>,
    reader: &InputReader,
    options: &GradeOptions,
) -> PyResult<(String, String)> {
    let py = function.py();
    let interruption = Arc::new(OnceLock::new());
    let last_check = Mutex::new(Instant::now());
    let noted = Arc::clone(&interruption);
    let is_interrupted = move || {
        let mut last_check = last_check.lock().unwrap_or_else(PoisonError::into_inner);
        if last_check.elapsed() > SIGNAL_CHECK_INTERVAL {
            if let Err(error) = Python::attach(|py| py.check_signals()) {
                let _ = noted.set(error);
            }
            *last_check = Instant::now();
        }
        noted.get().is_some()
    };
    let mut contestant = FunctionContestant {
        function: function.as_unbound(),
        reader,
        time_limit: options.seconds,
        last_time: Duration::ZERO,
        move_texts: BTreeSet::new(),
        interruption: &interruption,
    };
    let grader = Grader::new(database, options.seed).games_each(options.games);
    let grader = match &options.positions {
        Suite::Size(size) => grader.positions(*size),
        Suite::Given(positions) => grader.suite(positions.iter().map(|given| given.get().0)),
    };
    let graded =
        py.detach(|| grader.watch(Watch::new().cancel_when(is_interrupted)).grade(&mut contestant));
    if let Some(error) = interruption.get() {
        return Err(error.clone_ref(py));
    }
    let grade = graded.or_raise()?;

    let move_texts = Vec::from_iter(contestant.move_texts).join("\n");
    reader.warn_of_doubts(database.rules(), None, &move_texts)?;
    let mut words = wording::grade(&grade);
    for mistake in grade.mistakes.iter().take(MISTAKES_SHOWN) {
        words += &format!("\n\nAt {}:\n  {}", mistake.position, wording::mistake(mistake));
    }
    Ok((to_json(&ProgramReport { program: &options.name, grade, remark: None })?, words))
}

/// Measures the current thread's time, without the time in which it waited for a core.
struct Clock {
    started: Instant,
    waited_before: Duration,
}

impl Clock {
    fn start() -> Clock {
        Clock { waited_before: time_waited().unwrap_or_default(), started: Instant::now() }
    }

    fn charged(&self) -> Duration {
        let elapsed = self.started.elapsed();
        let waited = time_waited().unwrap_or_default().saturating_sub(self.waited_before);
        elapsed.saturating_sub(waited)
    }
}

/// How long the current thread has waited for a core since it began. Only Linux tells that.
fn time_waited() -> Option<Duration> {
    let path = cfg!(target_os = "linux").then_some("/proc/thread-self/schedstat")?;
    let fields = std::fs::read_to_string(path).ok()?;
    fields.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}
