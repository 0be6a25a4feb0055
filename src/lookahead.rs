//! What each slot's value must be, given the rules and its children's entries.
//!
//! This is the heart of the proof, so it uses the rules' own move generator and nothing of the
//! solver. It also recovers the wins of a whole compact table at once.
//!
//! Positions that share the waiting side's stones have all their children in one row. So the rows
//! of 64 waiting sets are laid side by side. A set of the mover then has the same moves against them
//! all, but for those onto a waiting stone, and one minimum picks its best child in each.

use std::ops::Range;

use rayon::prelude::*;

use crate::error::Error;
use crate::game::{ALL_STONES, Game, STONES_EACH, Side, Status, Stones, Symmetry, Value};
use crate::index::{Index, Tier, subsets};
use crate::legend::NO_POSITION;

/// The waiting sets taken at once, each with a bit of a `u64`.
const BATCH: usize = 64;

/// A child as its chooser sees it, the best being the least. One for each waiting set of a batch.
type Keys = [u8; BATCH];

/// The key where there is no child, which no choice prefers.
const NO_CHILD: u8 = u8::MAX;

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

/// Takes some slots of one row, with what they must hold.
pub(crate) type Visit<'a> = dyn Fn(&[(usize, Derived)]) + Sync + 'a;

/// The count and the sum of some slots, so that one left out or taken twice shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Visited {
    pub(crate) count: u64,
    pub(crate) sum: u64,
}

impl Visited {
    fn plus(self, more: Visited) -> Visited {
        Visited { count: self.count + more.count, sum: self.sum.wrapping_add(more.sum) }
    }

    pub(crate) fn once_each(slots: Range<usize>) -> Visited {
        let (first, count) = (slots.start as u128, slots.len() as u128);
        Visited {
            count: count as u64,
            sum: (count * first + count * count.saturating_sub(1) / 2) as u64,
        }
    }
}

/// A set of the side that moves.
struct Mover {
    side: Side,
    /// The ranks of the sets that it could become on a board of its own.
    moves: Vec<u32>,
}

struct Lookahead<'a> {
    index: &'a Index,
    tier: Tier,
    children: Tier,
    /// Every set that the mover can have after its move, in the order of their ranks.
    moved: Vec<Stones>,
    /// For each row, its mover turned back by each symmetry.
    movers: Vec<[Mover; Symmetry::COUNT]>,
    opponent_chooses: bool,
}

/// Some waiting sets, each in a column. A `u64` is a set of columns.
struct Batch {
    /// The class of the first.
    first: usize,
    sides: Vec<Side>,
    on_cell: [u64; 64],
    /// Those for which the placing alone might end the game.
    may_end: u64,
    /// For each symmetry, those that it gives a new image, and each image's cells.
    distinct: [u64; Symmetry::COUNT],
    images: [[[usize; STONES_EACH]; BATCH]; Symmetry::COUNT],
}

/// Derives every slot of a tier, in parallel. `entry` reads a slot of the tier's children, and
/// `progress` hears how many more are done.
pub(crate) fn derive_tier(
    index: &Index,
    tier: Tier,
    entry: impl Fn(usize) -> u8 + Sync,
    visit: &Visit,
    progress: &(dyn Fn(u64) -> Result<(), Error> + Sync),
) -> Result<Visited, Error> {
    let lookahead = Lookahead::new(index, tier);
    let derive = |keys: &mut Vec<Keys>, first| {
        let batch = Batch::new(index, tier, first);
        lookahead.lay_out(&batch, &entry, keys);
        let visited = lookahead.derive(&batch, keys, visit);
        progress(visited.count).map(|()| visited)
    };
    let firsts = (0..index.classes(tier.others()).len()).step_by(BATCH).par_bridge();
    firsts.map_init(Vec::new, derive).try_reduce(Visited::default, |a, b| Ok(a.plus(b)))
}

impl Batch {
    fn new(index: &Index, tier: Tier, first: usize) -> Batch {
        let (rules, classes) = (index.rules(), index.classes(tier.others()));
        let images = [[[Stones::NO_BIT; STONES_EACH]; BATCH]; Symmetry::COUNT];
        let mut batch = Batch {
            first,
            sides: Vec::new(),
            on_cell: [0; 64],
            may_end: 0,
            distinct: [0; Symmetry::COUNT],
            images,
        };
        for (column, &set) in classes.representatives[first..].iter().take(BATCH).enumerate() {
            for (symmetry, image) in classes.members(first + column) {
                batch.images[symmetry.number()][column] = image.padded_bits();
                batch.distinct[symmetry.number()] |= 1 << column;
            }
            set.for_each(|cell| batch.on_cell[cell.bit()] |= 1 << column);
            let side = batch.sides.push_mut(Side::new(rules, set));
            batch.may_end |= u64::from(side.may_hold_goal() || rules.game == Game::Dao) << column;
        }
        batch
    }

