//! The solver's public interface: runs a solve, and sends the table to a file or to memory.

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

/// Solves rule sets. The bytes written do not depend on the number of threads or on the processor's
/// vector instructions.
#[derive(Clone, Default)]
#[must_use]
pub struct Solver {
    encoding: Encoding,
    threads: Option<NonZeroUsize>,
    portable: bool,
    watch: Watch<'static>,
}

/// Carries a solved move phase from one rule set to the next in a list. Rule sets that differ only
/// in their drops have the same move phase, which is most of the work.
#[derive(Default)]
struct MovePhaseCache {
    /// The move phase that the previous rule set left for the current one.
    solved: Option<HalfSolved>,
    /// Whether the next rule set has the same move phase as the current one.
    needed_next: bool,
}

impl MovePhaseCache {
    /// Prepares to solve `rule_sets[at]`.
    fn advance_to(&mut self, rule_sets: &[Rules], at: usize) {
        let next = rule_sets.get(at + 1).map(Rules::move_phase);
        self.needed_next = next == Some(rule_sets[at].move_phase());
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
    /// A solver that writes dense files, on every core, with the widest vectors that the processor
    /// has.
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

    /// Uses only the instructions that every processor of this architecture has.
    pub fn portable(self, portable: bool) -> Solver {
        Solver { portable, ..self }
    }

    /// Calls `listener` as a solve goes on.
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Solver {
        Solver { watch: Watch { listener: Some(Arc::new(listener)), ..self.watch }, ..self }
    }

    /// Calls `cancelled` many times a second. Once that returns `true`, the solve removes its
    /// unfinished file and fails with [`Error::Cancelled`].
    pub fn cancel_when(self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Solver {
        Solver { watch: Watch { cancelled: Some(Arc::new(cancelled)), ..self.watch }, ..self }
    }

    /// The memory and disk needed to solve a rule set into a file. A large solve checks both before
    /// it starts.
    pub fn requirements(&self, rules: &Rules) -> Requirements {
        Requirements::of(rules, self.encoding)
    }

    /// Solves into memory, and writes nothing.
    pub fn solve(&self, rules: &Rules) -> Result<Database, Error> {
        self.solve_memory(rules, &mut MovePhaseCache::default())
    }

    /// Solves rule sets into memory one at a time, sharing work as [`Solver::solve_into`] does.
    pub fn solve_each(&self, rule_sets: &[Rules]) -> impl Iterator<Item = Result<Database, Error>> {
        let mut cache = MovePhaseCache::default();
        rule_sets.iter().enumerate().map(move |(at, rules)| {
            cache.advance_to(rule_sets, at);
            self.solve_memory(rules, &mut cache)
        })
    }

    fn solve_memory(&self, rules: &Rules, cache: &mut MovePhaseCache) -> Result<Database, Error> {
        if rules.is_large() {
            let needs = self.requirements(rules);
            platform::check_memory(needs.memory + needs.disk)?;
        }
        // Allocate the dense size for either encoding. The pages that a compact table never touches
        // use no memory.
        let needed = super::header::dense_bytes(rules);
        let refused = || Error::Memory { needed, available: None };
        let mut file = Buffer::zeroed(needed.try_into().map_err(|_| refused())?)?;
        let (bytes, _) = platform::on_threads(self.threads, || {
            self.write(rules, cache, &mut Cursor::new(&mut *file), &|_| refused())
        })?;
        Database::in_memory(file.freeze()?, bytes)
    }

    /// Solves into a file. An existing database there is replaced whole; any other file is refused.
    pub fn solve_to(&self, rules: &Rules, path: impl AsRef<Path>) -> Result<Solved, Error> {
        let path = path.as_ref();
        staging::check_replaceable(path)?;
        platform::on_threads(self.threads, || {
            self.solve_file(rules, &mut MovePhaseCache::default(), path)
        })
    }

    /// Solves rule sets into a store, in order. Consecutive rule sets that differ only in their
    /// drops share one solve of the move phase.
    pub fn solve_into(&self, store: &Store, rule_sets: &[Rules]) -> Result<Vec<Solved>, Error> {
        fs::create_dir_all(store.folder()).map_err(Error::writing(store.folder()))?;
        let large = rule_sets.iter().filter(|rules| rules.is_large());
        check_disk(store.folder(), large.map(|rules| self.requirements(rules).disk).sum())?;
        platform::on_threads(self.threads, || {
            let mut cache = MovePhaseCache::default();
            let mut solved = Vec::new();
            for (at, rules) in rule_sets.iter().enumerate() {
                cache.advance_to(rule_sets, at);
                solved.push(self.solve_file(rules, &mut cache, &store.path(rules))?);
            }
            Ok(solved)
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
        cache: &mut MovePhaseCache,
        path: &Path,
    ) -> Result<Solved, Error> {
        // Create the file first, so that a folder that cannot be written fails before the solve.
        let mut staged = StagedFile::create(path).map_err(Error::writing(path))?;
        if cache.solved.is_none() && rules.is_large() {
            let needs = self.requirements(rules);
            platform::check_memory(needs.memory)?;
            check_disk(staged.folder(), needs.disk)?;
        }
        let (bytes, solving) = self.write(rules, cache, &mut staged, &Error::writing(path))?;
        self.watch.report(Stage::Writing.at(0, 1))?;
        staged.commit(&self.watch, Error::writing(path))?;
        Ok(Solved { database: Database::open(path)?, bytes, solving })
    }

    /// Solves into `out`. Returns the number of bytes written, and the time taken apart from
    /// writing.
    fn write(
        &self,
        rules: &Rules,
        cache: &mut MovePhaseCache,
        out: &mut dyn Output,
        failed: &(dyn Fn(io::Error) -> Error + Sync),
    ) -> Result<(u64, Duration), Error> {
        let whole = Stopwatch::start();
        let mut writing = Duration::ZERO;
        let index = Index::new(rules);
        let solution = match cache.solved.take() {
            Some(solved) => solved,
            None => HalfSolved::new(&index, self.portable, &self.watch)?,
        };
        cache.solved = cache.needed_next.then(|| solution.clone());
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
