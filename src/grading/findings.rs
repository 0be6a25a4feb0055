//! The results of grading a contestant.

use std::time::Duration;

use super::{Lapse, LapseKind, Skill};
use crate::analysis::RatedMove;
use crate::game::{Colour, Position, Record};

/// How one contestant did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The score for each skill, the simplest first. A skill with no positions in the suite is left
    /// out.
    pub skills: Vec<SkillScore>,
    /// How many positions of the suite were asked: all of them, unless the grader [gave
    /// up](Grade::given_up).
    pub asked: usize,
    /// The legal moves in the suite that did not keep the value, the simplest position first.
    pub mistakes: Vec<Mistake>,
    /// One entry for each kind of lapse that the contestant made.
    pub lapses: Vec<Lapses>,
    /// The games played.
    pub games: Vec<GradedGame>,
    /// The longest time that the contestant took to give a legal move.
    pub slowest: Duration,
    /// Whether the grader stopped early, after [too many timeouts in a
    /// row](super::Grader::MAX_SILENCES) or because the contestant [cannot
    /// play](super::Contestant::cannot_play).
    pub given_up: bool,
}

impl Grade {
    /// The size of the suite.
    pub fn positions(&self) -> usize {
        self.skills.iter().map(|score| score.positions).sum()
    }

    /// In how many positions of the suite the contestant's move kept the value: the outcome and the
    /// points.
    pub fn kept(&self) -> usize {
        self.skills.iter().map(|score| score.kept).sum()
    }

    /// The margin of error of the share kept, at 95% confidence. On all positions like the
    /// suite's, the contestant's share lies within this distance of [`Grade::kept`] divided by
    /// [`Grade::positions`]. `None` if the suite is empty.
    ///
    /// It is the distance to the farther end of Wilson's score interval, so it is above zero even
    /// for a perfect score.
    pub fn kept_margin(&self) -> Option<f64> {
        const Z: f64 = 1.96;
        (self.positions() > 0).then(|| {
            let size = self.positions() as f64;
            let share = self.kept() as f64 / size;
            let centre = (share * size + Z * Z / 2.0) / (size + Z * Z);
            let radius = Z * (size * share * (1.0 - share) + Z * Z / 4.0).sqrt() / (size + Z * Z);
            (centre - share).abs() + radius
        })
    }

    /// In how many positions of the suite random play would keep the value, on average.
    pub fn kept_at_random(&self) -> f64 {
        self.skills.iter().map(|score| score.kept_at_random).sum()
    }

    /// How many answers in the suite were illegal moves, nonsense or floods.
    pub fn bad_answers(&self) -> usize {
        let kinds = [LapseKind::Illegal, LapseKind::Nonsense, LapseKind::Flood];
        kinds.map(|kind| self.lapses_in_suite(kind)).iter().sum()
    }

    /// The number of lapses of one kind in the suite.
    pub fn lapses_in_suite(&self, kind: LapseKind) -> usize {
        let of_kind = self.lapses.iter().find(|lapses| lapses.example.kind == kind);
        of_kind.map_or(0, |lapses| lapses.in_suite)
    }

    /// The number of games with one result against one opponent.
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
    /// The number of positions that test the skill.
    pub positions: usize,
    /// In how many of the positions the contestant's move kept the value.
    pub kept: usize,
    /// In how many of the positions random play would keep the value, on average.
    pub kept_at_random: f64,
}

/// A legal move that did not keep the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The position before the move.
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
    /// How many were in games. Each one forfeited its game.
    pub in_games: usize,
    /// The first lapse of this kind.
    pub example: Lapse,
    /// The position in which the first lapse was made.
    pub position: Position,
}

/// A game between the contestant and one of the grader's opponents.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradedGame {
    /// The contestant's colour.
    pub colour: Colour,
    /// The opponent.
    pub opponent: Opponent,
    /// How the game ended for the contestant.
    pub result: GameResult,
    /// The moves.
    pub record: Record,
}

/// Whom a contestant plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opponent {
    /// Picks uniformly among the legal moves.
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
    /// The contestant won.
    Won,
    /// Nobody had won at the [cap on plies](super::Grader::MAX_PLIES).
    Drawn,
    /// The contestant lost on the board.
    Lost,
    /// The contestant lost by a lapse.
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
