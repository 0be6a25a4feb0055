//! A running program that is sent a line and answers with a line.
//!
//! The program may hang or write without end, so every wait and every buffer here has a limit.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::process_group;
use crate::signals;

/// The most output that is accepted as the answer to one question.
const MAX_ANSWER_BYTES: usize = 2048;

/// How much of the end of standard error is kept.
const STDERR_TAIL_BYTES: usize = 4096;

/// How much of standard error is quoted in a report.
const MAX_REMARK_CHARS: usize = 300;

/// How often a wait for an answer checks for Ctrl-C, and for a program that has exited while one of
/// its children keeps the pipe open.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// How long a program has to exit by itself once its input or its output is closed.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

/// How long to wait for extra output after a program's first answer.
const EXTRA_OUTPUT_WAIT: Duration = Duration::from_millis(20);

/// What a program did when it was sent a question.
pub enum Reply {
    /// The first line that is not blank, and any output that arrived after that line.
    Line { line: String, rest: String },
    /// Output that is too long, or that was written before the question was sent.
    Flood(String),
    /// No whole line arrived in time, or the user pressed Ctrl-C.
    TimedOut,
    /// The program exited or closed its output, without an answer.
    Closed,
}

/// How a program ended.
pub struct Exit {
    /// `None` if the program had to be killed.
    pub status: Option<ExitStatus>,
    /// The last lines that the program wrote to standard error.
    pub remark: Option<String>,
}

/// Dropping a `Process` kills the program and every process that it started.
pub struct Process {
    child: Child,
    /// The channel holds one chunk, so a program that writes without end blocks.
    stdout: Receiver<Vec<u8>>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    /// Carries no message. The channel disconnects once standard error has been read to its end.
    stderr_closed: Receiver<()>,
    questions_asked: u64,
    killed: bool,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (stdout_sender, stdout) = mpsc::sync_channel(1);
        let (stderr_open, stderr_closed) = mpsc::channel();
        let mut process = Process {
            child: process_group::spawn(&mut command)?,
            stdout,
            stderr_tail: Arc::default(),
            stderr_closed,
            questions_asked: 0,
            killed: false,
        };
        spawn_reader(process.child.stdout.take(), move |chunk| {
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
        let started = Instant::now();
        let mut received = Vec::new();
        loop {
            // Checked before the wait, so that output written just before an exit is still read.
            let had_exited = self.has_exited();
            let wait = POLL_INTERVAL.min(time_limit.saturating_sub(started.elapsed()));
            let closed = match self.stdout.recv_timeout(wait) {
                Ok(chunk) => {
                    received.extend(chunk);
                    false
                }
                Err(RecvTimeoutError::Timeout) => had_exited,
                Err(RecvTimeoutError::Disconnected) => true,
            };
            let text = String::from_utf8_lossy(received.trim_ascii_start()).into_owned();
            if received.len() > MAX_ANSWER_BYTES {
                return Reply::Flood(text);
            }
            if let Some((line, rest)) = text.split_once('\n') {
                return Reply::Line { line: line.to_owned(), rest: rest.to_owned() };
            }
            if closed && text.is_empty() {
                self.wait_for_exit();
                return Reply::Closed;
            }
            if closed {
                return Reply::Line { line: text, rest: String::new() };
            }
            if started.elapsed() >= time_limit || signals::stop_requested() {
                return Reply::TimedOut;
            }
        }
    }

    /// Waits briefly for extra output, but only after the program's first answer.
    ///
    /// Without the wait, a program that prints a debugging line after every move would be caught in
    /// some runs and not in others. Waiting after every answer would slow the grading down.
    pub fn output_after_first_answer(&mut self) -> Option<String> {
        if self.questions_asked == 1 { self.more_output(EXTRA_OUTPUT_WAIT) } else { None }
    }

    /// The next chunk of output, unless it is blank or takes longer than `wait` to arrive.
    fn more_output(&mut self, wait: Duration) -> Option<String> {
        let chunk = self.stdout.recv_timeout(wait).ok()?;
        let text = String::from_utf8_lossy(&chunk);
        (!text.trim().is_empty()).then(|| text.into_owned())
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
        // By a second call, the system may have given the group's number to another process.
        if !self.killed {
            self.killed = true;
            process_group::kill(&mut self.child);
        }
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn wait_for_exit(&mut self) {
        let started = Instant::now();
        while !self.has_exited() && started.elapsed() < EXIT_TIMEOUT && !signals::stop_requested() {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The last two lines that are not indented. Most languages indent the frames of a stack trace, and
/// print the error's message either last or just before a closing note.
fn last_lines(stderr: &str) -> Option<String> {
    let is_message = |line: &&str| !line.trim().is_empty() && !line.starts_with([' ', '\t']);
    let messages: Vec<_> = stderr.trim().lines().filter(is_message).collect();
    let mut last = messages[messages.len().saturating_sub(2)..].to_vec();
    last.dedup();
    (!last.is_empty()).then(|| last.join(" | ").chars().take(MAX_REMARK_CHARS).collect())
}

/// Reads a pipe on a new thread, until the pipe closes or `on_chunk` returns false.
fn spawn_reader(
    pipe: Option<impl Read + Send + 'static>,
    mut on_chunk: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 8192];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(length) if length > 0 && on_chunk(&buffer[..length]) => {}
                _ => return,
            }
        }
    })?;
    Ok(())
}
