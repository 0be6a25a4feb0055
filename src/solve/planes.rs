//! The layout of the move phase in memory: planes of one bit a position, cut into tiles.
//!
//! A column is a symmetry class of the mover's stones, and a row is any set of the other side's.
//! Columns come in *blocks* of 256. Rows are ordered by class and then by symmetry, so that
//! passing the turn maps whole *tiles* onto each other:
//!
//! ```text
//!                           block 0     block 1
//!                        ┌───────────┬───────────┬─
//!   class 0, image 0     │ one lane  │           │
//!            …           │           │ tile      │   A tile is 256 classes of rows in one
//!   class 0, image 7     │           │ (1, 0)    │   block: 64 KB, contiguous in memory.
//!   …                    │           │           │
//!   class 255, image 7   │           │           │   The position (mover A, other g·B) with
//!                        ├───────────┼───────────┼─  the turn passed is (mover B, other g⁻¹·A):
//!   class 256, image 0   │ tile      │           │   tile (1, 0) is tile (0, 1) transposed,
//!   …                    │ (0, 1)    │           │   once for each symmetry g.
//! ```
//!
//! The `safe` plane holds the positions that are legal and not won. The `lost` plane holds the lost
//! positions, which are all safe too. So a position is *open* where the two planes differ. A round
//! of wins reads `lost` and clears bits of `safe`, and a round of losses reads `safe` and sets bits
//! of `lost`. No round writes the plane that it reads, so its tiles can run in any order.

use std::ops::{Deref, DerefMut, Range};

use super::lane::{self, Group, LANE_BITS};
use super::rounds::{COUNT_PLANES, Periods, stays_safe};
use crate::error::Error;
use crate::game::Value;
use crate::platform::Buffer;

/// A plane is stored block by block, and a block has one group for each class.
pub(super) struct Plane {
    groups: Buffer<Group>,
    start: usize,
}

impl Plane {
    /// A plane of zeros. The planes are read side by side, and on huge pages their groups would
    /// compete for the same cache sets. So each `number` starts at a different place in its buffer.
    pub(super) fn new(number: usize, len: usize) -> Result<Plane, Error> {
        // An odd count keeps nine planes apart in any cache whose sets repeat every 4 KB or more.
        const STAGGER_GROUPS: usize = 37;
        let start = number * STAGGER_GROUPS;
        Ok(Plane { groups: Buffer::zeroed(start + len)?, start })
    }
}

impl Deref for Plane {
    type Target = [Group];

    fn deref(&self) -> &[Group] {
        &self.groups[self.start..]
    }
}

impl DerefMut for Plane {
    fn deref_mut(&mut self) -> &mut [Group] {
        &mut self.groups[self.start..]
    }
}

pub(super) struct Planes {
    pub(super) safe: Plane,
    pub(super) lost: Plane,
    /// These record which round decided each position, as `rounds.rs` explains.
    pub(super) counts: Vec<Plane>,
}

/// One tile of the matrix, with all that a round reads and writes for it.
pub(super) struct Tile<'a> {
    /// The block of the tile's columns.
    pub(super) block: usize,
    /// The block whose columns are the classes of the tile's rows.
    pub(super) row_block: usize,
    /// All of `row_block` in the plane that is read. Every child of the tile's positions is there.
    pub(super) children: &'a [Group],
    /// The tile in the plane that is read: `lost` in a round of wins, `safe` in a round of losses.
    pub(super) source: &'a [Group],
    /// The tile in the other of those two planes. To flip an open position's bit here decides it.
    pub(super) target: &'a mut [Group],
    /// For each class of rows, whether the game can go on when the other side holds it.
    pub(super) playable: &'a [bool],
    /// The tile in the count plane to toggle, if the round begins a period. Otherwise empty.
    pub(super) count: &'a mut [Group],
}

impl Planes {
    /// The memory taken when every count plane is in use, and perhaps a copy of `lost` as well.
    pub(super) fn most_bytes(classes: usize, with_copy: bool) -> u64 {
        let plane = (classes.div_ceil(LANE_BITS) * classes) as u64 * size_of::<Group>() as u64;
        plane * (2 + COUNT_PLANES as u64 + u64::from(with_copy))
    }

    /// The tiles of a round that gives `value` and toggles `count_plane`. They are ordered by row
    /// block and then by block, so that tiles with the same children find them in the cache.
    pub(super) fn tiles<'t>(
        &'t mut self,
        value: Option<Value>,
        count_plane: Option<usize>,
        playable: &'t [bool],
    ) -> Vec<Tile<'t>> {
        let classes = playable.len();
        let (source, target) = if stays_safe(value) {
            (&*self.safe, &mut *self.lost)
        } else {
            (&*self.lost, &mut *self.safe)
        };
        let count = count_plane.map(|plane| &mut *self.counts[plane]).unwrap_or_default();
        let mut count_blocks = count.chunks_mut(classes);
        let mut tiles = Vec::new();
        for (block, target) in target.chunks_mut(classes).enumerate() {
            let mut counts = count_blocks.next().unwrap_or_default().chunks_mut(LANE_BITS);
            for (row_block, target) in target.chunks_mut(LANE_BITS).enumerate() {
                let first = row_block * LANE_BITS;
                tiles.push(Tile {
                    block,
                    row_block,
                    children: &source[row_block * classes..][..classes],
                    source: &source[block * classes + first..][..target.len()],
                    playable: &playable[first..][..target.len()],
                    target,
                    count: counts.next().unwrap_or_default(),
                });
            }
        }
        tiles.sort_by_key(|tile| tile.row_block);
        tiles
    }
}

impl Tile<'_> {
    /// The classes of the tile's columns.
    pub(super) fn movers(&self) -> Range<usize> {
        self.block * LANE_BITS..self.children.len().min((self.block + 1) * LANE_BITS)
    }

    /// Flips the count bit of every open position, if the round begins a period.
    pub(super) fn toggle_count(&mut self) {
        let lanes = self.source.as_flattened().iter().zip(self.target.as_flattened());
        for (count, (source, target)) in self.count.as_flattened_mut().iter_mut().zip(lanes) {
            *count = lane::xor(*count, lane::xor(*source, *target));
        }
    }
}

/// A round that kept a list of its positions. Their tags are to be ignored.
pub(super) struct Listed {
    pub(super) value: Value,
    /// Each position as the number of its bit in its block.
    pub(super) by_block: Vec<Box<[u32]>>,
}

/// The solved move phase: everything needed to read the value of each position.
pub(super) struct Tagged {
    pub(super) periods: Periods,
    /// One for each bit of a tag: `safe`, and then the counts.
    pub(super) planes: Vec<Plane>,
    pub(super) listed: Vec<Listed>,
}
