//! Runs a user's program as a contestant for the grader.
//!
//! The program reads one position a line on standard input, and answers each with one move on
//! standard output. Any other behaviour is reported to the grader as a [`Lapse`].

mod clock;
#[cfg(target_os = "linux")]
mod orphans;
mod process;
#[cfg_attr(not(windows), path = "process_group_unix.rs")]
#[cfg_attr(windows, path = "process_group_windows.rs")]
mod process_group;

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{self, Path};
use std::time::Duration;

use process::{AfterAnswer, Exit, Process, Reply};
use teeko::grading::{Contestant, Lapse, LapseKind};
use teeko::notation::{Doubt, Reader};
use teeko::{Error, Move, Position, Rules};

use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};

const ONLY_MOVES: &str = "Print only one move a line, and send other output to standard error";

/// How long a program may keep working after an answer before it is sent the next question.
const LATE_OUTPUT_WAIT: Duration = Duration::from_secs(1);

/// The exit code by which a program says that it cannot play at all. Most commands and interpreters
/// use this code for bad arguments.
const CANNOT_PLAY: i32 = 2;

/// A command, split into words by the rules of this system. On Windows, only double quotes group
/// words, and a backslash is part of a path.
pub struct Invocation<'a> {
    pub text: &'a str,
    program: String,
    arguments: Vec<String>,
}

impl Invocation<'_> {
    pub fn new(text: &str) -> Fallible<Invocation<'_>> {
        #[cfg(windows)]
        let mut words = winsplit::split(text).into_iter();
        #[cfg(not(windows))]
        let mut words = shlex::split(text).unwrap_or_default().into_iter();
        let program = words.next().ok_or_else(|| {
            Failure::usage(format!(
                "{text:?} is not a command: it is empty, or its quotes do not pair up. \
                 Write it like this: \"python3 player.py\""
            ))
        })?;
        Ok(Invocation { text, program, arguments: words.collect() })
    }

    fn start(&self) -> io::Result<Process> {
        Process::start(&self.program, &self.arguments)
    }

    fn explain_failed_start(&self, error: &io::Error) -> String {
        let Invocation { text, program, arguments } = self;
        let spaced =
            |words| [std::slice::from_ref(program), &arguments[..words]].concat().join(" ");
        let spaced_file = (1..=arguments.len()).map(spaced).find(|path| Path::new(path).is_file());
        let interpreter =
            "Put the interpreter first, and quote the whole command: \"python3 player.py\"";
        let not_found = error.kind() == ErrorKind::NotFound;
        let is_file = Path::new(program).is_file();
        let why = match spaced_file {
            Some(path) => format!(
                "the space in {path:?} splits it into two words. Put that path in quotes of its own, \
                 inside those of the command"
            ),
            None if not_found && is_file && !program.contains(path::is_separator) => format!(
                "it is in this folder, which is not on your PATH. Write {:?}. If it is a script \
                 that cannot run by itself, put the interpreter first: \"python3 player.py\"",
                format!("./{text}")
            ),
            None if not_found && !is_file => format!(
                "{error}. Check its name and your PATH. It is not run by a shell, so ~, $ and | do \
                 not work"
            ),
            None => format!("{error}. {interpreter}"),
        };
        format!("cannot start {text:?}: {why}")
    }
}

pub struct Program<'a> {
    invocation: &'a Invocation<'a>,
    reader: &'a Reader,
    time_limit: Duration,
    /// `None` after a lapse, until the next question restarts the program.
    process: Option<Process>,
    /// The last lines that the program wrote to standard error, in any of its runs.
    last_remark: Option<String>,
    /// The text of every move that the program wrote. One move is too little to show a notation.
    moves_written: BTreeSet<String>,
    /// The time charged for the last answer, and for the slowest.
    last_time: Duration,
    slowest: Duration,
    /// The program was once still working after [`LATE_OUTPUT_WAIT`], as one is that thinks in its
    /// opponent's time. The grader then no longer waits for it.
    is_never_idle: bool,
    was_asked: bool,
    cannot_play: bool,
}

