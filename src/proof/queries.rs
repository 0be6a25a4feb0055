//! A seeded sample of positions, checked through the calls that answer a query.
//!
//! The proof of the table has its own way to each slot, and expands a compact file by the very rule
//! that it then checks. Queries rank each position afresh, and find a compact file's wins by other code.

use rayon::prelude::*;

use super::claim::Claim;
use super::{Fault, LISTED_FAULTS, Proof};
use crate::error::Error;
use crate::game::{ALL_STONES, Cell, Game, Position, Rules, Stones};

const POSITIONS: usize = 100_000;

/// The positions drawn from one seed. They share the waiting side, whose row holds their children.
const POSITIONS_A_SEED: usize = 40;

/// The stones on the board, seed by seed: every tier, and the larger ones more often.
const STONES: [usize; 25] =
    [8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 7, 7, 7, 7, 6, 6, 5, 5, 4, 3, 2, 1, 0];

/// Each position's value must be the proved one, and that of its best move or its finished game.
/// The moves are not tried again in the tiers `sampled_before`, in a file with the same entries.
pub(super) fn check(claim: &Claim, sampled_before: &[usize]) -> Result<Proof, Error> {
    let database = claim.database;
    let check_seed = |seed| {
        let (positions, mut faults) = (draw(database.rules(), seed), Vec::new());
        for (position, answered) in positions.iter().zip(database.values(&positions)?) {
            let slot = database.index().slot(position);
            let mut due = [database.legend().value(claim.codes[slot]); 2];
            if !sampled_before.contains(&position.stone_count()) {
                due[1] = database
                    .best_move(position)?
                    .map(|best| best.value)
                    .or_else(|| position.result());
            }
            if let Some(derived) = due.into_iter().find(|&due| due != Some(answered)) {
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
    let by_seed = (0..POSITIONS / POSITIONS_A_SEED).into_par_iter().map(check_seed);
    let mut faults = by_seed.collect::<Result<Vec<_>, Error>>()?.concat();
    faults.sort_by_key(|fault| fault.slot);
    faults.dedup_by_key(|fault| fault.slot);
    let wrong = faults.len() as u64;
    faults.truncate(LISTED_FAULTS);
    Ok(Proof { entries: POSITIONS as u64, wrong, faults })
}

/// Legal positions, made from cells with no help from the index.
fn draw(rules: &Rules, seed: usize) -> Vec<Position> {
    let (mut random, cells): (_, Vec<Cell>) =
        (fastrand::Rng::with_seed(seed as u64), rules.board.cells().collect());
    let mut place = |count: usize, taken: Stones| {
        let mut set = Stones::NONE;
        for _ in 0..count {
            let mut some_cell = std::iter::repeat_with(|| cells[random.usize(..cells.len())]);
            set =
                some_cell.find(|&cell| !(set | taken).has(cell)).map_or(set, |cell| set.with(cell));
        }
        set
    };
    let stones = if rules.game == Game::Dao { ALL_STONES } else { STONES[seed % STONES.len()] };
    let other = place(stones.div_ceil(2), Stones::NONE);
    // A mover that holds a goal makes no position, so a few more are tried.
    let tries = (0..2 * POSITIONS_A_SEED)
        .map(|_| Position::from_sides(rules, place(stones / 2, other), other));
    let mut positions = Vec::with_capacity(POSITIONS_A_SEED);
    positions.extend(tries.flatten().take(POSITIONS_A_SEED));
    positions
}

#[cfg(test)]
#[allow(dead_code)]
#[path = "../../tests/support/forge.rs"]
mod forge;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Watch;
    use crate::{Database, Encoding, Solver};

    /// The proof of the table would catch these first, so the sample is put to them alone.
    #[test]
    fn the_sample_fails_when_queries_disagree_with_the_moves_or_with_the_proved_table() {
        const MOVEMENT_AT: usize = 21;
        let (folder, rules) = (tempfile::tempdir().unwrap(), "4x4_standard".parse().unwrap());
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
            .flat_map(|seed| draw(&Rules::STANDARD, seed))
            .collect();
        assert_eq!(positions.len(), POSITIONS);
        assert!((0..=ALL_STONES).all(|stones| positions.iter().any(|p| p.stone_count() == stones)));
    }
}
