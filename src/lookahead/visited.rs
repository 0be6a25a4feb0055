//! A check that a walk over a tier reached every slot once.

use std::ops::Range;

/// The count and the sum of the slots that were visited. A slot that is skipped or visited twice
/// changes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Visited {
    pub(crate) count: u64,
    pub(crate) sum: u64,
}

impl Visited {
    #[inline]
    pub(super) fn plus(self, more: Visited) -> Visited {
        Visited { count: self.count + more.count, sum: self.sum.wrapping_add(more.sum) }
    }

    /// The result of visiting each of `slots` exactly once.
    pub(crate) fn once_each(slots: Range<usize>) -> Visited {
        let first = slots.start as u128;
        let count = slots.len() as u128;
        Visited {
            count: count as u64,
            sum: (count * first + count * count.saturating_sub(1) / 2) as u64,
        }
    }
}
