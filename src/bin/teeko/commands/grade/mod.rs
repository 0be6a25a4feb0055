//! `teeko grade`: runs each program on a suite of positions and in some games, and reports on it.

mod report;
mod saved_games;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use saved_games::SavedGames;
use serde::Serialize;
use teeko::grading::Grader;
use teeko::notation::PositionStream;
use teeko::report::ProgramReport;
use teeko::{Position, Rules};

use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::flags::{DoubtWarnings, GlobalFlags, ReadingFlags};
use crate::input::Lines;
use crate::output::Bar;
use crate::programs::{Invocation, Program};
use crate::selection::Selection;
use crate::text::{self, printable};
use crate::{output, signals};

const EXAMPLES: &str = "\
Each program must read one position a line on standard input, and answer each with one move on
standard output, followed by a flush. There is no sandbox: a program can do whatever you can.

Examples:
  teeko grade \"python3 player.py\"
  teeko grade \"python3 player.py\" \"teeko engine --level easy\" --csv > grades.csv
  teeko grade \"python3 player.py\" --suite positions.txt
  teeko grade --notation numbered --goals advanced --save games.txt \"java Player\"";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The command that starts each program, in quotes. It is split into words, but not run by a
    /// shell
    #[arg(value_name = "COMMAND", required = true)]
    commands: Vec<String>,
    /// The time limit for each move. For the first move, it includes the program's start-up. On
    /// Linux, time spent waiting for a core does not count
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds)]
    time: Duration,
    /// The random seed for the suite of test positions and for the opponents' moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The number of positions in the suite
    #[arg(long, value_name = "N", default_value_t = Grader::POSITIONS as u16,
          value_parser = clap::value_parser!(u16).range(1..=Grader::MAX_POSITIONS as i64))]
    positions: u16,
    /// Ask the positions in this file instead, one on each line as for `query --batch`
    #[arg(long, value_name = "FILE", conflicts_with = "positions")]
    suite: Option<PathBuf>,
    /// The number of games to play as each colour against each opponent
    #[arg(long, value_name = "N", default_value_t = Grader::GAMES_EACH as u16,
          value_parser = clap::value_parser!(u16).range(0..=Grader::MAX_GAMES_EACH as i64))]
    games: u16,
    /// Write the games to this file, for `teeko review`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print CSV, with a row for each program
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// The object of `grade --json`.
#[derive(Serialize)]
struct Grades<'a> {
    rules: Rules,
    seed: u64,
    programs: Vec<ProgramReport<'a>>,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let selection = Selection::new(flags)?;
    let rules = selection.rules;
    let reader = args.reading.reader()?;
    let invocations = args.commands.iter().map(|text| Invocation::new(text));
    let invocations = invocations.collect::<Fallible<Vec<_>>>()?;
    let mut warnings = DoubtWarnings::default();
    let stream = || PositionStream::new(reader.clone(), rules, None);
    let read_suite = |path| read_suite(path, stream(), &mut warnings);
    let suite = args.suite.as_deref().map(read_suite).transpose()?;
    let mut saved = args.save.as_deref().map(|path| SavedGames::open(path, &rules)).transpose()?;
    // If a mapped file were truncated, this process would exit at once and leave programs running.
    let database = selection.open_unmapped()?;
    let grader = Grader::new(&database, args.seed).games_each(args.games.into());
    let grader = match suite {
        Some(positions) => grader.suite(positions),
        None => grader.positions(args.positions.into()),
    };

    let mut graded = Vec::new();
    let mut failed_starts = Vec::new();
    for invocation in &invocations {
        let command = invocation.text;
        let finished = signals::with_graceful_stop(|| -> Fallible<Option<ProgramReport>> {
            let mut program = match Program::start(invocation, &reader, args.time) {
                Ok(program) => program,
                Err(message) => {
                    failed_starts.push(message);
                    return Ok(None);
                }
            };
            let bar = Bar::named(printable(command));
            let grade = grader.clone().watch(bar.watch()).grade(&mut program)?;
            drop(bar);
            warnings.warn(program.doubts(&rules));
            Ok(Some(ProgramReport { program: command, grade, remark: program.finish() }))
        })?;
        let Some(program) = finished else { continue };
        if let Some(saved) = &mut saved {
            saved.add(command, &program.grade.games)?;
        }
        // Print each result as soon as it is known, since grading a whole class can take hours.
        if args.csv {
            report::print_row(&program, graded.is_empty())?;
        } else if !args.json {
            if graded.is_empty() {
                output::line(format_args!("{}, seed {}", text::rules_line(&rules), args.seed))?;
            }
            report::print_program(&program, &reader)?;
        }
        graded.push(program);
    }

    if args.json && !graded.is_empty() {
        output::json(&warnings.attach(Grades { rules, seed: args.seed, programs: graded }))?;
    } else if !args.csv && graded.len() > 1 {
        report::print_comparison(&graded)?;
    }
    if failed_starts.is_empty() { Ok(()) } else { Err(Failure::usage(failed_starts.join("\n"))) }
}

/// Reads the positions as `query --batch` does, but fails at the first that cannot be asked.
fn read_suite(
    path: &Path,
    stream: PositionStream,
    warnings: &mut DoubtWarnings,
) -> Fallible<Vec<Position>> {
    let (name, input) = if path == Path::new("-") {
        ("standard input".to_owned(), Lines::new(io::stdin()))
    } else {
        (printable(path.display()), Lines::of_file(path)?)
    };
    let mut suite = Vec::new();
    input.for_entries(stream, |stream, entries| {
        for entry in entries {
            let refuse = |why: &str| Failure::usage(format!("{name}, line {}: {why}", entry.line));
            let (position, doubts) = stream
                .read(entry)
                .map_err(|error| refuse(&printable(error.explain(&CommandLine))))?;
            if position.result().is_some() {
                return Err(refuse(
                    "the game is over, so there is no move to ask for. Remove the line",
                ));
            }
            if suite.len() == Grader::MAX_POSITIONS {
                let limit = text::number(suite.len() as u64);
                return Err(refuse(&format!(
                    "a suite has at most {limit} positions. Split the file"
                )));
            }
            warnings.warn(doubts);
            suite.push(position);
        }
        Ok(())
    })?;
    if suite.is_empty() {
        return Err(Failure::usage(format!(
            "{name} has no positions, so the suite is empty. Write one position on each line"
        )));
    }
    Ok(suite)
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 5 or 0.5")
}
