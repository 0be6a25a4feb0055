//! `teeko query --batch`: answers each line of standard input with a line of output.
//!
//! All the lines that have arrived are answered before more are read. A file delivers thousands at
//! once, which the cores share. A program that waits for each answer delivers one.

use std::io::{self, Write};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::Serialize;
use teeko::game::{Colour, Scoring};
use teeko::notation::{Doubt, Entry, PositionStream};
use teeko::report::{Doubted, QueryReport};
use teeko::{Database, Error, Position};

use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::flags::DoubtWarnings;
use crate::input::Lines;
use crate::output;
use crate::text;

const ENTRIES_PER_TASK: usize = 256;

/// How much of a line past the length limit is repeated in its answer.
const ECHOED_OF_TOO_LONG: usize = 80;

/// The answers to some consecutive entries, up to any failure.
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

pub fn run(database: &Database, stream: PositionStream, json: bool) -> Fallible {
    let mut out = io::stdout().lock();
    let mut refused = 0;
    let mut pool = None;
    let mut warnings = DoubtWarnings::default();
    Lines::new(io::stdin()).for_entries(stream, |stream, entries| {
        let answer_task = |entries: &[Entry]| {
            let mut answers =
                Answers { text: Vec::with_capacity(64 * entries.len()), ..Answers::default() };
            let answered =
                entries.iter().try_for_each(|entry| answers.add(database, stream, entry, json));
            Answers { failure: answered.err(), ..answers }
        };
        // The first check avoids reading a map that was cut short, and the second a wrong answer.
        database.check_unchanged()?;
        let all_answers = if entries.len() <= ENTRIES_PER_TASK {
            vec![answer_task(entries)]
        } else {
            // The threads start only once there is work to share.
            let pool = match &mut pool {
                Some(pool) => pool,
                None => pool.insert(ThreadPoolBuilder::new().build().map_err(Error::threads)?),
            };
            pool.install(|| entries.par_chunks(ENTRIES_PER_TASK).map(answer_task).collect())
        };
        database.check_unchanged()?;
        for answers in all_answers {
            warnings.warn(answers.doubts);
            out.write_all(&answers.text)?;
            refused += answers.refused;
            answers.failure.map_or(Ok(()), Err)?;
        }
        Ok(out.flush()?)
    })?;
    end(refused)
}

/// Fails if any line of the input was refused.
pub fn end(refused: u64) -> Fallible {
    if refused == 0 {
        return Ok(());
    }
    Err(Failure::usage(text::counted(refused, "line was refused", "lines were refused")))
}

impl Answers {
    fn add(
        &mut self,
        database: &Database,
        stream: &PositionStream,
        entry: &Entry,
        json: bool,
    ) -> Fallible {
        let out = &mut self.text;
        match stream.read(entry) {
            Ok((position, doubts)) => {
                self.doubts.extend(&doubts);
                if !json {
                    return write_fields(database, &position, out);
                }
                output::json_line(
                    out,
                    &Doubted { report: QueryReport::new(database, &position)?, doubts },
                )
            }
            Err(error) => {
                self.refused += 1;
                let (line, error) = (entry.line, error.explain(&CommandLine));
                if json {
                    return output::json_line(out, &RefusedLine { line, error });
                }
                Ok(writeln!(out, "{}\terror\tline {line}: {error}", as_one_field(&entry.text))?)
            }
        }
    }
}

fn write_fields(database: &Database, position: &Position, out: &mut Vec<u8>) -> Fallible {
    let best = database.best_move_by_value(position)?;
    let value = best.map_or_else(|| database.value(position), |best| Ok(best.value))?;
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
