//! Ranked moves, reviews, samples and the computer player.

use std::collections::HashSet;

use teeko::analysis::{Filter, Level, Mark, Phase, Player};
use teeko::database::Encoding;
use teeko::game::{Colour, Outcome, Record};
use teeko::notation::Reader;
use teeko::{Database, Position, Value};

use crate::{position, solved, solver};

const RULE_SETS: [&str; 6] = [
    "",
    "--goals advanced --drops alternate",
    "--drops one-move-standard",
    "--scoring tournament",
    "--game dao",
    "--game neutreeko",
];

/// Positions from every stage of the game, since uniform samples seldom have few stones.
fn assorted(database: &Database, count: usize) -> Vec<Position> {
    let mut beginner = Player::new(Level::Beginner, 3);
    let next = |position: &Position| {
        beginner.choose(database, position).unwrap().map(|rated| rated.position)
    };
    let opening = std::iter::successors(Some(Position::start(database.rules())), next)
        .take(8)
        .collect::<Vec<_>>();
    database
        .sample(&Filter::default(), 3)
        .unwrap()
        .take(count)
        .map(Result::unwrap)
        .chain(opening)
        .collect()
}

fn play_out(database: &Database, start: Position, mut players: [Player; 2]) -> Record {
    let mut game = Record::new(start);
    for _ in 0..80 {
        let player = &mut players[usize::from(game.position().chooser() == Colour::Red)];
        let Some(rated) = player.choose(database, &game.position()).unwrap() else { break };
        game.play(rated.choice).unwrap();
    }
    game
}

#[test]
fn the_first_move_carries_the_value_and_the_main_line_ends_the_game() {
    for database in RULE_SETS.map(solved) {
        for position in assorted(&database, 500) {
            let (value, moves) =
                (database.value(&position).unwrap(), database.moves(&position).unwrap());
            assert_eq!(
                moves.first().map_or(position.result(), |best| Some(best.value)),
                Some(value)
            );
            assert_eq!(database.best_move(&position).unwrap().as_ref(), moves.first());
            let own_stone = position.chooser() == position.to_move();
            let by_value = database.moves_by_value(&position).unwrap();
            assert!(
                moves.iter().map(|rated| rated.value).eq(by_value.iter().map(|rated| rated.value))
            );
            assert!(by_value.is_sorted_by(|a, b| match a.value == b.value {
                true => a.choice.to_string() < b.choice.to_string(),
                false => (a.value > b.value) == own_stone,
            }));
            let line = database.main_line(&position).unwrap();
            assert_eq!(line.len(), usize::from(value.plies().unwrap_or(0)));
            if let Some(last) = line.last().map(|rated| rated.position) {
                let result = last.result().unwrap();
                assert_eq!(
                    (result.winner(last.to_move()), result.points()),
                    (value.winner(position.to_move()), value.points())
                );
            }
        }
    }
}

#[test]
fn a_compact_file_chooses_the_same_best_move_as_a_dense_one() {
    let drops = ["standard", "alternate", "one-move-standard", "two-move-alternate"];
    let on_4x4 = drops.map(|drops| format!("--board 4 --drops {drops}"));
    let others = [
        "--board 4 --goals line,xxx/oxo",
        "--scoring tournament",
        "--game dao",
        "--game neutreeko",
    ];
    for dense in on_4x4.iter().map(String::as_str).chain(others).map(solved) {
        let compact = solver().encoding(Encoding::Compact).solve(dense.rules()).unwrap();
        for position in assorted(&dense, 500) {
            let best = dense.best_move(&position).unwrap();
            assert_eq!(compact.best_move(&position).unwrap(), best, "{position}");
        }
    }
}

#[test]
fn perfect_play_takes_exactly_the_stated_plies_and_never_gives_anything_away() {
    for database in RULE_SETS.map(solved) {
        for (start, seed) in assorted(&database, 40).into_iter().zip(0..) {
            let player = |level| Player::new(level, seed);
            let game = play_out(&database, start, [player(Level::Perfect), player(Level::Perfect)]);
            assert_eq!(
                game.moves().len(),
                database.value(&start).unwrap().plies().map_or(80, usize::from)
            );
            let uneven = play_out(&database, start, [player(Level::Perfect), player(Level::Easy)]);
            let tally = database.review(&uneven).unwrap().black;
            assert_eq!(tally.best, tally.played);
        }
    }
}

