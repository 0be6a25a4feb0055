//! The main loop of the move phase: one ply at a time, back from the finished games.

use super::endings::Endings;
use super::frontier::{Decided, Frontier, Limits};
use super::lane::Vectors;
use super::matrix::{Matrix, overflow};
use super::parents::Parents;
use super::planes::Tagged;
use super::steps::Steps;
use crate::error::Error;
use crate::game::{Rules, Value};
use crate::index::Index;
use crate::legend::Legend;
use crate::progress::{Progress, Stage, Watch};

/// The move phase, solved but still in bit planes. It is the same under every drop rule.
pub(super) struct MovePhase {
    /// Includes every value that the drops can add.
    pub(super) legend: Legend,
    pub(super) tagged: Tagged,
}

pub(super) fn solve(
    index: &Index,
    vectors: Vectors,
    watch: &Watch,
    limits: &Limits,
) -> Result<MovePhase, Error> {
    let rules = index.rules();
    let (parents, seeded) =
        rayon::join(|| Parents::new(Steps::new(index)), || seed(index, vectors, limits));
    let (mut matrix, endings, mut wins) = seeded?;
    let mut done = 0;
    // A scored game takes one pass for each prize, the highest first. What a pass decides stays
    // decided, so points count for more than speed. An unscored game has one pass.
    for &points in rules.scoring.prizes() {
        let finished = matrix.decide(Some(Value::loss(0, points)), |block, other| {
            endings.lost(block, other, points)
        })?;
        // Losses lead to wins one ply earlier, and wins lead to losses. A ply has both kinds only
        // when some games are won in 0, which needs a goal with empty cells.
        let mut losses = Some(finished.unwrap_or(Decided::Few(Frontier::default())));
        for plies in 1.. {
            done += 1;
            watch.report(Progress { stage: Stage::Moves, done, total: None })?;
            // A sweep for wins must not see the losses of its own ply, so it reads a copy made
            // before them.
            let both = wins.is_some() && matches!(losses, Some(Decided::Many(_)));
            let lost_before = both.then(|| matrix.copy_of_lost()).transpose()?;
            let mut round = |children: Option<Decided>, value, lost| match children {
                None => Ok(None),
                Some(Decided::Few(frontier)) => matrix.follow(&parents, value, &frontier),
                Some(Decided::Many(changed)) => matrix.sweep(&parents.steps, value, &changed, lost),
            };
            let new_losses = round(wins, Value::loss(plies, points), None)?;
            wins = round(losses, Value::win(plies, points), lost_before.as_deref())?;
            losses = new_losses;
            if losses.is_none() && wins.is_none() {
                break;
            }
        }
    }
    let legend = legend(rules, matrix.values_sought()).ok_or_else(|| overflow(rules))?;
    Ok(MovePhase { tagged: matrix.into_tagged()?, legend })
}

type Seeded<'a> = (Matrix<'a>, Endings<'a>, Option<Decided>);

/// Builds the matrix, with every legal position open except the wins in 0. Also returns those wins,
/// if they can force a loss one ply earlier.
fn seed<'a>(index: &'a Index, vectors: Vectors, limits: &'a Limits) -> Result<Seeded<'a>, Error> {
    let endings = Endings::new(index);
    let mut matrix =
        Matrix::new(index, vectors, limits, |block, other| endings.placed(block, other))?;
    let enclosing_loses = index.rules().description().enclosing_loses;
    if enclosing_loses {
        matrix.decide(None, |block, other| endings.two_winners(block, other))?;
    }
    let mut wins = None;
    if endings.has_wins() {
        wins =
            matrix.decide(Some(Value::win(0, None)), |block, other| endings.won(block, other))?;
    }
    // A side that could lose by enclosing an enemy stone always has some other move, so such wins
    // in 0 force no loss. The proof does not assume this, and so checks it.
    Ok((matrix, endings, wins.filter(|_| !enclosing_loses)))
}

