//! Other people's programs, as contestants on the player protocol.

#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(not(unix), path = "family_other.rs")]
mod family;
mod process;

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::time::Duration;

use process::{Heard, Process};
use teeko::{Contestant, Doubt, Error, Lapse, LapseKind, Move, Position, Reader, Rules};

use crate::failure::{Failure, Fallible};
use crate::flags::CommandLine;

/// A command, split into words as a shell would.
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
                "{text:?} is no command: it is empty, or its quotes do not pair up. \
                 Write it as in 'python3 player.py'"
            ))
        })?;
        Ok(Invocation { text, program, arguments: words.collect() })
    }
}

pub struct Program<'a> {
    invocation: &'a Invocation<'a>,
    reader: &'a Reader,
    time: Duration,
    /// `None` after a lapse, until the next question.
    process: Option<Process>,
    /// What it last said on standard error, in any of its runs.
    last_remark: Option<String>,
    /// Each move that it wrote, since only all together show its notation.
    written: BTreeSet<String>,
}

impl<'a> Program<'a> {
    /// Fails with the reason if the command cannot be started.
    pub fn start(
        invocation: &'a Invocation,
        reader: &'a Reader,
        time: Duration,
    ) -> Result<Program<'a>, String> {
        let Invocation { text, program, arguments } = invocation;
        let process = Process::start(program, arguments).map_err(|error| {
            let mend = match error.kind() {
                ErrorKind::NotFound if !std::path::Path::new(program).is_file() => {
                    "Check its name and the PATH. No shell runs it, so ~, $ and | are plain text"
                }
                _ => "Put what runs it before it, all in one pair of quotes, as in 'python3 player.py'",
            };
            format!("cannot start {text:?}: {error}. {mend}")
        })?;
        Ok(Program {
            invocation,
            reader,
            time,
            process: Some(process),
            last_remark: None,
            written: BTreeSet::new(),
        })
    }

    /// Ends its input, and then whatever has not ended by itself. Gives its last words on standard error.
    pub fn finish(mut self) -> Option<String> {
        self.process.iter_mut().for_each(Process::end_input);
        self.start_afresh();
        self.last_remark
    }

    /// About the notation of its moves.
    pub fn doubts(&self, rules: &Rules) -> Vec<Doubt> {
        let moves: Vec<_> = self.written.iter().map(String::as_str).collect();
        self.reader.doubts(rules, None, &moves.join("\n"))
    }

    fn read_move(&mut self, position: &Position, line: &str) -> Result<Move, Lapse> {
        let read = self.reader.one_move(position.rules(), line);
        self.written.extend(read.is_ok().then(|| line.to_owned()));
        read.map_err(|error| {
            let error = Error::from(error).explain(&CommandLine);
            Lapse::new(LapseKind::Nonsense, format!("it wrote {}: {error}", quoted(line)))
        })
    }
}

impl Contestant for Program<'_> {
    fn choose(&mut self, position: &Position) -> Result<Move, Lapse> {
        let Invocation { program, arguments, .. } = self.invocation;
        let question = self.reader.write_position(position);
        let process = match &mut self.process {
            Some(process) => process,
            None => self.process.insert(Process::start(program, arguments).map_err(|error| {
                Lapse::new(LapseKind::Crash, format!("it could not be started again: {error}"))
            })?),
        };
        let lapse = |kind, detail: String| Err(Lapse::new(kind, detail));
        let more_than_a_move = |text: &str| {
            let mend = "Write one move a line, and all else on standard error";
            lapse(
                LapseKind::Flood,
                format!("it wrote more than one move: {}. {mend}", quoted(text)),
            )
        };
        match process.ask(&question, self.time) {
            Heard::Line { line, rest } if rest.trim().is_empty() => self.read_move(position, &line),
            Heard::Line { line, rest } => self
                .read_move(position, &line)
                .and_then(|_| more_than_a_move(&format!("{line}\n{rest}"))),
            Heard::Flood(text) => more_than_a_move(&text),
            Heard::Nothing => lapse(
                LapseKind::Timeout,
                format!(
                    "no line came within {} s. Does it end each line, and flush?",
                    self.time.as_secs_f64()
                ),
            ),
            Heard::End => {
                let (status, remark) = process.stop();
                let status = status.map_or(String::new(), |status| format!(" ({status})"));
                let remark = remark.map_or(String::new(), |remark| format!(": {remark}"));
                lapse(LapseKind::Crash, format!("it ended without an answer{status}{remark}"))
            }
        }
    }

    fn start_afresh(&mut self) {
        let remark = self.process.take().and_then(|mut process| process.stop().1);
        self.last_remark = remark.or(self.last_remark.take());
    }
}

fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let more = if text.trim().chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("{:?}{more}", text.trim().chars().take(SHOWN).collect::<String>())
}
