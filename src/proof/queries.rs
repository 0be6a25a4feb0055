//! A seeded sample of positions, checked through the calls that answer a query.
//!
//! The proof of the table does not run the code that queries run. It finds slots by its own
//! arithmetic, and it recovers a compact file's wins by the same rule that it then checks. A query
//! ranks each position through the index, and finds a compact file's wins by other code. This
//! sample covers that code.

use super::claim::Claim;
use super::{Fault, LISTED_FAULTS, Proof};
use crate::database::Encoding;
use crate::error::Error;
use crate::game::{Cell, Position, Rules, Stones};
use crate::parallel;

/// The size of the whole sample, over all tiers.
const POSITIONS: usize = 100_000;

/// The positions made from one seed. They share the waiting side's stones, so all their children
/// lie in one row of the table.
const POSITIONS_A_SEED: usize = 40;

/// The drops still to come, for each seed in turn. Every tier appears, the larger ones more often.
const IN_HAND: [usize; 25] =
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8];

/// Checks that a query gives each position the value in the proved table, and that this is also the
/// value of its best move or of its finished game. The second check is skipped for the counts of
/// stones in `sampled_before`, which passed it in a file with the same entries and encoding.
pub(super) fn check(claim: &Claim, sampled_before: &[usize]) -> Result<Proof, Error> {
    let database = claim.database;
    let check_some = |positions: &[Position]| {
        let mut faults = Vec::new();
        for (position, answered) in positions.iter().zip(database.values(positions)?) {
            let slot = database.index().slot(position);
            let mut derived = database.legend().value(claim.codes[slot]);
            if derived == Some(answered) && !sampled_before.contains(&position.stone_count()) {
                let best = database.best_move_by_value(position)?;
                derived = best.map(|best| best.value).or_else(|| position.result());
            }
            if derived != Some(answered) {
                faults.push(Fault {
                    slot,
                    position: Some(*position),
                    stored: Some(answered),
                    derived,
                });
            }
        }
        Ok(faults)
    };
    let seeds = 0..POSITIONS / POSITIONS_A_SEED;
    let sample = |seed| sample(database.rules(), seed);
    let checked: Result<Vec<_>, Error> =
        if database.encoding() == Encoding::Compact && database.rules().is_large() {
            // The table does not fit in the block cache. Positions in one row need the same blocks
            // for their children's children, so the order of the slots unpacks the fewest blocks.
            let mut positions: Vec<_> = seeds.flat_map(sample).collect();
            positions.sort_by_cached_key(|position| database.index().slot(position));
            parallel::try_map(positions.chunks(POSITIONS_A_SEED), check_some)
        } else {
            parallel::try_map(seeds, |seed| check_some(&sample(seed)))
        };
    let mut faults = checked?.concat();
    faults.sort_by_key(|fault| fault.slot);
    faults.dedup_by_key(|fault| fault.slot);
    let wrong = faults.len() as u64;
    faults.truncate(LISTED_FAULTS);
    Ok(Proof { entries: POSITIONS as u64, wrong, faults })
}

/// Random legal positions. They are built from cells, so that they do not depend on the index.
fn sample(rules: &Rules, seed: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    let cells: Vec<Cell> = rules.board.cells().collect();
    let mut place = |count: usize, taken: Stones| {
        let mut set = Stones::NONE;
        while set.len() < count {
            let cell = cells[random.usize(..cells.len())];
            if !taken.has(cell) {
                set = set.with(cell);
            }
        }
        set
    };
    let in_hand = if rules.has_drops() { IN_HAND[seed % IN_HAND.len()] } else { 0 };
    let stones = rules.all_stones().saturating_sub(in_hand);
    let other = place(stones.div_ceil(2), Stones::NONE);
    // A placement is illegal if the mover holds a goal, so allow more tries than positions.
    let tries = (0..2 * POSITIONS_A_SEED)
        .map(|_| Position::from_sides(rules, place(stones / 2, other), other));
    tries.flatten().take(POSITIONS_A_SEED).collect()
}

#[cfg(test)]
#[allow(dead_code)]
#[path = "../../tests/support/forge.rs"]
mod forge;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Watch;
    use crate::{Database, Solver};

    /// The proof of the table would catch these faults first, so the test runs the sample alone.
    #[test]
    fn the_sample_fails_when_queries_disagree_with_the_moves_or_with_the_proved_table() {
        const MOVEMENT_AT: usize = 21;
        let folder = tempfile::tempdir().unwrap();
        let rules = "4x4_standard".parse().unwrap();
        for encoding in [Encoding::Dense, Encoding::Compact] {
            let path = folder.path().join(encoding.name());
            let sound = Solver::new().encoding(encoding).solve_to(&rules, &path).unwrap().database;
            let mut claim = Claim::new(&sound, &Watch::default()).unwrap();
            assert!(check(&claim, &[]).unwrap().holds());
            *claim.codes.to_mut().last_mut().unwrap() = 1;
            assert_eq!(
                check(&claim, &[]).unwrap().faults[0].position,
                Some(Position::start(&rules))
            );

            let mut file = std::fs::read(&path).unwrap();
            file[MOVEMENT_AT] = 1;
            forge::reseal(&mut file);
            std::fs::write(folder.path().join("forged"), file).unwrap();
            let forged = Database::open(folder.path().join("forged")).unwrap();
            assert!(
                check(&Claim::new(&forged, &Watch::default()).unwrap(), &[]).unwrap().wrong > 1000
            );
        }
    }

    #[test]
    fn the_sample_has_its_full_size_and_every_tier() {
        let positions: Vec<_> = (0..POSITIONS / POSITIONS_A_SEED)
            .flat_map(|seed| sample(&Rules::STANDARD, seed))
            .collect();
        assert_eq!(positions.len(), POSITIONS);
        assert!((0..=8).all(|stones| positions.iter().any(|p| p.stone_count() == stones)));
    }
}