/// The legend of the values that were sought, and of the values that the drops can add to them.
/// `None` if they do not fit in a byte.
fn legend(rules: &Rules, sought: &[Value]) -> Option<Legend> {
    let drops = if rules.has_drops() { rules.all_stones() } else { 0 };
    // The last round of a pass seeks a value one ply longer than any that exists. So one ply fewer
    // than there are drops is enough to add to each sought value.
    let earlier = |&value: &Value| {
        std::iter::successors(Some(value), |later| Some(later.one_ply_earlier())).take(drops.max(1))
    };
    let mut values: Vec<Value> = sought.iter().flat_map(earlier).chain([Value::DRAW]).collect();
    values.sort();
    values.dedup();
    Legend::new(&values)
}

#[cfg(test)]
mod tests {
    use super::super::HalfSolved;
    use super::*;

    fn table(index: &Index, limits: &Limits) -> (Legend, Vec<u8>) {
        let vectors = Vectors::new();
        let watch = &Watch::default();
        let mut codes = Vec::new();
        let half =
            HalfSolved { vectors, moves: solve(index, vectors, watch, limits).unwrap().into() };
        let legend = half.legend().clone();
        let mut append = |more: &[u8]| {
            codes.extend(more);
            Ok(())
        };
        half.finish(index, watch, &mut append).unwrap();
        (legend, codes)
    }

    #[test]
    fn switching_between_sweeps_and_frontiers_at_any_ply_changes_no_byte() {
        for name in ["4x4_advanced", "4x4_square3_orthogonal", "4x4_a1b1b2c1-a2c2_alternate_knight"]
        {
            let index = Index::new(&name.parse().unwrap());
            let listing = |listed: &dyn Fn(u16) -> bool, kept| {
                let listed: Vec<_> = (0..256).map(listed).collect();
                let frontier = move |value: Value| {
                    if listed[usize::from(value.plies().unwrap())] { usize::MAX } else { 0 }
                };
                table(&index, &Limits { frontier: Box::new(frontier), kept })
            };
            let swept = listing(&|_| false, 0);
            let longest =
                swept.0.entries().filter_map(|(_, value)| value.plies()).max().unwrap() - 7;
            assert!(longest > 10, "{name}");
            for (switch, kept) in
                (0..=longest).flat_map(|switch| [(switch, 0), (switch, usize::MAX)])
            {
                assert!(listing(&|plies| plies >= switch, kept) == swept, "{name}: from {switch}");
                assert!(listing(&|plies| plies < switch, kept) == swept, "{name}: up to {switch}");
            }
            assert!(listing(&|plies| plies % 2 == 0, 0) == swept, "{name}");
            assert!(listing(&|plies| plies % 3 > 0, 99) == swept, "{name}");
        }
    }

    #[test]
    fn frontiers_keep_the_order_of_the_prizes() {
        let index = Index::new(&"5x5_advanced_scored".parse().unwrap());
        let [swept, followed] = [0, 200_000]
            .map(|most| table(&index, &Limits { frontier: Box::new(move |_| most), kept: most }));
        assert!(swept == followed);
    }

    /// No small board has a win this long, so the test makes up the rounds on a small matrix.
    #[test]
    fn a_win_past_245_plies_is_an_overflow() {
        let rules = "4x4_standard".parse().unwrap();
        let index = Index::new(&rules);
        let limits = Limits { frontier: Box::new(|_| 0), kept: 0 };
        let legend_with_longest_win = |longest: u16| {
            let mut matrix = Matrix::new(&index, Vectors::new(), &limits, |_, _| [u64::MAX; 4])?;
            for plies in 0..=longest + 1 {
                let value = if plies % 2 == 1 { Value::win } else { Value::loss };
                let column = super::super::lane::columns([usize::from(plies % 256)]);
                matrix.decide(Some(value(plies, None)), |_, _| column)?;
            }
            let legend = legend(&rules, matrix.values_sought()).ok_or_else(|| overflow(&rules))?;
            matrix.into_tagged().map(|_| legend)
        };
        assert_eq!(legend_with_longest_win(245).unwrap().entries().count(), 255);
        for longest in [246, 253, 254, 301] {
            let error = legend_with_longest_win(longest).unwrap_err();
            assert!(error.to_string().contains("the limit is 245 plies"), "{longest}: {error}");
        }
    }
}
