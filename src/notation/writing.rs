//! Cells, moves and positions in a notation other than the canonical, for the player protocol.

use super::{Marks, numbered};
use crate::game::{Board, Cell, Colour, Move, Notation, Position, STONES_EACH};

impl Notation {
    pub(super) const fn numbers_cells(self) -> bool {
        matches!(self, Notation::Numbered | Notation::NumberedFrom0)
    }

    /// That of the top left cell.
    pub(super) const fn first_number(self) -> usize {
        if matches!(self, Notation::NumberedFrom0) { 0 } else { 1 }
    }

    pub(super) fn write_cell(self, board: Board, cell: Cell) -> String {
        let (size, row) = (board.size(), (board.size() - 1).saturating_sub(cell.rank()));
        match self {
            Notation::Standard => cell.to_string(),
            Notation::Cs540 => format!("{}{row}", char::from(b'A' + cell.file())),
            Notation::Numbered | Notation::NumberedFrom0 => {
                (usize::from(row * size + cell.file()) + self.first_number()).to_string()
            }
        }
    }

    pub(crate) fn write_move(self, board: Board, played: Move) -> String {
        let from = played.from().map(|cell| self.write_cell(board, cell));
        let to = self.write_cell(board, played.to());
        match (self, from) {
            (Notation::Numbered, from) => {
                format!("{} {to}", from.as_deref().unwrap_or(numbered::IN_HAND))
            }
            (_, Some(from)) => format!("{from}-{to}"),
            (_, None) => to,
        }
    }
}

pub(super) fn numbered_position(position: &Position, marks: Option<&Marks>) -> String {
    let board = position.rules().board;
    let side = |colour| {
        let cells = board.reading_order().filter(move |&cell| position.stone(cell) == Some(colour));
        let numbers = cells.map(move |cell| Notation::Numbered.write_cell(board, cell));
        numbers.chain(std::iter::repeat(numbered::IN_HAND.to_owned())).take(STONES_EACH)
    };
    // The letter could be the other side's mark, and the word is nobody's.
    let to_move = match marks.is_none_or(Marks::leave_canonical) {
        true => position.to_move().letter().to_ascii_uppercase().to_string(),
        false => position.to_move().name().to_owned(),
    };
    let numbers = side(Colour::Black).chain(side(Colour::Red));
    [to_move].into_iter().chain(numbers).collect::<Vec<_>>().join(" ")
}

/// Rows between slashes and then the mark of the side to move. Marks longer than a character have
/// commas between them.
pub(super) fn marked_position(position: &Position, marks: &Marks) -> String {
    let board = position.rules().board;
    let gap = if marks.each().all(|(mark, _)| mark.chars().count() == 1) { "" } else { "," };
    let cells: Vec<_> = board.reading_order().map(|cell| marks.of(position.stone(cell))).collect();
    let rows: Vec<_> = cells.chunks(board.size().into()).map(|row| row.join(gap)).collect();
    format!("{} {}", rows.join("/"), marks.of(Some(position.to_move())))
}
