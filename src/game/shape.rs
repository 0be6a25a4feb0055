//! The goals that have names, each defined by its drawings.

use std::fmt;
use std::sync::LazyLock;

use super::drawing::{Drawing, spread};
use super::goals_text::read_drawing;

/// A shape that four stones can form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Four neighbouring cells in a straight line.
    Line,
    /// The corners of an upright square with this many cells a side.
    Square(u8),
    /// The four orthogonal neighbours of a cell, whatever is on that cell.
    Diamond,
    /// The corners of any square that is not upright, the diamond included.
    TiltedSquare,
    /// The four orthogonal neighbours of an empty cell.
    HollowDiamond,
    /// The corners of a 3×3 square whose centre is empty.
    HollowSquare3,
    /// A shape that has no name.
    Drawn(Drawing),
}

/// The drawings of every named shape, without the dots that end a row. A set of them is a bit for each, in this order.
const STOCK: [&str; 19] = [
    "xxxx",
    "x/.x/..x/...x",
    "xx/xx",
    "x.x//x.x",
    "x..x///x..x",
    "x...x////x...x",
    "x....x/////x....x",
    "x.....x//////x.....x",
    ".x/x.x/.x",
    ".x/...x/x/..x",
    ".x/....x//x/...x",
    ".x/.....x///x/....x",
    ".x/......x////x/.....x",
    "..x//x...x//..x",
    "..x//.....x/x//...x",
    "..x//......x//x//....x",
    "...x///x.....x///...x",
    ".x/xox/.x",
    "x.x/.o/x.x",
];

const fn stock(first: u32, count: u32) -> u32 {
    ((1 << count) - 1) << first
}

pub(super) const DIAGONAL_LINES: u32 = stock(1, 1);
pub(super) const UPRIGHT_SQUARES: u32 = stock(2, 6);

impl Shape {
    /// In the order in which goals are listed. A shape comes before any that is part of it.
    pub(crate) const NAMED: [Shape; 11] = [
        Shape::Line,
        Shape::Square(2),
        Shape::Square(3),
        Shape::Square(4),
        Shape::Square(5),
        Shape::Square(6),
        Shape::Square(7),
        Shape::TiltedSquare,
        Shape::Diamond,
        Shape::HollowDiamond,
        Shape::HollowSquare3,
    ];

    pub(crate) fn drawings(self) -> impl Iterator<Item = Drawing> {
        Stock::drawings(self.stock()).chain(if let Shape::Drawn(own) = self {
            Some(own)
        } else {
            None
        })
    }

    /// Its set of stock drawings.
    pub(super) const fn stock(self) -> u32 {
        match self {
            Shape::Line => stock(0, 2),
            Shape::Square(side @ 2..=7) => stock(side as u32, 1),
            Shape::Diamond => stock(8, 1),
            Shape::TiltedSquare => stock(8, 9),
            Shape::HollowDiamond => stock(17, 1),
            Shape::HollowSquare3 => stock(18, 1),
            Shape::Square(_) | Shape::Drawn(_) => 0,
        }
    }
}

/// As the `goals` option takes it: `line`, `square2` or `xxx/.x.`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Line => f.write_str("line"),
            Shape::Square(side) => write!(f, "square{side}"),
            Shape::Diamond => f.write_str("diamond"),
            Shape::TiltedSquare => f.write_str("tilted-square"),
            Shape::HollowDiamond => f.write_str("hollow-diamond"),
            Shape::HollowSquare3 => f.write_str("hollow-square3"),
            Shape::Drawn(drawing) => drawing.fmt(f),
        }
    }
}

/// The stock drawings, read.
pub(super) struct Stock {
    drawings: [Drawing; STOCK.len()],
    /// For each [`spread`], the set that has it.
    by_spread: [u32; 512],
}

static READ: LazyLock<Stock> = LazyLock::new(|| {
    let drawings = STOCK.map(|text| read_drawing(text).unwrap_or(Drawing::BLANK));
    let mut by_spread = [0; 512];
    for (number, drawing) in drawings.iter().enumerate() {
        by_spread[spread(drawing.figure().stones)] |= 1 << number;
    }
    Stock { drawings, by_spread }
});

impl Stock {
    #[inline(always)]
    pub(super) fn with_spread(spread: usize) -> u32 {
        READ.by_spread[spread % 512]
    }

    #[inline(always)]
    pub(super) fn drawings(set: u32) -> impl Iterator<Item = Drawing> {
        let without_first = |&set: &u32| Some(set & set.wrapping_sub(1));
        let rests = std::iter::successors(Some(set), without_first);
        rests.map_while(|rest| READ.drawings.get(rest.trailing_zeros() as usize).copied())
    }

    /// The set that holds just this drawing, and is empty if it is none of them.
    pub(super) fn find(drawing: Drawing) -> u32 {
        READ.drawings.iter().position(|&stock| stock == drawing).map_or(0, |number| 1 << number)
    }
}
