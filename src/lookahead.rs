//! What each slot's value must be, given the rules and its children's entries.
//!
//! This is the heart of the proof, so it uses the rules' own move generator and nothing of the
//! solver. It also recovers the wins of a whole compact table at once.
//!
//! Positions that share the waiting side's stones have all their children in one row. So the rows
//! of 64 waiting sets are laid side by side. A set of the mover then has the same moves against them
//! all, but for those onto a waiting stone, and one minimum picks its best child in each.

use rayon::prelude::*;

use crate::error::Error;
use crate::game::{ALL_STONES, Game, Position, STONES_EACH, Stones, Symmetry, Value};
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

/// The count and the sum of some slots, so that one left out or taken twice shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Visited {
    pub(crate) count: u64,
    pub(crate) sum: u64,
}

/// A set of the side that moves.
struct Mover {
    stones: Stones,
    /// Whether the placing alone might end the game, so that the rules must be asked.
    may_end: bool,
    /// The ranks of the sets that it could become on a board of its own.
    moves: Vec<u32>,
}

struct Lookahead<'a> {
    index: &'a Index,
    tier: Tier,
    children: Tier,
    /// For each row, its mover turned back by each symmetry.
    movers: Vec<[Mover; Symmetry::COUNT]>,
    opponent_chooses: bool,
}

/// Derives every slot of a tier, in parallel. `entry` reads a slot of the tier's children, and
/// `progress` hears how many more slots are done.
pub(crate) fn derive_tier(
    index: &Index,
    tier: Tier,
    entry: impl Fn(usize) -> u8 + Sync,
    visit: impl Fn(usize, Derived) + Sync,
    progress: impl Fn(u64) -> Result<(), Error> + Sync,
) -> Result<Visited, Error> {
    let lookahead = Lookahead::new(index, tier);
    let batches = index.classes(tier.others()).representatives.par_chunks(BATCH).enumerate();
    let derive = |keys: &mut Vec<Keys>, (batch, waiting)| {
        lookahead.lay_out(batch * BATCH, waiting, &entry, keys);
        let visited = lookahead.derive(batch * BATCH, waiting, keys, &visit);
        progress(visited.count).map(|()| visited)
    };
    let add = |a: Visited, b: Visited| {
        Ok(Visited { count: a.count + b.count, sum: a.sum.wrapping_add(b.sum) })
    };
    batches.map_init(Vec::new, derive).try_reduce(Visited::default, add)
}

