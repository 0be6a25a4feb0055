//! What a review, a count or a proof found.

use std::path::Path;

use super::{counted, value, verdict};
use crate::analysis::{Mark, MatchResult, Review, ReviewedPly};
use crate::database::Database;
use crate::error::Dialect;
use crate::game::{Colour, Record, Value};
use crate::proof::{Fault, Proof};

/// A sentence on how a game stands after its last move.
pub fn ending(game: &Record) -> String {
    let (last, length) = (game.position(), counted(game.moves().len() as u64, "ply", "plies"));
    match last.result() {
        Some(value) => format!("{} after {length}.", verdict(&last, value)),
        None => format!("Nobody has won after {length}."),
    }
}

/// A sentence on the last move that changed the outcome.
pub fn turning_point(review: &Review) -> String {
    let Some(number) = review.turning_point() else {
        return "No move changed the outcome.".to_owned();
    };
    let ply = &review.plies[number - 1];
    let (played, best) = (ply.played.choice, ply.best.choice);
    let winner = |value: Value| value.winner(ply.position.to_move());
    let [before, after] = [ply.best.value, ply.played.value]
        .map(|value| winner(value).map_or("draw".to_owned(), |side| format!("{side} win")));
    format!(
        "Turning point: ply {number}, {}'s {played}, made a {before} a {after}; {best} was better.",
        ply.position.chooser()
    )
}

/// What a move did that the best would not have: `loses sooner`. `None` for a best move.
pub fn cost(ply: &ReviewedPly) -> Option<String> {
    let (best, played) = (ply.best.value, ply.played.value);
    let outcome = |value: Value| match value.winner(ply.position.to_move()) {
        None => "draw",
        Some(winner) if winner == ply.position.chooser() => "win",
        Some(_) => "loss",
    };
    Some(match (ply.mark, outcome(best), played.points() == best.points()) {
        (Mark::Best, ..) => return None,
        (Mark::Blunder, before, _) => format!("turns a {before} into a {}", outcome(played)),
        (_, "win", true) => "takes longer".to_owned(),
        (_, "win", false) => "scores fewer points".to_owned(),
        (_, _, true) => "loses sooner".to_owned(),
        (_, _, false) => "gives away more points".to_owned(),
    })
}

/// A sentence on the proved value of the start, which is Steele's too if he gives one.
pub(in crate::api) fn proved(start: Value, is_steeles: bool) -> String {
    let result = if start == Value::DRAW {
        "the game is a draw".to_owned()
    } else {
        value(start, Colour::Black)
    };
    format!("With perfect play {result}{}.", if is_steeles { ", as Steele found" } else { "" })
}

/// A sentence on how a match to `target` points ends between perfect players.
pub fn perfect_match(target: u32, result: Option<MatchResult>) -> String {
    let ending = match result {
        None => "no game is won, so nobody scores and the match never ends".to_owned(),
        Some(MatchResult { games, first_player: first, second_player: second }) => {
            let winner = if first > second { "first" } else { "second" };
            let (high, low) = (first.max(second), first.min(second));
            format!(
                "whoever moves {winner} in the first game wins {high}–{low}, after {games} games"
            )
        }
    };
    format!("In a match to {target} with perfect play and the first move alternating, {ending}.")
}

/// The cause and the mend, and then a line for each wrong entry that is listed.
pub(in crate::api) fn failed_proof(
    database: &Database,
    proof: &Proof,
    dialect: &dyn Dialect,
) -> String {
    let name = database
        .path()
        .map(Path::display)
        .map_or(database.rules().to_string(), |path| path.to_string());
    let count = counted(proof.wrong, "entry disagrees with its", "entries disagree with their");
    let mend = (dialect.solve(database.rules(), database.path()))
        .map_or("Solve it again".to_owned(), |solve| format!("Rebuild it with {solve}"));
    let faults: String = proof.faults.iter().map(|wrong| format!("\n  {}", fault(wrong))).collect();
    format!("the proof of {name} failed: {count} children or the rules. {mend}{faults}")
}

fn fault(fault: &Fault) -> String {
    let to_move = fault.position.map_or(Colour::Black, |position| position.to_move());
    let [stored, derived] = [fault.stored, fault.derived]
        .map(|held| held.map_or("no value".to_owned(), |held| value(held, to_move)));
    let place =
        fault.position.map_or(format!("slot {} (no legal position)", fault.slot), |position| {
            position.to_string()
        });
    format!("{place}  stored: {stored}; derived: {derived}")
}
