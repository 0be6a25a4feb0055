//! Whole tables, of 4×4 games and of Neutreeko, against the plain solver.

use rayon::prelude::*;
use teeko::database::Encoding;
use teeko::game::{Cell, Colour, Drops, Movement, Outcome};
use teeko::proof::Verifier;
use teeko::{Position, Rules};

use crate::plain_solver::PlainSolver;
use crate::{rules, solver};

/// Compares every value with the plain solver's, and says whether a side can be forced to lose by
/// its own move.
fn compare_whole_table(rules: &Rules, goals: &str) -> bool {
    let expected = PlainSolver::new(rules, goals).solve();
    let databases = [Encoding::Dense, Encoding::Compact]
        .map(|encoding| solver().encoding(encoding).solve(rules).unwrap());
    let size = rules.board();
    expected.par_iter().for_each(|&((mover, other), plain)| {
        let to_move =
            if mover.count_ones() == other.count_ones() { Colour::Black } else { Colour::Red };
        let stones = |set: u64, colour| {
            (0..size * size)
                .filter(move |bit| set >> bit & 1 == 1)
                .map(move |bit| (Cell::new(bit % size, bit / size).unwrap(), colour))
        };
        let position = Position::new(
            rules,
            stones(mover, to_move).chain(stones(other, !to_move)),
            Some(to_move),
        )
        .unwrap();
        for database in &databases {
            let value = database.value(&position).unwrap();
            let ours = value.plies().map(|plies| (value.outcome() == Outcome::Win, plies));
            assert_eq!(ours, plain, "{position:?} in {database:?}");
        }
    });
    assert!(expected.len() > 850_000);
    for database in &databases {
        assert!(Verifier::new().verify(database).unwrap().holds(), "{database:?}");
    }
    expected.iter().any(|&(_, value)| value == Some((false, 1)))
}

#[test]
fn dao() {
    compare_whole_table(&Rules::DAO, "line,square2,square4");
}

#[test]
fn neutreeko() {
    compare_whole_table(&Rules::NEUTREEKO, "line3");
}

#[test]
fn a_row_of_four_can_be_blocked_when_lines_are_no_goal() {
    compare_whole_table(&rules("--board 4 --goals square3"), "square3");
}

/// A goal of four stones and some cells that must be empty, perhaps with a margin of dots.
fn random_drawing(random: &mut fastrand::Rng) -> String {
    let (width, height) = (random.usize(3..=4), random.usize(2..=4));
    let mut marks = vec!['.'; width * height];
    let empty = random.usize(0..=4).min(marks.len() - 4);
    marks[..4].fill('x');
    marks[4..4 + empty].fill('o');
    random.shuffle(&mut marks);
    marks.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("/")
}

#[test]
fn random_rule_combinations() {
    const NAMES: [&str; 8] = [
        "line",
        "square2",
        "square3",
        "square4",
        "diamond",
        "hollow-diamond",
        "hollow-square3",
        "tilted-square",
    ];
    let (mut random, mut cases) = (fastrand::Rng::with_seed(1952), Vec::new());
    for (round, &movement) in Movement::ALL.iter().rev().cycle().take(7).enumerate() {
        let count = random.usize(1..=4);
        let mut goals = random.choose_multiple(NAMES.map(String::from), count);
        goals.extend((0..round % 4).map(|_| random_drawing(&mut random)));
        let (goals, drops) = (goals.join(","), *random.choice(Drops::ALL).unwrap());
        let builder = Rules::builder().board(4).movement(movement).drops(drops);
        let rules = builder.goals(goals.parse().unwrap()).build().unwrap();
        cases.push((rules, goals));
    }
    let without_parity =
        cases.par_iter().filter(|(rules, goals)| compare_whole_table(rules, goals)).count();
    assert!(without_parity > 0, "some rules must let a move lose on the spot");
}
