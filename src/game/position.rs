//! Moves and legal positions: how to check a set-up, list the legal moves and play one.

use std::fmt;

use super::{
    Board, Cell, Colour, Evaluation, MOST_STONES_EACH, Motion, Movement, Rules, Shape, Side, Start,
    Status, Stones, Symmetry, Value,
};
use crate::error::{Error, ErrorKind};
use crate::names::{serialize_as_text, spelled};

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
    ) -> Result<Position, Error> {
        let (mut black, mut red) = (Stones::NONE, Stones::NONE);
        for (cell, colour) in stones {
            if !rules.board.cells().has(cell) {
                return Err(off_board(cell));
            }
            if (black | red).has(cell) {
                return Err(illegal(format!("{cell} is listed twice"), "give each cell once"));
            }
            let side = if colour == Colour::Black { &mut black } else { &mut red };
            *side = side.with(cell);
        }
        Position::checked(rules, black, red, to_move)
    }

    /// Checks the counts of stones, the `stated` side to move and the goals.
    pub(crate) fn checked(
        rules: &Rules,
        black: Stones,
        red: Stones,
        stated: Option<Colour>,
    ) -> Result<Position, Error> {
        let to_move = side_to_move(rules, black.len(), red.len(), stated)?;
        let (mover, other) = if to_move == Colour::Black { (black, red) } else { (red, black) };
        let position = Position::unchecked(rules, mover, other, to_move);
        let is_legal = |status| matches!(status, Status::Open | Status::Over(_));
        let status = position.status();
        if is_legal(status) {
            return Ok(position);
        }
        let turned = Position::unchecked(rules, other, mover, !to_move);
        Err(if status == Status::MoverHolds && is_legal(turned.status()) {
            illegal(
                format!(
                    "{to_move}, to move, already holds a goal, so the game ended before this turn"
                ),
                format!("give the move to {}", !to_move),
            )
        } else {
            // The page's editor shows only the cause, and needs this advice.
            let cause = "both sides have won, but a game ends with its first winner: move one of the winning stones";
            illegal(cause, "")
        })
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

    /// As [`Position::from_sides`], for a placement that is known to be legal.
    #[inline]
    pub(crate) fn of_legal_sides(rules: &Rules, mover: Stones, other: Stones) -> Position {
        let position = Position::unchecked(rules, mover, other, Colour::Black);
        if position.stone_count.is_multiple_of(2) {
            position
        } else {
            Position { to_move: Colour::Red, ..position }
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

    /// `value`, seen from this position's side to move.
    pub(crate) fn evaluation(&self, value: Value) -> Evaluation {
        Evaluation::new(value, self.to_move, &self.rules)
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
    pub fn play(&self, next: Move) -> Result<Position, Error> {
        if self.result().is_some() {
            return Err(illegal("the game is already over", ""));
        }
        let Position { rules, to_move, .. } = self;
        let to = next.to;
        let occupied = self.occupied();
        if let Some(cell) = (Stones::from_iter(next.from).with(to) - rules.board.cells()).next() {
            return Err(off_board(cell));
        }
        let all = || spelled(rules.all_stones());
        Err(match (next.from, self.is_drop_phase()) {
            (Some(_), true) => {
                illegal(format!("stones move only after all {} are down", all()), "")
            }
            (None, false) => illegal(
                format!("all {} stones are on the board, so {to} cannot be a drop", all()),
                "name the stone that moves too",
            ),
            (Some(from), _) if !self.mover.has(from) => {
                illegal(format!("{to_move}, to move, has no stone on {from}"), "")
            }
            _ if occupied.has(to) => illegal(format!("{to} is occupied"), ""),
            (None, _) if !rules.drop_targets(occupied).has(to) => {
                illegal("the first stone may not go on the centre under these rules", "")
            }
            (Some(from), _) if !rules.move_targets(from, occupied).has(to) => {
                illegal(format!("{from} cannot move to {to}"), how_stones_move(rules.motion()))
            }
            _ => return Ok(self.after(next)),
        })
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

    /// The rotation or reflection whose sets of stones compare lowest. Every position of a symmetry
    /// class gives the same two sets.
    pub(crate) fn least_image(&self) -> Position {
        // One number for both sets compares without a branch, which would often be mispredicted.
        let images = Symmetry::all().map(|symmetry| {
            let image = self.transformed(symmetry);
            u128::from(image.mover.0) << 64 | u128::from(image.other.0)
        });
        let least = images.fold(u128::MAX, u128::min);
        Position { mover: Stones((least >> 64) as u64), other: Stones(least as u64), ..*self }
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

/// The side to move, given how many stones each side has down and what the caller `stated`.
fn side_to_move(
    rules: &Rules,
    black: usize,
    red: usize,
    stated: Option<Colour>,
) -> Result<Colour, Error> {
    let each = rules.stones_each();
    let due = if black == red { Colour::Black } else { Colour::Red };
    if (black, red) == (each, each) {
        stated.ok_or_else(|| {
            let all = spelled(2 * each);
            let cause = format!("with {all} stones down the side to move must be given");
            Error::new(ErrorKind::Syntax, cause, "add black or red after the board").blaming("turn")
        })
    } else if !rules.has_drops() {
        let game = rules.game.title();
        let cause =
            format!("{game} always has {each} stones a side, not {black} black and {red} red");
        Err(illegal(cause, ""))
    } else if black > each || red > each {
        let (count, colour) = if black > each { (black, "black") } else { (red, "red") };
        Err(illegal(
            format!("there are {count} {colour} stones, but each side has only {each}"),
            "",
        ))
    } else if black != red && black != red + 1 {
        let cause = format!("{black} black and {red} red stones cannot arise");
        Err(illegal(cause, "Black drops first, then the sides take turns"))
    } else if stated == Some(!due) {
        Err(illegal(format!("by the count of stones it is {due}'s drop, not {}'s", !due), ""))
    } else {
        Ok(due)
    }
}

pub(crate) fn illegal(cause: impl Into<String>, mend: impl Into<String>) -> Error {
    Error::new(ErrorKind::Illegal, cause, mend)
}

fn off_board(cell: Cell) -> Error {
    illegal(format!("{cell} is off the board"), "")
}

fn how_stones_move(motion: Motion) -> &'static str {
    match motion {
        Motion::Steps(Movement::King) => "a stone steps to a neighbouring cell",
        Motion::Steps(Movement::Orthogonal) => "a stone steps one cell up, down, left or right",
        Motion::Steps(Movement::Knight) => "a stone jumps as a chess knight",
        Motion::Slides => "a stone slides in a straight line as far as it can",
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
        write!(f, "Position(self, {})", self.rules)
    }
}

serialize_as_text!(Move, Position);
