//! `teeko.Move`. The doc comments here are its Python docstrings.

use pyo3::prelude::*;
use pyo3::types::PyType;
use teeko::notation::Reader;
use teeko::{Move, Rules};

use crate::errors::exception;
use crate::input::{InputReader, OptionalArg};
use crate::rule_arguments::read_rules;

/// A drop, such as Move("c3"), or the move of a stone, such as Move("c4-b3").
///
/// A move need not be legal: `Position.play` checks that. `rules` gives the size of the board,
/// which matters only in notations that number the cells or count rows from the top.
#[pyclass(name = "Move", module = "teeko", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyMove(pub Move);

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (r#move, rules=None, *, notation=None, marks=None))]
    fn new(
        r#move: &Bound<'_, PyAny>,
        rules: OptionalArg,
        notation: OptionalArg,
        marks: OptionalArg,
    ) -> PyResult<Self> {
        let rules = rules.map(read_rules).transpose()?;
        let reader = InputReader::new(notation, marks)?;
        if rules.is_none()
            && notation.is_none()
            && let Some(choice) = canonical_move(r#move)
        {
            return Ok(PyMove(choice));
        }
        reader.one_move(&rules.unwrap_or_default(), r#move).map(PyMove)
    }

    /// The move's text in another notation, as the player protocol writes it.
    #[pyo3(signature = (notation, rules=None))]
    fn _write(&self, notation: &Bound<'_, PyAny>, rules: OptionalArg) -> PyResult<String> {
        let rules = rules.map(read_rules).transpose()?.unwrap_or_default();
        // Only a move on the board can be numbered.
        action(&rules, self.0)?;
        Ok(InputReader::new(Some(notation), None)?.text_reader().write_move(&rules, self.0))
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

/// The action number of a move. Fails for a move that is off the board.
pub fn action(rules: &Rules, choice: Move) -> PyResult<usize> {
    rules.action(choice).ok_or_else(|| {
        let message = format!("move: {choice} is off the board of {rules}: check the rules");
        exception("InputError", &message, Some("move"))
    })
}

/// Reads a move in the canonical notation, such as `g7-f6`. That notation means the same on every
/// size of board, so the caller need not give rules.
fn canonical_move(given: &Bound<'_, PyAny>) -> Option<Move> {
    let text: &str = given.extract().ok()?;
    let largest_board = Rules::builder().board(7).build().ok()?;
    Reader::default()
        .one_move(&largest_board, text)
        .ok()
        .filter(|choice| choice.to_string() == text)
}
