//! A rule set explained in plain words.

use crate::game::{Colour, Drops, Goals, Movement, Rules, Scoring};
use crate::names::spelled;

/// The rules in a line: `Advanced Teeko, 5×5, alternate drops`.
pub fn title(rules: &Rules) -> String {
    let name = rules.game().title();
    let game = match rules.goals() {
        Some(Goals::STANDARD) => format!("Standard {name}"),
        Some(Goals::ADVANCED) => format!("Advanced {name}"),
        Some(goals) => format!("{name} with the goals {goals}"),
        None => name.to_owned(),
    };
    let mut parts = vec![game, format!("{0}×{0}", rules.board())];
    if let Some(drops) = rules.drops() {
        parts.push(format!("{drops} drops"));
    }
    if rules.no_centre() {
        parts.push("centre barred".to_owned());
    }
    if let Some(movement) = rules.movement().filter(|&movement| movement != Movement::King) {
        parts.push(format!("{movement} moves"));
    }
    if rules.scoring() != Scoring::None {
        parts.push(format!("{} scoring", rules.scoring()));
    }
    parts.join(", ")
}

/// The rules in a few sentences.
pub fn description(rules: &Rules) -> Vec<String> {
    let mut sentences = match &rules.description().fixed {
        Some(words) => words.rules.iter().map(|&sentence| sentence.to_owned()).collect(),
        None => from_options(rules),
    };
    if let Some(target) = rules.scoring().match_points() {
        sentences.push(format!("A win scores by its shape, in a match to {target} points. Perfect play goes for the most points first, and then for the fewest plies."));
    }
    sentences.push("Endless play is a draw.".to_owned());
    sentences
}

fn from_options(rules: &Rules) -> Vec<String> {
    let Rules { drops, movement, .. } = *rules;
    let size = rules.board();
    let mut sentences = vec![format!(
        "Black and Red have four stones each, which they drop in turn on the empty cells of a {size}×{size} board, Black first."
    )];
    if drops != Drops::Standard {
        let order = drops.choosers().map(|colour| colour.to_string()).join(", ");
        sentences.push(format!("The colours dropped alternate as usual, but the cells are chosen by {order}, in that order."));
    }
    if rules.no_centre() {
        sentences.push("Black's first stone may not go on the centre.".to_owned());
    }
    let step = match movement {
        Movement::Orthogonal => "one cell up, down, left or right, to an empty cell",
        Movement::Knight => "as a chess knight, to an empty cell",
        Movement::King => "to an empty neighbouring cell, in any of eight directions",
    };
    sentences.push(format!(
        "Then each in turn, Black first, moves one stone {step}. A side with no legal move has lost."
    ));
    sentences
        .push("Whoever's four stones form a goal wins at once, during the drops too.".to_owned());
    if rules.has_hollow_goals() {
        let hollow = "A goal with an empty cell counts only while that cell is empty, so stepping off it can \
             complete the other side's goal and lose. A move that completes both sides' goals wins.";
        sentences.push(hollow.to_owned());
    }
    sentences
}

/// The heading of the page's pictures of the goals.
pub(crate) fn aim(rules: &Rules) -> String {
    format!("Be first to get your {} stones into one of these shapes", spelled(rules.stones_each()))
}

/// What the players do, in brief.
pub(crate) fn turns(rules: &Rules) -> String {
    if let Some(words) = &rules.description().fixed {
        return words.turns.to_owned();
    }
    let step = match rules.movement {
        Movement::King => "one step in any direction",
        Movement::Orthogonal => "one step, not diagonally",
        Movement::Knight => "as a chess knight",
    };
    if rules.drops == Drops::Standard {
        return format!("Take turns to drop them on the board, and then to move a stone {step}.");
    }
    let choosers = rules.drops.choosers().map(|side| side.to_string()).join(", ");
    format!(
        "Black's and Red's stones are dropped in turn, but a player may choose the cell for the \
         other's stone. The choosers are {choosers}. Then take turns to move a stone {step}."
    )
}

/// `BR BR BR BR`: who chooses each drop.
pub fn choosers(drops: Drops) -> String {
    let letters = drops.choosers().map(|colour| if colour == Colour::Black { 'B' } else { 'R' });
    letters.chunks(2).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

/// The command's flags for a rule set's [options](Rules::options).
pub fn flags(options: &[(&str, Option<String>)]) -> String {
    let flags = options.iter().map(|(name, value)| match value {
        Some(value) => format!("--{name} {value}"),
        None => format!("--{name}"),
    });
    flags.collect::<Vec<_>>().join(" ")
}
