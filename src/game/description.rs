//! Each game as data. This is the only file that tells one game from another: the index, the solver
//! and the rest read a game's [`Description`] and never ask for its name.

use super::shape::DIAGONAL_LINES;
use super::{Board, Cell, Game, Goals, Movement, Shape, Stones};

/// What makes a game the game that it is. Where options may change a field, it holds the default.
pub(crate) struct Description {
    /// The game's name in a sentence.
    pub(crate) title: &'static str,
    pub(crate) board: Board,
    pub(crate) stones_each: usize,
    pub(crate) start: Start,
    pub(crate) motion: Motion,
    /// The winning shapes. Each must use all of a side's stones.
    pub(crate) goals: Goals,
    /// The forms of a winning shape that do not win, such as diagonal lines, as bits that number the
    /// drawings in `shape.rs`.
    pub(crate) barred_drawings: u32,
    /// Whether a side loses by standing on all three neighbours of an enemy stone in a corner.
    pub(crate) enclosing_loses: bool,
    /// Whether the statistics count finished games among the positions. This follows the game's
    /// published tables.
    pub(crate) counts_finished_games: bool,
    /// The version of the file format that added this game.
    pub(crate) format_version: u32,
    /// `Some` if the game takes no rule options, with the words that explain its rules. A game with
    /// options is explained in words made from them.
    pub(crate) fixed: Option<FixedWords>,
}

/// How the stones come onto the board. Black always has the first turn.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    /// The board is empty, and the sides drop their stones in turn.
    Drops,
    /// All the stones are on the board from the start.
    Placed { black: Stones, red: Stones },
}

/// How a stone moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    /// One step to an empty cell.
    Steps(Movement),
    /// In any of eight directions, until the stone meets another stone or the edge.
    Slides,
}

/// What users are told about a game that takes no rule options.
pub(crate) struct FixedWords {
    pub(crate) rules: &'static [&'static str],
    /// What a newcomer needs to know besides the pictures of the goals.
    pub(crate) turns: &'static str,
    /// The first moves of a game, to show how a game is written.
    pub(crate) example_game: &'static str,
}

const TEEKO: Description = Description {
    title: "Teeko",
    board: Board::STANDARD,
    stones_each: 4,
    start: Start::Drops,
    motion: Motion::Steps(Movement::King),
    goals: Goals::STANDARD,
    barred_drawings: 0,
    enclosing_loses: false,
    counts_finished_games: true,
    format_version: 1,
    fixed: None,
};

const DAO: Description = Description {
    title: "Dao",
    board: Board::SMALLEST,
    stones_each: 4,
    start: Start::Placed {
        black: cells(&[b"a1", b"b2", b"c3", b"d4"]),
        red: cells(&[b"a4", b"b3", b"c2", b"d1"]),
    },
    motion: Motion::Slides,
    // On 4×4, the corners of a 4×4 square are the corners of the board.
    goals: Goals::of_named(&[Shape::Line, Shape::Square(2), Shape::Square(4)]),
    barred_drawings: DIAGONAL_LINES,
    enclosing_loses: true,
    counts_finished_games: false,
    format_version: 1,
    fixed: Some(FixedWords {
        rules: &[
            "Black starts on a1 b2 c3 d4 and Red on a4 b3 c2 d1 of a 4×4 board. Black moves first.",
            "In turn, each slides one stone in any of eight directions as far as it can go, \
             without jumping.",
            "A side wins with a full row or column (not a diagonal), a 2×2 square or the four \
             corners.",
            "A side also wins when one of its stones sits in a corner with enemy stones on all \
             three neighbours, so a move can lose on the spot.",
        ],
        turns: "A diagonal line does not count. Take turns to slide a stone as far as it goes. \
                You lose if you trap the other side’s stone in a corner.",
        example_game: "a1-a3 d1-a1",
    }),
};

const NEUTREEKO: Description = Description {
    title: "Neutreeko",
    board: Board::STANDARD,
    stones_each: 3,
    start: Start::Placed {
        black: cells(&[b"b1", b"d1", b"c4"]),
        red: cells(&[b"b5", b"d5", b"c2"]),
    },
    motion: Motion::Slides,
    goals: Goals::of_named(&[Shape::LineOfThree]),
    barred_drawings: 0,
    enclosing_loses: false,
    counts_finished_games: true,
    format_version: 3,
    fixed: Some(FixedWords {
        rules: &[
            "Black starts on b1 d1 c4 and Red on b5 d5 c2 of a 5×5 board. Black moves first.",
            "In turn, each slides one stone in any of eight directions as far as it can go, \
             without jumping.",
            "A side wins with its three stones next to each other in a row, a column or a \
             diagonal.",
            "In Haugland's rules, the game is a draw once a position occurs for the third time.",
        ],
        turns: "Take turns to slide a stone, in any direction, as far as it goes.",
        example_game: "b1-c1 c2-c3",
    }),
};

impl Game {
    #[inline(always)]
    pub(crate) const fn description(self) -> &'static Description {
        match self {
            Game::Teeko => &TEEKO,
            Game::Dao => &DAO,
            Game::Neutreeko => &NEUTREEKO,
        }
    }

    /// The game's name as it is written in a sentence, such as `Dao`.
    pub const fn title(self) -> &'static str {
        self.description().title
    }
}

/// The cells with these names. It runs while compiling, so a wrong name stops the build.
const fn cells(mut names: &[&[u8; 2]]) -> Stones {
    let mut set = Stones::NONE;
    while let [[file, rank], rest @ ..] = names {
        set = set.with(Cell::new(*file - b'a', *rank - b'1').expect("a cell of the largest board"));
        names = rest;
    }
    set
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{MOST_STONES_EACH, Position, Rules};
    use crate::notation::Reader;

    #[test]
    fn every_description_fits_together() {
        for &game in Game::ALL {
            let description = game.description();
            assert!(description.stones_each <= MOST_STONES_EACH, "{game}");
            for drawing in
                description.goals.shapes(description.board).into_iter().flat_map(Shape::drawings)
            {
                assert_eq!(drawing.pattern().stones.len(), description.stones_each, "{game}");
            }
            let rules = Rules::builder().game(game).build().unwrap();
            let start = Position::start(&rules);
            assert_eq!(Position::parse(&rules, &start.to_string()), Ok(start));
            if let Some(words) = &description.fixed {
                let example = Reader::default().game_from(&start, words.example_game);
                assert_eq!(example.unwrap().to_string(), words.example_game);
            }
        }
    }
}
