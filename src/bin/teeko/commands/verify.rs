//! `teeko verify`.

use std::time::Instant;

use serde_json::{Value as Json, json};
use teeko::{Colour, Database, Error, Fault, Position, Proof, Rules, Value, Verifier};

use super::conclusion::conclusion;
use crate::context::{self, Context};
use crate::failure::{Failure, Fallible};
use crate::json::{self, Text, ValueFields};
use crate::output::{self, BAD, GOOD, styled};
use crate::progress::Bar;
use crate::steele::{self, Published};
use crate::wording;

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

/// What became of one rule set.
struct Variant {
    rules: Rules,
    published: Option<Published>,
    finding: Finding,
}

enum Finding {
    Proved { entries: u64, start: Value },
    Wrong { proof: Proof, file: String },
    Unreadable(String),
}

pub fn run(context: &Context, args: &Args) -> Fallible {
    let started = Instant::now();
    let published = steele::table();
    let databases = if context.names_rules() {
        let selection = context.select()?;
        vec![(
            selection.rules,
            Ok(selection.file.map_or_else(|| context.open_stored(&selection.rules), Ok)?),
        )]
    } else {
        open_family(context, published.iter().map(|row| row.rules).collect())?
    };

    let bar = Bar::new();
    let mut verifier = Verifier::new().on_progress(bar.listener());
    let mut variants = Vec::new();
    for (rules, database) in &databases {
        bar.name(rules);
        let finding = match database {
            Ok(database) => prove(&mut verifier, database)
                .unwrap_or_else(|error| Finding::Unreadable(error.to_string())),
            Err(error) => Finding::Unreadable(error.to_string()),
        };
        let published = published.iter().find(|row| row.rules == *rules).copied();
        variants.push(Variant { rules: *rules, published, finding });
    }
    drop(bar);

    let complaints: Vec<_> = variants.iter().filter_map(Variant::complaint).collect();
    let printed = match args.json {
        true => output::json(&json!({
            "ok": complaints.is_empty(),
            "variants": variants.iter().map(Variant::json).collect::<Vec<_>>(),
        })),
        false => print(&variants, started),
    };
    // A closed pipe must not hide a failed proof.
    if complaints.is_empty() { printed } else { Err(Failure::Failed(complaints.join("\n"))) }
}

/// Opens every rule set's database, solving the missing ones together so that they share their work.
fn open_family(
    context: &Context,
    family: Vec<Rules>,
) -> Fallible<Vec<(Rules, Result<Database, Error>)>> {
    let store = context.store()?;
    let missing: Vec<_> =
        family.iter().copied().filter(|rules| !store.path(rules).exists()).collect();
    if !missing.is_empty() {
        let count = wording::counted(missing.len() as u64, "database", "databases");
        output::note(format_args!("Solving {count} into {}", store.folder().display()));
        let bar = Bar::new();
        bar.name("Solving");
        context::solver().on_progress(bar.listener()).solve_into(&store, &missing)?;
    }
    Ok(family.into_iter().map(|rules| (rules, store.open(&rules))).collect())
}

fn prove<'a>(verifier: &mut Verifier<'a>, database: &'a Database) -> Result<Finding, Error> {
    let proof = verifier.verify(database)?;
    if proof.holds() {
        return Ok(Finding::Proved {
            entries: proof.entries,
            start: database.value(&Position::start(database.rules()))?,
        });
    }
    Ok(Finding::Wrong {
        proof,
        file: database.path().map(|path| path.display().to_string()).unwrap_or_default(),
    })
}

impl Variant {
    fn start(&self) -> Option<Value> {
        if let Finding::Proved { start, .. } = self.finding { Some(start) } else { None }
    }

    fn complaint(&self) -> Option<String> {
        match &self.finding {
            Finding::Proved { start, .. } => {
                (self.published.filter(|published| !published.agrees_with(*start)))
                    .map(|_| format!("the proved value of {} differs from Steele's", self.rules))
            }
            Finding::Unreadable(error) => Some(error.clone()),
            Finding::Wrong { proof, file } => {
                let count = wording::counted(
                    proof.wrong,
                    "entry disagrees with its",
                    "entries disagree with their",
                );
                let faults: String =
                    proof.faults.iter().map(|fault| format!("\n  {}", describe(fault))).collect();
                let rebuild = format!("teeko solve --db \"{file}\"");
                Some(format!(
                    "the proof of {file} failed: {count} children or the rules. Rebuild it with `{rebuild}`{faults}"
                ))
            }
        }
    }

