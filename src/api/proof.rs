//! The report on a proof, with Steele's result beside it.

use serde::{Serialize, Serializer};

use super::fields::{AsText, RuleFields, ValueFields};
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
        /// The number of entries that were checked.
        entries: u64,
        /// The value of the starting position.
        start: Value,
    },
    /// Some entries are wrong.
    Wrong(Proof),
    /// The database cannot be read.
    Unreadable,
}

/// The result of proving one rule set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VariantReport {
    /// The rule set.
    pub rules: Rules,
    /// What the proof found.
    pub finding: Finding,
    /// The value that Steele gives for the start, if he gives one.
    pub steele: Option<Value>,
    /// What is wrong. `None` if the proof holds and does not contradict Steele.
    pub complaint: Option<String>,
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

    /// What is wrong, or else a sentence on the proved value.
    pub(super) fn conclusion(&self) -> String {
        let proved = self.start().map(|start| wording::proved(start, self.steele.is_some()));
        self.complaint.clone().or(proved).unwrap_or_default()
    }
}

/// The object of `verify --json`.
#[derive(Clone, Debug, Serialize)]
pub struct ProofReport<'a> {
    ok: bool,
    variants: &'a [VariantReport],
}

impl ProofReport<'_> {
    /// Gathers the proofs of `variants`. The report is `ok` if none of them has a complaint.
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
    position: Option<AsText<Position>>,
    stored: Option<ValueFields>,
    derived: Option<ValueFields>,
}

impl Serialize for VariantReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let start_position = Position::start(&self.rules);
        let fault = |&Fault { slot, position, stored, derived }: &Fault| {
            let fields = |value| ValueFields::new(&position.unwrap_or(start_position), value);
            FaultFields {
                slot,
                position: position.map(AsText),
                stored: stored.map(fields),
                derived: derived.map(fields),
            }
        };
        let finding = match &self.finding {
            &Finding::Proved { entries, start } => {
                FindingFields::Proved { start: ValueFields::new(&start_position, start), entries }
            }
            Finding::Wrong(proof) => FindingFields::Wrong {
                unknown: StartFields::default(),
                wrong: proof.wrong,
                faults: proof.faults.iter().map(fault).collect(),
            },
            Finding::Unreadable => FindingFields::Unreadable(StartFields::default()),
        };
        let fields = VariantFields {
            rules: RuleFields::new(&self.rules),
            finding,
            steele: self.steele.map(StartFields::from),
            ok: self.complaint.is_none(),
            error: self.complaint.as_deref(),
        };
        fields.serialize(serializer)
    }
}
