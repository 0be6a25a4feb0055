//! Whole 4×4 tables against the plain solver.

use rayon::prelude::*;
use teeko::{Cell, Colour, Drops, Encoding, Movement, Outcome, Position, Rules, Verifier};

use crate::plain_solver::PlainSolver;
use crate::{rules, solver};

fn compare_whole_table(rules: &Rules) {
    let expected = PlainSolver::new(rules).solve();
    let databases = [Encoding::Dense, Encoding::Compact]
        .map(|encoding| solver().encoding(encoding).solve(rules).unwrap());
    expected.par_iter().for_each(|(&(mover, other), &plain)| {
        let to_move =
            if mover.count_ones() == other.count_ones() { Colour::Black } else { Colour::Red };
        let stones = |set: u64, colour| {
            (0..16)
                .filter(move |bit| set >> bit & 1 == 1)
                .map(move |bit| (Cell::new(bit % 4, bit / 4).unwrap(), colour))
        };
        let position = Position::new(
            rules,
            stones(mover, to_move).chain(stones(other, !to_move)),
            Some(to_move),
        )
        .unwrap();
        for database in &databases {
            let value = database.value(&position).unwrap();
            let ours = value
                .plies()
                .map(|plies| (value.outcome() == Outcome::Win, plies, value.points().unwrap_or(0)));
            assert_eq!(ours, plain, "{position:?} in {database:?}");
        }
    });
    assert!(expected.len() > 850_000);
    for database in &databases {
        assert!(Verifier::new().verify(database).unwrap().holds(), "{database:?}");
    }
}

#[test]
fn dao() {
    compare_whole_table(&Rules::DAO);
}

#[test]
fn a_row_of_four_can_be_blocked_when_lines_are_no_goal() {
    compare_whole_table(&rules("--board 4 --goals square3"));
}

#[test]
fn random_rule_combinations() {
    let mut random = fastrand::Rng::with_seed(1952);
    for &movement in Movement::ALL.iter().cycle().take(6) {
        let count = random.usize(1..=5);
        let shapes =
            random.choose_multiple(["line", "square2", "square3", "square4", "diamond"], count);
        let builder =
            Rules::builder().board(4).movement(movement).goals(shapes.join(",").parse().unwrap());
        compare_whole_table(&builder.drops(*random.choice(Drops::ALL).unwrap()).build().unwrap());
    }
}