    fn json(&self) -> Json {
        let start = Position::start(&self.rules);
        let fault = |fault: &Fault| {
            let value = |value: Option<Value>| {
                value.map(|value| ValueFields::new(&fault.position.unwrap_or(start), value))
            };
            json!({"slot": fault.slot, "position": fault.position.map(Text), "stored": value(fault.stored), "derived": value(fault.derived)})
        };
        let finding = match &self.finding {
            Finding::Proved { entries, start: value } => {
                json::merged([json!(ValueFields::new(&start, *value)), json!({"entries": entries})])
            }
            Finding::Wrong { proof, .. } => {
                json!({"wrong": proof.wrong, "faults": proof.faults.iter().map(fault).collect::<Vec<_>>()})
            }
            Finding::Unreadable(_) => json!({}),
        };
        let complaint = self.complaint();
        let verdict = json!({"steele": self.published.map(|row| row.json()), "ok": complaint.is_none(), "error": complaint});
        json::merged([
            json::rule_fields(&self.rules),
            json!({"winner": null, "plies": null}),
            finding,
            verdict,
        ])
    }

    fn proof_cell(&self) -> String {
        match &self.finding {
            Finding::Proved { .. } => styled(GOOD, "proved"),
            Finding::Wrong { .. } => styled(BAD, "WRONG ENTRIES"),
            Finding::Unreadable(_) => styled(BAD, "DAMAGED"),
        }
    }

    fn published_cell(&self) -> Option<String> {
        let win = |(winner, plies)| format!("{winner} wins in {plies} plies");
        self.published.map(|published| published.win.map_or("draw".to_owned(), win))
    }
}

fn describe(fault: &Fault) -> String {
    let to_move = fault.position.map_or(Colour::Black, |position| position.to_move());
    let value = |value: Option<Value>| {
        value.map_or("no value".to_owned(), |value| wording::value(value, to_move))
    };
    let place =
        fault.position.map_or(format!("slot {} (no legal position)", fault.slot), |position| {
            position.to_string()
        });
    format!("{place}  stored: {}; derived: {}", value(fault.stored), value(fault.derived))
}

fn print(variants: &[Variant], started: Instant) -> Fallible {
    let entries = |variant: &Variant| {
        if let Finding::Proved { entries, .. } = variant.finding { Some(entries) } else { None }
    };
    let proved =
        variants.iter().map(entries).sum::<Option<u64>>().map_or(String::new(), |entries| {
            format!(
                "All {} entries are proved ({:.1} s).",
                wording::number(entries),
                started.elapsed().as_secs_f64()
            )
        });
    if let [one] = variants {
        let start = Position::start(&one.rules);
        let lines = [
            Some(wording::rules_line(&one.rules)),
            one.start().map(|value| format!("Value: {}", wording::verdict(&start, value))),
            one.published_cell().map(|result| format!("Steele: {result}")),
            Some(if proved.is_empty() { format!("Proof: {}", one.proof_cell()) } else { proved }),
        ];
        return output::line(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"));
    }
    let row = |variant: &Variant| {
        let barred = if variant.rules.no_centre() { ", no centre" } else { "" };
        vec![
            variant.rules.goals().map(|goals| goals.to_string()).unwrap_or_default(),
            format!("{}{barred}", variant.rules.drops().unwrap_or_default()),
            variant.start().map_or("?".to_owned(), |value| wording::value(value, Colour::Black)),
            variant.published_cell().unwrap_or_default(),
            variant.proof_cell(),
        ]
    };
    let table = output::table(
        &["Goals", "Drops", "Ours", "Steele (1998)", "Proof"],
        variants.iter().map(row),
    );
    let sound = variants.iter().all(|variant| variant.complaint().is_none());
    let agreed =
        if sound { format!("{proved} Every result agrees with Steele's.") } else { proved };
    let starts: Vec<_> =
        variants.iter().filter_map(|variant| Some((variant.rules, variant.start()?))).collect();
    output::paragraphs([table, agreed, if sound { conclusion(&starts) } else { String::new() }])
}
