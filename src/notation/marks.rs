//! A user's own marks for the two sides' stones and for an empty cell.

use std::fmt;
use std::str::FromStr;

use super::words;
use crate::game::{Colour, RulesError};

/// These part a board's cells and rows, so no mark can hold them.
const PUNCTUATION: &str = ";|/[](){}<>'\"";

/// What stands for what on a board, as `BLACK,RED[,EMPTY]`: `1,-1,0`, `O,X` or `n,b,e`. Black is
/// whoever moves first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marks {
    /// As given: Black's, Red's and perhaps the empty cell's.
    given: Vec<String>,
    /// The same, as they stand in tidy text.
    tidy: Vec<String>,
    /// The characters that tidying must leave: `#`, and capitals if only case tells marks apart.
    pub(super) kept: String,
}

/// By a mark's place in the list.
const MEANINGS: [Option<Colour>; 3] = [Some(Colour::Black), Some(Colour::Red), None];

impl Marks {
    /// Each mark as it stands in tidy text, with its stone.
    pub(super) fn each(&self) -> impl Iterator<Item = (&str, Option<Colour>)> {
        self.tidy.iter().map(String::as_str).zip(MEANINGS)
    }

    /// What a whole word stands for, if it is a mark. An array of floats writes `1` as `1.` or `1.0`.
    pub(super) fn meaning(&self, word: &str) -> Option<Option<Colour>> {
        let empty_is_number = match &self.tidy[..] {
            [_, _, empty] => empty.parse::<f64>().is_ok(),
            stones => stones.iter().all(|mark| mark != "0"),
        };
        // Otherwise `1.00` is a row of four cells.
        let decimal = word.parse::<f64>().ok().filter(|_| empty_is_number && word.contains('.'));
        let is_word =
            |mark: &str| mark == word || decimal.is_some() && decimal == mark.parse().ok();
        self.each().find(|&(mark, _)| is_word(mark)).map(|(_, stone)| stone)
    }

    pub(super) fn have_digits(&self) -> bool {
        self.tidy.iter().any(|mark| mark.contains(|c: char| c.is_ascii_digit()))
    }

    /// Whether `b`, `r` and a dot still mean what they do in the canonical notation.
    pub(super) fn leave_canonical(&self) -> bool {
        let mut usual = ["b", "r", "."].into_iter().zip(MEANINGS);
        usual.all(|(mark, stone)| self.meaning(mark).is_none_or(|meant| meant == stone))
    }

    /// The mark to write for a cell.
    pub(super) fn of(&self, stone: Option<Colour>) -> &str {
        let given = self.given.iter().zip(MEANINGS).find(|&(_, meant)| meant == stone);
        let mut unused = [".", "-", "_"].into_iter().filter(|mark| self.meaning(mark).is_none());
        given.map(|(mark, _)| mark.as_str()).or(unused.next()).unwrap_or_default()
    }
}

impl FromStr for Marks {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Marks, RulesError> {
        let unquoted = |mark: &str| mark.trim().trim_matches(['\'', '"']).trim().to_owned();
        let mut given: Vec<_> = text.split(',').map(unquoted).collect();
        if given.len() == MEANINGS.len() {
            given.pop_if(|empty| empty.is_empty());
        }
        let has_twins = |marks: &[String]| {
            marks.iter().enumerate().any(|(place, mark)| marks[..place].contains(mark))
        };
        let folded: Vec<_> = given.iter().map(|mark| mark.to_ascii_lowercase()).collect();
        let is_kept = |c: &char| *c == '#' || c.is_ascii_uppercase() && has_twins(&folded);
        let kept: String = text.chars().filter(is_kept).collect();
        let tidy: Vec<_> = given.iter().map(|mark| words::tidy_keeping(mark, &kept)).collect();
        let parts_cells = |c: char| c.is_whitespace() || c.is_control() || PUNCTUATION.contains(c);
        let reason = if !(2..=MEANINGS.len()).contains(&tidy.len()) {
            "are not two or three"
        } else if tidy.iter().any(String::is_empty) {
            "leave a side without one"
        } else if tidy.iter().any(|mark| mark.contains(parts_cells)) {
            "hold a space, a bracket or another character that parts cells"
        } else if has_twins(&tidy) {
            "are not all different"
        } else {
            return Ok(Marks { given, tidy, kept });
        };
        Err(RulesError::marks(text, reason))
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.given.join(","))
    }
}
