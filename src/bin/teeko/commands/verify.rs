//! `teeko verify`.

use std::time::Instant;

use teeko::api::{self, Finding, ProofReport, VariantReport, wording};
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

type Opened = Vec<(Rules, Result<Database, Error>)>;

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let started = Instant::now();
    let databases = match flags.names_rules().then(|| Selection::new(flags)).transpose()? {
        None => open_stored(flags, api::steele_variants())?,
        Some(selection) if selection.file.is_some() || selection.rules.is_large() => {
            vec![(selection.rules, Ok(selection.open()?))]
        }
        Some(selection) => {
            let opened = open_stored(flags, vec![selection.rules])?.into_iter();
            opened.map(|(rules, database)| Ok((rules, Ok(database?)))).collect::<Fallible<_>>()?
        }
    };

    let bar = Bar::named("Proving");
    let mut verifier = Verifier::new().on_progress(bar.listener());
    let mut variants = Vec::new();
    for (rules, database) in &databases {
        bar.rename(rules);
        variants.push(VariantReport::prove(&mut verifier, rules, database, &CommandLine));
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

/// The proof is of what is stored. The missing are solved together, so that they share their work.
fn open_stored(flags: &GlobalFlags, rule_sets: Vec<Rules>) -> Fallible<Opened> {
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
    match &rule_sets[..] {
        [only] => signals::name_mapped_file(&store.path(only).display()),
        _ => signals::name_mapped_file(&format_args!("a database in {}", store.folder().display())),
    }
    Ok(rule_sets.into_iter().map(|rules| (rules, store.open(&rules))).collect())
}

fn proof_cell(variant: &VariantReport) -> String {
    match variant.finding {
        Finding::Proved { .. } => styled(GOOD, "proved"),
        Finding::Wrong(_) => styled(BAD, "WRONG ENTRIES"),
        _ => styled(BAD, "DAMAGED"),
    }
}

fn steele_cell(variant: &VariantReport) -> Option<String> {
    variant.steele.map(|value| wording::value(value, Colour::Black))
}

fn print(variants: &[VariantReport], started: Instant) -> Fallible {
    let entries = |variant: &VariantReport| {
        if let Finding::Proved { entries, .. } = variant.finding { Some(entries) } else { None }
    };
    let proved =
        variants.iter().map(entries).sum::<Option<u64>>().map_or(String::new(), |entries| {
            format!(
                "All {} entries are proved ({:.1} s).",
                numbers::number(entries),
                started.elapsed().as_secs_f64()
            )
        });
    if let [one] = variants {
        let start = Position::start(&one.rules);
        let lines = [
            Some(text::rules_line(&one.rules)),
            one.start().map(|value| format!("Value: {}", wording::verdict(&start, value))),
            steele_cell(one).map(|result| format!("Steele: {result}")),
            Some(if proved.is_empty() { format!("Proof: {}", proof_cell(one)) } else { proved }),
        ];
        return output::line(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"));
    }
    let row = |variant: &VariantReport| {
        let barred = if variant.rules.no_centre() { ", no centre" } else { "" };
        vec![
            variant.rules.goals().map(|goals| goals.to_string()).unwrap_or_default(),
            format!("{}{barred}", variant.rules.drops().unwrap_or_default()),
            variant.start().map_or("?".to_owned(), |value| wording::value(value, Colour::Black)),
            steele_cell(variant).unwrap_or_default(),
            proof_cell(variant),
        ]
    };
    let table = layout::table(
        &["Goals", "Drops", "Ours", "Steele (1998)", "Proof"],
        variants.iter().map(row),
    );
    let sound = variants.iter().all(|variant| variant.complaint.is_none());
    let agreed =
        if sound { format!("{proved} Every result agrees with Steele's.") } else { proved };
    let starts: Vec<_> =
        variants.iter().filter_map(|variant| Some((variant.rules, variant.start()?))).collect();
    let sentences = wording::conclusion(&starts).map(|text| styled(BOLD, layout::wrap(&text, "")));
    output::paragraphs([table, agreed, if sound { sentences.join("\n") } else { String::new() }])
}
