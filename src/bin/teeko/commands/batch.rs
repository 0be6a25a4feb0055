//! `teeko query --batch`: a position a line in, an answer a line out.
//!
//! Whatever has arrived is answered and flushed before more is read. From a file that is thousands
//! of lines, shared among the cores; from a program that waits for each answer it is one.

use std::io::{self, Write};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use teeko::api::{LineReport, QueryReport};
use teeko::game::{Colour, Scoring};
use teeko::notation::Doubt;
use teeko::{Database, Error, Position};

use crate::failure::{Failure, Fallible};
use crate::flags::{CommandLine, DoubtWarnings};
use crate::input::{Lines, PositionLines};
use crate::output;
use crate::text::{self, numbers};

const LINES_A_TASK: usize = 256;

/// How much of a line past the length limit is repeated in its answer.
const ECHOED_OF_TOO_LONG: usize = 80;

struct Batch<'a> {
    database: &'a Database,
    positions: &'a PositionLines,
    json: bool,
}

/// The answers to some consecutive lines, as far as they could be given.
#[derive(Default)]
struct Answers {
    text: Vec<u8>,
    refused: u64,
    doubts: Vec<Doubt>,
    failure: Option<Failure>,
}

pub fn run(database: &Database, positions: &PositionLines, json: bool) -> Fallible {
    let batch = Batch { database, positions, json };
    let (mut input, mut out) = (Lines::new(io::stdin())?, io::stdout().lock());
    let (mut answered, mut refused, mut pool, mut warnings) =
        (0, 0, None, DoubtWarnings::default());
    while let Some(text) = input.next_lines()? {
        let lines: Vec<&str> = text.split_terminator('\n').collect();
        // Before, so as not to read a map that is cut short, and after, so as to print nothing wrong.
        database.check_unchanged()?;
        let all_answers = batch.answer_all(&lines, answered + 1, &mut pool)?;
        database.check_unchanged()?;
        for answers in all_answers {
            warnings.warn(answers.doubts);
            out.write_all(&answers.text)?;
            refused += answers.refused;
            answers.failure.map_or(Ok(()), Err)?;
        }
        out.flush()?;
        answered += lines.len();
    }
    end(refused)
}

/// Fails if any line of the input was refused.
pub fn end(refused: u64) -> Fallible {
    match refused {
        0 => Ok(()),
        _ => {
            Err(Failure::usage(numbers::counted(refused, "line was refused", "lines were refused")))
        }
    }
}

impl Batch<'_> {
    /// Starts the `pool` only once there is work to share.
    fn answer_all(
        &self,
        lines: &[&str],
        first_number: usize,
        pool: &mut Option<ThreadPool>,
    ) -> Fallible<Vec<Answers>> {
        let answer_task = |(task, lines): (usize, &[&str])| {
            let mut answers =
                Answers { text: Vec::with_capacity(64 * lines.len()), ..Answers::default() };
            let mut numbered = lines.iter().zip(first_number + task * LINES_A_TASK..);
            answers.failure = numbered
                .try_for_each(|(line, number)| self.answer(line, number, &mut answers))
                .err();
            answers
        };
        if lines.len() <= LINES_A_TASK {
            return Ok(vec![answer_task((0, lines))]);
        }
        let pool = match pool {
            Some(pool) => pool,
            None => pool.insert(ThreadPoolBuilder::new().build().map_err(|error| {
                Failure::Failed(format!(
                    "cannot start threads: {error}. Raise the limit on memory or processes"
                ))
            })?),
        };
        Ok(pool.install(|| lines.par_chunks(LINES_A_TASK).enumerate().map(answer_task).collect()))
    }

    fn answer(&self, line: &str, number: usize, answers: &mut Answers) -> Fallible {
        let out = &mut answers.text;
        match self.positions.read(self.database.rules(), line) {
            Ok(None) => Ok(()),
            Ok(Some((position, doubts))) => {
                answers.doubts.extend(doubts);
                match self.json {
                    true => output::json_line(out, &QueryReport::new(self.database, &position)?),
                    false => self.write_fields(&position, out),
                }
            }
            Err(error) => {
                answers.refused += 1;
                self.write_refusal(line, number, &error.into(), out)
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
        if position.rules().scoring() != Scoring::None {
            write_field(out, value.points())?;
        }
        out.push(b'\n');
        Ok(())
    }

    fn write_refusal(
        &self,
        line: &str,
        number: usize,
        error: &Error,
        out: &mut Vec<u8>,
    ) -> Fallible {
        let error = error.explain(&CommandLine);
        if self.json {
            return output::json_line(out, &LineReport::new(number, error));
        }
        Ok(writeln!(out, "{}\terror\tline {number}: {error}", as_one_field(line))?)
    }
}

fn write_field(out: &mut Vec<u8>, field: Option<impl std::fmt::Display>) -> io::Result<()> {
    match field {
        Some(field) => write!(out, "\t{field}"),
        None => out.write_all(b"\t-"),
    }
}

/// A refused line as it was given, except that it must stay one field and stay text.
fn as_one_field(line: &str) -> String {
    let kept = if line.len() > Position::MAX_TEXT { ECHOED_OF_TOO_LONG } else { usize::MAX };
    text::spreadsheet_field(&line.chars().take(kept).collect::<String>())
}
