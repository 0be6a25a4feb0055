//! How long jobs say where they are.

/// A report from a running solve or proof. Reports may come from any of its threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The steps of this stage that are done.
    pub done: u64,
    /// The steps that it has, if that is known beforehand.
    pub total: Option<u64>,
}

/// A part of a solve or proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Solving the move phase, a ply at a step.
    Moves,
    /// Turning the move phase's bit planes into table entries.
    Tabulating,
    /// Solving the drops.
    Drops,
    /// Waiting for the disk to finish the file.
    Writing,
    /// Proving entries.
    Proving,
}

/// Where reports go.
pub(crate) type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

impl Stage {
    pub(crate) const fn at(self, done: usize, total: usize) -> Progress {
        Progress { stage: self, done: done as u64, total: Some(total as u64) }
    }
}
