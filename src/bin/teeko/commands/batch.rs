//! `teeko query --batch`: a position a line in, an answer a line out.
//!
//! Whatever has arrived is answered and flushed before more is read. From a file that is thousands
//! of lines, shared among the cores; from a program that waits for each answer it is one.

use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::json;
use teeko::{Colour, Database, InputError, Position};

use crate::failure::{Failure, Fallible};
use crate::input::{self, Source};
use crate::json::{self, Answer};
use crate::{output, wording};

const LINES_A_TASK: usize = 256;

/// How much of a line past the length limit is repeated in its answer.
const ECHOED_OF_TOO_LONG: usize = 80;

struct Batch<'a> {
    database: &'a Database,
    turn: Option<Colour>,
    json: bool,
}

/// The answers to some consecutive lines, as far as they could be given.
#[derive(Default)]
struct Answers {
    text: Vec<u8>,
    refused: u64,
    failure: Option<Failure>,
}

pub fn run(database: &Database, turn: Option<Colour>, json: bool) -> Fallible {
    let batch = Batch { database, turn, json };
    let (mut source, mut out) = (Source::new(io::stdin().lock()), io::stdout().lock());
    let (mut unread, mut answered, mut refused) = (Vec::new(), 0, 0);
    let (mut more, mut within_refused_line) = (true, false);
    while more {
        more = (source.read_into(&mut unread))
            .map_err(|error| Failure::Failed(format!("cannot read standard input: {error}")))?;
        if within_refused_line {
            let end = unread.iter().position(|&byte| byte == b'\n');
            unread.drain(..end.map_or(unread.len(), |end| end + 1));
            within_refused_line = end.is_none();
        }
        // An unfinished line waits for its end, unless the input is over or it is already too long.
        let whole = unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let too_long = unread.len() - whole > Position::MAX_TEXT + "\u{feff}".len();
        within_refused_line |= too_long;
        let ready = if more && !too_long { whole } else { unread.len() };

        database.check_unchanged()?;
        let lines: Vec<&[u8]> = unread[..ready].split_inclusive(|&byte| byte == b'\n').collect();
        for answers in batch.answer_all(&lines, answered + 1) {
            out.write_all(&answers.text)?;
            refused += answers.refused;
            answers.failure.map_or(Ok(()), Err)?;
        }
        out.flush()?;
        answered += lines.len();
        unread.drain(..ready);
    }
    match refused {
        0 => Ok(()),
        _ => {
            Err(Failure::usage(wording::counted(refused, "line was refused", "lines were refused")))
        }
    }
}

impl Batch<'_> {
    fn answer_all(&self, lines: &[&[u8]], first_number: usize) -> Vec<Answers> {
        let answer_task = |(task, lines): (usize, &[&[u8]])| {
            let mut answers =
                Answers { text: Vec::with_capacity(64 * lines.len()), ..Answers::default() };
            let mut numbered = lines.iter().zip(first_number + task * LINES_A_TASK..);
            answers.failure = numbered
                .try_for_each(|(line, number)| self.answer(line, number, &mut answers))
                .err();
            answers
        };
        if lines.len() <= LINES_A_TASK {
            return vec![answer_task((0, lines))];
        }
        lines.par_chunks(LINES_A_TASK).enumerate().map(answer_task).collect()
    }

    fn answer(&self, line: &[u8], number: usize, answers: &mut Answers) -> Fallible {
        let line = input::line(line.strip_suffix(b"\n").unwrap_or(line));
        // A spreadsheet saves a blank row as commas, and may quote a comment.
        let content =
            line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"\u{1a}".contains(c));
        if content.is_empty() && line.len() <= Position::MAX_TEXT || content.starts_with('#') {
            return Ok(());
        }
        let out = &mut answers.text;
        match Position::parse_with_turn(self.database.rules(), &line, self.turn) {
            Ok(position) if self.json => {
                Ok(output::json_line(out, &Answer::new(self.database, &position)?)?)
            }
            Ok(position) => self.write_fields(&position, out),
            Err(error) => {
                answers.refused += 1;
                Ok(self.write_refusal(&line, number, &error, out)?)
            }
        }
    }

    fn write_fields(&self, position: &Position, out: &mut Vec<u8>) -> Fallible {
        let best = self.database.best_move(position)?;
        let value = best.map_or_else(|| self.database.value(position), |best| Ok(best.value))?;
        write!(out, "{position}\t")?;
        out.extend(value.winner(position.to_move()).map_or("draw", Colour::name).as_bytes());
        write_field(out, value.plies())?;
        write_field(out, best.map(|best| best.choice))?;
        if json::is_scored(position.rules()) {
            write_field(out, value.points())?;
        }
        out.push(b'\n');
        Ok(())
    }

    fn write_refusal(
        &self,
        line: &str,
        number: usize,
        error: &InputError,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        if self.json {
            return output::json_line(out, &json!({"line": number, "error": error.to_string()}));
        }
        writeln!(out, "{}\terror\tline {number}: {error}", as_one_field(line))
    }
}

fn write_field(out: &mut Vec<u8>, field: Option<impl std::fmt::Display>) -> io::Result<()> {
    match field {
        Some(field) => write!(out, "\t{field}"),
        None => out.write_all(b"\t-"),
    }
}

/// A refused line as it was given, except that it must stay one field and stay text: control
/// characters become spaces, and what a spreadsheet would run as a formula gets an apostrophe.
fn as_one_field(line: &str) -> String {
    let kept = if line.len() > Position::MAX_TEXT { ECHOED_OF_TOO_LONG } else { usize::MAX };
    let field: String =
        line.chars().take(kept).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let content = field.trim_start_matches([' ', '"']);
    // A board may begin with a dash. It is harmless without a call, a link or a sum.
    let is_formula = content.starts_with(['=', '+', '@'])
        || content.starts_with('-') && content.contains(['(', '|', '!', '+', '*']);
    if is_formula { format!("'{field}") } else { field }
}
