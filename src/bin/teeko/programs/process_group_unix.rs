//! Kills a program together with the processes that it started, by their process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

#[cfg(target_os = "linux")]
use super::orphans;

pub struct ProcessGroup(Pid);

impl ProcessGroup {
    /// Starts the command as the leader of a new group.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, ProcessGroup)> {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        orphans::adopt(command);
        let leader = command.spawn()?;
        let group = ProcessGroup(Pid::from_raw(leader.id().cast_signed()));
        Ok((leader, group))
    }

    /// Kills the leader and its group. Any of them may have exited already.
    pub fn kill(self, leader: &mut Child) {
        let _ = killpg(self.0, Signal::SIGKILL);
        // The program may have moved itself to another group.
        let _ = leader.kill();
        let _ = leader.wait();
        #[cfg(target_os = "linux")]
        orphans::kill_all();
    }
}
