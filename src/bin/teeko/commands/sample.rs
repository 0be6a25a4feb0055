//! `teeko sample`.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::ValueEnum;
use serde::Serialize;
use teeko::{Colour, Filter, Move, Phase, Position, Rules, Value};

use crate::context::Context;
use crate::failure::{Failure, Fallible};
use crate::json::{self, PositionFields, Text};
use crate::{output, wording};

const EXAMPLES: &str = "\
Examples:
  teeko sample --count 1000 --seed 1 > suite.csv
  teeko sample --outcome win --plies 5 --phase move      \"Win in 5\" puzzles
  teeko sample --plies 10-20 --format jsonl";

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

#[derive(Serialize)]
struct Sample {
    rules: Text<Rules>,
    #[serde(flatten)]
    position: PositionFields,
    best_moves: Vec<Text<Move>>,
}

pub fn run(context: &Context, args: &Args) -> Fallible {
    let database = context.open(context.select()?)?;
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
    let as_json = args.json || args.format == Format::Jsonl;
    let mut out = io::BufWriter::new(io::stdout().lock());
    if !as_json {
        let points = if json::is_scored(&rules) { "points," } else { "" };
        writeln!(out, "position,to_move,chooser,outcome,winner,plies,{points}best_moves")?;
    }
    for position in samples.take(args.count) {
        let position = position?;
        let (value, moves) = (database.value(&position)?, database.moves(&position)?);
        let best = moves.iter().take_while(|rated| rated.value == value).map(|rated| rated.choice);
        if as_json {
            let position = PositionFields::new(&position, value);
            output::json_line(
                &mut out,
                &Sample { rules: Text(rules), position, best_moves: best.map(Text).collect() },
            )?;
        } else {
            writeln!(out, "{},{}", csv_fields(&position, value), wording::moves(best))?;
        }
    }
    Ok(out.flush()?)
}

/// No field can hold a comma or a quote, so none needs quoting.
fn csv_fields(position: &Position, value: Value) -> String {
    let or_blank =
        |number: Option<u16>| number.map(|number| number.to_string()).unwrap_or_default();
    let mut fields = vec![
        position.to_string(),
        position.to_move().name().to_owned(),
        position.chooser().name().to_owned(),
        value.outcome().name().to_owned(),
        value.winner(position.to_move()).map_or("", Colour::name).to_owned(),
        or_blank(value.plies()),
    ];
    fields
        .extend(json::is_scored(position.rules()).then(|| or_blank(value.points().map(u16::from))));
    fields.join(",")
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
            Some(OutcomeName::Win) => filter.outcome(teeko::Outcome::Win),
            Some(OutcomeName::Draw) => filter.outcome(teeko::Outcome::Draw),
            Some(OutcomeName::Loss) => filter.outcome(teeko::Outcome::Loss),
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
