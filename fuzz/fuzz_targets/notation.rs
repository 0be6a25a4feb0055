//! Any text is refused, or is a position or game that reads back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use teeko::Position;
use teeko::Rules;
use teeko::notation::{Notation, Reader};

fuzz_target!(|text: &str| {
    for rules in
        [Rules::STANDARD, Rules::DAO, Rules::NEUTREEKO, Rules::builder().board(7).build().unwrap()]
    {
        match Position::parse(&rules, text) {
            Ok(position) => {
                assert_eq!(Position::parse(&rules, &position.to_string()), Ok(position))
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
        let start = Position::start(&rules);
        for game in
            Reader::default().games(&start, text).chain([Reader::default().game_from(&start, text)])
        {
            match game {
                Ok(game) => {
                    assert_eq!(Reader::default().game_from(&start, &game.to_string()), Ok(game))
                }
                Err(error) => assert!(!error.to_string().contains(char::is_control)),
            }
        }
        if let Ok(next) = Reader::default().one_move(&rules, text) {
            assert_eq!(Reader::default().one_move(&rules, &next.to_string()), Ok(next));
        }
    }
    // The first line gives the marks, if it can.
    let (marks, text) = text.split_once('\n').unwrap_or(("", text));
    for &notation in Notation::ALL {
        let (reader, rules) = (Reader::new(Some(notation), marks.parse().ok()), &Rules::STANDARD);
        if let Ok(game) = reader.game(rules, None, None, text) {
            assert_eq!(Reader::default().game_from(&game.start(), &game.to_string()), Ok(game));
        }
        if let Ok(position) = reader.position(rules, text, None) {
            assert_eq!(Position::parse(rules, &position.to_string()), Ok(position));
        }
    }
});
