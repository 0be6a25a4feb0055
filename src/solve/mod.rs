//! Retrograde analysis: the move phase as a bit matrix, then the drops. No files, no terminal.

mod drops;
mod endings;
mod lane;
mod matrix;
mod ply;
mod steps;
mod tabulate;

use fearless_simd::Level;

pub(crate) use drops::solve_drops;

use self::endings::Endings;
use self::matrix::{Counts, Matrix};
use self::steps::Steps;
use crate::buffer::Buffer;
use crate::error::Error;
use crate::game::{ALL_STONES, Game, Rules, Value};
use crate::index::Index;
use crate::legend::Legend;
use crate::progress::{Listener, Progress, Stage};

/// The move phase, solved but still in bit planes.
pub(crate) struct SolvedPlanes {
    /// Has room for every value that the drops can add.
    pub(crate) legend: Legend,
    counts: Counts,
}

/// The tier of eight stones as codes. It is the same under every drop rule.
pub(crate) struct MovePhase {
    pub(crate) legend: Legend,
    pub(crate) codes: Buffer<u8>,
}

/// Solves the move phase on the current thread pool.
pub(crate) fn solve_moves(
    index: &Index,
    simd: Level,
    progress: Listener,
) -> Result<SolvedPlanes, Error> {
    let rules = index.rules();
    let (steps, start) = rayon::join(|| Steps::new(index), || open_matrix(index));
    let (mut matrix, endings) = start?;
    // What a higher prize has decided stays, so each pass settles the points before the plies.
    let mut done = 0;
    for &points in rules.scoring.prizes() {
        matrix.decide(Some(Value::loss(0, points)), |block, other| {
            endings.lost(block, other, points)
        })?;
        for plies in 1.. {
            done += 1;
            progress(Progress { stage: Stage::Moves, done, total: None });
            if !matrix.advance(&steps, simd, value_by_parity(plies, points))? {
                break;
            }
        }
    }
    let counts = matrix.into_counts();
    let legend = legend(rules, &counts.rounds).ok_or(Error::Overflow { rules: *rules })?;
    Ok(SolvedPlanes { legend, counts })
}

/// The matrix with every legal position open that the mover has not won already.
fn open_matrix(index: &Index) -> Result<(Matrix, Endings<'_>), Error> {
    let (mut matrix, endings) = (Matrix::new(index)?, Endings::new(index));
    matrix.open(|block, other| endings.placed(block, other));
    if index.rules().game == Game::Dao {
        matrix.decide(None, |block, other| endings.two_winners(block, other))?;
        matrix.decide(Some(Value::win(0, None)), |block, other| endings.enclosed(block, other))?;
    }
    Ok((matrix, endings))
}

/// The most memory that a solve holds at once, in bytes.
pub(crate) fn peak_memory(index: &Index) -> u64 {
    // The planes are freed block by block as the table fills, so they set the peak.
    const TABLES_AND_SCRATCH: u64 = 32 << 20;
    let planes = Matrix::bytes(index);
    planes + planes / 16 + TABLES_AND_SCRATCH
}

/// The last move of a game wins it, unless it encloses an enemy stone in Dao. A side there always
/// has another move, so no distance depends on that one; the verifier assumes no such thing.
fn value_by_parity(plies: u16, points: Option<u8>) -> Value {
    if plies % 2 == 1 { Value::win(plies, points) } else { Value::loss(plies, points) }
}

/// The values of the rounds, and those that lie up to eight drops before them.
fn legend(rules: &Rules, rounds: &[Option<Value>]) -> Option<Legend> {
    let drops = if rules.game == Game::Dao { 0 } else { ALL_STONES };
    // A pass ends with a round that decides nothing: one ply past its longest game.
    let earlier = |&value: &Value| {
        std::iter::successors(Some(value), |later| Some(later.one_ply_earlier())).take(drops.max(1))
    };
    let mut values: Vec<Value> =
        rounds.iter().flatten().flat_map(earlier).chain([Value::DRAW]).collect();
    values.sort_unstable();
    values.dedup();
    Legend::new(&values)
}
