//! Random positions, as the records that `teeko._arrays` unpacks.

use pyo3::prelude::*;
use teeko::Database;
use teeko::analysis::{Filter, Phase};
use teeko::game::Outcome;

use crate::errors::{OrRaise, exception};
use crate::jobs::Stop;

/// Checked by the Python side. Ranges include both their ends.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted {
    count: usize,
    seed: u64,
    phase: Option<String>,
    outcome: Option<String>,
    plies: Option<(u16, u16)>,
    stones: Option<(usize, usize)>,
    distinct: bool,
}

impl Wanted {
    fn filter(&self) -> Filter {
        let phase =
            self.phase.iter().map(|name| if name == "drop" { Phase::Drop } else { Phase::Move });
        let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss].into_iter();
        let outcome = outcomes.filter(|outcome| self.outcome.as_deref() == Some(outcome.name()));
        let filter = if self.distinct { Filter::default().distinct() } else { Filter::default() };
        let filter = outcome.fold(phase.fold(filter, Filter::phase), Filter::outcome);
        let filter = self.plies.iter().fold(filter, |all, &(from, to)| all.plies(from..=to));
        self.stones.iter().fold(filter, |all, &(from, to)| all.stones(from..=to))
    }
}

/// For each sample its side to move and then its cells. There may be fewer than are wanted.
pub fn draw(database: &Database, wanted: &Wanted, stop: &Stop) -> PyResult<Vec<u8>> {
    let samples = database.sample(&wanted.filter(), wanted.seed).or_raise()?;
    let population = samples.population().try_into().unwrap_or(usize::MAX);
    let most = if wanted.distinct { wanted.count.min(population) } else { wanted.count };
    let (mut records, width) = (Vec::new(), usize::from(database.rules().board()).pow(2) + 1);
    records.try_reserve_exact(most.saturating_mul(width)).map_err(|_| {
        let message = format!("count={} does not fit in memory: ask for fewer", wanted.count);
        exception("OutOfMemoryError", &message, Some("count"), &[])
    })?;
    for position in samples.take(most).take_while(|_| !stop.is_requested()) {
        let position = position.or_raise()?;
        records.push(position.to_move().sign().cast_unsigned());
        records.extend(position.signs().map(i8::cast_unsigned));
    }
    Ok(records)
}
