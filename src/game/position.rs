//! Moves and legal positions: how to check a set-up, list the legal moves and play one.

use std::fmt;

use super::{
    Board, Cell, Colour, InputError, MOST_STONES_EACH, Movement, Problem, Rules, Shape, Side,
    Start, Status, Stones, Symmetry, Value,
};

/// A drop, such as `c3`, or the move of a stone, such as `c4-b3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    from: Option<Cell>,
    to: Cell,
}

impl Move {
    /// Fills the unused places of a list.
    pub(crate) const FILLER: Move = Move::new(None, Cell::A1);

    /// A stone moving from one cell to another or, with no `from`, a drop.
    pub const fn new(from: Option<Cell>, to: Cell) -> Move {
        Move { from, to }
    }

    /// The cell that the stone leaves. `None` for a drop.
    pub const fn from(self) -> Option<Cell> {
        self.from
    }

    /// The cell where the stone lands.
    pub const fn to(self) -> Cell {
        self.to
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.from {
            None => self.to.fmt(f),
            Some(from) if f.width().is_some() => f.pad(&format!("{from}-{}", self.to)),
            Some(from) => write!(f, "{from}-{}", self.to),
        }
    }
}

/// A legal position: the stones, the side to move, and the rules that it is played under.
///
/// [`Display`](fmt::Display) gives the canonical notation, `...../.rb.r/..b../.bb../.r.r. r`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    /// The stones of the side to move.
    mover: Stones,
    other: Stones,
    /// Cached, because every look-up needs the count and baseline x86-64 has no instruction to
    /// count bits.
    stone_count: u8,
    to_move: Colour,
}

impl Position {
    /// The position that a game starts from.
    pub fn start(rules: &Rules) -> Position {
        let (black, red) = match rules.description().start {
            Start::Drops => (Stones::NONE, Stones::NONE),
            Start::Placed { black, red } => (black, red),
        };
        Position::unchecked(rules, black, red, Colour::Black)
    }

    #[inline]
    pub(super) fn unchecked(
        rules: &Rules,
        mover: Stones,
        other: Stones,
        to_move: Colour,
    ) -> Position {
        Position { rules: *rules, mover, other, stone_count: (mover | other).len() as u8, to_move }
    }

    /// Checks a set-up. `to_move` may be left out while stones are still to be dropped.
    pub fn new(
        rules: &Rules,
        stones: impl IntoIterator<Item = (Cell, Colour)>,
        to_move: Option<Colour>,
    ) -> Result<Position, InputError> {
        let (mut black, mut red) = (Stones::NONE, Stones::NONE);
        for (cell, colour) in stones {
            if !rules.board.cells().has(cell) {
                return Err(Problem::OffBoard(cell).in_position(rules));
            }
            if (black | red).has(cell) {
                return Err(Problem::ListedTwice(cell).in_position(rules));
            }
            let side = if colour == Colour::Black { &mut black } else { &mut red };
            *side = side.with(cell);
        }
        Position::checked(rules, black, red, to_move).map_err(|problem| problem.in_position(rules))
    }

