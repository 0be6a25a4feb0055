//! Reads positions, moves and games from Python arguments.
//!
//! A `Position` or a `Move` is used as it is. Text goes to the library's reader. So do the caller's
//! lists and arrays, written as JSON, which is one of the forms that the reader knows.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyInt, PyString};
use teeko::game::{Cell, Colour, Record};
use teeko::notation::{Doubt, Marks, Notation, Reader};
use teeko::{Move, Position, Rules};

use crate::errors::{OrRaise, exception, warn, wrong_type};
use crate::keywords::Keywords;
use crate::moves::PyMove;
use crate::position::PyPosition;

/// The numbers for Black, Red and an empty cell, unless the caller gives other marks.
const NUMBER_MARKS: &str = "1,-1,0";

pub type OptionalArg<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Reads arguments according to the keywords `notation` and `marks`.
pub struct InputReader {
    notation: Option<Notation>,
    marks: Option<Marks>,
}

/// The first position of a game, with the text that it was read from, if any.
pub struct Start {
    pub position: Position,
    pub text: Option<String>,
}

impl InputReader {
    pub fn new(notation: OptionalArg, marks: OptionalArg) -> PyResult<InputReader> {
        let marks = marks.map(comma_list).transpose()?;
        Ok(InputReader {
            notation: notation.map(|name| name.to_string().parse()).transpose().or_raise()?,
            marks: marks.as_deref().map(str::parse).transpose().or_raise()?,
        })
    }

    pub fn text_reader(&self) -> Reader {
        Reader::new(self.notation, self.marks.clone())
    }

    /// The reader for a board or a side that was given as numbers.
    fn number_reader(&self) -> Reader {
        Reader::new(self.notation, self.marks.clone().or(NUMBER_MARKS.parse().ok()))
    }

    /// Plays `moves`, which is one text or a list, from `position` or else from the start.
    pub fn game(
        &self,
        rules: &Rules,
        position: OptionalArg,
        turn: OptionalArg,
        moves: OptionalArg,
    ) -> PyResult<Record> {
        let start = self.start(rules, position, turn)?;
        let mut game = Record::new(start.position);
        let mut moves_text = String::new();
        match moves {
            None => {}
            Some(moves) if moves.is_instance_of::<PyString>() => {
                moves_text = moves.to_string();
                self.check_row_names(&start, &moves_text)?;
                let read = self.text_reader().game_from(&start.position, &moves_text);
                game = read.or_raise_for("moves")?;
            }
            Some(moves) => {
                let not_a_list = |_| wrong_type("moves", "text or a list of moves", moves);
                let mut choices = Vec::new();
                for item in moves.try_iter().map_err(not_a_list)?.take(Record::MAX_PLIES + 1) {
                    let (choice, text) = self.move_and_text(rules, &item?, "moves")?;
                    choices.push(choice);
                    moves_text.extend([&text, " "]);
                }
                self.check_row_names(&start, &moves_text)?;
                choices
                    .into_iter()
                    .try_for_each(|choice| game.play(choice))
                    .or_raise_for("moves")?;
            }
        }
        self.warn_of_doubts(rules, start.text.as_deref(), &moves_text)?;
        Ok(game)
    }

    fn check_row_names(&self, start: &Start, moves: &str) -> PyResult<()> {
        let checked =
            self.text_reader().check_row_names(&start.position, start.text.as_deref(), moves);
        checked.or_raise_for("moves")
    }

    /// Reads the arguments `position` and `turn`.
    pub fn start(
        &self,
        rules: &Rules,
        position: OptionalArg,
        turn: OptionalArg,
    ) -> PyResult<Start> {
        let turn = turn.map(|turn| self.side(turn, "turn")).transpose()?;
        let Some(given) = position else {
            let game = Reader::default().game(rules, None, turn, "").or_raise_for("turn")?;
            return Ok(Start { position: game.start(), text: None });
        };
        if let Ok(position) = given.cast::<PyPosition>() {
            let position = under_rules(&position.get().0, rules, turn)?;
            return Ok(Start { position, text: None });
        }
        let text = as_text(given, "position", "a Position, text or a list of rows")?;
        let is_rows = !given.is_instance_of::<PyString>();
        let has_only_numbers = text.contains(|c: char| c.is_ascii_digit()) && !text.contains('"');
        let reader =
            if is_rows && has_only_numbers { self.number_reader() } else { self.text_reader() };
        match reader.position(rules, &text, turn) {
            // The library would say to add the side to the text, but a list has no place for it.
            Err(error) if is_rows && error.option() == Some("turn") => {
                let message = "with all the stones down the side to move must be given: \
                    add turn=\"black\" or turn=\"red\"";
                Err(exception("InputError", message, Some("turn")))
            }
            read => Ok(Start { position: read.or_raise_for("position")?, text: Some(text) }),
        }
    }

