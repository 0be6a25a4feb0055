//! `teeko verify`: proves databases, and compares their results with Steele's.

use std::time::Instant;

use teeko::database::Catalog;
use teeko::error::ErrorKind;
use teeko::game::Colour;
use teeko::proof::{Verifier, steele};
use teeko::report::{Finding, ProofReport, VariantReport};
use teeko::{Database, Error, Position, Rules, Solver, wording};

use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::flags::GlobalFlags;
use crate::output::Bar;
use crate::selection::{self, Selection};
use crate::text::{self, BAD, BOLD, GOOD, styled};
use crate::{output, signals};

const EXAMPLES: &str = "\
Examples:
  teeko verify                       Steele's 16 variants, beside his results
  teeko verify --movement knight     One rule set
  teeko verify --db standard.teeko --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Prove both goal sets under every order of drops. Without rule flags, this is the default
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let started = Instant::now();
    let selection = Selection::new(flags)?;
    let rule_sets = match (flags.names_rules(), args.all) {
        (false, _) => steele::variants(),
        (true, true) => flags.sixteen_variants()?,
        (true, false) => vec![selection.rules],
    };
    let databases = signals::with_graceful_stop(|| open(flags, &selection, &rule_sets))?;

    let bar = Bar::named("Proving");
    let mut verifier = Verifier::new().watch(bar.watch());
    let mut variants = Vec::new();
    for (rules, database) in rule_sets.iter().zip(&databases) {
        bar.rename(rules);
        variants.push(VariantReport::prove(&mut verifier, rules, database.as_ref(), &CommandLine));
    }
    drop(bar);

    let printed = if args.json {
        output::json(&ProofReport::new(&variants))
    } else {
        print(&variants, started)
    };
    // A closed pipe must not hide a failed proof.
    let complaints: Vec<_> = variants.into_iter().filter_map(|variant| variant.error).collect();
    if complaints.is_empty() { printed } else { Err(Failure::Failed(complaints.join("\n"))) }
}

/// Each rule set's database. Among several, a file that does not open fails only its own proof.
fn open(
    flags: &GlobalFlags,
    selection: &Selection,
    rule_sets: &[Rules],
) -> Result<Vec<Result<Database, Error>>, Error> {
    let bar = Bar::named("Solving");
    // One note below stands for all the solves.
    let mut catalog = selection.catalog(Solver::from_env().watch(bar.watch())).on_solved(|_, _| ());
    // The proof is of the stored files, so a failure to write one is an error. A folder that is past
    // its budget still gets no new file.
    if !flags.no_store && !selection.rules.is_large() {
        catalog =
            catalog.always_store().disk_budget(Catalog::DISK_BUDGET).on_solved(|database, _| {
                if database.path().is_none() {
                    selection::note_full_folder();
                }
            });
    }
    let folder = selection::store(flags).map(|store| store.folder().display().to_string());
    let missing = rule_sets.iter().filter(|rules| catalog.would_solve(rules)).count();
    if missing > 0 {
        let count = text::counted(missing as u64, "database", "databases");
        let place = if flags.no_store {
            "into memory".to_owned()
        } else {
            format!("missing from {}", folder.clone()?)
        };
        output::note(format_args!("Solving {count} {place}"));
    }
    signals::name_mapped_file(&match &flags.db {
        Some(file) => file.display().to_string(),
        None => format!("a database in {}", folder.unwrap_or_default()),
    });
    let is_bad_file =
        |kind| matches!(kind, ErrorKind::Damaged | ErrorKind::NewerFormat | ErrorKind::Read);
    let keep_or_fail = |opened: Result<Database, Error>| match opened {
        Err(error) if rule_sets.len() == 1 || !is_bad_file(error.kind()) => Err(error),
        opened => Ok(opened),
    };
    catalog.open_each(rule_sets).map(keep_or_fail).collect()
}

fn proof_status(variant: &VariantReport) -> String {
    match variant.finding {
        Finding::Proved { .. } => styled(GOOD, "proved"),
        Finding::Wrong { .. } => styled(BAD, "WRONG ENTRIES"),
        Finding::Unreadable {} => styled(BAD, "DAMAGED"),
    }
}

fn steele_result(variant: &VariantReport) -> Option<String> {
    steele::published(variant.rules()).map(|value| wording::value(value, Colour::Black))
}

fn print(variants: &[VariantReport], started: Instant) -> Fallible {
    let summary = all_proved(variants, started);
    match variants {
        [variant] => print_one(variant, summary),
        _ => print_table(variants, summary.unwrap_or_default()),
    }
}

/// A sentence that counts the proved entries. `None` if any proof failed.
fn all_proved(variants: &[VariantReport], started: Instant) -> Option<String> {
    let mut total = 0;
    for variant in variants {
        let Finding::Proved { entries, .. } = variant.finding else { return None };
        total += entries;
    }
    let seconds = started.elapsed().as_secs_f64();
    Some(format!("All {} entries are proved ({seconds:.1} s).", text::number(total)))
}

fn print_one(variant: &VariantReport, summary: Option<String>) -> Fallible {
    let mut lines = vec![text::rules_line(variant.rules())];
    if let Some(value) = variant.start {
        lines
            .push(format!("Value: {}", wording::verdict(&Position::start(variant.rules()), value)));
    }
    if let Some(result) = steele_result(variant) {
        lines.push(format!("Steele: {result}"));
    }
    lines.push(summary.unwrap_or_else(|| format!("Proof: {}", proof_status(variant))));
    output::line(lines.join("\n"))
}

fn print_table(variants: &[VariantReport], summary: String) -> Fallible {
    let row = |variant: &VariantReport| {
        let barred = if variant.rules().no_centre() { ", no centre" } else { "" };
        vec![
            variant.rules().goals().map(|goals| goals.to_string()).unwrap_or_default(),
            format!("{}{barred}", variant.rules().drops().unwrap_or_default()),
            variant.start.map_or("?".to_owned(), |value| wording::value(value, Colour::Black)),
            steele_result(variant).unwrap_or_default(),
            proof_status(variant),
        ]
    };
    let table = text::table(
        &["Goals", "Drops", "Ours", "Steele (1998)", "Proof"],
        variants.iter().map(row),
    );
    let are_steeles = variants.iter().map(|variant| *variant.rules()).eq(steele::variants());
    if !are_steeles || variants.iter().any(|variant| variant.error.is_some()) {
        return output::paragraphs([table, summary]);
    }
    let summary = format!("{summary} Every result agrees with Steele's.");
    let starts: Vec<_> =
        variants.iter().filter_map(|variant| Some((*variant.rules(), variant.start?))).collect();
    let sentences = wording::conclusion(&starts).map(|text| styled(BOLD, text::wrap(&text, "")));
    output::paragraphs([table, summary, sentences.join("\n")])
}
