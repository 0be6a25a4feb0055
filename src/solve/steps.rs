//! Which sets of stones lie one move from which.

use std::ops::Range;

use super::endings::Columns;
use super::lane::{self, Group, Lane};
use crate::game::{Board, Cell, DIRECTIONS, Game, STONES_EACH, Stones, Symmetry};
use crate::index::{Image, Index};

/// For each class, the sets that its representative can become, whatever the other side holds.
pub(super) struct Steps {
    /// Where each class's steps begin, and then where the last one's end.
    starts: Vec<usize>,
    targets: Vec<Step>,
    /// In Dao a slide depends on the other side. For each block, then each step, the columns that
    /// allow it. Empty in Teeko.
    gates: Vec<Group>,
}

/// One move of a class's representative, and so of each of its images.
pub(super) struct Step {
    class: u32,
    /// For each image of the set that moves, the row of the set that it becomes.
    rows: [LaneOffset; Symmetry::COUNT],
}

/// A row of a [`Group`], as its offset in words. As an enum it needs neither a bounds check nor
/// a shift, which leaves the kernel's inner loop two instructions a lane.
#[derive(Clone, Copy)]
#[repr(u8)]
enum LaneOffset {
    A = 0,
    B = 4,
    C = 8,
    D = 12,
    E = 16,
    F = 20,
    G = 24,
    H = 28,
}

impl Step {
    fn to(target: Image) -> Step {
        const ROWS: [LaneOffset; Symmetry::COUNT] = [
            LaneOffset::A,
            LaneOffset::B,
            LaneOffset::C,
            LaneOffset::D,
            LaneOffset::E,
            LaneOffset::F,
            LaneOffset::G,
            LaneOffset::H,
        ];
        let row = |image| ROWS[Symmetry::numbered(image).after(target.symmetry()).number()];
        Step { class: target.class() as u32, rows: std::array::from_fn(row) }
    }

    #[inline(always)]
    pub(super) fn class(&self) -> usize {
        self.class as usize
    }

    /// Turns the representative of [`Step::class`] into the set that is stepped to.
    pub(super) fn symmetry(&self) -> Symmetry {
        Symmetry::numbered(self.rows[0] as usize / LaneOffset::B as usize)
    }

    /// In the group of [`Step::class`], the lane that one image steps to.
    #[inline(always)]
    pub(super) fn lane<'a>(&self, group: &'a Group, image: usize) -> &'a Lane {
        &group.as_flattened()[self.rows[image] as usize..].as_chunks().0[0]
    }
}

/// What a slide asks of the other side's stones.
struct Slide {
    /// None of them may be here.
    path: Stones,
    /// One must be here, unless the edge or the mover's own stone ends the slide.
    stop: Option<Cell>,
}

impl Steps {
    pub(super) fn new(index: &Index) -> Steps {
        let (rules, classes) = (index.rules(), index.classes(STONES_EACH));
        let (mut starts, mut targets, mut slides) = (vec![0], Vec::new(), Vec::new());
        for &set in &classes.representatives {
            for from in set {
                let moved = |to| Step::to(classes.find(set.without(from).with(to)));
                match rules.game {
                    Game::Teeko => {
                        targets.extend((rules.movement.steps(rules.board, from) - set).map(moved))
                    }
                    Game::Dao => each_slide(rules.board, set, from, |to, slide| {
                        targets.push(moved(to));
                        slides.push(slide);
                    }),
                }
            }
            starts.push(targets.len());
        }
        let blocks = if slides.is_empty() { Vec::new() } else { Columns::blocks(index) };
        let gates = (blocks.iter())
            .flat_map(|columns| slides.iter().map(|slide| slide.gate(rules.board, columns)))
            .collect();
        Steps { starts, targets, gates }
    }

    pub(super) fn classes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub(super) fn from(&self, class: usize) -> &[Step] {
        &self.targets[self.range(class)]
    }

    /// The steps of this class and of every later one.
    #[inline(always)]
    pub(super) fn onwards(&self, class: usize) -> &[Step] {
        &self.targets[self.starts[class]..]
    }

    /// A gate for each step of [`Steps::from`]. `None` if every column allows every step.
    #[inline(always)]
    pub(super) fn gates(&self, block: usize, class: usize) -> Option<&[Group]> {
        self.gates.get(block * self.targets.len()..)?.get(self.range(class))
    }

    #[inline(always)]
    fn range(&self, class: usize) -> Range<usize> {
        self.starts[class]..self.starts[class + 1]
    }
}

/// Visits every cell where a slide from `from` could end.
fn each_slide(board: Board, own: Stones, from: Cell, mut visit: impl FnMut(Cell, Slide)) {
    for direction in DIRECTIONS {
        let mut path = Stones::NONE;
        for to in board.ray(from, direction).take_while(|&cell| !own.has(cell)) {
            path = path.with(to);
            let stop = board.shift(to, direction).filter(|&cell| !own.has(cell));
            visit(to, Slide { path, stop });
        }
    }
}

impl Slide {
    fn gate(&self, board: Board, columns: &Columns) -> Group {
        std::array::from_fn(|image| {
            let image = |cells| Symmetry::numbered(image).apply(board, cells);
            let stopped = columns.holding_all(image(Stones::from_iter(self.stop)));
            lane::and_not(stopped, columns.holding_any(image(self.path)))
        })
    }
}
