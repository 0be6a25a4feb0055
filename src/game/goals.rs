//! A set of goals, packed so that `Rules` stays small and `Copy`.

use super::drawing::{Drawing, fingerprint};
use super::shape::{Builtin, UPRIGHT_SQUARES};
use super::{Board, Shape, Stones};

/// The most drawings that a rule set may have besides its named shapes. The limit keeps [`Goals`]
/// small, and a rule set's name within the 255 bytes of a file name.
pub(crate) const MOST_DRAWINGS: usize = 6;

/// An extra bit in a set of built-in drawings, meaning every upright square that fits the board.
/// Goals are parsed before the board is known, so those squares cannot be listed yet.
pub(super) const EVERY_SQUARE: u32 = 1 << 23;

const LINES_AND_BLOCKS: u32 = Shape::Line.builtin() | Shape::Square(2).builtin();

/// A set of winning shapes, parsed from `standard`, `advanced`, or a list of names and drawings
/// such as `line,xxx/.x.`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Goals {
    /// The set of built-in drawings, stored as bytes so that `Rules` needs no padding.
    builtin: [u8; 3],
    /// The custom drawings in ascending order, followed by blanks. Every look-up compares two rule
    /// sets, and a flat array of bytes is the fastest to compare.
    custom: [u8; MOST_DRAWINGS * Drawing::BYTES],
}

impl Goals {
    /// Lines of four and 2×2 squares.
    pub const STANDARD: Goals = Goals::of_builtin(LINES_AND_BLOCKS);

    /// Lines of four and the corners of every upright square that fits the board.
    pub const ADVANCED: Goals = Goals::of_builtin(LINES_AND_BLOCKS | EVERY_SQUARE);

    /// These named shapes, for a game's description.
    pub(super) const fn of_named(mut shapes: &[Shape]) -> Goals {
        let mut set = 0;
        while let [shape, rest @ ..] = shapes {
            set |= shape.builtin();
            shapes = rest;
        }
        Goals::of_builtin(set)
    }

    pub(super) const fn of_builtin(set: u32) -> Goals {
        let [low, middle, high, _] = set.to_le_bytes();
        Goals { builtin: [low, middle, high], custom: [0; MOST_DRAWINGS * Drawing::BYTES] }
    }

    /// These built-in goals with `custom` drawings beside them. `None` if there are too many.
    pub(super) fn with_custom(mut self, custom: &[Drawing]) -> Option<Goals> {
        let places = self.custom.as_chunks_mut().0.get_mut(..custom.len())?;
        for (place, drawing) in places.iter_mut().zip(custom) {
            *place = drawing.0;
        }
        Some(self)
    }

    /// Whether the goals include `advanced`, which brings every upright square that fits the board.
    pub(super) fn has_every_square(&self) -> bool {
        self.listed() & EVERY_SQUARE != 0
    }

    /// The shapes that are listed one by one, without the squares that only `advanced` brings.
    pub(super) fn listed_shapes(&self) -> Vec<Shape> {
        self.shapes_in(self.listed() & !EVERY_SQUARE)
    }

    /// Every shape that wins on `board`.
    pub(crate) fn shapes(&self, board: Board) -> Vec<Shape> {
        let mut shapes = self.shapes_in(self.in_play());
        shapes.retain(|&shape| !matches!(shape, Shape::Square(side) if side > board.size()));
        shapes
    }

    /// The named shapes whose drawings are all in `set`, followed by the remaining and the custom
    /// drawings.
    fn shapes_in(&self, mut set: u32) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for shape in Shape::NAMED {
            if set & shape.builtin() == shape.builtin() {
                set &= !shape.builtin();
                shapes.push(shape);
            }
        }
        shapes.extend(Builtin::drawings(set).chain(self.custom()).map(Shape::Drawn));
        shapes
    }

    /// The drawings that `stones` might match: those with the same [`fingerprint`].
    #[inline(always)]
    pub(super) fn candidates(&self, stones: Stones) -> impl Iterator<Item = Drawing> {
        let own = fingerprint(stones);
        let custom =
            self.custom().filter(move |drawing| fingerprint(drawing.pattern().stones) == own);
        Builtin::drawings(Builtin::with_fingerprint(own) & self.in_play()).chain(custom)
    }

    /// The shape to report for a win with this drawing: a named shape that includes the drawing, if
    /// all of that shape is among the goals.
    pub(super) fn shape_of(&self, drawing: Drawing) -> Shape {
        let builtin = Builtin::find(drawing);
        let in_play = self.in_play();
        let includes =
            |shape: &Shape| shape.builtin() & builtin != 0 && shape.builtin() & !in_play == 0;
        Shape::NAMED.into_iter().find(includes).unwrap_or(Shape::Drawn(drawing))
    }

    #[inline(always)]
    pub(super) fn custom(&self) -> impl Iterator<Item = Drawing> {
        self.custom
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(Drawing)
            .take_while(|&drawing| drawing != Drawing::BLANK)
    }

    /// The set of built-in drawings as it is stored, perhaps with [`EVERY_SQUARE`].
    #[inline(always)]
    pub(super) fn listed(&self) -> u32 {
        u32::from_le_bytes([self.builtin[0], self.builtin[1], self.builtin[2], 0])
    }

    /// The set of built-in drawings that win. It may include drawings too large for the board.
    #[inline(always)]
    pub(super) fn in_play(&self) -> u32 {
        let squares = if self.has_every_square() { UPRIGHT_SQUARES } else { 0 };
        self.listed() & !EVERY_SQUARE | squares
    }
}
