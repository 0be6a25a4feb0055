//! Everything that reading depends on besides the text: the rules, the notation and the marks.

use std::fmt::Display;

use super::cells::Settings;
use super::marks::Marks;
use super::{glyphs, writing};
use crate::error::{Error, ErrorKind, excerpt};
use crate::game::{Board, Colour, Rules};
use crate::notation::Notation;

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) rules: &'a Rules,
    /// The notation that the user named. Without one, text is read in the standard notation.
    pub(super) named: Option<Notation>,
    pub(super) marks: Option<&'a Marks>,
}

impl<'a> Context<'a> {
    pub(super) const fn board(self) -> Board {
        self.rules.board
    }

    /// The number of cells in a row.
    pub(super) fn size(self) -> usize {
        self.rules.board.size().into()
    }

    pub(super) fn notation(self) -> Notation {
        self.named.unwrap_or_default()
    }

    pub(super) fn settings(self) -> &'static Settings {
        self.notation().settings()
    }

    /// The characters that the marks need as they are: `#`, and some capitals.
    pub(super) fn kept(self) -> &'a str {
        self.marks.map_or("", Marks::kept)
    }

    /// A position's text with plain glyphs, in lower case and without comments.
    pub(super) fn plain(self, text: &str) -> String {
        let plain_line = |line| {
            let line = glyphs::plain(line);
            let line = glyphs::without_comment(&line, self.kept().contains('#'));
            glyphs::lower_case(line, self.kept())
        };
        glyphs::lines(text).map(plain_line).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn is_own_mark(self, word: &str) -> bool {
        self.marks.is_some_and(|marks| marks.meaning(word).is_some())
    }

    /// The longest of the user's marks that `fits`.
    pub(super) fn own_mark(self, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
        self.marks?.each().filter(|mark| fits(mark)).max_by_key(|mark| mark.len())
    }

    pub(super) fn has_digit_marks(self) -> bool {
        self.own_mark(|mark| mark.contains(|c: char| c.is_ascii_digit())).is_some()
    }

    /// A side by the user's mark for it, or else by its usual name or letter.
    pub(super) fn colour(self, word: &str) -> Option<Colour> {
        let marked = self.marks.and_then(|marks| marks.meaning(word));
        marked.unwrap_or_else(|| glyphs::colour(word))
    }

    /// Refuses a colour's name in a plain text, if the marks could give it to either side.
    pub(super) fn check_colours(self, plain: &str) -> Result<(), Error> {
        let Some(marks) = self.marks.filter(|marks| marks.contradict_colours()) else {
            return Ok(());
        };
        let is_colour =
            |word: &&str| matches!(*word, "black" | "red" | "white") && !self.is_own_mark(word);
        let Some(word) = plain.split(|c: char| !c.is_alphabetic()).find(is_colour) else {
            return Ok(());
        };
        let reason = format!(
            "could be either side, since the first player's mark is {}",
            marks.of(Some(Colour::Black))
        );
        Err(quoting(word, reason).blaming("marks").advising("Name the side by its mark in {marks}"))
    }

    pub(super) fn refuse_position(self, error: Error) -> Error {
        let example = writing::example_position(self.rules, self.notation());
        error.advising(&format!("A position is written \"{example}\""))
    }

    pub(super) fn refuse_game(self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Rules => error,
            _ => error.advising(&writing::example_game(self.rules, self.notation())),
        }
    }
}

pub(super) fn unreadable(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, cause, "")
}

/// A piece of text that cannot be read, quoted before the reason.
pub(super) fn quoting(text: &str, reason: impl Display) -> Error {
    unreadable(format!("{:?} {reason}", excerpt(text)))
}

/// Refuses text in which decoding has left a replacement character or a NUL.
pub(super) fn check_decoded(text: &str) -> Result<(), Error> {
    if !text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        return Ok(());
    }
    Err(unreadable("some of the text is not UTF-8").advising("save the file as UTF-8"))
}

pub(super) fn too_long(what: &str, limit: usize) -> Error {
    Error::request(format!("too long: {what} may have at most {limit} bytes"), "")
}
