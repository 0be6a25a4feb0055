//! Python's objects as the text that the library reads: lists and arrays go as JSON.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyInt, PyString};
use teeko::game::{Colour, Record};
use teeko::notation::{Doubt, Marks, Notation, Reader};
use teeko::{Move, Position, Rules};

use crate::errors::{Keywords, OrRaise, exception, warn, wrong_type};
use crate::moves::PyMove;
use crate::position::PyPosition;

/// What numbers on a board mean, unless the caller gives marks.
const SIGNS: &str = "1,-1,0";

/// An argument that may be left out.
pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The keywords `notation` and `marks`.
pub struct Reading {
    notation: Option<Notation>,
    marks: Option<Marks>,
}

/// A first position, with the text that it was read from.
pub struct Start {
    pub position: Position,
    pub text: Option<String>,
}

impl Reading {
    pub fn new(notation: Given, marks: Given) -> PyResult<Reading> {
        let marks = marks.map(comma_list).transpose()?;
        Ok(Reading {
            notation: notation.map(|name| name.to_string().parse()).transpose().or_raise()?,
            marks: marks.as_deref().map(str::parse).transpose().or_raise()?,
        })
    }

    pub fn reader(&self) -> Reader {
        Reader::new(self.notation, self.marks.clone())
    }

    /// The reader for a board or a side that was given as numbers.
    fn reader_of_numbers(&self) -> Reader {
        Reader::new(self.notation, self.marks.clone().or(SIGNS.parse().ok()))
    }

    /// Plays `moves`, as text or one by one, from a position or from the start.
    pub fn game(
        &self,
        rules: &Rules,
        position: Given,
        turn: Given,
        moves: Given,
    ) -> PyResult<Record> {
        let start = self.start(rules, position, turn)?;
        let (mut game, mut written) = (Record::new(start.position), String::new());
        match moves {
            None => {}
            Some(moves) if moves.is_instance_of::<PyString>() => {
                written = moves.to_string();
                // The reader takes a first position only as text.
                let (reader, first) = (self.reader(), start.position);
                let first =
                    (first != Position::start(rules)).then(|| reader.write_position(&first));
                game =
                    reader.game(rules, first.as_deref(), None, &written).or_blame(Some("moves"))?;
            }
            Some(moves) => {
                let wanted = |_| wrong_type("moves", "text or a list of moves", moves);
                for given in moves.try_iter().map_err(wanted)? {
                    let (choice, text) = self.read_move(rules, &given?, "moves")?;
                    game.play(choice).or_blame(Some("moves"))?;
                    written.extend([&text, " "]);
                }
            }
        }
        self.warn_of_doubts(rules, start.text.as_deref(), &written).map(|()| game)
    }

    /// A `Position` under other rules is read again under these.
    pub fn start(&self, rules: &Rules, position: Given, turn: Given) -> PyResult<Start> {
        let (turn, usual) = (turn.map(|turn| self.side(turn)).transpose()?, Reader::default());
        let Some(given) = position else {
            let position = usual.game(rules, None, turn, "").or_blame(Some("turn"))?.position();
            return Ok(Start { position, text: None });
        };
        let (position, text) = match given.cast::<PyPosition>().map(|known| known.get().0) {
            Ok(known) if known.rules() == rules && turn.is_none() => (Ok(known), None),
            Ok(known) => (usual.position(rules, &known.to_string(), turn), None),
            Err(_) => {
                let text = as_text(given, "position", "a Position, text or a list of rows")?;
                let is_rows = !given.is_instance_of::<PyString>();
                let is_numbers =
                    is_rows && text.contains(|c: char| c.is_ascii_digit()) && !text.contains('"');
                let reader = if is_numbers { self.reader_of_numbers() } else { self.reader() };
                let read = reader.position(rules, &text, turn);
                // The library's mend is to add the side to the text, which rows have no place for.
                let reads_with = |side| reader.position(rules, &text, Some(side)).is_ok();
                let may_lack_turn = is_rows && turn.is_none() && read.is_err();
                if may_lack_turn && (reads_with(Colour::Black) || reads_with(Colour::Red)) {
                    let message = "with eight stones down the side to move must be given: \
                        add turn=\"black\" or turn=\"red\"";
                    return Err(exception("InputError", message, Some("turn"), &[]));
                }
                (read, Some(text))
            }
        };
        Ok(Start { position: position.or_blame(Some("position"))?, text })
    }

