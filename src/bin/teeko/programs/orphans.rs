//! Finds and kills the processes that a program started and that have left its process group.
//!
//! On Linux a process can become a *subreaper*: a descendant whose parent dies then becomes the
//! subreaper's own child. So once a program is dead, the processes that it left are our children.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::prctl;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getpgid};

use super::clock::{read, stat_fields};

/// Limits the rounds of killing, in case a program forks without end.
const MAX_GENERATIONS: usize = 100;

/// The process groups that must not be killed: our own, and the groups of the children that we had
/// before any program started. For example, `teeko grade … > >(tee log)` makes `tee` our child.
static SPARED_GROUPS: LazyLock<Vec<Pid>> = LazyLock::new(|| {
    let spared = children().into_iter().chain([Pid::this()]);
    spared.filter_map(|process| getpgid(Some(process)).ok()).collect()
});

/// Makes this process the parent of the command's orphans, and has the kernel kill the command if
/// this process dies first.
#[allow(unsafe_code)]
pub fn adopt(command: &mut Command) {
    LazyLock::force(&SPARED_GROUPS);
    // If a sandbox refuses either request, the program can still be graded and its group killed.
    let _ = prctl::set_child_subreaper(true);
    let die_with_parent = || {
        let _ = prctl::set_pdeathsig(Signal::SIGKILL);
        Ok(())
    };
    // SAFETY: the closure runs between fork and exec, where it must not allocate or take a lock. It
    // only makes one system call.
    unsafe { command.pre_exec(die_with_parent) };
}

/// Kills every child outside the spared groups. Only one program runs at a time, so all such
/// children are that program's orphans.
pub fn kill_all() {
    // Killing an orphan makes its children ours, so each round reaches one more generation.
    for _ in 0..MAX_GENERATIONS {
        let mut orphans = children();
        orphans.retain(|&child| !is_spared(child));
        if orphans.is_empty() {
            return;
        }
        for orphan in orphans {
            let _ = kill(orphan, Signal::SIGKILL);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn is_spared(process: Pid) -> bool {
    getpgid(Some(process)).is_ok_and(|group| SPARED_GROUPS.contains(&group))
}

fn children() -> Vec<Pid> {
    // Listing every process is slow, and usually no child is left.
    if !reap_and_check_for_children() {
        return Vec::new();
    }
    let this = std::process::id().to_string();
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let children = processes
        .filter(|process| stat_fields(&read(&process.path(), "stat")).nth(1) == Some(&this));
    children
        .filter_map(|child| Some(Pid::from_raw(child.file_name().to_str()?.parse().ok()?)))
        .collect()
}

/// Reaps the children that have exited, and returns whether any child is still running.
fn reap_and_check_for_children() -> bool {
    loop {
        match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            Ok(WaitStatus::StillAlive) => return true,
            // `nix` returns EINVAL after reaping a child that a real-time signal killed.
            Ok(_) | Err(Errno::EINVAL) => {}
            Err(_) => return false,
        }
    }
}
