//! A running program that is sent a line and answers with a line.
//!
//! The program may hang or write without end, so every wait and every buffer here has a limit.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::clock::{Activity, Clock, SAMPLE_INTERVAL, Thread};
use super::process_group::ProcessGroup;
use crate::signals;

/// The most output that is accepted as the answer to one question.
const MAX_ANSWER_BYTES: usize = 2048;

/// How much of the end of standard error is kept.
const STDERR_TAIL_BYTES: usize = 4096;

/// How long a program has to exit by itself once its input or its output is closed.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

/// The first pause in a wait for a program to become idle. Each further pause is twice as long.
const FIRST_PAUSE: Duration = Duration::from_micros(100);

/// What a program did when it was sent a question.
pub enum Reply {
    /// The first line that is not blank, any output that arrived after that line, and the time that
    /// the program is charged.
    Line { line: String, rest: String, time: Duration },
    /// Output that is too long, or that was written before the question was sent.
    Flood(String),
    /// No whole line arrived in time, or the user pressed Ctrl-C.
    TimedOut,
    /// The program exited or closed its output, without an answer.
    Closed,
}

/// What a program did between its answer and the next question.
pub enum AfterAnswer {
    Idle,
    Wrote(String),
    StillBusy,
}

/// How a program ended.
pub struct Exit {
    /// `None` if the program had to be killed.
    pub status: Option<ExitStatus>,
    /// The last lines that the program wrote to standard error.
    pub remark: Option<String>,
}

impl Exit {
    pub fn has_code(&self, code: i32) -> bool {
        self.status.and_then(|status| status.code()) == Some(code)
    }
}

