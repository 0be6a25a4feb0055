//! The values of positions, and of their moves.

use super::{Database, Encoding, Entries, compact};
use crate::error::Error;
use crate::game::{Board, Move, Position, Value};
use crate::legend::NO_POSITION;

/// A drop on each cell of the largest board. Four stones have at most 32 moves.
const MOST_MOVES: usize = Board::LARGEST.area();

/// Enough reads to keep the memory busy, and few enough slots to stay in the nearest cache.
const READ_AT_ONCE: usize = 256;

/// A position's legal moves, with what is stored for each one's child.
struct Children {
    moves: [Move; MOST_MOVES],
    codes: [u8; MOST_MOVES],
    count: usize,
}

impl Children {
    const NONE: Children =
        Children { moves: [Move::FILLER; MOST_MOVES], codes: [NO_POSITION; MOST_MOVES], count: 0 };
}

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
                self.prefetch(*slot);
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
        let mut children = Children::NONE;
        self.read_children(position, &mut children)?;
        for (&next, code) in children.moves[..children.count].iter().zip(children.codes) {
            visit(next, self.decode(code, || position.after(next))?.one_ply_earlier());
        }
        Ok(())
    }

    /// The first move, in the order of their text, that is best for the chooser.
    pub(crate) fn first_best(&self, position: &Position) -> Result<Option<(Move, Value)>, Error> {
        self.check_rules(position)?;
        let mut children = Children::NONE;
        self.read_children(position, &mut children)?;
        let (moves, codes) =
            (&children.moves[..children.count], &mut children.codes[..children.count]);
        if self.encoding() == Encoding::Compact {
            for (&next, code) in moves.iter().zip(&mut *codes) {
                *code = self.legend().code(self.decode(*code, || position.after(next))?);
            }
        }
        // Codes ascend with the value for the child's mover, so they are compared undecoded.
        let flip = if position.chooser() == position.to_move() { 0 } else { u8::MAX };
        let best = (0_u16..).zip(&*codes).map(|(at, code)| u16::from(code ^ flip) << 8 | at).min();
        let rate = |best: u16| {
            let (next, code) = (moves[usize::from(best as u8)], codes[usize::from(best as u8)]);
            Ok((next, self.decode(code, || position.after(next))?.one_ply_earlier()))
        };
        best.map(rate).transpose()
    }

    #[inline(always)]
    fn read_children(&self, position: &Position, children: &mut Children) -> Result<(), Error> {
        let (row, mut slots, mut count) = (self.index.children(position), [0; MOST_MOVES], 0);
        for next in position.moves() {
            (children.moves[count], slots[count]) = (next, row.slot(next));
            self.prefetch(slots[count]);
            count += 1;
        }
        children.count = count;
        self.read(&slots[..count], &mut children.codes)
    }

    /// Starts the wait for memory, which then overlaps the ranking of further slots.
    #[inline(always)]
    fn prefetch(&self, slot: usize) {
        if let Entries::Mapped(mapped) = &self.entries {
            mapped.prefetch(slot);
        }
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
        let mut children = Children::NONE;
        self.read_children(position, &mut children)?;
        Ok(compact::value_from_children(position, &children.codes[..children.count], self.legend()))
    }

    #[inline]
    fn check_rules(&self, position: &Position) -> Result<(), Error> {
        if position.rules() == self.rules() {
            return Ok(());
        }
        Err(Error::OtherRules { position: *position.rules(), database: *self.rules() })
    }
}
