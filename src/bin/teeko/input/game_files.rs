//! The games that `review` is given: as its arguments, in files, or on standard input.

use std::fs::File;
use std::io;
use std::path::Path;

use teeko::Position;
use teeko::notation::Reader;
use teeko::report::GameLog;

use super::decoder::{Decoder, unreadable};
use crate::dialect::CommandLine;
use crate::failure::{Failure, Fallible};
use crate::text::{self};

/// The files that the arguments name, or else the one game that they spell together.
pub fn read(arguments: &[String], reader: &Reader, start: &Position) -> Fallible<Vec<GameLog>> {
    let is_file = |argument: &String| argument == "-" || Path::new(argument).exists();
    let text = arguments.join(" ");
    let Some(missing) = arguments.iter().find(|argument| !is_file(argument)) else {
        let mut room = GameLog::MAX_BYTES;
        let read = |name: &String| {
            read_file(name, room).inspect(|log| room = room.saturating_sub(log.text.len()))
        };
        return arguments.iter().map(read).collect();
    };
    let could_be_a_name = arguments.iter().any(is_file)
        || !text.contains(char::is_whitespace) && text.contains(['.', '/']);
    let refusal = reader.games(start, &text).find_map(Result::err);
    match refusal {
        Some(error) if could_be_a_name => Err(Failure::usage(format!(
            "no file has the name {missing:?}, and it is no game either: {}",
            error.explain(&CommandLine)
        ))),
        _ => Ok(vec![GameLog { file: None, text }]),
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
    text.retain(|c| c != '\0');
    Ok(GameLog { file, text })
}
