//! The results of Steele's variants, summed up in plain words.

use super::list;
use crate::game::{Colour, Goals, Rules, Value};

/// A sentence each for Standard and Advanced Teeko, from each variant with the value of its start.
pub fn conclusion(variants: &[(Rules, Value)]) -> [String; 2] {
    let starts = |goals, barred| -> Vec<Value> {
        let family = variants
            .iter()
            .filter(|(rules, _)| rules.goals() == Some(goals) && rules.no_centre() == barred);
        family.map(|&(_, start)| start).collect()
    };
    let sentence = |(name, goals)| {
        let barred = starts(goals, true);
        let with_centre_barred = match barred.iter().filter(|&&start| start == Value::DRAW).count()
        {
            _ if barred.is_empty() => String::new(),
            draws if draws == barred.len() => {
                format!("; those {} are draws when the centre is barred", spelled(draws))
            }
            draws => format!("; {} of those are draws when the centre is barred", spelled(draws)),
        };
        format!("{name} Teeko is {}{with_centre_barred}.", outcomes(&starts(goals, false)))
    };
    [("Standard", Goals::STANDARD), ("Advanced", Goals::ADVANCED)].map(sentence)
}

/// `a draw under six drop variants and a Black win under two (13 and 25 plies)`.
fn outcomes(starts: &[Value]) -> String {
    let mut parts = Vec::new();
    for winner in [None, Some(Colour::Black), Some(Colour::Red)] {
        let these: Vec<_> =
            starts.iter().filter(|start| start.winner(Colour::Black) == winner).collect();
        let all = if these.len() == starts.len() { "all " } else { "" };
        let count = format!(
            "{all}{}{}",
            spelled(these.len()),
            if parts.is_empty() { " drop variants" } else { "" }
        );
        let plies: Vec<_> =
            these.iter().filter_map(|start| Some(start.plies()?.to_string())).collect();
        parts.extend((!these.is_empty()).then(|| match winner {
            None => format!("a draw under {count}"),
            Some(winner) => {
                format!("a {winner} win under {count} ({} plies)", list(&plies, "and"))
            }
        }));
    }
    list(&parts, "and")
}

fn spelled(count: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}
