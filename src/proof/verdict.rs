//! What a proof found.

use crate::game::{Position, Value};

/// The most faults that are listed. One wrong entry can also make its parents look wrong, and it
/// has at most 32, so the list has room for them all.
pub(super) const LISTED_FAULTS: usize = 50;

/// The result of checking every entry of a database.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// How many entries were checked. The proof stops after a tier with faults, since the later
    /// tiers depend on that one.
    pub entries: u64,
    /// How many entries are wrong.
    pub wrong: u64,
    /// Up to fifty of the wrong entries.
    pub faults: Vec<Fault>,
}

impl Proof {
    /// Whether every entry is right.
    pub const fn holds(&self) -> bool {
        self.wrong == 0
    }
}

/// An entry that disagrees with the rules or with its children.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Its slot in the [`Index`](crate::database::Index).
    pub slot: usize,
    /// Its position. `None` if the slot's placement of stones is not a legal position.
    pub position: Option<Position>,
    /// What the database holds. `None` for no value.
    pub stored: Option<Value>,
    /// What it should hold. `None` for no value.
    pub derived: Option<Value>,
}
