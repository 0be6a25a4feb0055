//! The rows of the table of reachable positions, and the page's section made from them.

use teeko::analysis::ReachableSearch;
use teeko::game::Movement;
use teeko::{Error, Rules};

pub const HEADING: &str = "rules\tpositions\tclasses";

pub fn rule_sets() -> Result<Vec<Rules>, Error> {
    Ok(vec![
        Rules::STANDARD,
        Rules::ADVANCED,
        Rules::builder().movement(Movement::Orthogonal).build()?,
        Rules::builder().movement(Movement::Knight).build()?,
        Rules::builder().board(4).build()?,
        Rules::builder().board(6).build()?,
        Rules::DAO,
        Rules::NEUTREEKO,
    ])
}

pub fn row(rules: &Rules) -> Result<String, Error> {
    let reachable = ReachableSearch::new(rules)?.count()?;
    Ok(format!("{rules}\t{}\t{}", reachable.positions, reachable.classes))
}

fn with_commas(digits: &str) -> String {
    match digits.len() {
        ..=3 => digits.to_owned(),
        len => format!("{},{}", with_commas(&digits[..len - 3]), &digits[len - 3..]),
    }
}

/// `None` if the table is not as expected.
pub fn section(table: &str) -> Option<String> {
    let mut section = "\n## Reachable positions\n\n".to_owned();
    section += "| Rules | Positions | Classes |\n|---|--:|--:|\n";
    for row in table.lines().skip(1) {
        let [name, positions, classes] = row.split('\t').collect::<Vec<_>>().try_into().ok()?;
        section +=
            &format!("| `{name}` | {} | {} |\n", with_commas(positions), with_commas(classes));
    }
    Some(section)
}
