//! A set of goals, in the one form that makes equal sets compare equal.

use super::drawing::{Drawing, spread};
use super::shape::{Stock, UPRIGHT_SQUARES};
use super::{Board, RulesError, Shape, Stones};

/// Few enough to pack inline, and to keep a rule set's name within a file name's 255 bytes.
pub(crate) const MOST_DRAWINGS: usize = 6;

/// Stands in a set of stock drawings for every upright square that fits the board, which is not
/// known until the rules are built.
const EVERY_SQUARE: u32 = 1 << 23;

const LINES_AND_BLOCKS: u32 = Shape::Line.stock() | Shape::Square(2).stock();

/// A set of winning shapes, parsed from `standard`, `advanced`, or a list of names and drawings
/// such as `line,xxx/.x.`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Goals {
    /// A set of stock drawings, as bytes so that rules need no padding.
    stock: [u8; 3],
    /// The other drawings in order, and then blanks. Every look-up compares rules, and one array
    /// of bytes compares fastest.
    others: [u8; MOST_DRAWINGS * Drawing::BYTES],
}

impl Goals {
    /// Lines of four and 2×2 squares.
    pub const STANDARD: Goals = Goals::of_stock(LINES_AND_BLOCKS);

    /// Lines of four and the corners of every upright square that fits the board.
    pub const ADVANCED: Goals = Goals::of_stock(LINES_AND_BLOCKS | EVERY_SQUARE);

    /// Lines, 2×2 squares and the four corners. Dao's rules leave the diagonal lines out.
    pub(crate) const DAO: Goals = Goals::of_stock(LINES_AND_BLOCKS | Shape::Square(4).stock());

    const fn of_stock(set: u32) -> Goals {
        let [low, middle, high, _] = set.to_le_bytes();
        Goals { stock: [low, middle, high], others: [0; MOST_DRAWINGS * Drawing::BYTES] }
    }

    /// These shapes and, if `advanced`, the advanced goals too.
    pub(crate) fn new(shapes: &[Shape], advanced: bool) -> Result<Goals, RulesError> {
        let given = if advanced { Goals::ADVANCED.listed() } else { 0 };
        let listed = shapes.iter().fold(given, |set, shape| set | shape.stock());
        let drawn = shapes
            .iter()
            .filter_map(|&shape| if let Shape::Drawn(d) = shape { Some(d) } else { None });
        Goals::reduced(Stock::drawings(listed).chain(drawn).collect(), listed & EVERY_SQUARE)
    }

    /// Without the drawings that add nothing, such as a hollow diamond beside the diamond.
    fn reduced(mut drawings: Vec<Drawing>, every_square: u32) -> Result<Goals, RulesError> {
        drawings.sort_unstable();
        drawings.dedup();
        // Before comparing them in pairs, which a long list would make slow.
        if drawings.len() > 100 {
            return Err(RulesError::TooManyDrawings { count: drawings.len() });
        }
        let adds_nothing = |drawing: Drawing| {
            let is_hollow = !drawing.figure().empty.is_empty();
            is_hollow
                && drawings.iter().any(|&other| other != drawing && other.is_implied_by(drawing))
        };
        let kept = drawings.iter().copied().filter(|&drawing| !adds_nothing(drawing));
        let (stock, others): (Vec<_>, Vec<_>) =
            kept.partition(|&drawing| Stock::find(drawing) != 0);
        let mut goals =
            Goals::of_stock(stock.into_iter().fold(every_square, |set, d| set | Stock::find(d)));
        let others: Vec<_> = others.into_iter().map(|drawing| drawing.0).collect();
        let room = goals.others.as_chunks_mut().0.get_mut(..others.len());
        room.ok_or(RulesError::TooManyDrawings { count: others.len() })?.copy_from_slice(&others);
        Ok(goals)
    }

    /// The one spelling of these goals on `board`, so that equal rule sets compare equal.
    pub(crate) fn on(self, board: Board) -> Result<Goals, RulesError> {
        if self == Goals::STANDARD || self == Goals::ADVANCED {
            return Ok(self);
        }
        let size = board.size();
        let fits = |shape: &Shape| shape.drawings().any(|drawing| drawing.fits(board));
        if let Some(shape) = self.listed_shapes().into_iter().find(|shape| !fits(shape)) {
            return Err(RulesError::ShapeTooLarge { shape, size });
        }
        let fitting = |set| {
            Stock::drawings(set).filter(|d| d.fits(board)).fold(0, |set, d| set | Stock::find(d))
        };
        let (mut set, tilted) = (fitting(self.in_play()), Shape::TiltedSquare.stock());
        if set & tilted == fitting(tilted) {
            set |= tilted;
        }
        let goals = Goals::reduced(Stock::drawings(set).chain(self.others()).collect(), 0)?;
        let drawn =
            goals.listed_shapes().iter().filter(|shape| matches!(shape, Shape::Drawn(_))).count();
        match drawn {
            _ if goals == Goals::of_stock(fitting(Goals::ADVANCED.in_play())) => {
                Ok(Goals::ADVANCED)
            }
            0..=MOST_DRAWINGS => Ok(goals),
            count => Err(RulesError::TooManyDrawings { count }),
        }
    }

    /// Whether they include the advanced goals by that name.
    pub(super) fn has_every_square(&self) -> bool {
        self.listed() & EVERY_SQUARE != 0
    }

    /// The shapes, without the squares that only [`Goals::has_every_square`] brings.
    pub(super) fn listed_shapes(&self) -> Vec<Shape> {
        self.name(self.listed() & !EVERY_SQUARE)
    }

    pub(crate) fn shapes(&self, board: Board) -> Vec<Shape> {
        let mut shapes = self.name(self.in_play());
        shapes.retain(|&shape| !matches!(shape, Shape::Square(side) if side > board.size()));
        shapes
    }

    /// Each named shape that a set of stock drawings has whole, and then the rest as drawn.
    fn name(&self, mut set: u32) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for shape in Shape::NAMED {
            if set & shape.stock() == shape.stock() {
                set &= !shape.stock();
                shapes.push(shape);
            }
        }
        shapes.extend(Stock::drawings(set).chain(self.others()).map(Shape::Drawn));
        shapes
    }

    /// The drawings that `stones` might form, by a quick test that few others pass.
    #[inline(always)]
    pub(super) fn candidates(&self, stones: Stones) -> impl Iterator<Item = Drawing> {
        let own = spread(stones);
        let others = self.others().filter(move |drawing| spread(drawing.figure().stones) == own);
        Stock::drawings(Stock::with_spread(own) & self.in_play()).chain(others)
    }

    /// The shape that one of the drawings is, or is part of.
    pub(super) fn shape_of(&self, drawing: Drawing) -> Shape {
        let (stock, in_play) = (Stock::find(drawing), self.in_play());
        let has_it = |shape: &Shape| shape.stock() & stock != 0 && shape.stock() & !in_play == 0;
        Shape::NAMED.into_iter().find(has_it).unwrap_or(Shape::Drawn(drawing))
    }

    #[inline(always)]
    fn others(&self) -> impl Iterator<Item = Drawing> {
        self.others
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(Drawing)
            .take_while(|&drawing| drawing != Drawing::BLANK)
    }

    #[inline(always)]
    fn listed(&self) -> u32 {
        u32::from_le_bytes([self.stock[0], self.stock[1], self.stock[2], 0])
    }

    /// The stock drawings that win, with any that are too large for the board.
    #[inline(always)]
    fn in_play(&self) -> u32 {
        let squares = if self.has_every_square() { UPRIGHT_SQUARES } else { 0 };
        self.listed() & !EVERY_SQUARE | squares
    }
}
