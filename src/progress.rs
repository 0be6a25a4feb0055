//! Progress reports from a long job, and the way to cancel one. Each job takes a [`Watch`].
//!
//! ```
//! use teeko::error::ErrorKind;
//! use teeko::progress::Watch;
//! use teeko::{Rules, Solver};
//!
//! let watch = Watch::new().on_progress(|step| println!("{step:?}")).cancel_when(|| true);
//! let error = Solver::new().watch(watch).solve(&Rules::STANDARD).unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::Cancelled);
//! ```

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, ErrorKind};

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
    /// Listing positions. Each step is one slot of the table.
    Listing,
}

/// The caller's two callbacks for a long job: one receives progress, and one says whether to stop.
#[derive(Clone, Default)]
#[must_use]
pub struct Watch {
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Watch {
    /// A watch that reports to nobody and never cancels.
    pub fn new() -> Watch {
        Watch::default()
    }

    /// Calls `listener` as the job goes on.
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Watch {
        Watch { listener: Some(Arc::new(listener)), ..self }
    }

    /// Calls `cancelled` many times a second. Once that returns `true`, the job removes any
    /// unfinished file and fails with [`ErrorKind::Cancelled`].
    pub fn cancel_when(self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Watch {
        Watch { cancelled: Some(Arc::new(cancelled)), ..self }
    }

    /// Reports progress, and then does [`Watch::check`].
    pub(crate) fn report(&self, progress: Progress) -> Result<(), Error> {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
        self.check()
    }

    /// Fails with [`ErrorKind::Cancelled`] if the job should stop.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.cancelled.as_ref().is_some_and(|cancelled| cancelled()) {
            return Err(Error::new(
                ErrorKind::Cancelled,
                "the work was cancelled",
                "start it again",
            ));
        }
        Ok(())
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}

impl Stage {
    pub(crate) const fn at(self, done: usize, total: usize) -> Progress {
        Progress { stage: self, done: done as u64, total: Some(total as u64) }
    }
}
