//! The results of grading a contestant.

use std::time::Duration;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{LapseKind, Skill};
use crate::analysis::RatedMove;
use crate::game::{Colour, Position, Record};
use crate::names::named_enum;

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
    /// Whether the grader stopped early, after [too many timeouts](super::Grader::MAX_TIMEOUTS)
    /// or because the contestant [cannot play](super::Contestant::cannot_play).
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
    /// suite's, the contestant's share lies within this distance of [`Grade::kept_share`].
    /// `None` if the suite is empty.
    ///
    /// It is the distance to the farther end of Wilson's score interval, so it is above zero even
    /// for a perfect score.
    pub fn kept_margin(&self) -> Option<f64> {
        const Z: f64 = 1.96;
        self.kept_share().map(|share| {
            let size = self.positions() as f64;
            let centre = (share * size + Z * Z / 2.0) / (size + Z * Z);
            let radius = Z * (size * share * (1.0 - share) + Z * Z / 4.0).sqrt() / (size + Z * Z);
            (centre - share).abs() + radius
        })
    }

    /// [`Grade::kept`] divided by [`Grade::positions`]. `None` if the suite is empty.
    pub fn kept_share(&self) -> Option<f64> {
        (self.positions() > 0).then(|| self.kept() as f64 / self.positions() as f64)
    }

    /// The share of the suite that random play keeps, on average. `None` if the suite is empty.
    pub fn random_share(&self) -> Option<f64> {
        let kept = self.skills.iter().map(|score| score.random_share * score.positions as f64);
        (self.positions() > 0).then(|| kept.sum::<f64>() / self.positions() as f64)
    }

    /// How many answers in the suite were illegal moves, nonsense or floods.
    pub fn bad_answers(&self) -> usize {
        let kinds = [LapseKind::Illegal, LapseKind::Nonsense, LapseKind::Flood];
        kinds.map(|kind| self.lapses_in_suite(kind)).iter().sum()
    }

    /// The number of lapses of one kind in the suite.
    pub fn lapses_in_suite(&self, kind: LapseKind) -> usize {
        let of_kind = self.lapses.iter().find(|lapses| lapses.kind == kind);
        of_kind.map_or(0, |lapses| lapses.in_suite)
    }

    /// The number of games with one result against one opponent.
    pub fn count_games(&self, opponent: Opponent, result: GameResult) -> usize {
        self.games.iter().filter(|game| (game.opponent, game.result) == (opponent, result)).count()
    }
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Grade", 16)?;
        fields.serialize_field("positions", &self.positions())?;
        fields.serialize_field("asked", &self.asked)?;
        fields.serialize_field("kept", &self.kept())?;
        fields.serialize_field("illegal", &self.bad_answers())?;
        fields.serialize_field("timeouts", &self.lapses_in_suite(LapseKind::Timeout))?;
        fields.serialize_field("crashes", &self.lapses_in_suite(LapseKind::Crash))?;
        fields.serialize_field("blunders", &self.mistakes.len())?;
        fields.serialize_field("kept_share", &self.kept_share())?;
        fields.serialize_field("kept_margin", &self.kept_margin())?;
        fields.serialize_field("random_share", &self.random_share())?;
        fields.serialize_field("slowest_seconds", &self.slowest.as_secs_f64())?;
        fields.serialize_field("given_up", &self.given_up)?;
        fields.serialize_field("skills", &self.skills)?;
        fields.serialize_field("failures", &self.lapses)?;
        fields.serialize_field("mistakes", &self.mistakes)?;
        fields.serialize_field("games", &self.games)?;
        fields.end()
    }
}

/// The part of the suite that tests one skill.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SkillScore {
    /// The skill.
    pub skill: Skill,
    /// The number of positions that test the skill.
    pub positions: usize,
    /// In how many of the positions the contestant's move kept the value.
    pub kept: usize,
    /// `kept` divided by `positions`.
    pub kept_share: f64,
    /// The share that random play keeps, on average.
    pub random_share: f64,
}

/// A legal move that did not keep the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Lapses {
    /// The kind.
    pub kind: LapseKind,
    /// How many were in the suite.
    pub in_suite: usize,
    /// How many were in games. Each one forfeited its game.
    pub in_games: usize,
    /// What happened in the first lapse of this kind.
    pub example: String,
    /// The position in which the first lapse was made.
    pub position: Position,
}

/// A game between the contestant and one of the grader's opponents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GradedGame {
    /// The contestant's colour.
    pub colour: Colour,
    /// The opponent.
    pub opponent: Opponent,
    /// How the game ended for the contestant.
    pub result: GameResult,
    /// The length of the game.
    pub plies: usize,
    /// The moves.
    #[serde(rename = "text")]
    pub record: Record,
}

named_enum! {
    /// Whom a contestant plays.
    #[non_exhaustive]
    Opponent {
        /// Picks uniformly among the legal moves.
        Random = "random",
        /// A [`Player`](crate::analysis::Player) at the perfect level.
        Perfect = "perfect",
    }
}

named_enum! {
    /// How a game ended for the contestant.
    #[non_exhaustive]
    GameResult {
        /// The contestant won.
        Won = "won",
        /// Nobody had won at the [cap on plies](super::Grader::MAX_PLIES).
        Drawn = "drawn",
        /// The contestant lost on the board.
        Lost = "lost",
        /// The contestant lost by a lapse.
        Forfeited = "forfeited",
    }
}
