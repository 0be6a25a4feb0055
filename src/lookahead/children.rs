//! Picks the best child of each position, for a batch of waiting sets at a time.

use rayon::prelude::*;

use super::batch::{BATCH, Batch};
use super::visited::Visited;
use crate::game::{Side, Status, Stones, Symmetry, Value};
use crate::index::{Index, Tier, subsets};
use crate::legend::NO_POSITION;

/// A key for each column of a batch. A key is a child's code, changed so that the side that chooses
/// the move prefers the least key.
pub(super) type Keys = [u8; BATCH];

/// The key where there is no child. It is the greatest, so any real child is preferred.
const NO_CHILD: u8 = u8::MAX;

/// What a slot must hold, according to the rules and its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Derived {
    /// The placement of stones is not a legal position.
    Illegal,
    /// The game is over.
    Over(Value),
    /// The best child, for the side that chooses the move, has this code.
    Child(u8),
}

/// Receives some slots of one row, each with what it must hold.
pub(crate) type Visit<'a> = dyn Fn(&[(usize, Derived)]) + Sync + 'a;

/// One set of the mover's stones.
struct Mover {
    side: Side,
    /// The ranks of the sets that one move could turn it into, if the other side had no stones.
    moved_ranks: Vec<u32>,
}

/// What every batch of one tier shares.
pub(super) struct Lookahead<'a> {
    index: &'a Index,
    tier: Tier,
    children: Tier,
    /// Every set that the mover can have after its move, in the order of their ranks.
    moved: Vec<Stones>,
    /// For each row and each symmetry g, the row's representative under g⁻¹.
    movers: Vec<[Mover; Symmetry::COUNT]>,
    opponent_chooses: bool,
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(index: &'a Index, tier: Tier) -> Lookahead<'a> {
        let rules = index.rules();
        let movers = index.classes(tier.movers());
        let children = index.child_tier(tier);
        let mover = |stones: Stones| Mover {
            side: Side::new(rules, stones),
            moved_ranks: moved_ranks(index, tier, stones, Stones::NONE),
        };
        let images = |&set| {
            std::array::from_fn(|g| mover(Symmetry::numbered(g).inverse().apply(rules.board, set)))
        };
        Lookahead {
            index,
            tier,
            children,
            moved: subsets::list(rules.board.cells(), children.others()),
            movers: movers.representatives[..tier.rows].par_iter().map(images).collect(),
            opponent_chooses: rules.drops.opponent_chooses(tier.stones),
        }
    }

    /// Codes ascend with the value for the child's mover, who is the opponent. So the mover prefers
    /// the least code, and an opponent who chooses prefers the greatest. In both cases
    /// [`NO_POSITION`] becomes [`NO_CHILD`]. If a legal child wrongly has that code, it is missed
    /// here, but the check of the child's own slot fails.
    #[inline(always)]
    fn key(&self, code: u8) -> u8 {
        if self.opponent_chooses { !code } else { code.wrapping_sub(1) }
    }

    /// Undoes [`Lookahead::key`] for the best key. A side with no move has lost.
    #[inline(always)]
    fn chosen(&self, key: u8) -> Derived {
        let code = if self.opponent_chooses { !key } else { key.wrapping_add(1) };
        match code {
            NO_POSITION => Derived::Over(Value::loss(0, None)),
            code => Derived::Child(code),
        }
    }

    /// Fills `keys` with the batch's rows of children, side by side, indexed by the rank on the
    /// whole board of the set that moved. A row lists its sets in the same order but leaves out
    /// those that overlap the waiting set, so each row is simply read from start to end.
    pub(super) fn lay_out(&self, batch: &Batch, entry: impl Fn(usize) -> u8, keys: &mut Vec<Keys>) {
        let mut slots: [usize; BATCH] =
            std::array::from_fn(|column| self.children.row(batch.first + column).start);
        keys.clear();
        keys.extend(self.moved.iter().map(|&set| {
            let mut codes = [NO_POSITION; BATCH];
            for column in batch.apart_from(set, batch.distinct[0]) {
                codes[column] = entry(slots[column]);
                slots[column] += 1;
            }
            codes.map(|code| self.key(code))
        }));
    }

    /// Visits every slot whose other side is an image of one of the batch's sets.
    pub(super) fn derive(&self, batch: &Batch, keys: &[Keys], visit: &Visit) -> Visited {
        let mut visited = Visited::default();
        let mut derived = [(0, Derived::Illegal); BATCH * Symmetry::COUNT];
        let free = &self.index.classes(self.tier.movers()).free;
        for (row, (movers, free)) in self.movers.iter().zip(free).enumerate() {
            let start = self.tier.row(row).start;
            let terms = free.terms();
            let mut len = 0;
            // The position (g⁻¹·mover, B) has the slot of (mover, g·B).
            for ((mover, images), distinct) in movers.iter().zip(&batch.images).zip(batch.distinct)
            {
                let mut best = [NO_CHILD; BATCH];
                for &rank in &mover.moved_ranks {
                    best.iter_mut()
                        .zip(keys[rank as usize])
                        .for_each(|(best, key)| *best = key.min(*best));
                }
                let needs_rules =
                    if mover.side.may_hold_goal() { u64::MAX } else { batch.needs_rules };
                for column in batch.apart_from(mover.side.stones, distinct) {
                    let value = match needs_rules >> column & 1 {
                        0 => self.chosen(best[column]),
                        _ => self.derive_by_rules(&mover.side, &batch.sides[column], keys, column),
                    };
                    derived[len] = (start + terms.rank_bits(images[column]), value);
                    len += 1;
                }
            }
            visit(&derived[..len]);
            for &(slot, _) in &derived[..len] {
                visited = visited.plus(Visited { count: 1, sum: slot as u64 });
            }
        }
        visited
    }

    /// Derives one position by asking the rules whether the game is over and which moves are legal.
    /// Slides always need this, since they depend on the other side's stones.
    #[cold]
    fn derive_by_rules(&self, mover: &Side, other: &Side, keys: &[Keys], column: usize) -> Derived {
        match Status::of(self.index.rules(), mover, other) {
            Status::MoverHolds | Status::TwoWinners => Derived::Illegal,
            Status::Over(value) => Derived::Over(value),
            Status::Open => {
                let ranks =
                    moved_ranks(self.index, self.tier, mover.stones, other.stones).into_iter();
                self.chosen(ranks.map(|rank| keys[rank as usize][column]).min().unwrap_or(NO_CHILD))
            }
        }
    }
}

/// The ranks of the sets that `mover` can become while `other` is on the board.
pub(crate) fn moved_ranks(index: &Index, tier: Tier, mover: Stones, other: Stones) -> Vec<u32> {
    let rules = index.rules();
    let whole = &index.classes(0).whole;
    let occupied = mover | other;
    let mut ranks = Vec::with_capacity(32);
    let mut add = |rest: Stones, targets: Stones| {
        ranks.extend(targets.map(|to| whole.rank(rest.with(to)) as u32))
    };
    match tier.stones {
        stones if stones == rules.all_stones() => {
            mover.for_each(|from| add(mover.without(from), rules.move_targets(from, occupied)))
        }
        // Only the first drop can be barred from an empty cell.
        0 => add(mover, rules.drop_targets(occupied)),
        _ => add(mover, rules.board.cells() - occupied),
    }
    ranks
}
