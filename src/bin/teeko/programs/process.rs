//! A running program: a line in, a line out, with bounds on the time and memory that it can take from us.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::family;
use crate::signals;

/// More output than this for one question is a flood.
const MAX_ANSWER: usize = 2048;

/// How much is kept of the end of standard error.
const TAIL_BYTES: usize = 4096;

/// How much is kept of its last words there, in characters.
const LONGEST_REMARK: usize = 300;

/// How often a wait looks up for Ctrl-C, and for a program that ended but left its output open.
const GLANCE: Duration = Duration::from_millis(50);

/// How long a program has to end by itself once its input or its output has ended.
const GRACE: Duration = Duration::from_millis(500);

/// How long its first answer is watched for more output.
const LINGER: Duration = Duration::from_millis(20);

/// What a program did when it was asked.
pub enum Heard {
    /// The first line that is not blank, and what came with it.
    Line {
        line: String,
        rest: String,
    },
    /// Too much, or something before it was asked.
    Flood(String),
    Nothing,
    End,
}

/// It and all that it started are killed when this is dropped.
pub struct Process {
    child: Child,
    /// Holds one piece, so a program that writes without end is made to wait.
    output: Receiver<Vec<u8>>,
    errors: Arc<Mutex<Vec<u8>>>,
    /// Hangs up once standard error is read to its end.
    errors_read: Receiver<()>,
    questions: u64,
    stopped: bool,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        family::set_apart(&mut command);
        let ((pieces, output), (reading_errors, errors_read)) =
            (mpsc::sync_channel(1), mpsc::channel());
        let (child, errors) = (command.spawn()?, Arc::default());
        let mut process =
            Process { child, output, errors, errors_read, questions: 0, stopped: false };
        drain(process.child.stdout.take(), move |piece| pieces.send(piece.to_vec()).is_ok())?;
        let tail = Arc::clone(&process.errors);
        drain(process.child.stderr.take(), move |piece| {
            let _until_the_end = &reading_errors;
            let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
            tail.extend_from_slice(piece);
            let excess = tail.len().saturating_sub(TAIL_BYTES);
            tail.drain(..excess);
            true
        })?;
        Ok(process)
    }

    pub fn ask(&mut self, question: &str, time: Duration) -> Heard {
        self.questions += 1;
        // What is left from the last question would pass for the answer to this one.
        if let Some(left) = (self.questions > 1).then(|| self.more_output(Duration::ZERO)).flatten()
        {
            return Heard::Flood(left);
        }
        // If it has stopped reading, its output will show what became of it.
        let _ = self
            .child
            .stdin
            .as_mut()
            .map(|input| input.write_all(format!("{question}\n").as_bytes()));
        let (began, mut answer) = (Instant::now(), Vec::new());
        loop {
            let had_exited = self.has_exited();
            let ended =
                match self.output.recv_timeout(GLANCE.min(time.saturating_sub(began.elapsed()))) {
                    Ok(piece) => {
                        answer.extend(piece);
                        false
                    }
                    Err(RecvTimeoutError::Timeout) => had_exited,
                    Err(RecvTimeoutError::Disconnected) => true,
                };
            let so_far = text(answer.trim_ascii_start());
            match so_far.split_once('\n') {
                _ if answer.len() > MAX_ANSWER => return Heard::Flood(so_far),
                Some((line, rest)) => {
                    return Heard::Line { line: line.to_owned(), rest: rest.to_owned() };
                }
                None if ended && so_far.is_empty() => {
                    self.wait_a_little();
                    return Heard::End;
                }
                None if ended => return Heard::Line { line: so_far, rest: String::new() },
                None if began.elapsed() >= time || signals::stop_requested() => {
                    return Heard::Nothing;
                }
                None => {}
            }
        }
    }

    /// What it writes just after its first answer. A program that follows every move with a remark
    /// is caught here each time, where later it would be a race.
    pub fn afterthought(&mut self) -> Option<String> {
        (self.questions == 1).then(|| self.more_output(LINGER)).flatten()
    }

    fn more_output(&mut self, wait: Duration) -> Option<String> {
        let piece = self.output.recv_timeout(wait).ok()?;
        Some(text(&piece)).filter(|text| !text.trim().is_empty())
    }

    pub fn end_input(&mut self) {
        self.child.stdin = None;
        self.wait_a_little();
    }

    /// Gives its exit status if it ended by itself, and its last words on standard error.
    pub fn stop(&mut self) -> (Option<ExitStatus>, Option<String>) {
        let status = self.child.try_wait().ok().flatten();
        self.kill();
        let _ = self.errors_read.recv_timeout(GRACE);
        let errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        (status, last_words(&text(&errors)))
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.stopped, true) {
            family::kill(&mut self.child);
        }
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn wait_a_little(&mut self) {
        let began = Instant::now();
        while !self.has_exited() && began.elapsed() < GRACE && !signals::stop_requested() {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The last two lines that are not indented. Between the frames of a trace and a closing note, most
/// languages put the error in one of those.
fn last_words(errors: &str) -> Option<String> {
    let lines: Vec<_> = errors.trim().lines().filter(|line| !line.trim().is_empty()).collect();
    let unindented: Vec<_> =
        lines.into_iter().filter(|line| !line.starts_with([' ', '\t'])).collect();
    let mut last = unindented[unindented.len().saturating_sub(2)..].to_vec();
    last.dedup();
    (!last.is_empty()).then(|| last.join(" | ").chars().take(LONGEST_REMARK).collect())
}

/// Reads a pipe on a thread of its own, until it ends or `take` wants no more.
fn drain(
    pipe: Option<impl Read + Send + 'static>,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    let read_all = move || {
        let mut piece = [0; 8192];
        loop {
            match pipe.read(&mut piece) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(read @ 1..) if take(&piece[..read]) => {}
                _ => return,
            }
        }
    };
    thread::Builder::new().spawn(read_all).map(drop)
}
