//! `teeko.Move`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use teeko::{Move, Rules};

use crate::errors::exception;
use crate::reading::{Given, Reading};
use crate::rules;

/// A drop, such as Move("c3"), or the move of a stone, such as Move("c4-b3").
///
/// Whether it is legal is for a position to say. `rules` gives the size of the board, which
/// matters only where cells are numbered or counted from the top.
#[pyclass(name = "Move", module = "teeko", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyMove(pub Move);

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (r#move, rules=None, *, notation=None, marks=None))]
    fn new(
        r#move: &Bound<'_, PyAny>,
        rules: Given,
        notation: Given,
        marks: Given,
    ) -> PyResult<Self> {
        let (given, reading) =
            (rules.map(rules::whole).transpose()?, Reading::new(notation, marks)?);
        let canonical = || on_any_board(r#move.extract().ok()?);
        match (given.is_none() && notation.is_none()).then(canonical).flatten() {
            Some(choice) => Ok(PyMove(choice)),
            None => reading.choice(&given.unwrap_or_default(), r#move).map(PyMove),
        }
    }

    /// The cell that the stone leaves. None for a drop.
    #[getter(from_cell)]
    fn origin(&self) -> Option<String> {
        self.0.from().map(|cell| cell.to_string())
    }

    /// The cell where the stone lands.
    #[getter]
    fn to_cell(&self) -> String {
        self.0.to().to_string()
    }

    /// Its text in another notation, as the player protocol has it.
    #[pyo3(signature = (notation, rules=None))]
    fn write(&self, notation: &Bound<'_, PyAny>, rules: Given) -> PyResult<String> {
        let rules = rules.map(rules::whole).transpose()?.unwrap_or_default();
        action(&rules, self.0)?;
        Ok(Reading::new(Some(notation), None)?.reader().write_move(&rules, self.0))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}

/// Fails for a move that is not on the board.
pub fn action(rules: &Rules, choice: Move) -> PyResult<usize> {
    rules.action(choice).ok_or_else(|| {
        let message = format!("move: {choice} is off the board of {rules}: check the rules");
        exception("InputError", &message, Some("move"), &[])
    })
}

/// The canonical text of a move means the same on every board.
fn on_any_board(text: &str) -> Option<Move> {
    let largest = Rules::builder().board(7).build().ok()?;
    Move::parse(&largest, text).ok().filter(|choice| choice.to_string() == text)
}
