//! The shapes that win, and sets of them.

use std::fmt;
use std::str::FromStr;

use super::{Board, RulesError, Stones};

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
}

// Shapes as bit patterns, shifted down to their first cell.
const ALONG_FILE: u64 = 0b1111;
const ALONG_RANK: u64 = 1 | 1 << 8 | 1 << 16 | 1 << 24;
const RISING: u64 = 1 | 1 << 9 | 1 << 18 | 1 << 27;
const FALLING: u64 = 1 | 1 << 7 | 1 << 14 | 1 << 21;
const DIAMOND: u64 = 1 | 1 << 7 | 1 << 9 | 1 << 16;

impl Shape {
    /// Every shape, in the order of its bit in a [`Goals`] and in a database header.
    const ALL: [Shape; 8] = [
        Shape::Line,
        Shape::Square(2),
        Shape::Square(3),
        Shape::Square(4),
        Shape::Square(5),
        Shape::Square(6),
        Shape::Square(7),
        Shape::Diamond,
    ];

    /// The shape that `stones` form, if any.
    #[inline]
    pub(crate) fn of(stones: Stones, diagonal_lines: bool) -> Option<Shape> {
        let first = stones.0.trailing_zeros() % 64;
        let pattern = stones.0 >> first;
        let span = (pattern & !1).trailing_zeros();
        if first % 8 + span < 7 && pattern == (1 | 1 << span) * (1 | 1 << (8 * span)) {
            return Some(Shape::Square(span as u8 + 1));
        }
        match pattern {
            ALONG_FILE | ALONG_RANK => Some(Shape::Line),
            RISING | FALLING if diagonal_lines => Some(Shape::Line),
            DIAMOND => Some(Shape::Diamond),
            _ => None,
        }
    }

    const fn bit(self) -> u8 {
        match self {
            Shape::Line => 1,
            Shape::Square(side @ 2..=7) => 1 << (side - 1),
            Shape::Square(_) => 0,
            Shape::Diamond => 1 << 7,
        }
    }
}

/// The name that the `goals` option takes: `line`, `square2` or `diamond`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Line => f.write_str("line"),
            Shape::Square(side) => write!(f, "square{side}"),
            Shape::Diamond => f.write_str("diamond"),
        }
    }
}

/// A set of winning shapes, parsed from `standard`, `advanced` or a list such as `line,diamond`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goals {
    listed: u8,
    /// Also every square that fits the board, which is not known until the rules are built.
    every_square: bool,
}

impl Goals {
    /// Lines of four and 2×2 squares.
    pub const STANDARD: Goals = Goals::from_bits(Shape::Line.bit() | Shape::Square(2).bit());

    /// Lines of four and the corners of every upright square that fits the board.
    pub const ADVANCED: Goals = Goals { every_square: true, ..Goals::STANDARD };

    /// Dao's rows and columns, 2×2 squares and four corners.
    pub(crate) const DAO: Goals = Goals::from_bits(Goals::STANDARD.listed | Shape::Square(4).bit());

    pub(crate) const fn from_bits(listed: u8) -> Goals {
        Goals { listed, every_square: false }
    }

    #[inline]
    pub(crate) const fn bits(self, board: Board) -> u8 {
        if self.every_square { self.listed | ((1 << board.size()) - 1) } else { self.listed }
    }

    #[inline]
    pub(crate) const fn includes(self, board: Board, shape: Shape) -> bool {
        self.bits(board) & shape.bit() != 0
    }

    pub(crate) fn shapes(self, board: Board) -> impl Iterator<Item = Shape> {
        Shape::ALL.into_iter().filter(move |&shape| self.includes(board, shape))
    }

    /// The one spelling of these goals on `board`, so that equal rule sets compare equal.
    pub(crate) fn on(self, board: Board) -> Result<Goals, RulesError> {
        let size = board.size();
        match self.shapes(board).find(|&shape| matches!(shape, Shape::Square(side) if side > size))
        {
            Some(shape) => Err(RulesError::ShapeTooLarge { shape, size }),
            None if self.bits(board) == Goals::ADVANCED.bits(board) => Ok(Goals::ADVANCED),
            None => Ok(Goals::from_bits(self.bits(board))),
        }
    }

    fn named(name: &str) -> Result<Goals, RulesError> {
        const NAMES: &[&str] = &[
            "standard", "advanced", "line", "square2", "square3", "square4", "square5", "square6",
            "square7", "diamond",
        ];
        match name.to_ascii_lowercase().as_str() {
            "standard" => Ok(Goals::STANDARD),
            "advanced" | "tournament" => Ok(Goals::ADVANCED),
            lower => Shape::ALL
                .into_iter()
                .find(|shape| shape.to_string() == lower)
                .map(|shape| Goals::from_bits(shape.bit()))
                .ok_or_else(|| RulesError::unknown("goals", name, NAMES)),
        }
    }
}

impl FromStr for Goals {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Goals, RulesError> {
        let mut names = text.split([',', '+', ' ']).map(str::trim).filter(|name| !name.is_empty());
        let first = Goals::named(names.next().unwrap_or_default())?;
        names.try_fold(first, |goals, name| {
            let more = Goals::named(name)?;
            Ok(Goals {
                listed: goals.listed | more.listed,
                every_square: goals.every_square || more.every_square,
            })
        })
    }
}

/// The value as the `goals` option takes it.
impl fmt::Display for Goals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Goals::STANDARD {
            return f.pad("standard");
        }
        let mut names = Vec::new();
        let mut rest = self.listed;
        if self.every_square {
            names.push("advanced".to_owned());
            rest &= !Goals::ADVANCED.listed;
        }
        names.extend(Goals::from_bits(rest).shapes(Board::LARGEST).map(|shape| shape.to_string()));
        f.pad(&names.join(","))
    }
}
