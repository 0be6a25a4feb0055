//! The list of every position up to symmetry.

use std::collections::{BTreeMap, HashSet};

use teeko::analysis::{Filter, WeightedPosition};
use teeko::database::Encoding;
use teeko::error::ErrorKind;
use teeko::game::Outcome;
use teeko::progress::Watch;

use crate::{rules, solved, solver};

#[test]
fn the_classes_are_those_that_another_program_counted() {
    let mut counted = BTreeMap::new();
    let rows: Vec<Vec<_>> = include_str!("../../data/expected/classes.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    for row in rows {
        let counts = counted.entry(row[0]).or_insert_with(|| {
            let mut counts = [[0_u64; 3]; 9];
            for listed in solved(row[0]).positions(&Filter::default()) {
                let rated = listed.unwrap().rated;
                let column = [Outcome::Win, Outcome::Draw, Outcome::Loss]
                    .iter()
                    .position(|&outcome| outcome == rated.value.outcome());
                counts[rated.position.stone_count()][column.unwrap()] += 1;
            }
            counts
        });
        assert_eq!(
            counts[row[1].parse::<usize>().unwrap()].map(|count| count.to_string()),
            row[2..],
            "{row:?}"
        );
    }
}

#[test]
fn each_class_is_listed_once_and_the_weights_add_up_to_the_statistics() {
    for flags in ["--board 4 --goals line,hollow-diamond --drops alternate", "--game dao"] {
        let database = solved(flags);
        let listed: Vec<_> = database.positions(&Filter::default()).map(Result::unwrap).collect();
        let (mut classes, mut weights) = (HashSet::new(), BTreeMap::new());
        for &WeightedPosition { rated, weight, .. } in &listed {
            assert!(classes.insert(rated.position.symmetry_id()));
            assert_eq!(database.value(&rated.position).unwrap(), rated.value);
            *weights.entry((rated.position.stone_count(), rated.value)).or_default() +=
                u64::from(weight);
        }
        let histogram = database.stats().unwrap().histogram;
        assert_eq!(
            weights,
            histogram.iter().map(|row| ((row.stones, row.value), row.count)).collect()
        );
        let compact = solver().encoding(Encoding::Compact).solve(&rules(flags)).unwrap();
        assert!(compact.positions(&Filter::default()).map(Result::unwrap).eq(listed));
    }
}

#[test]
fn a_listing_stops_when_asked() {
    let database = solved("");
    let mut positions =
        database.positions(&Filter::default()).watch(Watch::new().cancel_when(|| true));
    assert_eq!(positions.next().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(positions.next().is_none());
}