impl<'a> Lookahead<'a> {
    fn new(index: &'a Index, tier: Tier) -> Lookahead<'a> {
        let (rules, movers) = (index.rules(), index.classes(tier.movers()));
        let mover = |stones: Stones| {
            let mut moves = Vec::with_capacity(32);
            let mut add = |rest: Stones, targets: Stones| {
                moves.extend(targets.map(|to| movers.whole.rank(rest.with(to)) as u32));
            };
            match tier.stones {
                ALL_STONES => stones
                    .for_each(|from| add(stones.without(from), rules.move_targets(from, stones))),
                0 => add(stones, rules.drop_targets(stones)),
                _ => add(stones, rules.board.cells() - stones),
            }
            // In Dao even the moves depend on the other side's stones.
            Mover {
                stones,
                may_end: rules.game == Game::Dao || !rules.forms(stones).is_empty(),
                moves,
            }
        };
        let turned = |&set| {
            std::array::from_fn(|g| mover(Symmetry::numbered(g).inverse().apply(rules.board, set)))
        };
        Lookahead {
            index,
            tier,
            children: index.tier((tier.stones + 1).min(ALL_STONES)),
            movers: movers.representatives.par_iter().map(turned).collect(),
            opponent_chooses: rules.drops.opponent_chooses(tier.stones),
        }
    }

    /// Codes ascend with the value for the child's mover, who is the opponent. Either way round,
    /// [`NO_POSITION`] becomes [`NO_CHILD`]; if that hides a child, the child's own slot is wrong.
    fn key(&self, code: u8) -> u8 {
        if self.opponent_chooses { !code } else { code.wrapping_sub(1) }
    }

    fn chosen(&self, key: u8) -> Derived {
        match if self.opponent_chooses { !key } else { key.wrapping_add(1) } {
            NO_POSITION => Derived::Over(Value::loss(0, None)),
            code => Derived::Child(code),
        }
    }

    /// Fills `keys` with the children's rows, by the rank on the whole board of the set that moved.
    fn lay_out(
        &self,
        first: usize,
        waiting: &[Stones],
        entry: impl Fn(usize) -> u8,
        keys: &mut Vec<Keys>,
    ) {
        let (board, moved) = (self.index.rules().board, self.children.others());
        keys.clear();
        keys.resize(subsets::count(board.area(), moved), [NO_CHILD; BATCH]);
        for (column, &set) in waiting.iter().enumerate() {
            let ranks = subsets::ranks_within(board.cells(), board.cells() - set, moved);
            for (rank, slot) in ranks.into_iter().zip(self.children.row(first + column)) {
                keys[rank as usize][column % BATCH] = self.key(entry(slot));
            }
        }
    }

    /// Visits every slot whose other side is an image of one of the waiting sets.
    fn derive(
        &self,
        first: usize,
        waiting: &[Stones],
        keys: &[Keys],
        visit: impl Fn(usize, Derived),
    ) -> Visited {
        let (rules, others) = (self.index.rules(), self.index.classes(self.tier.others()));
        // By column: the cells of each image. As sets of columns: which images are distinct, which
        // sets stand on a cell, and which might have won.
        let mut images = [[[Stones::NO_BIT; STONES_EACH]; BATCH]; Symmetry::COUNT];
        let (mut distinct, mut on_cell, mut may_end) = ([0_u64; Symmetry::COUNT], [0_u64; 64], 0);
        for (column, &set) in waiting.iter().enumerate() {
            for (symmetry, image) in others.members(first + column) {
                images[symmetry.number()][column] = image.padded_bits();
                distinct[symmetry.number()] |= 1 << column;
            }
            set.for_each(|cell| on_cell[cell.bit()] |= 1 << column);
            may_end |= u64::from(!rules.forms(set).is_empty()) << column;
        }
        let mut visited = Visited::default();
        for (row, (movers, free)) in
            self.movers.iter().zip(&self.index.classes(self.tier.movers()).free).enumerate()
        {
            let (start, terms) = (self.tier.row(row).start, free.terms());
            for ((mover, images), distinct) in movers.iter().zip(&images).zip(distinct) {
                let best = mover.moves.iter().fold([NO_CHILD; BATCH], |best, &rank| {
                    let child = &keys[rank as usize];
                    std::array::from_fn(|column| best[column].min(child[column]))
                });
                let mut columns =
                    mover.stones.fold(distinct, |apart, cell| apart & !on_cell[cell.bit()]);
                let uncertain = if mover.may_end { u64::MAX } else { may_end };
                while columns != 0 {
                    let column = columns.trailing_zeros() as usize;
                    columns &= columns - 1;
                    let slot = start + terms.rank(images[column]);
                    visit(
                        slot,
                        match uncertain >> column & 1 {
                            0 => self.chosen(best[column]),
                            _ => self.ask_the_rules(mover.stones, waiting[column], |rank| {
                                keys[rank][column]
                            }),
                        },
                    );
                    visited = Visited {
                        count: visited.count + 1,
                        sum: visited.sum.wrapping_add(slot as u64),
                    };
                }
            }
        }
        visited
    }

    /// One position, move by move.
    #[cold]
    fn ask_the_rules(&self, mover: Stones, other: Stones, key: impl Fn(usize) -> u8) -> Derived {
        let Some(position) = Position::from_sides(self.index.rules(), mover, other) else {
            return Derived::Illegal;
        };
        let whole = &self.index.classes(self.tier.movers()).whole;
        let keys = || position.moves().map(|next| key(whole.rank(position.after(next).other())));
        position
            .result()
            .map_or_else(|| self.chosen(keys().min().unwrap_or(NO_CHILD)), Derived::Over)
    }
}
