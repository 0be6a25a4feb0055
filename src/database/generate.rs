//! Generates databases: from rules to a finished file.

use std::io::{self, Cursor};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, fs};

use super::requirements::{Requirements, check_disk};
use super::staging::{self, StagedFile};
use super::writer::{Output, Writer};
use super::{Database, Encoding, Store};
use crate::error::Error;
use crate::game::Rules;
use crate::index::Index;
use crate::platform::{self, Buffer, Stopwatch};
use crate::progress::{Progress, Stage, Watch};
use crate::solve::HalfSolved;

/// Solves rule sets. The file written is the same for any threads and vector path.
#[derive(Clone, Default)]
#[must_use]
pub struct Solver {
    encoding: Encoding,
    threads: Option<NonZeroUsize>,
    portable: bool,
    watch: Watch<'static>,
}

/// The move phase, from one rule set to the next.
#[derive(Default)]
struct Sharing {
    kept: Option<HalfSolved>,
    /// Whether the next will use it.
    keep: bool,
}

impl Sharing {
    /// Moves on to one of the rule sets.
    fn reach<'a>(&mut self, rule_sets: &'a [Rules], at: usize) -> &'a Rules {
        self.keep =
            rule_sets.get(at + 1).map(Rules::move_phase) == Some(rule_sets[at].move_phase());
        &rule_sets[at]
    }
}

/// A database that has just been written.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The database, opened from its file.
    pub database: Database,
    /// The length of the file.
    pub bytes: u64,
    /// The time spent solving, without the writing.
    pub solving: Duration,
}

impl Solver {
    /// A solver that writes dense files, on every core, with the widest vectors that the processor has.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Sets the encoding.
    pub fn encoding(self, encoding: Encoding) -> Solver {
        Solver { encoding, ..self }
    }

    /// Solves on this many threads of its own, not on the current rayon pool.
    pub fn threads(self, threads: NonZeroUsize) -> Solver {
        Solver { threads: Some(threads), ..self }
    }

    /// Keeps to the instructions that every processor of this architecture has.
    pub fn portable(self, portable: bool) -> Solver {
        Solver { portable, ..self }
    }

    /// Calls `listener` as a solve goes on.
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Solver {
        Solver { watch: Watch { listener: Some(Arc::new(listener)), ..self.watch }, ..self }
    }

