//! Any words are refused, or give rules that agree with their own options.

#![no_main]

use libfuzzer_sys::fuzz_target;
use teeko::Position;
use teeko::Rules;

fuzz_target!(|text: &str| {
    let mut builder = Rules::builder();
    for word in text.split('\n') {
        builder = word.parse().map_or(builder, |goals| builder.goals(goals));
        // Any bytes also make a list of drawings, which gets much further than chance would.
        let drawn: String =
            word.bytes().map(|byte| char::from(b"xxx../o,"[usize::from(byte % 8)])).collect();
        builder = drawn.parse().map_or(builder, |goals| builder.goals(goals));
        builder = word.parse().map_or(builder, |drops| builder.drops(drops));
        builder = word.parse().map_or(builder, |movement| builder.movement(movement));
        builder = word.parse().map_or(builder, |scoring| builder.scoring(scoring));
        builder = word.parse().map_or(builder, |game| builder.game(game));
        builder = word.parse().map_or(builder, |size| builder.board(size));
        builder = word.parse().map_or(builder, |barred| builder.no_centre(barred));
    }
    match builder.build() {
        Ok(rules) => {
            assert_eq!(builder.agrees_with(&rules), Ok(()));
            assert_eq!(rules.to_string().parse(), Ok(rules));
            assert!(rules.to_string().len() < 250);
            assert!(rules.winning_places().iter().all(|(_, places)| !places.is_empty()));
            assert!(Position::start(&rules).moves().count() > 0);
            if let Some(goals) = rules.goals() {
                assert_eq!(builder.goals(goals.to_string().parse().unwrap()).build(), Ok(rules));
            }
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
