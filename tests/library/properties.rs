//! Seeded property tests of the parsers. `fuzz/` runs the same properties for longer.

use proptest::prelude::*;
use teeko::game::{Goals, Record};
use teeko::notation::Reader;
use teeko::{Position, Rules};

pub fn any_rules() -> impl Strategy<Value = Rules> {
    let flags = vec![
        "",
        "--board 4",
        "--board 6 --movement knight",
        "--board 7 --no-centre",
        "--game dao",
        "--game neutreeko",
    ];
    prop::sample::select(flags).prop_map(crate::rules)
}

/// Text made of the notation's own pieces, which gets much further than random characters.
pub fn near_notation() -> impl Strategy<Value = String> {
    let pieces = r#"(\.\.\.\.\.?/?|[.brxoBR1-5]{1,5}|[a-h][0-8]|black|red|to move|[12]_|[0-9]{1,2}\.?|[-–/|,;:=#\[\]'" \t\r\n·é])"#;
    prop::collection::vec(prop::string::string_regex(pieces).unwrap(), 0..40)
        .prop_map(|pieces| pieces.concat())
}

pub fn any_game() -> impl Strategy<Value = Record> {
    (any_rules(), prop::collection::vec(any::<prop::sample::Index>(), 0..30)).prop_map(
        |(rules, picks)| {
            let mut game = Record::new(Position::start(&rules));
            for pick in picks {
                let moves: Vec<_> = game.position().moves().collect();
                if !moves.is_empty() {
                    game.play(*pick.get(&moves)).unwrap();
                }
            }
            game
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(1945, 3000))]

    #[test]
    fn any_text_is_refused_or_reads_back_the_same(rules in any_rules(), text in prop_oneof![near_notation(), ".*"]) {
        match Position::parse(&rules, &text) {
            Ok(position) => prop_assert_eq!(Position::parse(&rules, &position.to_string()), Ok(position)),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
        let start = Position::start(&rules);
        for game in crate::READER.games(&start, &text).chain([Reader::default().game_from(&start, &text)]) {
            match game {
                Ok(game) => prop_assert_eq!(Reader::default().game_from(&start, &game.to_string()), Ok(game)),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }

    #[test]
    fn games_read_back_from_any_of_their_positions(game in any_game(), from in any::<prop::sample::Index>()) {
        let skipped = from.index(game.moves().len() + 1);
        let mut rest = Record::new(game.positions().nth(skipped).unwrap());
        game.moves().skip(skipped).for_each(|next| rest.play(next).unwrap());
        prop_assert_eq!(Reader::default().game_from(&game.start(), &rest.to_string()), Ok(rest));
    }

    #[test]
    fn positions_read_back_in_every_style(
        game in any_game(),
        letters in prop::sample::select(vec!["br.", "BR·", "XO-", "bw_", "xo."]),
        between_cells in prop::sample::select(vec!["", " ", ",", "\t", " | "]),
        labelled in any::<bool>(),
        line_end in prop::sample::select(vec!["\n", "\r\n", " \n"]),
    ) {
        let position = game.position();
        let canonical = position.to_string();
        let letter = |c| letters.chars().nth("br.".find(c).unwrap()).unwrap().to_string();
        let rows = canonical[..canonical.len() - 2].split('/').zip((1..=position.rules().board()).rev());
        let rows = rows.map(|(row, rank)| {
            let label = if labelled { format!("{rank} ") } else { String::new() };
            label + &row.chars().map(letter).collect::<Vec<_>>().join(between_cells) + line_end
        });
        let text = format!("{}{} to move", rows.collect::<String>(), position.to_move());
        prop_assert_eq!(Position::parse(position.rules(), &text), Ok(position), "{}", text);
    }

    #[test]
    fn goals_are_refused_or_read_back_the_same(text in "((line|square[0-9]|DIAMOND|advanced|standard|hollow-(diamond|square3)|tilted-square|([./o]{0,3}x){4}[./o]{0,2}|.)[, ]){0,5}", size in 3_u32..9) {
        let build = |goals| Rules::builder().board(size).goals(goals).build();
        if let Ok(rules) = text.parse::<Goals>().and_then(build) {
            prop_assert_eq!(rules.goals().unwrap().to_string().parse().and_then(build), Ok(rules));
            prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        }
    }
}