    /// Asks `cancelled` many times a second. Once it says yes, a solve removes its unfinished file
    /// and gives [`Error::Cancelled`].
    pub fn cancel_when(self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Solver {
        Solver { watch: Watch { cancelled: Some(Arc::new(cancelled)), ..self.watch }, ..self }
    }

    /// What solving a rule set into a file takes. Large solves check this before they start.
    pub fn requirements(&self, rules: &Rules) -> Requirements {
        Requirements::of(rules, self.encoding)
    }

    /// Solves into memory, and writes nothing.
    pub fn solve(&self, rules: &Rules) -> Result<Database, Error> {
        self.solve_memory(rules, &mut Sharing::default())
    }

    /// Solves rule sets into memory one at a time, sharing work as [`Solver::solve_into`] does.
    pub(super) fn solve_each(
        &self,
        rule_sets: &[Rules],
    ) -> impl Iterator<Item = Result<Database, Error>> {
        let mut sharing = Sharing::default();
        (0..rule_sets.len())
            .map(move |at| self.solve_memory(sharing.reach(rule_sets, at), &mut sharing))
    }

    fn solve_memory(&self, rules: &Rules, sharing: &mut Sharing) -> Result<Database, Error> {
        if rules.is_large() {
            let needs = self.requirements(rules);
            platform::check_memory(needs.memory + needs.disk)?;
        }
        // Room for either encoding: the pages that a compact table leaves untouched cost nothing.
        let needed = super::header::dense_bytes(rules);
        let refused = || Error::Memory { needed, available: None };
        let mut file = Buffer::zeroed(needed.try_into().map_err(|_| refused())?)?;
        let (bytes, _) = platform::on_threads(self.threads, || {
            self.write(rules, sharing, &mut Cursor::new(&mut *file), &|_| refused())
        })?;
        Database::in_memory(file.freeze()?, bytes)
    }

    /// Solves into a file. An existing database there is replaced whole; any other file is refused.
    pub fn solve_to(&self, rules: &Rules, path: impl AsRef<Path>) -> Result<Solved, Error> {
        let path = path.as_ref();
        staging::check_replaceable(path)?;
        platform::on_threads(self.threads, || self.solve_file(rules, &mut Sharing::default(), path))
    }

    /// Solves rule sets into a store, in order. Neighbours that differ only in their drops share
    /// one solve of the move phase.
    pub fn solve_into(&self, store: &Store, rule_sets: &[Rules]) -> Result<Vec<Solved>, Error> {
        fs::create_dir_all(store.folder()).map_err(Error::writing(store.folder()))?;
        let large = rule_sets.iter().filter(|rules| rules.is_large());
        check_disk(store.folder(), large.map(|rules| self.requirements(rules).disk).sum())?;
        platform::on_threads(self.threads, || {
            let mut sharing = Sharing::default();
            let solve = |at| {
                let rules = sharing.reach(rule_sets, at);
                self.solve_file(rules, &mut sharing, &store.path(rules))
            };
            (0..rule_sets.len()).map(solve).collect()
        })
    }

    /// Opens a rule set's database, after solving it if the store has none.
    pub fn open_or_solve(&self, store: &Store, rules: &Rules) -> Result<Database, Error> {
        match store.open(rules) {
            Err(Error::Missing { .. }) => {
                let solved = self.solve_into(store, &[*rules])?.pop();
                solved.map(|solved| solved.database).ok_or(Error::Missing { rules: *rules })
            }
            opened => opened,
        }
    }

    fn solve_file(
        &self,
        rules: &Rules,
        sharing: &mut Sharing,
        path: &Path,
    ) -> Result<Solved, Error> {
        // First, so that a folder that cannot be written costs no solve.
        let mut staged = StagedFile::create(path).map_err(Error::writing(path))?;
        if sharing.kept.is_none() && rules.is_large() {
            let needs = self.requirements(rules);
            platform::check_memory(needs.memory)?;
            check_disk(staged.folder(), needs.disk)?;
        }
        let (bytes, solving) = self.write(rules, sharing, &mut staged, &Error::writing(path))?;
        self.watch.report(Stage::Writing.at(0, 1))?;
        staged.commit(&self.watch, Error::writing(path))?;
        Ok(Solved { database: Database::open(path)?, bytes, solving })
    }

    /// Gives the bytes written, and the time spent on all but writing them.
    fn write(
        &self,
        rules: &Rules,
        sharing: &mut Sharing,
        out: &mut dyn Output,
        failed: &(dyn Fn(io::Error) -> Error + Sync),
    ) -> Result<(u64, Duration), Error> {
        let (whole, mut writing) = (Stopwatch::start(), Duration::ZERO);
        let index = Index::new(rules);
        let solution = sharing
            .kept
            .take()
            .map_or_else(|| HalfSolved::new(&index, self.portable, &self.watch), Ok)?;
        sharing.kept = sharing.keep.then(|| solution.clone());
        let mut writer =
            Writer::new(out, *rules, solution.legend().clone(), self.encoding).map_err(failed)?;
        solution.finish(&index, &self.watch, &mut |codes| {
            let this_piece = Stopwatch::start();
            writer.append(codes).map_err(failed)?;
            writing += this_piece.elapsed();
            Ok(())
        })?;
        let solving = whole.elapsed().saturating_sub(writing);
        Ok((writer.finish().map_err(failed)?, solving))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("encoding", &self.encoding)
            .field("threads", &self.threads)
            .field("portable", &self.portable)
            .finish_non_exhaustive()
    }
}
