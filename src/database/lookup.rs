//! Looks up the values of positions and of their moves. A position's *children* are the positions
//! that its moves lead to.

use super::{Database, Encoding, Entries, compact};
use crate::error::Error;
use crate::game::{Board, Move, Position, Value};
use crate::legend::NO_POSITION;

/// The most moves in any position: a drop on each cell of the largest board. In the move phase,
/// four stones have at most 32 moves.
const MOST_MOVES: usize = Board::LARGEST.area();
const _: () = assert!(MOST_MOVES <= 256, "`first_best` packs a move's place into one byte");

/// The size of a batch: enough reads to overlap their waits for memory, and few enough to stay in
/// the processor's L1 cache.
const READ_AT_ONCE: usize = 256;

/// A position's legal moves, with the stored code of each move's child.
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
        let mut slots = [0; READ_AT_ONCE];
        let mut codes = [NO_POSITION; READ_AT_ONCE];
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

    /// Appends the value of each board to `values`. `cells` holds the boards one after another,
    /// each as [`Position::from_signs`] reads it. If a board is refused, `values` has the boards
    /// before it.
    #[doc(hidden)]
    pub fn values_of_signs(
        &self,
        cells: &[i8],
        to_move: &[i8],
        values: &mut Vec<Value>,
    ) -> Result<(), Error> {
        let rules = self.rules();
        let area = rules.board.area();
        if cells.len() != to_move.len().saturating_mul(area) {
            let cause = "the number of boards differs from the number of sides to move";
            return Err(Error::request(cause, format!("give {area} cells for each side to move")));
        }
        let mut placements = Vec::with_capacity(READ_AT_ONCE);
        for (cells, to_move) in cells.chunks(READ_AT_ONCE * area).zip(to_move.chunks(READ_AT_ONCE))
        {
            let boards = || cells.chunks_exact(area).zip(to_move);
            // Checking a position's goals costs as much as looking it up. A dense table has no
            // value for an illegal position, so the fast path skips that check. If anything fails,
            // the loop below repeats the batch with full checks to find the board at fault.
            if self.encoding() == Encoding::Dense {
                placements.clear();
                placements.extend(
                    boards().map_while(|(cells, &side)| {
                        Position::placement_of_signs(rules, cells, side)
                    }),
                );
                if placements.len() == to_move.len()
                    && let Ok(found) = self.values(&placements)
                {
                    values.extend(found);
                    continue;
                }
            }
            for (cells, &side) in boards() {
                values.push(self.value(&Position::from_signs(rules, cells, side)?)?);
            }
        }
        Ok(())
    }

    /// Calls `visit` with each legal move and its value for the side to move. Moves are sorted by
    /// their text.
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

    /// The best move for the chooser, with its value. Of equal moves, the one whose text sorts
    /// first.
    pub(crate) fn first_best(&self, position: &Position) -> Result<Option<(Move, Value)>, Error> {
        self.check_rules(position)?;
        let mut children = Children::NONE;
        self.read_children(position, &mut children)?;
        let moves = &children.moves[..children.count];
        let codes = &mut children.codes[..children.count];
        let mover_chooses = position.chooser() == position.to_move();
        if self.encoding() == Encoding::Compact {
            // A compact file stores only losses, and deriving any other child reads more blocks. If
            // the mover has a lost child, no derived child can be better. If it has none, the first
            // drawn child is best. A skipped child gets the highest code, so it is never chosen.
            let mut is_best_known = mover_chooses && codes.iter().any(|&code| code != NO_POSITION);
            for (&next, code) in moves.iter().zip(&mut *codes) {
                if *code == NO_POSITION && is_best_known {
                    *code = u8::MAX;
                } else {
                    let child = self.decode(*code, || position.after(next))?;
                    is_best_known |= mover_chooses && child == Value::DRAW;
                    *code = self.legend().code(child);
                }
            }
        }
        // A lower code is worse for the side to move in the child, so codes can be compared without
        // decoding. The mover wants the lowest code, and an opponent who chooses wants the highest.
        // Each key has the code in its high byte and the move's place in its low byte.
        let flip = if mover_chooses { 0 } else { u8::MAX };
        let best = (0_u16..).zip(&*codes).map(|(at, code)| u16::from(code ^ flip) << 8 | at).min();
        let Some(best) = best else { return Ok(None) };
        let at = usize::from(best as u8);
        let child = self.decode(codes[at], || position.after(moves[at]))?;
        Ok(Some((moves[at], child.one_ply_earlier())))
    }

    #[inline(always)]
    fn read_children(&self, position: &Position, children: &mut Children) -> Result<(), Error> {
        let row = self.index.children(position);
        let mut slots = [0; MOST_MOVES];
        let mut count = 0;
        for next in position.moves() {
            children.moves[count] = next;
            slots[count] = row.slot(next);
            self.prefetch(slots[count]);
            count += 1;
        }
        children.count = count;
        self.read(&slots[..count], &mut children.codes)
    }

    /// Starts loading a slot from memory, so that the wait overlaps the work of finding the next
    /// slots.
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
            Entries::Cached(cache) => cache.read(&self.blocks, slots, codes),
        }
    }

    #[inline(always)]
    fn decode(&self, code: u8, position: impl FnOnce() -> Position) -> Result<Value, Error> {
        self.legend().value(code).map_or_else(|| self.derive(&position()), Ok)
    }

    /// Works out the value of a position that has none stored. Only a compact table has such
    /// positions.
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
        let [own, held] = [position.rules(), self.rules()];
        let cause = format!("the position is played under {own}, but the database holds {held}");
        Err(Error::request(cause, "open the database of the position's rules instead"))
    }
}
