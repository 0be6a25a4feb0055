//! Progress reports from a long job, and the way to cancel one.

use std::sync::Arc;

use crate::error::Error;

/// A report from a running solve, proof, grading or search. Reports may come from any of its threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The steps of this stage that are done.
    pub done: u64,
    /// The steps in this stage, if their number is known beforehand.
    pub total: Option<u64>,
}

/// A part of a solve, a proof, a grading or a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Solving the move phase. Each step is one ply.
    Moves,
    /// Turning the move phase's bit planes into table entries.
    Tabulating,
    /// Solving the drops.
    Drops,
    /// Waiting for the disk to finish the file.
    Writing,
    /// Proving entries.
    Proving,
    /// Asking a contestant for its move in each position of a suite.
    Asking,
    /// Playing games against a contestant.
    Playing,
    /// Searching for reachable positions. Each step is one position found. If the start lacks some
    /// symmetry, a second search counts from 0 again.
    Searching,
}

/// The caller's two callbacks for a long job: one receives progress, and one says whether to stop.
#[derive(Clone, Default)]
pub(crate) struct Watch<'a> {
    pub(crate) listener: Option<Arc<dyn Fn(Progress) + Send + Sync + 'a>>,
    pub(crate) cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync + 'a>>,
}

impl Watch<'_> {
    /// Reports progress, and then does [`Watch::check`].
    pub(crate) fn report(&self, progress: Progress) -> Result<(), Error> {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
        self.check()
    }

    /// Fails with [`Error::Cancelled`] if the job should stop.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let cancelled = self.cancelled.as_ref().is_some_and(|cancelled| cancelled());
        if cancelled { Err(Error::Cancelled) } else { Ok(()) }
    }
}

impl Stage {
    pub(crate) const fn at(self, done: usize, total: usize) -> Progress {
        Progress { stage: self, done: done as u64, total: Some(total as u64) }
    }
}
