//! A set of goals: its packed form, which keeps `Rules` small and `Copy`, and its text, such as
//! `line,hollow-diamond,xxx/.x.`.

use std::fmt;
use std::str::FromStr;

use super::drawing::{Drawing, fingerprint};
use super::shape::{Builtin, UPRIGHT_SQUARES};
use super::{Board, Shape, Stones};
use crate::error::{Error, ErrorKind, excerpt};
use crate::names;
use crate::names::serialize_as_text;

/// The most drawings that a rule set may have besides its named shapes. The limit keeps [`Goals`]
/// small, and a rule set's name within the 255 bytes of a file name.
const MOST_DRAWINGS: usize = 6;

/// A longer list is refused at once, since comparing its drawings in pairs would be slow.
const MOST_COMPARED: usize = 100;

/// An extra bit in a set of built-in drawings, meaning every upright square that fits the board.
/// Goals are parsed before the board is known, so those squares cannot be listed yet.
const EVERY_SQUARE: u32 = 1 << 23;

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

    /// The names that a list of goals may have.
    #[doc(hidden)]
    pub fn names() -> Vec<String> {
        let shapes = Shape::offered().map(|shape| shape.to_string());
        ["standard", "advanced"].map(str::to_owned).into_iter().chain(shapes).collect()
    }

    /// These shapes and, if `advanced`, the advanced goals too.
    pub(crate) fn new(shapes: &[Shape], advanced: bool) -> Result<Goals, Error> {
        let mut set = if advanced { Goals::ADVANCED.listed() } else { 0 };
        let mut drawings = Vec::new();
        for &shape in shapes {
            match shape {
                Shape::Drawn(drawing) => drawings.push(drawing),
                named => set |= named.builtin(),
            }
        }
        drawings.extend(Builtin::drawings(set));
        Goals::without_redundant(drawings, set & EVERY_SQUARE)
    }

    /// Leaves out each drawing that can never add a win, such as the hollow diamond when the
    /// diamond is also a goal. `every_square` is [`EVERY_SQUARE`] or 0.
    fn without_redundant(mut drawings: Vec<Drawing>, every_square: u32) -> Result<Goals, Error> {
        drawings.sort();
        drawings.dedup();
        if drawings.len() > MOST_COMPARED {
            return Err(too_many_drawings(drawings.len()));
        }
        let mut set = every_square;
        let mut custom = Vec::new();
        for &drawing in &drawings {
            let is_hollow = !drawing.pattern().empty.is_empty();
            if is_hollow
                && drawings.iter().any(|&other| other != drawing && other.is_implied_by(drawing))
            {
                continue;
            }
            match Builtin::find(drawing) {
                0 => custom.push(drawing),
                bit => set |= bit,
            }
        }
        Goals::of_builtin(set).with_custom(&custom).ok_or_else(|| too_many_drawings(custom.len()))
    }

    /// The canonical form of these goals on `board`, so that lists which describe the same game
    /// compare equal and share one database. Fails if a shape does not fit.
    pub(super) fn canonical(self, board: Board) -> Result<Goals, Error> {
        if self == Goals::STANDARD || self == Goals::ADVANCED {
            return Ok(self);
        }
        for shape in self.listed_shapes() {
            if !shape.drawings().any(|drawing| drawing.fits(board)) {
                let cause = format!("the {} does not fit on a {board} board", shape.title());
                return Err(refusal(cause, "Leave it out, or raise {board}"));
            }
        }
        let mut set = fitting(self.in_play(), board);
        // A list of every tilted square that fits the board is the same goal as `tilted-square`.
        let tilted = Shape::TiltedSquare.builtin();
        if set & tilted == fitting(tilted, board) {
            set |= tilted;
        }
        let drawings = Builtin::drawings(set).chain(self.custom()).collect();
        let goals = Goals::without_redundant(drawings, 0)?;
        if goals == Goals::of_builtin(fitting(Goals::ADVANCED.in_play(), board)) {
            return Ok(Goals::ADVANCED);
        }
        // A built-in drawing counts towards the limit too, unless it is listed under a shape's
        // name.
        let count =
            goals.listed_shapes().iter().filter(|shape| matches!(shape, Shape::Drawn(_))).count();
        if count > MOST_DRAWINGS {
            return Err(too_many_drawings(count));
        }
        Ok(goals)
    }

    /// The words that parse back to these goals. `spell` writes each shape.
    pub(super) fn words(&self, spell: impl Fn(Shape) -> String) -> Vec<String> {
        if *self == Goals::STANDARD {
            return vec!["standard".to_owned()];
        }
        let mut shapes = self.listed_shapes();
        let mut words = Vec::new();
        if self.has_every_square() {
            words.push("advanced".to_owned());
            shapes.retain(|shape| !matches!(shape, Shape::Line | Shape::Square(2)));
        }
        words.extend(shapes.into_iter().map(spell));
        words
    }

    /// These named shapes, for a game's description.
    pub(super) const fn of_named(mut shapes: &[Shape]) -> Goals {
        let mut set = 0;
        while let [shape, rest @ ..] = shapes {
            set |= shape.builtin();
            shapes = rest;
        }
        Goals::of_builtin(set)
    }

    const fn of_builtin(set: u32) -> Goals {
        let [low, middle, high, _] = set.to_le_bytes();
        Goals { builtin: [low, middle, high], custom: [0; MOST_DRAWINGS * Drawing::BYTES] }
    }

    /// These built-in goals with `custom` drawings beside them. `None` if there are too many.
    fn with_custom(mut self, custom: &[Drawing]) -> Option<Goals> {
        let places = self.custom.as_chunks_mut().0.get_mut(..custom.len())?;
        for (place, drawing) in places.iter_mut().zip(custom) {
            *place = drawing.0;
        }
        Some(self)
    }

    /// Whether the goals include `advanced`, which brings every upright square that fits the board.
    fn has_every_square(&self) -> bool {
        self.listed() & EVERY_SQUARE != 0
    }

    /// The shapes that are listed one by one, without the squares that only `advanced` brings.
    fn listed_shapes(&self) -> Vec<Shape> {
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
    fn custom(&self) -> impl Iterator<Item = Drawing> {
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
    fn listed(&self) -> u32 {
        u32::from_le_bytes([self.builtin[0], self.builtin[1], self.builtin[2], 0])
    }

    /// The set of built-in drawings that win. It may include drawings too large for the board.
    #[inline(always)]
    fn in_play(&self) -> u32 {
        let squares = if self.has_every_square() { UPRIGHT_SQUARES } else { 0 };
        self.listed() & !EVERY_SQUARE | squares
    }
}

/// The members of a set of built-in drawings that fit on `board`.
fn fitting(set: u32, board: Board) -> u32 {
    let drawings = Builtin::drawings(set).filter(|drawing| drawing.fits(board));
    drawings.fold(0, |fitting, drawing| fitting | Builtin::find(drawing))
}

fn refusal(cause: String, mend: &str) -> Error {
    Error::new(ErrorKind::Rules, cause, mend).blaming("goals")
}

fn too_many_drawings(count: usize) -> Error {
    refusal(
        format!("{count} goals are drawn, but a rule set holds at most {MOST_DRAWINGS}"),
        "Draw fewer, or use names for the shapes that have one",
    )
}

const HOW_TO_DRAW: &str = "Draw rows between slashes, with x for a stone, o for a cell that must be \
                           empty and a dot for any cell, as in .x./xox/.x.";

impl FromStr for Goals {
    type Err = Error;

    fn from_str(text: &str) -> Result<Goals, Error> {
        let mut words: Vec<_> =
            text.split([',', '+', ' ']).map(str::trim).filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            // An empty list is refused below, as an unknown name.
            words.push("");
        }
        let mut shapes = Vec::new();
        let mut advanced = false;
        for word in words {
            match word.to_ascii_lowercase().replace('_', "-").as_str() {
                "standard" => shapes.extend([Shape::Line, Shape::Square(2)]),
                "advanced" | "tournament" => advanced = true,
                _ if is_meant_as_drawing(word) => {
                    let refuse = |reason| {
                        refusal(format!("the drawing {:?} {reason}", excerpt(word)), HOW_TO_DRAW)
                    };
                    shapes.push(Shape::Drawn(Drawing::parse(word).map_err(refuse)?));
                }
                name => {
                    let named = Shape::offered().find(|shape| shape.to_string() == name);
                    shapes.push(named.ok_or_else(|| unknown_goal(word))?);
                }
            }
        }
        Goals::new(&shapes, advanced)
    }
}

/// Whether a word consists mostly of the characters of a drawing. No shape's name does, even when
/// it is misspelled.
fn is_meant_as_drawing(word: &str) -> bool {
    let marks = word.chars().filter(|&c| "xXoO./".contains(c)).count();
    (marks > 2 && 2 * marks > word.chars().count()) || (marks > 0 && marks == word.len())
}

/// The value as the `goals` option takes it.
impl fmt::Display for Goals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.words(|shape| shape.to_string()).join(","))
    }
}

impl fmt::Debug for Goals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Goals({self})")
    }
}

fn unknown_goal(word: &str) -> Error {
    names::unknown("goals", word, Goals::names()).advising("Or draw a goal, as xxx/.x.")
}

serialize_as_text!(Goals);
