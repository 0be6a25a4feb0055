//! Other people's programs, as contestants on the player protocol.

#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(not(unix), path = "family_other.rs")]
mod family;
mod process;

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::time::Duration;

use process::{Heard, Process};
use teeko::grading::{Contestant, Lapse, LapseKind};
use teeko::notation::{Doubt, Reader};
use teeko::{Error, Move, Position, Rules};

use crate::failure::{Failure, Fallible};
use crate::flags::CommandLine;

const ONLY_MOVES: &str = "Write one move a line, and all else on standard error";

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

    fn running(&mut self) -> Result<&mut Process, Lapse> {
        let Invocation { program, arguments, .. } = self.invocation;
        let process = self.process.take().map_or_else(|| Process::start(program, arguments), Ok);
        let process = process.map_err(|error| {
            Lapse::new(LapseKind::Crash, format!("it could not be started again: {error}"))
        })?;
        Ok(self.process.insert(process))
    }

    fn ask(&mut self, position: &Position, question: &str) -> Result<Move, Lapse> {
        let time = self.time;
        let process = self.running()?;
        match process.ask(question, time) {
            Heard::Line { line, rest } => {
                let choice = self.read_move(position, &line)?;
                // The grader would find an illegal move too, but it cannot quote the line.
                let legal = position.play(choice).map(|_| choice).map_err(|error| {
                    let detail =
                        format!("it wrote {}, which is {choice}: {}", quoted(&line), error.cause());
                    Lapse::new(LapseKind::Illegal, detail)
                });
                let more = match rest.trim() {
                    "" => self
                        .process
                        .as_mut()
                        .filter(|_| legal.is_ok())
                        .and_then(Process::afterthought),
                    _ => Some(rest),
                };
                more.map_or(legal, |more| Err(flood(&format!("{line}\n{more}"))))
            }
            Heard::Flood(text) => Err(flood(&text)),
            Heard::Nothing => Err(Lapse::new(
                LapseKind::Timeout,
                format!(
                    "no line came within {} s. Does it end each line, and flush?",
                    time.as_secs_f64()
                ),
            )),
            Heard::End => {
                let (status, remark) = process.stop();
                let status = status.map_or(String::new(), |status| format!(" ({status})"));
                let remark = remark.map_or(String::new(), |remark| format!(": {remark}"));
                Err(Lapse::new(
                    LapseKind::Crash,
                    format!("it ended without an answer{status}{remark}"),
                ))
            }
        }
    }

    fn read_move(&mut self, position: &Position, line: &str) -> Result<Move, Lapse> {
        let choice = self.reader.one_move(position.rules(), line).map_err(|error| {
            let error = Error::from(error).explain(&CommandLine);
            Lapse::new(
                LapseKind::Nonsense,
                format!("it wrote {}. {ONLY_MOVES}: {error}", quoted(line)),
            )
        })?;
        self.written.insert(line.to_owned());
        Ok(choice)
    }
}

impl Contestant for Program<'_> {
    fn choose(&mut self, position: &Position) -> Result<Move, Lapse> {
        let question = self.reader.write_position(position);
        self.ask(position, &question).map_err(|lapse| match question == position.to_string() {
            true => lapse,
            false => Lapse::new(lapse.kind, format!("sent {question:?}, {}", lapse.detail)),
        })
    }

    fn start_afresh(&mut self) {
        let remark = self.process.take().and_then(|mut process| process.stop().1);
        self.last_remark = remark.or(self.last_remark.take());
    }
}

fn flood(text: &str) -> Lapse {
    let detail = format!("it wrote more than one move: {}. {ONLY_MOVES}", quoted(text));
    Lapse::new(LapseKind::Flood, detail)
}

fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let more = if text.trim().chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("{:?}{more}", text.trim().chars().take(SHOWN).collect::<String>())
}
