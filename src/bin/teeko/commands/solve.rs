//! `teeko solve`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use teeko::{Database, Drops, Encoding, Error, Goals, Position, Rules, Solved, Solver};

use crate::context::{self, Context};
use crate::failure::{Failure, Fallible};
use crate::progress::Bar;
use crate::{output, wording};

const EXAMPLES: &str = "\
Examples:
  teeko solve --goals advanced
  teeko solve --all
  teeko solve --compact --output standard.teeko
  teeko solve --board 6";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write this file, not the one in the folder of databases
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

pub fn run(context: &Context, args: &Args) -> Fallible {
    let started = Instant::now();
    let rule_sets =
        if args.all { sixteen_variants(context)? } else { vec![rules_to_solve(context)?] };
    let mut solver =
        context::solver().encoding(if args.compact { Encoding::Compact } else { Encoding::Dense });
    if let Some(threads) = args.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        solver = solver.threads(threads);
    }
    state_needs(&solver, &rule_sets);

    let bar = Bar::new();
    bar.name("Solving");
    let solver = solver.on_progress(bar.listener());
    let solved = match args.output.as_ref().or(context.db.as_ref()) {
        Some(path) => vec![solver.solve_to(&rule_sets[0], path)?],
        None => solver.solve_into(&context.store()?, &rule_sets)?,
    };
    drop(bar);

    let solving: f64 = solved.iter().map(|solved| solved.solving.as_secs_f64()).sum();
    let time =
        format!("Time:  {:.3} s, of which {solving:.3} s solving", started.elapsed().as_secs_f64());
    match &solved[..] {
        [one] => {
            let (rules, encoding) =
                (wording::rules_line(one.database.rules()), one.database.encoding().name());
            let file = format!("{} ({}, {encoding})", path(one), wording::bytes(one.bytes));
            output::line(format_args!("{rules}\nValue: {}\n{time}\nFile:  {file}", result(one)?))
        }
        many => {
            let row =
                |solved| Ok(vec![result(solved)?, wording::bytes(solved.bytes), path(solved)]);
            let rows = many.iter().map(row).collect::<Fallible<Vec<_>>>()?;
            output::paragraphs([output::table(&["Value", ">Size", "File"], rows), time])
        }
    }
}

/// A `--db` file that is too damaged to open is rebuilt all the same, if its header is whole.
fn rules_to_solve(context: &Context) -> Fallible<Rules> {
    if let Some(Err(Error::Damaged { rules: Some(rules), .. })) =
        context.db.as_ref().map(Database::open)
    {
        context.builder().agrees_with(&rules)?;
        return Ok(rules);
    }
    Ok(context.select()?.rules)
}

fn sixteen_variants(context: &Context) -> Fallible<Vec<Rules>> {
    if context.goals.is_some() || context.drops.is_some() || context.db.is_some() {
        return Err(Failure::usage(
            "--all solves both goal sets under every order of drops: leave out --goals, --drops and --db, or --all",
        ));
    }
    let variant = |goals, drops| context.builder().goals(goals).drops(drops).build();
    let family = |goals| Drops::ALL.iter().map(move |&drops| variant(goals, drops));
    let variants =
        [Goals::STANDARD, Goals::ADVANCED].into_iter().flat_map(family).collect::<Result<_, _>>();
    context.builder().build()?;
    variants.map_err(|_| Failure::usage("--all solves Steele's variants of unscored Teeko: leave out --game and --scoring, or --all"))
}

fn state_needs(solver: &Solver, rule_sets: &[Rules]) {
    if let Some(rules) = rule_sets.first().filter(|rules| rules.is_large()) {
        let needs = solver.requirements(rules);
        let (memory, disk) =
            (wording::bytes(needs.memory), wording::bytes(needs.disk * rule_sets.len() as u64));
        output::note(format_args!(
            "Solving {0}×{0} needs up to {memory} of memory and {disk} of disk.",
            rules.board()
        ));
    }
}

fn result(solved: &Solved) -> Fallible<String> {
    let start = Position::start(solved.database.rules());
    Ok(wording::verdict(&start, solved.database.value(&start)?))
}

fn path(solved: &Solved) -> String {
    solved.database.path().map(|path| path.display().to_string()).unwrap_or_default()
}
