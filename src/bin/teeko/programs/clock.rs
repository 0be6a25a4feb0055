//! Times a program fairly on a busy machine.
//!
//! A program is charged for the time in which it computes or sleeps, but not for the time in which
//! it waits for a core. The wait is found by sampling: it is the time for which the program was
//! runnable, less the processor time that it received.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, thread};

/// How often a program's activity is sampled. A faster answer is timed by the wall clock alone.
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);

/// A program is always charged at least this share of the time by the wall clock. The processor time
/// of a child that nobody waits for is lost when the child ends, and would look like a wait.
const LEAST_SHARE: f64 = 0.2;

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
        let elapsed = self.started.elapsed();
        elapsed.saturating_sub(waited).max(elapsed.mul_f64(LEAST_SHARE))
    }
}

/// The unit of the times in `/proc`, which Linux calls `USER_HZ`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Limits the work of one reading, in case a program forks without end.
const MAX_PROCESSES: usize = 256;

/// What a program and the processes that it started are doing now.
///
/// Linux tells this in `/proc`. On other systems every program seems to be idle, so it is timed by
/// the wall clock, and is sent each question without a wait.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    /// The processor time used so far, including that of the processes that have ended.
    pub cpu_time: Duration,
    /// How many threads are running, or waiting for a core.
    pub runnable: usize,
    /// Whether a thread is in a call of `sleep`, and so will continue without further input.
    pub sleeping: bool,
}

impl Activity {
    /// The activity of a process and its descendants.
    pub fn of(process: u32) -> Activity {
        let mut activity = Activity::default();
        if !cfg!(target_os = "linux") {
            return activity;
        }
        let mut pending = vec![process.to_string()];
        for _ in 0..MAX_PROCESSES {
            let Some(process) = pending.pop() else { break };
            let folder = Path::new("/proc").join(process);
            activity.cpu_time += cpu_time(&folder);
            for entry in fs::read_dir(folder.join("task")).into_iter().flatten().flatten() {
                let thread = Thread(entry.path());
                if thread.is_runnable() {
                    activity.runnable += 1;
                } else {
                    activity.sleeping |= read(&thread.0, "wchan").contains("nanosleep");
                }
                pending.extend(read(&thread.0, "children").split_whitespace().map(str::to_owned));
            }
        }
        activity
    }

    /// Whether the program is doing nothing but wait, presumably for its next question.
    pub fn is_idle(&self) -> bool {
        self.runnable == 0 && !self.sleeping
    }
}

/// A thread, as its folder in `/proc`.
pub struct Thread(PathBuf);

impl Thread {
    /// `None` on other systems than Linux.
    pub fn current() -> Option<Thread> {
        let folder = cfg!(target_os = "linux").then(|| fs::canonicalize("/proc/thread-self"))?;
        folder.ok().map(Thread)
    }

    pub fn is_runnable(&self) -> bool {
        stat_fields(&read(&self.0, "stat")).next() == Some("R")
    }
}

/// The sum of `utime`, `stime`, `cutime` and `cstime`: see `man proc_pid_stat`.
fn cpu_time(process: &Path) -> Duration {
    let stat = read(process, "stat");
    let ticks = stat_fields(&stat).skip(11).take(4).filter_map(|field| field.parse::<u32>().ok());
    ticks.map(|ticks| CLOCK_TICK * ticks).sum()
}

/// The fields of a `stat` file from the state onwards. The name before them may contain anything.
pub fn stat_fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').next().unwrap_or_default().split_whitespace()
}

/// The text of a file, which is empty if the process has ended.
pub fn read(folder: &Path, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(folder.join(file)).unwrap_or_default()).into_owned()
}
