//! Positions that are worth setting as puzzles.

use super::Filter;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Outcome, Position};

/// The number of random wins from which the puzzle is picked.
const CANDIDATES: usize = 200;

impl Database {
    /// A position in which the side to move chooses its own move and wins in `plies`. Of some
    /// random candidates, the one with the fewest winning moves is picked. `None` if there is no
    /// such win.
    pub fn puzzle(&self, plies: u16, seed: u64) -> Result<Option<Position>, Error> {
        let filter = Filter::default().outcome(Outcome::Win).plies(plies.max(1)..=plies);
        let mut candidates = Vec::new();
        for position in self.sample(&filter, seed)?.take(CANDIDATES) {
            let position = position?;
            let mut wins = 0;
            self.each_move(&position, |_, value| {
                wins += u32::from(value.outcome() == Outcome::Win)
            })?;
            if position.chooser() == position.to_move() {
                candidates.push((wins, position));
            }
        }
        Ok(candidates.into_iter().min_by_key(|&(wins, _)| wins).map(|(_, position)| position))
    }
}
