//! Goals as text: `line,hollow-diamond,xxx/.x.`.

use std::fmt;
use std::str::FromStr;

use super::rules_error::excerpt;
use super::{Drawing, Goals, RulesError, Shape};

const NAMES: &[&str] = &[
    "standard",
    "advanced",
    "line",
    "square2",
    "square3",
    "square4",
    "square5",
    "square6",
    "square7",
    "diamond",
    "hollow-diamond",
    "hollow-square3",
    "tilted-square",
];

impl FromStr for Goals {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Goals, RulesError> {
        let mut words: Vec<_> =
            text.split([',', '+', ' ']).map(str::trim).filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            // An empty list is refused below, as an unknown name.
            words.push("");
        }
        let mut shapes = Vec::new();
        let mut advanced = false;
        for word in words {
            match word.to_ascii_lowercase().replace('_', "-").as_str() {
                "standard" => shapes.extend([Shape::Line, Shape::Square(2)]),
                "advanced" | "tournament" => advanced = true,
                _ if is_meant_as_drawing(word) => {
                    let refuse = |reason| RulesError::Drawing { given: excerpt(word), reason };
                    shapes.push(Shape::Drawn(Drawing::parse(word).map_err(refuse)?));
                }
                name => {
                    let named = Shape::offered().find(|shape| shape.to_string() == name);
                    shapes.push(named.ok_or_else(|| RulesError::unknown("goals", word, NAMES))?);
                }
            }
        }
        Goals::new(&shapes, advanced)
    }
}

/// Whether a word consists mostly of the characters of a drawing. No shape's name does, even when
/// it is misspelled.
fn is_meant_as_drawing(word: &str) -> bool {
    let marks = word.chars().filter(|&c| "xXoO./".contains(c)).count();
    (marks > 2 && 2 * marks > word.chars().count()) || (marks > 0 && marks == word.len())
}

impl Goals {
    /// The words that parse back to these goals. `spell` writes each shape.
    pub(super) fn words(&self, spell: impl Fn(Shape) -> String) -> Vec<String> {
        if *self == Goals::STANDARD {
            return vec!["standard".to_owned()];
        }
        let mut shapes = self.listed_shapes();
        let mut words = Vec::new();
        if self.has_every_square() {
            words.push("advanced".to_owned());
            shapes.retain(|shape| !matches!(shape, Shape::Line | Shape::Square(2)));
        }
        words.extend(shapes.into_iter().map(spell));
        words
    }
}

/// The value as the `goals` option takes it.
impl fmt::Display for Goals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.words(|shape| shape.to_string()).join(","))
    }
}

impl fmt::Debug for Goals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Goals({self})")
    }
}
