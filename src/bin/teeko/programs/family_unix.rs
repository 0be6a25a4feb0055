//! A program and all that it starts, so that none is left behind.

#![allow(unsafe_code)]

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use libc::{SIGKILL, pid_t};

/// Gives the program a process group of its own.
pub fn set_apart(command: &mut Command) {
    command.process_group(0);
    #[cfg(target_os = "linux")]
    linux::adopt_orphans(command);
}

pub fn kill(child: &mut Child) {
    if let Ok(leader) = pid_t::try_from(child.id()) {
        send_kill(-leader);
    }
    // It may have left its group.
    let _ = child.kill();
    let _ = child.wait();
    #[cfg(target_os = "linux")]
    linux::kill_orphans();
}

fn send_kill(target: pid_t) {
    // SAFETY: sending a signal touches no memory.
    unsafe { libc::kill(target, SIGKILL) };
}

/// Here even a process that has left its group can be found.
#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    use std::sync::LazyLock;

    use libc::{PR_SET_CHILD_SUBREAPER, PR_SET_PDEATHSIG, SIGKILL, WNOHANG, c_ulong, pid_t};
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    /// This process's group, and those of the children that it had before any program: a shell
    /// leaves it the `tee` of `> >(tee log)`.
    static OUR_GROUPS: LazyLock<Vec<pid_t>> =
        LazyLock::new(|| children().into_iter().chain([0]).map(group).collect());

    /// Makes this process the parent of whatever the program leaves, and kills the program if this
    /// process is killed first.
    pub fn adopt_orphans(command: &mut Command) {
        LazyLock::force(&OUR_GROUPS);
        // SAFETY: both calls set a flag of the calling process and touch no memory, and `prctl` may
        // be called between fork and exec.
        unsafe {
            libc::prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong);
            command.pre_exec(|| {
                libc::prctl(PR_SET_PDEATHSIG, SIGKILL as c_ulong);
                Ok(())
            });
        }
    }

    /// One program runs at a time, so every child that is left is its own, unless it was ours before.
    /// Killing one hands us its children in turn.
    pub fn kill_orphans() {
        const MOST_GENERATIONS: usize = 100;
        for _ in 0..MOST_GENERATIONS {
            let mut orphans = children();
            orphans.retain(|&child| !OUR_GROUPS.contains(&group(child)));
            if orphans.is_empty() {
                return;
            }
            orphans.into_iter().for_each(super::send_kill);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    fn children() -> Vec<pid_t> {
        let Some(Ok(mut system)) = has_living_children().then(System::new) else {
            return Vec::new();
        };
        let (us, bare) =
            (Pid::from_u32(std::process::id()), ProcessRefreshKind::nothing().without_tasks());
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, bare);
        let children = system.processes().values().filter(|process| process.parent() == Some(us));
        children.filter_map(|child| pid_t::try_from(child.pid().as_u32()).ok()).collect()
    }

    /// 0 stands for this process.
    fn group(process: pid_t) -> pid_t {
        // SAFETY: the call takes and gives a number, and touches no memory.
        unsafe { libc::getpgid(process) }
    }

    /// Collects those that have ended.
    fn has_living_children() -> bool {
        // SAFETY: a null pointer asks for no status to be written.
        let collect = || unsafe { libc::waitpid(-1, std::ptr::null_mut(), WNOHANG) };
        std::iter::repeat_with(collect).find(|&ended| ended <= 0) == Some(0)
    }
}
