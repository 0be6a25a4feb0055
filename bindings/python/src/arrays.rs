//! Answers many boards at once.
//!
//! Boards arrive as `bytes`, which no other thread can change while the GIL is released. Answers go
//! back as packed records, whose layouts `teeko._arrays` declares as `VALUE` and `MOVE`.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use teeko::game::Outcome;
use teeko::{Database, Error, Position, Rules, Value};

use crate::errors::{OrRaise, exception_at};
use crate::moves;

/// A chunk of the caller's arrays.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Chunk {
    /// The index of the chunk's first board in the caller's arrays.
    start: usize,
    cells: PyBackedBytes,
    to_move: PyBackedBytes,
}

impl Chunk {
    fn cells(&self) -> &[i8] {
        bytemuck::cast_slice(&self.cells)
    }

    fn to_move(&self) -> &[i8] {
        bytemuck::cast_slice(&self.to_move)
    }

    /// Each position, with its index in the caller's arrays.
    fn positions(&self, rules: &Rules) -> impl Iterator<Item = PyResult<(usize, Position)>> {
        let boards = self.cells().chunks(usize::from(rules.board()).pow(2)).zip(self.to_move());
        boards.zip(self.start..).map(|((cells, &side), index)| {
            let read = Position::from_signs(rules, cells, side);
            Ok((index, read.map_err(|error| illegal_board(index, &error))?))
        })
    }
}

fn illegal_board(index: usize, error: &Error) -> PyErr {
    let cause = error.cause();
    let message =
        format!("boards[{index}]: {cause}. In boards and to_move, Black is 1 and Red is -1");
    exception_at("InputError", &message, Some("boards"), &[("index", Some(index))])
}

/// A byte for the outcome, a byte for the points, and two for the plies, which are -1 in a draw.
pub fn value_record(value: Value) -> [u8; 4] {
    // A comparison gives 1, 0 or -1 without a branch, which would often be mispredicted.
    let outcome = value.outcome().cmp(&Outcome::Draw) as i8;
    let [low, high] = value.plies().unwrap_or(u16::MAX).to_le_bytes();
    [outcome.cast_unsigned(), value.points().unwrap_or(0), low, high]
}

pub fn values(database: &Database, chunk: &Chunk) -> PyResult<Vec<u8>> {
    let mut values = Vec::with_capacity(chunk.to_move().len());
    match database.values_of_signs(chunk.cells(), chunk.to_move(), &mut values) {
        Err(error) if error.kind().is_refusal() => {
            return Err(illegal_board(chunk.start + values.len(), &error));
        }
        other => other.or_raise()?,
    }
    Ok(values.iter().copied().map(value_record).collect::<Vec<_>>().into_flattened())
}

/// For each legal move: its value, its board's index, its action, and whether it is a best move.
pub fn move_values(database: &Database, chunk: &Chunk) -> PyResult<Vec<u8>> {
    let rules = database.rules();
    let mut records = Vec::new();
    for read in chunk.positions(rules) {
        let (index, position) = read?;
        let moves = database.moves_by_value(&position).or_raise()?;
        for rated in &moves {
            records.extend(value_record(rated.value));
            records.extend((index as u64).to_le_bytes());
            records.extend((moves::action(rules, rated.choice)? as u16).to_le_bytes());
            records.push(u8::from(rated.value == moves[0].value));
        }
    }
    Ok(records)
}

pub fn symmetry_ids(rules: &Rules, chunk: &Chunk) -> PyResult<Vec<u8>> {
    let mut ids = Vec::new();
    for read in chunk.positions(rules) {
        let (_, position) = read?;
        ids.extend(position.symmetry_id().to_le_bytes());
    }
    Ok(ids)
}
