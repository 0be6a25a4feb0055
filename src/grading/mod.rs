//! Measures how well another player, such as a student's program, plays against the solved game.
//!
//! The player is a [`Contestant`]. A [`Grader`] first asks it for a move in each position of a
//! *suite*, where every position tests one [`Skill`]. A move is right if it *keeps the value*: it
//! leads to the same outcome and points as a best move, however slowly. The contestant then plays
//! whole games against a random and a perfect [`Opponent`].
//!
//! A failure to give a legal move is a [`Lapse`]. The [`Grade`] holds the scores, mistakes, lapses
//! and games.

mod contestant;
mod edges;
mod findings;
mod question;
mod suite;

use std::sync::Arc;

pub use contestant::{Contestant, Lapse, LapseKind};
pub use findings::{GameResult, Grade, GradedGame, Lapses, Mistake, Opponent, SkillScore};
pub use question::Skill;

use self::question::Question;
use crate::analysis::{Level, Player};
use crate::database::Database;
use crate::error::Error;
use crate::game::{Colour, Move, Position, Record};
use crate::platform::Instant;
use crate::progress::{Stage, Watch};

/// Grades contestants. Every [`Contestant`] gets the same positions and the same opponents.
///
/// ```
/// use teeko::grading::{Grader, Lapse, LapseKind};
/// use teeko::{Position, Rules, Solver};
///
/// let database = Solver::new().solve(&Rules::DAO)?;
/// let mut first_move = |position: &Position| {
///     position.moves().next().ok_or_else(|| Lapse::new(LapseKind::Nonsense, "no move"))
/// };
/// let grade = Grader::new(&database, 1).grade(&mut first_move)?;
/// assert!(grade.kept() < grade.positions() / 2);
/// # Ok::<(), teeko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Grader<'a> {
    database: &'a Database,
    seed: u64,
    suite: Suite,
    games_each: usize,
    watch: Watch,
}

#[derive(Clone, Debug)]
enum Suite {
    Generated { size: usize },
    Given(Arc<[Position]>),
}

impl<'a> Grader<'a> {
    /// The default size of the suite.
    pub const POSITIONS: usize = 200;
    /// The default number of games as each colour against each opponent.
    pub const GAMES_EACH: usize = 3;
    /// The largest suite that the command and the Python package take.
    pub const MAX_POSITIONS: usize = 10_000;
    /// The largest [`Grader::GAMES_EACH`] that the command and the Python package take.
    pub const MAX_GAMES_EACH: usize = 1_000;
    /// A game that lasts this long is a draw.
    pub const MAX_PLIES: usize = 100;
    /// After this many timeouts in a row, the grader stops asking a contestant.
    pub const MAX_SILENCES: usize = 5;
    /// It also stops after this many timeouts in all.
    pub const MAX_TIMEOUTS: usize = 10;

    /// The same seed gives the same suite and the same opponents.
    pub fn new(database: &'a Database, seed: u64) -> Self {
        Grader {
            database,
            seed,
            suite: Suite::Generated { size: Grader::POSITIONS },
            games_each: Grader::GAMES_EACH,
            watch: Watch::default(),
        }
    }

    /// Sets the size of the suite. The suite is smaller if the rules have too few suitable
    /// positions.
    pub fn positions(self, positions: usize) -> Self {
        Grader { suite: Suite::Generated { size: positions }, ..self }
    }

    /// Asks these positions, in this order, instead of a generated suite. Grading fails if there
    /// are none, or if one is a finished game or has other rules than the database.
    pub fn suite(self, positions: impl IntoIterator<Item = Position>) -> Self {
        Grader { suite: Suite::Given(positions.into_iter().collect()), ..self }
    }

    /// Sets the number of games as each colour against each opponent.
    pub fn games_each(self, games_each: usize) -> Self {
        Grader { games_each, ..self }
    }

    /// Reports progress to `watch`, and stops if it says to.
    pub fn watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// Grades one contestant. The contestant's failures are part of the grade, and are not errors.
    pub fn grade(&self, contestant: &mut dyn Contestant) -> Result<Grade, Error> {
        let suite = match &self.suite {
            Suite::Generated { size } => {
                suite::generate(self.database, *size, self.seed, &self.watch)?
            }
            Suite::Given(positions) => suite::from_positions(self.database, positions)?,
        };
        let mut run = GradingRun {
            grader: self,
            contestant,
            grade: Grade::default(),
            timeouts: 0,
            timeouts_in_a_row: 0,
        };
        run.ask_suite(&suite)?;
        run.play_games()?;
        run.grade.lapses.sort_by_key(|lapses| lapses.kind);
        self.database.check_unchanged()?;
        Ok(run.grade)
    }
}

struct GradingRun<'a> {
    grader: &'a Grader<'a>,
    contestant: &'a mut dyn Contestant,
    grade: Grade,
    timeouts: usize,
    timeouts_in_a_row: usize,
}

/// The part of a grading in which a move is asked for.
#[derive(Clone, Copy)]
enum Part {
    Suite,
    Games,
}

