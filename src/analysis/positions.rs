//! The whole table as a stream of positions, one for each symmetry class.

use std::borrow::Borrow;
use std::{fmt, vec};

use serde::{Serialize, Serializer};

use super::stats::is_counted;
use super::{Filter, RatedPosition};
use crate::database::{Database, Table};
use crate::error::Error;
use crate::game::{Colour, Evaluation, Position, Stones, Symmetry, Value};
use crate::index::{Tier, subsets};
use crate::platform;
use crate::progress::{Stage, Watch};

/// A position that stands for its class under rotation and reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WeightedPosition {
    /// The position and its value. In the move phase, Black is to move.
    pub rated: RatedPosition,
    /// The number of placements in the class: 1, 2, 4 or 8.
    pub weight: u8,
}

impl Serialize for WeightedPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            position: Position,
            to_move: Colour,
            #[serde(flatten)]
            value: Evaluation,
            weight: u8,
        }
        let WeightedPosition { rated: RatedPosition { position, value }, weight } = *self;
        let value = position.evaluation(value);
        Json { position, to_move: position.to_move(), value, weight }.serialize(serializer)
    }
}

/// The placements that [`Database::stats`] counts, one of each class, in the order of the table. It
/// ends after an error.
///
/// A dense table is read a row at a time. A compact table is first filled in, in memory.
#[must_use]
pub struct Positions<D> {
    database: D,
    /// The value of each code that matches the filter.
    admitted: [Option<Value>; 256],
    /// The rows of the table that are still to be read.
    rows: vec::IntoIter<(Tier, usize)>,
    /// `None` until the first row is read.
    table: Option<Table>,
    /// The stones of the side to move in the current row.
    mover: Stones,
    /// What is left of the current row: the other side's stones, the value and the weight.
    found: vec::IntoIter<(Stones, Value, u8)>,
    watch: Watch,
}

impl Database {
    /// Lists every position that matches, up to symmetry.
    pub fn positions(&self, filter: &Filter) -> Positions<&Database> {
        Positions::new(self, filter)
    }
}

impl<D: Borrow<Database>> Positions<D> {
    /// As [`Database::positions`], for a database that is owned or shared.
    pub fn new(database: D, filter: &Filter) -> Positions<D> {
        let open = database.borrow();
        let admits = |&value: &Value| filter.admits(value) && is_counted(open.rules(), value);
        let admitted = std::array::from_fn(|code| open.legend().value(code as u8).filter(admits));
        let rows_of = |tier: Tier| (0..tier.rows).map(move |class| (tier, class));
        let rows: Vec<_> = filter.tiers(open).into_iter().flat_map(rows_of).collect();
        Positions {
            database,
            admitted,
            rows: rows.into_iter(),
            table: None,
            mover: Stones::NONE,
            found: Vec::new().into_iter(),
            watch: Watch::default(),
        }
    }

    /// Reports progress to `watch`, and stops if it says to.
    pub fn watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    fn read_row(&mut self, tier: Tier, class: usize) -> Result<(), Error> {
        let (database, watch) = (self.database.borrow(), &self.watch);
        let (index, slots) = (database.index(), tier.row(class));
        watch.report(Stage::Listing.at(slots.start, index.slots()))?;
        let table = match &mut self.table {
            Some(table) => table,
            unread => unread.insert(platform::on_threads(None, || database.table(watch))?),
        };
        let board = database.rules().board;
        let mover = index.classes(tier.movers()).representatives[class];
        // The symmetries that keep the mover's stones turn one slot of this row into another.
        let keeping: Vec<_> = Symmetry::all().filter(|g| g.apply(board, mover) == mover).collect();
        let weight = |other: Stones| {
            let images = keeping.iter().map(|g| g.apply(board, other));
            let is_least = images.clone().all(|image| image >= other);
            is_least
                .then(|| (Symmetry::COUNT / images.filter(|&image| image == other).count()) as u8)
        };
        let others = subsets::list(board.cells() - mover, tier.others());
        let codes = table.codes(database, slots)?;
        let found = others.into_iter().zip(&*codes).filter_map(|(other, &code)| {
            let value = self.admitted[usize::from(code)]?;
            Some((
                other,
                value,
                if keeping.len() == 1 { Symmetry::COUNT as u8 } else { weight(other)? },
            ))
        });
        let found: Vec<_> = found.collect();
        database.check_unchanged()?;
        (self.mover, self.found) = (mover, found.into_iter());
        Ok(())
    }
}

impl<D: Borrow<Database>> Iterator for Positions<D> {
    type Item = Result<WeightedPosition, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((other, value, weight)) = self.found.next() {
                let position =
                    Position::of_legal_sides(self.database.borrow().rules(), self.mover, other);
                return Some(Ok(WeightedPosition {
                    rated: RatedPosition { position, value },
                    weight,
                }));
            }
            let (tier, class) = self.rows.next()?;
            if let Err(error) = self.read_row(tier, class) {
                self.rows = Vec::new().into_iter();
                return Some(Err(error));
            }
        }
    }
}

impl<D> fmt::Debug for Positions<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Positions").field("rows_left", &self.rows.len()).finish_non_exhaustive()
    }
}
