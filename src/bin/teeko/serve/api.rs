//! The routes under `/api`. A quick request is answered at once, and a slow one waits in a queue.

use std::sync::Arc;

use hyper::StatusCode;
use teeko::api::{Request, Service};
use teeko::error::ErrorKind;
use teeko::{Error, Rules};
use tokio::sync::Semaphore;

use super::response::{self, HttpError, Response};

/// The longest query string that is parsed without queueing. It holds a game of some 150 plies,
/// which is read and reviewed in a fraction of a millisecond.
const MAX_QUICK_QUERY_BYTES: usize = 1024;

/// Each kind of costly work has its own queue, so that one kind never delays another.
pub struct Api {
    service: Service,
    default_rules: Rules,
    /// Solves run one at a time, since each uses every core.
    solves: Queue,
    /// Requests that read a whole table. These also use every core.
    scans: Queue,
    long_games: Queue,
    /// Opening files, and look-ups that may wait for the disk.
    reads: Queue,
}

impl Api {
    pub fn new(service: Service, default_rules: Rules, cores: usize) -> Api {
        Api {
            service,
            default_rules,
            solves: Queue::new(1),
            scans: Queue::new(1),
            long_games: Queue::new(cores.div_ceil(2)),
            reads: Queue::new(cores),
        }
    }

    pub async fn respond(
        self: &Arc<Self>,
        route: &'static str,
        query: &str,
    ) -> Result<Response, HttpError> {
        let is_long = query.len() > MAX_QUICK_QUERY_BYTES;
        let request = if is_long {
            let api = Arc::clone(self);
            let query = query.to_owned();
            self.long_games.run(move || api.parse(route, &query)).await?
        } else {
            let request = self.parse(route, query)?;
            if let Some(reply) = self.service.answer_at_once(&request) {
                return Ok(response::json(&reply?));
            }
            request
        };
        let queue = if request.reads_whole_table() {
            // A scan opens or solves its database only once it runs, so waiting takes no memory.
            &self.scans
        } else {
            for rules in self.service.unsolved(&request) {
                let api = Arc::clone(self);
                self.solves.run(move || api.service.prepare(&rules)).await?;
            }
            if is_long { &self.long_games } else { &self.reads }
        };
        let api = Arc::clone(self);
        queue.run(move || Ok(response::json(&api.service.answer(&request)?))).await
    }

    fn parse(&self, route: &str, query: &str) -> Result<Request, Error> {
        Request::parse(route, form_urlencoded::parse(query.as_bytes()), &self.default_rules)
    }
}

/// How many jobs one queue holds, running or waiting, before it refuses more.
const CAPACITY: usize = 256;

/// A bounded queue of blocking jobs. The jobs run on other threads than the connections do.
struct Queue {
    /// A job holds one of these permits while it runs.
    running: Arc<Semaphore>,
    /// A job holds one of these permits while it waits or runs.
    admitted: Semaphore,
}

impl Queue {
    fn new(max_running: usize) -> Queue {
        Queue { running: Arc::new(Semaphore::new(max_running)), admitted: Semaphore::new(CAPACITY) }
    }

    async fn run<T: Send + 'static>(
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
        let failed =
            |_| Error::new(ErrorKind::Internal, "the request was not finished", "try again");
        Ok(task.await.map_err(failed)??)
    }
}
