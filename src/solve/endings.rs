//! Finds the legal positions and the finished games, a lane at a time. The analysis starts from
//! these.

use super::lane::{self, LANE_BITS, Lane, NO_COLUMNS};
use crate::game::{GoalMatch, Movement, Rules, Side, Stones};
use crate::index::Index;

/// The columns of one block, by the cells that their stones stand on.
pub(super) struct Columns<'a> {
    sets: &'a [Stones],
    /// The columns that exist, since the last block has fewer than 256.
    all: Lane,
    /// For each cell's bit, the columns with a stone on that cell.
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
        index.move_classes().representatives.chunks(LANE_BITS).map(block).collect()
    }

    pub(super) fn holding_any(&self, cells: Stones) -> Lane {
        cells.fold(NO_COLUMNS, |any, cell| lane::or(any, self.holding[cell.bit()]))
    }

    pub(super) fn holding_all(&self, cells: Stones) -> Lane {
        cells.fold(self.all, |all, cell| lane::and(all, self.holding[cell.bit()]))
    }
}

/// Pairs of cells and columns: the game is over in those columns if the other side has a stone on
/// every one of those cells.
#[derive(Default)]
struct EndConditions(Vec<(Stones, Lane)>);

impl EndConditions {
    fn ended_by(&self, other: Stones) -> Lane {
        let covered = self.0.iter().filter(|&&(cells, _)| other.covers(cells));
        covered.fold(NO_COLUMNS, |any, &(_, columns)| lane::or(any, columns))
    }
}

struct Block<'a> {
    columns: Columns<'a>,
    /// The columns that hold no solid goal, which is a goal that needs no empty cell.
    playable: Lane,
    /// Pairs of cells and columns: the columns hold a goal if the cells are empty.
    hollow: Vec<(Stones, Lane)>,
    /// The mover is blocked, or has enclosed an enemy stone in a game where that loses.
    losing: EndConditions,
    /// A stone of the mover is enclosed, in a game where that wins.
    winning: EndConditions,
}

/// Each method takes a block and one set of the other side, and returns a lane of the mover's
/// classes.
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

    /// The columns that share no cell with `other` and hold no solid goal.
    pub(super) fn placed(&self, block: usize, other: &Side) -> Lane {
        let block = &self.blocks[block];
        lane::and_not(block.playable, block.columns.holding_any(other.stones))
    }

    /// The columns where both sides have won, which is illegal. That needs an enclosed stone.
    pub(super) fn two_winners(&self, block: usize, other: &Side) -> Lane {
        lane::and(self.blocks[block].winning.ended_by(other.stones), self.lost(block, other, None))
    }

    /// Whether any position is won in 0, because the other side's last move gave the mover the
    /// game.
    pub(super) fn has_wins(&self) -> bool {
        self.blocks.iter().any(|block| !block.hollow.is_empty() || !block.winning.0.is_empty())
    }

    /// The columns where the mover has won already.
    pub(super) fn won(&self, block: usize, other: &Side) -> Lane {
        let block = &self.blocks[block];
        let uncovered = block.hollow.iter().filter(|&&(empty, _)| !empty.overlaps(other.stones));
        let held = uncovered.fold(NO_COLUMNS, |any, &(_, columns)| lane::or(any, columns));
        // A move that completes both sides' goals wins for the side that made it.
        let held = lane::and_not(held, block.leaving_empty(other.matches.iter()));
        lane::or(held, block.winning.ended_by(other.stones))
    }

    /// The columns where the other side has just won `points`. Some may also be in
    /// [`Endings::won`], which must be decided first.
    pub(super) fn lost(&self, block: usize, other: &Side, points: Option<u8>) -> Lane {
        let block = &self.blocks[block];
        let worth =
            other.matches.iter().filter(|goal| self.rules.scoring.points(goal.shape) == points);
        lane::or(block.leaving_empty(worth), block.losing.ended_by(other.stones))
    }
}

impl<'a> Block<'a> {
    fn new(rules: &Rules, columns: Columns<'a>) -> Block<'a> {
        let mut losing = EndConditions::default();
        let mut winning = EndConditions::default();
        for (column, &set) in columns.sets.iter().enumerate() {
            let steps = |all, from| all | rules.movement.steps(rules.board, from);
            let exits = set.fold(Stones::NONE, steps) - set;
            // The other side can block the mover only if it has a stone for every exit.
            if exits.len() <= rules.stones_each() {
                losing.0.push((exits, lane::columns([column])));
            }
        }
        for corner in rules.board.corners().filter(|_| rules.description().enclosing_loses) {
            let around = Movement::King.steps(rules.board, corner);
            losing.0.push((Stones::of(corner), columns.holding_all(around)));
            winning.0.push((around, columns.holding_all(Stones::of(corner))));
        }
        let mut playable = columns.all;
        let mut hollow = Vec::new();
        for (column, &set) in columns.sets.iter().enumerate() {
            for GoalMatch { empty, .. } in rules.goal_matches(set) {
                if empty.is_empty() {
                    playable = lane::and_not(playable, lane::columns([column]));
                } else {
                    hollow.push((empty, lane::columns([column])));
                }
            }
        }
        Block { playable, hollow, columns, losing, winning }
    }

    /// The playable columns where at least one of the other side's `goals` holds, because the
    /// mover has no stone on the cells that it needs empty.
    fn leaving_empty<'f>(&self, goals: impl Iterator<Item = &'f GoalMatch>) -> Lane {
        let allowed =
            |goal: &GoalMatch| lane::and_not(self.playable, self.columns.holding_any(goal.empty));
        goals.map(allowed).fold(NO_COLUMNS, lane::or)
    }
}
