//! `teeko sample`: prints random positions with their values, as CSV or JSON Lines.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::ValueEnum;
use teeko::analysis::{Filter, Phase, RatedPosition};
use teeko::game::{Colour, Outcome, Scoring};
use teeko::report::SampleReport;

use crate::dialect::command_for;
use crate::failure::{Failure, Fallible};
use crate::flags::{GlobalFlags, one_of};
use crate::selection::Selection;
use crate::{output, text};

const EXAMPLES: &str = "\
Examples:
  teeko sample --count 1000 --seed 1 > suite.csv
  teeko sample --outcome win --plies 5 --phase move      \"Win in 5\" puzzles
  teeko sample --plies 10-20 --format jsonl";

/// Rows are printed in batches. Before each batch is printed, the database file is checked to be
/// unchanged, so that no row comes from a file that was being overwritten.
const BATCH_ROWS: usize = 1024;

const COLUMNS: [&str; 8] =
    ["position", "to_move", "chooser", "outcome", "winner", "plies", "points", "best_moves"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of positions. Each is picked independently, so a position may be repeated
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10)]
    count: usize,
    /// Only positions of this phase
    #[arg(long, ignore_case = true, value_parser = one_of(Phase::ALL))]
    phase: Option<Phase>,
    /// Only this outcome for the side to move
    #[arg(long, ignore_case = true, value_parser = one_of(Outcome::ALL))]
    outcome: Option<Outcome>,
    /// Only wins and losses that are this many plies from the end: 5, 5-9 or 20-
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    plies: Option<RangeInclusive<u16>>,
    /// The random seed; the same seed gives the same sample
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// CSV with a heading, or JSON Lines
    #[arg(long, ignore_case = true, default_value = "csv")]
    format: Format,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Csv,
    #[value(alias = "json")]
    Jsonl,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let database = Selection::new(flags)?.open()?;
    let rules = *database.rules();
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let samples = database.sample(&args.filter(), seed)?;
    if samples.population() == 0 {
        return Err(Failure::usage(format!(
            "no position of {rules} matches that filter: `{}` shows which values occur",
            command_for("stats", &rules.options())
        )));
    }
    let as_json = args.json || args.format == Format::Jsonl;
    let scored = rules.scoring() != Scoring::None;
    if !as_json {
        output::csv([csv_row(COLUMNS.map(str::to_owned), scored)])?;
    }
    let mut samples = samples.take(args.count);
    loop {
        let mut reports = Vec::new();
        for position in samples.by_ref().take(BATCH_ROWS) {
            reports.push(SampleReport::new(&database, &position?)?);
        }
        database.check_unchanged()?;
        if as_json {
            let mut lines = Vec::new();
            for report in &reports {
                output::json_line(&mut lines, report)?;
            }
            io::stdout().write_all(&lines)?;
        } else {
            output::csv(reports.iter().map(|report| csv_row(fields(report), scored)))?;
        }
        if reports.len() < BATCH_ROWS {
            return Ok(());
        }
    }
}

/// One field for each of [`COLUMNS`].
fn fields(SampleReport { rated, best_moves, .. }: &SampleReport) -> [String; 8] {
    let RatedPosition { position, value, .. } = rated;
    let or_blank =
        |number: Option<u16>| number.map(|number| number.to_string()).unwrap_or_default();
    [
        position.to_string(),
        position.to_move().name().to_owned(),
        position.chooser().name().to_owned(),
        value.outcome().name().to_owned(),
        value.winner(position.to_move()).map_or("", Colour::name).to_owned(),
        or_blank(value.plies()),
        or_blank(value.points().map(u16::from)),
        text::moves(best_moves.iter().copied()),
    ]
}

/// Leaves out the column of points, unless the rules have scoring.
fn csv_row(fields: [String; 8], scored: bool) -> Vec<String> {
    let kept = COLUMNS.into_iter().zip(fields).filter(|&(name, _)| scored || name != "points");
    kept.map(|(_, field)| field).collect()
}

impl Args {
    fn filter(&self) -> Filter {
        let filter = self.phase.into_iter().fold(Filter::default(), Filter::phase);
        let filter = self.outcome.into_iter().fold(filter, Filter::outcome);
        self.plies.clone().into_iter().fold(filter, Filter::plies)
    }
}

fn parse_range(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (least, most) =
        text.split_once("..").or(text.split_once(['-', '–'])).unwrap_or((text, text));
    let most = if most.is_empty() { Ok(u16::MAX) } else { most.trim().parse() };
    match (least.trim().parse(), most) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("give a distance such as 5, or a range such as 5-9 or 20-"),
    }
}
