//! `teeko.Rules`. The doc comments here are its Python docstrings.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use teeko::Rules;
use teeko::report::RulesReport;

use crate::errors::{exception, to_json, wrong_type};
use crate::input::{InputReader, OptionalArg};
use crate::keywords::rules_repr;
use crate::moves;
use crate::moves::PyMove;
use crate::rule_arguments::RuleArguments;

/// A rule set. Two that describe the same game are equal, however they were spelled.
///
/// Give the command's rule flags as keywords, or a name such as "5x5_advanced", which `str` gives.
/// The keywords are goals, drops, no_centre, movement, board, scoring and game:
///
///     Rules(goals="line,hollow-diamond", no_centre=True)
#[pyclass(name = "Rules", module = "teeko", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (rules=None, **options))]
    fn new(rules: OptionalArg, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Ok(PyRules(RuleArguments::new(rules, options)?.rules()?))
    }

    /// "teeko", "dao" or "neutreeko".
    #[getter]
    fn game(&self) -> &'static str {
        self.0.game().name()
    }

    /// The number of cells along a side.
    #[getter]
    fn board(&self) -> u8 {
        self.0.board()
    }

    /// The stones that each side has.
    #[getter]
    fn stones_each(&self) -> usize {
        self.0.stones_each()
    }

    /// The winning shapes. None in a game with fixed rules, such as Dao.
    #[getter]
    fn goals(&self) -> Option<String> {
        self.0.goals().map(|goals| goals.to_string())
    }

    /// Who chooses the cell of each drop. None in a game with fixed rules, such as Dao.
    #[getter]
    fn drops(&self) -> Option<&'static str> {
        self.0.drops().map(|drops| drops.name())
    }

    /// Whether Black's first stone is barred from the centre.
    #[getter]
    fn no_centre(&self) -> bool {
        self.0.no_centre()
    }

    /// How stones move. None in a game with fixed rules, such as Dao.
    #[getter]
    fn movement(&self) -> Option<&'static str> {
        self.0.movement().map(|movement| movement.name())
    }

    /// "none" or "tournament".
    #[getter]
    fn scoring(&self) -> &'static str {
        self.0.scoring().name()
    }

    /// How many actions there are, legal or not: 650 on 5×5.
    #[getter]
    fn action_count(&self) -> usize {
        self.0.action_count()
    }

    /// The action number of a move. Cells count from 0 by rows from the top left. A drop's action
    /// is its cell, and a stone's move is `cells * (from + 1) + to`.
    #[pyo3(signature = (r#move, *, notation=None, marks=None))]
    fn action(
        &self,
        r#move: &Bound<'_, PyAny>,
        notation: OptionalArg,
        marks: OptionalArg,
    ) -> PyResult<usize> {
        moves::action(&self.0, InputReader::new(notation, marks)?.one_move(&self.0, r#move)?)
    }

    /// The move that has this action number.
    fn r#move(&self, action: &Bound<'_, PyAny>) -> PyResult<PyMove> {
        if !action.hasattr("__index__")? {
            return Err(wrong_type("action", "a whole number", action));
        }
        let found = action.extract().ok().and_then(|action| self.0.move_of_action(action));
        found.map(PyMove).ok_or_else(|| {
            let last = self.0.action_count() - 1;
            let message = format!("there is no action {action}: actions run from 0 to {last}");
            exception("InputError", &message, Some("action"))
        })
    }

    /// The object that `teeko rules --json` prints.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = to_json(&RulesReport::new(&self.0))?;
        py.import("json")?.call_method1("loads", (json,))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        rules_repr(&self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
