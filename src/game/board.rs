//! Colours, cells, sets of cells and the board that bounds them.
//!
//! A set of cells is one `u64` with a byte for each file, whatever the board's size:
//!
//! ```text
//!  (8)   7 15 23 31 39      No board has an eighth rank, so a step off the top or
//!   :    :  :  :  :  :      bottom of one file never lands in the next.
//!   3    2 10 18 26 34
//!   2    1  9 17 25 33      Bit order is also the order of the cells' names, so
//!   1    0  8 16 24 32      moves are generated already sorted by their text.
//!        a  b  c  d  e
//! ```

use std::fmt;
use std::ops::{BitAnd, BitOr, Not, Sub};

use serde::Serialize;

use crate::names::serialize_as_text;

/// The most stones that a side has in any game. It sets the length of arrays, and
/// [`Rules::stones_each`](super::Rules::stones_each) gives the count in one game.
pub(crate) const MOST_STONES_EACH: usize = 4;

/// The most stones on the board in any game.
pub(crate) const MOST_STONES: usize = 2 * MOST_STONES_EACH;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// The side that moves first.
    Black,
    /// The side that moves second.
    Red,
}

impl Colour {
    /// `"black"` or `"red"`. [`Display`](fmt::Display) gives the capitalised form.
    pub const fn name(self) -> &'static str {
        match self {
            Colour::Black => "black",
            Colour::Red => "red",
        }
    }

    pub(crate) const fn letter(self) -> char {
        match self {
            Colour::Black => 'b',
            Colour::Red => 'r',
        }
    }
}

impl Not for Colour {
    type Output = Colour;

    fn not(self) -> Colour {
        match self {
            Colour::Black => Colour::Red,
            Colour::Red => Colour::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Colour::Black => "Black",
            Colour::Red => "Red",
        })
    }
}

/// A cell, such as `c3`. Cells sort as their names do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    pub(crate) const A1: Cell = Cell(0);

    /// The cell on a file and rank, both counted from 0 at `a1`, the bottom left.
    /// `None` if no board reaches that far.
    pub const fn new(file: u8, rank: u8) -> Option<Cell> {
        Board::LARGEST.cell(file, rank)
    }

    /// The column, from 0 on the left.
    pub const fn file(self) -> u8 {
        self.0 / 8
    }

    /// The row, from 0 at the bottom.
    pub const fn rank(self) -> u8 {
        self.0 % 8
    }

    /// The number of this cell's bit in a [`Stones`]. The remainder lets the compiler drop the
    /// bounds check on a table of 64 entries.
    pub(crate) const fn bit(self) -> usize {
        self.0 as usize % 64
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.file(), b'1' + self.rank()];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of cells. Iterating gives them in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stones(pub(crate) u64);

impl Stones {
    pub(crate) const NONE: Stones = Stones(0);
    /// A bit that is on no board.
    pub(crate) const NO_BIT: usize = 63;

    pub(crate) const fn of(cell: Cell) -> Stones {
        Stones(1 << cell.bit())
    }

    /// Every cell that sorts before `cell`.
    pub(crate) const fn before(cell: Cell) -> Stones {
        Stones(Stones::of(cell).0 - 1)
    }

    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn has(self, cell: Cell) -> bool {
        self.overlaps(Stones::of(cell))
    }

    pub(crate) const fn overlaps(self, other: Stones) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) const fn covers(self, other: Stones) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) const fn with(self, cell: Cell) -> Stones {
        Stones(self.0 | Stones::of(cell).0)
    }

    pub(crate) const fn without(self, cell: Cell) -> Stones {
        Stones(self.0 & !Stones::of(cell).0)
    }

    /// The bit numbers of one side's stones in ascending order, padded with [`Stones::NO_BIT`]. A
    /// loop over the result has a fixed length, so it causes no mispredicted branch.
    #[inline(always)]
    pub(crate) fn padded_bits(mut self) -> [usize; MOST_STONES_EACH] {
        debug_assert!(self.len() <= MOST_STONES_EACH);
        std::array::from_fn(|_| {
            let bit = (self.0 | 1 << Stones::NO_BIT).trailing_zeros();
            self.0 &= self.0.wrapping_sub(1);
            bit as usize
        })
    }
}

