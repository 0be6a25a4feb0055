//! Draws boards as text. A user can paste a drawn board back in, so `Position::parse` must read it.

use anstyle::{AnsiColor, Style};
use teeko::game::{Cell, Colour};
use teeko::{Move, Position};

use crate::text::{DIM, GOOD, NOTABLE, styled};

pub const EMPTY: &str = "·";

/// Draws a board with its coordinates. The text of every cell must be `width` columns wide.
pub fn grid(size: u8, width: usize, text: impl Fn(Cell) -> String) -> String {
    let row = |rank: u8| {
        let cells: String = (0..size).filter_map(|file| Cell::new(file, rank)).map(&text).collect();
        format!("  {} {}", styled(DIM, rank + 1), cells.trim_end())
    };
    let files: String =
        (b'a'..b'a' + size).map(|file| format!("{:^width$}", char::from(file))).collect();
    let footer = format!("    {}", styled(DIM, files.trim_end()));
    (0..size).rev().map(row).chain([footer]).collect::<Vec<_>>().join("\n")
}

/// Draws the stones, and says whose turn it is.
pub fn position(position: &Position, last: Option<Move>) -> String {
    let to_move = position.to_move();
    format!("{}\n  {} to move", stones(position, last), styled(style_of(to_move), to_move))
}

/// Draws the stones. `[B]` marks the stone that moved last, `(·)` the cell that it left, and `<B>`
/// a stone of a winning shape.
pub fn stones(position: &Position, last: Option<Move>) -> String {
    let winning = position.winning_cells();
    let cell = |cell: Cell| {
        let mark = position.stone(cell).map_or_else(|| styled(DIM, EMPTY), stone);
        let (style, open, close) = match last {
            _ if winning.contains(&cell) => (GOOD, '<', '>'),
            Some(last) if last.to() == cell => (NOTABLE, '[', ']'),
            Some(last) if last.from() == Some(cell) => (NOTABLE, '(', ')'),
            _ => return format!(" {mark} "),
        };
        format!("{}{mark}{}", styled(style, open), styled(style, close))
    };
    grid(position.rules().board(), 3, cell)
}

fn stone(colour: Colour) -> String {
    styled(style_of(colour), if colour == Colour::Black { 'B' } else { 'R' })
}

/// Black is shown in blue, which can be read on dark and light terminals alike.
fn style_of(colour: Colour) -> Style {
    let ansi = if colour == Colour::Black { AnsiColor::BrightBlue } else { AnsiColor::BrightRed };
    ansi.on_default().bold()
}
