//! `teeko export`: prints the whole table up to symmetry, as CSV or JSON Lines.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use teeko::analysis::{RatedPosition, WeightedPosition};

use super::rows::{Row, RowFlags};
use crate::failure::Fallible;
use crate::flags::GlobalFlags;
use crate::output::{self, Bar};
use crate::selection::Selection;

const EXAMPLES: &str = "\
Each row stands for a position and its rotations and reflections, and its weight says how many
placements those are. The move phase is listed with Black to move.

Examples:
  teeko export > standard.csv                  12 million rows, 600 MB
  teeko export --stones 0-3 --outcome draw
  teeko export --game dao --format jsonl > dao.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    rows: RowFlags,
}

impl Row for WeightedPosition {
    const COLUMNS: &[&str] =
        &["position", "to_move", "outcome", "winner", "plies", "points", "weight"];

    fn rated(&self) -> &RatedPosition {
        &self.rated
    }

    fn own_field(&self) -> impl Display {
        self.weight
    }
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let database = Selection::new(flags)?.open()?;
    let mut positions = database.positions(&args.rows.filter());
    // On one terminal, a bar would be mixed into the rows.
    let bar = (!io::stdout().is_terminal()).then(|| Bar::named("Exporting"));
    if let Some(bar) = &bar {
        positions = positions.watch(bar.watch());
    }
    if args.rows.print(&database, positions, |&listed| Ok(listed))? == 0 {
        drop(bar);
        output::note("No position matches that filter. `teeko stats` shows which values occur.");
    }
    Ok(())
}
