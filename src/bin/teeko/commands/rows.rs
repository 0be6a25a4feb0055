//! What `sample` and `export` share: the flags that filter positions, and the writer of their rows.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::ValueEnum;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::Serialize;
use teeko::analysis::{Filter, Phase, RatedPosition};
use teeko::game::{Colour, Outcome, Scoring};
use teeko::{Database, Error};

use crate::failure::Fallible;
use crate::flags::one_of;
use crate::output;

const BATCH_ROWS: usize = 1 << 14;
const ROWS_PER_TASK: usize = 1 << 10;

#[derive(clap::Args)]
pub struct RowFlags {
    /// Only positions with this many stones on the board: 8, 0-3 or 6-
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    stones: Option<RangeInclusive<u16>>,
    /// Only positions of this phase
    #[arg(long, ignore_case = true, value_parser = one_of(Phase::ALL))]
    phase: Option<Phase>,
    /// Only this outcome for the side to move
    #[arg(long, ignore_case = true, value_parser = one_of(Outcome::ALL))]
    outcome: Option<Outcome>,
    /// Only wins and losses that are this many plies from the end: 5, 5-9 or 20-
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    plies: Option<RangeInclusive<u16>>,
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

/// A line of output: a position with its value, and one more field.
pub trait Row: Serialize {
    /// The heading of the CSV. The last column is the row's own field.
    const COLUMNS: &[&str];

    fn rated(&self) -> &RatedPosition;

    fn own_field(&self) -> impl Display;
}

impl RowFlags {
    pub fn filter(&self) -> Filter {
        let stones =
            self.stones.iter().map(|range| usize::from(*range.start())..=usize::from(*range.end()));
        let filter = stones.fold(Filter::default(), Filter::stones);
        let filter = self.phase.into_iter().fold(filter, Filter::phase);
        let filter = self.outcome.into_iter().fold(filter, Filter::outcome);
        self.plies.clone().into_iter().fold(filter, Filter::plies)
    }

    /// Prints a row for each item, and returns how many. The cores share the making of the rows.
    pub fn print<T: Sync, R: Row>(
        &self,
        database: &Database,
        mut items: impl Iterator<Item = Result<T, Error>>,
        row: impl Fn(&T) -> Result<R, Error> + Sync,
    ) -> Fallible<u64> {
        let as_json = self.json || self.format == Format::Jsonl;
        let is_scored = database.rules().scoring() != Scoring::None;
        let columns = || R::COLUMNS.iter().copied().filter(|&name| is_scored || name != "points");
        if !as_json {
            output::csv([columns().map(str::to_owned).collect()])?;
        }
        let text_of = |items: &[T]| -> Fallible<Vec<u8>> {
            let rows = items.iter().map(&row).collect::<Result<Vec<R>, Error>>()?;
            let mut text = Vec::with_capacity(128 * rows.len());
            if as_json {
                rows.iter().try_for_each(|row| output::json_line(&mut text, row))?;
            } else {
                write_csv(&mut text, &rows, &columns().collect::<Vec<_>>())?;
            }
            Ok(text)
        };
        let pool = ThreadPoolBuilder::new().build().map_err(Error::threads)?;
        let mut printed = 0;
        loop {
            let batch = items.by_ref().take(BATCH_ROWS).collect::<Result<Vec<T>, Error>>()?;
            let texts: Vec<_> =
                pool.install(|| batch.par_chunks(ROWS_PER_TASK).map(text_of).collect());
            // No row may come from a file that was being overwritten.
            database.check_unchanged()?;
            for text in texts {
                io::stdout().write_all(&text?)?;
            }
            printed += batch.len() as u64;
            if batch.len() < BATCH_ROWS {
                return Ok(printed);
            }
        }
    }
}

fn write_csv(out: &mut Vec<u8>, rows: &[impl Row], columns: &[&str]) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let mut field = String::new();
    for row in rows {
        let RatedPosition { position, value, .. } = row.rated();
        for &column in columns {
            field.clear();
            // Writing into a string cannot fail.
            let _ = match column {
                "position" => write!(field, "{position}"),
                "to_move" => field.write_str(position.to_move().name()),
                "chooser" => field.write_str(position.chooser().name()),
                "outcome" => field.write_str(value.outcome().name()),
                "winner" => {
                    field.write_str(value.winner(position.to_move()).map_or("", Colour::name))
                }
                "plies" => value.plies().map_or(Ok(()), |plies| write!(field, "{plies}")),
                "points" => value.points().map_or(Ok(()), |points| write!(field, "{points}")),
                _ => write!(field, "{}", row.own_field()),
            };
            writer.write_field(&field)?;
        }
        writer.write_record(None::<&[u8]>)?;
    }
    writer.flush()
}

fn parse_range(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (least, most) =
        text.split_once("..").or(text.split_once(['-', '–'])).unwrap_or((text, text));
    let most = if most.is_empty() { Ok(u16::MAX) } else { most.trim().parse() };
    match (least.trim().parse(), most) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("give a number such as 5, or a range such as 5-9 or 20-"),
    }
}
