//! The drop tiers, seven stones down to none, in one backward pass each.
//!
//! All the children of a position lie in one row of the next tier: the row of the side that waits.
//! Within a row, which slots are one stone more than which is the same for every row. So 32 rows
//! are laid side by side, and one byte-wise minimum picks the best child in them all.

use rayon::prelude::*;

use super::MovePhase;
use crate::buffer::Buffer;
use crate::error::Error;
use crate::game::{ALL_STONES, Stones, Symmetry, Value};
use crate::index::{Index, Tier, subsets};
use crate::legend::Legend;
use crate::progress::{Listener, Stage};

const ROWS_AT_ONCE: usize = 32;

/// One code for each of [`ROWS_AT_ONCE`] rows.
type Codes = [u8; ROWS_AT_ONCE];

/// The codes of every slot after the move phase's, on the current thread pool.
pub(crate) fn solve_drops(
    index: &Index,
    moves: &MovePhase,
    progress: Listener,
) -> Result<Buffer<u8>, Error> {
    let mut table = Buffer::zeroed(index.slots() - moves.codes.len())?;
    let (mut children, mut unsolved) = (&moves.codes[..], &mut table[..]);
    for tier in index.tiers().skip(1) {
        progress(Stage::Drops.at(ALL_STONES - 1 - tier.stones, ALL_STONES));
        let (codes, rest) = unsolved.split_at_mut(tier.slots().len());
        let chosen = choose_children(index, tier, children)?;
        fill_rows(index, tier, &moves.legend, &chosen, codes);
        (children, unsolved) = (codes, rest);
    }
    Ok(table)
}

/// The code of the child that gets chosen, by the waiting side's class and then the mover's stones.
fn choose_children(index: &Index, tier: Tier, children: &[u8]) -> Result<Buffer<Codes>, Error> {
    let next = index.tier(tier.stones + 1);
    let drops = slots_one_drop_on(index, tier);
    // The mover wants the child that is worst for the next mover. Inverted, that is the best.
    let invert = if index.rules().drops.opponent_chooses(tier.stones) { u8::MAX } else { 0 };
    let mut chosen = Buffer::<Codes>::zeroed(next.rows.div_ceil(ROWS_AT_ONCE) * drops.len())?;
    let batches =
        chosen.par_chunks_mut(drops.len()).zip(children.par_chunks(ROWS_AT_ONCE * next.width));
    batches.for_each_init(
        || vec![Codes::default(); next.width],
        |side_by_side, (chosen, rows)| {
            lay_side_by_side(rows, side_by_side);
            for (chosen, slots) in chosen.iter_mut().zip(&drops) {
                let least = slots.iter().fold([u8::MAX; ROWS_AT_ONCE], |least, &slot| {
                    let codes = &side_by_side[slot as usize];
                    std::array::from_fn(|row| least[row].min(codes[row] ^ invert))
                });
                *chosen = least.map(|code| code ^ invert);
            }
        },
    );
    Ok(chosen)
}

/// For each set of the mover, ranked among a row's free cells, the slots that one drop leads to.
fn slots_one_drop_on(index: &Index, tier: Tier) -> Vec<Vec<u32>> {
    let rules = index.rules();
    // Any row's free cells will do. Only the empty board bars a cell, and it has one row.
    let waiting = index.classes(tier.others()).representatives[0];
    let free = rules.board.cells() - waiting;
    let slots = |mover: Stones| {
        let targets = rules.drop_targets(mover | waiting);
        targets.map(|cell| subsets::rank(free, mover.with(cell)) as u32).collect()
    };
    subsets::list(free, tier.movers()).into_iter().map(slots).collect()
}

fn lay_side_by_side(rows: &[u8], side_by_side: &mut [Codes]) {
    const STRETCH: usize = 256;
    let width = side_by_side.len();
    for (stretch, slots) in side_by_side.chunks_mut(STRETCH).enumerate() {
        for (number, row) in (0..ROWS_AT_ONCE).zip(rows.chunks_exact(width)) {
            for (slot, &code) in slots.iter_mut().zip(&row[stretch * STRETCH..]) {
                slot[number] = code;
            }
        }
    }
}

/// Backs the chosen children up one ply, into rows by the mover's class.
fn fill_rows(index: &Index, tier: Tier, legend: &Legend, chosen: &[Codes], codes: &mut [u8]) {
    let rules = index.rules();
    let cells = rules.board.cells();
    let others = index.classes(tier.others());
    let width = subsets::count(rules.board.area() - tier.others(), tier.movers());
    let one_ply_earlier = legend.one_ply_earlier();
    let finished: Vec<Option<u8>> = (others.representatives.iter())
        .map(|&set| {
            rules.goal(set).map(|shape| legend.code(Value::loss(0, rules.scoring.points(shape))))
        })
        .collect();
    let movers = &index.classes(tier.movers()).representatives;
    codes.par_chunks_mut(tier.width).zip(movers).for_each(|(row, &mover)| {
        let turned: [Stones; Symmetry::COUNT] =
            std::array::from_fn(|g| Symmetry::numbered(g).inverse().apply(rules.board, mover));
        for (code, other) in
            row.iter_mut().zip(subsets::ranks_within(cells, cells - mover, tier.others()))
        {
            let other = others.images[other as usize];
            let class = other.class();
            *code = finished[class].unwrap_or_else(|| {
                let free = cells - others.representatives[class];
                let slot = subsets::rank(free, turned[other.symmetry().number()]);
                let child = chosen[class / ROWS_AT_ONCE * width + slot][class % ROWS_AT_ONCE];
                one_ply_earlier[usize::from(child)]
            });
        }
    });
}