impl GradingRun<'_> {
    fn ask_suite(&mut self, suite: &[Question]) -> Result<(), Error> {
        let mut kept = Vec::new();
        for question in suite {
            if self.grade.given_up {
                break;
            }
            self.grader.watch.report(Stage::Asking.at(self.grade.asked, suite.len()))?;
            self.grade.asked += 1;
            let &Question { position, skill, ref moves } = question;
            let choice = self.ask(&position, Part::Suite)?;
            let Some(&played) = moves.iter().find(|rated| Some(rated.choice) == choice) else {
                continue;
            };
            if question.is_right(&played) {
                kept.push(skill);
            } else {
                let right = self.grader.database.best_move(&position)?.unwrap_or(moves[0]);
                self.grade.mistakes.push(Mistake { position, skill, played, right });
            }
        }
        let score = |skill| {
            let questions = suite.iter().filter(|question| question.skill == skill);
            let positions = questions.clone().count();
            let kept = kept.iter().filter(|&&other| other == skill).count();
            SkillScore {
                skill,
                positions,
                kept,
                kept_share: kept as f64 / positions as f64,
                random_share: questions.map(Question::chance).sum::<f64>() / positions as f64,
            }
        };
        let mut skills: Vec<_> = suite.iter().map(|question| question.skill).collect();
        skills.sort_by_key(|skill| skill.difficulty());
        skills.dedup();
        self.grade.skills = skills.into_iter().map(score).collect();
        (self.grade.mistakes)
            .sort_by_key(|mistake| (mistake.skill.difficulty(), mistake.position.stone_count()));
        Ok(())
    }

    fn play_games(&mut self) -> Result<(), Error> {
        let pairings: Vec<_> = (Opponent::ALL.iter())
            .flat_map(|&opponent| [(opponent, Colour::Black), (opponent, Colour::Red)])
            .collect();
        let total = pairings.len().saturating_mul(self.grader.games_each);
        let mut seeds = fastrand::Rng::with_seed(!self.grader.seed);
        for (number, &(opponent, colour)) in pairings.iter().cycle().take(total).enumerate() {
            if self.grade.given_up {
                break;
            }
            self.grader.watch.report(Stage::Playing.at(number, total))?;
            let mut record = Record::new(Position::start(self.grader.database.rules()));
            let result = self.play(&mut record, colour, opponent, seeds.fork())?;
            let plies = record.moves().len();
            self.grade.games.push(GradedGame { colour, opponent, result, plies, record });
        }
        Ok(())
    }

    fn play(
        &mut self,
        game: &mut Record,
        colour: Colour,
        opponent: Opponent,
        mut random: fastrand::Rng,
    ) -> Result<GameResult, Error> {
        let mut perfect = Player::new(Level::Perfect, random.u64(..));
        while game.winner().is_none() && game.moves().len() < Grader::MAX_PLIES {
            let position = game.position();
            let next = match opponent {
                _ if position.chooser() == colour => self.ask(&position, Part::Games)?,
                Opponent::Random => random.choice(position.moves().collect::<Vec<_>>()),
                Opponent::Perfect => {
                    perfect.choose(self.grader.database, &position)?.map(|rated| rated.choice)
                }
            };
            let Some(next) = next else { return Ok(GameResult::Forfeited) };
            game.play(next)?;
        }
        Ok(match game.winner() {
            None => GameResult::Drawn,
            Some(winner) if winner == colour => GameResult::Won,
            Some(_) => GameResult::Lost,
        })
    }

    /// Asks the contestant for a move. Returns the move if it is legal, and otherwise records a
    /// lapse.
    fn ask(&mut self, position: &Position, part: Part) -> Result<Option<Move>, Error> {
        let started = Instant::now();
        let answer = self.contestant.choose(position);
        let time = self.contestant.move_time().unwrap_or_else(|| started.elapsed());
        self.grader.watch.check()?;
        let checked = answer.and_then(|choice| match position.play(choice) {
            Ok(_) => Ok(choice),
            Err(problem) => {
                Err(Lapse::new(LapseKind::Illegal, format!("it played {choice}: {problem}")))
            }
        });
        let timed_out = checked.as_ref().is_err_and(|lapse| lapse.kind == LapseKind::Timeout);
        self.timeouts_in_a_row = if timed_out { self.timeouts_in_a_row + 1 } else { 0 };
        self.timeouts += usize::from(timed_out);
        self.grade.given_up =
            self.timeouts_in_a_row == Grader::MAX_SILENCES || self.timeouts == Grader::MAX_TIMEOUTS;
        match checked {
            Ok(choice) => {
                self.grade.slowest = self.grade.slowest.max(time);
                Ok(Some(choice))
            }
            Err(lapse) => {
                self.record_lapse(lapse, position, part);
                self.grade.given_up |= self.contestant.cannot_play();
                self.contestant.start_afresh();
                Ok(None)
            }
        }
    }

    /// Counts a lapse, and keeps it as the example if it is the first of its kind.
    fn record_lapse(&mut self, lapse: Lapse, position: &Position, part: Part) {
        let all = &mut self.grade.lapses;
        let known = all.iter().position(|lapses| lapses.kind == lapse.kind);
        let place = known.unwrap_or(all.len());
        if known.is_none() {
            let Lapse { kind, detail } = lapse;
            all.push(Lapses {
                kind,
                in_suite: 0,
                in_games: 0,
                example: detail,
                position: *position,
            });
        }
        match part {
            Part::Suite => all[place].in_suite += 1,
            Part::Games => all[place].in_games += 1,
        }
    }
}
