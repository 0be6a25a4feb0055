//! Checks a list of goals and puts it in canonical form, so that lists which describe the same game
//! compare equal and share one database.

use super::goals::EVERY_SQUARE;
use super::shape::Builtin;
use super::{Board, Drawing, Goals, MOST_DRAWINGS, RulesError, Shape};

/// A longer list is refused at once, since comparing its drawings in pairs would be slow.
const MOST_COMPARED: usize = 100;

impl Goals {
    /// These shapes and, if `advanced`, the advanced goals too.
    pub(crate) fn new(shapes: &[Shape], advanced: bool) -> Result<Goals, RulesError> {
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
    fn without_redundant(
        mut drawings: Vec<Drawing>,
        every_square: u32,
    ) -> Result<Goals, RulesError> {
        drawings.sort();
        drawings.dedup();
        if drawings.len() > MOST_COMPARED {
            return Err(RulesError::TooManyDrawings { count: drawings.len() });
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
        Goals::of_builtin(set)
            .with_custom(&custom)
            .ok_or(RulesError::TooManyDrawings { count: custom.len() })
    }

    /// The canonical form of these goals on `board`. Fails if a shape does not fit.
    pub(super) fn canonical(self, board: Board) -> Result<Goals, RulesError> {
        if self == Goals::STANDARD || self == Goals::ADVANCED {
            return Ok(self);
        }
        for shape in self.listed_shapes() {
            if !shape.drawings().any(|drawing| drawing.fits(board)) {
                return Err(RulesError::ShapeTooLarge { shape, size: board.size() });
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
            return Err(RulesError::TooManyDrawings { count });
        }
        Ok(goals)
    }
}

/// The members of a set of built-in drawings that fit on `board`.
fn fitting(set: u32, board: Board) -> u32 {
    let drawings = Builtin::drawings(set).filter(|drawing| drawing.fits(board));
    drawings.fold(0, |fitting, drawing| fitting | Builtin::find(drawing))
}
