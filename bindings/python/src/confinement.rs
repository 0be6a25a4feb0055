//! The Linux system calls that confine a submission. `cs540/_confinement.py` decides what a
//! submission may use, and `cs540/_keeper.py` makes these calls in a process with one thread.

use std::path::PathBuf;
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use pyo3::prelude::*;
use rustix::mount::{MountFlags, mount};
use rustix::process::{self, Signal};
use rustix::thread::{self, CapabilitySet, UnshareFlags};

/// Landlock as of Linux 6.2. An older one lets a confined process empty any file of its user.
const REQUIRED: ABI = ABI::V3;
/// What later versions can bar, such as sockets and signals, is barred where the kernel has them.
const NEWEST: ABI = ABI::V10;

/// The paths that a confined process may use. A folder includes all that is beneath it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Grants {
    list: Vec<PathBuf>,
    read: Vec<PathBuf>,
    write: Vec<PathBuf>,
    write_unlisted: Vec<PathBuf>,
}

fn ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(REQUIRED))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()
}

/// Raises `OSError` if this kernel cannot confine a process.
#[pyfunction]
pub fn check_confinement() -> io::Result<()> {
    ruleset().map(drop).map_err(io::Error::other)
}

/// Limits this process, and every process that it starts, to `grants`.
#[pyfunction]
pub fn confine(grants: Grants) -> io::Result<()> {
    // Root keeps only its right to open any file, which Landlock narrows. With its other rights it
    // could lift its limit on memory.
    let mut rights = thread::capabilities(None)?;
    rights.permitted &= CapabilitySet::DAC_OVERRIDE;
    rights.effective &= CapabilitySet::DAC_OVERRIDE;
    rights.inheritable = CapabilitySet::empty();
    thread::set_capabilities(None, rights)?;

    let all = AccessFs::from_all(NEWEST);
    let rules = path_beneath_rules(grants.list, AccessFs::ReadDir)
        .chain(path_beneath_rules(grants.read, AccessFs::from_read(NEWEST)))
        .chain(path_beneath_rules(grants.write, all))
        .chain(path_beneath_rules(grants.write_unlisted, all & !AccessFs::ReadDir));
    let restricted = ruleset().and_then(|ruleset| ruleset.add_rules(rules)?.restrict_self());
    restricted.map(drop).map_err(io::Error::other)
}

/// Gives this process an empty `/dev/shm` of its own, and no network. Raises `OSError` where user
/// namespaces are switched off, as they are in most containers.
#[pyfunction]
#[allow(unsafe_code)]
pub fn isolate() -> io::Result<()> {
    let (user, group) = (process::geteuid().as_raw(), process::getegid().as_raw());
    let namespaces =
        UnshareFlags::NEWUSER | UnshareFlags::NEWNS | UnshareFlags::NEWNET | UnshareFlags::NEWIPC;
    // SAFETY: the call is unsound only with the flag `FILES`, which is not among these.
    unsafe { thread::unshare_unsafe(namespaces) }?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    Ok(mount("tmpfs", "/dev/shm", "tmpfs", MountFlags::NOSUID, c"size=256m")?)
}

/// Makes this process the parent of every descendant whose own parent dies, and has the kernel send
/// it `SIGTERM` when the thread that started it ends.
#[pyfunction]
pub fn adopt_orphans() -> io::Result<()> {
    process::set_child_subreaper(Some(process::getpid()))?;
    Ok(process::set_parent_process_death_signal(Some(Signal::TERM))?)
}
