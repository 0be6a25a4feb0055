//! Why rule options were refused.

use super::{Rules, Shape};

/// Why a set of rule options was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// An option was given a value that it does not have.
    #[non_exhaustive]
    Unknown {
        /// The option, such as `goals`.
        flag: &'static str,
        /// The value given.
        given: String,
        /// The nearest value that exists, if one is near.
        suggestion: Option<&'static str>,
        /// The values that exist.
        choices: &'static [&'static str],
    },
    /// The board is too small or too large.
    #[non_exhaustive]
    BoardSize {
        /// The size asked for.
        size: u32,
    },
    /// A goal does not fit on the board.
    #[non_exhaustive]
    ShapeTooLarge {
        /// The goal.
        shape: Shape,
        /// The size of the board.
        size: u8,
    },
    /// Two options make no sense together.
    #[non_exhaustive]
    Conflict {
        /// Why they conflict.
        reason: &'static str,
        /// Leaving out any one of these options ends the conflict.
        options: &'static [&'static str],
    },
    /// An option contradicts rules that are already fixed.
    #[non_exhaustive]
    Contradiction {
        /// The option, such as `goals`.
        flag: &'static str,
        /// The fixed rules.
        rules: Rules,
    },
    /// A goal's drawing cannot be read, or is not a valid goal.
    #[non_exhaustive]
    Drawing {
        /// The drawing.
        given: String,
        /// What is wrong with it.
        reason: String,
    },
    /// More goals are drawn than a rule set can hold.
    #[non_exhaustive]
    TooManyDrawings {
        /// How many distinct drawings have no name.
        count: usize,
    },
    /// The [marks](crate::notation::Marks) of a board cannot be told apart.
    #[non_exhaustive]
    Marks {
        /// The marks.
        given: String,
        /// What is wrong with them.
        reason: &'static str,
    },
}

impl std::error::Error for RulesError {}

impl RulesError {
    pub(crate) fn marks(given: &str, reason: &'static str) -> Self {
        RulesError::Marks { given: excerpt(given), reason }
    }

    /// An unknown value, with the most similar of the `choices` as a suggestion if one is close.
    pub(crate) fn unknown(
        flag: &'static str,
        given: &str,
        choices: &'static [&'static str],
    ) -> Self {
        let given = excerpt(given);
        let suggestion = (choices.iter())
            .map(|&name| (strsim::jaro(&given.to_ascii_lowercase(), name), name))
            .filter(|&(likeness, _)| likeness > 0.75)
            .min_by(|a, b| b.0.total_cmp(&a.0))
            .map(|(_, name)| name);
        RulesError::Unknown { flag, given, suggestion, choices }
    }
}

/// The start of a user's text, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
