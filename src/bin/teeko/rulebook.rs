//! A rule set explained in plain words.

use serde_json::{Value as Json, json};
use teeko::{Colour, Drops, Game, Movement, Position, Rules, Scoring};

use crate::json::{self, Text};
use crate::wording;

pub fn sentences(rules: &Rules) -> Vec<String> {
    let mut sentences = match rules.drops().zip(rules.movement()) {
        Some((drops, movement)) => teeko(rules, drops, movement),
        None => dao(),
    };
    sentences.extend(rules.scoring().match_points().map(|goal| {
        format!("A win scores by its shape, in a match to {goal} points. Perfect play goes for the most points first, and then for the fewest plies.")
    }));
    sentences.push("Endless play is a draw.".to_owned());
    sentences
}

fn teeko(rules: &Rules, drops: Drops, movement: Movement) -> Vec<String> {
    let size = rules.board();
    let chooser = (drops != Drops::Standard).then(|| {
        let order = drops.choosers().map(|colour| colour.to_string()).join(", ");
        format!("The colours dropped alternate as usual, but the cells are chosen by {order}, in that order.")
    });
    let step = match movement {
        Movement::Orthogonal => "one cell up, down, left or right, to an empty cell",
        Movement::Knight => "as a chess knight, to an empty cell",
        _ => "to an empty neighbouring cell, in any of eight directions",
    };
    let sentences = [
        Some(format!(
            "Black and Red have four stones each, which they drop in turn on the empty cells of a {size}×{size} board, Black first."
        )),
        chooser,
        rules.no_centre().then(|| "Black's first stone may not go on the centre.".to_owned()),
        Some(format!(
            "Then each in turn, Black first, moves one stone {step}. A side with no legal move has lost."
        )),
        Some("Whoever's four stones form a goal wins at once, during the drops too.".to_owned()),
    ];
    sentences.into_iter().flatten().collect()
}

fn dao() -> Vec<String> {
    [
        "Black starts on a1 b2 c3 d4 and Red on a4 b3 c2 d1 of a 4×4 board. Black moves first.",
        "In turn, each slides one stone in any of eight directions as far as it can go, without jumping.",
        "A side wins with a full row or column (not a diagonal), a 2×2 square or the four corners.",
        "A side also wins when one of its stones sits in a corner with enemy stones on all three neighbours, so a move can lose on the spot.",
    ]
    .map(str::to_owned)
    .into()
}

/// `BR BR BR BR`: who chooses each drop.
pub fn chooser_letters(drops: Drops) -> String {
    let letters = drops.choosers().map(|colour| if colour == Colour::Black { 'B' } else { 'R' });
    letters.chunks(2).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

/// The object of `rules --json`.
pub fn json(rules: &Rules) -> Json {
    let shapes = rules.winning_shapes().into_iter().map(|(shape, places)| {
        json!({
            "shape": Text(shape),
            "name": wording::shape(shape),
            "count": places.len(),
            "points": rules.scoring().points(shape),
            "example": places.first().map(|cells| cells.map(Text)),
        })
    });
    let drops = Drops::ALL
        .iter()
        .map(|&drops| json!({"name": drops.name(), "choosers": chooser_letters(drops)}));
    let details = json!({
        "title": wording::rules(rules),
        "flags": rules.flags(),
        "start": Text(Position::start(rules)),
        "description": sentences(rules),
        "shapes": shapes.collect::<Vec<_>>(),
        "options": {
            "game": Game::ALL.iter().map(Text).collect::<Vec<_>>(),
            "drops": drops.collect::<Vec<_>>(),
            "movement": Movement::ALL.iter().map(Text).collect::<Vec<_>>(),
            "scoring": Scoring::ALL.iter().map(Text).collect::<Vec<_>>(),
        },
    });
    json::merged([json::rule_fields(rules), details])
}
