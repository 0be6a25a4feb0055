//! Rule sets, and the moves that they allow.

use teeko::analysis::Filter;
use teeko::game::{Cell, Outcome, Scoring};
use teeko::notation::Reader;
use teeko::{Move, Position, Rules};

use crate::{position, rules, solved};

#[test]
fn goals_are_counted() {
    let count =
        |flags| rules(flags).winning_places().iter().map(|(_, places)| places.len()).sum::<usize>();
    assert_eq!(count(""), 44);
    assert_eq!(count("--goals advanced"), 58);
    assert_eq!(count("--goals diamond"), 9);
    assert_eq!(count("--game dao"), 8 + 9 + 1);
    assert_eq!(count("--board 7 --goals advanced"), 2 * 28 + 2 * 16 + 36 + 25 + 16 + 9 + 4 + 1);
}

#[test]
fn equal_rule_sets_share_one_name_and_their_flags_read_back() {
    for (spellings, name) in [
        (&["", "--goals SQUARE2,Line", "--goals line,line,square2 --board 5"][..], "5x5_standard"),
        (&["--goals tournament", "--goals square5,square4,square3,standard"], "5x5_advanced"),
        (
            &["--board 4 --goals advanced", "--board 4 --goals standard,square3,square4"],
            "4x4_advanced",
        ),
        (&["--goals advanced,diamond"], "5x5_line+square2+square3+square4+square5+diamond"),
        (&["--scoring tournament", "--scoring Tournament --goals advanced"], "5x5_advanced_scored"),
        (
            &["--drops Alternate --no-centre --movement knight --board 7"],
            "7x7_standard_alternate_no-centre_knight",
        ),
        (&["--game dao", "--game DAO --board 4 --scoring none"], "dao"),
    ] {
        for flags in spellings {
            assert_eq!(rules(flags).to_string(), name);
            assert_eq!(name.to_uppercase().parse(), Ok(rules(flags)));
            assert_eq!(rules(&teeko::wording::flags(&rules(flags).options())), rules(spellings[0]));
        }
    }
}

#[test]
fn what_is_no_name_of_a_rule_set_is_refused() {
    for name in
        ["", "notes", "6x6", "6x6_notes", "5x5_standard_knight_knight", "4x4_line_no-centre"]
    {
        assert!(name.parse::<Rules>().is_err(), "{name}");
    }
}

#[test]
fn combinations_that_make_no_sense_are_refused_with_the_reason() {
    let (builder, scored) = (Rules::builder(), Rules::builder().scoring(Scoring::Tournament));
    let dao = builder.game("dao".parse().unwrap());
    for (builder, reason) in [
        (builder.board(8), "from 4 to 7"),
        (builder.board(3), "from 4 to 7"),
        (builder.board(4).no_centre(true), "no centre"),
        (builder.goals("square6".parse().unwrap()), "does not fit"),
        (scored.board(6), "5×5"),
        (scored.goals("standard".parse().unwrap()), "advanced goals"),
        (scored.movement("knight".parse().unwrap()), "blocking"),
        (dao.board(5), "4×4"),
        (dao.drops("alternate".parse().unwrap()), "no drops"),
        (dao.scoring(Scoring::Tournament), "no points"),
    ] {
        let error = builder.build().unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    let typo = "line,dimond".parse::<teeko::game::Goals>();
    assert!(typo.unwrap_err().to_string().contains("did you mean diamond?"));
}

#[test]
fn play_accepts_exactly_the_generated_moves() {
    let cells: Vec<_> = (0..36).map(|cell| Cell::new(cell / 6, cell % 6).unwrap()).collect();
    let origins = || cells.iter().copied().map(Some).chain([None]);
    for flags in ["--no-centre", "--movement knight", "--movement orthogonal", "--game dao"] {
        let database = solved(flags);
        let some = |filter| {
            database.sample(&filter, 2).unwrap().take(60).map(Result::unwrap).collect::<Vec<_>>()
        };
        for position in [
            some(Filter::default()),
            some(Filter::default().plies(0..=0)),
            vec![Position::start(database.rules())],
        ]
        .concat()
        {
            let conceivable =
                origins().flat_map(|from| cells.iter().map(move |&to| Move::new(from, to)));
            let mut accepted: Vec<_> = conceivable
                .filter(|&next| position.play(next).is_ok())
                .map(|m| m.to_string())
                .collect();
            accepted.sort();
            assert_eq!(
                accepted,
                position.moves().map(|m| m.to_string()).collect::<Vec<_>>(),
                "{position:?}"
            );
        }
    }
}

#[test]
fn in_dao_a_move_can_lose_on_the_spot() {
    let database = solved("--game dao");
    let before = position(&database, "..rr/.r.b/bb../r..b b");
    let game = Reader::default().game_from(&before, "d1-b1").unwrap();
    let result = game.position().result().unwrap();
    assert_eq!((result.outcome(), result.plies()), (Outcome::Win, Some(0)));
    assert_eq!(database.value(&game.position()).unwrap(), result);
    assert_eq!(game.position().winning_cells().len(), 4);
    assert_eq!(database.moves(&before).unwrap().last().unwrap().value.to_string(), "loss in 1");
    let two_winners = Position::parse(&Rules::DAO, "..rb/..rr/bb../rb.. b").unwrap_err();
    assert!(two_winners.to_string().contains("both sides have won"));
}
