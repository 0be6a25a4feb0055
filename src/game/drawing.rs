//! A goal as data: the cells of a side's stones, and any cells that must be empty.
//!
//! A [`Pattern`] has one orientation and one place. A [`Drawing`] stands for all the rotations,
//! reflections and shifts of a pattern, and stores one of them as the canonical pattern.

use std::fmt;

use super::{Board, Cell, MOST_STONES_EACH, Stones, Symmetry};
use crate::names::serialize_as_text;

/// The most cells that a drawing may ask to be empty.
const MOST_EMPTY: usize = 4;

/// A goal, whichever way it is turned, mirrored or placed.
///
/// [`Display`](fmt::Display) gives its rows between slashes, with `x` for a stone, `o` for a cell
/// that must be empty and `.` for any cell: `xxx/.x.`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Drawing(
    /// The canonical pattern: four stones and then four empty cells, at six bits each. Packing
    /// keeps `Rules` small and `Copy`.
    pub(super) [u8; Drawing::BYTES],
);

/// A goal in one orientation and one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern {
    pub(crate) stones: Stones,
    pub(crate) empty: Stones,
}

impl Drawing {
    pub(super) const BYTES: usize = 6;

    /// Fills the unused places of a list. No real drawing packs to all zeros.
    pub(super) const BLANK: Drawing = Drawing([0; Drawing::BYTES]);

    /// `None` unless the pattern has four stones and at most [`MOST_EMPTY`] other cells that must
    /// be empty, all within the largest board.
    pub(crate) fn new(pattern: Pattern) -> Option<Drawing> {
        let Pattern { stones, empty } = pattern;
        if stones.len() != MOST_STONES_EACH
            || empty.len() > MOST_EMPTY
            || stones.overlaps(empty)
            || !Board::LARGEST.cells().covers(stones | empty)
        {
            return None;
        }
        Drawing::packed(pattern)
    }

    fn packed(pattern: Pattern) -> Option<Drawing> {
        // The canonical orientation is the one that people draw: the fewest rows, and then the
        // stones as early as possible in reading order.
        let by_rows =
            |cells: Stones| Symmetry::TRANSPOSE.apply(Board::LARGEST, cells).0.reverse_bits();
        let order = |way: &Pattern| (way.size().1, !by_rows(way.stones), !by_rows(way.empty));
        let Pattern { stones, empty } = pattern.orientations().min_by_key(order)?;
        let cells = [stones.padded_bits(), empty.padded_bits()];
        let packed = cells.as_flattened().iter().fold(0, |packed, &bit| packed << 6 | bit as u64);
        packed.to_be_bytes().last_chunk().copied().map(Drawing)
    }

    /// Reads a built-in drawing, which may have fewer than four stones.
    pub(super) fn built_in(text: &str) -> Option<Drawing> {
        Pattern::from_coordinates(&marked(text, 'x'), &marked(text, 'o')).and_then(Drawing::packed)
    }

    /// Reads rows between slashes, such as `xxx/.x.`. A row may leave out its final dots. An error
    /// is the rest of a sentence that begins "the drawing".
    pub(super) fn parse(text: &str) -> Result<Drawing, String> {
        if let Some(mark) = text.chars().find(|&mark| !"xXoO./".contains(mark)) {
            return Err(format!("has the unknown letter {mark:?}"));
        }
        let stones = marked(text, 'x');
        let empty = marked(text, 'o');
        if stones.len() != MOST_STONES_EACH {
            return Err(format!("needs exactly four stones, not {}", stones.len()));
        }
        if empty.len() > MOST_EMPTY {
            return Err(format!("may have at most four empty cells, not {}", empty.len()));
        }
        Pattern::from_coordinates(&stones, &empty).and_then(Drawing::new).ok_or_else(|| {
            format!("does not fit on any board, the largest being {}", Board::LARGEST)
        })
    }

    /// The canonical pattern. The first row of the drawing's text is the first rank.
    #[inline]
    pub(crate) fn pattern(self) -> Pattern {
        let packed = self.0.into_iter().fold(0, |packed, byte| packed << 8 | u64::from(byte));
        let cells =
            |four: u64| Stones((0..4).fold(0, |set, at| set | 1 << (four >> (6 * at) & 63)));
        // An unused place holds `Stones::NO_BIT`, which is off the board.
        let board = Board::LARGEST.cells();
        Pattern { stones: cells(packed >> 24) & board, empty: cells(packed) & board }
    }

    pub(super) fn fits(self, board: Board) -> bool {
        let Pattern { stones, empty } = self.pattern();
        board.cells().covers(stones | empty)
    }

    /// For each orientation in which `stones` match this drawing on `board`, the cells that must be
    /// empty.
    pub(super) fn formed_by(self, board: Board, stones: Stones) -> impl Iterator<Item = Stones> {
        let pattern = self.pattern();
        // Two sets can be shifts of each other only if they agree without their trailing zero bits.
        let aligned = |set: Stones| set.0 >> (set.0.trailing_zeros() % 64);
        let orientations = Symmetry::all().map(move |symmetry| pattern.transformed(symmetry));
        orientations.filter(move |way| aligned(way.stones) == aligned(stones)).filter_map(
            move |way| {
                let (from, to) = way.stones.zip(stones).next()?;
                let offset =
                    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
                let placed = way.shifted(board, offset)?;
                (placed.stones == stones).then_some(placed.empty)
            },
        )
    }

