//! One side's sets of stones, grouped by the board's symmetries.

use super::subsets::{self, Pool, Terms};
use super::tiers::MOST_CLASSES;
use crate::game::{Board, Stones, Symmetry};

const _: () = assert!(
    MOST_CLASSES * Symmetry::COUNT < u32::MAX as usize,
    "a u32 must number the images on the largest board, and leave one value for UNSEEN"
);

/// A set, given as its class and a symmetry of the class's representative: 8 × class + symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Image(u32);

impl Image {
    const UNSEEN: Image = Image(u32::MAX);

    pub(crate) const fn new(class: usize, symmetry: Symmetry) -> Image {
        Image((class * Symmetry::COUNT + symmetry.number()) as u32)
    }

    #[inline(always)]
    pub(crate) const fn number(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) const fn class(self) -> usize {
        self.0 as usize / Symmetry::COUNT
    }

    /// The symmetry that turns the representative into the set. If several do, the lowest-numbered.
    #[inline(always)]
    pub(crate) const fn symmetry(self) -> Symmetry {
        Symmetry::numbered(self.0 as usize)
    }
}

/// The symmetry classes of all sets of one size, numbered in the order of their least members.
#[derive(Clone, Debug)]
pub(crate) struct Classes {
    board: Board,
    /// Ranks a set among all the sets of its size on the whole board.
    pub(crate) whole: Terms,
    /// The least member of each class.
    pub(crate) representatives: Vec<Stones>,
    /// The cells that each representative leaves free.
    pub(crate) free: Vec<Pool>,
    /// The class and symmetry of every set, by its rank on the whole board.
    pub(crate) images: Vec<Image>,
}

impl Classes {
    pub(crate) fn new(board: Board, size: usize) -> Classes {
        let sets = subsets::list(board.cells(), size);
        let whole = Pool::new(board.cells()).terms();
        let mut images = vec![Image::UNSEEN; sets.len()];
        let mut representatives = Vec::new();
        for (rank, set) in sets.into_iter().enumerate() {
            if images[rank] != Image::UNSEEN {
                continue;
            }
            for symmetry in Symmetry::all() {
                let image = &mut images[whole.rank(symmetry.apply(board, set))];
                if *image == Image::UNSEEN {
                    *image = Image::new(representatives.len(), symmetry);
                }
            }
            representatives.push(set);
        }
        let free = representatives.iter().map(|&set| Pool::new(board.cells() - set)).collect();
        Classes { board, whole, representatives, free, images }
    }

    pub(crate) fn len(&self) -> usize {
        self.representatives.len()
    }

    #[inline(always)]
    pub(crate) fn find(&self, set: Stones) -> Image {
        self.images[self.whole.rank(set)]
    }

    /// The distinct members of a class, each with a symmetry that gives it.
    pub(crate) fn members(&self, class: usize) -> impl Iterator<Item = (Symmetry, Stones)> {
        let representative = self.representatives[class];
        Symmetry::all()
            .map(move |symmetry| (symmetry, symmetry.apply(self.board, representative)))
            .filter(|&(symmetry, set)| self.find(set).symmetry() == symmetry)
    }
}
