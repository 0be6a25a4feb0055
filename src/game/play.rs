//! What a rule set allows: its goals, drops and moves.

use super::{Cell, DIRECTIONS, Game, Movement, Rules, Shape, Stones};

impl Rules {
    /// Each winning shape, with every place on the board where it can stand.
    pub fn winning_shapes(&self) -> Vec<(Shape, Vec<[Cell; 4]>)> {
        let mut shapes: Vec<_> = self.goals.shapes(self.board).map(|s| (s, Vec::new())).collect();
        let after = |cell| self.board.cells() - Stones::before(cell).with(cell);
        for a in self.board.cells() {
            for b in after(a) {
                for cells in after(b).flat_map(|c| after(c).map(move |d| [a, b, c, d])) {
                    let formed = self.goal(cells.into_iter().collect());
                    if let Some((_, places)) = shapes.iter_mut().find(|(s, _)| Some(*s) == formed) {
                        places.push(cells);
                    }
                }
            }
        }
        shapes
    }

    /// The winning shape that `stones` form, if any.
    #[inline]
    pub(crate) fn goal(&self, stones: Stones) -> Option<Shape> {
        Shape::of(stones, self.game == Game::Teeko)
            .filter(|&shape| self.goals.includes(self.board, shape))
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
