//! A solver that takes one position at a time, with no symmetry, index or vectors. It is the tests'
//! oracle and the benchmarks' baseline, so it has its own copy of the rules too. It solves only
//! Neutreeko and the 4×4 board, which have neither scoring nor a barred centre.

use std::collections::VecDeque;

use rustc_hash::FxHashMap as HashMap;
use teeko::Rules;
use teeko::game::{Drops, Game, Movement};

/// The mover's cells and the other side's, with the bit `rank * size + file` for a cell.
pub type Placement = (u64, u64);

/// For the side to move: whether it wins, and the plies. `None` is a draw.
pub type Plain = Option<(bool, u16)>;

pub struct PlainSolver {
    size: i32,
    rules: Rules,
    stones_each: u32,
    /// Each set of cells that can win, with the cells that each of its goals needs empty.
    goals: HashMap<u64, Vec<u64>>,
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
    value.map_or(0, |(wins, plies)| (1000 - i32::from(plies)) * if wins { 1 } else { -1 })
}

fn one_ply_earlier(value: Plain) -> Plain {
    value.map(|(wins, plies)| (!wins, plies + 1))
}

/// A goal in one orientation: its stones, and then the cells that must be empty.
type Pattern = Vec<(i32, i32)>;

fn patterns(goal: &str, game: Game) -> Vec<Pattern> {
    let square = |(x, y)| vec![(0, 0), (x, y), (-y, x), (x - y, x + y)];
    let with_hole = |stones: Pattern, hole| vec![[stones, vec![hole]].concat()];
    let lines = if game == Game::Dao { &KING[..2] } else { &KING[..] };
    let lines_of = |length| {
        lines.iter().map(|&(x, y)| (0..length).map(|n| (n * x, n * y)).collect()).collect()
    };
    match goal {
        "line" => lines_of(4),
        "line3" => lines_of(3),
        "diamond" => vec![square((1, 1))],
        "hollow-diamond" => with_hole(square((1, 1)), (0, 1)),
        "hollow-square3" => with_hole(square((2, 0)), (1, 1)),
        "tilted-square" => (1..4).flat_map(|x| (1..4).map(move |y| square((x, y)))).collect(),
        _ if goal.starts_with("square") => vec![square((goal[6..].parse::<i32>().unwrap() - 1, 0))],
        drawing => {
            let marks = |wanted| {
                let rows = (0..).zip(drawing.split('/'));
                rows.flat_map(move |(y, row)| {
                    row.match_indices(wanted).map(move |(x, _)| (x as i32, y))
                })
            };
            let turn = |cells: &Pattern| Some(cells.iter().map(|&(x, y)| (-y, x)).collect());
            let turns = std::iter::successors(Some(marks('x').chain(marks('o')).collect()), turn);
            turns
                .take(4)
                .flat_map(|cells| [cells.iter().map(|&(x, y)| (y, x)).collect(), cells])
                .collect()
        }
    }
}

impl PlainSolver {
    /// Takes the goals from `goals`, a comma list of shapes and drawings, and the rest from `rules`.
    pub fn new(rules: &Rules, goals: &str) -> PlainSolver {
        let size = i32::from(rules.board());
        let stones_each = if rules.game() == Game::Neutreeko { 3 } else { 4 };
        let mut solver =
            PlainSolver { size, rules: *rules, stones_each, goals: HashMap::default() };
        for pattern in goals.split(',').flat_map(|goal| patterns(goal, rules.game())) {
            for first in 0..size * size {
                let place = |&(x, y): &(i32, i32)| {
                    solver.step(first, (x - pattern[0].0, y - pattern[0].1)).map(|to| 1 << to)
                };
                if let Some(cells) = pattern.iter().map(place).collect::<Option<Vec<u64>>>() {
                    let (stones, empty) = cells.split_at(stones_each as usize);
                    solver.goals.entry(stones.iter().sum()).or_default().push(empty.iter().sum());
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
                let empty =
                    (0..self.size * self.size).filter(|&cell| (mover | other) >> cell & 1 == 0);
                let options =
                    empty.map(|cell| one_ply_earlier(values[&(other, mover | 1 << cell)]));
                let value = match (self.holds_goal(other, mover), self.opponent_chooses(stones)) {
                    (true, _) => Some((false, 0)),
                    (false, true) => options.min_by_key(|&v| worth(v)).unwrap(),
                    (false, false) => options.max_by_key(|&v| worth(v)).unwrap(),
                };
                values.insert((mover, other), value);
            }
        }
        values
    }

    /// Textbook retrograde analysis: decided positions leave a queue, the fewest plies first.
    /// A parent wins by its first lost child, and loses by its last won child.
    fn solve_moves(&self) -> HashMap<Placement, Plain> {
        let mut values = HashMap::default();
        let mut parents: HashMap<Placement, Vec<Placement>> = HashMap::default();
        let mut open_children = HashMap::default();
        let mut queue = VecDeque::new();
        for (mover, other) in self.placements(2 * self.stones_each) {
            let lost = self.holds_goal(other, mover) || self.is_enclosed(other, mover);
            // Skip what play cannot reach. Passing `!mover` fills every other cell, so that only
            // the goals that need no empty cell count.
            if self.holds_goal(mover, !mover) || lost && self.is_enclosed(mover, other) {
                continue;
            }
            let won = self.holds_goal(mover, other) || self.is_enclosed(mover, other);
            let children = self.children(mover, other);
            let value = (lost || won || children.is_empty()).then_some((won && !lost, 0));
            values.insert((mover, other), value);
            if value.is_some() {
                queue.push_back((mover, other));
                continue;
            }
            open_children.insert((mover, other), children.len());
            children
                .into_iter()
                .for_each(|child| parents.entry(child).or_default().push((mover, other)));
        }
        while let Some(child) = queue.pop_front() {
            let value = one_ply_earlier(values[&child]);
            for parent in parents.remove(&child).unwrap_or_default() {
                let left = open_children.get_mut(&parent).unwrap();
                *left -= 1;
                if values[&parent].is_none() && (worth(value) > 0 || *left == 0) {
                    values.insert(parent, value);
                    queue.push_back(parent);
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
        let reach = if self.rules.game() == Game::Teeko { 1 } else { usize::MAX };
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

    fn holds_goal(&self, own: u64, enemy: u64) -> bool {
        self.goals.get(&own).is_some_and(|ways| ways.iter().any(|empty| empty & enemy == 0))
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