    /// One move, legal or not.
    pub fn choice(&self, rules: &Rules, given: &Bound<PyAny>) -> PyResult<Move> {
        let (choice, text) = self.read_move(rules, given, "move")?;
        self.warn_of_doubts(rules, None, &text).map(|()| choice)
    }

    /// A move, and the text that it was read from, if any.
    pub fn read_move(
        &self,
        rules: &Rules,
        given: &Bound<PyAny>,
        keyword: &str,
    ) -> PyResult<(Move, String)> {
        // A result such as a `RatedMove` stands for its move.
        if let Ok(choice) = given.getattr_opt("move")?.as_ref().unwrap_or(given).cast::<PyMove>() {
            return Ok((choice.get().0, String::new()));
        }
        // A bare number is as likely an action as a cell, unless the notation says.
        let numbered = matches!(self.notation, Some(Notation::Numbered | Notation::NumberedFrom0));
        if !numbered && unwrapped(given)?.is_instance_of::<PyInt>() {
            let wanted = "a Move or its text (Rules.move reads an action, and notation= a cell)";
            return Err(wrong_type(keyword, wanted, given));
        }
        let text = as_text(given, keyword, "a Move or its text")?;
        Ok((self.reader().one_move(rules, &text).or_blame(Some(keyword))?, text))
    }

    pub fn warn_of_doubts(
        &self,
        rules: &Rules,
        position: Option<&str>,
        moves: &str,
    ) -> PyResult<()> {
        if position.is_none() && moves.trim().is_empty() {
            return Ok(());
        }
        let doubts = self.reader().doubts(rules, position, moves);
        let tell = |doubt: Doubt| doubt.explain(&Keywords).to_string();
        doubts.into_iter().try_for_each(|doubt| warn("NotationWarning", &tell(doubt)))
    }

    fn side(&self, turn: &Bound<PyAny>) -> PyResult<Colour> {
        let is_text = turn.is_instance_of::<PyString>();
        let reader = if is_text { self.reader() } else { self.reader_of_numbers() };
        reader.side(&turn.to_string()).or_blame(Some("turn"))
    }
}

/// Text as it is, and a list as the command would be given it.
pub fn comma_list(given: &Bound<PyAny>) -> PyResult<String> {
    match given.try_iter() {
        Ok(items) if !given.is_instance_of::<PyString>() => {
            Ok(items.map(|item| Ok(item?.to_string())).collect::<PyResult<Vec<_>>>()?.join(","))
        }
        _ => Ok(given.to_string()),
    }
}

/// NumPy's arrays and numbers as Python's own.
#[pyfunction]
fn unwrapped<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    given.getattr_opt("tolist")?.map_or(Ok(given.clone()), |tolist| tolist.call0())
}

fn as_text(given: &Bound<PyAny>, keyword: &str, wanted: &str) -> PyResult<String> {
    if given.is_instance_of::<PyString>() {
        return Ok(given.to_string());
    }
    if given.is_none() {
        return Err(wrong_type(keyword, wanted, given));
    }
    let py = given.py();
    let options = [("default", wrap_pyfunction!(unwrapped, py)?)].into_py_dict(py)?;
    options.set_item("ensure_ascii", false)?;
    let json = py.import("json")?.call_method("dumps", (given,), Some(&options));
    json.map(|json| json.to_string()).map_err(|_| wrong_type(keyword, wanted, given))
}
