//! A solver that takes one position at a time, with no symmetry, index or vectors. It is the tests'
//! oracle and the benchmarks' baseline, so it has its own copy of the rules too.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap as HashMap;
use teeko::{Drops, Game, Goals, Movement, Rules, Scoring};

/// The mover's cells and the other side's, with the bit `rank * size + file` for a cell.
pub type Placement = (u64, u64);

/// For the side to move: whether it wins, the plies, and the points or 0. `None` is a draw.
pub type Plain = Option<(bool, u16, u8)>;

pub struct PlainSolver {
    size: i32,
    rules: Rules,
    /// Each winning set with its points.
    goals: HashMap<u64, u8>,
}

const KING: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const KNIGHT: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

fn each_bit(set: u64) -> impl Iterator<Item = i32> {
    (0..64 - set.leading_zeros() as i32).filter(move |bit| set >> bit & 1 == 1)
}

/// Orders values from worst to best for the side to move.
fn worth(value: Plain) -> i32 {
    value.map_or(0, |(wins, plies, points)| {
        let for_winner = 1000 + 1000 * i32::from(points) - i32::from(plies);
        if wins { for_winner } else { -for_winner }
    })
}

fn one_ply_earlier(value: Plain) -> Plain {
    value.map(|(wins, plies, points)| (!wins, plies + 1, points))
}

impl PlainSolver {
    pub fn new(rules: &Rules) -> PlainSolver {
        let size = i32::from(rules.board());
        let mut solver = PlainSolver { size, rules: *rules, goals: HashMap::default() };
        let names = match rules.goals() {
            None => "line,square2,square4".to_owned(),
            Some(Goals::STANDARD) => "line,square2".to_owned(),
            Some(Goals::ADVANCED) => {
                "line,square2,square3,square4,square5,square6,square7".to_owned()
            }
            Some(listed) => listed.to_string(),
        };
        for name in names.split(',') {
            let lines = if rules.game() == Game::Dao { &KING[..2] } else { &KING[..] };
            let (patterns, points): (Vec<[(i32, i32); 4]>, _) = match name {
                "line" => {
                    (lines.iter().map(|&(x, y)| [0, 1, 2, 3].map(|n| (n * x, n * y))).collect(), 4)
                }
                "diamond" => (vec![[(1, 0), (0, 1), (-1, 0), (0, -1)]], 0),
                square => {
                    let d = square["square".len()..].parse::<i32>().unwrap() - 1;
                    (vec![[(0, 0), (d, 0), (0, d), (d, d)]], [0, 3, 2, 1, 5, 0, 0][d as usize])
                }
            };
            for (cell, pattern) in
                (0..size * size).flat_map(|cell| patterns.iter().map(move |p| (cell, p)))
            {
                let cells = pattern.iter().map(|&step| solver.step(cell, step).map(|to| 1 << to));
                if let Some(set) = cells.sum::<Option<u64>>() {
                    solver
                        .goals
                        .insert(set, if rules.scoring() == Scoring::None { 0 } else { points });
                }
            }
        }
        solver
    }

    /// The value of every legal placement.
    pub fn solve(&self) -> HashMap<Placement, Plain> {
        let mut values = self.solve_moves();
        for stones in (0..8).rev().filter(|_| self.rules.game() == Game::Teeko) {
            for (mover, other) in self.placements(stones) {
                let barred = |cell| {
                    self.rules.no_centre() && stones == 0 && cell == self.size * self.size / 2
                };
                let empty = (0..self.size * self.size)
                    .filter(|&cell| (mover | other) >> cell & 1 == 0 && !barred(cell));
                let options =
                    empty.map(|cell| one_ply_earlier(values[&(other, mover | 1 << cell)]));
                let value = match self.goals.get(&other) {
                    Some(&points) => Some((false, 0, points)),
                    None if self.opponent_chooses(stones) => {
                        options.min_by_key(|&v| worth(v)).unwrap()
                    }
                    None => options.max_by_key(|&v| worth(v)).unwrap(),
                };
                values.insert((mover, other), value);
            }
        }
        values
    }

