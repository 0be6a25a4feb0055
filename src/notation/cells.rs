//! How each notation names cells, in reading and in writing.

use std::fmt;

use super::glyphs::is_number;
use crate::error::Error;
use crate::game::{Board, Cell, Move};
use crate::names::named_enum;
use crate::notation::context::{quoting, unreadable};

named_enum! {
    /// How input names the cells. Output uses the standard notation, except on the player protocol.
    #[derive(Default)]
    #[non_exhaustive]
    Notation for "notation" {
        /// `a1` is the bottom left cell.
        #[default]
        Standard = "standard",
        /// The notation of the course CS 540: `A0` is the top left cell. A move may also be `[(row,
        /// column)]`, or `[(to), (from)]`.
        Cs540 = "cs540",
        /// Cells count from 1, by rows from the top left. A move may be `19 18`, a drop `0 13`, and
        /// a position `R 8 13 17 18 7 10 22 24`.
        Numbered = "numbered",
        /// Cells count from 0, by rows from the top left. A move may be `[from, to]`.
        NumberedFrom0 = "numbered-from-0",
    }
}

pub(super) struct Settings {
    /// How the digit of a lettered cell, such as `c3`, counts rows. `None` if cells have no letters.
    pub(super) rows: Option<Rows>,
    pub(super) numbers: Numbers,
    /// Whether 0 stands for a stone in hand, so that a drop may be written `0 13`.
    pub(super) zero_means_undropped: bool,
    /// Whether two cells in a row are one move once all the stones are down, with no dash.
    pub(super) dash_is_optional: bool,
    /// Phrases between a side and its move, which mean the same as a colon.
    pub(super) narration: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rows {
    FromOneAtTheBottom,
    FromZeroAtTheTop,
}

/// What a number without a letter means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbers {
    /// Nothing. Programs count cells from 0 as often as from 1, so a guess would often be wrong.
    Refused,
    /// A cell, counted by rows from the top left cell, which has this number.
    CellsFrom(u32),
    /// Half of a pair: a row and then a column, both counted from 0 at the top left.
    RowAndColumn,
}

const STANDARD: Settings = Settings {
    rows: Some(Rows::FromOneAtTheBottom),
    numbers: Numbers::Refused,
    zero_means_undropped: false,
    dash_is_optional: false,
    narration: &[],
};

const CS540: Settings = Settings {
    rows: Some(Rows::FromZeroAtTheTop),
    numbers: Numbers::RowAndColumn,
    dash_is_optional: true,
    narration: &[" moved at ", " moved from "],
    ..STANDARD
};

const NUMBERED: Settings = Settings {
    rows: None,
    numbers: Numbers::CellsFrom(1),
    zero_means_undropped: true,
    dash_is_optional: true,
    ..STANDARD
};

const NUMBERED_FROM_0: Settings =
    Settings { rows: None, numbers: Numbers::CellsFrom(0), dash_is_optional: true, ..STANDARD };

/// A cell as it was written, before a notation says where it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellName {
    /// `c3` is column 2 and row 3.
    Lettered {
        column: u8,
        row: u32,
    },
    Number(u32),
}

impl CellName {
    pub(super) fn parse(word: &str) -> Option<CellName> {
        let number = |digits: &str| digits.parse().ok().filter(|_| is_number(digits));
        let Some(row) = word.strip_prefix(|c: char| c.is_ascii_alphabetic()) else {
            return number(word).map(CellName::Number);
        };
        let column = word.as_bytes()[0].to_ascii_lowercase() - b'a';
        Some(CellName::Lettered { column, row: number(row)? })
    }

    pub(super) const fn is_number(self) -> bool {
        matches!(self, CellName::Number(_))
    }
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            CellName::Lettered { column, row } => write!(f, "{}{row}", char::from(b'a' + column)),
            CellName::Number(number) => number.fmt(f),
        }
    }
}

