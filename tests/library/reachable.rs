//! The count of the positions that can arise in play.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashSet;
use teeko::analysis::ReachableSearch;
use teeko::error::ErrorKind;
use teeko::game::{Cell, Colour};
use teeko::progress::{Stage, Watch};
use teeko::{Position, Rules};

use crate::rules;

/// The least of a position's eight images, each as Black's cells, Red's cells and the side to move.
fn least_image(position: &Position) -> ([u64; 2], bool) {
    let last = position.rules().board() - 1;
    let mut images = [[0; 2]; 8];
    for (x, y) in (0..=last).flat_map(|x| (0..=last).map(move |y| (x, y))) {
        let Some(colour) = position.stone(Cell::new(x, y).unwrap()) else { continue };
        let mirrored = [(x, y), (last - x, y), (x, last - y), (last - x, last - y)];
        let cells = mirrored.into_iter().flat_map(|(x, y)| [8 * x + y, 8 * y + x]);
        for (image, cell) in images.iter_mut().zip(cells) {
            image[usize::from(colour == Colour::Red)] |= 1 << cell;
        }
    }
    (images.into_iter().min().unwrap(), position.to_move() == Colour::Red)
}

/// The positions and classes, by a search that plays every move and uses no symmetry.
fn plain_count(rules: &Rules) -> (u64, u64) {
    let start = Position::start(rules);
    let mut seen = FxHashSet::from_iter([start]);
    let mut unexplored = vec![start];
    while let Some(position) = unexplored.pop() {
        for next in position.moves() {
            let child = position.play(next).unwrap();
            if seen.insert(child) {
                unexplored.push(child);
            }
        }
    }
    let classes: FxHashSet<_> = seen.iter().map(least_image).collect();
    (seen.len() as u64, classes.len() as u64)
}

fn assert_matches_a_plain_search(flags: &str) {
    let reachable = ReachableSearch::new(&rules(flags)).unwrap().count().unwrap();
    assert_eq!((reachable.positions, reachable.classes), plain_count(&rules(flags)), "{flags}");
}

#[test]
fn a_plain_search_agrees_where_sides_can_be_blocked() {
    assert_matches_a_plain_search("--board 4 --movement orthogonal --drops alternate");
}

#[test]
fn a_plain_search_agrees_where_a_goal_needs_an_empty_cell() {
    assert_matches_a_plain_search("--board 4 --movement knight --goals line,hollow-diamond");
}

#[test]
fn a_plain_search_agrees_from_a_start_that_lacks_some_symmetries() {
    assert_matches_a_plain_search("--game dao");
}

#[test]
fn the_counts_are_those_that_another_program_found() {
    for row in include_str!("../../data/expected/reachable.tsv").lines().skip(1) {
        let (flags, positions) = row.split_once('\t').unwrap();
        let reachable = ReachableSearch::new(&rules(flags)).unwrap().count().unwrap();
        assert_eq!(reachable.positions.to_string(), positions, "{flags}");
    }
}

/// Black's second stone may go on the centre, and any set of Black's stones can be dropped in
/// another order. So the only positions lost are those where Black's one stone is on the centre:
/// alone, or with one of 24 Red stones, which fall into five classes.
#[test]
fn barring_the_centre_removes_only_the_positions_after_that_drop() {
    let count = |flags| ReachableSearch::new(&rules(flags)).unwrap().count().unwrap();
    let open = count("");
    let barred = count("--no-centre");
    assert_eq!((open.positions - barred.positions, open.classes - barred.classes), (25, 6));
}

#[test]
fn a_search_reports_the_positions_found_and_stops_when_asked() {
    static FOUND: AtomicU64 = AtomicU64::new(0);
    let watch = Watch::new().cancel_when(|| FOUND.load(Relaxed) > 1000).on_progress(|progress| {
        assert_eq!(progress.stage, Stage::Searching);
        FOUND.fetch_max(progress.done, Relaxed);
    });
    let result = ReachableSearch::new(&Rules::STANDARD).unwrap().watch(watch).count();
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(FOUND.load(Relaxed) < 100_000);
}
