//! The values of many boards that are given as numbers.

use super::{Database, Encoding};
use crate::error::Error;
use crate::game::{Position, Value};

/// Few enough positions to stay in the nearest cache between reading them and looking them up.
const AT_ONCE: usize = 256;

impl Database {
    /// Adds to `values` that of each board, as [`Position::from_signs`] reads it. `cells` has the
    /// boards one after another. After an error, the boards before the one at fault have been added.
    pub fn values_of_signs(
        &self,
        cells: &[i8],
        to_move: &[i8],
        values: &mut Vec<Value>,
    ) -> Result<(), Error> {
        let (rules, area) = (self.rules(), self.rules().board.area());
        if cells.len() != to_move.len().saturating_mul(area) {
            let cause = "the boards and the sides to move are not as many";
            return Err(Error::request(None, cause, format!("give {area} cells for each side")));
        }
        let mut placements = Vec::with_capacity(AT_ONCE);
        for (cells, to_move) in cells.chunks(AT_ONCE * area).zip(to_move.chunks(AT_ONCE)) {
            let boards = || cells.chunks_exact(area).zip(to_move);
            // Looking for goals costs as much as the look-up, and a dense table makes it needless:
            // it has no value for a placement that its goals make illegal.
            if self.encoding() == Encoding::Dense {
                placements.clear();
                placements.extend(
                    boards().map_while(|(cells, &side)| {
                        Position::placement_of_signs(rules, cells, side)
                    }),
                );
                if placements.len() == to_move.len()
                    && let Ok(found) = self.values(&placements)
                {
                    values.extend(found);
                    continue;
                }
            }
            for (cells, &side) in boards() {
                values.push(self.value(&Position::from_signs(rules, cells, side)?)?);
            }
        }
        Ok(())
    }
}