    /// Checks the counts of stones, the `stated` side to move and the goals.
    pub(crate) fn checked(
        rules: &Rules,
        black: Stones,
        red: Stones,
        stated: Option<Colour>,
    ) -> Result<Position, Problem> {
        let game = rules.game;
        let each = rules.stones_each();
        let to_move = match (black.len(), red.len()) {
            counts if counts == (each, each) => stated.ok_or(Problem::NoSideToMove(game)),
            (black, red) if !rules.has_drops() => Err(Problem::NotAllStones { game, black, red }),
            (count, _) if count > each => Err(Problem::TooManyStones(game, Colour::Black, count)),
            (_, count) if count > each => Err(Problem::TooManyStones(game, Colour::Red, count)),
            (black, red) if black == red => Ok(Colour::Black),
            (black, red) if black == red + 1 => Ok(Colour::Red),
            (black, red) => Err(Problem::UnevenDrops { black, red }),
        }?;
        if stated == Some(!to_move) {
            return Err(Problem::WrongDropper { due: to_move });
        }
        let (mover, other) = if to_move == Colour::Black { (black, red) } else { (red, black) };
        let position = Position::unchecked(rules, mover, other, to_move);
        match position.status() {
            // `MoverHolds` advises giving the move to the other side. Report `TwoWinners` instead
            // if that position would be refused too.
            Status::MoverHolds => {
                match Position::unchecked(rules, other, mover, !to_move).status() {
                    Status::MoverHolds | Status::TwoWinners => Err(Problem::TwoWinners),
                    Status::Open | Status::Over(_) => Err(Problem::MoverHolds(to_move)),
                }
            }
            Status::TwoWinners => Err(Problem::TwoWinners),
            Status::Open | Status::Over(_) => Ok(position),
        }
    }

    /// The legal position in which the side to move has `mover`. When the counts are equal, that
    /// side is Black.
    pub(crate) fn from_sides(rules: &Rules, mover: Stones, other: Stones) -> Option<Position> {
        if mover.len() == other.len() {
            Position::checked(rules, mover, other, Some(Colour::Black)).ok()
        } else {
            Position::checked(rules, other, mover, Some(Colour::Red)).ok()
        }
    }

    /// The rules that this position is played under.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The side whose stone is dropped or moved next.
    pub const fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The side that picks the next move. That is the side to move, except in the [drop
    /// variants](super::Drops) where a player places the opponent's stone.
    pub fn chooser(&self) -> Colour {
        if self.rules.drops.opponent_chooses(self.stone_count()) {
            !self.to_move
        } else {
            self.to_move
        }
    }

    /// The stone on a cell.
    pub fn stone(&self, cell: Cell) -> Option<Colour> {
        match (self.mover.has(cell), self.other.has(cell)) {
            (true, _) => Some(self.to_move),
            (_, true) => Some(!self.to_move),
            _ => None,
        }
    }

    /// How many stones are on the board.
    #[inline]
    pub fn stone_count(&self) -> usize {
        usize::from(self.stone_count)
    }

    /// Whether stones remain to be dropped.
    pub fn is_drop_phase(&self) -> bool {
        self.stone_count() < self.rules.all_stones()
    }

    /// The value of a finished game, always in 0 plies. `None` while there is a move to make.
    pub fn result(&self) -> Option<Value> {
        match self.status() {
            Status::Over(value) => Some(value),
            _ => self.moves().next().is_none().then_some(Value::loss(0, None)),
        }
    }

    /// The shape that has won the game, if one has.
    pub fn winning_shape(&self) -> Option<Shape> {
        self.won_with().map(|(shape, _)| shape)
    }

    /// The winning shape and its stones. A move that completes both sides' goals wins, so the side
    /// that has just moved is tested first.
    fn won_with(&self) -> Option<(Shape, Stones)> {
        let held = |own, enemy| Some((Side::new(&self.rules, own).goal(enemy)?.shape, own));
        held(self.other, self.mover).or_else(|| held(self.mover, self.other))
    }

    /// The cells that have won the game: a shape, or in Dao a corner and the stones around it.
    pub fn winning_cells(&self) -> Vec<Cell> {
        if let Some((_, stones)) = self.won_with() {
            return stones.collect();
        }
        let corner = (self.rules.enclosed_corner(self.mover, self.other))
            .or(self.rules.enclosed_corner(self.other, self.mover));
        let enclosure = |corner| Movement::King.steps(self.rules.board, corner).with(corner);
        corner.map_or(Stones::NONE, enclosure).collect()
    }

    /// The legal moves, sorted by their text. A finished game has none.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let mut origins = [None; MOST_STONES_EACH];
        let mut targets = [Stones::NONE; MOST_STONES_EACH];
        match self.status() {
            Status::Open if self.is_drop_phase() => {
                targets[0] = self.rules.drop_targets(self.occupied())
            }
            Status::Open => {
                for (from, (origin, targets)) in
                    self.mover.zip(origins.iter_mut().zip(&mut targets))
                {
                    *origin = Some(from);
                    *targets = self.rules.move_targets(from, self.occupied());
                }
            }
            _ => {}
        }
        origins
            .into_iter()
            .zip(targets)
            .flat_map(|(from, targets)| targets.map(move |to| Move::new(from, to)))
    }

