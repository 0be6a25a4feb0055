//! The drop tiers, seven stones down to none, in one backward pass each.
//!
//! All the children of a position lie in one row of the next tier: the row of the side that waits.
//! Within a row, which slots are one stone more than which is the same for every row. So 32 rows
//! are laid side by side, and one byte-wise minimum picks the best child in them all.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use rayon::prelude::*;

use super::MovePhase;
use super::Vectors;
use super::lane::{NO_COLUMNS, from_bytes, load, to_bytes, transpose_bytes};
use crate::error::Error;
use crate::game::{ALL_STONES, Stones, Symmetry, Value};
use crate::index::{Index, Tier, subsets};
use crate::legend::Legend;
use crate::platform::Buffer;
use crate::progress::{Stage, Watch};

const ROWS_AT_ONCE: usize = 32;

/// One code for each of [`ROWS_AT_ONCE`] rows.
type Codes = [u8; ROWS_AT_ONCE];

/// The codes of every slot after the move phase's, on the current thread pool.
pub(super) fn solve_drops(
    index: &Index,
    moves: &MovePhase,
    vectors: Vectors,
    watch: &Watch,
) -> Result<Buffer<u8>, Error> {
    let mut table = Buffer::zeroed(index.slots() - moves.codes.len())?;
    let (mut children, mut unsolved) = (&moves.codes[..], &mut table[..]);
    for tier in index.tiers().skip(1) {
        watch.report(Stage::Drops.at(ALL_STONES - 1 - tier.stones, ALL_STONES))?;
        let (codes, rest) = unsolved.split_at_mut(tier.slots().len());
        let by_waiting_side = back_up(index, tier, &moves.legend, children, vectors)?;
        fill_rows(index, tier, &by_waiting_side, codes);
        (children, unsolved) = (codes, rest);
    }
    Ok(table)
}

/// The tier's codes, by the waiting side's class and the rank of the mover's stones on the board.
fn back_up(
    index: &Index,
    tier: Tier,
    legend: &Legend,
    children: &[u8],
    vectors: Vectors,
) -> Result<Buffer<Codes>, Error> {
    let (rules, next) = (index.rules(), index.tier(tier.stones + 1));
    let (cells, movers) = (rules.board.cells(), index.classes(tier.movers()).images.len());
    let drops = slots_one_drop_on(index, tier);
    let one_ply_earlier = legend.one_ply_earlier();
    // The mover wants the child that is worst for the next mover. Inverted, that is the best.
    let invert = if rules.drops.opponent_chooses(tier.stones) { u8::MAX } else { 0 };
    let mut table = Buffer::<Codes>::zeroed(next.rows.div_ceil(ROWS_AT_ONCE) * movers)?;
    let batches = (
        table.par_chunks_mut(movers),
        children.par_chunks(ROWS_AT_ONCE * next.width),
        index.classes(tier.others()).representatives.par_chunks(ROWS_AT_ONCE),
    );
    let scratch = || {
        let codes = |count| vec![Codes::default(); count];
        (codes(next.width.next_multiple_of(ROWS_AT_ONCE)), codes(drops.len()))
    };
    batches.into_par_iter().for_each_init(
        scratch,
        |(side_by_side, chosen), (table, rows, waiting)| {
            dispatch!(vectors, simd => {
                lay_side_by_side(simd, rows, next.width, side_by_side);
                for (chosen, slots) in chosen.iter_mut().zip(&drops) {
                    *chosen = least(simd, side_by_side, slots, invert);
                }
            });
            for (row, &waiting) in (0..ROWS_AT_ONCE).zip(waiting) {
                let (forms, free) = (rules.forms(waiting), cells - waiting);
                let ranks = subsets::ranks_within(cells, free, tier.movers());
                for (&rank, chosen) in ranks.iter().zip(&*chosen) {
                    table[rank as usize][row] = one_ply_earlier[usize::from(chosen[row])];
                }
                for form in forms {
                    let over = legend.code(Value::loss(0, rules.scoring.points(form.shape)));
                    for rank in subsets::ranks_within(cells, free - form.empty, tier.movers()) {
                        table[rank as usize][row] = over;
                    }
                }
            }
        },
    );
    Ok(table)
}

/// In each row, the least code among `slots`, or with `invert` all ones the greatest.
#[inline(always)]
fn least<S: Simd>(simd: S, side_by_side: &[Codes], slots: &[u32], invert: u8) -> Codes {
    let mut least = u8x32::splat(simd, u8::MAX);
    for &slot in slots {
        least = least.min(u8x32::load_array_ref(simd, &side_by_side[slot as usize]) ^ invert);
    }
    (least ^ invert).to_array()
}

/// For each set of the mover, ranked among a row's free cells, the slots that one drop leads to.
fn slots_one_drop_on(index: &Index, tier: Tier) -> Vec<Vec<u32>> {
    let rules = index.rules();
    // Any row's free cells will do. Only the empty board bars a cell, and it has one row.
    let classes = index.classes(tier.others());
    let (waiting, free) = (classes.representatives[0], &classes.free[0]);
    let slots = |mover: Stones| {
        let targets = rules.drop_targets(mover | waiting);
        targets.map(|cell| free.rank(mover.with(cell)) as u32).collect()
    };
    subsets::list(rules.board.cells() - waiting, tier.movers()).into_iter().map(slots).collect()
}

/// A row's last square runs on into the next row. No drop leads to those slots.
#[inline(always)]
fn lay_side_by_side<S: Simd>(simd: S, rows: &[u8], width: usize, side_by_side: &mut [Codes]) {
    let mut lanes = [load(simd, &NO_COLUMNS); ROWS_AT_ONCE];
    for (square, slots) in side_by_side.chunks_exact_mut(ROWS_AT_ONCE).enumerate() {
        for (row, lane) in lanes.iter_mut().enumerate() {
            let rest = rows.get(row * width + square * ROWS_AT_ONCE..).unwrap_or_default();
            *lane = from_bytes(simd, rest.first_chunk().copied().unwrap_or_else(|| padded(rest)));
        }
        transpose_bytes(&mut lanes);
        for (slot, &lane) in slots.iter_mut().zip(&lanes) {
            *slot = to_bytes(lane);
        }
    }
}

#[cold]
fn padded(codes: &[u8]) -> Codes {
    std::array::from_fn(|slot| codes.get(slot).copied().unwrap_or_default())
}

/// Rearranges [`back_up`]'s table into rows by the mover's class.
fn fill_rows(index: &Index, tier: Tier, by_waiting_side: &[Codes], codes: &mut [u8]) {
    let board = index.rules().board;
    let (movers, others) = (index.classes(tier.movers()), index.classes(tier.others()));
    codes.par_chunks_mut(tier.width).zip(&movers.representatives).for_each(|(row, &mover)| {
        // The position (mover, g·B) is the position (g⁻¹·mover, B).
        let by_symmetry: [Vec<Codes>; Symmetry::COUNT] = std::array::from_fn(|g| {
            let rank = movers.whole.rank(Symmetry::numbered(g).inverse().apply(board, mover));
            by_waiting_side[rank..].iter().step_by(movers.images.len()).copied().collect()
        });
        let ranks = subsets::ranks_within(board.cells(), board.cells() - mover, tier.others());
        for (code, rank) in row.iter_mut().zip(ranks) {
            let other = others.images[rank as usize];
            *code = by_symmetry[other.symmetry().number()].as_flattened()[other.class()];
        }
    });
}
