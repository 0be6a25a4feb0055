//! Goals as text: `line,hollow-diamond,xxx/.x.`.

use std::fmt;
use std::str::FromStr;

use super::drawing::{Drawing, Figure, MOST_EMPTY};
use super::rules_error::excerpt;
use super::{Board, Cell, Goals, RulesError, STONES_EACH, Shape, Stones};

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
        let mut words = text.split([',', '+', ' ']).map(str::trim).filter(|word| !word.is_empty());
        let (mut shapes, mut advanced) = (Vec::new(), false);
        for word in [words.next().unwrap_or_default()].into_iter().chain(words) {
            match word.to_ascii_lowercase().replace('_', "-").as_str() {
                "standard" => shapes.extend([Shape::Line, Shape::Square(2)]),
                "advanced" | "tournament" => advanced = true,
                _ if is_meant_as_drawing(word) => shapes.push(Shape::Drawn(read_drawing(word)?)),
                name => {
                    let named = Shape::NAMED.into_iter().find(|shape| shape.to_string() == name);
                    shapes.push(named.ok_or_else(|| RulesError::unknown("goals", word, NAMES))?);
                }
            }
        }
        Goals::new(&shapes, advanced)
    }
}

/// Mostly made of a drawing's marks, as no name or slip in one is.
fn is_meant_as_drawing(word: &str) -> bool {
    let marks = word.chars().filter(|&c| "xXoO./".contains(c)).count();
    marks > 2 && 2 * marks > word.chars().count() || marks > 0 && marks == word.len()
}

/// Reads rows between slashes. A short row ends in dots.
pub(super) fn read_drawing(text: &str) -> Result<Drawing, RulesError> {
    let refuse = |reason: String| RulesError::Drawing { given: excerpt(text), reason };
    let (mut stones, mut empty) = (Vec::new(), Vec::new());
    for (row, marks) in text.split('/').enumerate() {
        for (column, mark) in marks.chars().enumerate() {
            match mark {
                'x' | 'X' => stones.push((column, row)),
                'o' | 'O' => empty.push((column, row)),
                '.' => {}
                _ => return Err(refuse(format!("has the unknown letter {mark:?}"))),
            }
        }
    }
    if stones.len() != STONES_EACH {
        return Err(refuse(format!("needs exactly four stones, not {}", stones.len())));
    }
    if empty.len() > MOST_EMPTY {
        return Err(refuse(format!("may have at most four empty cells, not {}", empty.len())));
    }
    let (left, top) = stones
        .iter()
        .chain(&empty)
        .fold((usize::MAX, usize::MAX), |(left, top), &(column, row)| {
            (left.min(column), top.min(row))
        });
    let cell = |&(column, row): &(usize, usize)| {
        Cell::new((column - left).try_into().ok()?, (row - top).try_into().ok()?)
    };
    let [stones, empty] =
        [stones, empty].map(|marks| marks.iter().map(cell).collect::<Option<Stones>>());
    (stones.zip(empty).and_then(|(stones, empty)| Drawing::new(Figure { stones, empty })))
        .ok_or_else(|| {
            refuse(format!("does not fit on any board, the largest being {}", Board::LARGEST))
        })
}

impl Goals {
    /// The list that reads back as these goals, with each shape as `spell` has it.
    pub(super) fn words(&self, spell: impl Fn(Shape) -> String) -> Vec<String> {
        if *self == Goals::STANDARD {
            return vec!["standard".to_owned()];
        }
        let (advanced, mut shapes) = (self.has_every_square(), self.listed_shapes());
        shapes.retain(|shape| !(advanced && matches!(shape, Shape::Line | Shape::Square(2))));
        advanced
            .then(|| "advanced".to_owned())
            .into_iter()
            .chain(shapes.into_iter().map(spell))
            .collect()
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
