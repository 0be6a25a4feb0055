//! A player's lines: edited at a terminal, or piped in by a script.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Read};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::{Lines, unreadable};
use crate::failure::{Failure, Fallible};
use crate::{output, signals};

pub struct Keyboard {
    source: Source,
    /// Lines that arrived together with an earlier one.
    waiting: VecDeque<String>,
}

enum Source {
    Editor(Box<DefaultEditor>),
    Plain(Box<Lines>),
}

/// Standard input, which Ctrl-C ends.
struct UntilCtrlC;

impl Read for UntilCtrlC {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        signals::catch_ctrl_c(|| io::stdin().read(buffer)).unwrap_or(Ok(0))
    }
}

fn failed(error: ReadlineError) -> Failure {
    unreadable("the terminal", error)
}

impl Keyboard {
    pub fn new() -> Fallible<Keyboard> {
        // The editor draws on standard output, so it would fill a log with escape codes.
        let source = if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let config = rustyline::Config::builder().auto_add_history(true).build();
            Source::Editor(Box::new(DefaultEditor::with_config(config).map_err(failed)?))
        } else {
            Source::Plain(Box::new(Lines::new(UntilCtrlC)))
        };
        Ok(Keyboard { source, waiting: VecDeque::new() })
    }

    /// The next line. `None` at the end of the input, and on Ctrl-C.
    pub fn read(&mut self, prompt: &str) -> Fallible<Option<String>> {
        let arrived = match &mut self.source {
            Source::Editor(editor) if self.waiting.is_empty() => edit(editor, prompt)?,
            Source::Editor(_) => None,
            Source::Plain(lines) => {
                output::line(prompt.trim_end())?;
                if self.waiting.is_empty() { lines.next_lines()? } else { None }
            }
        };
        self.waiting.extend(arrived.iter().flat_map(|text| text.lines()).map(str::to_owned));
        Ok(self.waiting.pop_front())
    }
}

/// Reads one line, or several if they were pasted together.
fn edit(editor: &mut DefaultEditor, prompt: &str) -> Fallible<Option<String>> {
    match editor.readline(prompt) {
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            output::line("That key is not UTF-8. Type the line again.")?;
            Ok(Some("\n".to_owned()))
        }
        text => Ok(Some(text.map_err(failed)? + "\n")),
    }
}
