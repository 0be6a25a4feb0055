//! The flags that say how a user's text is read.

use std::collections::BTreeSet;

use teeko::game::RulesError;
use teeko::notation::{Doubt, Notation, Reader};

use super::{AnyText, CommandLine};
use crate::output;

#[derive(clap::Args)]
pub struct ReadingFlags {
    /// How cells are named. standard: a1 is bottom left. cs540: A0 is top left. The numbered ones
    /// count by rows from the top left [default: standard]
    #[arg(long, value_parser = AnyText::suggesting(Notation::ALL.iter().map(|notation| notation.name())))]
    notation: Option<String>,
    /// What stands for what on a board, as 1,-1,0 or O,X. Black is whoever moves first
    #[arg(long, value_name = "BLACK,RED[,EMPTY]", allow_hyphen_values = true)]
    marks: Option<String>,
}

impl ReadingFlags {
    pub fn reader(&self) -> Result<Reader, RulesError> {
        Ok(Reader::new(self.notation()?, self.marks.as_deref().map(str::parse).transpose()?))
    }

    pub fn notation(&self) -> Result<Option<Notation>, RulesError> {
        self.notation.as_deref().map(str::parse).transpose()
    }

    /// Whether `#` starts a comment, as it does unless it is a mark.
    pub fn has_comments(&self) -> bool {
        self.marks.as_ref().is_none_or(|marks| !marks.contains('#'))
    }
}

/// The doubts that the user has been warned of, so that each warning is printed once.
#[derive(Default)]
pub struct DoubtWarnings(BTreeSet<Doubt>);

impl DoubtWarnings {
    pub fn warn(&mut self, doubts: impl IntoIterator<Item = Doubt>) {
        for doubt in doubts.into_iter().filter(|&doubt| self.0.insert(doubt)) {
            output::warning(doubt.explain(&CommandLine));
        }
    }
}
