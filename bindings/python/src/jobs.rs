//! Runs long work without the GIL, so that other Python threads go on and Ctrl-C can stop it.
//!
//! Each job has threads of its own, which end with it. Rayon's global pool is never started, since
//! a forked child would inherit the pool without its threads and wait on them for ever.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};
use teeko::Error;
use teeko::progress::Watch;

use crate::errors::OrRaise;

/// How often a waiting caller lets Python handle its signals.
pub const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// Is set when a job's caller is interrupted, to ask the job to stop.
#[derive(Clone, Default)]
pub struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn watch(&self) -> Watch {
        let stop = self.clone();
        Watch::new().cancel_when(move || stop.is_set())
    }
}

/// What an interrupted caller does with its job's thread, after it has set the stop flag.
#[derive(PartialEq)]
enum OnInterrupt {
    Join,
    Detach,
}

/// Runs a job that writes no file. Ctrl-C returns at once, and the job stops in the background.
pub fn run_reading<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(StopFlag) -> T + Send + 'static,
) -> PyResult<T> {
    run(py, OnInterrupt::Detach, job)
}

/// Runs a job that may write a file. Ctrl-C waits until the job has removed its unfinished file.
pub fn run_writing<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(StopFlag) -> T + Send + 'static,
) -> PyResult<T> {
    run(py, OnInterrupt::Join, job)
}

fn run<T: Send + 'static>(
    py: Python<'_>,
    on_interrupt: OnInterrupt,
    job: impl FnOnce(StopFlag) -> T + Send + 'static,
) -> PyResult<T> {
    let stop = StopFlag::default();
    let job_stop = stop.clone();
    // Nothing is sent. The channel closes when the job returns or panics, which ends the wait.
    let (sender, receiver) = mpsc::channel::<()>();
    let work = move || {
        let _sender = sender;
        ThreadPoolBuilder::new()
            .build_scoped(ThreadBuilder::run, |pool| pool.install(|| job(job_stop)))
    };
    let worker = thread::Builder::new().spawn(work).map_err(Error::threads).or_raise()?;
    let wait = move || {
        while receiver.recv_timeout(SIGNAL_CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            if let Some(Err(interruption)) = Python::try_attach(|py| py.check_signals()) {
                stop.0.store(true, Relaxed);
                if on_interrupt == OnInterrupt::Join {
                    let _ = worker.join();
                }
                return Err(interruption);
            }
        }
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    };
    py.detach(wait)?.map_err(Error::threads).or_raise()
}
