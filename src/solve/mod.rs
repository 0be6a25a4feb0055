//! The solver: retrograde analysis, which works back from the finished games.
//!
//! A position is won in n plies if some move leads to a position that the opponent loses in n − 1.
//! It is lost if every move leads to a position that the opponent wins. When a ply decides nothing
//! new, the positions that remain are drawn. A solve has two halves:
//!
//! 1. The move phase, with all the stones on the board, is solved as a matrix of bits. Start
//!    reading at `plies.rs`, and then `matrix.rs`.
//! 2. `tabulate.rs` turns the bits into the table's bytes, and `drops.rs` works back through the
//!    drops to the empty board. The caller is handed the bytes in order; nothing here uses a file.
//!
//! `sweep::advance`, `BlockReader::read` and `NextTier::make_stripe` are never inlined, for the sake
//! of WebAssembly. A browser optimises a hot function for its next call, so a loop inside one long
//! call would stay unoptimised.
//!
//! # Glossary
//!
//! | Term | Meaning |
//! |---|---|
//! | ply | One move by one side |
//! | set | The cells of one side's stones. A position is the *mover's* set and the *other* set. |
//! | child, parent | A position one ply later, and one ply earlier |
//! | image | A set under one of the board's eight rotations and reflections |
//! | class | A set and all its images. The least of them is the class's *representative*. |
//! | step | One stone's move, seen as a change to its own side's set and ignoring the other side |
//! | plane | A matrix with one bit for each position of the move phase |
//! | column | In a plane, the positions that share the mover's class |
//! | row | In a plane, the positions that share the other side's set |
//! | block | 256 neighbouring columns |
//! | lane | One row of one block: 256 bits, which one vector operation handles |
//! | group | The eight lanes, in one block, of the images of one class |
//! | tile | 256 neighbouring groups: the work that a thread takes at once |
//! | safe | Legal, and not known to be won for the mover |
//! | open | Legal, and not yet known to be won or lost |
//! | round | A pass that gives one value, such as "win in 3", to some open positions |
//! | sweep | A round that looks at every position |
//! | frontier | A list of what one round decided. The next round can visit just their parents. |
//! | code | The byte that stands for a value in the table |
//! | tier | The part of the table with one count of stones on the board |
//! | table row | In a tier, the codes of the positions that share the mover's class |
//! | stripe | 32 table rows that are made together, one for each byte of a vector |
//!
//! So "row" has two meanings, because the table is the matrix on its side: a *column* of the matrix
//! becomes a *table row*. In the code of the move phase, "row" is a row of the matrix. Everywhere
//! else it is a table row.
//!
//! # One ply of a tiny game
//!
//! Each side has one stone on a strip of four cells, a to d, and we ignore symmetry. A stone steps
//! to an empty neighbour, and a side that cannot move has lost. So two positions are lost in 0: the
//! mover on a with the other stone on b, and the mover on d with the other stone on c. A sweep
//! finds the wins in 1 from the `lost` plane. The word above each matrix says whose stone its
//! columns stand for, and its rows stand for the other stone:
//!
//! ```text
//!         lost           1. spread       2. transpose         open          3. settle
//!         mover            other            mover             mover           mover
//!        a b c d          a b c d          a b c d           a b c d         a b c d
//!      a . . . .        a 1 . . .        a 1 . 1 .         a . 1 1 1       a . . 1 .
//!      b 1 . . .        b . . . 1        b . . . .         b . . 1 1       b . . . .
//!      c . . . 1        c 1 . . .        c . . . .         c 1 1 . .       c . . . .
//!      d . . . .        d . . . 1        d . 1 . 1         d 1 1 1 .       d . 1 . .
//! ```
//!
//! 1. *Spread.* A side that has just moved is the other side of the child, so a move changes only
//!    the child's row. A stone on c can step to b or d, so the new row c is row b OR row d of
//!    `lost`. Its bit in column a says: "a mover on c, against a stone on a, has a lost child".
//! 2. *Transpose.* The rows now stand for the mover, so rows and columns are exchanged.
//! 3. *Settle.* AND with the open positions, which leaves out two stones on one cell. Two wins in 1
//!    remain: c against a, which steps to b, and b against d, which steps to c.
//!
//! The next ply spreads the `safe` plane in the same way. An open position whose bit comes out as 0
//! has no safe child, and so is lost in 2.

mod drops;
mod endings;
mod frontier;
mod in_order;
mod lane;
mod matrix;
mod parents;
mod planes;
mod plies;
mod rounds;
mod spread;
mod steps;
mod stripe;
mod sweep;
mod tabulate;

use std::sync::Arc;

use self::in_order::{Append, InOrder};
use self::lane::Vectors;
use self::planes::Planes;
use self::plies::MovePhase;
use crate::error::Error;
use crate::game::Rules;
use crate::index::{Index, Tier};
use crate::legend::Legend;
use crate::progress::Watch;

/// A rule set whose move phase is solved, but whose table is not yet made. Clones share the move
/// phase, and its memory is freed during the last call of [`HalfSolved::finish`].
#[derive(Clone)]
pub(crate) struct HalfSolved {
    vectors: Vectors,
    moves: Arc<MovePhase>,
}

impl HalfSolved {
    /// Solves the move phase, which is the longer half. Both halves use the current thread pool.
    pub(crate) fn new(index: &Index, portable: bool, watch: &Watch) -> Result<HalfSolved, Error> {
        let vectors = if portable { Vectors::baseline() } else { Vectors::new() };
        let moves = plies::solve(index, vectors, watch, &frontier::break_even(index))?;
        Ok(HalfSolved { vectors, moves: Arc::new(moves) })
    }

    pub(crate) fn legend(&self) -> &Legend {
        &self.moves.legend
    }

    /// Makes the table of any rules with the same [move phase](Rules::move_phase).
    pub(crate) fn finish(
        self,
        index: &Index,
        watch: &Watch,
        append: &mut Append,
    ) -> Result<(), Error> {
        let legend = self.legend().clone();
        let job = stripe::Job { index, legend: &legend, vectors: self.vectors, watch };
        let pieces = InOrder::new(append);
        let plan = stripe::Plan::new(&job, index.move_tier());
        let next_tier = tabulate::tabulate(&plan, &self.moves.tagged, &pieces)?;
        // Free the planes before the drops allocate their own memory.
        drop(self);
        drops::solve(plan, next_tier, &pieces)
    }
}

/// The most memory that a solve holds at once, in bytes.
pub(crate) fn peak_memory(rules: &Rules) -> u64 {
    // The table is never whole in memory, so the planes set the peak.
    const LOOK_UPS_AND_SCRATCH: u64 = 32 << 20;
    let classes = Tier::all(rules)[rules.all_stones()].rows;
    let planes = Planes::most_bytes(classes, rules.has_hollow_goals());
    // The rest that grows with the board, such as the frontiers, is allowed a sixteenth as much.
    planes + planes / 16 + LOOK_UPS_AND_SCRATCH
}
