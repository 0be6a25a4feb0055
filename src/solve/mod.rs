//! Retrograde analysis: the move phase as a bit matrix, then the drops. No files, no terminal.

mod drops;
mod endings;
mod frontier;
mod in_order;
mod lane;
mod matrix;
mod parents;
mod plies;
mod rounds;
mod steps;
mod stripe;
mod sweep;
mod tabulate;

use std::sync::Arc;

use self::in_order::InOrder;
use self::matrix::Matrix;
use self::plies::MovePhase;
use crate::error::Error;
use crate::game::{ALL_STONES, Rules};
use crate::index::Index;
use crate::legend::Legend;
use crate::progress::Watch;

/// The vector instructions that the kernels use.
type Vectors = fearless_simd::Level;

/// Takes every slot's code, a stretch at a time and in order.
pub(crate) type Append<'a> = dyn FnMut(&[u8]) -> Result<(), Error> + Send + 'a;

/// A rule set whose move phase is solved, with its table still to make. A clone shares the move
/// phase, whose memory is freed as the last to hold it is finished.
#[derive(Clone)]
pub(crate) struct HalfSolved {
    vectors: Vectors,
    moves: Arc<MovePhase>,
}

impl HalfSolved {
    /// The first and longer half of a solve. Both halves use the current thread pool.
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
        let (pieces, plan) =
            (InOrder::new(append), stripe::Plan::new(&job, index.tier(ALL_STONES)));
        let backed_up = tabulate::tabulate(&plan, &self.moves.tagged, &pieces)?;
        drop(self);
        drops::solve(plan, backed_up, &pieces)
    }
}

/// The most memory that a solve holds at once, in bytes.
pub(crate) fn peak_memory(rules: &Rules) -> u64 {
    // The table is never whole in memory, so the planes set the peak.
    const TABLES_AND_SCRATCH: u64 = 32 << 20;
    let planes =
        Matrix::bytes(crate::index::Tier::all(rules)[ALL_STONES].rows, rules.has_hollow_goals());
    planes + planes / 16 + TABLES_AND_SCRATCH
}
