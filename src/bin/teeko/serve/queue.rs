//! A bounded queue of blocking jobs. The jobs run on other threads than the connections do.

use std::sync::Arc;

use hyper::StatusCode;
use teeko::Error;
use tokio::sync::Semaphore;

use super::response::HttpError;

/// How many jobs one queue holds, running or waiting, before it refuses more.
const CAPACITY: usize = 256;

pub struct Queue {
    /// A job holds one of these permits while it runs.
    running: Arc<Semaphore>,
    /// A job holds one of these permits while it waits or runs.
    admitted: Semaphore,
}

impl Queue {
    pub fn new(max_running: usize) -> Queue {
        Queue { running: Arc::new(Semaphore::new(max_running)), admitted: Semaphore::new(CAPACITY) }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Error> + Send + 'static,
    ) -> Result<T, HttpError> {
        let busy = || {
            HttpError::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "the server is busy",
                "try again shortly",
            )
        };
        let _admitted = self.admitted.try_acquire().map_err(|_| busy())?;
        let permit = Arc::clone(&self.running).acquire_owned().await.map_err(|_| busy())?;
        let task = tokio::task::spawn_blocking(move || {
            // The job owns the permit, because the job keeps running if its client disconnects.
            let _permit = permit;
            job()
        });
        Ok(task.await.unwrap_or(Err(Error::Cancelled))?)
    }
}
