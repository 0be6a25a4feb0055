//! Counts the positions that can arise in play from the start.
//!
//! The search saves work by treating symmetric positions as one. That is exact only for the
//! symmetries that leave the start unchanged: the mirror image of a reachable position is reachable
//! from the mirror image of the start, and perhaps not from the start itself. So a start that lacks
//! some symmetry takes two searches: one with the start's own symmetries for the positions, and one
//! with all eight for the classes.

mod search;
mod sets;

use std::fmt;
use std::sync::Arc;

use crate::error::Error;
use crate::game::{Position, Rules, Symmetry};
use crate::index::Index;
use crate::platform;
use crate::progress::{Progress, Watch};

/// How many positions can arise in play from the start.
///
/// A position is a placement with its colours and its side to move. Finished games are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reachable {
    /// The positions.
    pub positions: u64,
    /// The positions, counting as one any that are rotations or reflections of each other.
    pub classes: u64,
}

/// A parallel search forward from the start. It needs only the rules, and no database.
///
/// ```
/// use teeko::Rules;
/// use teeko::analysis::ReachableSearch;
///
/// assert_eq!(ReachableSearch::new(&Rules::DAO)?.count()?.positions, 1_768_108);
/// # Ok::<(), teeko::Error>(())
/// ```
pub struct ReachableSearch<'a> {
    index: Index,
    start_symmetries: Vec<Symmetry>,
    watch: Watch<'a>,
}

impl<'a> ReachableSearch<'a> {
    /// Prepares a search, or gives [`Error::Memory`] if there is too little memory to run it.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let index = Index::new(rules);
        let start = Position::start(rules);
        let start_symmetries: Vec<_> =
            Symmetry::all().filter(|&symmetry| start.transformed(symmetry) == start).collect();
        platform::check_memory(search::peak_memory(&index, &start_symmetries))?;
        Ok(ReachableSearch { index, start_symmetries, watch: Watch::default() })
    }

    /// Calls `listener` as the search goes on.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Self { watch: Watch { listener: Some(Arc::new(listener)), ..self.watch }, ..self }
    }

    /// Asks `cancelled` many times a second. Once it says yes, the search gives
    /// [`Error::Cancelled`].
    #[must_use]
    pub fn cancel_when(self, cancelled: impl Fn() -> bool + Send + Sync + 'a) -> Self {
        Self { watch: Watch { cancelled: Some(Arc::new(cancelled)), ..self.watch }, ..self }
    }

    /// Runs the search.
    pub fn count(&self) -> Result<Reachable, Error> {
        // The memory that was free for `new` may be in use by now.
        platform::check_memory(search::peak_memory(&self.index, &self.start_symmetries))?;
        platform::on_threads(None, || {
            let mut reachable = search::count(&self.index, &self.start_symmetries, &self.watch)?;
            if self.start_symmetries.len() < Symmetry::COUNT {
                let all: Vec<_> = Symmetry::all().collect();
                reachable.classes = search::count(&self.index, &all, &self.watch)?.classes;
            }
            Ok(reachable)
        })
    }
}

impl fmt::Debug for ReachableSearch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReachableSearch").field("rules", self.index.rules()).finish_non_exhaustive()
    }
}
