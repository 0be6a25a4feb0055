//! Sentences on the results of a review, a perfect match, a proof, or all of Steele's variants.

use super::{counted, list, value, verdict};
use crate::analysis::{Mark, MatchResult, Review, ReviewedPly};
use crate::database::{Database, rebuild};
use crate::error::{Dialect, Error, ErrorKind};
use crate::game::{Colour, Goals, Rules, Value};
use crate::names::spelled;
use crate::proof::{Fault, Proof};

/// A sentence on how a game stands after its last move, and one on any threefold repetition.
pub fn ending(review: &Review) -> String {
    let last = review.game.position();
    let length = counted(review.plies.len() as u64, "ply", "plies");
    let ending = match last.result() {
        Some(value) => format!("{} after {length}.", verdict(&last, value)),
        None => format!("Nobody has won after {length}."),
    };
    let Some(ply) = review.repetition_ply else { return ending };
    format!(
        "{ending} At ply {ply} a position came up for the third time, so a draw could be claimed."
    )
}

/// A sentence on the last move that changed the outcome.
pub fn turning_point(review: &Review) -> String {
    let Some(number) = review.turning_point else {
        return "No move changed the outcome.".to_owned();
    };
    let ply = &review.plies[number - 1];
    let outcome = |value: Value| match value.winner(ply.position.to_move()) {
        Some(winner) => format!("{winner} win"),
        None => "draw".to_owned(),
    };
    format!(
        "Turning point: ply {number}, {}'s {}, made a {} a {}; {} was better.",
        ply.position.chooser(),
        ply.played.choice,
        outcome(ply.best.value),
        outcome(ply.played.value),
        ply.best.choice
    )
}

/// How a move is worse than the best move, such as `loses sooner`. `None` for a best move.
pub fn cost(ply: &ReviewedPly) -> Option<String> {
    let best = ply.best.value;
    let played = ply.played.value;
    let outcome = |value: Value| match value.winner(ply.position.to_move()) {
        None => "draw",
        Some(winner) if winner == ply.position.chooser() => "win",
        Some(_) => "loss",
    };
    let same_points = played.points() == best.points();
    Some(match (ply.mark, outcome(best), same_points) {
        (Mark::Best, ..) => return None,
        (Mark::Blunder, before, _) => format!("turns a {before} into a {}", outcome(played)),
        (_, "win", true) => "takes longer".to_owned(),
        (_, "win", false) => "scores fewer points".to_owned(),
        (_, _, true) => "loses sooner".to_owned(),
        (_, _, false) => "gives away more points".to_owned(),
    })
}

/// A sentence on the proved value of the start.
pub(crate) fn proved(start: Value, agrees_with_steele: bool) -> String {
    let result = if start == Value::DRAW {
        "the game is a draw".to_owned()
    } else {
        value(start, Colour::Black)
    };
    format!(
        "With perfect play {result}{}.",
        if agrees_with_steele { ", as Steele found" } else { "" }
    )
}

/// A sentence on how a match to `target` points ends between perfect players.
pub fn perfect_match(target: u32, result: Option<MatchResult>) -> String {
    let ending = match result {
        None => "no game is won, so nobody scores and the match never ends".to_owned(),
        Some(MatchResult { games, first_player: first, second_player: second }) => {
            let winner = if first > second { "first" } else { "second" };
            let high = first.max(second);
            let low = first.min(second);
            format!(
                "whoever moves {winner} in the first game wins {high}–{low}, after {games} games"
            )
        }
    };
    format!("In a match to {target} with perfect play and the first move alternating, {ending}.")
}

/// Says that a proof failed and how to rebuild the file, with a line for each of the proof's faults.
pub(crate) fn failed_proof(database: &Database, proof: &Proof, dialect: &dyn Dialect) -> String {
    let name = match database.path() {
        Some(path) => path.display().to_string(),
        None => database.rules().to_string(),
    };
    let count = counted(proof.wrong, "entry disagrees with its", "entries disagree with their");
    let cause = format!("the proof of {name} failed: {count} children or the rules");
    let error =
        rebuild(Error::new(ErrorKind::Damaged, cause, ""), database.rules(), database.path());
    let faults: String = proof.faults.iter().map(|wrong| format!("\n  {}", fault(wrong))).collect();
    error.explain(dialect) + &faults
}

fn fault(fault: &Fault) -> String {
    let to_move = fault.position.map_or(Colour::Black, |position| position.to_move());
    let words = |entry: Option<Value>| entry.map_or("no value".to_owned(), |v| value(v, to_move));
    let place = match fault.position {
        Some(position) => position.to_string(),
        None => format!("slot {} (no legal position)", fault.slot),
    };
    format!("{place}  stored: {}; derived: {}", words(fault.stored), words(fault.derived))
}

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
