//! Regenerates `data/results.tsv` and the tables of `docs/results.md`.
//!
//! Each rule set is solved and proved first. The rows for boards above 5×5 are kept as they are,
//! unless `--large` is given. Large solutions are stored in the folder of databases, so that each
//! is solved only once.

mod table;

use std::error::Error;
use std::fs;
use std::path::Path;

use teeko::Solver;
use teeko::database::Store;
use teeko::proof::Verifier;

fn main() -> Result<(), Box<dyn Error>> {
    let large = std::env::args().any(|argument| argument == "--large");
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let table_path = root.join("data/results.tsv");
    let page_path = root.join("docs/results.md");
    let old = fs::read_to_string(&table_path).unwrap_or_default();
    let mut new = format!("{}\n", table::HEADING);
    for rules in table::rule_sets()? {
        let old_row = old.lines().find(|row| row.starts_with(&format!("{rules}\t")));
        if rules.is_large()
            && !large
            && let Some(row) = old_row
        {
            new += &format!("{row}\n");
            continue;
        }
        let database = if rules.is_large() {
            Solver::new().open_or_solve(&Store::from_env()?, &rules)?
        } else {
            Solver::new().solve(&rules)?
        };
        if !Verifier::new().verify(&database)?.holds() {
            return Err(format!("the proof of {rules} failed").into());
        }
        println!("proved {rules}");
        new += &format!("{}\n", table::row(&database)?);
    }
    let page = table::page(&fs::read_to_string(&page_path)?, &new)
        .ok_or("docs/results.md lacks its marker line, or a row of the table is malformed")?;
    fs::write(table_path, new)?;
    Ok(fs::write(page_path, page)?)
}
