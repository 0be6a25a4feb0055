//! The file of positions that `grade --suite` asks.

use std::io;
use std::path::Path;

use teeko::grading::Grader;
use teeko::{Position, Rules};

use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::flags::{DoubtWarnings, ReadingFlags};
use crate::input::{Lines, PositionLines, Splitter};
use crate::text::{self, printable};

/// Reads the lines as `query --batch` does, but fails at the first line that cannot be asked.
pub fn read(path: &Path, rules: &Rules, reading: &ReadingFlags) -> Fallible<Vec<Position>> {
    let (name, mut input) = if path == Path::new("-") {
        ("standard input".to_owned(), Lines::new(io::stdin()))
    } else {
        (printable(path.display()), Lines::of_file(path)?)
    };
    let mut lines = PositionLines::new(reading, None)?;
    let mut splitter = Splitter::default();
    let mut warnings = DoubtWarnings::default();
    let mut line_numbers = 1_u64..;
    let mut suite = Vec::new();
    while let Some(text) = input.next_lines()? {
        for (line, number) in text.split_terminator('\n').zip(&mut line_numbers) {
            if let Some(heading) = lines.heading_on(line, &mut splitter) {
                lines.heading = Some(heading);
                continue;
            }
            let refuse = |why: &str| Failure::usage(format!("{name}, line {number}: {why}"));
            let read = lines.read(rules, line, &mut splitter);
            let Some((position, doubts)) =
                read.map_err(|error| refuse(&printable(error.explain(&CommandLine))))?
            else {
                continue;
            };
            if position.result().is_some() {
                return Err(refuse(
                    "the game is over, so there is no move to ask for. Remove the line",
                ));
            }
            if suite.len() == Grader::MAX_POSITIONS {
                let limit = text::number(Grader::MAX_POSITIONS as u64);
                return Err(refuse(&format!(
                    "a suite has at most {limit} positions. Split the file"
                )));
            }
            warnings.warn(doubts);
            suite.push(position);
        }
    }
    if suite.is_empty() {
        return Err(Failure::usage(format!(
            "{name} has no positions, so the suite is empty. Write one position on each line"
        )));
    }
    Ok(suite)
}
