//! Guy Steele's published results, which are only compared with the values that the solver finds.

use serde::Serialize;

use super::fields::{RuleFields, ValueFields};
use super::wording;
use crate::game::{Colour, Position, Rules, Value};

/// Steele's 16 variants, and then his two wins again with the centre barred.
pub fn steele_variants() -> Vec<Rules> {
    table().map(|(rules, _)| rules).collect()
}

/// The value that Steele gives for the start, if he gives one.
pub(super) fn published(rules: &Rules) -> Option<Value> {
    table().find(|(listed, _)| listed == rules).map(|(_, value)| value)
}

/// Each rule set in `data/steele.tsv`, with the value of its start for Black.
pub(super) fn table() -> impl Iterator<Item = (Rules, Value)> {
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

/// Who wins from the start, and how soon. Both are null in a draw.
#[derive(Debug, Default, Serialize)]
pub(super) struct StartFields {
    winner: Option<&'static str>,
    plies: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<String>,
}

impl From<Value> for StartFields {
    fn from(start: Value) -> StartFields {
        let winner = start.winner(Colour::Black).map(Colour::name);
        StartFields { winner, plies: start.plies(), words: None }
    }
}

/// The solved value of one of Steele's variants, beside the value that he published.
#[derive(Debug, Serialize)]
pub(super) struct Comparison {
    #[serde(flatten)]
    rules: RuleFields,
    #[serde(flatten)]
    ours: ValueFields,
    steele: StartFields,
    agrees: bool,
}

impl Comparison {
    pub(super) fn new(rules: &Rules, ours: Value, steeles: Value, with_words: bool) -> Comparison {
        let mut comparison = Comparison {
            rules: RuleFields::new(rules),
            ours: ValueFields::new(&Position::start(rules), ours),
            steele: steeles.into(),
            agrees: ours == steeles,
        };
        if with_words {
            comparison.ours.with_words = true;
            comparison.steele.words = Some(wording::value(steeles, Colour::Black));
        }
        comparison
    }
}
