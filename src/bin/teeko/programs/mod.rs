//! Runs a user's program as a contestant for the grader.
//!
//! The program reads one position a line on standard input, and answers each with one move on
//! standard output. Any other behaviour is reported to the grader as a [`Lapse`].

#[cfg(target_os = "linux")]
mod orphans;
mod process;
mod process_group;

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use process::{Exit, Process, Reply};
use teeko::grading::{Contestant, Lapse, LapseKind};
use teeko::notation::{Doubt, Reader};
use teeko::{Error, Move, Position, Rules};

use crate::failure::{Failure, Fallible};
use crate::flags::CommandLine;

const ONLY_MOVES: &str = "Print only one move a line, and send other output to standard error";

/// A command, split into words as a shell would split it.
pub struct Invocation<'a> {
    pub text: &'a str,
    program: String,
    arguments: Vec<String>,
}

impl Invocation<'_> {
    pub fn new(text: &str) -> Fallible<Invocation<'_>> {
        let mut words = shlex::split(text).unwrap_or_default().into_iter();
        let program = words.next().ok_or_else(|| {
            Failure::usage(format!(
                "{text:?} is not a command: it is empty, or its quotes do not pair up. \
                 Write it like this: 'python3 player.py'"
            ))
        })?;
        Ok(Invocation { text, program, arguments: words.collect() })
    }

    fn start(&self) -> io::Result<Process> {
        Process::start(&self.program, &self.arguments)
    }

    fn explain_failed_start(&self, error: &io::Error) -> String {
        let advice = if error.kind() == ErrorKind::NotFound && !Path::new(&self.program).is_file() {
            "Check its name and your PATH. It is not run by a shell, so ~, $ and | do not work"
        } else {
            "Put the interpreter first, and quote the whole command: 'python3 player.py'"
        };
        format!("cannot start {:?}: {error}. {advice}", self.text)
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
        let process = match &mut self.process {
            Some(process) => process,
            None => self.process.insert(self.invocation.start().map_err(|error| {
                Lapse::new(LapseKind::Crash, format!("it could not be started again: {error}"))
            })?),
        };
        let (line, rest) = match process.ask(question, self.time_limit) {
            Reply::Line { line, rest } => (line, rest),
            Reply::Flood(text) => return Err(flood(&text)),
            Reply::TimedOut => return Err(timeout(self.time_limit)),
            Reply::Closed => return Err(crash(process.stop())),
        };
        let choice = self
            .reader
            .one_move(position.rules(), &line)
            .map_err(|error| nonsense(&line, &error.into()))?;
        self.moves_written.insert(line.clone());
        if !rest.trim().is_empty() {
            return Err(flood(&format!("{line}\n{rest}")));
        }
        // The grader also checks that the move is legal, but cannot quote what the program wrote.
        if let Err(error) = position.play(choice) {
            let detail =
                format!("it wrote {}, which is {choice}: {}", quoted(&line), error.cause());
            return Err(Lapse::new(LapseKind::Illegal, detail));
        }
        if let Some(extra) = process.output_after_first_answer() {
            return Err(flood(&format!("{line}\n{extra}")));
        }
        Ok(choice)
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
