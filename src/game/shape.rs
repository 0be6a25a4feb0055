//! The shapes that have names, and the built-in drawings that define them.
//!
//! A set of built-in drawings is a `u32`, in which bit `n` stands for `DRAWINGS[n]`.

use std::fmt;
use std::sync::LazyLock;

use super::drawing::{Drawing, FINGERPRINTS, fingerprint};
use super::{Board, MOST_STONES_EACH};
use crate::names::serialize_as_text;

/// A shape that a side's stones can form.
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
    /// Three neighbouring cells in a straight line, which wins in Neutreeko.
    LineOfThree,
}

/// The drawings of every named shape, without the dots that end a row.
const DRAWINGS: [&str; 21] = [
    // 0 and 1: lines.
    "xxxx",
    "x/.x/..x/...x",
    // 2 to 7: upright squares, by the length of a side.
    "xx/xx",
    "x.x//x.x",
    "x..x///x..x",
    "x...x////x...x",
    "x....x/////x....x",
    "x.....x//////x.....x",
    // 8 to 16: tilted squares, the diamond first.
    ".x/x.x/.x",
    ".x/...x/x/..x",
    ".x/....x//x/...x",
    ".x/.....x///x/....x",
    ".x/......x////x/.....x",
    "..x//x...x//..x",
    "..x//.....x/x//...x",
    "..x//......x//x//....x",
    "...x///x.....x///...x",
    // 17 and 18: hollow shapes.
    ".x/xox/.x",
    "x.x/.o/x.x",
    // 19 and 20: lines of three.
    "xxx",
    "x/.x/..x",
];

const _: () = assert!(Board::LARGEST.size() == 7, "a larger board has more squares to list");

/// The set of `count` consecutive built-in drawings.
const fn drawing_range(first: u32, count: u32) -> u32 {
    ((1 << count) - 1) << first
}

pub(super) const DIAGONAL_LINES: u32 = drawing_range(1, 1);
pub(super) const UPRIGHT_SQUARES: u32 = drawing_range(2, 6);

impl Shape {
    /// The named shapes, in the order in which goals are listed. A shape comes before any shape
    /// that it includes, so tilted squares come before the diamond.
    pub(crate) const NAMED: [Shape; 12] = [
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
        Shape::LineOfThree,
    ];

    /// The named shapes that the `goals` option takes, which are those of four stones.
    pub(crate) fn offered() -> impl Iterator<Item = Shape> {
        let has_four = |drawing: Drawing| drawing.pattern().stones.len() == MOST_STONES_EACH;
        Shape::NAMED.into_iter().filter(move |shape| shape.drawings().all(has_four))
    }

    /// The shape in a sentence: `line of four`, `2×2 square`.
    pub fn title(self) -> String {
        match self {
            Shape::Line => "line of four".to_owned(),
            Shape::LineOfThree => "line of three".to_owned(),
            Shape::Square(side) => format!("{side}×{side} square"),
            Shape::HollowSquare3 => "hollow 3×3 square".to_owned(),
            Shape::Drawn(drawing) => format!("drawn shape {drawing}"),
            _ => self.to_string().replace('-', " "),
        }
    }

    pub(crate) fn drawings(self) -> impl Iterator<Item = Drawing> {
        let own = match self {
            Shape::Drawn(drawing) => Some(drawing),
            _ => None,
        };
        Builtin::drawings(self.builtin()).chain(own)
    }

    /// The set of built-in drawings that make up this shape.
    pub(super) const fn builtin(self) -> u32 {
        match self {
            Shape::Line => drawing_range(0, 2),
            Shape::Square(side @ 2..=7) => drawing_range(side as u32, 1),
            Shape::Diamond => drawing_range(8, 1),
            Shape::TiltedSquare => drawing_range(8, 9),
            Shape::HollowDiamond => drawing_range(17, 1),
            Shape::HollowSquare3 => drawing_range(18, 1),
            Shape::LineOfThree => drawing_range(19, 2),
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
            Shape::LineOfThree => f.write_str("line3"),
        }
    }
}

/// The built-in drawings, parsed.
pub(super) struct Builtin {
    drawings: [Drawing; DRAWINGS.len()],
    /// For each [`fingerprint`], the set of drawings that have it.
    by_fingerprint: [u32; FINGERPRINTS],
}

static BUILTIN: LazyLock<Builtin> = LazyLock::new(|| {
    let drawings = DRAWINGS.map(|text| Drawing::built_in(text).unwrap_or(Drawing::BLANK));
    let mut by_fingerprint = [0; FINGERPRINTS];
    for (number, drawing) in drawings.iter().enumerate() {
        by_fingerprint[fingerprint(drawing.pattern().stones)] |= 1 << number;
    }
    Builtin { drawings, by_fingerprint }
});

impl Builtin {
    #[inline(always)]
    pub(super) fn with_fingerprint(fingerprint: usize) -> u32 {
        BUILTIN.by_fingerprint[fingerprint % FINGERPRINTS]
    }

    /// The members of a set.
    #[inline(always)]
    pub(super) fn drawings(set: u32) -> impl Iterator<Item = Drawing> {
        let without_first = |&set: &u32| Some(set & set.wrapping_sub(1));
        let rests = std::iter::successors(Some(set), without_first);
        rests.map_while(|rest| BUILTIN.drawings.get(rest.trailing_zeros() as usize).copied())
    }

    /// The set that holds only this drawing. The set is empty if the drawing is not built in.
    pub(super) fn find(drawing: Drawing) -> u32 {
        BUILTIN.drawings.iter().position(|&known| known == drawing).map_or(0, |number| 1 << number)
    }
}

serialize_as_text!(Shape);
