//! Matches stones against the goals, and decides from the stones alone whether a game is over or
//! a position is illegal.

use std::collections::BTreeSet;

use super::shape::Builtin;
use super::{Cell, Drawing, Movement, Pattern, Rules, Shape, Stones, Value};

/// One side's stones, with the goals that they match. A caller can build this once and test it
/// against many sets of the other side.
pub(crate) struct Side {
    pub(crate) stones: Stones,
    pub(crate) matches: Vec<GoalMatch>,
}

impl Side {
    #[inline(always)]
    pub(crate) fn new(rules: &Rules, stones: Stones) -> Side {
        Side { stones, matches: rules.goal_matches(stones) }
    }

    pub(crate) fn may_hold_goal(&self) -> bool {
        !self.matches.is_empty()
    }

    /// The goal that this side holds when the other side's stones stand on `enemy`.
    #[inline(always)]
    pub(super) fn goal(&self, enemy: Stones) -> Option<&GoalMatch> {
        self.matches.iter().find(|goal| !goal.empty.overlaps(enemy))
    }
}

/// What the stones say about the game, without generating any move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Nobody has won. The mover may still turn out to be blocked.
    Open,
    /// The game has ended, with this value for the side to move.
    Over(Value),
    /// Illegal: the side to move has a winning shape, so the game ended earlier.
    MoverHolds,
    /// Illegal: both sides have won, and no single move can have caused that.
    TwoWinners,
}

impl Status {
    #[inline]
    pub(crate) fn of(rules: &Rules, mover: &Side, other: &Side) -> Status {
        let movers_goal = mover.goal(other.stones);
        let others_goal = other.goal(mover.stones);
        let (mover, other) = (mover.stones, other.stones);
        // The opponent moved last, and can have completed the mover's goal only by vacating a cell
        // that the goal needs empty.
        if movers_goal.is_some_and(|goal| goal.empty.is_empty()) {
            return Status::MoverHolds;
        }
        let mover_enclosed = rules.enclosed_corner(mover, other).is_some();
        if others_goal.is_some() || rules.enclosed_corner(other, mover).is_some() {
            let points = others_goal.and_then(|goal| rules.scoring.points(goal.shape));
            return if mover_enclosed {
                Status::TwoWinners
            } else {
                Status::Over(Value::loss(0, points))
            };
        }
        if mover_enclosed || movers_goal.is_some() {
            Status::Over(Value::win(0, None))
        } else {
            Status::Open
        }
    }
}

/// One way in which a side's stones match a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GoalMatch {
    pub(crate) shape: Shape,
    /// The cells that must be empty for the match to win.
    pub(crate) empty: Stones,
}

impl Rules {
    /// Each winning shape, with the cells of every place on the board where it can stand.
    pub fn winning_places(&self) -> Vec<(Shape, Vec<Vec<Cell>>)> {
        let shapes = self.goals.shapes(self.board);
        shapes.into_iter().map(|shape| (shape, self.places_of(shape))).collect()
    }

    fn places_of(&self, shape: Shape) -> Vec<Vec<Cell>> {
        let mut places = BTreeSet::new();
        for pattern in self.orientations_of(shape) {
            for corner in self.board.cells() {
                let offset = (corner.file() as i8, corner.rank() as i8);
                if let Some(placed) = pattern.shifted(self.board, offset) {
                    places.insert(Vec::from_iter(placed.stones));
                }
            }
        }
        places.into_iter().collect()
    }

    /// Each rotation and reflection of a winning shape, in the text form of a [`Drawing`].
    pub fn drawings(&self, shape: Shape) -> Vec<String> {
        let texts: BTreeSet<_> =
            self.orientations_of(shape).map(|pattern| pattern.to_string()).collect();
        texts.into_iter().rev().collect()
    }

    fn orientations_of(&self, shape: Shape) -> impl Iterator<Item = Pattern> {
        self.drawings_of(shape).flat_map(|drawing| drawing.pattern().orientations())
    }

    /// The drawings of a shape that win under these rules.
    pub(crate) fn drawings_of(&self, shape: Shape) -> impl Iterator<Item = Drawing> {
        shape.drawings().filter(|&drawing| self.allows(drawing))
    }

    fn allows(&self, drawing: Drawing) -> bool {
        drawing.fits(self.board) && Builtin::find(drawing) & self.description().barred_drawings == 0
    }

    /// Whether some goal needs an empty cell.
    pub(crate) fn has_hollow_goals(&self) -> bool {
        let mut drawings = self.goals.shapes(self.board).into_iter().flat_map(Shape::drawings);
        drawings.any(|drawing| !drawing.pattern().empty.is_empty())
    }

    /// Every way in which `stones` match a goal. If one match needs no empty cell, none of them
    /// does.
    #[inline(always)]
    pub(crate) fn goal_matches(&self, stones: Stones) -> Vec<GoalMatch> {
        let mut matches = Vec::new();
        for drawing in self.goals.candidates(stones) {
            self.add_matches(drawing, stones, &mut matches);
        }
        matches
    }

    #[cold]
    fn add_matches(&self, drawing: Drawing, stones: Stones, matches: &mut Vec<GoalMatch>) {
        for empty in drawing.formed_by(self.board, stones).filter(|_| self.allows(drawing)) {
            if matches.iter().all(|known| known.empty != empty) {
                matches.push(GoalMatch { shape: self.goals.shape_of(drawing), empty });
            }
        }
    }

    /// In some games, a side wins when `enemy` stones stand on all three neighbours of its stone in a
    /// corner. Returns that corner, if `own` has one.
    #[inline]
    pub(crate) fn enclosed_corner(&self, own: Stones, enemy: Stones) -> Option<Cell> {
        if !self.description().enclosing_loses {
            return None;
        }
        (own & self.board.corners())
            .find(|&corner| enemy.covers(Movement::King.steps(self.board, corner)))
    }
}
