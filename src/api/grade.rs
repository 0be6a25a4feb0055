//! The report on graded programs.

use serde::Serialize;

use super::fields::{AsText, MoveFields};
use crate::game::{Position, Record, Rules};
use crate::grading::{Grade, GradedGame, LapseKind, Lapses, Mistake, Skill, SkillScore};

/// Programs' grades on one suite: the object of `grade --json`.
#[derive(Clone, Debug, Serialize)]
pub struct GradeReport {
    rules: AsText<Rules>,
    seed: u64,
    programs: Vec<ProgramReport>,
}

impl GradeReport {
    /// Gathers the reports of programs that were graded under `rules` with `seed`.
    pub fn new(rules: &Rules, seed: u64, programs: Vec<ProgramReport>) -> GradeReport {
        GradeReport { rules: AsText(*rules), seed, programs }
    }
}

/// One program's [`Grade`]. The counts from `kept` to `blunders` cover the suite and not the
/// games, and they add up to `asked`.
#[derive(Clone, Debug, Serialize)]
pub struct ProgramReport {
    program: String,
    positions: usize,
    asked: usize,
    kept: usize,
    /// Every answer that was not a legal move, including nonsense and floods of output.
    illegal: usize,
    timeouts: usize,
    crashes: usize,
    blunders: usize,
    kept_share: Option<f64>,
    kept_margin: Option<f64>,
    random_share: Option<f64>,
    slowest_seconds: f64,
    given_up: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
    skills: Vec<SkillFields>,
    failures: Vec<FailureFields>,
    mistakes: Vec<MistakeFields>,
    games: Vec<GameFields>,
}

#[derive(Clone, Debug, Serialize)]
struct SkillFields {
    skill: AsText<Skill>,
    positions: usize,
    kept: usize,
    kept_share: f64,
    random_share: f64,
}

#[derive(Clone, Debug, Serialize)]
struct FailureFields {
    kind: &'static str,
    in_suite: usize,
    in_games: usize,
    position: AsText<Position>,
    example: String,
}

#[derive(Clone, Debug, Serialize)]
struct MistakeFields {
    position: AsText<Position>,
    skill: AsText<Skill>,
    played: MoveFields,
    right: MoveFields,
}

#[derive(Clone, Debug, Serialize)]
struct GameFields {
    colour: &'static str,
    opponent: &'static str,
    result: &'static str,
    plies: usize,
    text: AsText<Record>,
}

impl ProgramReport {
    /// Reports `grade` under the name `program`.
    pub fn new(program: &str, grade: &Grade) -> ProgramReport {
        let positions = grade.positions();
        let share = |part: f64| (positions > 0).then(|| part / positions as f64);
        ProgramReport {
            program: program.to_owned(),
            positions,
            asked: grade.asked,
            kept: grade.kept(),
            illegal: grade.bad_answers(),
            timeouts: grade.lapses_in_suite(LapseKind::Timeout),
            crashes: grade.lapses_in_suite(LapseKind::Crash),
            blunders: grade.mistakes.len(),
            kept_share: share(grade.kept() as f64),
            kept_margin: grade.kept_margin(),
            random_share: share(grade.kept_at_random()),
            slowest_seconds: grade.slowest.as_secs_f64(),
            given_up: grade.given_up,
            remark: None,
            skills: grade.skills.iter().map(skill).collect(),
            failures: grade.lapses.iter().map(failure).collect(),
            mistakes: grade.mistakes.iter().map(mistake).collect(),
            games: grade.games.iter().map(game).collect(),
        }
    }

    /// Adds what the program last wrote on standard error.
    #[must_use]
    pub fn with_remark(self, remark: Option<String>) -> ProgramReport {
        ProgramReport { remark, ..self }
    }
}

fn skill(&SkillScore { skill, positions, kept, kept_at_random }: &SkillScore) -> SkillFields {
    SkillFields {
        skill: AsText(skill),
        positions,
        kept,
        kept_share: kept as f64 / positions as f64,
        random_share: kept_at_random / positions as f64,
    }
}

fn failure(&Lapses { in_suite, in_games, ref example, position }: &Lapses) -> FailureFields {
    FailureFields {
        kind: example.kind.name(),
        in_suite,
        in_games,
        position: AsText(position),
        example: example.detail.clone(),
    }
}

fn mistake(Mistake { position, skill, played, right }: &Mistake) -> MistakeFields {
    MistakeFields {
        position: AsText(*position),
        skill: AsText(*skill),
        played: MoveFields::new(position, played),
        right: MoveFields::new(position, right),
    }
}

fn game(GradedGame { colour, opponent, result, record }: &GradedGame) -> GameFields {
    GameFields {
        colour: colour.name(),
        opponent: opponent.name(),
        result: result.name(),
        plies: record.moves().len(),
        text: AsText(record.clone()),
    }
}