/// Dropping a `Process` kills the program and every process that it started.
pub struct Process {
    child: Child,
    /// `None` once it is killed, since the system may then give its number to another process.
    group: Option<ProcessGroup>,
    /// The channel holds one chunk, so a program that writes without end blocks.
    stdout: Receiver<Vec<u8>>,
    stdout_reader: Option<Thread>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    /// Carries no message. The channel disconnects once standard error has been read to its end.
    stderr_closed: Receiver<()>,
    questions_asked: u64,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (stdout_sender, stdout) = mpsc::sync_channel(1);
        let (stderr_open, stderr_closed) = mpsc::channel();
        let (child, group) = ProcessGroup::spawn(&mut command)?;
        let mut process = Process {
            child,
            group: Some(group),
            stdout,
            stdout_reader: None,
            stderr_tail: Arc::default(),
            stderr_closed,
            questions_asked: 0,
        };
        process.stdout_reader = spawn_reader(process.child.stdout.take(), move |chunk| {
            stdout_sender.send(chunk.to_vec()).is_ok()
        })?;
        let tail = Arc::clone(&process.stderr_tail);
        spawn_reader(process.child.stderr.take(), move |chunk| {
            // The closure must own the sender, so that the sender is dropped when reading ends.
            let _owned = &stderr_open;
            let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
            tail.extend_from_slice(chunk);
            let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
            tail.drain(..excess);
            true
        })?;
        Ok(process)
    }

    pub fn ask(&mut self, question: &str, time_limit: Duration) -> Reply {
        self.questions_asked += 1;
        // Output left from the last question would be mistaken for the answer to this question.
        if self.questions_asked > 1
            && let Some(leftover) = self.more_output(Duration::ZERO)
        {
            return Reply::Flood(leftover);
        }
        if let Some(stdin) = &mut self.child.stdin {
            // If the program has stopped reading, the wait for its reply reports the failure.
            let _ = stdin.write_all(format!("{question}\n").as_bytes());
        }
        self.wait_for_reply(time_limit)
    }

    fn wait_for_reply(&mut self, time_limit: Duration) -> Reply {
        let mut clock = Clock::start();
        let mut received = Vec::new();
        loop {
            // Checked before the wait, so that output written just before an exit is still read.
            let had_exited = self.has_exited();
            let wait = SAMPLE_INTERVAL.min(time_limit);
            let closed = match self.stdout.recv_timeout(wait) {
                Ok(chunk) => {
                    received.extend(chunk);
                    false
                }
                Err(RecvTimeoutError::Timeout) => had_exited,
                Err(RecvTimeoutError::Disconnected) => true,
            };
            let time = clock.charged();
            let text = String::from_utf8_lossy(received.trim_ascii_start()).into_owned();
            if received.len() > MAX_ANSWER_BYTES {
                return Reply::Flood(text);
            }
            if let Some((line, rest)) = text.split_once('\n') {
                return Reply::Line { line: line.to_owned(), rest: rest.to_owned(), time };
            }
            if closed && text.is_empty() {
                self.wait_for_exit();
                return Reply::Closed;
            }
            if closed {
                return Reply::Line { line: text, rest: String::new(), time };
            }
            clock.update(|| self.activity());
            if clock.charged() >= time_limit || signals::stop_requested() {
                return Reply::TimedOut;
            }
        }
    }

    /// Waits until the program has finished what it does after an answer, so that a late line is not
    /// taken for the next answer.
    pub fn wait_until_idle(&mut self, patience: Duration) -> AfterAnswer {
        let mut clock = Clock::start();
        let mut pause = FIRST_PAUSE;
        loop {
            // Checked before the output, so that whatever an idle program has written is seen.
            let mut activity = self.activity();
            // One reading can miss work that passes from one process to another while it is taken.
            if activity.is_idle() && pause > FIRST_PAUSE {
                activity = self.activity();
            }
            let wait = if activity.is_idle() { Duration::ZERO } else { pause };
            if let Some(output) = self.more_output(wait) {
                return AfterAnswer::Wrote(output);
            }
            if activity.is_idle() || self.has_exited() || signals::stop_requested() {
                return AfterAnswer::Idle;
            }
            clock.update(|| activity);
            if clock.charged() >= patience {
                return AfterAnswer::StillBusy;
            }
            pause = SAMPLE_INTERVAL.min(2 * pause);
        }
    }

    /// Closes the program's input, and returns the next line that the program writes in time.
    pub fn last_reply(&mut self, time_limit: Duration) -> Reply {
        self.child.stdin = None;
        self.wait_for_reply(time_limit)
    }

    pub fn is_first_question(&self) -> bool {
        self.questions_asked == 1
    }

    /// The next chunk of output, unless it is blank or takes longer than `wait` to arrive.
    fn more_output(&mut self, wait: Duration) -> Option<String> {
        let chunk = self.stdout.recv_timeout(wait).ok()?;
        let text = String::from_utf8_lossy(&chunk);
        (!text.trim().is_empty()).then(|| text.into_owned())
    }

    /// Output that our own thread has yet to pass on counts as the program's work, because that
    /// thread may be waiting for a core too.
    fn activity(&self) -> Activity {
        let mut activity = Activity::of(self.child.id());
        if activity.runnable == 0 && self.stdout_reader.as_ref().is_some_and(Thread::is_runnable) {
            activity.runnable = 1;
        }
        activity
    }

    /// Closes the program's input, and gives the program time to exit.
    pub fn close_input(&mut self) {
        self.child.stdin = None;
        self.wait_for_exit();
    }

    /// Kills whatever is still running.
    pub fn stop(&mut self) -> Exit {
        let status = self.child.try_wait().ok().flatten();
        self.kill();
        let _ = self.stderr_closed.recv_timeout(EXIT_TIMEOUT);
        let tail = self.stderr_tail.lock().unwrap_or_else(PoisonError::into_inner);
        Exit { status, remark: last_lines(&String::from_utf8_lossy(&tail)) }
    }

    fn kill(&mut self) {
        if let Some(group) = self.group.take() {
            group.kill(&mut self.child);
        }
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn wait_for_exit(&mut self) {
        let mut clock = Clock::start();
        while !self.has_exited() && clock.charged() < EXIT_TIMEOUT && !signals::stop_requested() {
            thread::sleep(Duration::from_millis(1));
            clock.update(|| self.activity());
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Reads a pipe on a new thread, until the pipe closes or `on_chunk` returns false. Returns that
/// thread.
fn spawn_reader(
    pipe: Option<impl Read + Send + 'static>,
    mut on_chunk: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<Option<Thread>> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    let (thread_sender, reader_thread) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let _ = thread_sender.send(Thread::current());
        let mut buffer = [0; 8192];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(length) if length > 0 && on_chunk(&buffer[..length]) => {}
                _ => return,
            }
        }
    })?;
    Ok(reader_thread.recv().ok().flatten())
}

/// How much of standard error is quoted in a report.
const REMARK_CHARS: usize = 300;

const PYTHON_TRACEBACK: &str = "Traceback (most recent call last):";

/// The last two lines that are not indented. Most languages indent the frames of a stack trace, and
/// print the error's message either last or just before a closing note.
fn last_lines(stderr: &str) -> Option<String> {
    let is_message = |line: &&str| !line.trim().is_empty() && !line.starts_with([' ', '\t']);
    let messages: Vec<_> = stderr.trim().lines().filter(is_message).collect();
    let mut last = messages[messages.len().saturating_sub(2)..].to_vec();
    last.dedup();
    if let Some(heading) = last.first_mut().filter(|line| **line == PYTHON_TRACEBACK) {
        *heading = innermost_own_frame(stderr).unwrap_or(PYTHON_TRACEBACK);
    }
    (!last.is_empty()).then(|| last.join(" | ").chars().take(REMARK_CHARS).collect())
}

/// The last frame of a Python traceback that is neither in Python's library nor in a package.
fn innermost_own_frame(stderr: &str) -> Option<&str> {
    let (_, traceback) = stderr.rsplit_once(PYTHON_TRACEBACK)?;
    let is_library = |frame: &str| {
        ["/lib/python", "/lib64/python", "\\Lib\\", "\"<"].iter().any(|part| frame.contains(part))
    };
    let mut frames = traceback.lines().filter(|line| line.starts_with("  File \""));
    frames.rfind(|frame| !is_library(frame)).map(str::trim)
}