    /// Whether every position that matches `other` also matches this drawing.
    pub(super) fn is_implied_by(self, other: Drawing) -> bool {
        let Pattern { stones, empty } = other.pattern();
        self.formed_by(Board::LARGEST, stones).any(|needed| empty.covers(needed))
    }
}

/// The column and row of each `mark` in a drawing's text, in either letter case.
fn marked(text: &str, mark: char) -> Vec<(usize, usize)> {
    let mut places = Vec::new();
    for (row, marks) in text.split('/').enumerate() {
        let columns = marks.match_indices([mark, mark.to_ascii_uppercase()]);
        places.extend(columns.map(|(column, _)| (column, row)));
    }
    places
}

impl Pattern {
    /// The pattern with these (column, row) pairs, moved against the first file and rank. `None` if
    /// it is too large for any board.
    fn from_coordinates(stones: &[(usize, usize)], empty: &[(usize, usize)]) -> Option<Pattern> {
        let left = stones.iter().chain(empty).map(|&(column, _)| column).min()?;
        let top = stones.iter().chain(empty).map(|&(_, row)| row).min()?;
        let cell = |&(column, row): &(usize, usize)| {
            Cell::new((column - left).try_into().ok()?, (row - top).try_into().ok()?)
        };
        Some(Pattern {
            stones: stones.iter().map(cell).collect::<Option<_>>()?,
            empty: empty.iter().map(cell).collect::<Option<_>>()?,
        })
    }

    /// The pattern moved by a (file, rank) offset. `None` if any cell leaves the board.
    #[inline]
    pub(super) fn shifted(self, board: Board, offset: (i8, i8)) -> Option<Pattern> {
        let shift =
            |cells: Stones| cells.map(|cell| board.shift(cell, offset)).collect::<Option<_>>();
        Some(Pattern { stones: shift(self.stones)?, empty: shift(self.empty)? })
    }

    /// The eight rotations and reflections, each moved against the first file and rank.
    pub(super) fn orientations(self) -> impl Iterator<Item = Pattern> {
        Symmetry::all().map(move |symmetry| {
            let Pattern { stones, empty } = self.transformed(symmetry);
            let least =
                |coordinate: fn(Cell) -> u8| (stones | empty).map(coordinate).min().unwrap_or(0);
            let corner = 8 * least(Cell::file) + least(Cell::rank);
            Pattern { stones: Stones(stones.0 >> corner), empty: Stones(empty.0 >> corner) }
        })
    }

    #[inline]
    fn transformed(self, symmetry: Symmetry) -> Pattern {
        let turn = |cells| symmetry.apply(Board::LARGEST, cells);
        Pattern { stones: turn(self.stones), empty: turn(self.empty) }
    }

    /// The width and the height, measured from `a1`.
    fn size(self) -> (u8, u8) {
        let reach = |coordinate: fn(Cell) -> u8| (self.stones | self.empty).map(coordinate).max();
        (reach(Cell::file).map_or(0, |last| last + 1), reach(Cell::rank).map_or(0, |last| last + 1))
    }
}

/// The text form of a [`Drawing`], with the first rank first.
impl fmt::Display for Pattern {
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
        self.pattern().fmt(f)
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Drawing({self})")
    }
}

/// Above the sum of the squared distances between any stones. The four corners have the largest.
const SUMS: usize = 400;
const _: () = assert!(8 * (Board::LARGEST.size() as usize - 1).pow(2) < SUMS);

/// A power of two above every [`fingerprint`].
pub(super) const FINGERPRINTS: usize = ((MOST_STONES_EACH + 1) * SUMS).next_power_of_two();

/// The count of some stones and the sum of the squared distances between each pair, as one number.
///
/// Rotating, mirroring or shifting the stones changes neither. So stones can match only a goal with
/// the same fingerprint, and a few multiplications rule out most goals.
#[inline(always)]
pub(super) fn fingerprint(stones: Stones) -> usize {
    /// For each cell's bit, from the lowest bits: the file, the rank, a count of 1, and file² +
    /// rank². Adding the entries of the stones gives all four sums at once.
    static MOMENTS: [u32; 64] = {
        let mut moments = [0; 64];
        let mut bit = 0;
        while bit < Stones::NO_BIT as u32 {
            let (file, rank) = (bit / 8, bit % 8);
            moments[bit as usize] = file | rank << 8 | 1 << 16 | (file * file + rank * rank) << 20;
            bit += 1;
        }
        moments
    };
    let sums = stones.padded_bits().into_iter().map(|bit| MOMENTS[bit] as usize).sum::<usize>();
    let (files, ranks, count, squares) =
        (sums & 0xff, sums >> 8 & 0xff, sums >> 16 & 0xf, sums >> 20);
    count * (SUMS + squares) - files * files - ranks * ranks
}

serialize_as_text!(Drawing);