    /// Textbook retrograde analysis: decided positions leave a queue, the most points and then the
    /// fewest plies first. A parent wins by its first lost child, and loses by its last won child.
    fn solve_moves(&self) -> HashMap<Placement, Plain> {
        let mut values = HashMap::default();
        let mut parents: HashMap<Placement, Vec<Placement>> = HashMap::default();
        let mut open_children = HashMap::default();
        let mut queue = BTreeSet::new();
        for (mover, other) in
            self.placements(8).filter(|(mover, _)| !self.goals.contains_key(mover))
        {
            let lost =
                self.goals.get(&other).copied().or(self.is_enclosed(other, mover).then_some(0));
            let children = self.children(mover, other);
            let value = match (self.is_enclosed(mover, other), lost) {
                (true, Some(_)) => continue,
                (true, None) => Some((true, 0, 0)),
                (false, Some(points)) => Some((false, 0, points)),
                (false, None) => children.is_empty().then_some((false, 0, 0)),
            };
            values.insert((mover, other), value);
            if let Some((_, _, points)) = value {
                queue.insert((u8::MAX - points, 0, (mover, other)));
                continue;
            }
            open_children.insert((mover, other), children.len());
            children
                .into_iter()
                .for_each(|child| parents.entry(child).or_default().push((mover, other)));
        }
        while let Some((prize, plies, child)) = queue.pop_first() {
            let value = one_ply_earlier(values[&child]);
            for parent in parents.remove(&child).unwrap_or_default() {
                let left = open_children.get_mut(&parent).unwrap();
                *left -= 1;
                if values[&parent].is_none() && (worth(value) > 0 || *left == 0) {
                    values.insert(parent, value);
                    queue.insert((prize, plies + 1, parent));
                }
            }
        }
        values
    }

    fn children(&self, mover: u64, other: u64) -> Vec<Placement> {
        let steps = match self.rules.movement() {
            Some(Movement::Orthogonal) => &KING[..4],
            Some(Movement::Knight) => &KNIGHT[..],
            _ => &KING[..],
        };
        let reach = if self.rules.game() == Game::Dao { usize::MAX } else { 1 };
        let landing = |from, step| {
            let next =
                |&cell: &i32| self.step(cell, step).filter(|to| (mover | other) >> to & 1 == 0);
            std::iter::successors(next(&from), next).take(reach).last()
        };
        let moves = each_bit(mover).flat_map(|from| {
            steps.iter().filter_map(move |&step| Some((from, landing(from, step)?)))
        });
        moves.map(|(from, to)| (other, mover ^ 1 << from ^ 1 << to)).collect()
    }

    fn is_enclosed(&self, own: u64, enemy: u64) -> bool {
        let surrounded = |corner| {
            KING.iter()
                .filter_map(|&step| self.step(corner, step))
                .all(|cell| enemy >> cell & 1 == 1)
        };
        self.rules.game() == Game::Dao
            && [0, 3, 12, 15].into_iter().any(|corner| own >> corner & 1 == 1 && surrounded(corner))
    }

    fn opponent_chooses(&self, stones: u32) -> bool {
        let choosers = match self.rules.drops().unwrap() {
            Drops::Standard => "BRBRBRBR",
            Drops::Alternate => "RBRBRBRB",
            Drops::OneMoveAlternate => "RBBRBRBR",
            Drops::TwoMoveAlternate => "RBRBBRBR",
            Drops::ThreeMoveAlternate => "RBRBRBBR",
            Drops::OneMoveStandard => "BRRBRBRB",
            Drops::TwoMoveStandard => "BRBRRBRB",
            Drops::ThreeMoveStandard => "BRBRBRRB",
            unknown => panic!("the plain solver does not know {unknown}"),
        };
        choosers.as_bytes()[stones as usize] != b"BR"[stones as usize % 2]
    }

    fn placements(&self, stones: u32) -> impl Iterator<Item = Placement> {
        let sets = |count| {
            (0..1_u64 << (self.size * self.size))
                .filter(|set| set.count_ones() == count)
                .collect::<Vec<_>>()
        };
        let (movers, others) = (sets(stones / 2), sets(stones.div_ceil(2)));
        movers.into_iter().flat_map(move |mover| {
            others
                .clone()
                .into_iter()
                .filter(move |other| mover & other == 0)
                .map(move |other| (mover, other))
        })
    }

    fn step(&self, cell: i32, (files, ranks): (i32, i32)) -> Option<i32> {
        let (file, rank) = (cell % self.size + files, cell / self.size + ranks);
        ((0..self.size).contains(&file) && (0..self.size).contains(&rank))
            .then_some(rank * self.size + file)
    }
}
