//! The JSON bodies of a service's answers and refusals.

use serde::Serialize;

use super::fields::{AsText, MoveFields};
use super::position::{AnalysisReport, QueryReport};
use super::proof::VariantReport;
use super::request::Request;
use super::review::GameReport;
use super::rules::RulesWithChoices;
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
        if request.with_words {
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
        rules: AsText<Rules>,
        #[serde(flatten)]
        game: GameReport,
    },
    Move {
        choice: Option<MoveFields>,
    },
    Stats(StatsReport),
    Read {
        position: AsText<Position>,
        moves: Vec<AsText<Move>>,
    },
    Rules(RulesWithChoices),
    Results {
        variants: Vec<Comparison>,
        conclusion: [String; 2],
    },
    Proof {
        #[serde(flatten)]
        report: VariantReport,
        conclusion: String,
    },
}

impl Body {
    /// Adds the field `words` to each value that was looked up in a database.
    fn add_words(&mut self) {
        let values: Vec<_> = match self {
            Body::Query(query) => query.values().collect(),
            Body::Analysis(analysis) => analysis.query.values().collect(),
            Body::Review { game, .. } => game.values().collect(),
            Body::Move { choice } => choice.iter_mut().map(|rated| &mut rated.value).collect(),
            Body::Stats(stats) => stats.values().collect(),
            Body::Read { .. } | Body::Rules(_) | Body::Results { .. } | Body::Proof { .. } => {
                Vec::new()
            }
        };
        for value in values {
            value.with_words = true;
        }
    }
}

/// The body of a refusal: the whole message, and its parts for a front end that writes its own.
#[derive(Clone, Debug, Serialize)]
pub struct ErrorReport {
    error: String,
    cause: String,
    option: Option<&'static str>,
    /// The whole message as the page shows it, naming menus and not parameters.
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<String>,
    /// Boxed, since a server returns the report as the `Err` of many small functions.
    #[serde(flatten)]
    input: Option<Box<InputFields>>,
}

/// The further fields of a refused position or game.
#[derive(Clone, Debug, Serialize)]
struct InputFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    /// The cause without the line, the ply or any advice.
    reason: String,
}

impl ErrorReport {
    /// The refusal for `error`, whose message names options as `dialect` does.
    pub fn of(error: &Error, dialect: &dyn Dialect) -> ErrorReport {
        let mut report = ErrorReport::from(error.explain(dialect));
        report.words = Some(wording::refusal(error));
        if let Error::Input(input) = error {
            report.input = Some(Box::new(InputFields { ply: input.ply(), reason: input.reason() }));
        }
        report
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
            input: None,
        }
    }
}