#[test]
fn among_draws_the_perfect_player_leaves_the_most_ways_to_go_wrong() {
    let database = solved("");
    let wrong_replies = |position| {
        database.moves(&position).unwrap().iter().filter(|rated| rated.value != Value::DRAW).count()
    };
    for position in database
        .sample(&Filter::default().outcome(Outcome::Draw), 5)
        .unwrap()
        .take(200)
        .map(Result::unwrap)
    {
        let drawing = database
            .moves(&position)
            .unwrap()
            .into_iter()
            .filter(|rated| rated.value == Value::DRAW);
        let chosen = Player::new(Level::Perfect, 0).choose(&database, &position).unwrap().unwrap();
        assert_eq!(
            Some(wrong_replies(chosen.position)),
            drawing.map(|rated| wrong_replies(rated.position)).max()
        );
    }
}

#[test]
fn each_level_beats_the_one_below() {
    let database = solved("");
    for pair in Level::ALL.windows(2) {
        let lead = |seed: u64| {
            let stronger = if seed.is_multiple_of(2) { Colour::Black } else { Colour::Red };
            let players = [Colour::Black, Colour::Red]
                .map(|side| Player::new(pair[usize::from(side == stronger)], seed));
            let end = play_out(&database, Position::start(database.rules()), players).position();
            end.result().map_or(0, |result| {
                if result.winner(end.to_move()) == Some(stronger) { 1 } else { -1 }
            })
        };
        assert!((0..100).map(lead).sum::<i32>() > 20, "{pair:?}");
    }
}

#[test]
fn a_review_marks_best_slower_and_blunder() {
    let database = solved("");
    let start = position(&database, "...../.rb.r/..b../.b.b./.r.r. b");
    let review =
        |moves| database.review(&Reader::default().game_from(&start, moves).unwrap()).unwrap();
    for (played, mark, turning_point) in [
        ("d2-c2", Mark::Best, None),
        ("d2-d3", Mark::Slower, None),
        ("d2-e3", Mark::Blunder, Some(1)),
    ] {
        let review = review(played);
        assert_eq!((review.plies[0].mark, review.turning_point), (mark, turning_point));
        assert_eq!(review.black.kept_share(), Some(if mark == Mark::Blunder { 0.0 } else { 1.0 }));
        assert_eq!(review.red.kept_share(), None);
    }
}

#[test]
fn a_drop_is_graded_for_the_side_that_chose_it() {
    let database = solved("--goals advanced --drops alternate");
    let review = database
        .review(&Reader::default().game_from(&Position::start(database.rules()), "c3").unwrap())
        .unwrap();
    assert_eq!((review.red.blunders, review.black.played), (1, 0));
}

#[test]
fn samples_meet_their_filter_and_cover_it() {
    let database = solved("");
    let longest = Filter::default().phase(Phase::Move).outcome(Outcome::Win).plies(39..=39);
    let samples = database.sample(&longest, 1).unwrap();
    assert_eq!(samples.population(), 40);
    let seen: HashSet<_> = samples.take(3000).map(Result::unwrap).collect();
    assert_eq!(seen.len(), 2 * 40, "each placement, with either colour to move");
    assert!(
        seen.iter().all(|position| database.value(position).unwrap().to_string() == "win in 39")
    );
    assert!(
        database
            .sample(&Filter::default().outcome(Outcome::Win).plies(4..=4), 1)
            .unwrap()
            .next()
            .is_none()
    );
}

#[test]
fn perfect_play_makes_a_match_twenty_to_eighteen() {
    let result = solved("--scoring tournament").stats().unwrap().perfect_match.unwrap();
    assert_eq!((result.games, result.first_player, result.second_player), (19, 20, 18));
    assert_eq!(solved("--scoring tournament --no-centre").stats().unwrap().perfect_match, None);
}
