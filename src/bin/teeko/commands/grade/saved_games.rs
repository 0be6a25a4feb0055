//! The file of games that `grade --save` writes for `review`.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use teeko::Rules;
use teeko::grading::{GameResult, GradedGame};
use teeko::notation::{Reader, SAVED_HEADING, saved_rules};

use crate::commands::review;
use crate::failure::{Failure, Fallible};
use crate::text::printable;

pub struct SavedGames<'a> {
    path: &'a Path,
    file: File,
    /// `None` once written. The file keeps its old contents until there are games to replace them.
    heading: Option<String>,
}

impl<'a> SavedGames<'a> {
    /// Call this before grading, so that a bad path is reported before the long run and not after.
    pub fn open(path: &'a Path, rules: &Rules) -> Fallible<SavedGames<'a>> {
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = opened.map_err(|error| unwritable(path, &error))?;
        if !may_replace(&file).map_err(|error| unwritable(path, &error))? {
            return Err(Failure::usage(format!(
                "{} holds more than the games that --save wrote, so it is left alone: \
                 choose another path, or remove it first",
                printable(path.display())
            )));
        }
        Ok(SavedGames { path, file, heading: Some(review::heading(rules)) })
    }

    pub fn add(&mut self, command: &str, games: &[GradedGame]) -> Fallible {
        self.write(&printable(command), games).map_err(|error| unwritable(self.path, &error))
    }

    fn write(&mut self, command: &str, games: &[GradedGame]) -> io::Result<()> {
        if let Some(heading) = self.heading.take() {
            // A pipe or a device cannot be truncated.
            if self.file.metadata()?.is_file() {
                self.file.set_len(0)?;
                self.file.rewind()?;
            }
            writeln!(self.file, "{heading}")?;
        }
        let mut text = String::new();
        for GradedGame { colour, opponent, result, record, .. } in games {
            let opponent = opponent.name();
            let result = result.name();
            text +=
                &format!("\n# {command} as {colour} against {opponent} play: {result}\n{record}\n");
        }
        self.file.write_all(text.as_bytes())
    }
}

/// Whether the file is a pipe or a device, or holds nothing but what [`SavedGames`] writes.
fn may_replace(mut file: &File) -> io::Result<bool> {
    let mut bytes = Vec::new();
    if file.metadata()?.is_file() {
        file.take(SAVED_HEADING.len() as u64).read_to_end(&mut bytes)?;
    }
    if bytes != SAVED_HEADING.as_bytes() {
        return Ok(bytes.is_empty());
    }
    file.read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<_> = text.lines().collect();
    let Some(Ok(rules)) = saved_rules(lines[0]) else { return Ok(false) };
    let is_game = |lines: &[&str]| match lines {
        ["", title, moves] => is_title(title) && is_plain_record(moves, &rules),
        _ => lines.concat().is_empty(),
    };
    Ok(lines[0] == review::heading(&rules) && lines[1..].chunks(3).all(is_game))
}

fn is_title(line: &str) -> bool {
    let results = GameResult::ALL.iter().map(|result| format!(" play: {}", result.name()));
    line.starts_with("# ") && results.into_iter().any(|result| line.ends_with(&result))
}

/// Whether the line is moves in the standard notation, with no comment or mark.
fn is_plain_record(line: &str, rules: &Rules) -> bool {
    let read = |word| Reader::default().one_move(rules, word);
    line.split_whitespace().all(|word| read(word).is_ok_and(|choice| choice.to_string() == word))
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    let path = printable(path.display());
    Failure::Failed(format!("cannot write {path}: {error}. Choose a file that can be written"))
}
