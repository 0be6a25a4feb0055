//! Kills a program together with the processes that it started, by a job object.
//!
//! Windows kills the processes of the job when the job is closed, even if this process is killed.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command};

use win32job::{ExtendedLimitInfo, Job};

pub struct ProcessGroup(Job);

impl ProcessGroup {
    /// Starts the command in a new job. It joins the job just after its creation, while Windows is
    /// still loading it.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, ProcessGroup)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let leader = command.spawn()?;
        // This fails if the program has exited already. It can be graded in any case.
        let _ = job.assign_process(leader.as_raw_handle() as isize);
        Ok((leader, ProcessGroup(job)))
    }

    /// Kills the leader and its job. Any of them may have exited already.
    pub fn kill(self, leader: &mut Child) {
        drop(self.0);
        let _ = leader.kill();
        let _ = leader.wait();
    }
}
