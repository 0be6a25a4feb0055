//! `teeko.Position`. The doc comments here are its Python docstrings.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};
use teeko::game::Colour;
use teeko::{Position, Rules, Value};

use crate::errors::OrRaise;
use crate::input::{InputReader, OptionalArg};
use crate::keywords::rules_repr;
use crate::moves::PyMove;
use crate::picture;
use crate::rule_arguments::RuleArguments;
use crate::rules::PyRules;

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

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (position=None, rules=None, *, moves=None, turn=None, notation=None, marks=None, **options))]
    fn new(
        position: OptionalArg,
        rules: OptionalArg,
        moves: OptionalArg,
        turn: OptionalArg,
        notation: OptionalArg,
        marks: OptionalArg,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        if let Some(options) = options
            && options.contains("to_move")?
        {
            let message = "unexpected keyword argument \"to_move\": give the side to move as turn=";
            return Err(PyTypeError::new_err(message));
        }
        let arguments = RuleArguments::new(rules, options)?;
        // A `Position` keeps its own rules unless others are given.
        let rules = match position.map(|given| given.cast::<Self>()) {
            Some(Ok(given)) if arguments.is_empty() => *given.get().0.rules(),
            _ => arguments.rules()?,
        };
        let game = InputReader::new(notation, marks)?.game(&rules, position, turn, moves)?;
        Ok(PyPosition(game.position()))
    }

    /// The rules that the position is played under.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(*self.0.rules())
    }

    /// "black" or "red": the side whose stone is dropped or moved next.
    #[getter]
    fn to_move(&self) -> &'static str {
        self.0.to_move().name()
    }

    /// The side that picks the next move: the side to move, unless the rule `drops` says otherwise.
    #[getter]
    fn chooser(&self) -> &'static str {
        self.0.chooser().name()
    }

    /// The board as a new list of rows from the top: 1 for Black, -1 for Red and 0 for no stone.
    #[getter]
    fn rows(&self) -> Vec<Vec<i8>> {
        let signs: Vec<_> = self.0.signs().collect();
        signs.chunks(self.0.rules().board().into()).map(<[i8]>::to_vec).collect()
    }

    /// How many stones are on the board.
    #[getter]
    fn stones(&self) -> usize {
        self.0.stone_count()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.result().is_some()
    }

    /// Who has won. None until the game has ended.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.result()?.winner(self.0.to_move()).map(Colour::name)
    }

    /// The value of a finished game, with its points. None until the game has ended.
    #[getter]
    fn result(&self) -> Option<PyValue> {
        Some(PyValue { value: self.0.result()?, to_move: self.0.to_move() })
    }

    /// The legal moves, sorted by their text. A finished game has none.
    #[getter]
    fn legal_moves(&self) -> Vec<PyMove> {
        self.0.moves().map(PyMove).collect()
    }

    /// The position after a move. An illegal move raises InputError.
    #[pyo3(signature = (r#move, *, notation=None, marks=None))]
    fn play(
        &self,
        r#move: &Bound<'_, PyAny>,
        notation: OptionalArg,
        marks: OptionalArg,
    ) -> PyResult<Self> {
        let choice = InputReader::new(notation, marks)?.one_move(self.0.rules(), r#move)?;
        self.0.play(choice).map(PyPosition).or_raise_for("move")
    }

    /// A picture of the board, which a notebook shows.
    fn _repr_svg_(&self) -> String {
        picture::svg(&self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        match *self.0.rules() {
            Rules::STANDARD => format!("Position('{}')", self.0),
            rules => format!("Position('{}', {})", self.0, rules_repr(&rules)),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, PyRules)) {
        (py.get_type::<Self>(), (self.0.to_string(), self.rules()))
    }
}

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
