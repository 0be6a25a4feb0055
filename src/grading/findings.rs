//! What grading finds.

use std::time::Duration;

use super::{Lapse, LapseKind, Skill};
use crate::analysis::RatedMove;
use crate::game::{Colour, Position, Record};

/// How one contestant did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The suite by skill, the simplest first. One that the rules never call for is left out.
    pub skills: Vec<SkillScore>,
    /// The positions of the suite that it was asked: all of them, unless it was given up on.
    pub asked: usize,
    /// The suite's legal moves that lost the value, the simplest position first.
    pub mistakes: Vec<Mistake>,
    /// Each kind of lapse that it made.
    pub lapses: Vec<Lapses>,
    /// Its games.
    pub games: Vec<GradedGame>,
    /// Its longest time over a legal move.
    pub slowest: Duration,
    /// It fell silent [so often running](super::Grader::MAX_SILENCES) that it was asked no more.
    pub given_up: bool,
}

impl Grade {
    /// The size of the suite.
    pub fn positions(&self) -> usize {
        self.skills.iter().map(|score| score.positions).sum()
    }

    /// The positions of the suite where its move kept the value: the outcome, and the points.
    pub fn kept(&self) -> usize {
        self.skills.iter().map(|score| score.kept).sum()
    }

    /// How many of those random play would keep, on average.
    pub fn kept_at_random(&self) -> f64 {
        self.skills.iter().map(|score| score.kept_at_random).sum()
    }

    /// Its answers in the suite that were no legal move: illegal moves, nonsense and floods.
    pub fn bad_answers(&self) -> usize {
        let kinds = [LapseKind::Illegal, LapseKind::Nonsense, LapseKind::Flood];
        kinds.map(|kind| self.lapses_in_suite(kind)).iter().sum()
    }

    /// Its lapses of one kind in the suite.
    pub fn lapses_in_suite(&self, kind: LapseKind) -> usize {
        let of_kind = self.lapses.iter().find(|lapses| lapses.example.kind == kind);
        of_kind.map_or(0, |lapses| lapses.in_suite)
    }

    /// Its games with one result against one opponent.
    pub fn count_games(&self, opponent: Opponent, result: GameResult) -> usize {
        self.games.iter().filter(|game| (game.opponent, game.result) == (opponent, result)).count()
    }
}

/// The part of the suite that tests one skill.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkillScore {
    /// The skill.
    pub skill: Skill,
    /// Its positions.
    pub positions: usize,
    /// Those where the move kept the value.
    pub kept: usize,
    /// How many random play would keep, on average.
    pub kept_at_random: f64,
}

/// A legal move that lost the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The position before it.
    pub position: Position,
    /// What the position tests.
    pub skill: Skill,
    /// The move.
    pub played: RatedMove,
    /// A best move.
    pub right: RatedMove,
}

/// A contestant's lapses of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lapses {
    /// How many were in the suite.
    pub in_suite: usize,
    /// How many were in games, each of which that lost.
    pub in_games: usize,
    /// The first.
    pub example: Lapse,
    /// The position of the first.
    pub position: Position,
}

/// A game against one of our players.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradedGame {
    /// The contestant's colour.
    pub colour: Colour,
    /// Whom it played.
    pub opponent: Opponent,
    /// How that ended for the contestant.
    pub result: GameResult,
    /// The moves.
    pub record: Record,
}

/// Whom a contestant plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opponent {
    /// Any legal move, each as likely.
    Random,
    /// A [`Player`](crate::analysis::Player) at the perfect level.
    Perfect,
}

impl Opponent {
    /// Each opponent, in the order played.
    pub const ALL: &[Opponent] = &[Opponent::Random, Opponent::Perfect];

    /// `"random"` or `"perfect"`.
    pub const fn name(self) -> &'static str {
        match self {
            Opponent::Random => "random",
            Opponent::Perfect => "perfect",
        }
    }
}

/// How a game ended for the contestant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameResult {
    /// It won.
    Won,
    /// Nobody had won at the [cap on plies](super::Grader::MAX_PLIES).
    Drawn,
    /// It lost on the board.
    Lost,
    /// It lost by a lapse.
    Forfeited,
}

impl GameResult {
    /// Each result, the best first.
    pub const ALL: &[GameResult] =
        &[GameResult::Won, GameResult::Drawn, GameResult::Lost, GameResult::Forfeited];

    /// `"won"`, `"drawn"`, `"lost"` or `"forfeited"`.
    pub const fn name(self) -> &'static str {
        match self {
            GameResult::Won => "won",
            GameResult::Drawn => "drawn",
            GameResult::Lost => "lost",
            GameResult::Forfeited => "forfeited",
        }
    }
}
