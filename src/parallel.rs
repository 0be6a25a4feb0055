//! Shares a list of tasks among the threads of the current rayon pool.
//!
//! Each thread takes the next task when it is free, so the tasks start in order. Rayon's own parallel
//! iterators compile their whole scheduler again for every use, so only the sweeps use those.

use std::convert::Infallible;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The result of `work` for each task, in order.
pub(crate) fn map<T, R: Send>(
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let Ok(results) = try_map(tasks, |task| Ok::<R, Infallible>(work(task)));
    results
}

/// As [`map`], but no task is started once one has failed.
pub(crate) fn try_map<T, R: Send, E: Send>(
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let most_tasks = tasks.size_hint().1.unwrap_or(usize::MAX);
    let queue = Mutex::new(Some(tasks.enumerate()));
    let results = Mutex::new(Vec::new());
    let failure = Mutex::new(None);
    let next = || lock(&queue).as_mut()?.next();
    on_threads(most_tasks, &|| {
        while let Some((at, task)) = next() {
            match work(task) {
                Ok(result) => {
                    let mut results = lock(&results);
                    let len = results.len().max(at + 1);
                    results.resize_with(len, || None);
                    results[at] = Some(result);
                }
                Err(error) => {
                    *lock(&queue) = None;
                    lock(&failure).get_or_insert(error);
                }
            }
        }
    });
    let mut in_order = Vec::new();
    for result in lock(&results).drain(..) {
        in_order.extend(result);
    }
    lock(&failure).take().map_or(Ok(in_order), Err)
}

/// Runs `job` on this thread, and on so many others of the pool that at most `most` run it.
#[inline(never)]
fn on_threads(most: usize, job: &(dyn Fn() + Sync)) {
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(most) {
            scope.spawn(|_| job());
        }
        job();
    });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
