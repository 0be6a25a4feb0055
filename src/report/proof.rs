//! The JSON of a proof, with Steele's result beside it.

use serde::Serialize;

use super::RuleOptions;
use crate::database::Database;
use crate::error::{Dialect, Error};
use crate::game::{Colour, Evaluation, Outcome, Position, Rules, Scoring, Value};
use crate::proof::{Fault, Verifier, steele};
use crate::wording;

/// The object of `verify --json`.
#[derive(Clone, Debug, Serialize)]
pub struct ProofReport<'a> {
    ok: bool,
    variants: &'a [VariantReport],
}

impl ProofReport<'_> {
    pub fn new(variants: &[VariantReport]) -> ProofReport<'_> {
        ProofReport { ok: variants.iter().all(|variant| variant.ok), variants }
    }
}

/// The result of proving one rule set.
#[derive(Clone, Debug, Serialize)]
pub struct VariantReport {
    #[serde(flatten)]
    rules: RuleOptions,
    /// The value of the starting position, if it is proved.
    #[serde(skip)]
    pub start: Option<Value>,
    #[serde(flatten)]
    winner: Winner,
    #[serde(flatten)]
    pub finding: Finding,
    steele: Option<Winner>,
    ok: bool,
    /// What is wrong. `None` if the proof holds and does not contradict Steele.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Finding {
    Proved {
        outcome: Outcome,
        #[serde(skip_serializing_if = "Option::is_none")]
        points: Option<Option<u8>>,
        entries: u64,
    },
    Wrong {
        wrong: u64,
        faults: Vec<Fault>,
    },
    Unreadable {},
}

/// Who wins from the start, and how soon. Both are null in a draw.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Winner {
    winner: Option<Colour>,
    plies: Option<u16>,
}

impl Winner {
    fn of(start: Value) -> Winner {
        Winner { winner: start.winner(Colour::Black), plies: start.plies() }
    }
}

impl VariantReport {
    /// Proves the database of `rules`, or reports why it did not open.
    pub fn prove<'a>(
        verifier: &mut Verifier<'a>,
        rules: &Rules,
        opened: Result<&'a Database, &Error>,
        dialect: &dyn Dialect,
    ) -> VariantReport {
        let steele = steele::published(rules);
        let proved = opened.map_err(Error::clone).and_then(|database| {
            let proof = verifier.verify(database)?;
            if !proof.holds() {
                let error = wording::failed_proof(database, &proof, dialect);
                let finding = Finding::Wrong { wrong: proof.wrong, faults: proof.faults };
                return Ok((None, finding, Some(error)));
            }
            let start = database.value(&Position::start(rules))?;
            let points = (rules.scoring != Scoring::None).then_some(start.points());
            let finding =
                Finding::Proved { outcome: start.outcome(), points, entries: proof.entries };
            let differs = steele.is_some_and(|published| published != start);
            let error =
                differs.then(|| format!("the proved value of {rules} differs from Steele's"));
            Ok((Some(start), finding, error))
        });
        let (start, finding, error) = proved
            .unwrap_or_else(|error| (None, Finding::Unreadable {}, Some(error.explain(dialect))));
        VariantReport {
            rules: RuleOptions(*rules),
            start,
            winner: start.map(Winner::of).unwrap_or_default(),
            finding,
            steele: steele.map(Winner::of),
            ok: error.is_none(),
            error,
        }
    }

    pub const fn rules(&self) -> &Rules {
        &self.rules.0
    }

    /// What is wrong, or else a sentence on the proved value.
    pub(crate) fn conclusion(&self) -> String {
        let proved = self.start.map(|start| wording::proved(start, self.steele.is_some()));
        self.error.clone().or(proved).unwrap_or_default()
    }
}

/// The solved value of one of Steele's variants, beside the value that he published.
#[derive(Debug, Serialize)]
pub(crate) struct Comparison {
    #[serde(flatten)]
    rules: RuleOptions,
    #[serde(flatten)]
    ours: Evaluation,
    steele: Winner,
    agrees: bool,
}

impl Comparison {
    pub(crate) fn new(rules: &Rules, ours: Value, steeles: Value) -> Comparison {
        Comparison {
            rules: RuleOptions(*rules),
            ours: Position::start(rules).evaluation(ours),
            steele: Winner::of(steeles),
            agrees: ours == steeles,
        }
    }
}
