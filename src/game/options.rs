//! The rule options whose value is one of a few names, such as `drops` and `movement`.
//!
//! A database header stores a value as its place in its list. So a new value must go last, and the
//! files that use it need a new format version.

use super::{Colour, Shape};
use crate::names::named_enum;

named_enum! {
    /// Which game is played.
    #[derive(Default)]
    #[non_exhaustive]
    Game for "game" {
        /// John Scarne's Teeko.
        #[default]
        Teeko = "teeko",
        /// Dao: a 4×4 board, no drops, and stones that slide as far as they can.
        Dao = "dao",
        /// Jan Kristian Haugland's Neutreeko: three stones a side, which slide to make a line.
        Neutreeko = "neutreeko",
    }
}

named_enum! {
    /// Who chooses the cell of each drop. The colours dropped always alternate.
    #[derive(Default)]
    #[non_exhaustive]
    Drops for "drops" {
        /// Each side places its own stones.
        #[default]
        Standard = "standard",
        /// Each side places the other's stones.
        Alternate = "alternate",
        /// The first stone of each colour is placed by the opponent.
        OneMoveAlternate = "one-move-alternate",
        /// The first two stones of each colour are placed by the opponent.
        TwoMoveAlternate = "two-move-alternate",
        /// The first three stones of each colour are placed by the opponent.
        ThreeMoveAlternate = "three-move-alternate",
        /// Only the first stone of each colour is placed by its owner.
        OneMoveStandard = "one-move-standard",
        /// Only the first two stones of each colour are placed by their owner.
        TwoMoveStandard = "two-move-standard",
        /// Only the first three stones of each colour are placed by their owner.
        ThreeMoveStandard = "three-move-standard",
    }
}

named_enum! {
    /// How a stone moves once all eight are down.
    #[derive(Default)]
    #[non_exhaustive]
    Movement for "movement" {
        /// One cell in any of eight directions.
        #[default]
        King = "king",
        /// One cell up, down, left or right.
        Orthogonal = "orthogonal",
        /// As a chess knight.
        Knight = "knight",
    }
}

named_enum! {
    /// Whether some wins are worth more than others.
    #[derive(Default)]
    #[non_exhaustive]
    Scoring for "scoring" {
        /// Every win is worth the same.
        #[default]
        None = "none",
        /// Scarne's points, from 1 to 5 by the winning shape, in a match to twenty.
        Tournament = "tournament",
    }
}

impl Drops {
    /// Whether the opponent picks the cell when `stones` are already down.
    pub(crate) fn opponent_chooses(self, stones: usize) -> bool {
        // A round is one drop of each colour. The opponent chooses in these rounds.
        let rounds = match self {
            Drops::Standard => 0..0,
            Drops::Alternate => 0..4,
            Drops::OneMoveAlternate => 0..1,
            Drops::TwoMoveAlternate => 0..2,
            Drops::ThreeMoveAlternate => 0..3,
            Drops::OneMoveStandard => 1..4,
            Drops::TwoMoveStandard => 2..4,
            Drops::ThreeMoveStandard => 3..4,
        };
        rounds.contains(&(stones / 2))
    }

    /// Who chooses each of the eight drops.
    pub fn choosers(self) -> [Colour; 8] {
        std::array::from_fn(|stones| {
            let blacks_stone = stones % 2 == 0;
            if blacks_stone != self.opponent_chooses(stones) { Colour::Black } else { Colour::Red }
        })
    }
}

impl Scoring {
    /// The points that end a match, if games are scored.
    pub const fn match_points(self) -> Option<u32> {
        match self {
            Scoring::None => None,
            Scoring::Tournament => Some(20),
        }
    }

    /// What a win with `shape` is worth, if it is scored.
    pub const fn points(self, shape: Shape) -> Option<u8> {
        match (self, shape) {
            (Scoring::Tournament, Shape::Square(4)) => Some(1),
            (Scoring::Tournament, Shape::Square(3)) => Some(2),
            (Scoring::Tournament, Shape::Square(2)) => Some(3),
            (Scoring::Tournament, Shape::Line) => Some(4),
            (Scoring::Tournament, Shape::Square(5)) => Some(5),
            _ => None,
        }
    }

    /// The points that a win can be worth, the highest first. Without scoring, the only entry is
    /// `None`.
    pub(crate) const fn prizes(self) -> &'static [Option<u8>] {
        match self {
            Scoring::None => &[None],
            Scoring::Tournament => &[Some(5), Some(4), Some(3), Some(2), Some(1)],
        }
    }
}
