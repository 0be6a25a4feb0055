//! `teeko query --batch`: answers each line of standard input with a line of output.
//!
//! All the lines that have arrived are answered before more are read. A file delivers thousands at
//! once, which the cores share. A program that waits for each answer delivers one.

use std::io::{self, Write};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Serialize;
use teeko::game::{Colour, Scoring};
use teeko::notation::Doubt;
use teeko::report::QueryReport;
use teeko::{Database, Error, Position};

use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::flags::DoubtWarnings;
use crate::input::{Lines, PositionLines, Splitter};
use crate::output;
use crate::text::{self};

const LINES_PER_TASK: usize = 256;

/// How much of a line past the length limit is repeated in its answer.
const ECHOED_OF_TOO_LONG: usize = 80;

struct Batch<'a> {
    database: &'a Database,
    positions: PositionLines,
    json: bool,
}

/// The answers to some consecutive lines, up to any failure.
#[derive(Default)]
struct Answers {
    text: Vec<u8>,
    refused: u64,
    doubts: Vec<Doubt>,
    failure: Option<Failure>,
}

#[derive(Serialize)]
struct RefusedLine {
    line: usize,
    error: String,
}

pub fn run(database: &Database, positions: PositionLines, json: bool) -> Fallible {
    let mut batch = Batch { database, positions, json };
    let mut input = Lines::new(io::stdin());
    let mut out = io::stdout().lock();
    let mut lines_read = 0;
    let mut refused = 0;
    let mut pool = None;
    let mut warnings = DoubtWarnings::default();
    while let Some(text) = input.next_lines()? {
        let lines: Vec<_> = text.split_terminator('\n').zip(lines_read + 1..).collect();
        lines_read += lines.len();
        // The first check avoids reading a map that was cut short, and the second a wrong answer.
        database.check_unchanged()?;
        let all_answers = batch.answer_tables(&lines, &mut pool)?;
        database.check_unchanged()?;
        for answers in all_answers {
            warnings.warn(answers.doubts);
            out.write_all(&answers.text)?;
            refused += answers.refused;
            if let Some(failure) = answers.failure {
                return Err(failure);
            }
        }
        out.flush()?;
    }
    end(refused)
}

/// Fails if any line of the input was refused.
pub fn end(refused: u64) -> Fallible {
    if refused == 0 {
        return Ok(());
    }
    Err(Failure::usage(text::counted(refused, "line was refused", "lines were refused")))
}

/// A line with its number.
type Line<'t> = (&'t str, usize);

impl Batch<'_> {
    /// Answers each line under the last heading before it.
    fn answer_tables(
        &mut self,
        lines: &[Line],
        pool: &mut Option<ThreadPool>,
    ) -> Fallible<Vec<Answers>> {
        let mut splitter = Splitter::default();
        let mut answers = Vec::new();
        let mut first_row = 0;
        for (place, (line, _)) in lines.iter().enumerate() {
            if let Some(heading) = self.positions.heading_on(line, &mut splitter) {
                answers.extend(self.answer_rows(&lines[first_row..place], pool)?);
                self.positions.heading = Some(heading);
                first_row = place + 1;
            }
        }
        answers.extend(self.answer_rows(&lines[first_row..], pool)?);
        Ok(answers)
    }

    /// Starts the `pool` only once there is work to share.
    fn answer_rows(&self, lines: &[Line], pool: &mut Option<ThreadPool>) -> Fallible<Vec<Answers>> {
        let answer_task = |splitter: &mut Splitter, lines: &[Line]| {
            let mut answers =
                Answers { text: Vec::with_capacity(64 * lines.len()), ..Answers::default() };
            let answered =
                lines.iter().try_for_each(|&line| self.answer(line, splitter, &mut answers));
            Answers { failure: answered.err(), ..answers }
        };
        if lines.len() <= LINES_PER_TASK {
            return Ok(vec![answer_task(&mut Splitter::default(), lines)]);
        }
        let pool = match pool {
            Some(pool) => pool,
            None => pool.insert(ThreadPoolBuilder::new().build().map_err(Error::threads)?),
        };
        let tasks = lines.par_chunks(LINES_PER_TASK);
        Ok(pool.install(|| tasks.map_init(Splitter::default, answer_task).collect()))
    }

    fn answer(
        &self,
        (line, number): Line,
        splitter: &mut Splitter,
        answers: &mut Answers,
    ) -> Fallible {
        let out = &mut answers.text;
        match self.positions.read(self.database.rules(), line, splitter) {
            Ok(None) => Ok(()),
            Ok(Some((position, doubts))) => {
                answers.doubts.extend(doubts);
                if self.json {
                    output::json_line(out, &QueryReport::new(self.database, &position)?)
                } else {
                    self.write_fields(&position, out)
                }
            }
            Err(error) => {
                answers.refused += 1;
                self.write_refusal((line, number), error.explain(&CommandLine), out)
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

    fn write_refusal(&self, (line, number): Line, error: String, out: &mut Vec<u8>) -> Fallible {
        if self.json {
            return output::json_line(out, &RefusedLine { line: number, error });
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

/// A refused line, changed only so that a spreadsheet shows it as one field of text.
fn as_one_field(line: &str) -> String {
    let kept = if line.len() > Position::MAX_TEXT { ECHOED_OF_TOO_LONG } else { usize::MAX };
    text::spreadsheet_field(&line.chars().take(kept).collect::<String>())
}
