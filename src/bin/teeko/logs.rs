//! The games that `review` is given: as its arguments, in files, or on standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use teeko::{Position, Record};

use crate::failure::{Failure, Fallible};
use crate::input::Source;
use crate::wording;

/// Of all the files together.
const MAX_BYTES: usize = 64_000_000;

/// The text of some games.
pub struct Log {
    pub file: Option<String>,
    pub text: String,
}

/// The files that the arguments name, or else the one game that they spell together.
pub fn read(arguments: &[String], start: &Position) -> Fallible<Vec<Log>> {
    let is_file = |argument: &String| argument == "-" || Path::new(argument).exists();
    let text = arguments.join(" ");
    let Some(missing) = arguments.iter().find(|argument| !is_file(argument)) else {
        let mut room = MAX_BYTES;
        let read = |name: &String| {
            read_file(name, room).inspect(|log| room = room.saturating_sub(log.text.len()))
        };
        return arguments.iter().map(read).collect();
    };
    let could_be_a_name = arguments.iter().any(is_file)
        || !text.contains(char::is_whitespace) && text.contains(['.', '/']);
    match Record::parse(start, &text) {
        Err(error) if could_be_a_name => Err(Failure::usage(format!(
            "no file has the name {missing:?}, and it is no game either: {error}"
        ))),
        _ => Ok(vec![Log { file: None, text }]),
    }
}

fn read_file(argument: &str, room: usize) -> Fallible<Log> {
    let file = (argument != "-").then(|| argument.to_owned());
    let name = file.as_deref().unwrap_or("standard input");
    let unreadable = |error| Failure::Failed(format!("cannot read {name}: {error}"));
    let reader: Box<dyn Read> = match &file {
        Some(path) => Box::new(File::open(path).map_err(unreadable)?),
        None => Box::new(io::stdin()),
    };
    let text = Source::new(reader).read_all(room).map_err(unreadable)?.ok_or_else(|| {
        let limit = wording::bytes(MAX_BYTES as u64);
        Failure::usage(format!(
            "{name} is too long: the limit is {limit} in all, so review it in parts"
        ))
    })?;
    if text.contains('\0') {
        return Err(Failure::usage(format!(
            "{name} is not text: save the games as plain text or CSV"
        )));
    }
    Ok(Log { file, text })
}
