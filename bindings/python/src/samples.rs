//! Draws random positions, or lists them all, as the records that `teeko._arrays` unpacks.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use teeko::analysis::{Filter, Positions};
use teeko::{Database, Error};

use crate::arrays::value_record;
use crate::errors::{OrRaise, exception};
use crate::jobs::{self, StopFlag};

/// The arguments of `Database.sample`, already checked in Python.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SampleOptions {
    count: usize,
    seed: u64,
    distinct: bool,
    filters: Filters,
}

/// A range includes both its ends.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Filters {
    phase: Option<String>,
    outcome: Option<String>,
    plies: Option<(u16, u16)>,
    stones: Option<(usize, usize)>,
}

impl Filters {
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
        Ok(filter)
    }
}

/// A record for each sample: its side to move and then its cells. There are fewer records than were
/// asked for if too few positions match.
pub fn draw(database: &Database, options: &SampleOptions, stop: &StopFlag) -> PyResult<Vec<u8>> {
    let filter = options.filters.filter().or_raise()?;
    let filter = if options.distinct { filter.distinct() } else { filter };
    let samples = database.sample(&filter, options.seed).or_raise()?;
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

/// The positions that `Database.positions` has yet to yield. It is `None` after an interruption.
#[pyclass(module = "teeko._native")]
pub struct Listing(Option<Positions<Arc<Database>>>);

impl Listing {
    pub fn new(database: Arc<Database>, filters: &Filters) -> PyResult<Listing> {
        Ok(Listing(Some(Positions::new(database, &filters.filter().or_raise()?))))
    }
}

#[pymethods]
impl Listing {
    /// The next positions: all their cells, and a record for each of its symmetry id, value, side to
    /// move and weight.
    fn take(&mut self, py: Python<'_>, count: usize) -> PyResult<[Py<PyByteArray>; 2]> {
        let mut parts = [Vec::new(), Vec::new()];
        if let Some(positions) = self.0.take() {
            let job = jobs::run_reading(py, move |stop| {
                let mut positions = positions.watch(stop.watch());
                let (mut cells, mut records) = (Vec::new(), Vec::new());
                for listed in positions.by_ref().take(count) {
                    let listed = listed?;
                    let position = listed.rated.position;
                    cells.extend(position.signs().map(i8::cast_unsigned));
                    records.extend(position.symmetry_id().to_le_bytes());
                    records.extend(value_record(listed.rated.value));
                    records.extend([position.to_move().sign().cast_unsigned(), listed.weight]);
                }
                Ok((Some(positions), [cells, records]))
            })?;
            (self.0, parts) = job.or_raise()?;
        }
        Ok(parts.map(|bytes| PyByteArray::new(py, &bytes).unbind()))
    }
}
