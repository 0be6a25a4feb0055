//! The file of games that `grade --save` writes for `review`.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use teeko::Rules;
use teeko::grading::GradedGame;

use super::Graded;
use crate::commands::review;
use crate::failure::{Failure, Fallible};
use crate::text::printable;

pub struct SavedGames<'a> {
    path: &'a Path,
    file: File,
    /// Until it is written, with the first games, what the file held stays.
    heading: Option<String>,
}

impl<'a> SavedGames<'a> {
    /// Done before any grading, so that no long run is lost to a bad path.
    pub fn open(path: &'a Path, rules: &Rules) -> Fallible<SavedGames<'a>> {
        let mut opening = Vec::new();
        let mut open = || {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            if file.metadata()?.is_file() {
                (&file).take(review::HEADING.len() as u64).read_to_end(&mut opening)?;
            }
            Ok(file)
        };
        let file = open().map_err(|error| unwritable(path, &error))?;
        if !opening.is_empty() && opening != review::HEADING.as_bytes() {
            return Err(Failure::usage(format!(
                "{} exists and holds no saved games, so it is left alone: \
                 choose another path, or remove it first",
                printable(path.display())
            )));
        }
        Ok(SavedGames { path, file, heading: Some(review::heading(rules)) })
    }

    pub fn add(&mut self, Graded { command, grade, .. }: &Graded) -> Fallible {
        let game = |GradedGame { colour, opponent, result, record, .. }: &GradedGame| {
            let (command, opponent, result) = (printable(command), opponent.name(), result.name());
            format!("\n# {command} as {colour} against {opponent} play: {result}\n{record}\n")
        };
        let mut write = || {
            if let Some(heading) = self.heading.take() {
                if self.file.metadata()?.is_file() {
                    self.file.set_len(0)?;
                    self.file.rewind()?;
                }
                writeln!(self.file, "{heading}")?;
            }
            self.file.write_all(grade.games.iter().map(game).collect::<String>().as_bytes())
        };
        write().map_err(|error| unwritable(self.path, &error))
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    let path = printable(path.display());
    Failure::Failed(format!("cannot write {path}: {error}. Choose a file that can be written"))
}
