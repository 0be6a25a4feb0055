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
pub(super) use rules::{aim, turns};
pub use rules::{choosers, description, shape, title};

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

/// ` 3 points`, with its leading space. It is empty in a game without scoring.
fn points_won(value: Value) -> String {
    value
        .points()
        .map_or(String::new(), |points| format!(" {}", counted(points, "point", "points")))
}

/// A value with its winner named: `Black wins in 13 plies`, `Red has won` or `draw`.
pub fn value(value: Value, to_move: Colour) -> String {
    match value.winner(to_move).zip(value.plies()) {
        None => "draw".to_owned(),
        Some((winner, 0)) => format!("{winner} has won{}", points_won(value)),
        Some((winner, plies)) => {
            format!("{winner} wins{} in {}", points_won(value), counted(plies, "ply", "plies"))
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
            Some(goal) => format!("{short} with a {}", shape(goal)),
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
pub(super) fn caption(position: &Position, value: Value) -> String {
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
