//! The JSON bodies of a service's answers and refusals.

use serde::Serialize;
use serde_json::Value as Json;

use super::Request;
use crate::analysis::{RatedMove, Review, Stats};
use crate::error::{Dialect, Error, ErrorKind};
use crate::game::{Colour, Move, Position, Rules};
use crate::report::{
    AnalysisReport, Comparison, Doubted, QueryReport, RulesWithChoices, VariantReport,
};
use crate::wording;

/// The answer to a [`Request`]: the body of its route.
#[derive(Debug, Serialize)]
pub struct Reply(Doubted<Body>);

impl Reply {
    pub(super) fn new(request: &Request, body: Body) -> Reply {
        let body = if request.with_words { body.worded() } else { body };
        Reply(Doubted { report: body, doubts: request.doubts.clone() })
    }
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Body {
    Query(QueryReport),
    Analysis(AnalysisReport),
    Review {
        rules: Rules,
        #[serde(flatten)]
        review: Review,
    },
    Move {
        choice: Option<RatedMove>,
    },
    Stats(Stats),
    Read {
        position: Position,
        moves: Vec<Move>,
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
    /// One of the above, with what the parameter `words` adds.
    Worded(Json),
}

impl Body {
    fn worded(self) -> Body {
        // Serialising cannot fail, since every key is a string.
        let mut json = serde_json::to_value(&self).unwrap_or_default();
        match &self {
            Body::Proof { .. } => return self,
            Body::Review { review, .. } => {
                for (at, ply) in review.plies.iter().enumerate() {
                    if let Some(cost) = wording::cost(ply) {
                        json["moves"][at]["cost"] = cost.into();
                    }
                }
            }
            _ => {}
        }
        add_words(&mut json);
        Body::Worded(json)
    }
}

/// Adds `words` to each value, which is any object that has a `winner` and `plies`.
fn add_words(json: &mut Json) {
    if let (Some(winner), Some(plies)) = (json.get("winner"), json.get("plies")) {
        let winner = [Colour::Black, Colour::Red].into_iter().find(|side| winner == side.name());
        let points = json.get("points").and_then(Json::as_u64);
        let mut words = wording::result(winner, plies.as_u64(), points);
        if let (Some(losing), Some(all)) =
            (json["losing_replies"].as_u64(), json["replies"].as_u64())
        {
            words += &wording::replies(losing, all);
        }
        json["words"] = words.into();
    }
    match json {
        Json::Array(items) => items.iter_mut().for_each(add_words),
        Json::Object(fields) => fields.values_mut().for_each(add_words),
        _ => {}
    }
}

/// The body of a refusal: the whole message, and its parts for a front end that writes its own.
#[derive(Clone, Debug, Serialize)]
pub struct ErrorReport {
    error: String,
    cause: String,
    option: Option<&'static str>,
    /// The whole message as the page shows it, naming menus and not parameters.
    words: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    /// For a position or a game, the cause without the line or the ply.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl ErrorReport {
    /// The refusal for `error`, whose message names options as `dialect` does.
    pub fn of(error: &Error, dialect: &dyn Dialect) -> ErrorReport {
        let is_input = matches!(error.kind(), ErrorKind::Syntax | ErrorKind::Illegal);
        ErrorReport {
            error: error.explain(dialect),
            cause: error.placed_cause(),
            option: error.option(),
            words: match error.kind() {
                ErrorKind::Missing => {
                    "This board is too large to solve here. Choose a board of up to 5×5".to_owned()
                }
                _ => error.explain(&Menus),
            },
            ply: error.ply(),
            reason: is_input.then(|| error.cause().to_owned()),
        }
    }
}

/// Names options as the page's controls do.
#[derive(Clone, Copy, Debug)]
pub struct Menus;

impl Dialect for Menus {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        match (name, value) {
            ("board", Some(size @ ("4" | "5"))) => format!("the size {size}×{size} under Rules"),
            ("board", Some(size)) => {
                format!("the size {size}×{size} under Rules, on a server that has solved it")
            }
            ("marks", None) => "the three boxes for marks".to_owned(),
            ("marks", Some(marks)) => format!("the marks {}", marks.replace(',', ", ")),
            ("notation", Some("cs540")) => "the notation “CS 540”".to_owned(),
            ("notation", Some("numbered")) => "the notation “Cells numbered from 1”".to_owned(),
            ("notation", Some("numbered-from-0")) => {
                "the notation “Cells numbered from 0”".to_owned()
            }
            ("no-centre", _) => "the barred centre".to_owned(),
            (_, Some(value)) => format!("the {name} “{value}”"),
            (_, None) => format!("the {name}"),
        }
    }
}
