//! A line of blocking jobs, which run off the threads that serve connections.

use std::sync::Arc;

use hyper::StatusCode;
use teeko::Error;
use tokio::sync::Semaphore;

use super::response::HttpError;

/// The jobs that may wait in one queue before more are turned away.
const MAX_WAITING: usize = 256;

pub struct Queue {
    turns: Arc<Semaphore>,
    places: Semaphore,
}

impl Queue {
    pub fn running(at_once: usize) -> Queue {
        Queue { turns: Arc::new(Semaphore::new(at_once)), places: Semaphore::new(MAX_WAITING) }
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
        let _place = self.places.try_acquire().map_err(|_| busy())?;
        let turn = Arc::clone(&self.turns).acquire_owned().await.map_err(|_| busy())?;
        // The job keeps its turn, since it runs on even if its client hangs up.
        let done = tokio::task::spawn_blocking(move || (job(), turn).0).await;
        Ok(done.unwrap_or(Err(Error::Cancelled))?)
    }
}
