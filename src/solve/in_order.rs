//! Hands on, in order, pieces of the table that threads finish in any order.
//!
//! Whichever thread finds the way free appends all that is ready, while the others work on. They
//! wait only if it falls far behind, as it does when the disk is slow.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Append;
use crate::error::Error;
use crate::platform::Buffer;

pub(super) struct InOrder<'a, 'b> {
    append: Mutex<&'a mut Append<'b>>,
    pieces: Mutex<Pieces>,
}

#[derive(Default)]
struct Pieces {
    next_slot: usize,
    /// By their first slots, each with its length.
    waiting: BTreeMap<usize, (Buffer<u8>, usize)>,
    spare: Vec<Buffer<u8>>,
}

impl<'a, 'b> InOrder<'a, 'b> {
    pub(super) fn new(append: &'a mut Append<'b>) -> InOrder<'a, 'b> {
        InOrder { append: Mutex::new(append), pieces: Mutex::default() }
    }

    /// Has `fill` write the code of every one of `slots`.
    pub(super) fn make(
        &self,
        slots: Range<usize>,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<(), Error> {
        let spare = self.pieces().spare.pop().filter(|spare| spare.len() >= slots.len());
        let mut piece = spare.map_or_else(|| Buffer::zeroed(slots.len()), Ok)?;
        fill(&mut piece[..slots.len()]);
        self.pieces().waiting.insert(slots.start, (piece, slots.len()));
        // Asked again after letting go, since a piece may have arrived just before that.
        while self.has_next() {
            let append = if self.is_crowded() {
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

    fn is_crowded(&self) -> bool {
        self.pieces().waiting.len() > rayon::current_num_threads()
    }

    fn has_next(&self) -> bool {
        let pieces = self.pieces();
        pieces.waiting.contains_key(&pieces.next_slot)
    }

    fn take_next(&self) -> Option<(Buffer<u8>, usize)> {
        let pieces = &mut *self.pieces();
        pieces.waiting.remove(&pieces.next_slot).inspect(|(_, len)| pieces.next_slot += len)
    }

    fn pieces(&self) -> MutexGuard<'_, Pieces> {
        self.pieces.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
