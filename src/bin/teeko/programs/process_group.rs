//! Kills a program together with the processes that it started.
//!
//! Only Unix has process groups. On other systems, only the program itself is killed.

use std::io;
use std::process::{Child, Command};

#[cfg(unix)]
use {
    nix::sys::signal::{Signal, killpg},
    nix::unistd::Pid,
    std::os::unix::process::CommandExt,
};

#[cfg(target_os = "linux")]
use super::orphans;

/// Starts the command as the leader of a new process group.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    command.process_group(0);
    #[cfg(target_os = "linux")]
    orphans::adopt(command);
    command.spawn()
}

/// Kills a program that [`spawn`] started, and its group. Any of them may have exited already.
pub fn kill(leader: &mut Child) {
    #[cfg(unix)]
    let _ = killpg(Pid::from_raw(leader.id().cast_signed()), Signal::SIGKILL);
    // The program may have moved itself to another group.
    let _ = leader.kill();
    let _ = leader.wait();
    #[cfg(target_os = "linux")]
    orphans::kill_all();
}
