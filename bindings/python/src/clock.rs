//! Times a graded function fairly on a busy machine.

use std::time::{Duration, Instant};

/// Measures the current thread's time, without the time in which it waited for a core.
pub struct Clock {
    started: Instant,
    waited_before: Duration,
}

impl Clock {
    pub fn start() -> Clock {
        Clock { waited_before: time_waited().unwrap_or_default(), started: Instant::now() }
    }

    pub fn charged(&self) -> Duration {
        let elapsed = self.started.elapsed();
        let waited = time_waited().unwrap_or_default().saturating_sub(self.waited_before);
        elapsed.saturating_sub(waited)
    }
}

/// How long the current thread has waited for a core since it began. Only Linux tells that.
fn time_waited() -> Option<Duration> {
    let path = cfg!(target_os = "linux").then_some("/proc/thread-self/schedstat")?;
    let fields = std::fs::read_to_string(path).ok()?;
    fields.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}
