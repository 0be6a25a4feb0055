//! A user's own marks for the two sides' stones and for an empty cell.

use std::fmt;
use std::str::FromStr;

use super::glyphs;
use crate::error::{Error, ErrorKind, excerpt};
use crate::game::Colour;

/// These characters separate a board's cells and rows, so no mark may contain them.
const PUNCTUATION: &str = ";|/[](){}<>'\"";

/// What stands for what on a board, as `BLACK,RED[,EMPTY]`: `1,-1,0`, `O,X` or `n,b,e`. Black is
/// whoever moves first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marks {
    /// As given: Black's, Red's and perhaps the empty cell's.
    given: Vec<String>,
    /// The same marks as they appear in plain, lower-case text.
    plain: Vec<String>,
    /// The characters that plain text must keep: `#`, and capitals if only case tells marks apart.
    kept: String,
}

/// The stone that each place in the list of marks stands for.
const MEANINGS: [Option<Colour>; 3] = [Some(Colour::Black), Some(Colour::Red), None];

impl Marks {
    /// Each mark as it appears in plain text: Black's, Red's and perhaps the empty cell's.
    pub(super) fn each(&self) -> impl Iterator<Item = &str> {
        self.plain.iter().map(String::as_str)
    }

    pub(super) fn kept(&self) -> &str {
        &self.kept
    }

    /// If a whole word is a mark, the stone that it stands for, or `Some(None)` for an empty cell.
    pub(super) fn meaning(&self, word: &str) -> Option<Option<Colour>> {
        // An array of floats writes `1` as `1.` or `1.0`. But where a dot is the empty cell and 0 a
        // stone, `1.00` is a row of four cells.
        let empty_is_number = match &self.plain[..] {
            [_, _, empty] => empty.parse::<f64>().is_ok(),
            stones => stones.iter().all(|mark| mark != "0"),
        };
        let decimal = word.parse::<f64>().ok().filter(|_| empty_is_number && word.contains('.'));
        let is_word =
            |mark: &str| mark == word || decimal.is_some() && decimal == mark.parse().ok();
        self.each().position(is_word).map(|place| MEANINGS[place])
    }

    /// Whether `b`, `r` and a dot still mean what they do in the canonical notation.
    pub(super) fn leave_canonical(&self) -> bool {
        let mut usual = ["b", "r", "."].into_iter().zip(MEANINGS);
        usual.all(|(mark, stone)| self.meaning(mark).is_none_or(|meant| meant == stone))
    }

    /// Whether the first player has red or white stones, so that "red" could mean either side.
    pub(super) fn contradict_colours(&self) -> bool {
        matches!(self.each().next(), Some("r" | "w" | "red" | "white"))
    }

    /// The mark to write for a cell.
    pub(super) fn of(&self, stone: Option<Colour>) -> &str {
        match self.given.iter().zip(MEANINGS).find(|&(_, meant)| meant == stone) {
            Some((mark, _)) => mark,
            None => [".", "-"].into_iter().find(|mark| self.meaning(mark).is_none()).unwrap_or("_"),
        }
    }
}

impl FromStr for Marks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Marks, Error> {
        let unquoted = |mark: &str| mark.trim().trim_matches(['\'', '"']).trim().to_owned();
        let mut given: Vec<_> = text.split(',').map(unquoted).collect();
        if given.len() == MEANINGS.len() {
            given.pop_if(|empty| empty.is_empty());
        }
        let has_repeats = |marks: &[String]| {
            marks.iter().enumerate().any(|(place, mark)| marks[..place].contains(mark))
        };
        let folded: Vec<_> = given.iter().map(|mark| mark.to_ascii_lowercase()).collect();
        let is_kept = |c: &char| *c == '#' || c.is_ascii_uppercase() && has_repeats(&folded);
        let kept: String = text.chars().filter(is_kept).collect();
        let plain: Vec<_> =
            given.iter().map(|mark| glyphs::lower_case(&glyphs::plain(mark), &kept)).collect();
        let separates_cells =
            |c: char| c.is_whitespace() || c.is_control() || PUNCTUATION.contains(c);
        let reason = if !(2..=MEANINGS.len()).contains(&plain.len()) {
            "are not two or three"
        } else if plain.iter().any(String::is_empty) {
            "give one side no mark"
        } else if plain.iter().any(|mark| mark.contains(separates_cells)) {
            "contain a space, a bracket or another character that separates cells"
        } else if has_repeats(&plain) {
            "are not all different"
        } else {
            return Ok(Marks { given, plain, kept });
        };
        let cause = format!("the marks {:?} {reason}", excerpt(text));
        let mend = "Give Black's mark, Red's mark and optionally the mark of an empty cell, \
                    as in {marks=1,-1,0}";
        Err(Error::new(ErrorKind::Rules, cause, mend).blaming("marks"))
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.given.join(","))
    }
}
