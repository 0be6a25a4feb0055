//! A rule set explained in plain words.

use crate::game::{Colour, Drops, Game, Goals, Movement, Rules, Scoring, Shape};

/// The rules in a line: `Advanced Teeko, 5×5, alternate drops`.
pub fn title(rules: &Rules) -> String {
    let game = match (rules.game(), rules.goals()) {
        (Game::Teeko, Some(Goals::STANDARD)) => "Standard Teeko".to_owned(),
        (Game::Teeko, Some(Goals::ADVANCED)) => "Advanced Teeko".to_owned(),
        (_, Some(goals)) => format!("Teeko with the goals {goals}"),
        (_, None) => "Dao".to_owned(),
    };
    let parts = [
        Some(game),
        Some(format!("{0}×{0}", rules.board())),
        rules.drops().map(|drops| format!("{drops} drops")),
        rules.no_centre().then(|| "centre barred".to_owned()),
        rules
            .movement()
            .filter(|&movement| movement != Movement::King)
            .map(|movement| format!("{movement} moves")),
        (rules.scoring() != Scoring::None).then(|| format!("{} scoring", rules.scoring())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// `line of four`, `2×2 square`.
pub fn shape(shape: Shape) -> String {
    match shape {
        Shape::Line => "line of four".to_owned(),
        Shape::Square(side) => format!("{side}×{side} square"),
        Shape::HollowSquare3 => "hollow 3×3 square".to_owned(),
        Shape::Drawn(drawing) => format!("drawn shape {drawing}"),
        _ => shape.to_string().replace('-', " "),
    }
}

/// The rules in a few sentences.
pub fn description(rules: &Rules) -> Vec<String> {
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
        rules.has_hollow_goals().then(|| {
            "A goal with an empty cell counts only while that cell is empty, so stepping off it can \
             complete the other side's goal and lose. A move that completes both sides' goals wins."
                .to_owned()
        }),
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
pub fn choosers(drops: Drops) -> String {
    let letters = drops.choosers().map(|colour| if colour == Colour::Black { 'B' } else { 'R' });
    letters.chunks(2).map(String::from_iter).collect::<Vec<_>>().join(" ")
}
