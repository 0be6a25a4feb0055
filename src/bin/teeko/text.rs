//! Results as text for a terminal: styles, numbers, tables and paragraphs.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use bytesize::ByteSize;
use indicatif::HumanCount;
use tabular::{Row, Table};
use teeko::{Move, Rules, wording};
use textwrap::core::display_width;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn number(number: u64) -> String {
    HumanCount(number).to_string()
}

/// A count with its noun: `1 game`, `1,024 games`.
pub fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{} {}", number(count), if count == 1 { one } else { many })
}

pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

pub fn bytes(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}

const WIDTH: usize = 88;

/// Lays out rows in columns under a heading. A title that starts with `>` aligns its column to the
/// right. If every title is empty, the heading is left out.
pub fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let column = |title: &&str| if title.starts_with('>') { "  {:>}" } else { "  {:<}" };
    let mut table = Table::new(&heading.iter().map(column).collect::<String>());
    if heading.iter().any(|title| !title.is_empty()) {
        table.add_row(row(heading.iter().map(|title| styled(BOLD, title.trim_start_matches('>')))));
    }
    for cells in rows {
        table.add_row(row(cells));
    }
    table.to_string().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn row(cells: impl IntoIterator<Item = String>) -> Row {
    let mut row = Row::new();
    for cell in cells {
        // `display_width` does not count the escape sequences of styles.
        row.add_custom_width_cell(&cell, display_width(&cell));
    }
    row
}

/// Wraps text to fit a terminal. A line never breaks at a hyphen, which would split `c3-c4`.
pub fn wrap(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// Puts blocks of lines, such as boards, next to each other: as many across as fit a terminal.
pub fn side_by_side(blocks: &[String]) -> String {
    let widest = blocks.iter().flat_map(|block| block.lines()).map(display_width).max();
    let across = (WIDTH / (widest.unwrap_or(0) + 2)).max(1);
    blocks.chunks(across).map(join_horizontally).collect::<Vec<_>>().join("\n\n")
}

fn join_horizontally(blocks: &[String]) -> String {
    let height = blocks.iter().map(|block| block.lines().count()).max().unwrap_or(0);
    let line_of = |block: &String, index| block.lines().nth(index).unwrap_or_default().to_owned();
    let rows = (0..height).map(|index| blocks.iter().map(|block| line_of(block, index)).collect());
    table(&vec![""; blocks.len()], rows)
}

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
