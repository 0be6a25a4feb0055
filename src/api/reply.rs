//! What a service answers.

use serde::Serialize;

use super::fields::{MoveFields, Text};
use super::position::{AnalysisReport, QueryReport};
use super::proof::Concluded;
use super::request::Request;
use super::review::GameReport;
use super::rules::OfferReport;
use super::stats::StatsReport;
use super::steele::Comparison;
use super::wording;
use crate::error::{Dialect, Error, Explanation};
use crate::game::{Move, Position, Rules};
use crate::notation::Doubt;

/// The answer to a [`Request`]: the body of its route.
#[derive(Debug, Serialize)]
pub struct Reply {
    #[serde(flatten)]
    body: Body,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doubts: Vec<DoubtFields>,
}

#[derive(Debug, Serialize)]
struct DoubtFields {
    cause: &'static str,
    option: &'static str,
    value: Option<&'static str>,
}

impl Reply {
    pub(super) fn new(request: &Request, mut body: Body) -> Reply {
        if request.worded {
            body.add_words();
        }
        let fields = |doubt: &Doubt| DoubtFields {
            cause: doubt.cause(),
            option: doubt.option(),
            value: doubt.other_value(),
        };
        Reply { body, doubts: request.doubts.iter().map(fields).collect() }
    }
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Body {
    Query(QueryReport),
    Analysis(AnalysisReport),
    Review {
        rules: Text<Rules>,
        #[serde(flatten)]
        game: GameReport,
    },
    Move {
        choice: Option<MoveFields>,
    },
    Stats(StatsReport),
    Read {
        position: Text<Position>,
        moves: Vec<Text<Move>>,
    },
    Rules(OfferReport),
    Results {
        variants: Vec<Comparison>,
        conclusion: [String; 2],
    },
    Proof(Concluded),
}

impl Body {
    /// Gives each value from a database its `words`.
    fn add_words(&mut self) {
        let values: Vec<_> = match self {
            Body::Query(query) => query.values().collect(),
            Body::Analysis(analysis) => analysis.query.values().collect(),
            Body::Review { game, .. } => game.values().collect(),
            Body::Move { choice } => choice.iter_mut().map(|rated| &mut rated.value).collect(),
            Body::Stats(stats) => stats.values().collect(),
            Body::Read { .. } | Body::Rules(_) | Body::Results { .. } | Body::Proof(_) => {
                Vec::new()
            }
        };
        values.into_iter().for_each(|value| value.worded = true);
    }
}

/// The body of a refusal: the whole message, and its parts for a front end that words its own mend.
#[derive(Clone, Debug, Serialize)]
pub struct ErrorReport {
    error: String,
    cause: String,
    option: Option<&'static str>,
    /// The message as the page shows it, where that may differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
}

impl ErrorReport {
    /// The refusal for `error`, whose message names options as `dialect` does.
    pub fn of(error: &Error, dialect: &dyn Dialect) -> ErrorReport {
        let ply = if let Error::Input(input) = error { input.ply() } else { None };
        ErrorReport { words: Some(wording::refusal(error)), ply, ..error.explain(dialect).into() }
    }

    /// A refusal that names no option.
    pub fn new(cause: &str, mend: &str) -> ErrorReport {
        Explanation { cause: cause.to_owned(), mend: mend.to_owned(), option: None }.into()
    }
}

impl From<Explanation> for ErrorReport {
    fn from(explanation: Explanation) -> ErrorReport {
        ErrorReport {
            error: explanation.to_string(),
            cause: explanation.cause,
            option: explanation.option,
            words: None,
            ply: None,
        }
    }
}