    /// The columns, `among` some, whose sets share no cell with `stones`.
    #[inline(always)]
    fn apart_from(&self, stones: Stones, among: u64) -> impl Iterator<Item = usize> {
        let columns = stones.fold(among, |apart, cell| apart & !self.on_cell[cell.bit()]);
        subsets::ones(columns).map(|column| column as usize % BATCH)
    }
}

impl<'a> Lookahead<'a> {
    fn new(index: &'a Index, tier: Tier) -> Lookahead<'a> {
        let (rules, movers) = (index.rules(), index.classes(tier.movers()));
        let children = index.tier((tier.stones + 1).min(ALL_STONES));
        let mover = |stones: Stones| Mover {
            side: Side::new(rules, stones),
            moves: moves(index, tier, stones, Stones::NONE),
        };
        let turned = |&set| {
            std::array::from_fn(|g| mover(Symmetry::numbered(g).inverse().apply(rules.board, set)))
        };
        Lookahead {
            index,
            tier,
            children,
            moved: subsets::list(rules.board.cells(), children.others()),
            movers: movers.representatives[..tier.rows].par_iter().map(turned).collect(),
            opponent_chooses: rules.drops.opponent_chooses(tier.stones),
        }
    }

    /// Codes ascend with the value for the child's mover, who is the opponent. Either way round,
    /// [`NO_POSITION`] becomes [`NO_CHILD`]; if that hides a child, the child's own slot is wrong.
    #[inline(always)]
    fn key(&self, code: u8) -> u8 {
        if self.opponent_chooses { !code } else { code.wrapping_sub(1) }
    }

    #[inline(always)]
    fn chosen(&self, key: u8) -> Derived {
        match if self.opponent_chooses { !key } else { key.wrapping_add(1) } {
            NO_POSITION => Derived::Over(Value::loss(0, None)),
            code => Derived::Child(code),
        }
    }

    /// Fills `keys` with the children's rows, by the rank on the whole board of the set that moved.
    /// A row has the sets that are apart from its own, in the same order.
    fn lay_out(&self, batch: &Batch, entry: impl Fn(usize) -> u8, keys: &mut Vec<Keys>) {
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
    fn derive(&self, batch: &Batch, keys: &[Keys], visit: &Visit) -> Visited {
        let (mut visited, mut derived) =
            (Visited::default(), [(0, Derived::Illegal); BATCH * Symmetry::COUNT]);
        let free = &self.index.classes(self.tier.movers()).free;
        for (row, (movers, free)) in self.movers.iter().zip(free).enumerate() {
            let (start, terms, mut len) = (self.tier.row(row).start, free.terms(), 0);
            // The position (g⁻¹·mover, B) has the slot of (mover, g·B).
            for ((mover, images), distinct) in movers.iter().zip(&batch.images).zip(batch.distinct)
            {
                let mut best = [NO_CHILD; BATCH];
                for &rank in &mover.moves {
                    best.iter_mut()
                        .zip(keys[rank as usize])
                        .for_each(|(best, key)| *best = key.min(*best));
                }
                let may_end = if mover.side.may_hold_goal() { u64::MAX } else { batch.may_end };
                for column in batch.apart_from(mover.side.stones, distinct) {
                    let value = match may_end >> column & 1 {
                        0 => self.chosen(best[column]),
                        _ => self.ask_the_rules(&mover.side, &batch.sides[column], keys, column),
                    };
                    derived[len] = (start + terms.rank_bits(images[column]), value);
                    len += 1;
                }
            }
            visit(&derived[..len]);
            visited = derived[..len]
                .iter()
                .fold(visited, |all, &(slot, _)| all.plus(Visited { count: 1, sum: slot as u64 }));
        }
        visited
    }

    /// One position, move by move. In Dao even the moves depend on the other side's stones.
    #[cold]
    fn ask_the_rules(&self, mover: &Side, other: &Side, keys: &[Keys], column: usize) -> Derived {
        match Status::of(self.index.rules(), mover, other) {
            Status::MoverHolds(_) | Status::TwoWinners => Derived::Illegal,
            Status::Over(value) => Derived::Over(value),
            Status::Open => {
                let ranks = moves(self.index, self.tier, mover.stones, other.stones).into_iter();
                self.chosen(ranks.map(|rank| keys[rank as usize][column]).min().unwrap_or(NO_CHILD))
            }
        }
    }
}

/// The ranks of the sets that `mover` can become while `other` is on the board.
fn moves(index: &Index, tier: Tier, mover: Stones, other: Stones) -> Vec<u32> {
    let (rules, whole, occupied) = (index.rules(), &index.classes(0).whole, mover | other);
    let mut ranks = Vec::with_capacity(32);
    let mut add = |rest: Stones, targets: Stones| {
        ranks.extend(targets.map(|to| whole.rank(rest.with(to)) as u32))
    };
    match tier.stones {
        ALL_STONES => {
            mover.for_each(|from| add(mover.without(from), rules.move_targets(from, occupied)))
        }
        // Only the first drop can be barred from an empty cell.
        0 => add(mover, rules.drop_targets(occupied)),
        _ => add(mover, rules.board.cells() - occupied),
    }
    ranks
}
