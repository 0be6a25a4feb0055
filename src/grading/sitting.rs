//! One contestant's turn with the grader.

use super::findings::{GameResult, Grade, GradedGame, Lapses, Mistake, Opponent, SkillScore};
use super::suite::Question;
use super::{Contestant, Grader, Lapse, LapseKind, Skill};
use crate::analysis::{Level, Player};
use crate::error::Error;
use crate::game::{Colour, Move, Position, Record};
use crate::platform::Stopwatch;
use crate::progress::Stage;

pub(super) struct Sitting<'a> {
    grader: &'a Grader<'a>,
    contestant: &'a mut dyn Contestant,
    grade: Grade,
    /// Its timeouts since it last did anything else.
    silences: usize,
}

/// Which of the counts in [`Lapses`] a lapse adds to.
type Count = fn(&mut Lapses) -> &mut usize;

impl<'a> Sitting<'a> {
    pub(super) fn new(grader: &'a Grader<'a>, contestant: &'a mut dyn Contestant) -> Sitting<'a> {
        Sitting { grader, contestant, grade: Grade::default(), silences: 0 }
    }

    pub(super) fn sit(mut self, suite: &[Question]) -> Result<Grade, Error> {
        self.answer(suite)?;
        self.play_games()?;
        self.grade.lapses.sort_by_key(|lapses| lapses.example.kind);
        Ok(self.grade)
    }

    fn answer(&mut self, suite: &[Question]) -> Result<(), Error> {
        let mut kept = Vec::new();
        for question in suite {
            if self.grade.given_up {
                break;
            }
            self.grader.watch.report(Stage::Asking.at(self.grade.asked, suite.len()))?;
            self.grade.asked += 1;
            let &Question { position, skill, ref moves } = question;
            let choice = self.ask(&position, |lapses| &mut lapses.in_suite)?;
            let Some(&played) = moves.iter().find(|rated| Some(rated.choice) == choice) else {
                continue;
            };
            match question.is_right(&played) {
                true => kept.push(skill),
                false => {
                    self.grade.mistakes.push(Mistake { position, skill, played, right: moves[0] })
                }
            }
        }
        let score = |skill| {
            let questions = suite.iter().filter(|question| question.skill == skill);
            SkillScore {
                skill,
                positions: questions.clone().count(),
                kept: kept.iter().filter(|&&other| other == skill).count(),
                kept_at_random: questions.map(Question::chance).sum(),
            }
        };
        self.grade.skills =
            Skill::ALL.into_iter().map(score).filter(|score| score.positions > 0).collect();
        self.grade.mistakes.sort_by_key(|mistake| {
            (
                Skill::ALL.iter().position(|&skill| skill == mistake.skill),
                mistake.position.stone_count(),
            )
        });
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
            self.grade.games.push(GradedGame { colour, opponent, result, record });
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
                _ if position.chooser() == colour => {
                    self.ask(&position, |lapses| &mut lapses.in_games)?
                }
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

    /// A legal move, or `None` after a lapse.
    fn ask(&mut self, position: &Position, count: Count) -> Result<Option<Move>, Error> {
        let stopwatch = Stopwatch::start();
        let answer = self.contestant.choose(position);
        let time = stopwatch.elapsed();
        self.grader.watch.check()?;
        let checked = answer.and_then(|choice| match position.check(choice) {
            Ok(()) => Ok(choice),
            Err(problem) => {
                Err(Lapse::new(LapseKind::Illegal, format!("it played {choice}: {problem}")))
            }
        });
        let is_silent = checked.as_ref().is_err_and(|lapse| lapse.kind == LapseKind::Timeout);
        self.silences = if is_silent { self.silences + 1 } else { 0 };
        self.grade.given_up = self.silences == Grader::MAX_SILENCES;
        match checked {
            Ok(choice) => {
                self.grade.slowest = self.grade.slowest.max(time);
                Ok(Some(choice))
            }
            Err(lapse) => {
                *count(self.lapses_like(lapse, position)) += 1;
                self.contestant.start_afresh();
                Ok(None)
            }
        }
    }

    fn lapses_like(&mut self, example: Lapse, &position: &Position) -> &mut Lapses {
        let all = &mut self.grade.lapses;
        let known = all.iter().position(|lapses| lapses.example.kind == example.kind);
        let place = known.unwrap_or_else(|| {
            all.push(Lapses { in_suite: 0, in_games: 0, example, position });
            all.len() - 1
        });
        &mut all[place]
    }
}
