//! The memory that is free on Linux, within the limits of this process's control groups.

use std::fs;
use std::path::{Path, PathBuf};

/// The names by which one version of control groups is known.
struct Version {
    /// In `/proc/self/cgroup` and in the options of its mount. The second version has none.
    controller: &'static str,
    file_system: &'static str,
    limit_file: &'static str,
    /// The fields of `memory.stat` that the kernel cannot reclaim, as it can the page cache.
    held_fields: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        controller: "memory",
        file_system: "cgroup",
        limit_file: "memory.limit_in_bytes",
        held_fields: ["total_rss", "total_shmem"],
    },
    Version {
        controller: "",
        file_system: "cgroup2",
        limit_file: "memory.max",
        held_fields: ["anon", "shmem"],
    },
];

/// The least of what the machine has free, and what each group around this process has left. A
/// parent group's limit is shared with the other processes in that group.
pub(super) fn available_memory() -> Option<u64> {
    let machine = field(&read("/proc/meminfo"), "MemAvailable:").map(|kilobytes| kilobytes * 1024);
    let mut free = Vec::from_iter(machine);
    for version in &VERSIONS {
        let Some((top, own)) = version.folders() else { continue };
        let groups = own.ancestors().take_while(|group| group.starts_with(&top));
        free.extend(groups.filter_map(|group| version.left_in(group)));
    }
    free.into_iter().min()
}

impl Version {
    /// The folders of the outermost group that can be seen, and of this process's own group.
    fn folders(&self) -> Option<(PathBuf, PathBuf)> {
        let is_ours = |names: &str| names.split(',').any(|name| name == self.controller);
        let groups = read("/proc/self/cgroup");
        let mut groups = groups.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
        let (_, own) = groups.find(|(controllers, _)| is_ours(controllers))?;
        // `man proc_pid_mountinfo` names the fields.
        read("/proc/self/mountinfo").lines().find_map(|line| {
            let fields: Vec<_> = line.split(' ').collect();
            let [_, _, _, root, top, .., file_system, _, options] = fields[..] else { return None };
            let is_mount =
                file_system == self.file_system && (self.controller.is_empty() || is_ours(options));
            let below = Path::new(own).strip_prefix(root).ok().filter(|_| is_mount)?;
            let top = PathBuf::from(top.replace("\\040", " "));
            Some((top.clone(), top.join(below)))
        })
    }

    /// `None` if the group has no limit.
    fn left_in(&self, group: &Path) -> Option<u64> {
        let limit: u64 = read(group.join(self.limit_file)).trim().parse().ok()?;
        let stat = read(group.join("memory.stat"));
        Some(
            limit.saturating_sub(
                self.held_fields.iter().filter_map(|name| field(&stat, name)).sum(),
            ),
        )
    }
}

/// The number after `name`, in a text with one name on each line.
fn field(text: &str, name: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '))?;
    rest.split_whitespace().next()?.parse().ok()
}

fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
