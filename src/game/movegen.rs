//! Move generation: the cells on which a stone may be dropped, or to which it may move.

use super::{Board, Cell, DIRECTIONS, Motion, Movement, Rules, Stones};

impl Rules {
    /// Where the next stone may be dropped.
    #[inline]
    pub(crate) fn drop_targets(&self, occupied: Stones) -> Stones {
        let empty = self.board.cells() - occupied;
        match self.board.centre() {
            Some(centre) if self.no_centre && occupied.is_empty() => empty.without(centre),
            _ => empty,
        }
    }

    /// Where the stone on `from` may move.
    #[inline]
    pub(crate) fn move_targets(&self, from: Cell, occupied: Stones) -> Stones {
        match self.motion() {
            Motion::Steps(movement) => movement.steps(self.board, from) - occupied,
            Motion::Slides => self.slide_targets(from, occupied),
        }
    }

    /// A stone slides in any direction until it meets another stone or the edge.
    fn slide_targets(&self, from: Cell, occupied: Stones) -> Stones {
        let free = self.board.cells() - occupied;
        let slide = |(files, ranks): (i8, i8)| {
            // No board has the eighth rank or file, so a step over any edge lands on no free cell.
            let bits = i32::from(8 * files + ranks).cast_unsigned();
            let step = |at: &u64| Some(at.rotate_left(bits) & free.0).filter(|&to| to != 0);
            std::iter::successors(step(&Stones::of(from).0), step).last().unwrap_or(0)
        };
        Stones(DIRECTIONS.into_iter().map(slide).fold(0, |targets, to| targets | to))
    }
}

const KNIGHT_JUMPS: [(i8, i8); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// For each cell of the largest board, the cells at the given offsets.
const fn steps(offsets: &[(i8, i8)]) -> [Stones; 64] {
    let mut steps = [Stones::NONE; 64];
    let mut entry = 0;
    while entry < 64 * offsets.len() {
        let bit = entry % 64;
        if let Some(from) = Cell::new(bit as u8 / 8, bit as u8 % 8)
            && let Some(to) = Board::LARGEST.shift(from, offsets[entry / 64])
        {
            steps[bit] = steps[bit].with(to);
        }
        entry += 1;
    }
    steps
}

impl Movement {
    /// The cells one step from `from` on an empty board.
    #[inline]
    pub(crate) fn steps(self, board: Board, from: Cell) -> Stones {
        static KING: [Stones; 64] = steps(&DIRECTIONS);
        static ORTHOGONAL: [Stones; 64] = steps(DIRECTIONS.split_at(4).0);
        static KNIGHT: [Stones; 64] = steps(&KNIGHT_JUMPS);
        let table = match self {
            Movement::King => &KING,
            Movement::Orthogonal => &ORTHOGONAL,
            Movement::Knight => &KNIGHT,
        };
        table[from.bit()] & board.cells()
    }
}
