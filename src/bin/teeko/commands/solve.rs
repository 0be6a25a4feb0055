//! `teeko solve`: solves one rule set, or Steele's 16 variants, into files or into memory.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use teeko::database::{Encoding, Solved};
use teeko::{Database, Error, Position, Rules, Solver, wording};

use crate::failure::{Failure, Fallible};
use crate::flags::GlobalFlags;
use crate::output::Bar;
use crate::selection::{self, Selection};
use crate::text::{self, printable};
use crate::{output, signals};

const EXAMPLES: &str = "\
Examples:
  teeko solve --goals advanced
  teeko solve --all
  teeko solve --compact --output standard.teeko
  teeko solve --movement knight --no-store
  teeko solve --board 6";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write the database to this file, instead of the folder of databases
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Solve Steele's 16 variants: both goal sets under every order of drops
    #[arg(long, conflicts_with = "output")]
    all: bool,
    /// Write the compact encoding: far smaller, slower to read, with the same answers
    #[arg(long)]
    compact: bool,
    /// Solve on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let started = Instant::now();
    if flags.no_store {
        refuse_file_flags(flags, args)?;
    }
    let rule_sets = if args.all { flags.sixteen_variants()? } else { vec![rules_to_solve(flags)?] };
    let encoding = if args.compact { Encoding::Compact } else { Encoding::Dense };
    let mut solver = Solver::from_env().encoding(encoding);
    if let Some(threads) = args.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        solver = solver.threads(threads);
    }
    report_requirements(&solver, &rule_sets, flags.no_store);
    if flags.no_store {
        return solve_into_memory(solver, &rule_sets, started);
    }

    let solved = signals::with_graceful_stop(|| {
        let bar = Bar::named("Solving");
        let solver = solver.watch(bar.watch());
        match args.output.as_ref().or(flags.db.as_ref()) {
            Some(path) => Ok(vec![solver.solve_to(&rule_sets[0], path)?]),
            None => solver.solve_into(&selection::store(flags)?, &rule_sets),
        }
    })?;

    let solving: f64 = solved.iter().map(|solved| solved.solving.as_secs_f64()).sum();
    let time =
        format!("Time:  {:.3} s, of which {solving:.3} s solving", started.elapsed().as_secs_f64());
    match &solved[..] {
        [one] => {
            let rules = text::rules_line(one.database.rules());
            let encoding = one.database.encoding().name();
            let file = format!("{} ({}, {encoding})", path(one), text::bytes(one.bytes));
            output::line(format_args!(
                "{rules}\nValue: {}\n{time}\nFile:  {file}",
                start_value(&one.database)?
            ))
        }
        many => {
            let row = |solved: &Solved| {
                Ok(vec![start_value(&solved.database)?, text::bytes(solved.bytes), path(solved)])
            };
            let rows = many.iter().map(row).collect::<Fallible<Vec<_>>>()?;
            output::paragraphs([text::table(&["Value", ">Size", "File"], rows), time])
        }
    }
}

/// Refuses the flags that describe the file to write, since `--no-store` writes none.
fn refuse_file_flags(flags: &GlobalFlags, args: &Args) -> Fallible {
    let request = if args.output.is_some() {
        "--output names a file to write"
    } else if flags.db.is_some() {
        "--db names a file for `solve` to rebuild"
    } else if args.compact {
        "--compact makes the file smaller"
    } else {
        return Ok(());
    };
    Err(Failure::usage(format!(
        "{request}, but --no-store writes no file: leave out one of the two"
    )))
}

/// Prints the value of each rule set's start. Only one database is in memory at a time.
fn solve_into_memory(solver: Solver, rule_sets: &[Rules], started: Instant) -> Fallible {
    let values = signals::with_graceful_stop(|| {
        let bar = Bar::named("Solving");
        let solver = solver.watch(bar.watch());
        let values = solver.solve_each(rule_sets).map(|database| start_value(&database?));
        values.collect::<Result<Vec<_>, Error>>()
    })?;
    let time = format!("Time:  {:.3} s", started.elapsed().as_secs_f64());
    if let [rules] = rule_sets {
        let rules = text::rules_line(rules);
        return output::line(format_args!("{rules}\nValue: {}\n{time}", values[0]));
    }
    let rows =
        values.into_iter().zip(rule_sets).map(|(value, rules)| vec![value, rules.to_string()]);
    output::paragraphs([text::table(&["Value", "Rules"], rows), time])
}

/// The rules that the flags select. If the `--db` file is damaged but its header can still be read,
/// these are the header's rules, so that solving repairs the file.
fn rules_to_solve(flags: &GlobalFlags) -> Fallible<Rules> {
    if let Some(Err(error)) = flags.db.as_ref().map(Database::open)
        && let Some(advice) = error.solve_advice()
    {
        let rules = advice.rules.parse()?;
        flags.agree_with(flags.builder()?, &rules)?;
        return Ok(rules);
    }
    Ok(Selection::new(flags)?.rules)
}

/// Says how much memory and disk a large board takes, before the solve starts.
fn report_requirements(solver: &Solver, rule_sets: &[Rules], in_memory: bool) {
    if let Some(rules) = rule_sets.first().filter(|rules| rules.is_large()) {
        let needs = solver.requirements(rules);
        let amounts = if in_memory {
            format!("{} of memory", text::bytes(needs.memory + needs.disk))
        } else {
            let disk = text::bytes(needs.disk * rule_sets.len() as u64);
            format!("{} of memory and {disk} of disk", text::bytes(needs.memory))
        };
        output::note(format_args!("Solving {0}×{0} needs up to {amounts}.", rules.board()));
    }
}

fn start_value(database: &Database) -> Result<String, Error> {
    let start = Position::start(database.rules());
    Ok(wording::verdict(&start, database.value(&start)?))
}

fn path(solved: &Solved) -> String {
    solved.database.path().map(|path| printable(path.display())).unwrap_or_default()
}
