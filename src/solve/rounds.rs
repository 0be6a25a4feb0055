//! Which round decided each position, kept without writing anything position by position.
//!
//! Count planes hold, in Gray code, how many *periods* each position began open, so a new period
//! changes one plane by one XOR. A period has room for one round of wins and one of losses, which
//! the `safe` plane tells apart. A position's count and that bit are its *tag*.
//!
//! A round that decides very few positions need not begin a period: it keeps their list.

use super::lane::Group;
use crate::game::{Outcome, Value};
use crate::platform::Buffer;

/// With the `safe` bit, a tag fills a byte.
pub(super) const COUNT_PLANES: usize = 7;

/// What the rounds of each period gave: by the period from 1, and then by the `safe` bit.
pub(super) struct Periods(Vec<[Use; 2]>);

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Free,
    /// A round gave this value, or ruled positions out.
    Taken(Option<Value>),
}

/// Whether positions that are given `value` end up in the `safe` plane.
pub(super) fn stays_safe(value: Option<Value>) -> bool {
    value.is_some_and(|value| value.outcome() != Outcome::Win)
}

impl Periods {
    pub(super) fn new() -> Periods {
        Periods(Vec::new())
    }

    /// Whether what is decided now can be tagged with `value`.
    pub(super) fn has_room(&self, value: Option<Value>) -> bool {
        self.0.last().is_some_and(|uses| uses[usize::from(stays_safe(value))] == Use::Free)
    }

    /// Gives the count plane that the open positions must toggle. `None` once all are used up.
    pub(super) fn begin(&mut self) -> Option<usize> {
        self.0.push([Use::Free; 2]);
        Some(self.0.len().trailing_zeros() as usize).filter(|&plane| plane < COUNT_PLANES)
    }

    pub(super) fn take(&mut self, value: Option<Value>) {
        if let Some(uses) = self.0.last_mut() {
            uses[usize::from(stays_safe(value))] = Use::Taken(value);
        }
    }

    /// Whether a few more periods would need the last count plane.
    pub(super) fn are_running_short(&self) -> bool {
        (56..64).contains(&self.0.len())
    }

    /// Every tag that stands for a value.
    pub(super) fn tags(&self) -> impl Iterator<Item = (usize, Value)> {
        (1..).zip(&self.0).flat_map(|(count, uses): (usize, _)| {
            (0..2).filter_map(move |safe| match uses[safe] {
                Use::Taken(value) => Some(((count ^ count >> 1) << 1 | safe, value?)),
                Use::Free => None,
            })
        })
    }
}

/// A round that kept its list, which overrules the tags.
pub(super) struct Listed {
    pub(super) value: Value,
    /// Each position as the number of its bit in its block.
    pub(super) by_block: Vec<Box<[u32]>>,
}

/// All that says which value each position has.
pub(super) struct Tagged {
    pub(super) periods: Periods,
    /// One for each bit of a tag: `safe`, and then the counts.
    pub(super) planes: Vec<Buffer<Group>>,
    pub(super) listed: Vec<Listed>,
}
