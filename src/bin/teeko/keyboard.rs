//! A player's lines: edited at a terminal, or piped in by a script.

use std::io::{self, IsTerminal, Stdin};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::failure::{Failure, Fallible};
use crate::input::{self, Source};
use crate::output;

const MAX_LINE_BYTES: usize = 16_384;

pub enum Keyboard {
    Terminal(Box<DefaultEditor>),
    Piped { source: Source<Stdin>, unread: Vec<u8> },
}

fn unreadable(error: impl std::fmt::Display) -> Failure {
    Failure::Failed(format!("cannot read standard input: {error}"))
}

impl Keyboard {
    pub fn new() -> Fallible<Keyboard> {
        if !io::stdin().is_terminal() {
            return Ok(Keyboard::Piped { source: Source::new(io::stdin()), unread: Vec::new() });
        }
        let config = rustyline::Config::builder().auto_add_history(true).build();
        Ok(Keyboard::Terminal(Box::new(DefaultEditor::with_config(config).map_err(unreadable)?)))
    }

    /// The next line. `None` at the end of the input, and on Ctrl-C.
    pub fn read(&mut self, prompt: &str) -> Fallible<Option<String>> {
        match self {
            Keyboard::Terminal(editor) => match editor.readline(prompt) {
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                line => line.map(Some).map_err(unreadable),
            },
            Keyboard::Piped { source, unread } => {
                output::line(prompt.trim_end())?;
                while !unread.contains(&b'\n') && source.read_into(unread).map_err(unreadable)? {
                    if unread.len() > MAX_LINE_BYTES && !unread.contains(&b'\n') {
                        return Err(Failure::usage(format!(
                            "too long: a line may have at most {MAX_LINE_BYTES} bytes"
                        )));
                    }
                }
                let end = unread
                    .iter()
                    .position(|&byte| byte == b'\n')
                    .map_or(unread.len(), |end| end + 1);
                Ok((end > 0).then(|| input::line(unread.drain(..end).as_slice()).into_owned()))
            }
        }
    }
}
