//! Reviews a log of games. The full JSON can be a hundred times as long as the log, so each game is
//! written only as its number and its moves, and is graded again when Python asks for it.
//!
//! The JSON is written straight into a Python `bytearray`. So there is only one copy of it, and a
//! lack of memory raises an exception, where a Rust `String` would abort the interpreter.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};
use teeko::analysis::Review;
use teeko::game::Record;
use teeko::notation::Reader;
use teeko::report::{GameLog, LogReview, Numbered};
use teeko::{Database, Position};

use crate::errors::{OrRaise, exception, to_json};
use crate::input::{Start, warn_of_doubt};
use crate::jobs::{self, StopFlag};
use crate::keywords::Keywords;

/// Each write takes the GIL, which another thread may keep for milliseconds.
const WRITE_BYTES: usize = 1 << 20;

pub fn review(
    database: Arc<Database>,
    text: &Bound<'_, PyString>,
    start: Start,
    reader: Reader,
) -> PyResult<Py<PyByteArray>> {
    let py = text.py();
    let logs = [GameLog { file: None, text: copy_of(text)? }];
    reader
        .check_row_names(&start.position, start.text.as_deref(), &logs[0].text)
        .or_raise_for("text")?;
    let json = PyByteArray::new(py, &[]).unbind();
    let (json, doubts, written) = jobs::run_reading(py, move |stop| {
        let doubts = reader.doubts(database.rules(), start.text.as_deref(), &logs[0].text);
        let review = LogReview::new(&database, start.position, &logs, &reader, &Keywords);
        let mut out = BufWriter::with_capacity(WRITE_BYTES, Appender { json: &json, stop });
        let in_brief = |graded: Numbered<Review>| format!("{} {}", graded.number, graded.game.game);
        let written = review
            .serialize_with(&mut serde_json::Serializer::new(&mut out), in_brief)
            .and_then(|()| out.flush().map_err(serde_json::Error::io));
        drop(out);
        (json, doubts, written)
    })?;
    if let Err(error) = written {
        // Raising the error needs memory too.
        drop(json);
        // The review reads the database while it is written, so a damaged file fails here.
        let damaged = || exception("DatabaseError", &error.to_string(), None);
        return Err(if error.is_io() { out_of_memory() } else { damaged() });
    }
    doubts.into_iter().try_for_each(warn_of_doubt)?;
    Ok(json)
}

/// The JSON of one game of a log's review.
pub fn review_one(database: &Database, number: usize, moves: &str) -> PyResult<String> {
    let start = Position::start(database.rules());
    let game = match moves {
        "" => Record::new(start),
        _ => Reader::default().game_from(&start, moves).or_raise()?,
    };
    to_json(&Numbered { number, file: None, game: database.review(&game).or_raise()? })
}

fn copy_of(text: &Bound<'_, PyString>) -> PyResult<String> {
    // Counting the characters first spares Python from encoding a text that is far too long.
    let short = (text.len()? <= GameLog::MAX_BYTES).then(|| text.to_string_lossy());
    let Some(text) = short.filter(|text| text.len() <= GameLog::MAX_BYTES) else {
        let megabytes = GameLog::MAX_BYTES / 1_000_000;
        let message =
            format!("text is too long: the limit is {megabytes} MB, so review it in parts");
        return Err(exception("InputError", &message, Some("text")));
    };
    let mut copy = String::new();
    copy.try_reserve_exact(text.len()).map_err(|_| out_of_memory())?;
    copy.push_str(&text);
    Ok(copy)
}

fn out_of_memory() -> PyErr {
    let message = "there is too little memory for the review of this log: review it in parts";
    exception("OutOfMemoryError", message, Some("text"))
}

/// Appends to a `bytearray`. A write fails after Ctrl-C, or if there is too little memory.
struct Appender<'a> {
    json: &'a Py<PyByteArray>,
    stop: StopFlag,
}

impl Write for Appender<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let append = |py: Python<'_>| {
            let chunk = PyBytes::new_with(py, bytes.len(), |chunk| {
                chunk.copy_from_slice(bytes);
                Ok(())
            });
            chunk.and_then(|chunk| self.json.call_method1(py, "extend", (chunk,))).is_ok()
        };
        let appended = !self.stop.is_set() && Python::try_attach(append) == Some(true);
        if appended { Ok(bytes.len()) } else { Err(io::ErrorKind::Other.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
