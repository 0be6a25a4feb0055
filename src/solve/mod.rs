//! Retrograde analysis: the move phase as a bit matrix, then the drops. No files, no terminal.

mod drops;
mod endings;
mod lane;
mod matrix;
mod ply;
mod steps;
mod tabulate;

use self::endings::Endings;
use self::matrix::{Counts, Matrix};
use self::steps::Steps;
use crate::error::Error;
use crate::game::{ALL_STONES, Game, Rules, Value};
use crate::index::Index;
use crate::legend::Legend;
use crate::platform::Buffer;
use crate::progress::{Progress, Stage, Watch};

/// The vector instructions that the kernels use.
type Vectors = fearless_simd::Level;

/// The move phase, solved but still in bit planes.
struct SolvedPlanes {
    /// Has room for every value that the drops can add.
    legend: Legend,
    counts: Counts,
}

/// The tier of eight stones as codes. It is the same under every drop rule.
struct MovePhase {
    rules: Rules,
    legend: Legend,
    codes: Buffer<u8>,
}

/// Solves rule sets in turn. Neighbours that differ only in their drops share a move phase.
pub(crate) struct Retrograde<'a> {
    vectors: Vectors,
    watch: &'a Watch<'a>,
    last: Option<MovePhase>,
}

impl<'a> Retrograde<'a> {
    pub(crate) fn new(portable: bool, watch: &'a Watch<'a>) -> Retrograde<'a> {
        let vectors = if portable { Vectors::baseline() } else { Vectors::new() };
        Retrograde { vectors, watch, last: None }
    }

    /// Frees what `rules` cannot use, and says whether their move phase is solved already.
    pub(crate) fn prepare(&mut self, rules: &Rules) -> bool {
        self.last.take_if(|last| last.rules != rules.move_phase());
        self.last.is_some()
    }

    /// The first and longer half of a solve. Both halves use the current thread pool.
    pub(crate) fn solve_moves(&mut self, rules: &Rules) -> Result<HalfSolved<'_, 'a>, Error> {
        self.prepare(rules);
        let index = Index::new(rules);
        let moves = match self.last.take() {
            Some(moves) => Moves::Tabulated(moves),
            None => Moves::InPlanes(solve_planes(&index, self.vectors, self.watch)?),
        };
        Ok(HalfSolved { retrograde: self, index, moves })
    }
}

/// A solve that knows its legend, and has the table still to make.
pub(crate) struct HalfSolved<'r, 'a> {
    retrograde: &'r mut Retrograde<'a>,
    index: Index,
    moves: Moves,
}

enum Moves {
    InPlanes(SolvedPlanes),
    Tabulated(MovePhase),
}

impl HalfSolved<'_, '_> {
    pub(crate) fn legend(&self) -> &Legend {
        match &self.moves {
            Moves::InPlanes(planes) => &planes.legend,
            Moves::Tabulated(moves) => &moves.legend,
        }
    }

    /// Hands every slot's code to `append`, in order.
    pub(crate) fn finish(
        self,
        append: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let HalfSolved { retrograde: Retrograde { vectors, watch, last }, index, moves } = self;
        let moves = last.insert(match moves {
            Moves::InPlanes(planes) => planes.tabulate(&index, *vectors, watch, &mut *append)?,
            Moves::Tabulated(moves) => append(&moves.codes).map(|()| moves)?,
        });
        append(&drops::solve_drops(&index, moves, *vectors, watch)?)
    }
}

fn solve_planes(index: &Index, vectors: Vectors, watch: &Watch) -> Result<SolvedPlanes, Error> {
    let rules = index.rules();
    let (steps, start) = rayon::join(|| Steps::new(index), || open_matrix(index));
    let (mut matrix, endings) = start?;
    // What a higher prize has decided stays, so each pass settles the points before the plies.
    let mut done = 0;
    for &points in rules.scoring.prizes() {
        matrix.decide(Some(Value::loss(0, points)), |block, other| {
            endings.lost(block, other, points)
        })?;
        // A side in Dao always has another move than the one that loses on the spot.
        let (mut losses, mut wins) = (true, endings.has_wins() && rules.game != Game::Dao);
        for plies in 1.. {
            done += 1;
            watch.report(Progress { stage: Stage::Moves, done, total: None })?;
            let lost_before = (losses && wins).then(|| matrix.copy_of_lost()).transpose()?;
            let mut advance = |value, lost| matrix.advance(&steps, vectors, value, lost);
            let new_losses = wins && advance(Value::loss(plies, points), None)?;
            wins = losses && advance(Value::win(plies, points), lost_before.as_deref())?;
            losses = new_losses;
            if !(losses || wins) {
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
    }
    if endings.has_wins() {
        matrix.decide(Some(Value::win(0, None)), |block, other| endings.won(block, other))?;
    }
    Ok((matrix, endings))
}

/// The most memory that a solve holds at once, in bytes.
pub(crate) fn peak_memory(rules: &Rules) -> u64 {
    // The planes are freed block by block as the table fills, so they set the peak.
    const TABLES_AND_SCRATCH: u64 = 32 << 20;
    let planes = Matrix::bytes(&Index::new(rules));
    planes + planes / 16 + TABLES_AND_SCRATCH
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

#[cfg(test)]
mod tests {
    use super::*;

    /// No small board has so long a win, so the rounds of one are played out on an empty matrix.
    #[test]
    fn a_win_past_245_plies_is_an_overflow() {
        let rules = Rules::builder().board(4).build().unwrap();
        let legend_with_longest_win = |longest: u16| {
            let mut matrix = Matrix::new(&Index::new(&rules))?;
            for plies in 0..=longest + 1 {
                let value = if plies % 2 == 1 { Value::win } else { Value::loss };
                matrix.decide(Some(value(plies, None)), |_, _| lane::NO_COLUMNS)?;
            }
            legend(&rules, &matrix.into_counts().rounds).ok_or(Error::Overflow { rules })
        };
        assert_eq!(legend_with_longest_win(245).unwrap().entries().count(), 255);
        for longest in [246, 253, 254, 301] {
            let error = legend_with_longest_win(longest).unwrap_err();
            assert!(error.to_string().contains("the limit is 245 plies"), "{longest}: {error}");
        }
    }
}
