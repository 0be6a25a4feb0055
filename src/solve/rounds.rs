//! Records which round decided each position, without writing to positions one by one.
//!
//! The rounds are grouped into *periods*, each with at most one round of wins and one of losses.
//! Each position has a counter, with one bit in each count plane, which goes up when a period
//! begins and the position is still open. So the counter ends at the period that decided the
//! position, and the `safe` bit tells a win from a loss. The counter and that bit are the
//! position's *tag*.
//!
//! The counters are in Gray code, where adding one flips a single bit. All open positions have the
//! same count, so beginning a period is one XOR of the open positions into one plane.
//!
//! A round that decides very few positions can keep a list of them instead of beginning a period.

use crate::game::{Outcome, Value};

/// Seven count bits and the `safe` bit make a tag of one byte.
pub(super) const COUNT_PLANES: usize = 7;

/// For each period, what its two rounds gave: first the round that clears `safe`, and then the
/// round that leaves it set.
pub(super) struct Periods(Vec<[Round; 2]>);

#[derive(Clone, Copy, PartialEq)]
enum Round {
    Unused,
    /// A round gave this value or, with `None`, marked positions as illegal.
    Gave(Option<Value>),
}

/// Whether positions that are given `value` end up in the `safe` plane.
pub(super) fn stays_safe(value: Option<Value>) -> bool {
    value.is_some_and(|value| value.outcome() != Outcome::Win)
}

impl Periods {
    pub(super) fn new() -> Periods {
        Periods(Vec::new())
    }

    /// Whether the current period can still take a round that gives `value`.
    pub(super) fn has_room(&self, value: Option<Value>) -> bool {
        self.0.last().is_some_and(|rounds| rounds[usize::from(stays_safe(value))] == Round::Unused)
    }

    /// Begins a period, and returns the count plane whose bit flips. `None` if the counters are
    /// full.
    pub(super) fn begin(&mut self) -> Option<usize> {
        self.0.push([Round::Unused; 2]);
        Some(self.0.len().trailing_zeros() as usize).filter(|&plane| plane < COUNT_PLANES)
    }

    /// Records that a round of the current period gave `value`.
    pub(super) fn take(&mut self, value: Option<Value>) {
        if let Some(rounds) = self.0.last_mut() {
            rounds[usize::from(stays_safe(value))] = Round::Gave(value);
        }
    }

    /// Whether period 64 is near, which is the first to need the last count plane.
    pub(super) fn are_running_short(&self) -> bool {
        (56..64).contains(&self.0.len())
    }

    /// Every tag that stands for a value.
    pub(super) fn tags(&self) -> Vec<(usize, Value)> {
        let mut tags = Vec::new();
        for (count, rounds) in (1..).zip(&self.0) {
            let gray_code = count ^ (count >> 1);
            for (safe, round) in rounds.iter().enumerate() {
                if let Round::Gave(Some(value)) = *round {
                    tags.push((gray_code << 1 | safe, value));
                }
            }
        }
        tags
    }
}
