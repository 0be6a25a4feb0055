//! Drawn goals, and goals that need an empty cell.

use teeko::analysis::{Filter, Level, Mark, Player};
use teeko::database::Encoding;
use teeko::game::{Colour, Outcome, Record, Shape};
use teeko::notation::Reader;
use teeko::{Position, Rules};

use crate::{position, rules, solved, solver};

const WITHOUT_PARITY: &str = "--board 4 --goals oxo/xxx --movement knight";

#[test]
fn places_are_counted() {
    for (goals, places) in [
        ("hollow-diamond", 9),
        ("hollow-square3", 9),
        ("tilted-square", 20),
        ("xxx/.x.", 48),
        ("xxxxo", 20),
    ] {
        let shapes = rules(&format!("--goals {goals}")).winning_places();
        assert_eq!((shapes.len(), shapes[0].1.len()), (1, places), "{goals}");
    }
}

#[test]
fn equal_goals_share_one_name_however_they_were_drawn() {
    let tilted = ".x./x.x/.x.,.x/...x/x/..x,.x/....x//x/...x,..x//x...x//..x";
    for (spellings, name) in [
        (
            &["xxx/.x.", "x/xx/x", ".X./XXX", "...../..x../.xx../..x../.....", "xxx/.x.,x/xx/x"][..],
            "a1b1b2c1",
        ),
        (&["xxx/x", "..x/xxx", "xx/.x/.x"], "a1a2b1c1"),
        (&["oxo/xxx", "xo/xx/xo", "xxx/oxo,xxx/oxo/.o"], "a1b1b2c1-a2c2"),
        (&["line,xx/xx", "xxxx,...x/..x/.x/x,square2", "standard,x/x/x/x,xxxxo"], "standard"),
        (&["standard,x.x//x.x,square4,square5", "advanced,hollow-square3"], "advanced"),
        (&[".x./x.x/.x.", "hollow-diamond,diamond"], "diamond"),
        (&[".x./xox/.x.,line", "line,Hollow-Diamond"], "line+hollow-diamond"),
        (&["x.x/.o./x.x"], "hollow-square3"),
        (&["tilted-square,diamond,hollow-diamond", tilted], "tilted-square"),
        (&["xxxx"], "a1b1c1d1"),
    ] {
        for goals in spellings {
            let rules = rules(&format!("--goals {goals}"));
            assert_eq!(rules.to_string(), format!("5x5_{name}"), "{goals}");
            assert_eq!(
                (rules.to_string().parse(), crate::rules(&teeko::wording::flags(&rules.options()))),
                (Ok(rules), rules)
            );
        }
    }
}

#[test]
fn the_longest_name_is_a_file_name_on_any_system() {
    let drawings = (0..6).map(|gap| format!("oooo..x/x/{}x////x", ".".repeat(gap + 1)));
    let flags = format!(
        "--board 7 --drops three-move-alternate --no-centre --movement orthogonal --goals \
         line,square2,square4,square5,square6,square7,hollow-diamond,hollow-square3,{}",
        drawings.collect::<Vec<_>>().join(",")
    );
    let name = format!("{}.teeko", rules(&flags));
    assert!((230..=255).contains(&name.len()), "{name}");
    assert!(
        name.trim_end_matches(".teeko")
            .bytes()
            .all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'+' | b'-'))
    );
}

#[test]
fn a_bad_drawing_is_refused_with_its_cause() {
    for (goals, cause) in [
        ("xxx", "four stones, not 3"),
        ("xxx/xx", "four stones, not 5"),
        ("xxx/.y.x", "unknown letter 'y'"),
        ("ooooo/xxxx", "at most four empty cells, not 5"),
        ("xxx..x", "does not fit on a 5×5 board"),
        ("xxxxoo", "does not fit on a 5×5 board"),
        ("xxx.....x", "does not fit on any board"),
        ("xxx/x,xxx/.x,xx/.xx,xxx//x,xxx//.x,xx.x/x,xx.x/.x", "7 goals are drawn"),
        ("xxx/x,xxx/.x,xx/.xx,xxx//x,xxx//.x,xx.x/x,xxxx", "7 goals are drawn"),
    ] {
        let built = Rules::builder().option("goals", goals).and_then(|builder| builder.build());
        let error = built.unwrap_err().to_string();
        assert!(error.contains(cause), "{goals}: {error}");
    }
}

#[test]
fn a_position_is_judged_in_the_stated_order() {
    let rules = rules("--goals line,hollow-diamond");
    let judge = |text| {
        Position::parse(&rules, text).map(|position| {
            (
                position.result().and_then(|value| value.winner(position.to_move())),
                position.winning_shape(),
            )
        })
    };
    assert!(judge("bbbb./...../.r.../r.r../.r... b").is_err());
    assert_eq!(
        judge("bbbb./...../.r.../r.r../.r... r"),
        Ok((Some(Colour::Black), Some(Shape::Line)))
    );
    assert_eq!(
        judge("bbb.b/...../.r.../r.r../.r... r"),
        Ok((Some(Colour::Red), Some(Shape::HollowDiamond)))
    );
    assert_eq!(judge("bbb../...../.r.../rbr../.r... r"), Ok((None, None)));
}

#[test]
fn stepping_off_an_empty_cell_is_a_blunder_that_no_level_makes() {
    let database = solved("--goals line,hollow-diamond");
    let before = position(&database, "b.b.b/...../.r.../rbr../.r... b");
    let game = Reader::default().game_from(&before, "b2-a1").unwrap();
    let ply = database.review(&game).unwrap().plies[0];
    assert_eq!(
        (game.winner(), ply.played.value.to_string()),
        (Some(Colour::Red), "loss in 1".into())
    );
    assert!(ply.mark != Mark::Best && game.position().winning_cells().len() == 4);
    for seed in 0..50 {
        let chosen =
            Player::new(Level::Beginner, seed).choose(&database, &before).unwrap().unwrap();
        assert_eq!(chosen.position.result(), None);
    }
}

#[test]
fn wins_at_even_distances_are_sampled_and_played_out_in_both_encodings() {
    for encoding in [Encoding::Dense, Encoding::Compact] {
        let database = solver().encoding(encoding).solve(&rules(WITHOUT_PARITY)).unwrap();
        for (outcome, plies) in [
            (Outcome::Win, 0),
            (Outcome::Loss, 1),
            (Outcome::Win, 2),
            (Outcome::Loss, 3),
            (Outcome::Win, 4),
        ] {
            let filter = Filter::default().outcome(outcome).plies(plies..=plies);
            let positions: Vec<_> =
                database.sample(&filter, 5).unwrap().take(20).map(Result::unwrap).collect();
            assert_eq!(positions.len(), 20);
            for position in positions {
                let (mut game, mut player) =
                    (Record::new(position), Player::new(Level::Perfect, 1));
                while let Some(rated) = player.choose(&database, &game.position()).unwrap() {
                    assert!(game.moves().len() < usize::from(plies), "{position}");
                    game.play(rated.choice).unwrap();
                }
                assert_eq!(game.moves().len(), usize::from(plies), "{position}");
                assert_eq!(game.winner() == Some(position.to_move()), outcome == Outcome::Win);
            }
        }
    }
}
