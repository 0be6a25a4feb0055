//! `teeko.Position`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};
use teeko::game::Colour;
use teeko::{Position, Rules, Value, api};

use crate::errors::OrRaise;
use crate::moves::PyMove;
use crate::reading::{Given, Reading};
use crate::rules::{PyRules, Selection};

/// The stones and whose turn it is, under some rules. It never changes: `play` gives another.
///
/// `position` is text in any form that the command reads, or rows from the top: of letters, or of
/// 1 for Black, -1 for Red and 0. By default it is the start. `turn` is the side to move there, and
/// `moves` are played on from it. `notation` and `marks` are as in the command. The rules are a
/// `Rules`, its name or its keywords, and by default Standard Teeko.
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
        position: Given,
        rules: Given,
        moves: Given,
        turn: Given,
        notation: Given,
        marks: Given,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        if options.map_or(Ok(false), |options| options.contains("to_move"))? {
            let message = "unexpected keyword argument \"to_move\": give that side as turn=";
            return Err(PyTypeError::new_err(message));
        }
        let selection = Selection::new(rules, options)?;
        let rules = match position.map(|given| given.cast::<Self>()) {
            Some(Ok(known)) if selection == Selection::default() => *known.get().0.rules(),
            _ => selection.rules()?,
        };
        let game = Reading::new(notation, marks)?.game(&rules, position, turn, moves)?;
        Ok(PyPosition(game.position()))
    }

    /// The rules that it is played under.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(*self.0.rules())
    }

    /// "black" or "red": the side whose stone is dropped or moved next.
    #[getter]
    fn to_move(&self) -> &'static str {
        self.0.to_move().name()
    }

    /// The side that picks the next move: the side to move, except under some orders of drops.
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

    /// Whether stones remain to be dropped.
    #[getter]
    fn is_drop_phase(&self) -> bool {
        self.0.is_drop_phase()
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
        Some(PyValue(self.0.result()?, self.0.to_move()))
    }

    /// The legal moves, in the order of their text. A finished game has none.
    #[getter]
    fn legal_moves(&self) -> Vec<PyMove> {
        self.0.moves().map(PyMove).collect()
    }

    /// A number that is shared by exactly the positions that are this one turned or mirrored, or
    /// with the colours and the turn exchanged. It is the same in every release.
    #[getter]
    fn symmetry_id(&self) -> u64 {
        self.0.symmetry_id()
    }

    /// The position after a move. An illegal one raises InputError.
    #[pyo3(signature = (r#move, *, notation=None, marks=None))]
    fn play(&self, r#move: &Bound<'_, PyAny>, notation: Given, marks: Given) -> PyResult<Self> {
        let choice = Reading::new(notation, marks)?.choice(self.0.rules(), r#move)?;
        self.0.play(choice).map(PyPosition).or_blame(Some("move"))
    }

    /// A picture of the board, which a notebook shows.
    fn _repr_svg_(&self) -> String {
        api::svg(&self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        match *self.0.rules() {
            Rules::STANDARD => format!("Position('{}')", self.0),
            _ => format!("Position('{}', {})", self.0, self.rules().__repr__()),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, PyRules)) {
        (py.get_type::<Self>(), (self.0.to_string(), self.rules()))
    }
}

/// A value with the side that it is for, which becomes a `teeko.Value`.
pub struct PyValue(pub Value, pub Colour);

impl<'py> IntoPyObject<'py> for PyValue {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let PyValue(value, to_move) = self;
        let winner = value.winner(to_move).map(Colour::name);
        let fields = (value.outcome().name(), winner, value.plies(), value.points());
        CLASS.import(py, "teeko", "Value")?.call1(fields)
    }
}