impl BitOr for Stones {
    type Output = Stones;

    fn bitor(self, other: Stones) -> Stones {
        Stones(self.0 | other.0)
    }
}

impl BitAnd for Stones {
    type Output = Stones;

    fn bitand(self, other: Stones) -> Stones {
        Stones(self.0 & other.0)
    }
}

impl Sub for Stones {
    type Output = Stones;

    fn sub(self, other: Stones) -> Stones {
        Stones(self.0 & !other.0)
    }
}

impl FromIterator<Cell> for Stones {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Stones {
        cells.into_iter().fold(Stones::NONE, Stones::with)
    }
}

impl Iterator for Stones {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.is_empty() {
            return None;
        }
        let cell = Cell(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(cell)
    }
}

/// The eight (file, rank) directions, the four orthogonal ones first.
pub(crate) const DIRECTIONS: [(i8, i8); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// A square board of a supported size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board(u8);

const _: () = assert!(
    Board::LARGEST.size() <= 7,
    "a set of cells is 8×8 bits, and needs a spare rank and `Stones::NO_BIT` off the board"
);

impl Board {
    pub(crate) const SMALLEST: Board = Board(4);
    pub(crate) const STANDARD: Board = Board(5);
    pub(crate) const LARGEST: Board = Board(7);

    /// `None` if the size is not supported.
    pub(crate) fn new(size: u32) -> Option<Board> {
        let size = u8::try_from(size).ok()?;
        (Board::SMALLEST.0..=Board::LARGEST.0).contains(&size).then_some(Board(size))
    }

    pub(crate) const fn size(self) -> u8 {
        self.0
    }

    pub(crate) const fn area(self) -> usize {
        (self.0 * self.0) as usize
    }

    pub(crate) const fn cells(self) -> Stones {
        let first_rank = 0x0101_0101_0101_0101 >> (8 * (8 - self.0));
        Stones(first_rank * ((1 << self.0) - 1))
    }

    pub(crate) const fn cell(self, file: u8, rank: u8) -> Option<Cell> {
        if file < self.0 && rank < self.0 { Some(Cell(file * 8 + rank)) } else { None }
    }

    /// The cells by rows from the top left.
    pub(crate) fn reading_order(self) -> impl Iterator<Item = Cell> {
        (0..self.0).rev().flat_map(move |rank| (0..self.0).map(move |file| Cell(file * 8 + rank)))
    }

    /// The place of a cell of this board in [`Board::reading_order`], from 0.
    #[inline]
    pub(crate) fn reading_number(self, cell: Cell) -> usize {
        usize::from((self.0 - 1 - cell.rank()) * self.0 + cell.file())
    }

    /// The cell at an offset from `cell`, or `None` if that is off the board.
    pub(crate) const fn shift(self, cell: Cell, (files, ranks): (i8, i8)) -> Option<Cell> {
        self.cell(cell.file().wrapping_add_signed(files), cell.rank().wrapping_add_signed(ranks))
    }

    /// The cells in one direction from `cell` to the edge, without `cell` itself.
    pub(crate) fn ray(self, cell: Cell, direction: (i8, i8)) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.shift(cell, direction), move |&next| self.shift(next, direction))
    }

    pub(crate) const fn centre(self) -> Option<Cell> {
        if self.0 % 2 == 1 { self.cell(self.0 / 2, self.0 / 2) } else { None }
    }

    pub(crate) fn corners(self) -> Stones {
        let edge = 1 | 1 << (self.0 - 1);
        Stones(edge | edge << (8 * (self.0 - 1)))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.0)
    }
}

serialize_as_text!(Cell);
