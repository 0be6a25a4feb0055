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

/// Someone else's text as one field that stays text: control characters become spaces, and an
/// apostrophe goes before what would open a quoted field or a spreadsheet's formula.
pub fn spreadsheet_field(text: &str) -> String {
    let field = text.replace(char::is_control, " ");
    let content = field.trim_start();
    // A board may begin with a row of dashes and its slash, as no formula can.
    let is_board = content.starts_with('-') && content.trim_start_matches('-').starts_with('/');
    let is_active = content.starts_with(['"', '=', '+', '-', '@']) && !is_board;
    if is_active { format!("'{field}") } else { field }
}

pub fn moves(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|played| played.to_string()).collect::<Vec<_>>().join(" ")
}

/// The line that heads a command's text: the rules in words, and their name.
pub fn rules_line(rules: &Rules) -> String {
    format!("Rules: {} ({rules})", wording::title(rules))
}
