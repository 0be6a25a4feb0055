//! The library's values as Python objects. Their methods are in `rules`, `moves` and `position`.
//!
//! The doc comment of each `pyclass` is its Python docstring.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use teeko::game::Colour;
use teeko::{Move, Position, Rules, Value};

/// A rule set. Two that describe the same game are equal, however they were spelled.
///
/// Give the command's rule flags as keywords, or a name such as "5x5_advanced", which `str` gives.
/// The keywords are goals, drops, no_centre, movement, board, scoring and game:
///
///     Rules(goals="line,hollow-diamond", no_centre=True)
#[pyclass(name = "Rules", module = "teeko", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

/// A drop, such as Move("c3"), or the move of a stone, such as Move("c4-b3").
///
/// A move need not be legal: `Position.play` checks that. `rules` gives the size of the board,
/// which matters only in notations that number the cells or count rows from the top.
#[pyclass(name = "Move", module = "teeko", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyMove(pub Move);

/// The stones and the side to move, under a rule set. It is immutable: `play` returns a new one.
///
/// `position` is text in any form that the command reads, or a list of rows from the top. Rows hold
/// letters, or 1 for Black, -1 for Red and 0 for no stone. The default is the starting position.
/// `turn` is the side to move in `position`, and `moves` are then played from there. `notation` and
/// `marks` mean the same as the command's flags. The rules are a `Rules`, its name or its keywords,
/// and the default is Standard Teeko.
///
///     Position("...../.rb.r/..b../.bb../.r.r. r")
///     Position(moves="c3 b2", goals="advanced")
#[pyclass(name = "Position", module = "teeko", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyPosition(pub Position);

/// Becomes a `teeko.Value`, the named tuple that the Python side defines.
pub struct PyValue {
    pub value: Value,
    pub to_move: Colour,
}

impl<'py> IntoPyObject<'py> for PyValue {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let PyValue { value, to_move } = self;
        let winner = value.winner(to_move).map(Colour::name);
        let fields = (value.outcome().name(), winner, value.plies(), value.points());
        CLASS.import(py, "teeko", "Value")?.call1(fields)
    }
}
