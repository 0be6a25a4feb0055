//! `teeko verify`: proves databases, and compares their results with Steele's.

use std::time::Instant;

use teeko::api::{self, Finding, ProofReport, VariantReport, wording};
use teeko::database::Store;
use teeko::game::Colour;
use teeko::proof::Verifier;
use teeko::{Database, Error, Position, Rules};

use crate::failure::{Failure, Fallible};
use crate::flags::{CommandLine, GlobalFlags};
use crate::progress::Bar;
use crate::selection::{self, Selection};
use crate::text::style::{BAD, BOLD, GOOD, styled};
use crate::text::{self, layout, numbers};
use crate::{output, signals};

const EXAMPLES: &str = "\
Examples:
  teeko verify                       Steele's 16 variants, beside his results
  teeko verify --movement knight     One rule set
  teeko verify --db standard.teeko --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Each rule set with its database, or with the reason that the database could not be opened.
type Opened = Vec<(Rules, Result<Database, Error>)>;

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let started = Instant::now();
    let databases = if flags.names_rules() {
        let selection = Selection::new(flags)?;
        vec![(selection.rules, Ok(open_selected(flags, selection)?))]
    } else if flags.no_store {
        open_without_storing(flags, api::steele_variants())?
    } else {
        open_stored(flags, api::steele_variants())?
    };

    let bar = Bar::named("Proving");
    let mut verifier = Verifier::new().on_progress(bar.listener());
    let mut variants = Vec::new();
    for (rules, database) in &databases {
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
    let complaints: Vec<_> = variants.into_iter().filter_map(|variant| variant.complaint).collect();
    if complaints.is_empty() { printed } else { Err(Failure::Failed(complaints.join("\n"))) }
}

fn open_selected(flags: &GlobalFlags, selection: Selection) -> Fallible<Database> {
    // A large board is never solved unasked, so `open` reports its database as missing.
    if flags.no_store || selection.file.is_some() || selection.rules.is_large() {
        return selection.open();
    }
    let store = store_with(flags, &[selection.rules])?;
    signals::name_mapped_file(&store.path(&selection.rules).display());
    Ok(store.open(&selection.rules)?)
}

fn open_stored(flags: &GlobalFlags, rule_sets: Vec<Rules>) -> Fallible<Opened> {
    let store = store_with(flags, &rule_sets)?;
    signals::name_mapped_file(&format_args!("a database in {}", store.folder().display()));
    Ok(rule_sets.into_iter().map(|rules| (rules, store.open(&rules))).collect())
}

/// Opens the databases that are stored, and solves the others into memory.
fn open_without_storing(flags: &GlobalFlags, rule_sets: Vec<Rules>) -> Fallible<Opened> {
    let mut opened = Opened::new();
    let mut missing = rule_sets.clone();
    if let Ok(store) = selection::store(flags) {
        signals::name_mapped_file(&format_args!("a database in {}", store.folder().display()));
        let stored = missing.extract_if(.., |rules| store.path(rules).exists());
        opened.extend(stored.map(|rules| (rules, store.open(&rules))));
    }
    if !missing.is_empty() {
        let count = numbers::counted(missing.len() as u64, "database", "databases");
        output::note(format_args!("Solving {count} into memory"));
        let solved = signals::with_graceful_stop(|| {
            let bar = Bar::named("Solving");
            let solver = selection::solver().on_progress(bar.listener());
            solver.solve_each(&missing).collect::<Result<Vec<_>, Error>>()
        })?;
        opened.extend(solved.into_iter().map(|database| (*database.rules(), Ok(database))));
    }
    opened.sort_by_key(|(rules, _)| rule_sets.iter().position(|listed| listed == rules));
    Ok(opened)
}

/// The folder of databases, once it has a file for each rule set. The proof must read stored files,
/// so the missing ones are solved first, in one call so that they share their move phases.
fn store_with(flags: &GlobalFlags, rule_sets: &[Rules]) -> Fallible<Store> {
    let store = selection::store(flags)?;
    let missing: Vec<_> =
        rule_sets.iter().copied().filter(|rules| !store.path(rules).exists()).collect();
    if !missing.is_empty() {
        let count = numbers::counted(missing.len() as u64, "database", "databases");
        output::note(format_args!("Solving {count} into {}", store.folder().display()));
        signals::with_graceful_stop(|| {
            let bar = Bar::named("Solving");
            selection::solver().on_progress(bar.listener()).solve_into(&store, &missing)
        })?;
    }
    Ok(store)
}

fn proof_status(variant: &VariantReport) -> String {
    match variant.finding {
        Finding::Proved { .. } => styled(GOOD, "proved"),
        Finding::Wrong(_) => styled(BAD, "WRONG ENTRIES"),
        _ => styled(BAD, "DAMAGED"),
    }
}

fn steele_result(variant: &VariantReport) -> Option<String> {
    variant.steele.map(|value| wording::value(value, Colour::Black))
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
    Some(format!("All {} entries are proved ({seconds:.1} s).", numbers::number(total)))
}

fn print_one(variant: &VariantReport, summary: Option<String>) -> Fallible {
    let mut lines = vec![text::rules_line(&variant.rules)];
    if let Some(value) = variant.start() {
        lines.push(format!("Value: {}", wording::verdict(&Position::start(&variant.rules), value)));
    }
    if let Some(result) = steele_result(variant) {
        lines.push(format!("Steele: {result}"));
    }
    lines.push(summary.unwrap_or_else(|| format!("Proof: {}", proof_status(variant))));
    output::line(lines.join("\n"))
}

fn print_table(variants: &[VariantReport], summary: String) -> Fallible {
    let row = |variant: &VariantReport| {
        let barred = if variant.rules.no_centre() { ", no centre" } else { "" };
        vec![
            variant.rules.goals().map(|goals| goals.to_string()).unwrap_or_default(),
            format!("{}{barred}", variant.rules.drops().unwrap_or_default()),
            variant.start().map_or("?".to_owned(), |value| wording::value(value, Colour::Black)),
            steele_result(variant).unwrap_or_default(),
            proof_status(variant),
        ]
    };
    let table = layout::table(
        &["Goals", "Drops", "Ours", "Steele (1998)", "Proof"],
        variants.iter().map(row),
    );
    if variants.iter().any(|variant| variant.complaint.is_some()) {
        return output::paragraphs([table, summary]);
    }
    let summary = format!("{summary} Every result agrees with Steele's.");
    let starts: Vec<_> =
        variants.iter().filter_map(|variant| Some((variant.rules, variant.start()?))).collect();
    let sentences = wording::conclusion(&starts).map(|text| styled(BOLD, layout::wrap(&text, "")));
    output::paragraphs([table, summary, sentences.join("\n")])
}
