//! `teeko sample`: prints random positions with their values, as CSV or JSON Lines.

use std::fmt::Display;

use teeko::analysis::RatedPosition;
use teeko::report::SampleReport;

use super::rows::{Row, RowFlags};
use crate::dialect::command_for;
use crate::failure::{Failure, Fallible};
use crate::flags::GlobalFlags;
use crate::selection::Selection;
use crate::text;

const EXAMPLES: &str = "\
Examples:
  teeko sample --count 1000 --seed 1 > suite.csv
  teeko sample --outcome win --plies 5 --phase move      \"Win in 5\" puzzles
  teeko sample --plies 10-20 --format jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of positions. Each is picked independently, so a position may be repeated
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10)]
    count: usize,
    /// The random seed; the same seed gives the same sample
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rows: RowFlags,
}

impl Row for SampleReport {
    const COLUMNS: &[&str] =
        &["position", "to_move", "chooser", "outcome", "winner", "plies", "points", "best_moves"];

    fn rated(&self) -> &RatedPosition {
        &self.rated
    }

    fn own_field(&self) -> impl Display {
        text::moves(self.best_moves.iter().copied())
    }
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let database = Selection::new(flags)?.open()?;
    let rules = *database.rules();
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let samples = database.sample(&args.rows.filter(), seed)?;
    if samples.population() == 0 {
        return Err(Failure::usage(format!(
            "no position of {rules} matches that filter: `{}` shows which values occur",
            command_for("stats", &rules.options())
        )));
    }
    let report = |position: &_| SampleReport::new(&database, position);
    args.rows.print(&database, samples.take(args.count), report).map(drop)
}
