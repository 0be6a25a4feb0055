//! What each slot's value must be, given the rules and its children's entries.
//!
//! This is the heart of the proof, so it uses the plain move generator and nothing of the solver.
//! It also recovers the wins of a whole compact table at once.
//!
//! Positions that share the waiting side's stones have all their children in one row. So each
//! child row is read once, and every position that leads into it is judged while it is at hand.

use rayon::prelude::*;

use crate::game::{ALL_STONES, Rules, STONES_EACH, Side, Status, Stones, Symmetry, Value};
use crate::index::subsets::{self, Pool};
use crate::index::{Classes, Index, Tier};
use crate::legend::{Legend, NO_POSITION};

/// What the rules and the children make of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Derived {
    /// The placement is no legal position.
    Illegal,
    /// The game is over.
    Over(Value),
    /// The chooser moves to a child with this code.
    Child(u8),
}

/// A set of the side that moves. It is a *rest* of stones that stay and, in the move phase, one that goes.
#[derive(Clone, Copy)]
struct Moving {
    side: Side,
    /// The rank of the whole set, all of which stays when a stone is dropped.
    rank: u32,
    /// The rank of the set without each of its stones in turn.
    rests: [u32; STONES_EACH],
}

impl Moving {
    fn new(rules: &Rules, whole: &Pool, stones: Stones) -> Moving {
        let mut rests = [0; STONES_EACH];
        for (rest, cell) in rests.iter_mut().zip(stones) {
            *rest = whole.rank(stones.without(cell)) as u32;
        }
        Moving { side: Side::new(rules, stones), rank: whole.rank(stones) as u32, rests }
    }
}

/// A child row's codes, by the stones that stayed and then the cell that was landed on.
type Landings = Vec<[u8; 64]>;

/// Derives every slot of a tier exactly once, in parallel. `entry` reads a slot of the tier's
/// children. `visit` gets the slots in batches.
pub(crate) fn derive_tier(
    index: &Index,
    tier: Tier,
    entry: impl Fn(usize) -> u8 + Sync,
    visit: impl Fn(&[(usize, Derived)]) + Sync,
) {
    let (rules, board) = (index.rules(), index.rules().board);
    let next = index.tier((tier.stones + 1).min(ALL_STONES));
    let Classes { whole, representatives, free, .. } = index.classes(tier.movers());
    let moved = subsets::list(board.cells(), next.others());
    let moved: Vec<_> = moved.into_iter().map(|set| Moving::new(rules, whole, set)).collect();
    // For each symmetry and row, the row's mover turned back by that symmetry.
    let turned = |symmetry: Symmetry| -> Vec<Moving> {
        let turn = |&set| Moving::new(rules, whole, symmetry.inverse().apply(board, set));
        representatives.iter().map(turn).collect()
    };
    let movers: Vec<_> = Symmetry::all().map(turned).collect();
    let waiting = index.classes(tier.others());
    let rests = subsets::count(board.area(), next.others() - 1);
    let scratch = || (vec![[NO_POSITION; 64]; rests], Vec::new());
    (0..waiting.len()).into_par_iter().for_each_init(scratch, |(landings, batch), class| {
        let other = Side::new(rules, waiting.representatives[class]);
        let in_row = moved.iter().filter(|set| !set.side.stones.overlaps(other.stones));
        for (set, slot) in in_row.zip(next.row(class)) {
            let code = entry(slot);
            for (&rest, cell) in set.rests.iter().zip(set.side.stones) {
                landings[rest as usize][cell.bit()] = code;
            }
        }
        for (symmetry, member) in waiting.members(class) {
            batch.clear();
            for (row, mover) in movers[symmetry.number()].iter().enumerate() {
                if !mover.side.stones.overlaps(other.stones) {
                    let derived = derive(rules, tier.stones, mover, other, landings);
                    batch.push((tier.row(row).start + free[row].rank(member), derived));
                }
            }
            visit(batch);
        }
    });
}

#[inline]
fn derive(
    rules: &Rules,
    stones: usize,
    mover: &Moving,
    other: Side,
    landings: &Landings,
) -> Derived {
    match Status::of(rules, mover.side, other) {
        Status::Open => {}
        Status::Over(value) => return Derived::Over(value),
        Status::MoverHolds(_) | Status::TwoWinners => return Derived::Illegal,
    }
    let occupied = mover.side.stones | other.stones;
    let codes = |rest: usize, targets: Stones| {
        let landings = &landings[rest];
        targets.map(move |to| landings[to.bit()])
    };
    // Codes ascend with the child's value for the child's mover, who is the opponent.
    let chosen = if stones == ALL_STONES {
        let best_for = |(from, &rest): (_, &u32)| {
            codes(rest as usize, rules.move_targets(from, occupied)).min()
        };
        mover.side.stones.zip(&mover.rests).filter_map(best_for).min()
    } else {
        let drops = codes(mover.rank as usize, rules.drop_targets(occupied));
        if rules.drops.opponent_chooses(stones) { drops.max() } else { drops.min() }
    };
    chosen.map_or(Derived::Over(Value::loss(0, None)), Derived::Child)
}

impl Derived {
    /// The value that the slot must have. `None` for no position, or if the child has no value.
    #[inline]
    pub(crate) fn value(self, legend: &Legend) -> Option<Value> {
        match self {
            Derived::Illegal => None,
            Derived::Over(value) => Some(value),
            Derived::Child(code) => legend.value(code).map(Value::one_ply_earlier),
        }
    }
}
