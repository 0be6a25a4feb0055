//! What a text shows of the notation that its writer had in mind.

use super::moves::{self, RESULTS, SEPARATORS};
use super::words;
use crate::game::Board;

#[derive(Clone, Copy, Default)]
pub(super) struct Signs {
    /// A cell has a name, such as `c3`.
    pub(super) names: bool,
    pub(super) capitals: bool,
    pub(super) row_zero: bool,
    /// A cell is on the top row, which rows counted from 0 do not reach.
    pub(super) top_row: bool,
    /// A number stands as a cell would, without a move number's dot.
    pub(super) numbers: bool,
    /// Two numbers stand as a row and a column would.
    pub(super) pairs: bool,
    /// A line opens with `1)`.
    pub(super) bracketed_number: bool,
    /// A game opens with a board that has as many X as O.
    pub(super) level_noughts_and_crosses: bool,
}

impl Signs {
    pub(super) fn of<'a>(board: Board, lines: impl Iterator<Item = &'a str>) -> Signs {
        let mut signs = Signs::default();
        for line in lines {
            let line = words::tidy_keeping(line, "ABCDEFG");
            signs.pairs |= coordinate_pair(board, &line).is_some();
            let opening = line.trim_start().split_once(')');
            signs.bracketed_number |= opening.is_some_and(|(number, _)| moves::is_number(number));
            line.split(SEPARATORS).for_each(|word| signs.notice(board, word));
        }
        signs
    }

    fn notice(&mut self, board: Board, word: &str) {
        if word.matches('/').count() >= 2 {
            let count = |mark| word.matches(mark).count();
            self.level_noughts_and_crosses |= count('x') > 0 && count('x') == count('o');
            return;
        }
        let after_number = word.split_once('.').filter(|(number, _)| moves::is_number(number));
        let word = after_number.map_or(word, |(_, rest)| rest);
        let pieces = word.split(|c: char| !c.is_ascii_alphanumeric()).filter_map(moves::split);
        for cell in pieces.flat_map(|(from, to)| from.into_iter().chain([to])) {
            if moves::is_number(cell) {
                // A game's result has no cells.
                self.numbers |= !RESULTS.contains(&word);
            } else {
                self.names = true;
                self.capitals |= cell.starts_with(|c: char| c.is_ascii_uppercase());
                self.row_zero |= cell[1..].parse() == Ok(0);
                self.top_row |= cell[1..].parse() == Ok(board.size());
            }
        }
    }

    /// Whether the cells could be those of the `cs540` notation.
    pub(super) const fn fit_the_course(self) -> bool {
        self.names && !self.top_row && (self.capitals || self.row_zero)
    }

    pub(super) const fn fit_numbered_cells(self) -> bool {
        self.numbers && !self.names
    }
}

/// The first `(2, 3)` or `[2, 3]` in a line: two numbers small enough for a row and a column.
pub(super) fn coordinate_pair(board: Board, line: &str) -> Option<&str> {
    let is_coordinate = |text: &str| text.parse().is_ok_and(|number: u8| number <= board.size());
    let mut groups = line.split(['(', '[']).skip(1).filter_map(|rest| rest.split_once([')', ']']));
    groups.find_map(|(group, _)| {
        let mut items = group.split(SEPARATORS).filter(|item| !item.is_empty());
        let is_pair = items.clone().count() == 2 && items.all(is_coordinate);
        is_pair.then_some(group)
    })
}
