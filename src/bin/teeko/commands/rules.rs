//! `teeko rules`.

use teeko::Rules;
use teeko::api::{RulesReport, wording};
use teeko::game::Drops;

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
  teeko rules --game dao";

const VARIANTS: [[&str; 2]; 8] = [
    ["--goals", "standard, advanced, or a list of line, square2 to square7, diamond,"],
    ["", "hollow-diamond, hollow-square3, tilted-square and drawings such as"],
    ["", "xxx/.x. (x a stone, o a cell that must be empty, a dot any cell)"],
    ["--no-centre", "Black's first stone may not go on the centre"],
    ["--movement", "king, orthogonal or knight"],
    ["--board", "4, 5, 6 or 7 cells a side"],
    ["--scoring", "none, or tournament for Scarne's points"],
    ["--game", "teeko or dao"],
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
    let drops = Drops::ALL.iter().enumerate().map(|(number, &drops)| {
        let flag = if number == 0 { "--drops" } else { "" };
        vec![flag.to_owned(), format!("{drops:<22}cells chosen by {}", wording::choosers(drops))]
    });
    let variants = VARIANTS.into_iter().map(|row| row.map(str::to_owned).to_vec()).chain(drops);
    let variants =
        format!("{}\n{}", styled(BOLD, "Variants on offer:"), layout::table(&["", ""], variants));
    output::paragraphs([text::rules_line(&rules), explanation, goals(&rules), variants])
}

/// Each shape counted, and drawn once for each way that it can be turned.
fn goals(rules: &Rules) -> String {
    let shapes = rules.winning_shapes();
    let total: usize = shapes.iter().map(|(_, places)| places.len()).sum();
    let mut text = styled(BOLD, format!("{}:", numbers::counted(total as u64, "goal", "goals")));
    for (shape, places) in shapes {
        let drawings = rules.drawings(shape);
        let points = rules
            .scoring()
            .points(shape)
            .map(|points| format!(", {}", numbers::counted(points, "point", "points")));
        let count = numbers::counted(places.len() as u64, "place", "places");
        text += &format!("\n\n  {}: {count}{}", wording::shape(shape), points.unwrap_or_default());
        if drawings.iter().any(|drawing| drawing.contains('o')) {
            text += ", where ○ must be empty";
        }
        text += &format!(
            "\n{}",
            layout::side_by_side(&drawings.iter().map(|d| picture(d)).collect::<Vec<_>>())
        );
    }
    text
}

fn picture(drawing: &str) -> String {
    let mark = |mark| match mark {
        'x' => "●",
        'o' => "○",
        _ => board::EMPTY,
    };
    let row =
        |marks: &str| format!("  {}\n", marks.chars().map(mark).collect::<Vec<_>>().join(" "));
    drawing.split('/').map(row).collect()
}
