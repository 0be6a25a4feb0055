//! `teeko rules`: explains the selected rules, draws their goals and lists the rule flags.

use teeko::game::{Drops, Game, Goals};
use teeko::report::RulesReport;
use teeko::{Rules, wording};

use crate::failure::Fallible;
use crate::flags::GlobalFlags;
use crate::selection::Selection;
use crate::text::{self, BOLD, styled};
use crate::{board, output};

const EXAMPLES: &str = "\
Examples:
  teeko rules
  teeko rules --goals line,diamond --movement knight
  teeko rules --goals line,xxx/oxo
  teeko rules --game neutreeko";

const RULE_FLAGS: [[&str; 2]; 4] = [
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
    let explanation = text::wrap(&wording::description(&rules).join(" "), "");
    output::paragraphs([text::rules_line(&rules), explanation, goals(&rules), variants()])
}

/// Counts the places of each winning shape, and draws the shape in each orientation.
fn goals(rules: &Rules) -> String {
    let shapes = rules.winning_places();
    let total: usize = shapes.iter().map(|(_, places)| places.len()).sum();
    let mut text = styled(BOLD, format!("{}:", text::counted(total as u64, "goal", "goals")));
    for (shape, places) in shapes {
        let count = text::counted(places.len() as u64, "place", "places");
        text += &format!("\n\n  {}: {count}", shape.title());
        if let Some(points) = rules.scoring().points(shape) {
            text += &format!(", {}", text::counted(points, "point", "points"));
        }
        let drawings = rules.drawings(shape);
        if drawings.iter().any(|drawing| drawing.contains('o')) {
            text += ", where ○ must be empty";
        }
        let pictures: Vec<_> = drawings.iter().map(|drawing| picture(drawing)).collect();
        text += &format!("\n{}", text::side_by_side(&pictures));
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
    let goals = format!(
        "a list of {} and drawings such as xxx/.x. (x is a stone, o must be empty, and a dot is any cell)",
        Goals::names().join(", ")
    );
    let lines = textwrap::wrap(&goals, 72)
        .into_iter()
        .zip(std::iter::once("--goals").chain(std::iter::repeat("")));
    let mut rows: Vec<_> =
        lines.map(|(line, flag)| vec![flag.to_owned(), line.into_owned()]).collect();
    rows.extend(RULE_FLAGS.map(|row| row.map(str::to_owned).to_vec()));
    let games: Vec<_> = Game::ALL.iter().map(|game| game.name()).collect();
    rows.push(vec!["--game".to_owned(), games.join(", ")]);
    for (index, &drops) in Drops::ALL.iter().enumerate() {
        let flag = if index == 0 { "--drops" } else { "" };
        let meaning = format!("{drops:<22}cells chosen by {}", wording::choosers(drops));
        rows.push(vec![flag.to_owned(), meaning]);
    }
    format!("{}\n{}", styled(BOLD, "Variants on offer:"), text::table(&["", ""], rows))
}
