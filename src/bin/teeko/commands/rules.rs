//! `teeko rules`.

use teeko::api::{RulesReport, wording};
use teeko::{Cell, Drops, Rules};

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
  teeko rules --game dao";

const VARIANTS: [[&str; 2]; 6] = [
    ["--goals", "standard, advanced, or a list of line, square2 to square7 and diamond"],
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
        let mut drawings: Vec<_> = places.iter().map(draw).collect();
        drawings.sort();
        drawings.dedup();
        let points = rules
            .scoring()
            .points(shape)
            .map(|points| format!(", {}", numbers::counted(points, "point", "points")));
        let count = numbers::counted(places.len() as u64, "place", "places");
        text += &format!("\n\n  {}: {count}{}", wording::shape(shape), points.unwrap_or_default());
        for row in 0..drawings.iter().map(Vec::len).max().unwrap_or(0) {
            let piece = |drawing: &Vec<String>| {
                format!("{:12}", drawing.get(row).map_or("", String::as_str))
            };
            text += format!("\n    {}", drawings.iter().map(piece).collect::<String>()).trim_end();
        }
    }
    text
}

/// The rows of the smallest box around some cells.
fn draw(cells: &[Cell; 4]) -> Vec<String> {
    let span = |coordinate: fn(Cell) -> u8| {
        let all = cells.map(coordinate);
        all.into_iter().min().unwrap_or(0)..=all.into_iter().max().unwrap_or(0)
    };
    let mark = |file, rank| {
        if Cell::new(file, rank).is_some_and(|cell| cells.contains(&cell)) {
            "●"
        } else {
            board::EMPTY
        }
    };
    let row = |rank| span(Cell::file).map(|file| mark(file, rank)).collect::<Vec<_>>().join(" ");
    span(Cell::rank).rev().map(row).collect()
}