impl<'a> Program<'a> {
    /// Fails with a message for the user if the command cannot be started.
    pub fn start(
        invocation: &'a Invocation,
        reader: &'a Reader,
        time_limit: Duration,
    ) -> Result<Program<'a>, String> {
        let process =
            invocation.start().map_err(|error| invocation.explain_failed_start(&error))?;
        Ok(Program {
            invocation,
            reader,
            time_limit,
            process: Some(process),
            last_remark: None,
            moves_written: BTreeSet::new(),
            last_time: Duration::ZERO,
            slowest: Duration::ZERO,
            is_never_idle: false,
            was_asked: false,
            cannot_play: false,
        })
    }

    /// Closes the program's input, kills the program if it does not exit, and returns the last
    /// lines that it wrote to standard error.
    pub fn finish(mut self) -> Option<String> {
        if let Some(process) = &mut self.process {
            process.close_input();
        }
        self.stop();
        self.last_remark
    }

    /// Signs that the program writes its moves in another notation than the reader's.
    pub fn doubts(&self, rules: &Rules) -> Vec<Doubt> {
        let moves: Vec<_> = self.moves_written.iter().map(String::as_str).collect();
        self.reader.doubts(rules, None, &moves.join("\n"))
    }

    fn stop(&mut self) {
        if let Some(remark) = self.process.take().and_then(|mut process| process.stop().remark) {
            self.last_remark = Some(remark);
        }
    }

    fn ask(&mut self, position: &Position, question: &str) -> Result<Move, Lapse> {
        let is_first_of_all = !std::mem::replace(&mut self.was_asked, true);
        let time_limit = self.time_limit;
        let (line, rest) = match self.process()?.ask(question, time_limit) {
            Reply::Line { line, rest, time } => {
                self.last_time = time;
                self.slowest = self.slowest.max(time);
                (line, rest)
            }
            Reply::Flood(text) => return Err(flood(&text)),
            Reply::TimedOut => return Err(timeout(time_limit)),
            Reply::Closed => {
                let exit = self.process()?.stop();
                self.cannot_play =
                    is_first_of_all && exit.has_code(CANNOT_PLAY) && self.fails_unasked();
                return Err(match exit.remark {
                    Some(remark) if self.cannot_play => Lapse::new(LapseKind::Crash, remark),
                    _ => crash(exit),
                });
            }
        };
        let choice = match self.read_move(position, &line, &rest) {
            Ok(choice) => choice,
            Err(lapse)
                if lapse.kind != LapseKind::Flood && self.true_answer_follows(position, rest) =>
            {
                return Err(late_line(&line));
            }
            Err(lapse) => return Err(lapse),
        };
        if !self.is_never_idle {
            match self.process()?.wait_until_idle(LATE_OUTPUT_WAIT) {
                AfterAnswer::Idle => {}
                AfterAnswer::Wrote(extra) => return Err(flood(&format!("{line}\n{extra}"))),
                AfterAnswer::StillBusy => self.is_never_idle = true,
            }
        }
        Ok(choice)
    }

    /// The running program, which is started again if a lapse has stopped it.
    fn process(&mut self) -> Result<&mut Process, Lapse> {
        let process = self.process.take().map_or_else(|| self.invocation.start(), Ok);
        Ok(self.process.insert(process.map_err(|error| {
            Lapse::new(LapseKind::Crash, format!("it could not be started again: {error}"))
        })?))
    }

    fn read_move(&mut self, position: &Position, line: &str, rest: &str) -> Result<Move, Lapse> {
        let choice =
            self.reader.one_move(position.rules(), line).map_err(|error| nonsense(line, &error))?;
        self.moves_written.insert(line.to_owned());
        if !rest.trim().is_empty() {
            return Err(flood(&format!("{line}\n{rest}")));
        }
        // The grader also checks that the move is legal, but cannot quote what the program wrote.
        if let Err(error) = position.play(choice) {
            let detail = format!("it wrote {}, which is {choice}: {error}", quoted(line));
            return Err(Lapse::new(LapseKind::Illegal, detail));
        }
        Ok(choice)
    }

    /// Whether a legal move follows a line that was none. That line was then a late one from the
    /// question before. This catches the late lines that the wait after each answer misses, such as
    /// those of a timer.
    fn true_answer_follows(&mut self, position: &Position, mut output: String) -> bool {
        const MAX_REPLIES: usize = 10;
        let Some(process) = self.process.as_mut().filter(|process| !process.is_first_question())
        else {
            return false;
        };
        let patience = self.time_limit.min(LATE_OUTPUT_WAIT + 2 * self.slowest);
        for _ in 0..MAX_REPLIES {
            let Reply::Line { line, rest, .. } = process.last_reply(patience) else { break };
            output += &format!("\n{line}\n{rest}");
        }
        let mut moves =
            output.lines().flat_map(|line| self.reader.one_move(position.rules(), line));
        moves.any(|choice| position.play(choice).is_ok())
    }

    /// Whether the program also exits with [`CANNOT_PLAY`] when it is sent no position. Some
    /// languages use the same code for any crash, and one position must not end the grading.
    fn fails_unasked(&self) -> bool {
        self.invocation.start().is_ok_and(|mut process| {
            process.last_reply(self.time_limit);
            process.stop().has_code(CANNOT_PLAY)
        })
    }
}

impl Contestant for Program<'_> {
    fn choose(&mut self, position: &Position) -> Result<Move, Lapse> {
        let question = self.reader.write_position(position);
        match self.ask(position, &question) {
            // Reports show positions in the standard notation, so add what the program really saw.
            Err(lapse) if question != position.to_string() => {
                Err(Lapse::new(lapse.kind, format!("sent {question:?}, {}", lapse.detail)))
            }
            answer => answer,
        }
    }

    fn start_afresh(&mut self) {
        self.stop();
    }

    fn move_time(&self) -> Option<Duration> {
        Some(self.last_time)
    }

    fn cannot_play(&self) -> bool {
        self.cannot_play
    }
}

fn nonsense(line: &str, error: &Error) -> Lapse {
    let detail =
        format!("it wrote {}. {ONLY_MOVES}: {}", quoted(line), error.explain(&CommandLine));
    Lapse::new(LapseKind::Nonsense, detail)
}

fn flood(text: &str) -> Lapse {
    let detail = format!("it wrote more than one move: {}. {ONLY_MOVES}", quoted(text));
    Lapse::new(LapseKind::Flood, detail)
}

fn late_line(line: &str) -> Lapse {
    let detail = format!("it wrote {} as well as its moves. {ONLY_MOVES}", quoted(line));
    Lapse::new(LapseKind::Flood, detail)
}

fn timeout(time_limit: Duration) -> Lapse {
    let detail = format!(
        "it gave no answer within {} s. End each move with a newline, and flush the output",
        time_limit.as_secs_f64()
    );
    Lapse::new(LapseKind::Timeout, detail)
}

fn crash(Exit { status, remark }: Exit) -> Lapse {
    let status = status.map_or(String::new(), |status| format!(" ({status})"));
    let remark = remark.map_or(String::new(), |remark| format!(": {remark}"));
    Lapse::new(LapseKind::Crash, format!("it ended without an answer{status}{remark}"))
}

/// The start of a program's output, in quotes.
fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    let text = text.trim();
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
