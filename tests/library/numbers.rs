//! Boards as arrays of 1, -1 and 0, the numbering of actions, symmetry ids, and distinct samples.

use std::collections::HashSet;

use teeko::analysis::Filter;
use teeko::database::Encoding;
use teeko::game::{Cell, Colour, Outcome};
use teeko::notation::Reader;
use teeko::{Move, Position, Rules};

use crate::{rules, solved, solver};

fn sampled(flags: &str, filter: &Filter, count: usize) -> Vec<Position> {
    solved(flags).sample(filter, 1).unwrap().take(count).map(Result::unwrap).collect()
}

fn ids(positions: &[Position]) -> HashSet<u64> {
    positions.iter().map(Position::symmetry_id).collect()
}

#[test]
fn signs_read_back_on_every_board() {
    let mut random = fastrand::Rng::with_seed(1);
    for size in 4..=7 {
        let rules = rules(&format!("--board {size}"));
        for _ in 0..50 {
            let mut position = Position::start(&rules);
            for _ in 0..12 {
                let signs: Vec<_> = position.signs().collect();
                let read = Position::from_signs(&rules, &signs, position.to_move().sign());
                assert_eq!(read, Ok(position));
                let next = random.choice(position.moves().collect::<Vec<_>>());
                position = next.map_or(position, |next| position.play(next).unwrap());
            }
        }
    }
}

#[test]
fn only_a_whole_board_of_signs_is_read() {
    let read = |cells: &[i8]| Position::from_signs(&Rules::STANDARD, cells, 1);
    for (place, number) in (0..25).flat_map(|place| (i8::MIN..=i8::MAX).map(move |n| (place, n))) {
        let mut cells = [0; 25];
        cells[(place + 1) % 25] = 1;
        cells[place] = number;
        assert_eq!(read(&cells).is_ok(), number == -1, "{cells:?}");
    }
    assert!([0, 24, 26, 30].iter().all(|&len| read(&vec![0; len]).is_err()));
    let mut cells = [0; 25];
    cells[..2].copy_from_slice(&[1, -1]);
    assert_eq!(read(&cells).unwrap().to_string(), "br.../...../...../...../..... b");
}

#[test]
fn boards_in_bulk_are_answered_and_refused_as_each_is_alone() {
    let mut random = fastrand::Rng::with_seed(2);
    for flags in ["--board 4", "--board 4 --goals line,hollow-diamond", "--game dao"] {
        let compact = solver().encoding(Encoding::Compact).solve(&rules(flags)).unwrap();
        for database in [&*solved(flags), &compact] {
            for _ in 0..20_000 {
                let mut count = || if random.bool() { 4 } else { random.usize(..6) };
                let mut cells = [vec![1; count()], vec![-1; count()]].concat();
                cells.resize(16, 0);
                random.shuffle(&mut cells);
                let (side, mut bulk) = (random.i8(-2..=1), Vec::new());
                let refused = database.values_of_signs(&cells, &[side], &mut bulk).is_err();
                let alone = Position::from_signs(database.rules(), &cells, side).ok();
                let value = alone.map(|position| database.value(&position).unwrap());
                assert_eq!((bulk.pop(), refused), (value, value.is_none()), "{cells:?} {side}");
            }
            assert!(database.values_of_signs(&[0; 17], &[1], &mut Vec::new()).is_err());
        }
    }
}

#[test]
fn actions_number_every_move_once() {
    for size in 4..=7 {
        let rules = rules(&format!("--board {size}"));
        for action in 0..rules.action_count() {
            assert_eq!(rules.action(rules.move_of_action(action).unwrap()), Some(action));
        }
        assert_eq!(rules.move_of_action(rules.action_count()), None);
    }
    let action =
        |text| Rules::STANDARD.action(Reader::default().one_move(&Rules::STANDARD, text).unwrap());
    assert_eq!(["a5", "b5", "e1", "a5-b5", "e1-d1"].map(action), [0, 1, 24, 26, 648].map(Some));
    assert_eq!(Rules::STANDARD.action(Move::new(None, Cell::new(5, 0).unwrap())), None);
}

#[test]
fn symmetric_positions_share_an_id_that_never_changes() {
    let id = |text| Position::parse(&Rules::STANDARD, text).unwrap().symmetry_id();
    let twins = [
        "...../.rb.r/..b../.bb../.r.r. r",
        ".r.r./.bb../..b../.rb.r/..... r",
        "...../.r.br/.bbb./....r/.r... r",
        "...../.br.b/..r../.rr../.b.b. b",
    ];
    assert_eq!(twins.map(id), [50_468_045_195_018; 4]);
    assert_ne!(id("...../.rb.r/..b../.bb../.r.r. b"), id(twins[0]));
}

#[test]
fn distinct_samples_give_each_class_once_and_then_end() {
    // By Burnside's lemma, over the board's eight symmetries.
    for (stones, classes) in [(0, 1), (1, 6), (2, 85), (3, 904), (4, 9664)] {
        let all = sampled("", &Filter::default().stones(stones..=stones).distinct(), usize::MAX);
        assert_eq!((all.len(), ids(&all).len()), (classes, classes));
        assert!(all.iter().all(|position| position.stone_count() == stones));
    }
    let longest = Filter::default().outcome(Outcome::Win).plies(39..=39);
    let distinct = sampled("", &longest.clone().distinct(), usize::MAX);
    assert_eq!(ids(&distinct), ids(&sampled("", &longest, 3000)));
    assert_eq!(ids(&distinct).len(), distinct.len());
}

#[test]
fn remainders_of_ids_split_positions_evenly() {
    let positions = sampled("", &Filter::default().distinct(), 20_000);
    for remainder in 0..10 {
        let share = positions.iter().filter(|p| p.symmetry_id() % 10 == remainder).count();
        assert!((1800..2200).contains(&share), "{remainder}: {share}");
    }
    assert!(positions.iter().any(|position| position.to_move() == Colour::Red));
}
