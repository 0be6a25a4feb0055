//! The steps of each class: the sets of stones that one move can turn it into.

use std::ops::Range;

use super::endings::Columns;
use super::lane::{self, Group, Lane};
use crate::game::{Board, Cell, DIRECTIONS, Motion, Stones, Symmetry};
use crate::index::{Image, Index};

/// How many steps ahead a sweep prefetches rows, since a block is larger than a core's cache.
const STEPS_AHEAD: usize = 32;

/// For each class, the sets that its representative can become, whatever the other side holds.
pub(super) struct Steps {
    /// Class `c` has its [direct](Step::is_direct) steps at `bounds[2c]..bounds[2c + 1]` of
    /// `targets`, and its other steps from there up to `bounds[2c + 2]`.
    bounds: Vec<u32>,
    /// Ends with [`STEPS_AHEAD`] fillers, so that the last steps have later steps to prefetch too.
    targets: Vec<Step>,
    /// A slide depends on the other side's stones. A step's *gate* has a bit for each column
    /// that allows the step. Gates are stored by block and then by step. Only slides have them.
    gates: Vec<Group>,
}

/// One move of a class's representative, and so of each of its images. It holds the set after the
/// move.
#[derive(Clone, Copy)]
pub(super) struct Step(Image);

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

/// `LANES[symmetry][image]` is the lane that an image steps to, if the step has that symmetry.
const LANES: [[LaneOffset; Symmetry::COUNT]; Symmetry::COUNT] = {
    use LaneOffset::*;
    let mut lanes = [[A; Symmetry::COUNT]; Symmetry::COUNT];
    let mut entry = 0;
    while entry < Symmetry::COUNT * Symmetry::COUNT {
        let (symmetry, image) = (entry / Symmetry::COUNT, entry % Symmetry::COUNT);
        let lane = Symmetry::numbered(image).after(Symmetry::numbered(symmetry));
        lanes[symmetry][image] = [A, B, C, D, E, F, G, H][lane.number()];
        entry += 1;
    }
    lanes
};

impl Step {
    /// Stands in an unused place, and is only ever prefetched.
    const FILLER: Step = Step(Image::new(0, Symmetry::numbered(0)));

    /// The class of the set after the move.
    #[inline(always)]
    pub(super) fn class(self) -> usize {
        self.0.class()
    }

    /// The symmetry that turns the representative of [`Step::class`] into the set after the move.
    #[inline(always)]
    pub(super) fn symmetry(self) -> Symmetry {
        self.0.symmetry()
    }

    /// Whether the set after the move is a representative too, as it is for about seven steps in
    /// ten. Each image then steps to the lane with its own number.
    fn is_direct(self) -> bool {
        self.symmetry().number() == 0
    }

    /// In the group of [`Step::class`], the lane that one image steps to.
    #[inline(always)]
    pub(super) fn lane(self, group: &Group, image: usize) -> &Lane {
        let offset = LANES[self.symmetry().number()][image];
        &group.as_flattened()[offset as usize..].as_chunks().0[0]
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
        let mut bounds = vec![0];
        let mut targets = Vec::new();
        let mut slides = Vec::new();
        let mut indirect = Vec::new();
        for &set in &classes.representatives {
            for from in set {
                let moved = |to| Step(classes.find(set.without(from).with(to)));
                match rules.motion() {
                    Motion::Steps(movement) => {
                        for step in (movement.steps(rules.board, from) - set).map(moved) {
                            if step.is_direct() { &mut targets } else { &mut indirect }.push(step);
                        }
                    }
                    Motion::Slides => each_slide(rules.board, set, from, |to, slide| {
                        indirect.push(moved(to));
                        slides.push(slide);
                    }),
                }
            }
            bounds.push(targets.len() as u32);
            targets.append(&mut indirect);
            bounds.push(targets.len() as u32);
        }
        targets.extend([Step::FILLER; STEPS_AHEAD]);
        let blocks = if slides.is_empty() { Vec::new() } else { Columns::blocks(index) };
        let gates = (blocks.iter())
            .flat_map(|columns| slides.iter().map(|slide| slide.gate(rules.board, columns)))
            .collect();
        Steps { bounds, targets, gates }
    }

    /// The steps of `classes` into the classes that are `wanted`, without gates. The result numbers
    /// its classes from 0.
    pub(super) fn filtered(&self, classes: Range<usize>, wanted: &[bool]) -> Steps {
        let bounds = &self.bounds[2 * classes.start..=2 * classes.end];
        let steps = &self.targets[bounds[0] as usize..bounds[bounds.len() - 1] as usize];
        let mut targets = vec![Step::FILLER; steps.len() + STEPS_AHEAD];
        let mut kept_before = vec![0; steps.len() + 1];
        let mut kept = 0;
        // Wanted classes are scattered, so a branch on them would often be mispredicted.
        for (&step, kept_before_next) in steps.iter().zip(&mut kept_before[1..]) {
            targets[kept] = step;
            kept += usize::from(wanted[step.class()]);
            *kept_before_next = kept as u32;
        }
        let bounds = bounds.iter().map(|bound| kept_before[(bound - bounds[0]) as usize]).collect();
        Steps { bounds, targets, gates: Vec::new() }
    }

    pub(super) fn classes(&self) -> usize {
        self.bounds.len() / 2
    }

    #[inline(always)]
    pub(super) fn from(&self, class: usize) -> &[Step] {
        &self.targets[self.range(class)]
    }

    /// A class's direct steps, each with a later step to prefetch.
    #[inline(always)]
    pub(super) fn direct(&self, class: usize) -> impl Iterator<Item = (&Step, &Step)> {
        self.part(2 * class)
    }

    /// A class's other steps, each with a later step to prefetch.
    #[inline(always)]
    pub(super) fn indirect(&self, class: usize) -> impl Iterator<Item = (&Step, &Step)> {
        self.part(2 * class + 1)
    }

    #[inline(always)]
    fn part(&self, part: usize) -> impl Iterator<Item = (&Step, &Step)> {
        let (start, end) = (self.bounds[part] as usize, self.bounds[part + 1] as usize);
        self.targets[start..end].iter().zip(&self.targets[start + STEPS_AHEAD..end + STEPS_AHEAD])
    }

    pub(super) fn have_gates(&self) -> bool {
        !self.gates.is_empty()
    }

    /// A gate for each step of [`Steps::from`], if the steps [have gates](Steps::have_gates).
    #[inline(always)]
    pub(super) fn gates(&self, block: usize, class: usize) -> &[Group] {
        &self.gates[block * (self.targets.len() - STEPS_AHEAD)..][self.range(class)]
    }

    #[inline(always)]
    fn range(&self, class: usize) -> Range<usize> {
        self.bounds[2 * class] as usize..self.bounds[2 * class + 2] as usize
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
