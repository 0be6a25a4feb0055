//! `teeko grade`.

mod report;
mod saved_games;

use std::path::PathBuf;
use std::time::Duration;

use saved_games::SavedGames;
use teeko::api::{GradeReport, ProgramReport};
use teeko::grading::{Grade, Grader};

use crate::failure::{Failure, Fallible};
use crate::flags::{DoubtWarnings, GlobalFlags, ReadingFlags};
use crate::programs::{Invocation, Program};
use crate::progress::Bar;
use crate::selection::Selection;
use crate::text::printable;
use crate::{output, signals};

const EXAMPLES: &str = "\
A program reads a position a line on standard input, and answers each with a move on standard
output, flushed. It runs with your rights, unconfined.

Examples:
  teeko grade 'python3 player.py'
  teeko grade 'python3 player.py' 'teeko engine --level easy' --csv > grades.csv
  teeko grade --notation numbered --goals advanced --save games.txt 'java Player'";

const MOST_POSITIONS: i64 = 10_000;
const MOST_GAMES: i64 = 1_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The programs, each in quotes. Each is split into words as a shell would, and run without one
    #[arg(value_name = "COMMAND", required = true)]
    commands: Vec<String>,
    /// The longest that a move may take. A program's first includes its start
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time: Duration,
    /// Picks the suite and the opponents' moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The size of the suite
    #[arg(long, value_name = "N", default_value_t = Grader::POSITIONS as u16,
          value_parser = clap::value_parser!(u16).range(1..=MOST_POSITIONS))]
    positions: u16,
    /// The games as each colour against each opponent
    #[arg(long, value_name = "N", default_value_t = Grader::GAMES_EACH as u16,
          value_parser = clap::value_parser!(u16).range(0..=MOST_GAMES))]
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

struct Graded<'a> {
    command: &'a str,
    grade: Grade,
    /// Its last words on standard error.
    remark: Option<String>,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let (selection, reader) = (Selection::new(flags)?, args.reading.reader()?);
    let invocations = args.commands.iter().map(|text| Invocation::new(text));
    let (rules, invocations) = (selection.rules, invocations.collect::<Fallible<Vec<_>>>()?);
    let mut saved = args.save.as_deref().map(|path| SavedGames::open(path, &rules)).transpose()?;
    // A run can last hours, and a mapped file that is cut short would end it with programs running.
    let database = selection.open_unmapped()?;
    let grader = Grader::new(&database, args.seed)
        .positions(args.positions.into())
        .games_each(args.games.into())
        .cancel_when(signals::stop_requested);

    let (mut graded, mut unstarted, mut warnings) =
        (Vec::new(), Vec::new(), DoubtWarnings::default());
    for invocation in &invocations {
        let command = invocation.text;
        let grade_it = || -> Fallible<Result<Graded, String>> {
            let mut program = match Program::start(invocation, &reader, args.time) {
                Ok(program) => program,
                Err(reason) => return Ok(Err(reason)),
            };
            let bar = Bar::named(printable(command));
            let grade = grader.clone().on_progress(bar.listener()).grade(&mut program)?;
            drop(bar);
            warnings.warn(program.doubts(&rules));
            Ok(Ok(Graded { command, grade, remark: program.finish() }))
        };
        match signals::with_graceful_stop(grade_it)? {
            Ok(program) => {
                saved.iter_mut().try_for_each(|saved| saved.add(&program))?;
                // Each is printed as it ends, since a class can take hours.
                if args.csv {
                    report::csv_row(&program, graded.is_empty())?;
                } else if !args.json {
                    let heading = graded.is_empty().then_some((&rules, args.seed));
                    report::in_full(&program, &reader, heading)?;
                }
                graded.push(program);
            }
            Err(reason) => unstarted.push(reason),
        }
    }

    match &graded[..] {
        all @ [_, ..] if args.json => {
            let reports = all.iter().map(|Graded { command, grade, remark }| {
                ProgramReport::new(command, grade).with_remark(remark.clone())
            });
            output::json(&GradeReport::new(&rules, args.seed, reports.collect()))?;
        }
        all @ [_, _, ..] if !args.csv => report::side_by_side(all)?,
        _ => {}
    }
    if unstarted.is_empty() { Ok(()) } else { Err(Failure::usage(unstarted.join("\n"))) }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give seconds above 0, such as 5 or 0.5".to_owned())
}
