//! Joins the solve to the database: from rules to a finished file.

use std::fmt;
use std::fs;
use std::io::{self, Cursor, Seek, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use fearless_simd::Level;

use crate::database::{self, Database, Encoding, StagedFile, Store, Writer};
use crate::error::Error;
use crate::game::Rules;
use crate::index::Index;
use crate::progress::{Progress, Stage};
use crate::resources::{self, Requirements};
use crate::solve::{self, MovePhase};

/// Solves rule sets. The file written is the same for any threads and vector path.
#[derive(Clone, Default)]
#[must_use]
pub struct Solver {
    encoding: Encoding,
    threads: Option<NonZeroUsize>,
    portable: bool,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

/// The move phase that was solved last, with its rules.
type LastSolve = Option<(Rules, MovePhase)>;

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
        Solver { listener: Some(Arc::new(listener)), ..self }
    }

    /// What solving a rule set into a file takes. Large solves check this before they start.
    pub fn requirements(&self, rules: &Rules) -> Requirements {
        Requirements::of(&Index::new(rules), self.encoding)
    }

    /// Solves into memory, and writes nothing.
    pub fn solve(&self, rules: &Rules) -> Result<Database, Error> {
        let index = Index::new(rules);
        if rules.is_large() {
            let needs = Requirements::of(&index, self.encoding);
            resources::check_memory(needs.memory + needs.disk)?;
        }
        let mut file = Cursor::new(Vec::new());
        let refused = |_| Error::Memory { needed: index.slots() as u64, available: None };
        self.on_pool(|| self.write(&index, &mut None, &mut file, refused))?;
        Database::in_memory(file.get_ref())
    }

    /// Solves into a file. An existing database there is replaced whole; any other file is refused.
    pub fn solve_to(&self, rules: &Rules, path: impl AsRef<Path>) -> Result<Solved, Error> {
        let path = path.as_ref();
        database::check_replaceable(path)?;
        self.on_pool(|| self.solve_file(rules, path, &mut None))
    }

    /// Solves rule sets into a store, in order. Neighbours that differ only in their drops share
    /// one solve of the move phase.
    pub fn solve_into(&self, store: &Store, rule_sets: &[Rules]) -> Result<Vec<Solved>, Error> {
        fs::create_dir_all(store.folder()).map_err(Error::writing(store.folder()))?;
        let large = rule_sets.iter().filter(|rules| rules.is_large());
        resources::check_disk(
            store.folder(),
            large.map(|rules| self.requirements(rules).disk).sum(),
        )?;
        let paths: Vec<PathBuf> = rule_sets.iter().map(|rules| store.path(rules)).collect();
        self.on_pool(|| {
            let mut last = None;
            let jobs = rule_sets.iter().zip(&paths);
            jobs.map(|(rules, path)| self.solve_file(rules, path, &mut last)).collect()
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
        path: &Path,
        last: &mut LastSolve,
    ) -> Result<Solved, Error> {
        let index = Index::new(rules);
        // First, so that a folder that cannot be written costs no solve.
        let mut staged = StagedFile::create(path).map_err(Error::writing(path))?;
        last.take_if(|(solved, _)| *solved != rules.move_phase());
        if rules.is_large() && last.is_none() {
            let needs = Requirements::of(&index, self.encoding);
            resources::check_memory(needs.memory)?;
            resources::check_disk(database::folder_of(path), needs.disk)?;
        }
        let (bytes, solving) = self.write(&index, last, &mut staged, Error::writing(path))?;
        self.report(Stage::Writing.at(0, 1));
        staged.commit().map_err(Error::writing(path))?;
        Ok(Solved { database: Database::open(path)?, bytes, solving })
    }

    /// Solves into `out`, taking the move phase from `last` if that has one. Gives the bytes
    /// written and the time spent on all but writing them.
    fn write(
        &self,
        index: &Index,
        last: &mut LastSolve,
        out: impl Write + Seek,
        failed: impl Fn(io::Error) -> Error,
    ) -> Result<(u64, Duration), Error> {
        let started = Instant::now();
        let simd = if self.portable { Level::baseline() } else { Level::new() };
        let progress = &|progress| self.report(progress);
        let begin = |legend| Writer::new(out, index, legend, self.encoding).map_err(&failed);
        let mut writing = Duration::ZERO;
        let mut append = |writer: &mut Writer<_>, codes: &[u8]| {
            let started = Instant::now();
            writer.append(codes).map_err(&failed).inspect(|()| writing += started.elapsed())
        };
        let (mut writer, moves) = match last {
            Some((_, moves)) => {
                let mut writer = begin(moves.legend.clone())?;
                append(&mut writer, &moves.codes)?;
                (writer, moves)
            }
            None => {
                let planes = solve::solve_moves(index, simd, progress)?;
                let mut writer = begin(planes.legend.clone())?;
                let moves =
                    planes.tabulate(index, simd, progress, |codes| append(&mut writer, codes))?;
                (writer, &mut last.insert((index.rules().move_phase(), moves)).1)
            }
        };
        append(&mut writer, &solve::solve_drops(index, moves, simd, progress)?)?;
        let solving = started.elapsed().saturating_sub(writing);
        Ok((writer.finish().map_err(&failed)?, solving))
    }

    fn report(&self, progress: Progress) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }

    /// Runs a whole job inside the pool, so that no ply waits for a sleeping thread to hand it on.
    fn on_pool<T: Send>(&self, job: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
        let Some(threads) = self.threads else { return rayon::scope(|_| job()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
        pool.map_err(|error| Error::Threads { reason: error.to_string() })?.install(job)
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
