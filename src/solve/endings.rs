//! The legal and the finished positions, a lane at a time: where the analysis starts from.

use super::lane::{self, LANE_BITS, Lane, NO_COLUMNS};
use crate::game::{Game, Movement, Rules, STONES_EACH, Stones};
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
    /// The columns that hold no goal.
    playable: Lane,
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

    /// Where the sets share no cell and the mover holds no goal.
    pub(super) fn placed(&self, block: usize, other: Stones) -> Lane {
        let block = &self.blocks[block];
        lane::and_not(block.playable, block.columns.holding_any(other))
    }

    pub(super) fn two_winners(&self, block: usize, other: Stones) -> Lane {
        lane::and(self.enclosed(block, other), self.lost(block, other, None))
    }

    /// Where the mover has won already.
    pub(super) fn enclosed(&self, block: usize, other: Stones) -> Lane {
        self.blocks[block].winning.ended_by(other)
    }

    /// Where the mover has lost already, to a win worth `points`.
    pub(super) fn lost(&self, block: usize, other: Stones, points: Option<u8>) -> Lane {
        let block = &self.blocks[block];
        match self.rules.goal(other) {
            Some(shape) if self.rules.scoring.points(shape) == points => block.playable,
            Some(_) => NO_COLUMNS,
            None => block.losing.ended_by(other),
        }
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
        let goalless = (0..columns.sets.len()).filter(|&c| rules.goal(columns.sets[c]).is_none());
        Block { playable: lane::columns(goalless), columns, losing, winning }
    }
}
