//! Boards, moves and symmetry classes as numbers, for machine learning. Data sets store these
//! numbers, so they must never change.
//!
//! A board is its cells by rows from the top left: 1 for a black stone, -1 for a red one and 0 for
//! an empty cell.

use std::hint::select_unpredictable;

use super::{Board, Colour, Move, Position, Rules, Stones};
use crate::error::{Error, ErrorKind};

/// The lowest bit of each byte.
const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

/// Six bits for the cell of each of the eight stones.
const ID_BITS: u32 = 48;

impl Colour {
    /// 1 for Black and -1 for Red.
    pub const fn sign(self) -> i8 {
        match self {
            Colour::Black => 1,
            Colour::Red => -1,
        }
    }
}

impl Position {
    /// Reads and checks a board in the layout of [`Position::signs`]. `to_move` is the
    /// [sign](Colour::sign) of the side to move.
    pub fn from_signs(rules: &Rules, cells: &[i8], to_move: i8) -> Result<Position, Error> {
        let unreadable = |cause| Error::new(ErrorKind::Syntax, cause, "");
        let area = rules.board.area();
        let (black, red) = sides(rules, cells).ok_or_else(|| {
            unreadable(format!("a board is {area} cells, each of them 1, -1 or 0"))
        })?;
        let side = [Colour::Black, Colour::Red].into_iter().find(|side| side.sign() == to_move);
        let side = side.ok_or_else(|| unreadable("the side to move is 1 or -1".to_owned()))?;
        Position::checked(rules, black, red, Some(side))
    }

    /// A faster [`Position::from_signs`] that checks only the counts of stones and the turn. The
    /// result has a slot in the index, but may be illegal because of the goals that its stones
    /// form.
    #[inline(always)]
    pub(crate) fn placement_of_signs(rules: &Rules, cells: &[i8], to_move: i8) -> Option<Position> {
        let (black, red) = sides(rules, cells)?;
        let is_black = to_move == 1;
        // In a data set the side to move is unpredictable, so this code avoids branching on it.
        let mover = select_unpredictable(is_black, black, red);
        let side = select_unpredictable(is_black, Colour::Black, Colour::Red);
        let placement = Position::unchecked(rules, mover, (black | red) - mover, side);
        let stones = placement.stone_count();
        let is_dropper = (stones < rules.all_stones()) & (is_black == stones.is_multiple_of(2));
        let has_the_turn = (stones == rules.all_stones()) | (is_dropper & rules.has_drops());
        (has_the_turn & (mover.len() == stones / 2) & (side.sign() == to_move)).then_some(placement)
    }

    /// A number below 2⁴⁸ for this position's symmetry class. Two positions on one board have the
    /// same number exactly if one is the other rotated, mirrored, or with the colours and the turn
    /// exchanged.
    ///
    /// The number is the same in every release. Its bits are well mixed, so its remainder by any
    /// small number splits positions evenly, as into training and test sets.
    pub fn symmetry_id(&self) -> u64 {
        let least = self.least_image();
        let cells = [least.mover(), least.other()].map(Stones::padded_bits);
        let packed = cells.as_flattened().iter().fold(0, |id, &cell| id << 6 | cell as u64);
        // Multiplying by an odd number and XORing with a shift are both reversible, so different
        // classes keep different numbers.
        let mix = |id: u64, factor: u64| {
            let product = id.wrapping_mul(factor) % (1 << ID_BITS);
            product ^ product >> (ID_BITS / 2)
        };
        [0x9e37_79b9_7f4b, 0xbf58_476d_1ce5, 0x94d0_49bb_1331].into_iter().fold(packed, mix)
    }

    /// The cells by rows from the top left: the [sign](Colour::sign) of a stone, or 0.
    #[inline]
    pub fn signs(&self) -> impl Iterator<Item = i8> {
        let (board, mut cells) = (self.rules().board, [0; Board::LARGEST.area()]);
        for (stones, colour) in [(self.mover(), self.to_move()), (self.other(), !self.to_move())] {
            for cell in stones {
                cells[board.reading_number(cell)] = colour.sign();
            }
        }
        cells.into_iter().take(board.area())
    }
}

/// Black's stones and Red's. `None` if the array has the wrong length or a number that is not a
/// sign.
#[inline(always)]
fn sides(rules: &Rules, cells: &[i8]) -> Option<(Stones, Stones)> {
    let cells = bytemuck::cast_slice(cells);
    const { assert!(Board::LARGEST.size() == 7, "each board size needs an arm below") };
    match rules.board() {
        4 => sides_on::<4>(cells),
        5 => sides_on::<5>(cells),
        6 => sides_on::<6>(cells),
        _ => sides_on::<7>(cells),
    }
}

/// Converts a row at a time. Read as a `u64`, a row has one byte for each file, just as [`Stones`]
/// has, so one bit of each byte only needs shifting to the row's rank.
#[inline(always)]
fn sides_on<const SIZE: usize>(cells: &[u8]) -> Option<(Stones, Stones)> {
    if cells.len() != SIZE * SIZE {
        return None;
    }
    let mut stones = 0;
    let mut red = 0;
    let mut stray = 0;
    for rank in 0..SIZE {
        // Each read takes eight bytes. Near the end of the array it starts early, and the extra
        // bytes are shifted out.
        let start = (SIZE - 1 - rank) * SIZE;
        let from = start.min(SIZE * SIZE - 8);
        let word = u64::from_le_bytes(*cells[from..].first_chunk()?) >> (8 * (start - from));
        let row = word % (1 << (8 * SIZE));
        let odd = row & LOW_BITS;
        let negative = row >> 7 & LOW_BITS;
        // Any byte other than 0, 1 and -1 leaves a bit in `stray`.
        stray |= row ^ (odd | (negative * 0xff));
        stones |= odd << rank;
        red |= negative << rank;
    }
    (stray == 0).then_some((Stones(stones ^ red), Stones(red)))
}

impl Rules {
    /// The number of [actions](Rules::action). It depends only on the size of the board.
    pub const fn action_count(&self) -> usize {
        self.board.area() * (self.board.area() + 1)
    }

    /// The number of a move, legal or not. Cells count from 0, by rows from the top left. A drop
    /// has the number of its cell, and a move has `cells * (from + 1) + to`. `None` if a cell is
    /// off the board.
    pub fn action(&self, choice: Move) -> Option<usize> {
        let number = |cell| self.board.cells().has(cell).then(|| self.board.reading_number(cell));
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
