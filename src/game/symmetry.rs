//! The eight symmetries of a square board.

use super::{Board, Stones};

/// A rotation or reflection, as three flags that apply in this order: [`SWAP`] files with ranks,
/// [`MIRROR_FILES`] and [`MIRROR_RANKS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

const MIRROR_FILES: u8 = 1;
const MIRROR_RANKS: u8 = 2;
const SWAP: u8 = 4;

/// `IMAGES[size][symmetry][bit]` is the set that holds the image of one cell. The set is empty for
/// a bit that is off the board.
static IMAGES: [[[u64; 64]; 8]; 8] = {
    let mut images = [[[0; 64]; 8]; 8];
    let mut entry = 0;
    while entry < 8 * 8 * 64 {
        let (size, symmetry, bit) = (entry / 512, entry / 64 % 8, entry % 64);
        let (mut file, mut rank) = (bit / 8, bit % 8);
        if file < size && rank < size {
            if symmetry as u8 & SWAP != 0 {
                (file, rank) = (rank, file);
            }
            if symmetry as u8 & MIRROR_FILES != 0 {
                file = size - 1 - file;
            }
            if symmetry as u8 & MIRROR_RANKS != 0 {
                rank = size - 1 - rank;
            }
            images[size][symmetry][bit] = 1 << (file * 8 + rank);
        }
        entry += 1;
    }
    images
};

const _: () = assert!(Board::LARGEST.size() <= 7, "`IMAGES` ends at size 7");

impl Symmetry {
    pub(crate) const COUNT: usize = 8;
    pub(crate) const TRANSPOSE: Symmetry = Symmetry(SWAP);

    pub(crate) const fn numbered(number: usize) -> Symmetry {
        Symmetry((number % Symmetry::COUNT) as u8)
    }

    /// All eight, the identity first.
    pub(crate) fn all() -> impl Iterator<Item = Symmetry> {
        (0..Symmetry::COUNT).map(Symmetry::numbered)
    }

    pub(crate) const fn number(self) -> usize {
        self.0 as usize % Symmetry::COUNT
    }

    /// The image of at most four cells.
    #[inline(always)]
    pub(crate) fn apply(self, board: Board, stones: Stones) -> Stones {
        let image = self.images(board);
        Stones(stones.padded_bits().into_iter().fold(0, |set, bit| set | image[bit]))
    }

    /// The image of each cell as a set, indexed by the cell's bit.
    #[inline(always)]
    pub(crate) fn images(self, board: Board) -> &'static [u64; 64] {
        &IMAGES[usize::from(board.size()) % 8][self.number()]
    }

    /// The symmetry that does `first` and then `self`.
    #[inline(always)]
    pub(crate) const fn after(self, first: Symmetry) -> Symmetry {
        Symmetry(self.0 ^ if self.0 & SWAP == 0 { first.0 } else { first.mirrors_exchanged() })
    }

    #[inline(always)]
    pub(crate) const fn inverse(self) -> Symmetry {
        // Each symmetry is its own inverse, except for the two quarter turns.
        const INVERSES: &[u8; Symmetry::COUNT] = &[0, 1, 2, 3, 4, 6, 5, 7];
        Symmetry(INVERSES[self.number()])
    }

    /// The flags with the two mirrors exchanged. Mirroring the files before a swap is the same as
    /// mirroring the ranks after the swap.
    #[inline(always)]
    const fn mirrors_exchanged(self) -> u8 {
        self.0 & SWAP | (self.0 & MIRROR_FILES) << 1 | (self.0 & MIRROR_RANKS) >> 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn composition_and_inverse_agree_with_the_images() {
        for board in (4..=7).map(|size| Board::new(size).unwrap()) {
            for stone in board.cells().map(Stones::of) {
                for first in Symmetry::all() {
                    let image = first.apply(board, stone);
                    assert_eq!(first.inverse().apply(board, image), stone);
                    for second in Symmetry::all() {
                        let both = second.after(first);
                        assert_eq!(both.apply(board, stone), second.apply(board, image));
                    }
                }
            }
        }
    }
}
