//! Guy Steele's published results, which are only compared with the values that the solver finds.

use crate::game::{Rules, Value};

/// Steele's 16 variants, and then his two wins again with the centre barred.
pub fn variants() -> Vec<Rules> {
    table().map(|(rules, _)| rules).collect()
}

/// The value that Steele gives for the start, if he gives one.
pub fn published(rules: &Rules) -> Option<Value> {
    table().find(|(listed, _)| listed == rules).map(|(_, value)| value)
}

/// Each rule set in `data/steele.tsv`, with the value of its start for Black.
pub(crate) fn table() -> impl Iterator<Item = (Rules, Value)> {
    let row = |line: &str| {
        let [goals, drops, no_centre, winner, plies] =
            line.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let builder = Rules::builder().goals(goals.parse().ok()?).drops(drops.parse().ok()?);
        let value = match winner {
            "black" => Value::win(plies.parse().ok()?, None),
            "red" => Value::loss(plies.parse().ok()?, None),
            _ => Value::DRAW,
        };
        Some((builder.no_centre(no_centre.parse().ok()?).build().ok()?, value))
    };
    include_str!("../../data/steele.tsv").lines().skip(1).filter_map(row)
}
