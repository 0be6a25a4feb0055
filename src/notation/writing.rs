//! Writes moves and positions in a user's notation and marks, for the player protocol.

use super::context::Context;
use super::marks::Marks;
use super::table::{Numbers, Rows};
use crate::game::{Board, Cell, Colour, Move, Position};
use crate::notation::Notation;

impl Notation {
    fn write_cell(self, board: Board, cell: Cell) -> String {
        let row = (board.size() - 1).saturating_sub(cell.rank());
        match (self.table().rows, self.table().numbers) {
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
            _ if self.table().zero_means_undropped => {
                format!("{} {to}", from.as_deref().unwrap_or("0"))
            }
            Some(from) => format!("{from}-{to}"),
            None => to,
        }
    }
}

pub(super) fn position(context: Context, position: &Position) -> String {
    match context.marks {
        _ if context.table().zero_means_undropped => numbered_position(context, position),
        Some(marks) => marked_position(position, marks),
        None => position.to_string(),
    }
}

fn numbered_position(context: Context, position: &Position) -> String {
    let board = context.board();
    // Under other marks, the side's letter could be the other side's mark. Its name cannot.
    let mut words = vec![if context.marks.is_none_or(Marks::leave_canonical) {
        position.to_move().letter().to_ascii_uppercase().to_string()
    } else {
        position.to_move().name().to_owned()
    }];
    for colour in [Colour::Black, Colour::Red] {
        let cells = board.reading_order().filter(|&cell| position.stone(cell) == Some(colour));
        let numbers = cells.map(|cell| context.notation().write_cell(board, cell));
        words.extend(
            numbers.chain(std::iter::repeat("0".to_owned())).take(context.rules.stones_each()),
        );
    }
    words.join(" ")
}

/// Writes the rows between slashes, and then the mark of the side to move. Marks that are longer
/// than one character have commas between them.
fn marked_position(position: &Position, marks: &Marks) -> String {
    let board = position.rules().board;
    let gap = if marks.each().all(|mark| mark.chars().count() == 1) { "" } else { "," };
    let cells: Vec<_> = board.reading_order().map(|cell| marks.of(position.stone(cell))).collect();
    let rows: Vec<_> = cells.chunks(board.size().into()).map(|row| row.join(gap)).collect();
    format!("{} {}", rows.join("/"), marks.of(Some(position.to_move())))
}
