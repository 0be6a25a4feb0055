//! Values, rules and findings in words. The wording may change from release to release.

mod conclusion;
mod findings;
mod grade;
mod page;
mod rules;

pub use conclusion::conclusion;
pub use findings::{cost, ending, perfect_match, turning_point};
pub(super) use findings::{failed_proof, proved};
pub use grade::{grade, mistake};
pub use page::Menus;
pub(super) use page::refusal;
pub use rules::{choosers, description, shape, title};

use crate::game::{Colour, Position, Value};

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

fn prize(value: Value) -> String {
    value
        .points()
        .map_or(String::new(), |points| format!(" {}", counted(points, "point", "points")))
}

/// A value with its winner named: `Black wins in 13 plies`, `Red has won` or `draw`.
pub fn value(value: Value, to_move: Colour) -> String {
    match value.winner(to_move).zip(value.plies()) {
        None => "draw".to_owned(),
        Some((winner, 0)) => format!("{winner} has won{}", prize(value)),
        Some((winner, plies)) => {
            format!("{winner} wins{} in {}", prize(value), counted(plies, "ply", "plies"))
        }
    }
}

/// A position's value in full: `Black wins in 13 plies (7 Black turns)`.
pub fn verdict(position: &Position, value: Value) -> String {
    let (mover, short) = (position.to_move(), self::value(value, position.to_move()));
    match value.winner(mover).zip(value.plies()) {
        None => "Draw: neither side can force a win".to_owned(),
        Some((winner, 0)) => {
            match (position.winning_shape(), position.winning_cells().is_empty()) {
                (Some(won_with), _) => format!("{short} with a {}", shape(won_with)),
                (None, false) => format!("{short}: {} has enclosed its stone in a corner", !winner),
                (None, true) => format!("{short}: {mover} has no legal move"),
            }
        }
        Some((winner, 1)) if winner != mover => {
            format!("{short}: {mover} must complete {winner}'s goal")
        }
        Some((winner, plies)) => {
            let turns = if winner == mover { plies.div_ceil(2) } else { plies / 2 };
            format!("{short} ({turns} {winner} {})", if turns == 1 { "turn" } else { "turns" })
        }
    }
}

/// Says who picks the cell, when that is not the side to move.
pub fn chooser(position: &Position) -> Option<String> {
    let (chooser, mover) = (position.chooser(), position.to_move());
    (chooser != mover && position.result().is_none())
        .then(|| format!("{chooser} chooses where {mover}'s stone goes"))
}
