//! Many boards at once. They cross as `bytes`, which no other thread can change while the GIL is
//! released, and answers go back as the records that `teeko._arrays` declares.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use teeko::game::{InputError, Outcome};
use teeko::{Database, Error, Position, Rules, Value};

use crate::errors::{OrRaise, exception};
use crate::moves;

/// A stretch of the caller's arrays: the index where it begins, its cells and its sides to move.
#[derive(FromPyObject)]
pub struct Boards(usize, PyBackedBytes, PyBackedBytes);

impl Boards {
    fn cells(&self) -> &[i8] {
        bytemuck::cast_slice(&self.1)
    }

    fn to_move(&self) -> &[i8] {
        bytemuck::cast_slice(&self.2)
    }

    /// Each position, with its index in the caller's arrays.
    fn positions(&self, rules: &Rules) -> impl Iterator<Item = PyResult<(usize, Position)>> {
        let boards = self.cells().chunks(usize::from(rules.board()).pow(2)).zip(self.to_move());
        boards.zip(self.0..).map(|((cells, &side), index)| {
            let read = Position::from_signs(rules, cells, side);
            Ok((index, read.map_err(|error| refused(index, &error))?))
        })
    }
}

fn refused(index: usize, error: &InputError) -> PyErr {
    let cause = error.cause();
    let message =
        format!("boards[{index}]: {cause}. In boards and to_move, Black is 1 and Red is -1");
    exception("InputError", &message, Some("boards"), &[("index", Some(index))])
}

/// Outcome, points, and two bytes of plies. Outcomes come at random, so it does not branch on them.
fn record(value: Value) -> [u8; 4] {
    let outcome = value.outcome().cmp(&Outcome::Draw) as i8;
    let [low, high] = value.plies().unwrap_or(u16::MAX).to_le_bytes();
    [outcome.cast_unsigned(), value.points().unwrap_or(0), low, high]
}

pub fn values(database: &Database, boards: &Boards) -> PyResult<Vec<u8>> {
    let mut values = Vec::with_capacity(boards.to_move().len());
    match database.values_of_signs(boards.cells(), boards.to_move(), &mut values) {
        Err(Error::Input(error)) => return Err(refused(boards.0 + values.len(), &error)),
        other => other.or_raise()?,
    }
    Ok(values.iter().copied().map(record).collect::<Vec<_>>().into_flattened())
}

/// For each legal move: its value, its board's index, its action, and whether it is a best one.
pub fn move_values(database: &Database, boards: &Boards) -> PyResult<Vec<u8>> {
    let (rules, mut records) = (database.rules(), Vec::new());
    for read in boards.positions(rules) {
        let (index, position) = read?;
        let moves = database.moves(&position).or_raise()?;
        for rated in &moves {
            records.extend(record(rated.value));
            records.extend((index as u64).to_le_bytes());
            records.extend((moves::action(rules, rated.choice)? as u16).to_le_bytes());
            records.push(u8::from(rated.value == moves[0].value));
        }
    }
    Ok(records)
}

pub fn symmetry_ids(rules: &Rules, boards: &Boards) -> PyResult<Vec<u8>> {
    let ids = boards.positions(rules).map(|read| Ok(read?.1.symmetry_id().to_le_bytes()));
    ids.collect::<PyResult<Vec<_>>>().map(Vec::into_flattened)
}
