//! The solver's public interface: runs a solve, and sends the table to a file or to memory.

use std::io::{self, Cursor};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use super::staging::{self, StagedFile};
use super::writer::{Output, Writer};
use super::{Catalog, Database, Encoding, Store, header};
use crate::error::Error;
use crate::game::Rules;
use crate::index::Index;
use crate::platform::{self, Buffer, Instant, cannot_write, check_disk};
use crate::progress::{Stage, Watch};
use crate::solve;
use crate::solve::HalfSolved;

/// Solves rule sets. The bytes written do not depend on the number of threads or on the processor's
/// vector instructions.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    encoding: Encoding,
    threads: Option<NonZeroUsize>,
    portable: bool,
    pub(crate) watch: Watch,
}

/// Carries a solved move phase from one rule set to the next in a list. Rule sets that differ only
/// in their drops have the same move phase, which is most of the work.
#[derive(Default)]
pub(super) struct MovePhaseCache {
    /// A solution that an earlier rule set left, with the rules of its move phase.
    solved: Option<(Rules, HalfSolved)>,
    /// The rule set that will be solved after the current one.
    pub(super) next: Option<Rules>,
}

/// The most memory and disk that one solve uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// Bytes of memory.
    pub memory: u64,
    /// Bytes of disk.
    pub disk: u64,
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

    /// A new solver, which is [portable](Solver::portable) if `TEEKO_PORTABLE` is set.
    #[doc(hidden)]
    pub fn from_env() -> Solver {
        let set = std::env::var_os("TEEKO_PORTABLE");
        Solver::new().portable(set.is_some_and(|value| !value.is_empty() && value != "0"))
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

    /// Reports progress to `watch`, and stops if it says to.
    pub fn watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The memory and disk needed to solve a rule set into a file. A large solve checks both before
    /// it starts.
    pub fn requirements(&self, rules: &Rules) -> Requirements {
        let dense = header::dense_bytes(rules);
        // A compact file's length is not known until it is written, so this estimate is generous.
        let disk = if self.encoding == Encoding::Dense { dense } else { dense / 4 };
        Requirements { memory: solve::peak_memory(rules), disk }
    }

    /// Solves into memory, and writes nothing.
    pub fn solve(&self, rules: &Rules) -> Result<Database, Error> {
        self.solve_memory(rules, &mut MovePhaseCache::default())
    }

    /// Solves rule sets into memory one at a time, sharing work as [`Solver::solve_into`] does.
    pub fn solve_each(&self, rule_sets: &[Rules]) -> impl Iterator<Item = Result<Database, Error>> {
        let mut cache = MovePhaseCache::default();
        rule_sets.iter().enumerate().map(move |(at, rules)| {
            cache.next = rule_sets.get(at + 1).copied();
            self.solve_memory(rules, &mut cache)
        })
    }

    pub(super) fn solve_memory(
        &self,
        rules: &Rules,
        cache: &mut MovePhaseCache,
    ) -> Result<Database, Error> {
        if rules.is_large() {
            let needs = self.requirements(rules);
            platform::check_memory(needs.memory + needs.disk)?;
        }
        // Allocate the dense size for either encoding. The pages that a compact table never touches
        // use no memory.
        let needed = header::dense_bytes(rules);
        let refused = || platform::out_of_memory(needed, None);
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
        self.solve_file(rules, &mut MovePhaseCache::default(), path)
    }

    /// Solves rule sets into a store, in order. Consecutive rule sets that differ only in their
    /// drops share one solve of the move phase.
    pub fn solve_into(&self, store: &Store, rule_sets: &[Rules]) -> Result<Vec<Solved>, Error> {
        store.create()?;
        let large = rule_sets.iter().filter(|rules| rules.is_large());
        check_disk(store.folder(), large.map(|rules| self.requirements(rules).disk).sum())?;
        let mut cache = MovePhaseCache::default();
        let solve = |(at, rules)| {
            cache.next = rule_sets.get(at + 1).copied();
            self.solve_file(rules, &mut cache, &store.path(rules))
        };
        rule_sets.iter().enumerate().map(solve).collect()
    }

    /// Opens a rule set's database, after solving it if the store has none. This is short for a
    /// [`Catalog`] that [always stores](Catalog::always_store).
    pub fn open_or_solve(&self, store: &Store, rules: &Rules) -> Result<Database, Error> {
        Catalog::new(Some(store.clone()), self.clone()).always_store().open(rules)
    }

    pub(super) fn solve_file(
        &self,
        rules: &Rules,
        cache: &mut MovePhaseCache,
        path: &Path,
    ) -> Result<Solved, Error> {
        // Create the file first, so that a folder that cannot be written fails before the solve.
        let mut staged = StagedFile::create(path).map_err(cannot_write(path))?;
        if cache.solved.is_none() && rules.is_large() {
            let needs = self.requirements(rules);
            platform::check_memory(needs.memory)?;
            check_disk(staged.folder(), needs.disk)?;
        }
        let write = || self.write(rules, cache, &mut staged, &cannot_write(path));
        let (bytes, solving) = platform::on_threads(self.threads, write)?;
        self.watch.report(Stage::Writing.at(0, 1))?;
        staged.commit(&self.watch, cannot_write(path))?;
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
        let whole = Instant::now();
        let mut writing = Duration::ZERO;
        let index = Index::new(rules);
        let move_phase = rules.move_phase();
        let solution = match cache.solved.take().filter(|(solved, _)| *solved == move_phase) {
            Some((_, solution)) => solution,
            None => HalfSolved::new(&index, self.portable, &self.watch)?,
        };
        if cache.next.is_some_and(|next| next.move_phase() == move_phase) {
            cache.solved = Some((move_phase, solution.clone()));
        }
        let mut writer =
            Writer::new(out, *rules, solution.legend().clone(), self.encoding).map_err(failed)?;
        solution.finish(&index, &self.watch, &mut |codes| {
            let this_piece = Instant::now();
            writer.append(codes).map_err(failed)?;
            writing += this_piece.elapsed();
            Ok(())
        })?;
        let solving = whole.elapsed().saturating_sub(writing);
        Ok((writer.finish().map_err(failed)?, solving))
    }
}
