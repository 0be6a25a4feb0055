//! Boards as text. `Position::parse` reads a drawn position back.

use anstyle::{AnsiColor, Style};
use teeko::game::{Cell, Colour};
use teeko::{Move, Position};

use super::style::{DIM, GOOD, NOTABLE, styled};

pub const EMPTY: &str = "·";

/// A board with its coordinates. Every cell's text must be equally wide: `width` columns.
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

/// The stones and whose turn it is.
pub fn position(position: &Position, last: Option<Move>) -> String {
    let to_move = position.to_move();
    format!("{}\n  {} to move", stones(position, last), styled(style_of(to_move), to_move))
}

/// `[B]` has just moved from `(·)`, and `<B>` is part of a win.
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
    (if colour == Colour::Black { AnsiColor::BrightBlue } else { AnsiColor::BrightRed })
        .on_default()
        .bold()
}
