//! The values of positions, and of their moves.

use super::{Database, Encoding, Entries, compact};
use crate::error::Error;
use crate::game::{Board, Move, Position, Value};
use crate::legend::NO_POSITION;

/// A drop on each cell of the largest board. Four stones have at most 32 moves.
const MOST_MOVES: usize = Board::LARGEST.area();

/// Enough reads to keep the memory busy, and few enough slots to stay in the nearest cache.
const READ_AT_ONCE: usize = 256;

impl Database {
    /// The value of a position for the side to move.
    #[inline]
    pub fn value(&self, position: &Position) -> Result<Value, Error> {
        self.check_rules(position)?;
        let mut code = [NO_POSITION];
        self.read(&[self.index.slot(position)], &mut code)?;
        self.decode(code[0], || *position)
    }

    /// The values of many positions, in order. For scattered positions this is faster than
    /// [`Database::value`] on each, because the waits for memory overlap.
    pub fn values(&self, positions: &[Position]) -> Result<Vec<Value>, Error> {
        let mut values = Vec::with_capacity(positions.len());
        let (mut slots, mut codes) = ([0; READ_AT_ONCE], [NO_POSITION; READ_AT_ONCE]);
        for positions in positions.chunks(READ_AT_ONCE) {
            for (slot, position) in slots.iter_mut().zip(positions) {
                self.check_rules(position)?;
                *slot = self.index.slot(position);
            }
            self.read(&slots[..positions.len()], &mut codes)?;
            for (position, code) in positions.iter().zip(codes) {
                values.push(self.decode(code, || *position)?);
            }
        }
        Ok(values)
    }

    /// Visits each legal move, in the order of their text, with its value for the side to move.
    #[inline]
    pub(crate) fn each_move(
        &self,
        position: &Position,
        mut visit: impl FnMut(Move, Value),
    ) -> Result<(), Error> {
        self.check_rules(position)?;
        let (mut moves, mut codes) = ([None; MOST_MOVES], [NO_POSITION; MOST_MOVES]);
        self.read_children(position, &mut moves, &mut codes)?;
        for (next, code) in moves.into_iter().map_while(|next| next).zip(codes) {
            visit(next, self.decode(code, || position.after(next))?.one_ply_earlier());
        }
        Ok(())
    }

    /// Lists the legal moves with what is stored for each one's child, and counts them.
    #[inline]
    fn read_children(
        &self,
        position: &Position,
        moves: &mut [Option<Move>; MOST_MOVES],
        codes: &mut [u8; MOST_MOVES],
    ) -> Result<usize, Error> {
        let row = self.index.children(position);
        let (mut slots, mut count) = ([0; MOST_MOVES], 0);
        position.moves().for_each(|next| {
            (moves[count], slots[count]) = (Some(next), row.slot(position.after(next).other()));
            count += 1;
        });
        self.read(&slots[..count], codes).map(|()| count)
    }

    #[inline(always)]
    fn read(&self, slots: &[usize], codes: &mut [u8]) -> Result<(), Error> {
        match &self.entries {
            Entries::Mapped(mapped) => mapped.read(&self.blocks, slots, codes),
            Entries::Cached(cached) => cached.read(&self.blocks, slots, codes),
        }
    }

    #[inline(always)]
    fn decode(&self, code: u8, position: impl FnOnce() -> Position) -> Result<Value, Error> {
        self.legend().value(code).map_or_else(|| self.derive(&position()), Ok)
    }

    /// The value of a position that has none stored, as only a compact table may.
    #[inline(never)]
    fn derive(&self, position: &Position) -> Result<Value, Error> {
        if self.encoding() != Encoding::Compact {
            return Err(self.inconsistent());
        }
        if let Some(result) = position.result() {
            return Ok(result);
        }
        let mut codes = [NO_POSITION; MOST_MOVES];
        let count = self.read_children(position, &mut [None; MOST_MOVES], &mut codes)?;
        Ok(compact::value_from_children(position, &codes[..count], self.legend()))
    }

    #[inline]
    fn check_rules(&self, position: &Position) -> Result<(), Error> {
        if position.rules() == self.rules() {
            return Ok(());
        }
        Err(Error::OtherRules { position: *position.rules(), database: *self.rules() })
    }
}
