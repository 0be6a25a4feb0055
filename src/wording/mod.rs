//! Values, rules and findings in words. The wording may change from release to release.

mod findings;
mod grade;
mod rules;

pub use findings::{conclusion, cost, ending, perfect_match, turning_point};
pub(crate) use findings::{failed_proof, proved};
pub use grade::{grade, mistake};
pub(crate) use rules::{aim, turns};
pub use rules::{choosers, description, flags, title};

use crate::analysis::RatedMove;
use crate::game::{Colour, Position, Shape, Value};

/// `1 ply`, `13 plies`.
fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `a`, `a and b`, `a, b and c`.
fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

/// A value with its winner named: `Black wins in 13 plies`, `Red has won` or `draw`.
pub fn value(value: Value, to_move: Colour) -> String {
    result(value.winner(to_move), value.plies().map(u64::from), value.points().map(u64::from))
}

/// A move's value, with how testing it is if it draws: `draw; 20 of 24 replies lose`.
pub fn rated_move(rated: &RatedMove) -> String {
    let value = value(rated.value, !rated.position.to_move());
    let replies = rated.replies.map(|counts| replies(counts.losing.into(), counts.all.into()));
    value + &replies.unwrap_or_default()
}

/// What follows the word `draw` in [`rated_move`].
pub(crate) fn replies(losing: u64, all: u64) -> String {
    match losing {
        0 => "; no reply loses".to_owned(),
        1 => format!("; 1 of {all} replies loses"),
        _ => format!("; {losing} of {all} replies lose"),
    }
}

/// A [`value`], from the fields of a value in JSON.
pub(crate) fn result(winner: Option<Colour>, plies: Option<u64>, points: Option<u64>) -> String {
    let points = points.map_or(String::new(), |n| format!(" {}", counted(n, "point", "points")));
    match winner.zip(plies) {
        None => "draw".to_owned(),
        Some((winner, 0)) => format!("{winner} has won{points}"),
        Some((winner, plies)) => {
            format!("{winner} wins{points} in {}", counted(plies, "ply", "plies"))
        }
    }
}

/// A position's value in full: `Black wins in 13 plies (7 Black turns)`.
pub fn verdict(position: &Position, value: Value) -> String {
    let mover = position.to_move();
    let short = self::value(value, mover);
    match value.winner(mover).zip(value.plies()) {
        None => "Draw: neither side can force a win".to_owned(),
        Some((winner, 0)) => match position.winning_shape() {
            Some(goal) => format!("{short} with a {}", goal.title()),
            None if position.winning_cells().is_empty() => {
                format!("{short}: {mover} has no legal move")
            }
            None => format!("{short}: {} has enclosed its stone in a corner", !winner),
        },
        Some((winner, 1)) if winner != mover => {
            format!("{short}: {mover} must complete {winner}'s goal")
        }
        Some((winner, plies)) => {
            let turns = if winner == mover { plies.div_ceil(2) } else { plies / 2 };
            format!("{short} ({turns} {winner} {})", if turns == 1 { "turn" } else { "turns" })
        }
    }
}

/// The [`verdict`] to show beside a board. The board shows a drawn goal, so this does not spell
/// out its drawing.
pub(crate) fn caption(position: &Position, value: Value) -> String {
    if let Some(Shape::Drawn(_)) = position.winning_shape() {
        return format!("{} with a drawn shape", self::value(value, position.to_move()));
    }
    verdict(position, value)
}

/// Says who chooses the cell of the next drop. `None` if the side to move does, or the game is over.
pub fn chooser(position: &Position) -> Option<String> {
    let chooser = position.chooser();
    let mover = position.to_move();
    (chooser != mover && position.result().is_none())
        .then(|| format!("{chooser} chooses where {mover}'s stone goes"))
}