impl Notation {
    pub(super) const fn settings(self) -> &'static Settings {
        match self {
            Notation::Standard => &STANDARD,
            Notation::Cs540 => &CS540,
            Notation::Numbered => &NUMBERED,
            Notation::NumberedFrom0 => &NUMBERED_FROM_0,
        }
    }

    pub(super) fn write_cell(self, board: Board, cell: Cell) -> String {
        let row = (board.size() - 1).saturating_sub(cell.rank());
        match (self.settings().rows, self.settings().numbers) {
            (Some(Rows::FromOneAtTheBottom), _) => cell.to_string(),
            (None, Numbers::CellsFrom(first)) => {
                (first + u32::from(row * board.size() + cell.file())).to_string()
            }
            _ => format!("{}{row}", char::from(b'A' + cell.file())),
        }
    }

    pub(super) fn write_move(self, board: Board, played: Move) -> String {
        let from = played.from().map(|cell| self.write_cell(board, cell));
        let to = self.write_cell(board, played.to());
        match from {
            _ if self.settings().zero_means_undropped => {
                format!("{} {to}", from.as_deref().unwrap_or("0"))
            }
            Some(from) => format!("{from}-{to}"),
            None => to,
        }
    }

    /// The cell that `name` means. `next_name` is called only for the second half of a pair.
    pub(super) fn cell(
        self,
        board: Board,
        name: CellName,
        next_name: &mut dyn FnMut() -> Option<CellName>,
    ) -> Result<Cell, Error> {
        let settings = self.settings();
        let last = u32::from(board.size()) - 1;
        let off_board = |name: CellName, what: &str, first: u32, last: u32| {
            let reason = format!("is off the board: {what} run from {first} to {last}");
            quoting(&name.to_string(), reason)
        };
        let at = |column: u32, rank: Option<u32>| {
            board.cell(column.try_into().ok()?, rank?.try_into().ok()?)
        };
        match (name, settings.rows, settings.numbers) {
            (CellName::Number(_), _, Numbers::Refused) => {
                let reason = "is a number, and nothing says how cells are numbered";
                Err(quoting(&name.to_string(), reason).blaming("notation").advising(
                    "If they count from 1, give {notation=numbered}; if from 0, \
                     {notation=numbered-from-0}; for a row and a column, {notation=cs540}. \
                     A move number needs its dot",
                ))
            }
            (CellName::Number(number), _, Numbers::CellsFrom(first)) => {
                let place = number.checked_sub(first);
                let cell = place.and_then(|place| board.reading_order().nth(place as usize));
                cell.ok_or_else(|| off_board(name, "cells", first, first + board.area() as u32 - 1))
            }
            (CellName::Number(row), _, Numbers::RowAndColumn) if row > last => {
                Err(off_board(name, "rows and columns", 0, last))
            }
            (CellName::Number(row), _, Numbers::RowAndColumn) => match next_name() {
                Some(name @ CellName::Number(column)) => at(column, Some(last - row))
                    .ok_or_else(|| off_board(name, "rows and columns", 0, last)),
                _ => Err(unreadable(format!(
                    "row {row} has no column: write a pair, and give move numbers their dot"
                ))),
            },
            (CellName::Lettered { .. }, None, _) => {
                let reason = format!("is not a cell in the {self} notation");
                Err(quoting(&name.to_string(), reason))
            }
            (CellName::Lettered { column, .. }, ..) if column >= board.size() => {
                let last = char::from(b'a' + board.size() - 1);
                let reason = format!("is off the board: columns run from a to {last}");
                Err(quoting(&name.to_string(), reason))
            }
            (CellName::Lettered { column, row }, Some(Rows::FromOneAtTheBottom), _) => {
                at(column.into(), row.checked_sub(1))
                    .ok_or_else(|| off_board(name, "rows", 1, last + 1))
            }
            (CellName::Lettered { column, row }, Some(Rows::FromZeroAtTheTop), _) => {
                at(column.into(), last.checked_sub(row))
                    .ok_or_else(|| off_board(name, "rows", 0, last))
            }
        }
    }
}
