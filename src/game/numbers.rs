//! Boards, moves and symmetry classes as the numbers that a learning program works with.
//!
//! Cells count from 0, by rows from the top left. Data sets keep these numbers, so none may change.

use std::hint::select_unpredictable;

use super::{
    ALL_STONES, Cell, Colour, Game, InputError, Move, Position, Problem, Rules, Stones, Symmetry,
};

/// The lowest bit of each byte.
const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

/// Six for each of the eight stones.
const ID_BITS: u32 = 48;

impl Colour {
    /// 1 for Black and -1 for Red.
    pub const fn sign(self) -> i8 {
        match self {
            Colour::Black => 1,
            Colour::Red => -1,
        }
    }
}

impl Rules {
    /// How many numbers [`Rules::action`] has to give. It depends only on the size of the board.
    pub const fn action_count(&self) -> usize {
        self.board.area() * (self.board.area() + 1)
    }

    /// The number of a move, legal or not. With cells counted from 0 by rows from the top left, a
    /// drop is its cell, and a move is `cells * (from + 1) + to`. `None` if it leaves the board.
    pub fn action(&self, choice: Move) -> Option<usize> {
        let size = usize::from(self.board());
        let number = |cell: Cell| {
            let (file, rank) = (usize::from(cell.file()), usize::from(cell.rank()));
            self.board.cells().has(cell).then(|| (size - 1 - rank) * size + file)
        };
        let origin = choice.from().map_or(Some(0), |from| Some(number(from)? + 1))?;
        Some(origin * self.board.area() + number(choice.to())?)
    }

    /// The move that has this [number](Rules::action).
    pub fn move_of_action(&self, action: usize) -> Option<Move> {
        let cell = |number| self.board.reading_order().nth(number);
        let origin = (action / self.board.area()).checked_sub(1);
        let from = origin.map_or(Some(None), |from| cell(from).map(Some))?;
        Some(Move::new(from, cell(action % self.board.area())?))
    }
}

impl Position {
    /// Checks a board that is given as [`Position::signs`] gives it, with the sign of the side to move.
    pub fn from_signs(rules: &Rules, cells: &[i8], to_move: i8) -> Result<Position, InputError> {
        let unreadable = |reason| Problem::Unreadable(reason).in_position(rules);
        let area = rules.board.area();
        let (black, red) = sides(rules, cells).ok_or_else(|| {
            unreadable(format!("a board is {area} cells, each of them 1, -1 or 0"))
        })?;
        let side = [Colour::Black, Colour::Red].into_iter().find(|side| side.sign() == to_move);
        let side = side.ok_or_else(|| unreadable("the side to move is 1 or -1".to_owned()))?;
        Position::checked(rules, black, red, Some(side)).map_err(|error| error.in_position(rules))
    }

    /// The same board if its counts of stones give it a slot, whatever goals they form.
    #[inline(always)]
    pub(crate) fn placement_of_signs(rules: &Rules, cells: &[i8], to_move: i8) -> Option<Position> {
        let ((black, red), is_black) = (sides(rules, cells)?, to_move == 1);
        // The sides to move are random, so nothing here branches on them.
        let mover = select_unpredictable(is_black, black, red);
        let side = select_unpredictable(is_black, Colour::Black, Colour::Red);
        let placement = Position::unchecked(rules, mover, (black | red) - mover, side);
        let stones = placement.stone_count();
        let is_dropper = (stones < ALL_STONES) & (is_black == stones.is_multiple_of(2));
        let has_the_turn = (stones == ALL_STONES) | (is_dropper & (rules.game == Game::Teeko));
        (has_the_turn & (mover.len() == stones / 2) & (side.sign() == to_move)).then_some(placement)
    }

    /// The cells by rows from the top left: the [sign](Colour::sign) of a stone, or 0.
    pub fn signs(&self) -> impl Iterator<Item = i8> {
        self.rules().board.reading_order().map(|cell| self.stone(cell).map_or(0, Colour::sign))
    }

    /// A number below 2⁴⁸ that two positions of one board share exactly if one is the other turned
    /// or mirrored, or with the colours and the turn exchanged. It is the same in every release,
    /// and well mixed, so its remainders split positions evenly.
    pub fn symmetry_id(&self) -> u64 {
        let least = self.least_image();
        let cells = [least.mover(), least.other()].map(Stones::padded_bits);
        let packed = cells.as_flattened().iter().fold(0, |id, &cell| id << 6 | cell as u64);
        // An odd factor and a shifted XOR can both be undone, so no two classes meet.
        let mix = |id: u64, factor: u64| {
            let spread = id.wrapping_mul(factor) % (1 << ID_BITS);
            spread ^ spread >> (ID_BITS / 2)
        };
        [0x9e37_79b9_7f4b, 0xbf58_476d_1ce5, 0x94d0_49bb_1331].into_iter().fold(packed, mix)
    }

    /// The image whose two sets of stones are the same for a whole symmetry class.
    pub(crate) fn least_image(&self) -> Position {
        let images = Symmetry::all().map(|symmetry| self.transformed(symmetry));
        images.min_by_key(|image| (image.mover(), image.other())).unwrap_or(*self)
    }
}

/// Black's stones and Red's.
#[inline(always)]
fn sides(rules: &Rules, cells: &[i8]) -> Option<(Stones, Stones)> {
    let cells = bytemuck::cast_slice(cells);
    match rules.board() {
        4 => sides_on::<4>(cells),
        5 => sides_on::<5>(cells),
        6 => sides_on::<6>(cells),
        _ => sides_on::<7>(cells),
    }
}

/// A row read as a word has a byte for each file, as [`Stones`] has, so it needs only a shift to
/// its rank.
#[inline(always)]
fn sides_on<const SIZE: usize>(cells: &[u8]) -> Option<(Stones, Stones)> {
    let cells = Some(cells).filter(|cells| cells.len() == SIZE * SIZE)?;
    let (mut stones, mut red, mut stray) = (0, 0, 0);
    for rank in 0..SIZE {
        // The last rows are read from further back, so as not to pass the end.
        let start = (SIZE - 1 - rank) * SIZE;
        let from = start.min(SIZE * SIZE - 8);
        let word = u64::from_le_bytes(*cells[from..].first_chunk()?) >> (8 * (start - from));
        let row = word % (1 << (8 * SIZE));
        let (odd, negative) = (row & LOW_BITS, row >> 7 & LOW_BITS);
        stray |= row ^ (odd | (negative * 0xff));
        stones |= odd << rank;
        red |= negative << rank;
    }
    (stray == 0).then_some((Stones(stones ^ red), Stones(red)))
}
