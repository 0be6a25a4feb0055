//! What a rule set allows: its goals, drops and moves.

use std::collections::BTreeSet;

use super::shape::{DIAGONAL_LINES, Stock};
use super::{Cell, DIRECTIONS, Drawing, Game, Movement, Rules, Shape, Stones};

/// A way in which four stones form a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub(crate) shape: Shape,
    /// The cells that must be empty for it to count.
    pub(crate) empty: Stones,
}

impl Rules {
    /// Each winning shape, with every place on the board where it can stand.
    pub fn winning_shapes(&self) -> Vec<(Shape, Vec<[Cell; 4]>)> {
        let places = |shape| {
            let ways = self.drawings_of(shape).flat_map(|drawing| drawing.figure().ways());
            let moved = |cells: Stones, to: Cell| {
                cells
                    .map(|cell| self.board.shift(cell, (to.file() as i8, to.rank() as i8)))
                    .collect::<Option<Vec<_>>>()
            };
            let placed = ways.flat_map(|way| {
                self.board.cells().filter_map(move |to| {
                    moved(way.empty, to).and(moved(way.stones, to)?.try_into().ok())
                })
            });
            (shape, placed.collect::<BTreeSet<[Cell; 4]>>().into_iter().collect())
        };
        self.goals.shapes(self.board).into_iter().map(places).collect()
    }

    /// Each way that one of the winning shapes can lie on the board, written as a [`Drawing`] is.
    pub fn drawings(&self, shape: Shape) -> Vec<String> {
        let ways = self.drawings_of(shape).flat_map(|drawing| drawing.figure().ways());
        ways.map(|way| way.to_string()).collect::<BTreeSet<_>>().into_iter().rev().collect()
    }

    pub(crate) fn drawings_of(&self, shape: Shape) -> impl Iterator<Item = Drawing> {
        shape.drawings().filter(|&drawing| self.allows(drawing))
    }

    fn allows(&self, drawing: Drawing) -> bool {
        drawing.fits(self.board)
            && !(self.game == Game::Dao && Stock::find(drawing) == DIAGONAL_LINES)
    }

    /// Whether some goal needs an empty cell.
    pub(crate) fn has_hollow_goals(&self) -> bool {
        let mut drawings = self.goals.shapes(self.board).into_iter().flat_map(Shape::drawings);
        drawings.any(|drawing| !drawing.figure().empty.is_empty())
    }

    /// Every way that `stones` form a goal. If one needs no empty cell, none does.
    #[inline(always)]
    pub(crate) fn forms(&self, stones: Stones) -> Vec<Form> {
        let mut forms = Vec::new();
        self.goals
            .candidates(stones)
            .for_each(|drawing| self.add_forms(drawing, stones, &mut forms));
        forms
    }

    #[cold]
    fn add_forms(&self, drawing: Drawing, stones: Stones, forms: &mut Vec<Form>) {
        for empty in drawing.formed_by(self.board, stones).filter(|_| self.allows(drawing)) {
            if forms.iter().all(|form| form.empty != empty) {
                forms.push(Form { shape: self.goals.shape_of(drawing), empty });
            }
        }
    }

    /// In Dao, a corner where a stone of `own` wins by having `enemy` on all three neighbours.
    #[inline]
    pub(crate) fn enclosed_corner(&self, own: Stones, enemy: Stones) -> Option<Cell> {
        if self.game != Game::Dao {
            return None;
        }
        (own & self.board.corners())
            .find(|&corner| enemy.covers(Movement::King.steps(self.board, corner)))
    }

    /// Where the next stone may be dropped.
    #[inline]
    pub(crate) fn drop_targets(&self, occupied: Stones) -> Stones {
        let empty = self.board.cells() - occupied;
        match self.board.centre() {
            Some(centre) if self.no_centre && occupied.is_empty() => empty.without(centre),
            _ => empty,
        }
    }

    /// Where the stone on `from` may move.
    #[inline]
    pub(crate) fn move_targets(&self, from: Cell, occupied: Stones) -> Stones {
        match self.game {
            Game::Teeko => self.movement.steps(self.board, from) - occupied,
            Game::Dao => self.slide_targets(from, occupied),
        }
    }

    fn slide_targets(&self, from: Cell, occupied: Stones) -> Stones {
        let slide = |direction| {
            self.board.ray(from, direction).take_while(|&cell| !occupied.has(cell)).last()
        };
        DIRECTIONS.into_iter().filter_map(slide).collect()
    }
}
