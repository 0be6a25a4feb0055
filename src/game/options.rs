//! The options whose value is one of a few names, such as `drops` and `movement`.

use std::fmt;

use super::{Colour, Shape};

/// Declares an option's enum and the names of its values.
///
/// A database header stores a rule's value as its place in this list. So a new value must go last,
/// and the files that use it need a new format version.
macro_rules! named_option {
    ($(#[$doc:meta])* $option:ident, $option_name:literal, {
        $($(#[$value_doc:meta])* $value:ident = $name:literal,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $option {
            $($(#[$value_doc])* $value,)+
        }

        impl $option {
            pub(super) const OPTION: &str = $option_name;
            pub(super) const NAMES: &[&str] = &[$($name),+];

            /// Every value, the default first.
            pub const ALL: &[$option] = &[$($option::$value),+];

            #[doc = concat!("The value as the `", $option_name, "` option takes it.")]
            pub const fn name(self) -> &'static str {
                match self {
                    $($option::$value => $name,)+
                }
            }
        }

        impl fmt::Display for $option {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

named_option! {
    /// Which game is played.
    Game, "game", {
        /// John Scarne's Teeko.
        #[default]
        Teeko = "teeko",
        /// Dao: a 4×4 board, no drops, and stones that slide as far as they can.
        Dao = "dao",
        /// Jan Kristian Haugland's Neutreeko: three stones a side, which slide to make a line.
        Neutreeko = "neutreeko",
    }
}

named_option! {
    /// Who chooses the cell of each drop. The colours dropped always alternate.
    Drops, "drops", {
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

named_option! {
    /// How a stone moves once all eight are down.
    Movement, "movement", {
        /// One cell in any of eight directions.
        #[default]
        King = "king",
        /// One cell up, down, left or right.
        Orthogonal = "orthogonal",
        /// As a chess knight.
        Knight = "knight",
    }
}

named_option! {
    /// Whether some wins are worth more than others.
    Scoring, "scoring", {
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

named_option! {
    /// How input names the cells. Output always uses the standard notation.
    Notation, "notation", {
        /// `a1` is the bottom left cell.
        #[default]
        Standard = "standard",
        /// The notation of the course CS 540: `A0` is the top left cell. A move may also be `[(row,
        /// column)]`, or `[(to), (from)]`.
        Cs540 = "cs540",
        /// Cells count from 1, by rows from the top left. A move may be `19 18`, a drop `0 13`, and
        /// a position `R 8 13 17 18 7 10 22 24`.
        Numbered = "numbered",
        /// Cells count from 0, by rows from the top left. A move may be `[from, to]`.
        NumberedFrom0 = "numbered-from-0",
    }
}
