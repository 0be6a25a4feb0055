//! `teeko sample`.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::ValueEnum;
use teeko::analysis::{Filter, Phase};
use teeko::api::SampleReport;
use teeko::game::{Colour, Scoring};

use crate::failure::{Failure, Fallible};
use crate::flags::GlobalFlags;
use crate::selection::Selection;
use crate::{output, text};

const EXAMPLES: &str = "\
Examples:
  teeko sample --count 1000 --seed 1 > suite.csv
  teeko sample --outcome win --plies 5 --phase move      \"Win in 5\" puzzles
  teeko sample --plies 10-20 --format jsonl";

/// The rows that are written together, once the file that they came from is known to be unchanged.
const ROWS_AT_ONCE: usize = 1024;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many positions. Each is drawn afresh, so a narrow filter repeats some
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10)]
    count: usize,
    /// Only positions of this phase
    #[arg(long, ignore_case = true)]
    phase: Option<PhaseName>,
    /// Only this outcome for the side to move
    #[arg(long, ignore_case = true)]
    outcome: Option<OutcomeName>,
    /// Only wins and losses at this distance: 5, 5-9 or 20-
    #[arg(long, value_name = "RANGE", value_parser = range)]
    plies: Option<RangeInclusive<u16>>,
    /// Makes the sample repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// CSV with a heading, or JSON Lines
    #[arg(long, ignore_case = true, default_value = "csv")]
    format: Format,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum PhaseName {
    Drop,
    Move,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutcomeName {
    Win,
    Draw,
    Loss,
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
    let samples =
        database.sample(&args.filter(), args.seed.unwrap_or_else(|| fastrand::u64(..)))?;
    if samples.population() == 0 {
        let stats = format!("teeko stats {}", rules.flags());
        return Err(Failure::usage(format!(
            "no position of {rules} matches that filter: `{}` shows which values occur",
            stats.trim_end()
        )));
    }
    let (as_json, scored) =
        (args.json || args.format == Format::Jsonl, rules.scoring() != Scoring::None);
    let mut samples = samples.take(args.count);
    let mut heading = (!as_json).then(|| without_points_unless(scored, HEADING.map(str::to_owned)));
    loop {
        let reports =
            samples.by_ref().take(ROWS_AT_ONCE).map(|p| SampleReport::new(&database, &p?));
        let reports = reports.collect::<Result<Vec<_>, _>>()?;
        database.check_unchanged()?;
        let mut out = Vec::new();
        if as_json {
            reports.iter().try_for_each(|report| output::json_line(&mut out, report))?;
        } else {
            let rows = reports.iter().map(|report| without_points_unless(scored, fields(report)));
            let mut csv = csv::Writer::from_writer(&mut out);
            heading
                .take()
                .into_iter()
                .chain(rows)
                .try_for_each(|row| csv.write_record(row))
                .map_err(io::Error::from)?;
            csv.flush()?;
        }
        io::stdout().write_all(&out)?;
        if reports.len() < ROWS_AT_ONCE {
            return Ok(());
        }
    }
}

const HEADING: [&str; 8] =
    ["position", "to_move", "chooser", "outcome", "winner", "plies", "points", "best_moves"];

fn fields(SampleReport { position, value, best_moves, .. }: &SampleReport) -> [String; 8] {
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

fn without_points_unless(scored: bool, row: [String; 8]) -> Vec<String> {
    let kept = HEADING.into_iter().zip(row).filter(|&(name, _)| scored || name != "points");
    kept.map(|(_, field)| field).collect()
}

impl Args {
    fn filter(&self) -> Filter {
        let filter = match self.phase {
            None => Filter::default(),
            Some(PhaseName::Drop) => Filter::default().phase(Phase::Drop),
            Some(PhaseName::Move) => Filter::default().phase(Phase::Move),
        };
        let filter = match self.outcome {
            None => filter,
            Some(OutcomeName::Win) => filter.outcome(teeko::game::Outcome::Win),
            Some(OutcomeName::Draw) => filter.outcome(teeko::game::Outcome::Draw),
            Some(OutcomeName::Loss) => filter.outcome(teeko::game::Outcome::Loss),
        };
        self.plies.iter().cloned().fold(filter, Filter::plies)
    }
}

fn range(text: &str) -> Result<RangeInclusive<u16>, String> {
    let (least, most) =
        text.split_once("..").or(text.split_once(['-', '–'])).unwrap_or((text, text));
    let most = if most.is_empty() { Ok(u16::MAX) } else { most.trim().parse() };
    match (least.trim().parse(), most) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("give a distance such as 5, or a range such as 5-9 or 20-".to_owned()),
    }
}
