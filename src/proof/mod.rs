//! The proof: every entry checked against the rules and its children.
//!
//! Two things are checked. Each finished game must have the value that the rules give it. Each
//! other position must have the value of its best child, one ply earlier, where "best" is for the
//! side that chooses the move. By induction on the number of plies, every win and loss is then
//! exact, and so every other position is drawn. Only the true table passes.
//!
//! Those checks read the table directly. A sample of positions then checks that queries read the
//! table correctly too.
//!
//! ```
//! use teeko::proof::Verifier;
//! use teeko::{Rules, Solver};
//!
//! let database = Solver::new().solve(&Rules::NEUTREEKO)?;
//! assert!(Verifier::new().verify(&database)?.holds());
//! # Ok::<(), teeko::Error>(())
//! ```

mod claim;
mod queries;
#[doc(hidden)]
pub mod steele;

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use self::claim::Claim;
use crate::database::Database;
use crate::error::Error;
use crate::game::{Position, Rules, Value};
use crate::platform;
use crate::progress::Watch;

/// Proves databases. A verifier skips a tier (the entries with one count of stones) if it has
/// already proved a tier with the same rules and bytes. So use one verifier for several drop
/// variants.
#[derive(Default)]
pub struct Verifier<'a> {
    proved: Vec<Claim<'a>>,
    watch: Watch,
}

impl<'a> Verifier<'a> {
    /// A verifier that has proved nothing yet.
    pub fn new() -> Self {
        Verifier::default()
    }

    /// Reports progress to `watch`, and stops if it says to.
    #[must_use]
    pub fn watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// Checks every checksum and every entry, and then queries a sample of 100,000 positions in
    /// all. Wrong entries are reported in the [`Proof`]; a file that cannot be read is an error.
    pub fn verify(&mut self, database: &'a Database) -> Result<Proof, Error> {
        let proof = platform::on_threads(None, || self.prove(database))?;
        database.check_unchanged()?;
        Ok(proof)
    }

    fn prove(&mut self, database: &'a Database) -> Result<Proof, Error> {
        let claim = Claim::new(database, &self.watch)?;
        let mut entries = 0;
        let mut sampled_before = Vec::new();
        // A table proved earlier, whose proof of the current tier holds for this table too.
        let mut twin: Option<&Claim> = None;
        for tier in database.index().tiers() {
            entries += tier.slots().len() as u64;
            // The previous tier holds this tier's children, so its twin's children already match.
            twin = twin.filter(|twin| twin.has_same(&claim, tier));
            twin = twin.or_else(|| self.proved.iter().find(|proved| proved.proves(&claim, tier)));
            if let Some(twin) = twin {
                if twin.database.encoding() == database.encoding() {
                    sampled_before.push(tier.stones);
                }
                continue;
            }
            let proof = Proof { entries, ..claim.prove(tier, &self.watch)? };
            if !proof.holds() {
                return Ok(proof);
            }
        }
        let proof = Proof { entries, ..queries::check(&claim, &sampled_before)? };
        if proof.holds() {
            self.proved.push(claim);
        }
        Ok(proof)
    }
}

impl fmt::Debug for Verifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("proved", &self.proved.len()).finish_non_exhaustive()
    }
}

/// The most faults that are listed. One wrong entry can also make its parents look wrong, and it
/// has at most 32, so the list has room for them all.
const LISTED_FAULTS: usize = 50;

/// The result of checking every entry of a database.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// How many entries were checked. The proof stops after a tier with faults, since the later
    /// tiers depend on that one.
    pub entries: u64,
    /// How many entries are wrong.
    pub wrong: u64,
    /// Up to fifty of the wrong entries.
    pub faults: Vec<Fault>,
}

impl Proof {
    /// Whether every entry is right.
    pub const fn holds(&self) -> bool {
        self.wrong == 0
    }
}

/// An entry that disagrees with the rules or with its children.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Its slot in the [`Index`](crate::database::Index).
    pub slot: usize,
    /// Its position. `None` if the slot's placement of stones is not a legal position.
    pub position: Option<Position>,
    /// What the database holds. `None` for no value.
    pub stored: Option<Value>,
    /// What it should hold. `None` for no value.
    pub derived: Option<Value>,
}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let seen_from = self.position.unwrap_or(Position::start(&Rules::STANDARD));
        let evaluation = |value| seen_from.evaluation(value);
        let mut fields = serializer.serialize_struct("Fault", 4)?;
        fields.serialize_field("slot", &self.slot)?;
        fields.serialize_field("position", &self.position)?;
        fields.serialize_field("stored", &self.stored.map(evaluation))?;
        fields.serialize_field("derived", &self.derived.map(evaluation))?;
        fields.end()
    }
}
