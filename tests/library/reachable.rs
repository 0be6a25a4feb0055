//! The count of the positions that can arise in play.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use teeko::analysis::ReachableSearch;
use teeko::error::ErrorKind;
use teeko::game::{Cell, Colour};
use teeko::progress::{Stage, Watch};
use teeko::{Position, Rules};

use crate::rules;

/// Black's cells and Red's on a 4×4 board, with the bit `4 * rank + file` for a cell, and whether
/// Red is to move.
type Key = ([u16; 2], bool);

fn bit(cell: Cell) -> u16 {
    1 << (4 * cell.rank() + cell.file())
}

/// The eight images of a set of cells.
fn images(set: u16) -> [u16; 8] {
    let mut images = [0; 8];
    for (x, y) in (0..16).filter(|bit| set >> bit & 1 == 1).map(|bit| (bit % 4, bit / 4)) {
        let mirrored = [(x, y), (3 - x, y), (x, 3 - y), (3 - x, 3 - y)];
        let cells = mirrored.into_iter().flat_map(|(x, y)| [4 * x + y, 4 * y + x]);
        images.iter_mut().zip(cells).for_each(|(image, cell)| *image |= 1 << cell);
    }
    images
}

/// The positions and classes of a 4×4 game, by a search that tries every move and uses no symmetry.
fn plain_count(rules: &Rules) -> (u64, u64) {
    let start = Position::start(rules);
    let cells = || (0..16).map(|bit| Cell::new(bit % 4, bit / 4).unwrap());
    let held = |side| cells().filter(|&cell| start.stone(cell) == Some(side)).map(bit).sum();
    let first: Key = ([Colour::Black, Colour::Red].map(held), false);
    // A side has at most four stones, so numbering those sets keeps the array of flags small.
    let mut numbers = vec![0; 1 << 16];
    let small_sets: Vec<_> = (0..=u16::MAX).filter(|set| set.count_ones() <= 4).collect();
    for (number, &set) in small_sets.iter().enumerate() {
        numbers[usize::from(set)] = number;
    }
    let mut seen = vec![false; 2 * small_sets.len().pow(2)];
    let place = |(sets, red_moves): Key| {
        let [black, red] = sets.map(|set| numbers[usize::from(set)]);
        2 * (black * small_sets.len() + red) + usize::from(red_moves)
    };
    seen[place(first)] = true;
    let (mut found, mut unexplored) = (Vec::new(), VecDeque::from([(start, first)]));
    while let Some((position, key @ (sets, red_moves))) = unexplored.pop_front() {
        found.push(key);
        for next in position.moves() {
            let mut child = (sets, !red_moves);
            child.0[usize::from(red_moves)] ^= bit(next.to()) | next.from().map_or(0, bit);
            if !std::mem::replace(&mut seen[place(child)], true) {
                unexplored.push_back((position.play(next).unwrap(), child));
            }
        }
    }
    let images: Vec<_> = (0..=u16::MAX).map(images).collect();
    let mut is_class = vec![false; seen.len()];
    for &([black, red], red_moves) in &found {
        let pairs = images[usize::from(black)].into_iter().zip(images[usize::from(red)]);
        is_class[place((pairs.min().unwrap().into(), red_moves))] = true;
    }
    (found.len() as u64, is_class.iter().filter(|&&is_class| is_class).count() as u64)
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

/// The positions and classes in `data/reachable.tsv`, which a test of the results checks against a
/// search.
fn published(flags: &str) -> [u64; 2] {
    let name = format!("{}\t", rules(flags));
    let row =
        include_str!("../../data/reachable.tsv").lines().find_map(|row| row.strip_prefix(&name));
    <[_; 2]>::from(row.unwrap().split_once('\t').unwrap()).map(|count| count.parse().unwrap())
}

#[test]
fn the_counts_are_those_that_another_program_found() {
    for row in include_str!("../../data/expected/reachable.tsv").lines().skip(1) {
        let (flags, positions) = row.split_once('\t').unwrap();
        assert_eq!(published(flags)[0].to_string(), positions, "{flags}");
    }
}

/// Black's second stone may go on the centre, and any set of Black's stones can be dropped in
/// another order. So the only positions lost are those where Black's one stone is on the centre:
/// alone, or with one of 24 Red stones, which fall into five classes.
#[test]
fn barring_the_centre_removes_only_the_positions_after_that_drop() {
    let barred = ReachableSearch::new(&rules("--no-centre")).unwrap().count().unwrap();
    assert_eq!(published(""), [barred.positions + 25, barred.classes + 6]);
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