    /// The position after a move, or why the move is illegal.
    pub fn play(&self, next: Move) -> Result<Position, InputError> {
        self.check(next).map_err(|problem| problem.in_game(&self.rules))?;
        Ok(self.after(next))
    }

    pub(crate) fn check(&self, next: Move) -> Result<(), Problem> {
        if self.result().is_some() {
            return Err(Problem::GameOver);
        }
        let occupied = self.occupied();
        let named = Stones::from_iter(next.from).with(next.to);
        if let Some(cell) = (named - self.rules.board.cells()).next() {
            return Err(Problem::OffBoard(cell));
        }
        match (next.from, self.is_drop_phase()) {
            (Some(_), true) => Err(Problem::MoveDuringDrops(self.rules.game)),
            (None, false) => Err(Problem::DropDuringMoves(self.rules.game, next.to)),
            (Some(from), _) if !self.mover.has(from) => Err(Problem::NoStone(self.to_move, from)),
            _ if occupied.has(next.to) => Err(Problem::Occupied(next.to)),
            (None, _) if !self.rules.drop_targets(occupied).has(next.to) => {
                Err(Problem::CentreBarred)
            }
            (Some(from), _) if !self.rules.move_targets(from, occupied).has(next.to) => {
                Err(Problem::OutOfReach { from, to: next.to, motion: self.rules.motion() })
            }
            _ => Ok(()),
        }
    }

    /// The position after a move that is known to be legal.
    #[inline]
    pub(crate) fn after(&self, next: Move) -> Position {
        let moved = next.from.map_or(self.mover, |from| self.mover.without(from)).with(next.to);
        let stone_count = self.stone_count + u8::from(next.from.is_none());
        Position { mover: self.other, other: moved, stone_count, to_move: !self.to_move, ..*self }
    }

    pub(crate) const fn mover(&self) -> Stones {
        self.mover
    }

    pub(crate) const fn other(&self) -> Stones {
        self.other
    }

    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Position {
        let image = |stones| symmetry.apply(self.rules.board, stones);
        Position { mover: image(self.mover), other: image(self.other), ..*self }
    }

    /// The same position with the colours exchanged. A drop-phase position is returned unchanged,
    /// since its counts of stones fix the colours.
    pub(crate) fn recoloured(&self) -> Position {
        if self.is_drop_phase() { *self } else { Position { to_move: !self.to_move, ..*self } }
    }

    fn occupied(&self) -> Stones {
        self.mover | self.other
    }

    fn status(&self) -> Status {
        let side = |stones| Side::new(&self.rules, stones);
        Status::of(&self.rules, &side(self.mover), &side(self.other))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The text is built in a fixed buffer, because batch mode prints millions of positions a
        // second.
        let size = usize::from(self.rules.board());
        const { assert!(Board::LARGEST.size() <= 7, "the text must fit in 64 bytes") };
        let mut text = [b'.'; 64];
        for row in 1..=size {
            text[row * (size + 1) - 1] = if row < size { b'/' } else { b' ' };
        }
        for (stones, colour) in [(self.mover, self.to_move), (self.other, !self.to_move)] {
            for cell in stones {
                let row = size - 1 - usize::from(cell.rank());
                text[row * (size + 1) + usize::from(cell.file())] = colour.letter() as u8;
            }
        }
        let last = size * (size + 1);
        text[last] = self.to_move.letter() as u8;
        f.pad(str::from_utf8(&text[..=last]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self}, {})", self.rules)
    }
}
