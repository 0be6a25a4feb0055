//! Draws random positions, as the records that `teeko._arrays` unpacks.

use pyo3::prelude::*;
use teeko::analysis::Filter;
use teeko::{Database, Error};

use crate::errors::{OrRaise, exception};
use crate::jobs::StopFlag;

/// The arguments of `Database.sample`, already checked in Python. A range includes both its ends.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SampleOptions {
    count: usize,
    seed: u64,
    phase: Option<String>,
    outcome: Option<String>,
    plies: Option<(u16, u16)>,
    stones: Option<(usize, usize)>,
    distinct: bool,
}

impl SampleOptions {
    fn filter(&self) -> Result<Filter, Error> {
        let mut filter = Filter::default();
        if let Some(name) = &self.phase {
            filter = filter.phase(name.parse()?);
        }
        if let Some(name) = &self.outcome {
            filter = filter.outcome(name.parse()?);
        }
        if let Some((least, most)) = self.plies {
            filter = filter.plies(least..=most);
        }
        if let Some((least, most)) = self.stones {
            filter = filter.stones(least..=most);
        }
        Ok(if self.distinct { filter.distinct() } else { filter })
    }
}

/// A record for each sample: its side to move and then its cells. There are fewer records than were
/// asked for if too few positions match.
pub fn draw(database: &Database, options: &SampleOptions, stop: &StopFlag) -> PyResult<Vec<u8>> {
    let samples = database.sample(&options.filter().or_raise()?, options.seed).or_raise()?;
    let population = samples.population().try_into().unwrap_or(usize::MAX);
    let count = if options.distinct { options.count.min(population) } else { options.count };
    let record_length = 1 + usize::from(database.rules().board()).pow(2);
    let mut records = Vec::new();
    records.try_reserve_exact(count.saturating_mul(record_length)).map_err(|_| {
        let message = format!("count={} does not fit in memory: ask for fewer", options.count);
        exception("OutOfMemoryError", &message, Some("count"))
    })?;
    for position in samples.take(count).take_while(|_| !stop.is_set()) {
        let position = position.or_raise()?;
        records.push(position.to_move().sign().cast_unsigned());
        records.extend(position.signs().map(i8::cast_unsigned));
    }
    Ok(records)
}
