//! The legal and the finished positions, a lane at a time: where the analysis starts from.

use super::lane::{self, LANE_BITS, Lane, NO_COLUMNS};
use crate::game::{Game, GoalMatch, Movement, Rules, STONES_EACH, Stones};
use crate::index::Index;

/// The columns of one block, by the cells that their stones stand on.
pub(super) struct Columns<'a> {
    sets: &'a [Stones],
    all: Lane,
    holding: [Lane; 64],
}

impl<'a> Columns<'a> {
    pub(super) fn blocks(index: &'a Index) -> Vec<Columns<'a>> {
        let block = |sets: &'a [Stones]| {
            let mut holding = [NO_COLUMNS; 64];
            for (column, &set) in sets.iter().enumerate() {
                for cell in set {
                    holding[cell.bit()] = lane::or(holding[cell.bit()], lane::columns([column]));
                }
            }
            Columns { sets, all: lane::columns(0..sets.len()), holding }
        };
        index.classes(STONES_EACH).representatives.chunks(LANE_BITS).map(block).collect()
    }

    pub(super) fn holding_any(&self, cells: Stones) -> Lane {
        cells.fold(NO_COLUMNS, |any, cell| lane::or(any, self.holding[cell.bit()]))
    }

    pub(super) fn holding_all(&self, cells: Stones) -> Lane {
        cells.fold(self.all, |all, cell| lane::and(all, self.holding[cell.bit()]))
    }
}

/// Columns whose game ends when the other side's stones cover certain cells.
#[derive(Default)]
struct Covers(Vec<(Stones, Lane)>);

impl Covers {
    fn ended_by(&self, other: Stones) -> Lane {
        let covered = self.0.iter().filter(|&&(cells, _)| other.covers(cells));
        covered.fold(NO_COLUMNS, |any, &(_, columns)| lane::or(any, columns))
    }
}

struct Block<'a> {
    columns: Columns<'a>,
    /// The columns that hold no goal for certain.
    playable: Lane,
    /// The columns that hold a goal while these cells are empty.
    hollow: Vec<(Stones, Lane)>,
    /// The mover is blocked or, in Dao, has enclosed an enemy stone.
    losing: Covers,
    /// In Dao, a stone of the mover is enclosed.
    winning: Covers,
}

/// Answers for a block of the mover's classes and one set of the other side.
pub(super) struct Endings<'a> {
    rules: Rules,
    blocks: Vec<Block<'a>>,
}

impl<'a> Endings<'a> {
    pub(super) fn new(index: &'a Index) -> Endings<'a> {
        let rules = *index.rules();
        let blocks = Columns::blocks(index).into_iter().map(|columns| Block::new(&rules, columns));
        Endings { rules, blocks: blocks.collect() }
    }

    /// Where the sets share no cell and the mover holds no goal that needs no empty cell.
    pub(super) fn placed(&self, block: usize, other: Stones) -> Lane {
        let block = &self.blocks[block];
        lane::and_not(block.playable, block.columns.holding_any(other))
    }

    pub(super) fn two_winners(&self, block: usize, other: Stones) -> Lane {
        lane::and(self.blocks[block].winning.ended_by(other), self.lost(block, other, None))
    }

    /// Whether the mover can have won already, by the other side's move.
    pub(super) fn has_wins(&self) -> bool {
        self.blocks.iter().any(|block| !block.hollow.is_empty() || !block.winning.0.is_empty())
    }

    /// Where the mover has won already.
    pub(super) fn won(&self, block: usize, other: Stones) -> Lane {
        let block = &self.blocks[block];
        let uncovered = block.hollow.iter().filter(|&&(empty, _)| !empty.overlaps(other));
        let held = uncovered.fold(NO_COLUMNS, |any, &(_, columns)| lane::or(any, columns));
        // A move that completes both sides' goals wins.
        let held = lane::and_not(held, block.allowing(self.rules.goal_matches(other).iter()));
        lane::or(held, block.winning.ended_by(other))
    }

    /// Where the mover has lost already, to a win worth `points`, if it has not won.
    pub(super) fn lost(&self, block: usize, other: Stones, points: Option<u8>) -> Lane {
        let (block, forms) = (&self.blocks[block], self.rules.goal_matches(other));
        let worth = forms.iter().filter(|form| self.rules.scoring.points(form.shape) == points);
        lane::or(block.allowing(worth), block.losing.ended_by(other))
    }
}

impl<'a> Block<'a> {
    fn new(rules: &Rules, columns: Columns<'a>) -> Block<'a> {
        let (mut losing, mut winning) = (Covers::default(), Covers::default());
        for (column, &set) in columns.sets.iter().enumerate() {
            let steps = |all, from| all | rules.movement.steps(rules.board, from);
            let exits = set.fold(Stones::NONE, steps) - set;
            if exits.len() <= STONES_EACH {
                losing.0.push((exits, lane::columns([column])));
            }
        }
        for corner in rules.board.corners().filter(|_| rules.game == Game::Dao) {
            let around = Movement::King.steps(rules.board, corner);
            losing.0.push((Stones::of(corner), columns.holding_all(around)));
            winning.0.push((around, columns.holding_all(Stones::of(corner))));
        }
        let (mut playable, mut hollow) = (columns.all, Vec::new());
        for (column, &set) in columns.sets.iter().enumerate() {
            for GoalMatch { empty, .. } in rules.goal_matches(set) {
                match empty.is_empty() {
                    true => playable = lane::and_not(playable, lane::columns([column])),
                    false => hollow.push((empty, lane::columns([column]))),
                }
            }
        }
        Block { playable, hollow, columns, losing, winning }
    }

    /// The columns that leave one of the other side's goals its empty cells.
    fn allowing<'f>(&self, forms: impl Iterator<Item = &'f GoalMatch>) -> Lane {
        let allowed =
            |form: &GoalMatch| lane::and_not(self.playable, self.columns.holding_any(form.empty));
        forms.map(allowed).fold(NO_COLUMNS, lane::or)
    }
}
