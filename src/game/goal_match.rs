//! Matches stones against the goals of a rule set, and lists where each goal can stand.

use std::collections::BTreeSet;

use super::shape::Builtin;
use super::{Cell, Drawing, Movement, Pattern, Rules, Shape, Stones};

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
