//! `teeko solve`: solves one rule set, or Steele's 16 variants, and writes the databases.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use teeko::api::wording;
use teeko::database::{Encoding, Solved};
use teeko::game::{Drops, Goals};
use teeko::{Database, Error, Position, Rules, Solver};

use crate::failure::{Failure, Fallible};
use crate::flags::GlobalFlags;
use crate::progress::Bar;
use crate::selection::{self, Selection};
use crate::text::{self, layout, numbers, printable};
use crate::{output, signals};

const EXAMPLES: &str = "\
Examples:
  teeko solve --goals advanced
  teeko solve --all
  teeko solve --compact --output standard.teeko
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
    let rule_sets = if args.all { sixteen_variants(flags)? } else { vec![rules_to_solve(flags)?] };
    let encoding = if args.compact { Encoding::Compact } else { Encoding::Dense };
    let mut solver = selection::solver().encoding(encoding);
    if let Some(threads) = args.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        solver = solver.threads(threads);
    }
    report_requirements(&solver, &rule_sets);

    let solved = signals::with_graceful_stop(|| {
        let bar = Bar::named("Solving");
        let solver = solver.on_progress(bar.listener());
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
            let file = format!("{} ({}, {encoding})", path(one), numbers::bytes(one.bytes));
            output::line(format_args!(
                "{rules}\nValue: {}\n{time}\nFile:  {file}",
                start_value(one)?
            ))
        }
        many => {
            let row =
                |solved| Ok(vec![start_value(solved)?, numbers::bytes(solved.bytes), path(solved)]);
            let rows = many.iter().map(row).collect::<Fallible<Vec<_>>>()?;
            output::paragraphs([layout::table(&["Value", ">Size", "File"], rows), time])
        }
    }
}

/// The rules that the flags select. If the `--db` file is damaged but its header can still be read,
/// these are the header's rules, so that solving repairs the file.
fn rules_to_solve(flags: &GlobalFlags) -> Fallible<Rules> {
    if let Some(Err(Error::Damaged { rules: Some(rules), .. })) =
        flags.db.as_ref().map(Database::open)
    {
        flags.builder()?.agrees_with(&rules)?;
        return Ok(rules);
    }
    Ok(Selection::new(flags)?.rules)
}

fn sixteen_variants(flags: &GlobalFlags) -> Fallible<Vec<Rules>> {
    if flags.goals.is_some() || flags.drops.is_some() || flags.db.is_some() {
        return Err(Failure::usage(
            "--all solves both goal sets under every order of drops: \
             leave out --goals, --drops and --db, or leave out --all",
        ));
    }
    let builder = flags.builder()?;
    // If the other flags are wrong even without `--all`, report that error instead.
    builder.build()?;
    let mut variants = Vec::new();
    for goals in [Goals::STANDARD, Goals::ADVANCED] {
        for &drops in Drops::ALL {
            let Ok(rules) = builder.goals(goals).drops(drops).build() else {
                return Err(Failure::usage(
                    "--all solves Steele's variants of Teeko, which have no scoring: \
                     leave out --game and --scoring, or leave out --all",
                ));
            };
            variants.push(rules);
        }
    }
    Ok(variants)
}

/// Says how much memory and disk a large board takes, before the solve starts.
fn report_requirements(solver: &Solver, rule_sets: &[Rules]) {
    if let Some(rules) = rule_sets.first().filter(|rules| rules.is_large()) {
        let needs = solver.requirements(rules);
        let memory = numbers::bytes(needs.memory);
        let disk = numbers::bytes(needs.disk * rule_sets.len() as u64);
        output::note(format_args!(
            "Solving {0}×{0} needs up to {memory} of memory and {disk} of disk.",
            rules.board()
        ));
    }
}

fn start_value(solved: &Solved) -> Fallible<String> {
    let start = Position::start(solved.database.rules());
    Ok(wording::verdict(&start, solved.database.value(&start)?))
}

fn path(solved: &Solved) -> String {
    solved.database.path().map(|path| printable(path.display())).unwrap_or_default()
}
