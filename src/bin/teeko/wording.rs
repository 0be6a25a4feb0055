//! Values, rules and numbers in words.

use teeko::{Colour, Game, Goals, Move, Movement, Position, Rules, Scoring, Shape, Value};

/// `1 ply`, `13 plies`, `1,024 positions`.
pub fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{} {}", number(count), if count == 1 { one } else { many })
}

pub fn number(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", self::number(number / 1000), number % 1000),
    }
}

pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

pub fn bytes(bytes: u64) -> String {
    match bytes {
        0..1_000_000 => format!("{} KB", bytes.div_ceil(1000)),
        1_000_000..1_000_000_000 => format!("{:.1} MB", bytes as f64 / 1e6),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: &[String], conjunction: &str) -> String {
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

pub fn shape(shape: Shape) -> String {
    match shape {
        Shape::Line => "line of four".to_owned(),
        Shape::Square(side) => format!("{side}×{side} square"),
        _ => shape.to_string(),
    }
}

pub fn moves(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|played| played.to_string()).collect::<Vec<_>>().join(" ")
}

/// The rules in a line: `Advanced Teeko, 5×5, alternate drops`.
pub fn rules(rules: &Rules) -> String {
    let game = match (rules.game(), rules.goals()) {
        (Game::Teeko, Some(Goals::STANDARD)) => "Standard Teeko".to_owned(),
        (Game::Teeko, Some(Goals::ADVANCED)) => "Advanced Teeko".to_owned(),
        (_, Some(goals)) => format!("Teeko with the goals {goals}"),
        (_, None) => "Dao".to_owned(),
    };
    let parts = [
        Some(game),
        Some(format!("{0}×{0}", rules.board())),
        rules.drops().map(|drops| format!("{drops} drops")),
        rules.no_centre().then(|| "centre barred".to_owned()),
        rules
            .movement()
            .filter(|&movement| movement != Movement::King)
            .map(|movement| format!("{movement} moves")),
        (rules.scoring() != Scoring::None).then(|| format!("{} scoring", rules.scoring())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The line that heads a command's text: the rules in words, and their name.
pub fn rules_line(rules: &Rules) -> String {
    format!("Rules: {} ({rules})", self::rules(rules))
}
