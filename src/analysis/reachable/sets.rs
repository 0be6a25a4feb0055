//! What the search needs to know about each set of one side's stones, worked out once.
//!
//! The index has classes too, but always under all eight symmetries. The classes here are under the
//! search's *group*, which may have fewer.

use crate::game::{Side, Stones, Symmetry};
use crate::index::{Index, subsets};
use crate::lookahead::moved_ranks;

/// One set of stones. Each `u8` has a bit for each symmetry of the group, by its place there.
pub(super) struct Set {
    pub(super) side: Side,
    pub(super) class: usize,
    /// The symmetries that turn the set into its class's representative.
    pub(super) to_representative: u8,
    /// The symmetries that leave the set unchanged.
    pub(super) unchanged_by: u8,
    /// The ranks of the sets that one move could turn it into, if the other side had no stones.
    pub(super) moved_ranks: Vec<u32>,
}

/// Every set of one size.
pub(super) struct Sets {
    /// The sets, by their rank on the whole board.
    pub(super) by_rank: Vec<Set>,
    /// The rank of each class's least member.
    representatives: Vec<usize>,
}

impl Sets {
    pub(super) fn new(index: &Index, group: &[Symmetry], size: usize) -> Sets {
        // The tier in which Red moves a set of this size. Black's moves are the same, except that
        // the first drop can be barred from the centre.
        let tier = index.child_tier(index.tier(2 * size));
        let mut by_rank: Vec<Set> = Vec::new();
        let mut representatives = Vec::new();
        for (rank, stones) in
            subsets::list(index.rules().board.cells(), size).into_iter().enumerate()
        {
            let images = image_ranks(index, group, stones);
            let symmetries_to = |target: usize| {
                (0..group.len()).filter(|&at| images[at] == target).map(|at| 1 << at).sum()
            };
            let least = images.iter().copied().min().unwrap_or(rank);
            let class = if least == rank {
                representatives.push(rank);
                representatives.len() - 1
            } else {
                by_rank[least].class
            };
            by_rank.push(Set {
                side: Side::new(index.rules(), stones),
                class,
                to_representative: symmetries_to(least),
                unchanged_by: symmetries_to(rank),
                moved_ranks: moved_ranks(index, tier, stones, Stones::NONE),
            });
        }
        Sets { by_rank, representatives }
    }

    pub(super) fn classes(&self) -> usize {
        self.representatives.len()
    }

    pub(super) fn representative(&self, class: usize) -> &Set {
        &self.by_rank[self.representatives[class]]
    }
}

/// The rank of a set's image under each symmetry of the group.
pub(super) fn image_ranks(index: &Index, group: &[Symmetry], stones: Stones) -> Vec<usize> {
    let whole = &index.classes(0).whole;
    group.iter().map(|symmetry| whole.rank(symmetry.apply(index.rules().board, stones))).collect()
}
