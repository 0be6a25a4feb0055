//! `teeko rules`: explains the selected rules, draws their goals and lists the rule flags.

use teeko::Rules;
use teeko::api::{RulesReport, wording};
use teeko::game::{Drops, Game};

use crate::failure::Fallible;
use crate::flags::GlobalFlags;
use crate::output;
use crate::selection::Selection;
use crate::text::style::{BOLD, styled};
use crate::text::{self, board, layout, numbers};

const EXAMPLES: &str = "\
Examples:
  teeko rules
  teeko rules --goals line,diamond --movement knight
  teeko rules --goals line,xxx/oxo
  teeko rules --game neutreeko";

const RULE_FLAGS: [[&str; 2]; 7] = [
    ["--goals", "standard, advanced, or a list of line, square2 to square7, diamond,"],
    ["", "hollow-diamond, hollow-square3, tilted-square and drawings such as"],
    ["", "xxx/.x. (x is a stone, o must be empty, and a dot is any cell)"],
    ["--no-centre", "Black's first stone may not go on the centre"],
    ["--movement", "king, orthogonal or knight"],
    ["--board", "4, 5, 6 or 7 cells a side"],
    ["--scoring", "none, or tournament for Scarne's points"],
];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let rules = Selection::new(flags)?.rules;
    if args.json {
        return output::json(&RulesReport::new(&rules));
    }
    let explanation = layout::wrap(&wording::description(&rules).join(" "), "");
    output::paragraphs([text::rules_line(&rules), explanation, goals(&rules), variants()])
}

/// Counts the places of each winning shape, and draws the shape in each orientation.
fn goals(rules: &Rules) -> String {
    let shapes = rules.winning_places();
    let total: usize = shapes.iter().map(|(_, places)| places.len()).sum();
    let mut text = styled(BOLD, format!("{}:", numbers::counted(total as u64, "goal", "goals")));
    for (shape, places) in shapes {
        let count = numbers::counted(places.len() as u64, "place", "places");
        text += &format!("\n\n  {}: {count}", wording::shape(shape));
        if let Some(points) = rules.scoring().points(shape) {
            text += &format!(", {}", numbers::counted(points, "point", "points"));
        }
        let drawings = rules.drawings(shape);
        if drawings.iter().any(|drawing| drawing.contains('o')) {
            text += ", where ○ must be empty";
        }
        let pictures: Vec<_> = drawings.iter().map(|drawing| picture(drawing)).collect();
        text += &format!("\n{}", layout::side_by_side(&pictures));
    }
    text
}

/// Turns a drawing in the notation of `--goals`, such as `xxx/.x.`, into lines of symbols.
fn picture(drawing: &str) -> String {
    let symbol = |mark| match mark {
        'x' => "●",
        'o' => "○",
        _ => board::EMPTY,
    };
    let row =
        |marks: &str| format!("  {}\n", marks.chars().map(symbol).collect::<Vec<_>>().join(" "));
    drawing.split('/').map(row).collect()
}

fn variants() -> String {
    let mut rows = RULE_FLAGS.map(|row| row.map(str::to_owned).to_vec()).to_vec();
    let games: Vec<_> = Game::ALL.iter().map(|game| game.name()).collect();
    rows.push(vec!["--game".to_owned(), games.join(", ")]);
    for (index, &drops) in Drops::ALL.iter().enumerate() {
        let flag = if index == 0 { "--drops" } else { "" };
        let meaning = format!("{drops:<22}cells chosen by {}", wording::choosers(drops));
        rows.push(vec![flag.to_owned(), meaning]);
    }
    format!("{}\n{}", styled(BOLD, "Variants on offer:"), layout::table(&["", ""], rows))
}
