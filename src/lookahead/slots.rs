//! Visits the slots of one row, each with what it must hold.

use super::Visited;
use super::batch::{self, BATCH, Batch};
use super::children::Lookahead;
use crate::game::{Side, Status, Symmetry, Value};
use crate::legend::NO_POSITION;

/// What a slot must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Derived {
    /// No position.
    Illegal,
    /// The value of a finished game.
    Over(Value),
    /// The value, one ply earlier, of the child with this code.
    Child(u8),
}

/// A side with no move has lost.
const BLOCKED: Derived = Derived::Over(Value::loss(0, None));

/// Visits every slot of a row whose other side is an image of a set in one of `batches`. `best`
/// holds the result of [`Lookahead::find_best_children`] for each batch in turn.
pub(super) fn visit_row(
    lookahead: &Lookahead,
    row: usize,
    batches: &[Batch],
    best: &[[u8; BATCH]],
    visit: impl Fn(usize, Derived),
) -> Visited {
    let Lookahead { index, tier, movers, .. } = lookahead;
    let rules = index.rules();
    let classes = index.classes(tier.movers());
    let start = tier.row(row).start;
    let terms = classes.free[row].terms();
    // The position (g⁻¹·mover, B) has the slot of (mover, g·B).
    let ranks: [usize; Symmetry::COUNT] = std::array::from_fn(|g| {
        let inverse = Symmetry::numbered(g).inverse();
        classes.whole.rank(inverse.apply(rules.board, classes.representatives[row]))
    });
    let mover_bits = ranks.map(|rank| movers[rank].side.stones.padded_bits());
    let by_rules = |mover: &Side, other: &Side, child| match Status::of(rules, mover, other) {
        Status::MoverHolds | Status::TwoWinners => Derived::Illegal,
        Status::Over(value) => Derived::Over(value),
        Status::Open if child == NO_POSITION => BLOCKED,
        Status::Open => Derived::Child(child),
    };
    let mut visited = Visited::default();
    for (batch, best) in batches.iter().zip(best.chunks(movers.len())) {
        // Copying all eight first lets their waits for memory overlap.
        let best = ranks.map(|rank| best[rank]);
        for (g, best) in best.iter().enumerate() {
            let mover = &movers[ranks[g]].side;
            let mut slot = |column: usize| {
                let slot = start + terms.rank_at(&batch.images[g][column]);
                visited = visited.plus(Visited { count: 1, sum: slot as u64 });
                slot
            };
            let columns = batch.cells.apart_from(mover_bits[g]) & batch.distinct[g];
            let needs_rules = if mover.may_hold_goal() { u64::MAX } else { batch.needs_rules };
            for column in batch::each(columns & !needs_rules) {
                // A call in each arm is faster than building a `Derived` for one call to take apart.
                match best[column] {
                    NO_POSITION => visit(slot(column), BLOCKED),
                    child => visit(slot(column), Derived::Child(child)),
                }
            }
            for column in batch::each(columns & needs_rules) {
                visit(slot(column), by_rules(mover, &batch.sides[column], best[column]));
            }
        }
    }
    visited
}
