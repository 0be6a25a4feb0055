//! Puts in order the pieces of the table, which threads finish in any order.
//!
//! A thread that finishes a piece appends every piece that is ready, unless another thread is
//! already appending. In that case it goes back to work. It waits only when finished pieces pile
//! up, as they do when the disk is slow.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::Error;
use crate::platform::Buffer;

/// Receives the table's codes, a piece at a time and in the order of their slots.
pub(crate) type Append<'a> = dyn FnMut(&[u8]) -> Result<(), Error> + Send + 'a;

pub(super) struct InOrder<'a, 'b> {
    append: Mutex<&'a mut Append<'b>>,
    pieces: Mutex<Pieces>,
}

#[derive(Default)]
struct Pieces {
    next_slot: usize,
    /// Finished pieces by their first slot, each with the length of the buffer that is in use.
    waiting: BTreeMap<usize, (Buffer<u8>, usize)>,
    /// Buffers to use again.
    spare: Vec<Buffer<u8>>,
}

impl<'a, 'b> InOrder<'a, 'b> {
    pub(super) fn new(append: &'a mut Append<'b>) -> InOrder<'a, 'b> {
        InOrder { append: Mutex::new(append), pieces: Mutex::default() }
    }

    /// Makes one piece: `fill` must write the code of every slot in `slots`.
    pub(super) fn make(
        &self,
        slots: Range<usize>,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<(), Error> {
        let spare = self.pieces().spare.pop().filter(|spare| spare.len() >= slots.len());
        let mut piece = spare.map_or_else(|| Buffer::zeroed(slots.len()), Ok)?;
        fill(&mut piece[..slots.len()]);
        self.pieces().waiting.insert(slots.start, (piece, slots.len()));
        // Check again after releasing the lock. Another thread may have added the next piece just
        // before the release, failed to get the lock, and left.
        while self.has_next() {
            let append = if self.is_piling_up() {
                self.append.lock().ok()
            } else {
                self.append.try_lock().ok()
            };
            let Some(mut append) = append else { break };
            while let Some((piece, len)) = self.take_next() {
                append(&piece[..len])?;
                self.pieces().spare.push(piece);
            }
        }
        Ok(())
    }

    fn is_piling_up(&self) -> bool {
        self.pieces().waiting.len() > rayon::current_num_threads()
    }

    fn has_next(&self) -> bool {
        let pieces = self.pieces();
        pieces.waiting.contains_key(&pieces.next_slot)
    }

    fn take_next(&self) -> Option<(Buffer<u8>, usize)> {
        let pieces = &mut *self.pieces();
        let (piece, len) = pieces.waiting.remove(&pieces.next_slot)?;
        pieces.next_slot += len;
        Some((piece, len))
    }

    fn pieces(&self) -> MutexGuard<'_, Pieces> {
        self.pieces.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
