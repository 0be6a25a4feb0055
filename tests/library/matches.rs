//! Matches: wins, resignation, repetition and the score.

use teeko::analysis::{Ending, Match};
use teeko::game::{Colour, Record};
use teeko::notation::Reader;

use crate::{rules, solved};

fn opening(flags: &str, position: Option<&str>, moves: &str) -> Record {
    Reader::default().game(&rules(flags), position, None, moves).unwrap()
}

fn play(contest: &mut Match, moves: &str) {
    for text in moves.split(' ') {
        contest
            .play(Reader::default().one_move(contest.game().start().rules(), text).unwrap())
            .unwrap();
    }
}

#[test]
fn resigning_costs_what_could_be_forced_and_at_least_a_point() {
    let database = solved("--scoring tournament");
    let mut contest = Match::scored(opening("--scoring tournament", None, "")).unwrap();
    assert!(!contest.next_game());
    contest.resign(&database).unwrap();
    assert_eq!(
        (contest.ending(), contest.score()),
        (Some(Ending::Resigned(Colour::Black)), [0, 1])
    );
    assert!(contest.resign(&database).is_err());

    assert!(contest.next_game());
    play(&mut contest, "c3");
    contest.resign(&database).unwrap();
    assert_eq!((contest.player(Colour::Black), contest.score()), (1, [0, 3]));

    while contest.next_game() {
        assert!(contest.games().count() <= 11, "the match goes on");
        play(&mut contest, "a1 a5 b1 b5 c1 c5 d1");
        assert_eq!(contest.ending(), Some(Ending::Won(Colour::Black)));
    }
    assert_eq!(
        (contest.score(), contest.winner(), contest.games().count()),
        ([20, 19], Some(0), 11)
    );
}

#[test]
fn a_draw_can_be_claimed_only_while_a_third_repetition_is_fresh() {
    let mut contest = Match::single(opening("", Some("b.b.b/b..../...../....r/r.r.r b"), ""));
    play(&mut contest, "a4-a3 e2-e3 a3-a4 e3-e2 a4-a3 e2-e3 a3-a4");
    assert!(!contest.claim_draw());
    play(&mut contest, "e3-e2 a4-b4");
    assert!(contest.may_claim_draw());
    play(&mut contest, "e2-d2");
    assert!(!contest.claim_draw());
    assert!(contest.undo(|side| side == Colour::Black) && contest.claim_draw());
    assert_eq!((contest.ending(), contest.game().moves().len()), (Some(Ending::Repetition), 8));
    assert!(!contest.undo(|_| true) && !contest.next_game());
}

#[test]
fn a_scored_match_needs_points_and_a_game_to_play() {
    let refusal = |opening| Match::scored(opening).unwrap_err().to_string();
    assert!(refusal(opening("", None, "")).contains("needs points"));
    let over = opening("--scoring tournament", None, "a1 a5 b1 b5 c1 c5 d1");
    assert!(refusal(over).contains("already over"));
}
