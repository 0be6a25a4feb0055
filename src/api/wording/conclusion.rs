//! The results of Steele's variants, summed up in plain words.

use super::list;
use crate::game::{Colour, Goals, Rules, Value, spelled};

/// One sentence for Standard Teeko and one for Advanced. `variants` pairs each rule set with the
/// value of its start.
pub fn conclusion(variants: &[(Rules, Value)]) -> [String; 2] {
    [
        sentence("Standard", Goals::STANDARD, variants),
        sentence("Advanced", Goals::ADVANCED, variants),
    ]
}

fn sentence(name: &str, goals: Goals, variants: &[(Rules, Value)]) -> String {
    let starts = |no_centre: bool| -> Vec<Value> {
        let matching = variants
            .iter()
            .filter(|(rules, _)| rules.goals() == Some(goals) && rules.no_centre() == no_centre);
        matching.map(|&(_, start)| start).collect()
    };
    let summary = format!("{name} Teeko is {}", outcomes(&starts(false)));
    let barred = starts(true);
    if barred.is_empty() {
        return format!("{summary}.");
    }
    let draws = barred.iter().filter(|&&start| start == Value::DRAW).count();
    let which = if draws == barred.len() {
        format!("those {}", spelled(draws))
    } else {
        format!("{} of those", spelled(draws))
    };
    format!("{summary}; {which} are draws when the centre is barred.")
}

/// `a draw under six drop variants and a Black win under two (13 and 25 plies)`.
fn outcomes(starts: &[Value]) -> String {
    let mut parts = Vec::new();
    for winner in [None, Some(Colour::Black), Some(Colour::Red)] {
        let matching: Vec<_> =
            starts.iter().filter(|start| start.winner(Colour::Black) == winner).collect();
        if matching.is_empty() {
            continue;
        }
        let all = if matching.len() == starts.len() { "all " } else { "" };
        let noun = if parts.is_empty() { " drop variants" } else { "" };
        let count = format!("{all}{}{noun}", spelled(matching.len()));
        let plies: Vec<_> =
            matching.iter().filter_map(|start| Some(start.plies()?.to_string())).collect();
        parts.push(match winner {
            None => format!("a draw under {count}"),
            Some(winner) => format!("a {winner} win under {count} ({} plies)", list(&plies, "and")),
        });
    }
    list(&parts, "and")
}
