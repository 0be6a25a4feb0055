//! Results as text for a terminal.

pub mod board;
pub mod layout;
pub mod numbers;
pub mod style;

use std::fmt::Display;

use teeko::api::wording;
use teeko::{Move, Rules};

/// Someone else's text, with its control characters spelled out so that no terminal acts on them.
pub fn printable(text: impl Display) -> String {
    let spelled =
        |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.to_string().chars().map(spelled).collect()
}

pub fn moves(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|played| played.to_string()).collect::<Vec<_>>().join(" ")
}

/// The line that heads a command's text: the rules in words, and their name.
pub fn rules_line(rules: &Rules) -> String {
    format!("Rules: {} ({rules})", wording::title(rules))
}
