//! Tables and paragraphs.

use tabular::{Row, Table};
use textwrap::core::display_width;

use super::style::{BOLD, styled};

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
