//! The meaning of a table's bytes.
//!
//! An entry is one byte, a *code*. Codes count up from 1 through the values that the game can have,
//! from worst to best for the side to move, so comparing codes compares values.

use crate::game::{Outcome, Value};

/// The code of a slot whose placement of stones is not a legal position.
pub(crate) const NO_POSITION: u8 = 0;

/// The value that each code stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend {
    values: [Option<Value>; 256],
    len: u8,
}

impl Legend {
    /// `None` unless the values ascend, fit in a byte and include the draw.
    pub(crate) fn new(ascending: &[Value]) -> Option<Legend> {
        if !ascending.is_sorted_by(|a, b| a < b) || !ascending.contains(&Value::DRAW) {
            return None;
        }
        let value = |code: usize| ascending.get(code.checked_sub(1)?).copied();
        let len = ascending.len().try_into().ok()?;
        Some(Legend { values: std::array::from_fn(value), len })
    }

    #[inline]
    pub(crate) fn value(&self, code: u8) -> Option<Value> {
        self.values[usize::from(code)]
    }

    /// Every value with its code, ascending.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (u8, Value)> {
        (0..=u8::MAX).filter_map(|code| Some((code, self.value(code)?)))
    }

    /// The code of a value, or [`NO_POSITION`] if it has none.
    pub(crate) fn code(&self, value: Value) -> u8 {
        let listed = &self.values[1..=usize::from(self.len)];
        listed.binary_search(&Some(value)).map_or(NO_POSITION, |place| place as u8 + 1)
    }

    /// The highest code of a loss. Every code from 1 up to it is a loss too.
    pub(crate) fn last_loss(&self) -> u8 {
        self.entries().filter(|(_, value)| value.outcome() == Outcome::Loss).count() as u8
    }

    /// For each code, the code of the value one ply earlier.
    pub(crate) fn one_ply_earlier(&self) -> [u8; 256] {
        self.values.map(|value| value.map_or(NO_POSITION, |v| self.code(v.one_ply_earlier())))
    }
}
