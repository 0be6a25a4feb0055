//! Long work, without the GIL and with an ear for Ctrl-C.
//!
//! Each job has threads of its own, which end with it. Rayon's global pool is never started, since
//! a forked child would inherit it without its threads and wait on them for ever.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::errors::exception;

/// How often a waiting caller lets Python handle its signals.
pub const PATIENCE: Duration = Duration::from_millis(20);

/// Tells a job that its caller has been interrupted.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn is_requested(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// What an interrupted caller does about its job, once it has asked it to stop.
#[derive(PartialEq)]
enum Parting {
    Wait,
    Leave,
}

/// Runs a job that only reads. If it is slow to stop, it does so in the background.
pub fn reading<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(Stop) -> T + Send + 'static,
) -> PyResult<T> {
    run(py, Parting::Leave, job)
}

/// Runs a job that may write a file, and so must tidy up before an interruption is passed on.
pub fn writing<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(Stop) -> T + Send + 'static,
) -> PyResult<T> {
    run(py, Parting::Wait, job)
}

fn run<T: Send + 'static>(
    py: Python<'_>,
    parting: Parting,
    job: impl FnOnce(Stop) -> T + Send + 'static,
) -> PyResult<T> {
    let no_threads = |reason: &dyn std::error::Error| {
        let mend = "Raise the limit on memory or processes";
        exception("TeekoError", &format!("cannot start threads: {reason}. {mend}"), None, &[])
    };
    let (stop, (running, ended)) = (Stop::default(), mpsc::channel::<()>());
    let heeded = stop.clone();
    let work = move || {
        let _running = running;
        ThreadPoolBuilder::new()
            .build_scoped(ThreadBuilder::run, |pool| pool.install(|| job(heeded)))
    };
    let worker = thread::Builder::new().spawn(work).map_err(|error| no_threads(&error))?;
    let wait = move || {
        while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            if let Some(Err(interruption)) = Python::try_attach(|py| py.check_signals()) {
                stop.0.store(true, Relaxed);
                if parting == Parting::Wait {
                    let _ = worker.join();
                }
                return Err(interruption);
            }
        }
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    };
    py.detach(wait)?.map_err(|error| no_threads(&error))
}
