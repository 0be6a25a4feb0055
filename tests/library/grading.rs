//! The grader, with Rust functions as the players.

use std::collections::HashSet;

use teeko::analysis::{Level, Player};
use teeko::error::ErrorKind;
use teeko::game::{Cell, Colour, Outcome};
use teeko::grading::{GameResult, Grade, Grader, Lapse, LapseKind, Opponent, Skill};
use teeko::notation::Reader;
use teeko::progress::Watch;
use teeko::{Move, Position, Rules};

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
    assert!(
        (grade.kept_share().unwrap() - grade.random_share().unwrap()).abs() < 0.02,
        "{:?}",
        grade.skills
    );
    assert_eq!(grade.count_games(Opponent::Perfect, GameResult::Lost), 6);
    assert_eq!(grade.mistakes[0].skill, Skill::WinIn(1));
}

#[test]
fn lapses_are_counted_and_lose_games_and_only_timeouts_end_the_grading() {
    let database = solved("");
    let grader = Grader::new(&database, 1);
    let corner = Reader::default().one_move(database.rules(), "a1-e5").unwrap();
    let illegal = grader.grade(&mut |_: &Position| Ok(corner)).unwrap();
    assert_eq!((illegal.bad_answers(), illegal.lapses[0].in_games), (200, 12));
    assert!(illegal.games.iter().all(|game| game.result == GameResult::Forfeited));

    let silence = || Lapse::new(LapseKind::Timeout, "\u{1b}".repeat(1000));
    let silent = grader.grade(&mut |_: &Position| Err(silence())).unwrap();
    assert_eq!(
        (silent.given_up, silent.asked, silent.positions(), silent.games.len()),
        (true, 5, 200, 0)
    );
    assert_eq!(silent.lapses[0].example.trim(), "…");
    let mut asked = 0;
    let mut often_silent = |position: &Position| {
        asked += 1;
        position.moves().next().filter(|_| asked % 3 != 0).ok_or_else(silence)
    };
    let often_silent = grader.grade(&mut often_silent).unwrap();
    assert_eq!((often_silent.given_up, often_silent.asked), (true, 30));

    let cancelled =
        grader.watch(Watch::new().cancel_when(|| true)).grade(&mut |_: &Position| Ok(corner));
    assert!(matches!(cancelled, Err(ref error) if error.kind() == ErrorKind::Cancelled));
}

/// In how many positions of a suite a step by `offset` round the edge of the board would be the only
/// way to win at once, and in how many it would stop the opponent from winning at once.
fn wrapped_steps(flags: &str, seed: u64, size: usize, offset: (i8, i8)) -> (usize, usize) {
    let database = solved(flags);
    let rules = database.rules();
    let board = rules.board() as i8;
    let cells =
        || (0..board * board).flat_map(|at| Cell::new((at / board) as u8, (at % board) as u8));
    let wins_at_once = |position: &Position| {
        let value = database.value(position).unwrap();
        (value.outcome(), value.plies()) == (Outcome::Win, Some(1))
    };
    let (mut wins, mut saves) = (0, 0);
    let mut choose = |position: &Position| {
        let mover = position.to_move();
        for from in cells().filter(|&cell| position.stone(cell) == Some(mover)) {
            let file = (from.file() as i8 + offset.0).rem_euclid(board);
            let rank = (from.rank() as i8 + offset.1).rem_euclid(board);
            let to = Cell::new(file as u8, rank as u8).unwrap();
            let is_wrapped = position.play(Move::new(Some(from), to)).is_err();
            if position.is_drop_phase() || position.stone(to).is_some() || !is_wrapped {
                continue;
            }
            let with_stone_on = |place| {
                let stones = cells().filter_map(|cell| Some((cell, position.stone(cell)?)));
                let moved =
                    stones.map(|(cell, colour)| (if cell == from { place } else { cell }, colour));
                Position::new(rules, moved, Some(!mover)).unwrap()
            };
            if with_stone_on(to).result().is_some() {
                wins += usize::from(!wins_at_once(position));
            } else if wins_at_once(&with_stone_on(from)) && !wins_at_once(&with_stone_on(to)) {
                saves += 1;
            }
        }
        Ok(database.best_move(position).unwrap().unwrap().choice)
    };
    Grader::new(&database, seed).positions(size).games_each(0).grade(&mut choose).unwrap();
    (wins, saves)
}

#[test]
fn every_suite_rewards_a_step_round_each_edge() {
    for flags in ["", "--goals line,hollow-diamond", "--goals line,hollow-square3"] {
        for seed in 0..10 {
            for offset in [(-1, 0), (1, 0), (0, 1), (0, -1)] {
                let (wins, saves) = wrapped_steps(flags, seed, 200, offset);
                assert!(wins > 0 && saves > 0, "{flags}, seed {seed}, {offset:?}: {wins}, {saves}");
            }
            for offset in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
                assert!(
                    wrapped_steps(flags, seed, 200, offset).0 > 0,
                    "{flags}, {seed}, {offset:?}"
                );
            }
            assert!(wrapped_steps(flags, seed, 6, (-1, 0)).0 > 0, "{flags}, seed {seed}");
        }
    }
}

#[test]
fn the_margin_reaches_the_farther_end_of_wilsons_interval() {
    let database = solved("");
    // Wilson's intervals are 40.4% to 59.6% for 50 of 100, and 96.3% to 100% for 100 of 100.
    for (kept, margin) in [(0, 0.0370), (50, 0.0962), (100, 0.0370)] {
        let mut asked = 0;
        let mut choose = |position: &Position| {
            asked += 1;
            let moves = database.moves(position).unwrap();
            Ok(moves[if asked <= kept { 0 } else { moves.len() - 1 }].choice)
        };
        let grader = Grader::new(&database, 1).positions(100).games_each(0);
        let found = grader.grade(&mut choose).unwrap().kept_margin().unwrap();
        assert!((found - margin).abs() < 0.0001, "{kept}: {found}");
    }
    assert_eq!(Grade::default().kept_margin(), None);
}

#[test]
fn a_given_suite_is_asked_in_order_and_must_be_playable() {
    let database = solved("--goals advanced");
    let start = Position::start(database.rules());
    let play = |moves: &str| {
        let moves = moves
            .split(' ')
            .map(|text| Reader::default().one_move(database.rules(), text).unwrap());
        moves.fold(start, |position, next| position.play(next).unwrap())
    };
    let grade = |suite: &[Position]| {
        let mut asked = Vec::new();
        let mut first_move = |position: &Position| {
            asked.push(*position);
            Ok(position.moves().next().unwrap())
        };
        let grader = Grader::new(&database, 1).suite(suite.iter().copied()).games_each(0);
        grader.grade(&mut first_move).map(|grade| (grade, asked))
    };
    let suite = [play("c3"), start, start];
    let (graded, asked) = grade(&suite).unwrap();
    let scores: Vec<_> = graded.skills.iter().map(|s| (s.skill, s.positions, s.kept)).collect();
    assert_eq!(scores, [(Skill::WinIn(13), 2, 0), (Skill::Other, 1, 1)]);
    assert_eq!(asked, suite);

    assert!(matches!(grade(&[]), Err(ref error) if error.kind() == ErrorKind::Request));
    assert!(
        matches!(grade(&[play("a1 a5 b1 b5 c1 c5 d1")]), Err(ref error) if error.kind() == ErrorKind::Request)
    );
    assert!(
        matches!(grade(&[Position::start(&Rules::DAO)]), Err(ref error) if error.kind() == ErrorKind::Request)
    );
}
