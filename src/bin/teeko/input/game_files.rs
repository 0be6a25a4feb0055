//! The games that `review` is given: as its arguments, in files, or on standard input.

use std::fs::File;
use std::io;
use std::path::Path;

use teeko::Error;
use teeko::report::GameLog;

use super::{Decoder, unreadable};
use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::text;

/// The files that the arguments name, or else the one game that they spell together.
pub fn read(arguments: &[String]) -> Fallible<Vec<GameLog>> {
    if !arguments.iter().all(is_file) {
        return Ok(vec![GameLog { file: None, text: arguments.join(" ") }]);
    }
    let mut room = GameLog::MAX_BYTES;
    let read = |name: &String| {
        read_file(name, room).inspect(|log| room = room.saturating_sub(log.text.len()))
    };
    arguments.iter().map(read).collect()
}

fn is_file(argument: &String) -> bool {
    argument == "-" || Path::new(argument).exists()
}

/// Explains why the first game was refused, which may be that a file's name was mistyped.
pub fn explain_refusal(arguments: &[String], error: Error) -> Failure {
    let could_be_a_name = arguments.iter().any(is_file)
        || matches!(arguments, [only] if !only.contains(char::is_whitespace) && only.contains(['.', '/']));
    match arguments.iter().find(|argument| !is_file(argument)).filter(|_| could_be_a_name) {
        Some(missing) => Failure::usage(format!(
            "no file has the name {missing:?}, and it is no game either: {}",
            error.explain(&CommandLine)
        )),
        None => error.into(),
    }
}

fn read_file(argument: &str, room: usize) -> Fallible<GameLog> {
    let file = (argument != "-").then(|| argument.to_owned());
    let name = file.as_deref().unwrap_or("standard input");
    let mut decoder = match &file {
        Some(path) => {
            Decoder::new(name, File::open(path).map_err(|error| unreadable(name, error))?)
        }
        None => Decoder::new(name, io::stdin()),
    };
    let mut text = String::new();
    while let Some(more) = decoder.next_text()? {
        text += &more;
        if text.len() > room {
            let limit = text::bytes(GameLog::MAX_BYTES as u64);
            return Err(Failure::usage(format!(
                "{name} is too long: the limit is {limit} in all, so review it in parts"
            )));
        }
    }
    if text.contains("\0\0") && text.contains(|c| matches!(c, '\x01'..='\x08')) {
        return Err(Failure::usage(format!(
            "{name} is not text: save the games as plain text or CSV"
        )));
    }
    Ok(GameLog { file, text })
}
