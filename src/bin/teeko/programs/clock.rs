//! Times a program fairly on a busy machine.
//!
//! A program is charged for the time in which it computes or sleeps, but not for the time in which
//! it waits for a core. The wait is found by sampling: it is the time for which the program was
//! runnable, less the processor time that it received.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use super::activity::Activity;

/// How often a program's activity is sampled. A faster answer is timed by the wall clock alone.
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

pub struct Clock {
    started: Instant,
    last_sample: Instant,
    /// The program's processor time at the last sample. `None` before the first.
    cpu_time: Option<Duration>,
    runnable_for: Duration,
    computed_for: Duration,
}

impl Clock {
    pub fn start() -> Clock {
        let now = Instant::now();
        Clock {
            started: now,
            last_sample: now,
            cpu_time: None,
            runnable_for: Duration::ZERO,
            computed_for: Duration::ZERO,
        }
    }

    /// Takes a sample, if one is due.
    pub fn update(&mut self, sample: impl FnOnce() -> Activity) {
        let interval = self.last_sample.elapsed();
        if interval < SAMPLE_INTERVAL {
            return;
        }
        self.last_sample += interval;
        let activity = sample();
        if activity.runnable > 0 {
            self.runnable_for += interval;
        }
        // On an idle machine, the runnable threads would have computed at the same time.
        let parallel = activity.runnable.clamp(1, *CORES) as u32;
        self.computed_for += match self.cpu_time {
            Some(before) => activity.cpu_time.saturating_sub(before) / parallel,
            None if activity.runnable > 0 => SAMPLE_INTERVAL,
            None => Duration::ZERO,
        };
        // A sample misses a process that ends while the sample is taken, so the total can dip.
        self.cpu_time = self.cpu_time.max(Some(activity.cpu_time));
    }

    /// The time since the start that the program is charged for.
    pub fn charged(&self) -> Duration {
        let waited = self.runnable_for.saturating_sub(self.computed_for);
        self.started.elapsed().saturating_sub(waited)
    }
}
