//! Results as text for a terminal.

pub mod board;
pub mod layout;
pub mod numbers;
pub mod style;

use std::fmt::Display;

use teeko::api::wording;
use teeko::{Move, Rules};

/// Escapes the control characters in untrusted text, so that a terminal does not act on them.
pub fn printable(text: impl Display) -> String {
    let escaped =
        |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.to_string().chars().map(escaped).collect()
}

/// Makes untrusted text safe as one field of a spreadsheet. Control characters become spaces, and
/// text that would start a formula or a quoted field gets an apostrophe before it.
pub fn spreadsheet_field(text: &str) -> String {
    let field = text.replace(char::is_control, " ");
    let content = field.trim_start();
    // A board such as `-----/-wb-w/…` needs no apostrophe, since no formula starts that way.
    let is_board = content.starts_with('-') && content.trim_start_matches('-').starts_with('/');
    let needs_apostrophe = content.starts_with(['"', '=', '+', '-', '@']) && !is_board;
    if needs_apostrophe { format!("'{field}") } else { field }
}

pub fn moves(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|played| played.to_string()).collect::<Vec<_>>().join(" ")
}

/// The line that heads a command's text: the rules in words, and their name.
pub fn rules_line(rules: &Rules) -> String {
    format!("Rules: {} ({rules})", wording::title(rules))
}
