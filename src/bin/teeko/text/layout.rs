//! Tables and paragraphs.

use tabular::{Row, Table};
use textwrap::core::display_width;

use super::style::{BOLD, styled};

const WIDTH: usize = 88;

/// Rows of cells under a heading, which may be blank. A title that starts with `>` aligns its column right.
pub fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let column = |title: &&str| if title.starts_with('>') { "  {:>}" } else { "  {:<}" };
    let mut table = Table::new(&heading.iter().map(column).collect::<String>());
    let titles: Vec<_> =
        heading.iter().map(|title| styled(BOLD, title.trim_start_matches('>'))).collect();
    for cells in (!heading.concat().is_empty()).then_some(titles).into_iter().chain(rows) {
        let add = |row: Row, cell: &String| row.with_custom_width_cell(cell, display_width(cell));
        table.add_row(cells.iter().fold(Row::new(), add));
    }
    table.to_string().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// Lines that fit a terminal. A move's dash is no place to break one.
pub fn wrap(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// Blocks of lines in strips, with as many to a strip as fit a terminal.
pub fn side_by_side(blocks: &[String]) -> String {
    let widest = blocks.iter().flat_map(|block| block.lines()).map(display_width).max();
    let strip = |blocks: &[String]| {
        let height = blocks.iter().map(|block| block.lines().count()).max().unwrap_or(0);
        let line = |number| {
            blocks
                .iter()
                .map(|block| block.lines().nth(number).unwrap_or_default().to_owned())
                .collect()
        };
        table(&vec![""; blocks.len()], (0..height).map(line))
    };
    blocks
        .chunks((WIDTH / (widest.unwrap_or(0) + 2)).max(1))
        .map(strip)
        .collect::<Vec<_>>()
        .join("\n\n")
}
