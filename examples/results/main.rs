//! Regenerates `data/results.tsv`, `data/reachable.tsv` and the tables of `docs/results.md`.
//!
//! Each rule set is solved and proved first. The rows for boards above 5×5 are kept as they are,
//! unless `--large` is given. Large solutions are stored in the folder of databases, so that each
//! is solved only once.

mod reachable;
mod table;

use std::error::Error;
use std::fs;
use std::path::Path;

use teeko::database::Store;
use teeko::proof::Verifier;
use teeko::{Rules, Solver};

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let results = regenerate(
        &root.join("data/results.tsv"),
        table::HEADING,
        table::rule_sets()?,
        proved_row,
    )?;
    let counts = regenerate(
        &root.join("data/reachable.tsv"),
        reachable::HEADING,
        reachable::rule_sets()?,
        |rules| Ok(reachable::row(rules)?),
    )?;
    let page_path = root.join("docs/results.md");
    let page = table::page(&fs::read_to_string(&page_path)?, &results).ok_or(
        "docs/results.md lacks its marker line, or a row of data/results.tsv is malformed",
    )?;
    let section = reachable::section(&counts).ok_or("a row of data/reachable.tsv is malformed")?;
    Ok(fs::write(page_path, page + &section)?)
}

/// Writes a table with a row for each rule set, and returns its text.
fn regenerate(
    path: &Path,
    heading: &str,
    rule_sets: Vec<Rules>,
    make_row: fn(&Rules) -> Fallible<String>,
) -> Fallible<String> {
    let large = std::env::args().any(|argument| argument == "--large");
    let old = fs::read_to_string(path).unwrap_or_default();
    let mut new = format!("{heading}\n");
    for rules in rule_sets {
        new += &match old.lines().find(|row| row.starts_with(&format!("{rules}\t"))) {
            Some(row) if rules.is_large() && !large => row.to_owned(),
            _ => make_row(&rules)?,
        };
        new += "\n";
    }
    fs::write(path, &new)?;
    Ok(new)
}

fn proved_row(rules: &Rules) -> Fallible<String> {
    let database = if rules.is_large() {
        Solver::new().open_or_solve(&Store::from_env()?, rules)?
    } else {
        Solver::new().solve(rules)?
    };
    if !Verifier::new().verify(&database)?.holds() {
        return Err(format!("the proof of {rules} failed").into());
    }
    println!("proved {rules}");
    Ok(table::row(&database)?)
}
