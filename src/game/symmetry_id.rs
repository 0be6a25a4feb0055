//! One number for all the positions that are symmetric to each other. Data sets store these
//! numbers, so they must never change.

use super::{Position, Stones, Symmetry};

/// Six bits for the cell of each of the eight stones.
const ID_BITS: u32 = 48;

impl Position {
    /// A number below 2⁴⁸ for this position's symmetry class. Two positions on one board have the
    /// same number exactly if one is the other rotated, mirrored, or with the colours and the turn
    /// exchanged.
    ///
    /// The number is the same in every release. Its bits are well mixed, so its remainder by any
    /// small number splits positions evenly, as into training and test sets.
    pub fn symmetry_id(&self) -> u64 {
        let least = self.least_image();
        let cells = [least.mover(), least.other()].map(Stones::padded_bits);
        let packed = cells.as_flattened().iter().fold(0, |id, &cell| id << 6 | cell as u64);
        // Multiplying by an odd number and XORing with a shift are both reversible, so different
        // classes keep different numbers.
        let mix = |id: u64, factor: u64| {
            let product = id.wrapping_mul(factor) % (1 << ID_BITS);
            product ^ product >> (ID_BITS / 2)
        };
        [0x9e37_79b9_7f4b, 0xbf58_476d_1ce5, 0x94d0_49bb_1331].into_iter().fold(packed, mix)
    }

    /// The rotation or reflection whose sets of stones compare lowest. Every position of a symmetry
    /// class gives the same two sets.
    pub(crate) fn least_image(&self) -> Position {
        let images = Symmetry::all().map(|symmetry| self.transformed(symmetry));
        images.min_by_key(|image| (image.mover(), image.other())).unwrap_or(*self)
    }
}
