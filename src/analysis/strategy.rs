//! A whole winning strategy: the winner's move against every defence.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use serde::Serialize;

use super::RatedMove;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Colour, Move, Position, Rules, Value};

/// How the winner of a position wins, whatever the other side does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Strategy {
    /// The rule set.
    pub rules: Rules,
    /// The position that the strategy starts from.
    pub position: Position,
    /// The side that wins.
    pub winner: Colour,
    /// The plies that the win takes against the best defence.
    pub plies: u16,
    /// The positions in which the winner chooses, one for each symmetry class. The starting
    /// position comes first if the winner chooses there. The rest are sorted from the furthest from
    /// the end to the nearest. Under scoring, some can be further from the end than the starting
    /// position.
    pub entries: Vec<StrategyEntry>,
}

/// A position of a [`Strategy`], and the winner's choice there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StrategyEntry {
    /// The position.
    pub position: Position,
    /// One of its best moves.
    #[serde(rename = "move")]
    pub choice: Move,
    /// The plies to the end against the best defence, counting that move.
    pub plies: u16,
}

impl Strategy {
    /// The most entries that a strategy may have.
    pub const MAX_ENTRIES: usize = 100_000;
}

/// A [`Position::symmetry_id`]. The id ignores colours, which is safe here because the winner is
/// the chooser in every entry.
type Class = u64;

/// A position where the winner chooses.
#[derive(Clone, Copy)]
struct Turn {
    class: Class,
    position: Position,
    plies: u16,
}

impl Turn {
    /// An estimate of how many entries this turn adds to the strategy. A win in one ply is a single
    /// entry. A win in three adds about one for each reply, and each further ply doubles that.
    fn weight(&self) -> f64 {
        if self.plies < 3 { 1.0 } else { 15.0 * 2_f64.powi(i32::from(self.plies) - 3) }
    }
}

impl Database {
    /// The strategy of whichever side wins. Each entry plays a best move, and among best moves the
    /// one estimated to add the fewest entries. Fails if the position is a draw, or if the strategy
    /// needs more than [`Strategy::MAX_ENTRIES`].
    pub fn strategy(&self, position: &Position) -> Result<Strategy, Error> {
        let value = self.value(position)?;
        let (Some(winner), Some(plies)) = (value.winner(position.to_move()), value.plies()) else {
            let cause = "this position is a draw, so neither side has a winning strategy";
            return Err(Error::request(
                cause,
                "for a book that holds the draw, give {as=black} or {as=red}",
            ));
        };
        let mut turns = Vec::new();
        let mut known = HashSet::new();
        let mut queue = BinaryHeap::new();
        let mut entries = Vec::new();
        let mut added = self.next_turns(position, value, winner)?;
        loop {
            for turn in added.into_iter().filter(|turn| known.insert(turn.class)) {
                queue.push((turn.plies, Reverse(turns.len())));
                turns.push(turn);
            }
            if turns.len() > Strategy::MAX_ENTRIES {
                let cause = format!(
                    "the strategy for this win in {plies} plies has more than {} entries, which is the limit",
                    Strategy::MAX_ENTRIES
                );
                return Err(Error::request(cause, "start from a position nearer the end"));
            }
            // Take the longest win first. Shorter wins can then choose moves that lead to positions
            // already in the strategy.
            let Some((_, Reverse(number))) = queue.pop() else { break };
            let Turn { position, plies, .. } = turns[number];
            let choice;
            (choice, added) = self.smallest_best_move(&position, winner, &known)?;
            entries.push(StrategyEntry { position, choice, plies });
        }
        entries.sort_by_key(|entry| (entry.position != *position, Reverse(entry.plies)));
        self.check_unchanged()?;
        Ok(Strategy { rules: *self.rules(), position: *position, winner, plies, entries })
    }

    /// Of the best moves, the one whose new turns have the least total weight. Also returns those
    /// turns.
    fn smallest_best_move(
        &self,
        position: &Position,
        winner: Colour,
        known: &HashSet<Class>,
    ) -> Result<(Move, Vec<Turn>), Error> {
        let value = self.value(position)?;
        let mut options = Vec::new();
        for best in self.moves_by_value(position)?.into_iter().filter(|rated| rated.value == value)
        {
            let mut turns = self.turns_after(&best, winner)?;
            turns.sort_by_key(|turn| turn.class);
            turns.dedup_by_key(|turn| turn.class);
            turns.retain(|turn| !known.contains(&turn.class));
            options.push((turns.iter().map(Turn::weight).sum::<f64>(), best.choice, turns));
        }
        let lightest = options.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        lightest.map(|(_, choice, turns)| (choice, turns)).ok_or_else(|| self.inconsistent())
    }

    fn turns_after(&self, played: &RatedMove, winner: Colour) -> Result<Vec<Turn>, Error> {
        self.next_turns(&played.position, self.value(&played.position)?, winner)
    }

    /// The positions in which the winner next chooses, after every possible defence. This recurses
    /// because some drop variants give a side two choices in a row.
    fn next_turns(
        &self,
        position: &Position,
        value: Value,
        winner: Colour,
    ) -> Result<Vec<Turn>, Error> {
        match value.plies().filter(|_| value.winner(position.to_move()) == Some(winner)) {
            None => Err(self.inconsistent()),
            Some(0) => Ok(Vec::new()),
            Some(plies) if position.chooser() == winner => {
                Ok(vec![Turn { class: position.symmetry_id(), position: *position, plies }])
            }
            Some(_) => {
                let mut turns = Vec::new();
                for defence in self.moves_by_value(position)? {
                    turns.extend(self.turns_after(&defence, winner)?);
                }
                Ok(turns)
            }
        }
    }
}
