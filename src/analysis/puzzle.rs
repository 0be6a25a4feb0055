//! Puzzles, picked from random positions: a win to find, or a draw to hold.

use super::Filter;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Outcome, Position};

/// The number of random wins from which a puzzle is picked.
const CANDIDATES: usize = 200;
/// The most random draws that are searched for a puzzle.
const DRAW_CANDIDATES: usize = 20_000;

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

    /// A drawn position in which the side to move chooses its own move, and exactly one move holds.
    /// If it can, it picks one where that move is more than the block of a direct threat. `None` if
    /// no such position is found.
    pub fn draw_puzzle(&self, seed: u64) -> Result<Option<Position>, Error> {
        let mut block = None;
        for position in
            self.sample(&Filter::default().outcome(Outcome::Draw), seed)?.take(DRAW_CANDIDATES)
        {
            let position = position?;
            let moves = self.moves_by_value(&position)?;
            let [_, second, ..] = moves[..] else { continue };
            if second.value.outcome() == Outcome::Loss && position.chooser() == position.to_move() {
                if moves.iter().all(|rated| rated.value.plies() != Some(2)) {
                    return Ok(Some(position));
                }
                block = block.or(Some(position));
            }
        }
        Ok(block)
    }
}
