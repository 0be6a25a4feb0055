//! The report on a proof, with Steele's result beside it.

use serde::{Serialize, Serializer};

use super::fields::{RuleFields, Text, ValueFields};
use super::steele::{self, StartFields};
use super::wording;
use crate::database::Database;
use crate::error::{Dialect, Error};
use crate::game::{Position, Rules, Value};
use crate::proof::{Fault, Proof, Verifier};

/// What a proof found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// Every entry is right.
    #[non_exhaustive]
    Proved {
        /// How many there are.
        entries: u64,
        /// The value of the starting position.
        start: Value,
    },
    /// Some entries are wrong.
    Wrong(Proof),
    /// The database cannot be read.
    Unreadable,
}

/// What became of one rule set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VariantReport {
    /// The rule set.
    pub rules: Rules,
    /// What the proof found.
    pub finding: Finding,
    /// The value that Steele gives for the start, if he gives one.
    pub steele: Option<Value>,
    /// What is wrong, unless the proof holds and agrees with him.
    pub complaint: Option<String>,
}

impl VariantReport {
    /// Proves the database of `rules`, or reports why it did not open.
    pub fn prove<'a>(
        verifier: &mut Verifier<'a>,
        rules: &Rules,
        opened: &'a Result<Database, Error>,
        dialect: &dyn Dialect,
    ) -> VariantReport {
        VariantReport::prove_borrowed(verifier, rules, opened.as_ref(), dialect)
    }

    pub(super) fn prove_borrowed<'a>(
        verifier: &mut Verifier<'a>,
        rules: &Rules,
        opened: Result<&'a Database, &Error>,
        dialect: &dyn Dialect,
    ) -> VariantReport {
        let steele = steele::published(rules);
        let mut prove = |database: &'a Database| {
            let proof = verifier.verify(database)?;
            if !proof.holds() {
                let complaint = wording::failed_proof(database, &proof, dialect);
                return Ok((Finding::Wrong(proof), Some(complaint)));
            }
            let start = database.value(&Position::start(rules))?;
            let differs = steele.is_some_and(|published| published != start);
            let complaint =
                differs.then(|| format!("the proved value of {rules} differs from Steele's"));
            Ok((Finding::Proved { entries: proof.entries, start }, complaint))
        };
        let unreadable =
            |error: &Error| (Finding::Unreadable, Some(error.explain(dialect).to_string()));
        let (finding, complaint) = match opened {
            Ok(database) => prove(database).unwrap_or_else(|error| unreadable(&error)),
            Err(error) => unreadable(error),
        };
        VariantReport { rules: *rules, finding, steele, complaint }
    }

    /// The value of the starting position, if it is proved.
    pub const fn start(&self) -> Option<Value> {
        if let Finding::Proved { start, .. } = self.finding { Some(start) } else { None }
    }
}

/// One proof, with a sentence on what it found.
#[derive(Debug, Serialize)]
pub(super) struct Concluded {
    #[serde(flatten)]
    report: VariantReport,
    conclusion: String,
}

impl From<VariantReport> for Concluded {
    fn from(report: VariantReport) -> Concluded {
        let proved = report.start().map(|start| wording::proved(start, report.steele.is_some()));
        Concluded { conclusion: report.complaint.clone().or(proved).unwrap_or_default(), report }
    }
}

/// The object of `verify --json`.
#[derive(Clone, Debug, Serialize)]
pub struct ProofReport<'a> {
    ok: bool,
    variants: &'a [VariantReport],
}

impl ProofReport<'_> {
    /// Sums up some proofs.
    pub fn new(variants: &[VariantReport]) -> ProofReport<'_> {
        ProofReport { ok: variants.iter().all(|variant| variant.complaint.is_none()), variants }
    }
}

#[derive(Serialize)]
struct VariantFields<'a> {
    #[serde(flatten)]
    rules: RuleFields,
    #[serde(flatten)]
    finding: FindingFields,
    steele: Option<StartFields>,
    ok: bool,
    error: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum FindingFields {
    Proved {
        #[serde(flatten)]
        start: ValueFields,
        entries: u64,
    },
    Wrong {
        #[serde(flatten)]
        unknown: StartFields,
        wrong: u64,
        faults: Vec<FaultFields>,
    },
    Unreadable(StartFields),
}

#[derive(Serialize)]
struct FaultFields {
    slot: usize,
    position: Option<Text<Position>>,
    stored: Option<ValueFields>,
    derived: Option<ValueFields>,
}

impl Serialize for VariantReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let first = Position::start(&self.rules);
        let fault = |&Fault { slot, position, stored, derived }: &Fault| {
            let [stored, derived] = [stored, derived]
                .map(|value| Some(ValueFields::new(&position.unwrap_or(first), value?)));
            FaultFields { slot, position: position.map(Text), stored, derived }
        };
        let finding = match &self.finding {
            &Finding::Proved { entries, start } => {
                FindingFields::Proved { start: ValueFields::new(&first, start), entries }
            }
            Finding::Wrong(proof) => FindingFields::Wrong {
                unknown: StartFields::default(),
                wrong: proof.wrong,
                faults: proof.faults.iter().map(fault).collect(),
            },
            Finding::Unreadable => FindingFields::Unreadable(StartFields::default()),
        };
        let (rules, steele) = (RuleFields::new(&self.rules), self.steele.map(StartFields::from));
        let error = self.complaint.as_deref();
        VariantFields { rules, finding, steele, ok: error.is_none(), error }.serialize(serializer)
    }
}
