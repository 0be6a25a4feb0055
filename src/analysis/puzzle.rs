//! Positions that are worth setting as puzzles.

use super::Filter;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Outcome, Position};

const CANDIDATES: usize = 200;

impl Database {
    /// A position where the side to move chooses and wins in `plies`, with few moves that win at
    /// all. `None` if there is no such win.
    pub fn puzzle(&self, plies: u16, seed: u64) -> Result<Option<Position>, Error> {
        let filter = Filter::default().outcome(Outcome::Win).plies(plies.max(1)..=plies);
        let mut candidates = Vec::new();
        for position in self.sample(&filter, seed)?.take(CANDIDATES) {
            let (position, mut wins) = (position?, 0);
            self.each_move(&position, |_, value| {
                wins += u32::from(value.outcome() == Outcome::Win)
            })?;
            candidates
                .extend((position.chooser() == position.to_move()).then_some((wins, position)));
        }
        Ok(candidates.into_iter().min_by_key(|&(wins, _)| wins).map(|(_, position)| position))
    }
}
