//! A solver that takes one position at a time, with no symmetry, index or vectors. It is the tests'
//! oracle and the benchmarks' baseline, so it has its own copy of the rules too. It solves only
//! Neutreeko and the 4×4 board, which have neither scoring nor a barred centre.

use std::collections::VecDeque;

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
    /// Each goal in each place: its stones, and the cells that must be empty.
    goals: Vec<(u64, u64)>,
    /// The directions in which stones move, and whether they go on as far as they can.
    steps: &'static [(i32, i32)],
    slides: bool,
    /// For each cell and each of those directions, the next cell.
    neighbours: Vec<Vec<Option<i32>>>,
}

/// An array with an entry for each pair of sets, for one number of stones on the board.
struct Table<T> {
    movers: Vec<u64>,
    others: Vec<u64>,
    /// For each set, its place in `movers` or in `others`.
    places: Vec<u16>,
    entries: Vec<T>,
}

impl<T: Clone + Default> Table<T> {
    fn new(cells: i32, stones: u32) -> Table<T> {
        let sets =
            |count| (0..1_u64 << cells).filter(|set| set.count_ones() == count).collect::<Vec<_>>();
        let (movers, others) = (sets(stones / 2), sets(stones.div_ceil(2)));
        let mut places = vec![0; 1 << cells];
        for (place, &set) in (0..).zip(&movers).chain((0..).zip(&others)) {
            places[set as usize] = place;
        }
        Table { entries: vec![T::default(); movers.len() * others.len()], movers, others, places }
    }

    fn placements(&self) -> Vec<Placement> {
        let pairs = self
            .movers
            .iter()
            .flat_map(|&mover| self.others.iter().map(move |&other| (mover, other)));
        pairs.filter(|(mover, other)| mover & other == 0).collect()
    }

    fn at(&mut self, (mover, other): Placement) -> &mut T {
        let place = |set: u64| usize::from(self.places[set as usize]);
        &mut self.entries[place(mover) * self.others.len() + place(other)]
    }
}

/// What is known of a placement.
#[derive(Clone, Copy, Default)]
struct Entry {
    is_legal: bool,
    value: Plain,
    /// The children that are not known to be won. It is 0 once the value is known.
    open_children: u8,
}

const KING: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const KNIGHT: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

