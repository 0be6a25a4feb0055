//! The databases that the server has open, and the limits on solving more.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use teeko::{Database, Error, Position, Rules, Store};
use tokio::sync::Semaphore;

use super::refusal::Refusal;
use crate::{context, output};

/// Enough for the results view. Each is at most 13 MB unless it is mapped from a file.
const MAX_OPEN: usize = 24;

/// The requests that may wait for heavy work before more are turned away.
const MAX_WAITING: usize = 256;

/// No database up to 5×5 is longer, and no larger dense one is shorter.
const SMALL_FILE_BYTES: u64 = 13_000_000;

pub struct Shelf {
    store: Option<Store>,
    default_rules: Rules,
    /// The file that `--db` named for the default rules.
    default_file: Option<PathBuf>,
    max_disk: u64,
    /// The most recently used last.
    open: Mutex<Vec<Arc<Database>>>,
    /// One permit: a solve or a count already uses every core.
    heavy_work: Arc<Semaphore>,
    waiting: Semaphore,
}

impl Shelf {
    pub fn new(
        store: Option<Store>,
        default_rules: Rules,
        default_file: Option<PathBuf>,
        max_disk: u64,
    ) -> Shelf {
        let (heavy_work, waiting) = (Arc::new(Semaphore::new(1)), Semaphore::new(MAX_WAITING));
        Shelf {
            store,
            default_rules,
            default_file,
            max_disk,
            open: Mutex::default(),
            heavy_work,
            waiting,
        }
    }

    pub fn default_rules(&self) -> Rules {
        self.default_rules
    }

    /// Answers from a rule set's database. One that turns out damaged is closed, so that the next
    /// request sees a rebuilt file.
    pub async fn read<T>(
        self: &Arc<Self>,
        rules: Rules,
        answer: impl FnOnce(&Database) -> Result<T, Error>,
    ) -> Result<T, Refusal> {
        let database = self.get(rules).await?;
        Ok(answer(&database).inspect_err(|_| self.close(rules))?)
    }

    /// As [`Shelf::read`], for answers that go through a whole table.
    pub async fn scan<T: Send + 'static>(
        self: &Arc<Self>,
        rules: Rules,
        answer: impl FnOnce(&Database) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Refusal> {
        let shelf = Arc::clone(self);
        // Opened only when its turn comes, so that waiting requests hold no memory.
        let job = move || {
            let database = shelf.open_or_solve(rules)?;
            if rules.is_large() && database.encoding() != teeko::Encoding::Dense {
                return Err(Refusal::bad_input(
                    "on a board above 5×5 this needs the dense database: solve it again without --compact",
                ));
            }
            Ok(answer(&database).inspect_err(|_| shelf.close(rules))?)
        };
        self.in_turn(job).await?
    }

    /// The rule sets above 5×5 that are on disk.
    pub async fn large_boards(self: &Arc<Self>) -> Result<Vec<Rules>, Refusal> {
        let shelf = Arc::clone(self);
        off_thread(move || {
            let is_large = |file: &PathBuf| {
                file.file_name().is_some_and(|name| {
                    name.as_encoded_bytes().starts_with(b"6x6")
                        || name.as_encoded_bytes().starts_with(b"7x7")
                })
            };
            let files =
                shelf.files().into_iter().filter(is_large).chain(shelf.default_file.clone());
            files
                .filter_map(|file| Some(*Database::open(file).ok()?.rules()))
                .filter(Rules::is_large)
                .collect()
        })
        .await
    }

    async fn get(self: &Arc<Self>, rules: Rules) -> Result<Arc<Database>, Refusal> {
        if let Some(database) = self.already_open(rules) {
            return Ok(database);
        }
        let shelf = Arc::clone(self);
        match off_thread(move || shelf.open_file(rules)).await? {
            Err(error) if calls_for_a_solve(&error, rules) => {
                let shelf = Arc::clone(self);
                Ok(self.in_turn(move || shelf.open_or_solve(rules)).await??)
            }
            opened => Ok(opened?),
        }
    }

    /// Heavy work. Whoever waited behind the solve of the same rules finds it done.
    fn open_or_solve(&self, rules: Rules) -> Result<Arc<Database>, Error> {
        match self.already_open(rules).map_or_else(|| self.open_file(rules), Ok) {
            Err(error) if calls_for_a_solve(&error, rules) => self.solve(rules),
            opened => opened,
        }
    }

    /// Runs heavy work off the request threads, one job at a time.
    async fn in_turn<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = || {
            Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "the server is busy solving: try again shortly",
            )
        };
        let _place = self.waiting.try_acquire().map_err(|_| busy())?;
        let turn = Arc::clone(&self.heavy_work).acquire_owned().await.map_err(|_| busy())?;
        // The job keeps the permit, since it runs on even if its client hangs up.
        off_thread(move || (job(), turn).0).await
    }

    fn already_open(&self, rules: Rules) -> Option<Arc<Database>> {
        let mut open = self.lock();
        let at = open.iter().rposition(|database| *database.rules() == rules)?;
        open[at..].rotate_left(1);
        let database = open.last().cloned();
        drop(open);
        // Reading a map whose file has been cut short would kill the server.
        database.filter(|database| {
            database.check_unchanged().inspect_err(|_| self.close(rules)).is_ok()
        })
    }

    fn open_file(&self, rules: Rules) -> Result<Arc<Database>, Error> {
        let database = match self.default_file.as_ref().filter(|_| rules == self.default_rules) {
            Some(file) => Database::open(file)?,
            None => self.store.as_ref().ok_or(Error::NoHome)?.open(&rules)?,
        };
        // Fails if the file has been solved again under other rules since the server started.
        database.value(&Position::start(&rules))?;
        Ok(self.keep(database))
    }

    fn solve(&self, rules: Rules) -> Result<Arc<Database>, Error> {
        let sizes = self.files().into_iter().filter_map(|file| Some(file.metadata().ok()?.len()));
        let used: u64 = sizes.filter(|&bytes| bytes <= SMALL_FILE_BYTES).sum();
        let solver = context::solver();
        let store = self
            .store
            .as_ref()
            .filter(|_| used + solver.requirements(&rules).disk <= self.max_disk);
        let stored = store.and_then(|store| {
            solver.open_or_solve(store, &rules).inspect_err(|error| output::warning(error)).ok()
        });
        let database = stored.map_or_else(|| solver.solve(&rules), Ok)?;
        let place = database.path().map_or("memory".to_owned(), |path| path.display().to_string());
        output::note(format_args!("Solved {rules} into {place}"));
        Ok(self.keep(database))
    }

    fn keep(&self, database: Database) -> Arc<Database> {
        let (database, mut open) = (Arc::new(database), self.lock());
        open.retain(|other| other.rules() != database.rules());
        if open.len() == MAX_OPEN {
            open.remove(0);
        }
        open.push(Arc::clone(&database));
        database
    }

    fn close(&self, rules: Rules) {
        self.lock().retain(|database| *database.rules() != rules);
    }

    fn files(&self) -> Vec<PathBuf> {
        self.store.as_ref().and_then(|store| store.files().ok()).unwrap_or_default()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Arc<Database>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn calls_for_a_solve(error: &Error, rules: Rules) -> bool {
    matches!(error, Error::Missing { .. } | Error::NoHome) && !rules.is_large()
}

async fn off_thread<T: Send + 'static>(
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let stopped = |_| {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the work for this request was stopped")
    };
    tokio::task::spawn_blocking(job).await.map_err(stopped)
}
