//! What a program and the processes that it started are doing now.
//!
//! Linux tells this in `/proc`. On other systems every program seems to be idle, so it is timed by
//! the wall clock, and is sent each question without a wait.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The unit of the times in `/proc`, which Linux calls `USER_HZ`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Limits the work of one reading, in case a program forks without end.
const MAX_PROCESSES: usize = 256;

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
fn stat_fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').next().unwrap_or_default().split_whitespace()
}

/// The text of a file, which is empty if the process has ended.
fn read(folder: &Path, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(folder.join(file)).unwrap_or_default()).into_owned()
}