fn each_bit(set: u64) -> impl Iterator<Item = i32> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as i32)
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
        let steps = match rules.movement() {
            Some(Movement::Orthogonal) => &KING[..4],
            Some(Movement::Knight) => &KNIGHT[..],
            _ => &KING[..],
        };
        let slides = rules.game() != Game::Teeko;
        let mut solver = PlainSolver {
            size,
            steps,
            slides,
            rules: *rules,
            stones_each,
            goals: Vec::new(),
            neighbours: Vec::new(),
        };
        for pattern in goals.split(',').flat_map(|goal| patterns(goal, rules.game())) {
            for first in 0..size * size {
                let place = |&(x, y): &(i32, i32)| {
                    solver.step(first, (x - pattern[0].0, y - pattern[0].1)).map(|to| 1 << to)
                };
                if let Some(cells) = pattern.iter().map(place).collect::<Option<Vec<u64>>>() {
                    let (stones, empty) = cells.split_at(stones_each as usize);
                    solver.goals.push((stones.iter().sum(), empty.iter().sum()));
                }
            }
        }
        solver.goals.sort_unstable();

        let neighbours = |cell| steps.iter().map(|&step| solver.step(cell, step)).collect();
        solver.neighbours = (0..size * size).map(neighbours).collect();
        solver
    }

    /// The value of every legal placement.
    pub fn solve(&self) -> Vec<(Placement, Plain)> {
        let cells = self.size * self.size;
        let mut tables = vec![self.solve_moves()];
        for stones in (0..8).rev().filter(|_| self.rules.game() == Game::Teeko) {
            let (mut table, later) = (Table::new(cells, stones), tables.last_mut().unwrap());
            for (mover, other) in table.placements() {
                let empty = (0..cells).filter(|&cell| (mover | other) >> cell & 1 == 0);
                let options =
                    empty.map(|cell| one_ply_earlier(later.at((other, mover | 1 << cell)).value));
                let value = match (self.holds_goal(other, mover), self.opponent_chooses(stones)) {
                    (true, _) => Some((false, 0)),
                    (false, true) => options.min_by_key(|&v| worth(v)).unwrap(),
                    (false, false) => options.max_by_key(|&v| worth(v)).unwrap(),
                };
                *table.at((mover, other)) = Entry { is_legal: true, value, open_children: 0 };
            }
            tables.push(table);
        }
        let mut values = Vec::new();
        for mut table in tables {
            for placement in table.placements() {
                let entry = table.at(placement);
                values.extend(entry.is_legal.then_some((placement, entry.value)));
            }
        }
        values
    }

    /// Textbook retrograde analysis: decided positions leave a queue, the fewest plies first.
    /// A parent wins by its first lost child, and loses by its last won child.
    fn solve_moves(&self) -> Table<Entry> {
        let mut table = Table::new(self.size * self.size, 2 * self.stones_each);
        let mut queue = VecDeque::new();
        for (mover, other) in table.placements() {
            let lost = self.holds_goal(other, mover) || self.is_enclosed(other, mover);
            // Skip what play cannot reach. Passing `!mover` fills every other cell, so that only
            // the goals that need no empty cell count.
            if self.holds_goal(mover, !mover) || lost && self.is_enclosed(mover, other) {
                continue;
            }
            let won = self.holds_goal(mover, other) || self.is_enclosed(mover, other);
            let open_children = if lost || won { 0 } else { self.count_moves(mover, other) };
            let value = (open_children == 0).then_some((won && !lost, 0));
            *table.at((mover, other)) = Entry { is_legal: true, value, open_children };
            queue.extend(value.map(|_| (mover, other)));
        }
        while let Some(child) = queue.pop_front() {
            let value = one_ply_earlier(table.at(child).value);
            self.each_parent(child, |parent| {
                let entry = table.at(parent);
                if entry.open_children == 1 || entry.open_children > 0 && worth(value) > 0 {
                    (entry.value, entry.open_children) = (value, 0);
                    queue.push_back(parent);
                }
                entry.open_children = entry.open_children.saturating_sub(1);
            });
        }
        table
    }

    fn count_moves(&self, mover: u64, other: u64) -> u8 {
        let is_free = |to: &&i32| (mover | other) >> **to & 1 == 0;
        let moves_of =
            |from| self.neighbours[from as usize].iter().flatten().filter(is_free).count();
        each_bit(mover).map(moves_of).sum::<usize>() as u8
    }

    /// Visits the placement before each move that can have led here, whether it is legal or not.
    fn each_parent(&self, (mover, other): Placement, mut visit: impl FnMut(Placement)) {
        let occupied = mover | other;
        for (to, back) in
            each_bit(other).flat_map(|to| (0..self.steps.len()).map(move |back| (to, back)))
        {
            // A step can always be taken back. A slide must also have been stopped on this cell.
            let (files, ranks) = self.steps[back];
            let is_stopped =
                || self.step(to, (-files, -ranks)).is_none_or(|beyond| occupied >> beyond & 1 == 1);
            let reach = if !self.slides {
                1
            } else if is_stopped() {
                usize::MAX
            } else {
                0
            };
            let next = |&cell: &i32| {
                self.neighbours[cell as usize][back].filter(|from| occupied >> from & 1 == 0)
            };
            for from in std::iter::successors(next(&to), next).take(reach) {
                visit((other ^ 1 << to ^ 1 << from, mover));
            }
        }
    }

    fn holds_goal(&self, own: u64, enemy: u64) -> bool {
        let first = self.goals.partition_point(|&(stones, _)| stones < own);
        let mut ways = self.goals[first..].iter().take_while(|&&(stones, _)| stones == own);
        ways.any(|(_, empty)| empty & enemy == 0)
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

    fn step(&self, cell: i32, (files, ranks): (i32, i32)) -> Option<i32> {
        let (file, rank) = (cell % self.size + files, cell / self.size + ranks);
        ((0..self.size).contains(&file) && (0..self.size).contains(&rank))
            .then_some(rank * self.size + file)
    }
}
