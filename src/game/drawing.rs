//! A goal as data: four stones, and cells that must be empty.

use std::fmt;

use super::{Board, Cell, STONES_EACH, Stones, Symmetry};

/// The most cells that a drawing may ask to be empty.
pub(super) const MOST_EMPTY: usize = 4;

/// A goal, whichever way it is turned, mirrored or placed.
///
/// [`Display`](fmt::Display) gives its rows between slashes, with `x` for a stone, `o` for a cell
/// that must be empty and `.` for any cell: `xxx/.x.`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Drawing(
    /// Its stones and then its empty cells, six bits each, so that rules stay small and `Copy`.
    pub(super) [u8; Drawing::BYTES],
);

/// A drawing that lies one way, in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Figure {
    pub(crate) stones: Stones,
    pub(crate) empty: Stones,
}

impl Drawing {
    pub(super) const BYTES: usize = 6;

    /// Fills the unused places of a list. No drawing has one cell eight times.
    pub(super) const BLANK: Drawing = Drawing([0; Drawing::BYTES]);

    /// `None` unless the figure has four stones and few enough empty cells, apart and on a board.
    pub(crate) fn new(figure: Figure) -> Option<Drawing> {
        let Figure { stones, empty } = figure;
        let sound =
            stones.len() == STONES_EACH && empty.len() <= MOST_EMPTY && !stones.overlaps(empty);
        (sound && Board::LARGEST.cells().covers(stones | empty)).then_some(())?;
        // As people draw: wide rather than tall, with the stones first.
        let by_rows =
            |cells: Stones| Symmetry::TRANSPOSE.apply(Board::LARGEST, cells).0.reverse_bits();
        let usual = |way: &Figure| (way.size().1, !by_rows(way.stones), !by_rows(way.empty));
        let Figure { stones, empty } = figure.ways().min_by_key(usual)?;
        let cells = [stones.padded_bits(), empty.padded_bits()];
        let packed = cells.as_flattened().iter().fold(0, |packed, &bit| packed << 6 | bit as u64);
        packed.to_be_bytes().last_chunk().copied().map(Drawing)
    }

    /// The drawing in its usual way, with its first row as the first rank.
    #[inline]
    pub(crate) fn figure(self) -> Figure {
        let packed = self.0.into_iter().fold(0, |packed, byte| packed << 8 | u64::from(byte));
        let cells =
            |four: u64| Stones((0..4).fold(0, |set, at| set | 1 << (four >> (6 * at) & 63)));
        Figure { stones: cells(packed >> 24), empty: cells(packed) & Board::LARGEST.cells() }
    }

    pub(super) fn fits(self, board: Board) -> bool {
        let Figure { stones, empty } = self.figure();
        board.cells().covers(stones | empty)
    }

    /// For each way that `stones` form it on `board`, the cells that must then be empty.
    pub(super) fn formed_by(self, board: Board, stones: Stones) -> impl Iterator<Item = Stones> {
        let (figure, pattern) =
            (self.figure(), |set: Stones| set.0 >> (set.0.trailing_zeros() % 64));
        let ways = Symmetry::all().map(move |symmetry| figure.turned(symmetry));
        ways.filter(move |way| pattern(way.stones) == pattern(stones)).filter_map(move |way| {
            let (from, to) = way.stones.zip(stones).next()?;
            let offset = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
            let moved = |cells: Stones| {
                cells.map(|cell| board.shift(cell, offset)).collect::<Option<Stones>>()
            };
            moved(way.stones).filter(|&moved| moved == stones).and(moved(way.empty))
        })
    }

    /// Whether holding `other` always means holding this too.
    pub(super) fn is_implied_by(self, other: Drawing) -> bool {
        let Figure { stones, empty } = other.figure();
        self.formed_by(Board::LARGEST, stones).any(|needed| empty.covers(needed))
    }
}

impl Figure {
    /// Its eight rotations and reflections, each pushed against the first file and rank.
    pub(super) fn ways(self) -> impl Iterator<Item = Figure> {
        Symmetry::all().map(move |symmetry| {
            let Figure { stones, empty } = self.turned(symmetry);
            let least =
                |coordinate: fn(Cell) -> u8| (stones | empty).map(coordinate).min().unwrap_or(0);
            let corner = 8 * least(Cell::file) + least(Cell::rank);
            Figure { stones: Stones(stones.0 >> corner), empty: Stones(empty.0 >> corner) }
        })
    }

    #[inline]
    fn turned(self, symmetry: Symmetry) -> Figure {
        let turn = |cells| symmetry.apply(Board::LARGEST, cells);
        Figure { stones: turn(self.stones), empty: turn(self.empty) }
    }

    /// The files and ranks that it reaches to.
    fn size(self) -> (u8, u8) {
        let reach = |coordinate: fn(Cell) -> u8| (self.stones | self.empty).map(coordinate).max();
        (reach(Cell::file).map_or(0, |last| last + 1), reach(Cell::rank).map_or(0, |last| last + 1))
    }
}

/// Its ranks from the first, between slashes.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |cell: Cell| match (self.stones.has(cell), self.empty.has(cell)) {
            (true, _) => 'x',
            (_, true) => 'o',
            _ => '.',
        };
        let (files, ranks) = self.size();
        let row = |rank| (0..files).filter_map(|file| Cell::new(file, rank)).map(mark).collect();
        f.pad(&(0..ranks).map(row).collect::<Vec<String>>().join("/"))
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.figure().fmt(f)
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Drawing({self})")
    }
}

/// The sum of the squared distances between four stones, which no turn or shift changes. It rules
/// out most goals at the cost of a few multiplications. 0 for fewer stones.
#[inline(always)]
pub(super) fn spread(stones: Stones) -> usize {
    /// By bit: the file, the rank, and the sum of their squares, in a byte, a byte and the rest.
    static MOMENTS: [u32; 64] = {
        let (mut moments, mut bit) = ([0; 64], 0);
        while bit < 64 {
            let (file, rank) = (bit / 8, bit % 8);
            moments[bit as usize] = file | rank << 8 | (file * file + rank * rank) << 16;
            bit += 1;
        }
        moments
    };
    let bits = stones.padded_bits();
    let sums = bits.into_iter().map(|bit| MOMENTS[bit] as usize).sum::<usize>();
    let (files, ranks, squares) = (sums & 0xff, sums >> 8 & 0xff, sums >> 16);
    if bits[STONES_EACH - 1] == Stones::NO_BIT {
        0
    } else {
        STONES_EACH * squares - files * files - ranks * ranks
    }
}
