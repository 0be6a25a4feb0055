//! Moves as numbers, for machine learning. Data sets store these numbers, so they must never
//! change.

use super::{Cell, Move, Rules};

impl Rules {
    /// The number of [actions](Rules::action). It depends only on the size of the board.
    pub const fn action_count(&self) -> usize {
        self.board.area() * (self.board.area() + 1)
    }

    /// The number of a move, legal or not. Cells count from 0, by rows from the top left. A drop
    /// has the number of its cell, and a move has `cells * (from + 1) + to`. `None` if a cell is
    /// off the board.
    pub fn action(&self, choice: Move) -> Option<usize> {
        let size = usize::from(self.board());
        let number = |cell: Cell| {
            let (file, rank) = (usize::from(cell.file()), usize::from(cell.rank()));
            self.board.cells().has(cell).then(|| (size - 1 - rank) * size + file)
        };
        let origin = match choice.from() {
            Some(from) => number(from)? + 1,
            None => 0,
        };
        Some(origin * self.board.area() + number(choice.to())?)
    }

    /// The move that has this [number](Rules::action).
    pub fn move_of_action(&self, action: usize) -> Option<Move> {
        let cell = |number| self.board.reading_order().nth(number);
        let from = match action / self.board.area() {
            0 => None,
            origin => Some(cell(origin - 1)?),
        };
        Some(Move::new(from, cell(action % self.board.area())?))
    }
}
