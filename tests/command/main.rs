//! Black-box tests of the real binary, on real files, processes and sockets.

mod batch;
// Windows lets no program cut short or overwrite a mapped file.
#[cfg(unix)]
mod changed_files;
mod commands;
// The examples are written for a Unix shell.
#[cfg(unix)]
mod docs;
mod draws;
mod engine;
mod export;
// These use signals, `ulimit`, permissions and symbolic links.
#[cfg(unix)]
mod faults;
#[path = "../support/forge.rs"]
mod forge;
// The players in these two are shell scripts. `grade_suite` and `systems` grade on every system.
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod grade_fairness;
mod grade_suite;
#[cfg(feature = "serve")]
mod http;
#[cfg(feature = "serve")]
mod http_load;
// These use Linux's limits on memory, and its control groups.
#[cfg(target_os = "linux")]
mod limits;
mod neutreeko;
mod no_store;
mod notations;
mod play;
mod query;
// The released commands are written for a Unix shell.
#[cfg(unix)]
mod released;
mod review;
mod strategy;
mod systems;
// These use a pseudo-terminal.
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use serde_json::Value as Json;
use tempfile::TempDir;

const TEEKO: &str = env!("CARGO_BIN_EXE_teeko");

/// Red to move; Black wins in 2.
const LOST_IN_TWO: &str = "...../.rb.r/..b../.bb../.r.r. r";

/// Far longer than any test takes, even on a busy machine.
const HUNG_AFTER: Duration = Duration::from_secs(15 * 60);

/// A working folder, with the folder of databases inside it.
struct Sandbox {
    folder: TempDir,
    _watchdog: Sender<()>,
}

/// A finished run.
#[derive(Debug)]
struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Sandbox {
        // A shell's background job ignores SIGINT, and so would the programs that tests interrupt.
        #[cfg(unix)]
        #[allow(unsafe_code)]
        // SAFETY: the default action runs no handler.
        unsafe {
            nix::sys::signal::signal(nix::sys::signal::SIGINT, nix::sys::signal::SigHandler::SigDfl)
        }
        .unwrap();
        Sandbox { folder: tempfile::tempdir().unwrap(), _watchdog: watchdog() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn prepare(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(&self.folder).env("TEEKO_DATA_DIR", self.path("data"));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn command(&self, args: &[&str]) -> Command {
        self.prepare(TEEKO, args)
    }

    fn run(&self, args: &[&str]) -> Run {
        self.feed(args, "")
    }

    fn feed(&self, args: &[&str], input: impl Into<Vec<u8>>) -> Run {
        assert_cmd::Command::from_std(self.command(args))
            .write_stdin(input)
            .output()
            .unwrap()
            .into()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> Json {
        let out = self.ok();
        assert_eq!(out.lines().count(), 1);
        serde_json::from_str(&out).unwrap()
    }

    #[track_caller]
    fn fails(self, code: i32, causes: &[&str]) -> Run {
        assert_eq!(self.code, Some(code), "{self:?}");
        assert_has(&self.err, causes);
        self
    }
}

/// Fails the whole run unless the result is dropped within `HUNG_AFTER`. The tests block on pipes,
/// sockets and children, so a command that never answers would otherwise hang the run.
fn watchdog() -> Sender<()> {
    let test = thread::current();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        if receiver.recv_timeout(HUNG_AFTER) == Err(RecvTimeoutError::Timeout) {
            // The harness would capture `eprintln!`, and lose the message at the exit.
            let _ = writeln!(std::io::stderr(), "{} hangs", test.name().unwrap_or("a test"));
            std::process::exit(1);
        }
    });
    sender
}

/// Waits for `is_ready`, and fails if the child ends first.
#[cfg(target_os = "linux")]
#[track_caller]
fn wait_while_running(child: &mut std::process::Child, is_ready: impl Fn() -> bool) {
    while !is_ready() {
        assert_eq!(child.try_wait().unwrap(), None, "the command ended too soon");
        thread::yield_now();
    }
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "{piece:?} is not in:\n{text}");
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[cfg(unix)]
fn signal(child: &std::process::Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

/// A starting position and then `plies` legal moves, which go back and forth.
fn endless_game(plies: usize) -> String {
    format!("b.b.b/b..../...../....r/r.r.r b {}", "a4a3 e2e3 a3a4 e3e2 ".repeat(plies / 4))
}

fn alter(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut file = std::fs::read(path).unwrap();
    change(&mut file);
    std::fs::write(path, file).unwrap();
}