    /// Reads the argument `move`, without checking that the move is legal.
    pub fn one_move(&self, rules: &Rules, given: &Bound<PyAny>) -> PyResult<Move> {
        let (choice, text) = self.move_and_text(rules, given, "move")?;
        self.warn_of_doubts(rules, None, &text)?;
        Ok(choice)
    }

    /// A move, and the text that it was read from. The text is empty if a `Move` was given.
    pub fn move_and_text(
        &self,
        rules: &Rules,
        given: &Bound<PyAny>,
        keyword: &str,
    ) -> PyResult<(Move, String)> {
        // A result such as a `RatedMove` can be given in place of its `move`.
        let attribute = given.getattr_opt("move")?;
        if let Ok(choice) = attribute.as_ref().unwrap_or(given).cast::<PyMove>() {
            return Ok((choice.get().0, String::new()));
        }
        // A bare number could be an action or a cell, so it needs a notation that numbers cells.
        let numbered = matches!(self.notation, Some(Notation::Numbered | Notation::NumberedFrom0));
        if !numbered && from_numpy(given)?.is_instance_of::<PyInt>() {
            let expected = "a Move or its text \
                (for an action number use Rules.move, and for a cell number give notation=)";
            return Err(wrong_type(keyword, expected, given));
        }
        let text = as_text(given, keyword, "a Move or its text")?;
        let choice = self.text_reader().one_move(rules, &text).or_raise_for(keyword)?;
        Ok((choice, text))
    }

    /// Gives a `NotationWarning` for each way in which the text could be in another notation.
    pub fn warn_of_doubts(
        &self,
        rules: &Rules,
        position: Option<&str>,
        moves: &str,
    ) -> PyResult<()> {
        if position.is_none() && moves.trim().is_empty() {
            return Ok(());
        }
        self.text_reader().doubts(rules, position, moves).into_iter().try_for_each(warn_of_doubt)
    }

    pub fn side(&self, turn: &Bound<PyAny>, keyword: &str) -> PyResult<Colour> {
        let is_text = turn.is_instance_of::<PyString>();
        let reader = if is_text { self.text_reader() } else { self.number_reader() };
        reader.side(&turn.to_string()).or_raise_for(keyword)
    }
}

pub fn warn_of_doubt(doubt: Doubt) -> PyResult<()> {
    warn("NotationWarning", &doubt.explain(&Keywords))
}

/// The same stones and side to move, under `rules`. `turn` may only repeat the side to move.
fn under_rules(position: &Position, rules: &Rules, turn: Option<Colour>) -> PyResult<Position> {
    let refuse =
        |message| exception("InputError", &format!("position: {message}"), Some("position"));
    let to_move = position.to_move();
    if turn == Some(!to_move) {
        let other = !to_move;
        return Err(refuse(format!(
            "{to_move} is to move, but turn= says {other}: leave out turn="
        )));
    }
    if position.rules() == rules {
        return Ok(*position);
    }
    let size = position.rules().board();
    if size != rules.board() {
        let message = format!("a {size}×{size} board does not fit the rules {rules}");
        return Err(refuse(format!("{message}: give rules with board={size}")));
    }
    let cells = (0..size).flat_map(|file| (0..size).filter_map(move |rank| Cell::new(file, rank)));
    let stones = cells.filter_map(|cell| Some((cell, position.stone(cell)?)));
    Position::new(rules, stones, Some(to_move)).or_raise_for("position")
}

/// Joins the items of a list with commas, as in a flag's value. Anything else is given as text.
pub fn comma_list(given: &Bound<PyAny>) -> PyResult<String> {
    match given.try_iter() {
        Ok(items) if !given.is_instance_of::<PyString>() => {
            let items: PyResult<Vec<_>> = items.map(|item| Ok(item?.to_string())).collect();
            Ok(items?.join(","))
        }
        _ => Ok(given.to_string()),
    }
}

/// Turns a NumPy array into lists, and a NumPy number into a Python number.
#[pyfunction]
fn from_numpy<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    match given.getattr_opt("tolist")? {
        Some(tolist) => tolist.call0(),
        None => Ok(given.clone()),
    }
}

/// A `str` as it is, and anything else as JSON.
fn as_text(given: &Bound<PyAny>, keyword: &str, expected: &str) -> PyResult<String> {
    if given.is_instance_of::<PyString>() {
        return Ok(given.to_string());
    }
    if given.is_none() {
        return Err(wrong_type(keyword, expected, given));
    }
    let py = given.py();
    let options = [("default", wrap_pyfunction!(from_numpy, py)?)].into_py_dict(py)?;
    options.set_item("ensure_ascii", false)?;
    let json = py.import("json")?.call_method("dumps", (given,), Some(&options));
    json.map(|json| json.to_string()).map_err(|_| wrong_type(keyword, expected, given))
}
