//! Looks up many boards that are given as arrays of 1, -1 and 0.

use super::{Database, Encoding};
use crate::error::Error;
use crate::game::{Position, Value};

/// The size of a batch: few enough positions to stay in the processor's L1 cache until they are
/// looked up.
const AT_ONCE: usize = 256;

impl Database {
    /// Appends the value of each board to `values`. `cells` holds the boards one after another,
    /// each as [`Position::from_signs`] reads it. If a board is refused, `values` has the boards
    /// before it.
    pub fn values_of_signs(
        &self,
        cells: &[i8],
        to_move: &[i8],
        values: &mut Vec<Value>,
    ) -> Result<(), Error> {
        let rules = self.rules();
        let area = rules.board.area();
        if cells.len() != to_move.len().saturating_mul(area) {
            let cause = "the number of boards differs from the number of sides to move";
            return Err(Error::request(
                None,
                cause,
                format!("give {area} cells for each side to move"),
            ));
        }
        let mut placements = Vec::with_capacity(AT_ONCE);
        for (cells, to_move) in cells.chunks(AT_ONCE * area).zip(to_move.chunks(AT_ONCE)) {
            let boards = || cells.chunks_exact(area).zip(to_move);
            // Checking a position's goals costs as much as looking it up. A dense table has no
            // value for an illegal position, so the fast path skips that check. If anything fails,
            // the loop below repeats the batch with full checks to find the board at fault.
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
