//! The grader, with Rust functions as the players.

use std::collections::HashSet;

use teeko::{Colour, Error, GameResult, Grade, Grader, Lapse, LapseKind, Level, Move, Opponent};
use teeko::{Player, Position, Skill};

use crate::solved;

fn at_level(flags: &str, level: Level) -> (Grade, Vec<Position>) {
    let (database, mut player, mut asked) = (solved(flags), Player::new(level, 1), Vec::new());
    let mut choose = |position: &Position| {
        asked.push(*position);
        Ok(player.choose(&database, position).unwrap().unwrap().choice)
    };
    let grade = Grader::new(&database, 1).grade(&mut choose).unwrap();
    asked.truncate(grade.asked);
    (grade, asked)
}

#[test]
fn perfect_play_keeps_everything_under_varied_rules() {
    for flags in [
        "",
        "--game dao",
        "--game neutreeko",
        "--drops alternate",
        "--scoring tournament",
        "--board 4 --goals line,hollow-diamond --movement knight",
    ] {
        let (database, (grade, suite)) = (solved(flags), at_level(flags, Level::Perfect));
        assert_eq!((grade.positions(), grade.asked, grade.kept()), (200, 200, 200), "{flags}");
        assert_eq!(
            (grade.games.len(), &grade.mistakes[..], &grade.lapses[..]),
            (12, &[][..], &[][..])
        );
        assert_eq!(suite.iter().collect::<HashSet<_>>().len(), 200);
        for position in &suite {
            let moves = database.moves(position).unwrap();
            let [best, worst] = [moves[0].value, moves[moves.len() - 1].value];
            assert_ne!((best.outcome(), best.points()), (worst.outcome(), worst.points()));
        }
        let start = database.value(&Position::start(database.rules())).unwrap();
        for game in grade.games.iter().filter(|game| game.opponent == Opponent::Perfect) {
            assert_eq!(game.record.winner(), start.winner(Colour::Black), "{flags}");
            assert_eq!(game.result == GameResult::Drawn, game.record.moves().len() == 100);
        }
    }
}

#[test]
fn the_suite_is_the_same_for_all_and_each_skill_needs_its_depth() {
    let (_, suite) = at_level("", Level::Perfect);
    let drops = suite.iter().filter(|position| position.is_drop_phase()).count();
    assert!((95..=105).contains(&drops), "{drops}");
    use Skill::{HoldDraw, StopThreat, WinIn};
    for (level, mastered) in [
        (Level::Beginner, &[WinIn(1)][..]),
        (Level::Easy, &[WinIn(1), StopThreat, WinIn(3)]),
        (Level::Medium, &[WinIn(1), StopThreat, WinIn(3), WinIn(5)]),
    ] {
        let (grade, asked) = at_level("", level);
        assert_eq!(asked, suite);
        let skills: Vec<_> = grade.skills.iter().map(|score| score.skill).collect();
        assert_eq!(skills, [WinIn(1), StopThreat, WinIn(3), WinIn(5), WinIn(7), HoldDraw]);
        for score in &grade.skills {
            assert!(matches!(score.positions, 33 | 34));
            assert_eq!(score.kept == score.positions, mastered.contains(&score.skill), "{score:?}");
        }
        assert_eq!(grade.kept() + grade.mistakes.len(), 200);
    }
}

#[test]
fn random_play_scores_what_the_report_says_it_would() {
    let (database, mut random) = (solved(""), fastrand::Rng::with_seed(3));
    let mut any =
        |position: &Position| Ok(random.choice(position.moves().collect::<Vec<_>>()).unwrap());
    let grade = Grader::new(&database, 2).positions(3000).grade(&mut any).unwrap();
    assert!((grade.kept() as f64 - grade.kept_at_random()).abs() < 60.0, "{:?}", grade.skills);
    assert_eq!(grade.count_games(Opponent::Perfect, GameResult::Lost), 6);
    assert_eq!(grade.mistakes[0].skill, Skill::WinIn(1));
}

#[test]
fn lapses_are_counted_and_lose_games_and_only_timeouts_end_the_grading() {
    let database = solved("");
    let grader = Grader::new(&database, 1);
    let corner = Move::parse(database.rules(), "a1-e5").unwrap();
    let illegal = grader.grade(&mut |_: &Position| Ok(corner)).unwrap();
    assert_eq!((illegal.bad_answers(), illegal.lapses[0].in_games), (200, 12));
    assert!(illegal.games.iter().all(|game| game.result == GameResult::Forfeited));

    let silence = || Lapse::new(LapseKind::Timeout, "\u{1b}".repeat(1000));
    let silent = grader.grade(&mut |_: &Position| Err(silence())).unwrap();
    assert_eq!(
        (silent.given_up, silent.asked, silent.positions(), silent.games.len()),
        (true, 5, 200, 0)
    );
    assert_eq!(silent.lapses[0].example.detail.trim(), "…");
    let mut only_drops = |position: &Position| {
        position.moves().next().filter(|_| position.is_drop_phase()).ok_or_else(silence)
    };
    assert_eq!(grader.grade(&mut only_drops).unwrap().asked, 200);

    let cancelled = grader.cancel_when(|| true).grade(&mut |_: &Position| Ok(corner));
    assert!(matches!(cancelled, Err(Error::Cancelled)));
}
