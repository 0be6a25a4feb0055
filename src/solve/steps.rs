//! The steps of each class: the sets of stones that one move can turn it into.

use std::ops::Range;

use super::endings::Columns;
use super::lane::{self, Group, Lane};
use crate::game::{Board, Cell, DIRECTIONS, Motion, Stones, Symmetry};
use crate::index::{Image, Index};

/// For each class, the sets that its representative can become, whatever the other side holds.
pub(super) struct Steps {
    /// The steps of class `c` are `targets[starts[c]..starts[c + 1]]`.
    starts: Vec<usize>,
    targets: Vec<Step>,
    /// A slide depends on the other side's stones. A step's *gate* has a bit for each column
    /// that allows the step. Gates are stored by block and then by step. Only slides have them.
    gates: Vec<Group>,
}

/// One move of a class's representative, and so of each of its images.
pub(super) struct Step {
    /// The class of the set after the move.
    class: u32,
    /// For each image of the set that moves, the lane of that class's group that it moves to.
    rows: [LaneOffset; Symmetry::COUNT],
}

/// A lane of a [`Group`], as its offset in words. The compiler knows an enum's range, so indexing
/// needs neither a bounds check nor a shift. That leaves a sweep's inner loop two instructions a
/// lane.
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

    /// The symmetry that turns the representative of [`Step::class`] into the set after the move.
    pub(super) fn symmetry(&self) -> Symmetry {
        Symmetry::numbered(self.rows[0] as usize / LaneOffset::B as usize)
    }

    /// In the group of [`Step::class`], the lane that one image steps to.
    #[inline(always)]
    pub(super) fn lane<'a>(&self, group: &'a Group, image: usize) -> &'a Lane {
        &group.as_flattened()[self.rows[image] as usize..].as_chunks().0[0]
    }
}

/// Where the other side's stones must be for a slide to be legal.
struct Slide {
    /// The cells that the stone crosses or ends on, which must be empty.
    path: Stones,
    /// The cell beyond, where the other side must have a stone. `None` if the edge or one of the
    /// mover's own stones ends the slide.
    stop: Option<Cell>,
}

impl Steps {
    pub(super) fn new(index: &Index) -> Steps {
        let rules = index.rules();
        let classes = index.move_classes();
        let mut starts = vec![0];
        let mut targets = Vec::new();
        let mut slides = Vec::new();
        for &set in &classes.representatives {
            for from in set {
                let moved = |to| Step::to(classes.find(set.without(from).with(to)));
                match rules.motion() {
                    Motion::Steps(movement) => {
                        targets.extend((movement.steps(rules.board, from) - set).map(moved))
                    }
                    Motion::Slides => each_slide(rules.board, set, from, |to, slide| {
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
